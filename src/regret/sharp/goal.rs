//! What tuning maximises, and the amplitude that does so for a given shape.

use super::fano::Success;
use crate::search::climb::peak;

/// Below any score of a shape that gives a bound.
const HOPELESS: f64 = -1e4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// The expected regret after this many evaluations.
    Simple(f64),
    /// Its average, from none to this many evaluations.
    Average(f64),
    /// The number of evaluations after which regret exceeds `eps` with probability above `delta`.
    Confidence { eps: f64, delta: f64 },
}

/// What a bound needs to know of hard functions whose maximum is 1.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub log_norm: f64,
    pub mean: f64,
    pub variance: f64,
}

/// A blind guess comes within `gap` of the maximum with probability at most `luck`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub gap: f64,
    pub luck: f64,
}

pub struct Target {
    pub goal: Goal,
    pub norm: f64,
    pub noise_std: f64,
}

impl Shape {
    /// The worst law of a blind guess's regret with these moments: 0 with probability `luck`, and else `loss`.
    pub fn luck_and_loss(self) -> (f64, f64) {
        let gap = 1.0 - self.mean;
        (self.variance / (self.variance + gap * gap), gap + self.variance / gap)
    }

    /// Cantelli's inequality.
    pub fn window(self, gap: f64) -> Window {
        Window { gap, luck: self.variance / (self.variance + (1.0 - self.mean - gap).max(0.0).powi(2)) }
    }
}

impl Target {
    /// The logarithm of the goal at the best amplitude, and that amplitude.
    pub fn best(&self, shape: Shape, windows: impl FnOnce() -> Vec<Window>) -> (f64, f64) {
        if !(shape.mean < 1.0 && shape.variance > 0.0 && shape.log_norm.is_finite()) {
            return (f64::NEG_INFINITY, 0.0);
        }
        let log_ceiling = self.norm.ln() - shape.log_norm;
        match self.goal {
            Goal::Simple(rounds) => self.best_regret(shape, log_ceiling, rounds, Success::miss),
            Goal::Average(rounds) => self.best_regret(shape, log_ceiling, rounds, Success::average_miss),
            Goal::Confidence { eps, delta } => {
                let least_gap = eps / log_ceiling.exp();
                let score = |window: Window| {
                    let amplitude = eps / window.gap;
                    if let Some(success) = Success::missing(window.luck, delta).filter(|_| window.gap >= least_gap) {
                        ((success.divergence() / self.divergence(amplitude, shape.variance)).ln(), amplitude)
                    } else {
                        // Leads the search towards a greater blind regret, and a smaller variance.
                        let reach = log_ceiling + (1.0 - shape.mean).ln() + 2.0 * (1.0 - shape.window(0.0).luck).ln();
                        (HOPELESS + reach.min(eps.ln() + 1.0) - shape.window(0.0).luck, log_ceiling.exp())
                    }
                };
                let greatest_gap = (1.0 - shape.mean) * 0.9999 - (shape.variance * delta / (1.0 - delta)).sqrt();
                let gap = peak(least_gap, greatest_gap.max(least_gap), |gap| score(shape.window(gap)).0);
                windows().into_iter().map(score).fold(score(shape.window(gap)), |a, b| if b.0 > a.0 { b } else { a })
            }
        }
    }

    /// The divergence that one evaluation adds.
    pub fn divergence(&self, amplitude: f64, variance: f64) -> f64 {
        (amplitude / self.noise_std).powi(2) * variance / 2.0
    }

    fn best_regret(&self, shape: Shape, log_ceiling: f64, rounds: f64, miss: fn(Success) -> f64) -> (f64, f64) {
        let (luck, loss) = shape.luck_and_loss();
        let at = |share| Success::at_share(luck, share);
        let mut success = at(peak(0.2, 0.9, |share| at(share).divergence().sqrt() * miss(at(share))));
        let mut log_amplitude = (success.divergence() / (rounds * self.divergence(1.0, shape.variance))).ln() / 2.0;
        if log_amplitude > log_ceiling {
            log_amplitude = log_ceiling;
            success = Success::after(luck, rounds * self.divergence(log_ceiling.exp(), shape.variance));
        }
        (log_amplitude + (loss * miss(success)).ln(), log_amplitude.exp())
    }
}
