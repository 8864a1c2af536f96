//! Follows the gap downhill from the samples at which it is least, in search of a point where the claim fails.

use super::boxes::{Region, cost, relevant};
use super::samples::Samples;
use crate::kernel::Theorem;
use crate::kernel::interval::Problem;
use crate::num::{FAST_BITS, Fast, Interval};
use crate::search::climb::Pace;
use crate::term::{Op, Term};

const SAMPLES: usize = 200;
const STARTS: usize = 6;
const PACE: Pace = Pace { last_step: 1e-10, most_sweeps: 400, least_gain: 0.0 };

/// A coordinate on the whole line for a range, in which every scale of distance from an end is as wide as the next.
struct Chart(f64, f64);

impl Chart {
    fn point(&self, t: f64) -> f64 {
        let Self(lo, hi) = *self;
        match (lo.is_finite(), hi.is_finite()) {
            (true, true) => lo + (hi - lo) / (1.0 + libm::exp(-t)),
            (true, false) => lo + libm::exp(t),
            (false, true) => hi - libm::exp(-t),
            (false, false) => libm::sinh(t),
        }
    }

    fn coordinate(&self, x: f64) -> f64 {
        let Self(lo, hi) = *self;
        let log = |distance: f64| if distance.is_finite() { libm::log(distance.max(1e-300)) } else { 0.0 };
        if lo.is_finite() || hi.is_finite() { log(x - lo) - log(hi - x) } else { libm::asinh(x) }
    }
}

pub fn failing_point(given: &[Theorem], claim: &Term) -> Option<Region> {
    let (_, a, b) = claim.as_relation().filter(|(op, ..)| matches!(op, Op::Lt | Op::Le) && cost(claim) == 1)?;
    let problem = Problem::<Fast>::new(&relevant(given, claim), claim, FAST_BITS).ok()?;
    let charts: Vec<_> = problem.domain()?.iter().map(|range| Chart(range.lo_f64(), range.hi_f64())).collect();
    let point = |coordinates: &[f64]| -> Vec<Fast> {
        let values = charts.iter().zip(coordinates).map(|(chart, t)| chart.point(*t));
        let whole = values.enumerate().map(|(var, x)| if problem.is_integer(var) { x.round() } else { x });
        whole.map(|x| Fast::between(x, x, FAST_BITS)).collect()
    };
    let depth = |coordinates: &[f64]| {
        let point = point(coordinates);
        let is_allowed = problem.hypotheses(&point).iter().all(|truth| *truth == Some(true));
        match problem.plain(&point) {
            Ok(gap) if is_allowed && gap.is_negative() => f64::INFINITY,
            Ok(gap) if is_allowed => -gap.hi_f64(),
            _ => f64::NEG_INFINITY,
        }
    };
    let samples = Samples::new(given, claim, SAMPLES)?;
    let gaps = samples.values(&(b - a));
    let mut order: Vec<_> =
        gaps.iter().enumerate().filter_map(|(at, gap)| Some((gap.as_ref().ok()?.hi_f64(), at))).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    // The very least are often far out, where the gap only fades, so the starts spread over the better half.
    let starts = (0..STARTS).filter_map(|k| order.get(order.len() * k * k / (2 * STARTS * STARTS)));
    let mut ends = starts.map(|&(_, at)| {
        let start = samples.point(at).iter().zip(&charts).map(|((_, x), chart)| chart.coordinate(x.lo_f64())).collect();
        PACE.climb([start], depth)
    });
    let (end, _) = ends.find(|(_, depth)| *depth == f64::INFINITY)?;
    Some(problem.vars().iter().cloned().zip(point(&end).iter().map(Fast::to_big)).collect())
}
