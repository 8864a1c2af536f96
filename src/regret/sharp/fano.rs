//! The floating-point twin of `miss_rate` in `proofs/sharp_information.gp`.
//!
//! A blind guess succeeds with probability `luck`. With divergence `kappa` to go on, success has probability at
//! most the `q` with `kl(luck, q) = kappa`, and the best lambda gives `miss_rate = 1 - q`.

use crate::search::climb::boundary;

/// A chance of success, `luck + gain`.
#[derive(Clone, Copy)]
pub struct Success {
    luck: f64,
    gain: f64,
    /// The rest, kept apart because it may be tiny.
    miss: f64,
}

/// The least gain that is told apart from none, as a share of all that there is to gain.
const LEAST_SHARE: f64 = 1e-6;

impl Success {
    /// Gains this share of the way from luck to certainty.
    pub fn at_share(luck: f64, share: f64) -> Self {
        Self { luck, gain: share * (1.0 - luck), miss: (1.0 - share) * (1.0 - luck) }
    }

    /// The most that this divergence allows.
    pub fn after(luck: f64, kappa: f64) -> Self {
        let at = |log_odds: f64| Self::at_share(luck, 1.0 / (1.0 + (-log_odds).exp()));
        at(boundary(LEAST_SHARE.ln(), 25.0, |log_odds| at(log_odds).divergence() < kappa))
    }

    /// Misses with probability `miss`, if that is better than luck.
    pub fn missing(luck: f64, miss: f64) -> Option<Self> {
        let gain = 1.0 - miss - luck;
        (gain > LEAST_SHARE * miss.min(1.0 - miss)).then_some(Self { luck, gain, miss })
    }

    pub fn divergence(self) -> f64 {
        let Self { luck, gain, miss } = self;
        -luck * (gain / luck).ln_1p() + (1.0 - luck) * (gain / miss).ln_1p()
    }

    pub fn miss(self) -> f64 {
        self.miss
    }

    /// The average chance of a miss, as the divergence grows evenly from none.
    pub fn average_miss(self) -> f64 {
        (self.gain - self.luck * (self.gain / self.luck).ln_1p()) / self.divergence()
    }

    pub fn lambda(self) -> f64 {
        self.luck * self.miss / self.gain
    }
}

pub fn miss_rate(luck: f64, kappa: f64, lambda: f64) -> f64 {
    let exponent = -kappa - luck * lambda.recip().ln_1p();
    exponent.exp() + lambda * exponent.exp_m1()
}
