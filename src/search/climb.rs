//! Maximising without derivatives.

/// Hooke and Jeeves's pattern search, from the best of `starts`. Returns the best point and its score.
pub fn climb(starts: impl IntoIterator<Item = Vec<f64>>, mut score: impl FnMut(&[f64]) -> f64) -> (Vec<f64>, f64) {
    const FIRST_STEP: f64 = 0.25;
    const LAST_STEP: f64 = 0.003;
    const MAX_SWEEPS: usize = 120;
    const LEAST_GAIN: f64 = 1e-6;

    let mut scored = |point: Vec<f64>| {
        let value = score(&point);
        (point, if value.is_nan() { f64::NEG_INFINITY } else { value })
    };
    let mut best = starts.into_iter().map(&mut scored).max_by(|a, b| a.1.total_cmp(&b.1)).expect("a start");
    let (mut step, mut from) = (FIRST_STEP, best.clone());
    for _ in 0..MAX_SWEEPS {
        let leapt = from.0 != best.0;
        for axis in 0..from.0.len() {
            let moves = [step, -step].into_iter().map(|step| {
                let mut point = from.0.clone();
                point[axis] += step;
                point
            });
            from = moves.map(&mut scored).find(|moved| moved.1 > from.1 + LEAST_GAIN).unwrap_or(from);
        }
        if from.1 > best.1 + LEAST_GAIN {
            let onward = from.0.iter().zip(&best.0).map(|(new, old)| 2.0 * new - old).collect();
            best = std::mem::replace(&mut from, scored(onward));
        } else if leapt || step > LAST_STEP {
            step /= if leapt { 1.0 } else { 3.0 };
            from = best.clone();
        } else {
            break;
        }
    }
    best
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
