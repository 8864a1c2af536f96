//! Tuning cubic lattices with any number of centres.

use super::PACE;
use super::design::{Centres, Design, Envelope, Lattice, shorten, shorten_fraction};
use super::goal::{Shape, Target};
use crate::num::bump::approx::phi;
use crate::num::lattice::counts;
use crate::regret::{Problem, Profile, Spectrum};

/// The share by which a lattice sum is overstated, to leave room for its tail.
pub const SLACK: f64 = 3e-3;
/// Lattice sums of h stop at this squared radius.
const SHELLS: usize = 1024;
/// More centres than this gain nothing within the limits, and their weight would underflow.
const MOST_COUNTED: f64 = 1e240;

struct Search<'a> {
    target: &'a Target,
    profile: Profile,
    spectrum: Spectrum,
    extents: Vec<f64>,
    /// Each radius that occurs in Z^d, and how often.
    shells: Vec<(f64, f64)>,
    /// The floor and width of a Gaussian above the profile.
    envelope: (f64, f64),
}

/// The best lattice with this profile, and its score.
pub fn tune(problem: &Problem, target: &Target, profile: Profile) -> Option<(f64, Design)> {
    let search = Search::new(problem, target, profile);
    // First let the counts vary smoothly. The parameters are the logarithms of the width, and of spacing over width.
    let widths = (-8..4).map(|k| f64::from(k) / 2.0).chain((5..40).map(|k| -f64::from(k * k) / 6.0));
    let (dense, sparse) = search.spacings();
    let starts = widths.flat_map(|width| [vec![width, (dense * sparse).sqrt().ln()], vec![width, sparse.ln() - 0.3]]);
    let (smooth, _) = PACE.climb(starts, |point| {
        let (width, spacing) = (point[0].exp(), (point[0] + point[1]).exp());
        search.assess(width, spacing, |extent| extent / spacing + 1.0, 0.0).0
    });
    // Then try the nearby spacings that put a centre on the far end of a side.
    let ideal = (smooth[0] + smooth[1]).exp();
    let snapped = |extent: &f64| [-1.0, 0.0, 1.0].map(|more| extent / ((extent / ideal).round() + more).max(1.0));
    let mut spacings: Vec<_> = search.extents.iter().flat_map(snapped).chain([ideal]).collect();
    spacings.sort_by(|a, b| (a / ideal).ln().abs().total_cmp(&(b / ideal).ln().abs()));
    spacings.iter_mut().for_each(|spacing| *spacing = shorten(*spacing * (1.0 - 1e-7), 9));
    spacings.dedup();
    let polished = spacings.into_iter().take(12).filter_map(|spacing| {
        let count = |extent: f64| (extent / spacing).floor() + 1.0;
        let starts = [vec![smooth[0]], vec![spacing.ln() - smooth[1]]];
        let (point, _) = PACE.climb(starts, |point| search.assess(point[0].exp(), spacing, count, 0.0).0);
        let (score, design) = search.assess(shorten(point[0].exp(), 6), spacing, count, SLACK);
        Some((score, design.filter(|_| score.is_finite())?))
    });
    let (score, design) = polished.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let (amplitude, mean, variance) = (shorten(design.amplitude, 6), design.mean, shorten(design.variance, 6));
    Some((score, Design { amplitude, mean: shorten_fraction(mean), variance, ..design }))
}

/// The sum of `exp(-rate k^2)` over the integers.
fn theta(rate: f64) -> f64 {
    let terms = (1..200).map(|k| (-rate * f64::from(k * k)).exp());
    1.0 + 2.0 * terms.take_while(|term| *term > 1e-12).sum::<f64>()
}

/// The Gaussian with h's curvature, on a floor that clears h's side lobes.
fn bump_envelope(dim: u32) -> (f64, f64) {
    let width = shorten(0.05 / (-2.0 * phi(dim, 0.05).ln()).sqrt(), 3);
    let excess = |r: f64| phi(dim, r) - (-(r / width).powi(2) / 2.0).exp();
    (shorten((0..500).map(|k| excess(f64::from(k) / 100.0)).fold(0.0, f64::max) + 2e-3, 3), width)
}

impl<'a> Search<'a> {
    fn new(problem: &Problem, target: &'a Target, profile: Profile) -> Self {
        let dim = problem.dim() as u32;
        let (shells, envelope) = match profile {
            Profile::Gaussian => (Vec::new(), (0.0, 1.0)),
            _ => (counts(dim, SHELLS), bump_envelope(dim)),
        };
        let shells = (0..).zip(shells).filter(|(_, count)| *count > 0);
        let shells = shells.map(|(square, count)| (f64::sqrt(square.into()), count.to_f64())).collect();
        let spectrum = Spectrum::new(&problem.kernel, problem.dim());
        Self { target, profile, spectrum, extents: problem.extents(), shells, envelope }
    }

    /// The range of spacings, in widths. A denser lattice gains nothing.
    fn spacings(&self) -> (f64, f64) {
        if self.profile == Profile::Gaussian { (0.7, 8.0) } else { (0.5, 3.0) }
    }

    /// The sum of the profile's square over a lattice with this spacing in widths. Infinite if it has not settled.
    fn square_sum(&self, spacing: f64) -> f64 {
        let dim = self.extents.len() as u32;
        if self.profile == Profile::Gaussian {
            return theta(spacing * spacing).powi(dim as i32);
        }
        let (mut sum, mut checked, mut before) = (0.0, 0.0, 0.0);
        for &(radius, count) in &self.shells {
            if (radius - checked) * spacing > 1.5 {
                if sum - before < 1e-5 * sum && checked > 0.0 {
                    return sum;
                }
                (checked, before) = (radius, sum);
            }
            sum += count * phi(dim, radius * spacing).powi(2);
        }
        f64::INFINITY
    }

    fn assess(&self, width: f64, spacing: f64, count: impl Fn(f64) -> f64, slack: f64) -> (f64, Option<Design>) {
        let (ratio, (dense, sparse)) = (spacing / width, self.spacings());
        if !(dense * 0.999..=sparse).contains(&ratio) {
            return (f64::NEG_INFINITY, None);
        }
        let weight =
            (1.0 + slack) / self.extents.iter().map(|extent| count(*extent)).product::<f64>().min(MOST_COUNTED);
        let variance = weight * self.square_sum(ratio);
        let (floor, cover) = self.envelope;
        let covered =
            floor * (1.0 + slack) + weight * theta((ratio / cover).powi(2) / 2.0).powi(self.extents.len() as i32);
        // The square needs no second sum, so it serves unless the other is clearly better.
        let (mean, envelope) = match variance.sqrt() {
            root if root < covered + 1e-3 => (root * 1.0001, Envelope::Square),
            _ => (covered, Envelope::Gaussian { floor, width: cover }),
        };
        let log_norm = match self.profile {
            Profile::Gaussian => self.spectrum.log_gaussian_norm(width),
            _ => self.spectrum.log_bump_norm(width),
        };
        let shape = Shape { log_norm: log_norm + super::NORM_SLACK, mean, variance };
        let (score, amplitude) = self.target.best(shape, Vec::new);
        let centres = Centres::Lattice(Lattice { profile: self.profile, width, spacing, envelope });
        (score, Some(Design { amplitude, centres, mean, variance }))
    }
}
