//! Maximising without derivatives.

/// When a search stops.
#[derive(Clone, Copy)]
pub struct Pace {
    pub last_step: f64,
    pub most_sweeps: usize,
    pub least_gain: f64,
}

impl Pace {
    /// Hooke and Jeeves's pattern search, from the best of `starts`. Returns the best point and its score.
    pub fn climb(
        self,
        starts: impl IntoIterator<Item = Vec<f64>>,
        mut score: impl FnMut(&[f64]) -> f64,
    ) -> (Vec<f64>, f64) {
        const FIRST_STEP: f64 = 0.25;
        let mut scored = |point: Vec<f64>| {
            let value = score(&point);
            (point, if value.is_nan() { f64::NEG_INFINITY } else { value })
        };
        let mut best = starts.into_iter().map(&mut scored).max_by(|a, b| a.1.total_cmp(&b.1)).expect("a start");
        let (mut step, mut from) = (FIRST_STEP, best.clone());
        for _ in 0..self.most_sweeps {
            let leapt = from.0 != best.0;
            for axis in 0..from.0.len() {
                let moves = [step, -step].into_iter().map(|step| {
                    let mut point = from.0.clone();
                    point[axis] += step;
                    point
                });
                from = moves.map(&mut scored).find(|moved| moved.1 > from.1 + self.least_gain).unwrap_or(from);
            }
            if from.1 > best.1 + self.least_gain {
                let onward = from.0.iter().zip(&best.0).map(|(new, old)| 2.0 * new - old).collect();
                best = std::mem::replace(&mut from, scored(onward));
            } else if leapt || step > self.last_step {
                step /= if leapt { 1.0 } else { 3.0 };
                from = best.clone();
            } else {
                break;
            }
        }
        best
    }
}

/// Golden-section search for the peak of a function with one peak between `lo` and `hi`.
pub fn peak(mut lo: f64, mut hi: f64, score: impl Fn(f64) -> f64) -> f64 {
    let ratio = (5f64.sqrt() - 1.0) / 2.0;
    let mut inner = lo + ratio * (hi - lo);
    let mut best = score(inner);
    for _ in 0..16 {
        let probe = lo + hi - inner;
        let value = score(probe);
        let beaten = if value > best { std::mem::replace(&mut inner, probe) } else { probe };
        best = best.max(value);
        *(if beaten < inner { &mut lo } else { &mut hi }) = beaten;
    }
    inner
}

/// Where `holds` stops holding, between `lo` and `hi`.
pub fn boundary(mut lo: f64, mut hi: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..28 {
        let middle = lo.midpoint(hi);
        *(if holds(middle) { &mut lo } else { &mut hi }) = middle;
    }
    lo
}
