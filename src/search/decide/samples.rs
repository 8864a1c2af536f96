//! Seeded points that meet the hypotheses. They steer the search and prove nothing.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::boxes::{Region, relevant};
use crate::kernel::Theorem;
use crate::kernel::enclose::compile;
use crate::kernel::interval::Problem;
use crate::num::{Budget, Enclosed, FAST_BITS, Fast, Interval};
use crate::term::{Term, Var};

pub struct Samples {
    vars: Vec<Var>,
    domain: Vec<Fast>,
    points: Vec<Vec<Fast>>,
}

/// A point of `[lo, hi]`. Every scale of distance from an end or from zero gets some.
fn draw(lo: f64, hi: f64, random: &mut StdRng) -> f64 {
    let mut unit = || random.random::<f64>();
    let (kind, size, flip) = (unit(), unit(), unit() < 0.5);
    let reach = (hi - lo).min(4.0 * lo.abs().min(hi.abs()).clamp(1.0, 1e300));
    let reach = if reach.is_finite() && (lo.is_finite() || hi.is_finite()) { reach } else { 4.0 };
    let distance = match kind {
        ..0.4 => reach * size,
        ..0.65 => reach * 1e-7f64.powf(size * size),
        _ if hi - lo <= reach => reach * 1e-30f64.powf(size * size * size),
        ..0.9 => reach * ((hi - lo) / reach).min(1e3).powf(size),
        _ => reach * ((hi - lo) / reach).min(1e40).powf(size * size),
    };
    let from_zero = lo < 0.0 && 0.0 < hi && (unit() < 0.5 || !lo.is_finite() && !hi.is_finite());
    match (from_zero, flip && hi.is_finite() || !lo.is_finite()) {
        (true, _) => (if flip { distance } else { -distance }).clamp(lo, hi),
        (_, true) => hi - distance,
        _ => lo + distance,
    }
}

impl Samples {
    /// Up to `count` points, with a value for each variable of `claim`.
    pub fn new(given: &[Theorem], claim: &Term, count: usize) -> Option<Self> {
        let problem = Problem::<Fast>::new(&relevant(given, claim), claim, FAST_BITS).ok()?;
        let (domain, mut random) = (problem.domain()?.to_vec(), StdRng::seed_from_u64(0));
        let mut coordinate = |(var, range): (usize, &Fast)| {
            let x = draw(range.lo_f64(), range.hi_f64(), &mut random);
            let x = if problem.is_integer(var) { x.round() } else { x };
            Fast::between(x, x, FAST_BITS)
        };
        let draws = (0..20 * count).map(|_| domain.iter().enumerate().map(&mut coordinate).collect::<Vec<_>>());
        let allowed = |point: &Vec<Fast>| problem.hypotheses(point).iter().all(|truth| *truth == Some(true));
        Some(Self { points: draws.filter(allowed).take(count).collect(), vars: problem.vars().to_vec(), domain })
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    pub fn range(&self, var: &Var) -> Option<&Fast> {
        self.domain.get(self.vars.iter().position(|known| known == var)?)
    }

    pub fn point(&self, index: usize) -> Region {
        self.vars.iter().cloned().zip(self.points[index].iter().map(Fast::to_big)).collect()
    }

    pub fn values(&self, term: &Term) -> Vec<Enclosed<Fast>> {
        let tape = compile(std::slice::from_ref(term), &self.vars, FAST_BITS);
        self.points.iter().map(|point| tape.eval(point, FAST_BITS, &Budget::new(100_000))).collect()
    }

    /// The sign at each point. `Equal` where it is not certain.
    pub fn signs(&self, term: &Term) -> Vec<Ordering> {
        let sign = |value: Fast| if value.is_nonzero() { value.lo_sign() } else { Equal };
        self.values(term).into_iter().map(|value| value.map_or(Equal, sign)).collect()
    }

    /// Whether cancellation, and not the range of doubles, hides the sign at nearly every point.
    pub fn is_blurred(&self, term: &Term) -> bool {
        let is_hidden = |value: &Fast| !value.is_nonzero() && (1e-200..1e200).contains(&value.abs().hi_f64());
        4 * self.values(term).into_iter().flatten().filter(is_hidden).count() > 3 * self.points.len()
    }

    /// The only sign seen, `Equal` if there is none, and `None` if there are both.
    pub fn sign(&self, term: &Term) -> Option<Ordering> {
        let signs = self.signs(term);
        match (signs.contains(&Less), signs.contains(&Greater)) {
            (true, true) => None,
            (negative, positive) => Some(positive.cmp(&negative)),
        }
    }
}
