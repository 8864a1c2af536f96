//! True RKHS norms of the profiles, in floating point: the integral of the squared spectrum over the kernel's.
//!
//! Everything is a logarithm, and lengths are in lengthscales.

use std::f64::consts::{LN_2, PI, TAU};

use libm::lgamma as log_gamma;

use super::Kernel;
use crate::num::bump::approx::h0;

const BUMP_NODES: usize = 256;

/// A kernel's spectral density on R^d.
pub struct Spectrum {
    dim: u32,
    /// `None` for the squared exponential.
    nu: Option<f64>,
    log_at_zero: f64,
    log_sphere_area: f64,
    /// Squared radii in the unit ball, with the weight of the bump's square at each.
    bump_nodes: Vec<(f64, f64)>,
}

impl Spectrum {
    pub fn new(kernel: &Kernel, dim: usize) -> Self {
        let half = dim as f64 / 2.0;
        let nu = match kernel {
            Kernel::Se => None,
            Kernel::Matern { nu } => Some(nu.to_f64()),
        };
        let log_at_zero = half * TAU.ln() + nu.map_or(0.0, |nu| log_gamma(nu + half) - log_gamma(nu) - half * nu.ln());
        let bump_nodes = (0..BUMP_NODES)
            .map(|k| ((k as f64 + 0.5) / BUMP_NODES as f64).powi(2))
            .map(|square| (square, (half - 0.5) * square.ln() - 2.0 / (1.0 - square) - (BUMP_NODES as f64).ln()))
            .collect();
        let log_sphere_area = LN_2 + half * PI.ln() - log_gamma(half);
        Self { dim: dim as u32, nu, log_at_zero, log_sphere_area, bump_nodes }
    }

    /// How far the density has fallen at this squared angular frequency.
    fn log_fall(&self, square: f64) -> f64 {
        self.nu.map_or(square / 2.0, |nu| (nu + f64::from(self.dim) / 2.0) * (square / (2.0 * nu)).ln_1p())
    }

    /// The logarithm of the norm of `h(|x| / width) / h(0)`.
    pub fn log_bump_norm(&self, width: f64) -> f64 {
        let band = (TAU / width).powi(2);
        let terms: Vec<_> = self.bump_nodes.iter().map(|(at, weight)| weight + self.log_fall(band * at)).collect();
        let top = terms.iter().copied().fold(f64::MIN, f64::max);
        let log_integral = top + terms.iter().map(|term| (term - top).exp()).sum::<f64>().ln();
        self.log_root(width, log_integral) - h0(self.dim).ln()
    }

    /// The logarithm of the norm of `exp(-|x|^2 / (2 width^2))`, which may be infinite.
    pub fn log_gaussian_norm(&self, width: f64) -> f64 {
        let (half, square) = (f64::from(self.dim) / 2.0, width * width);
        let Some(nu) = self.nu else {
            return half * (square / (2.0 * square - 1.0).max(0.0).sqrt()).ln();
        };
        // The trapezoid rule in log(y), where y is (width times angular frequency)^2, outward from the one peak.
        let log_integrand = |log_y: f64| half * log_y - log_y.exp() + self.log_fall(log_y.exp() / square);
        let knee = 2.0 * nu * square;
        let middle = (nu + 2.0 * half - knee) / 2.0;
        let peak = middle + (middle * middle + half * knee).sqrt();
        let step = 0.6 / (peak - (nu + half) * peak * knee / (peak + knee).powi(2)).max(2.0).sqrt();
        let top = log_integrand(peak.ln());
        let flank = |step: f64| {
            let terms = (1..1000).map(|k| (log_integrand(peak.ln() + step * f64::from(k)) - top).exp());
            terms.take_while(|term| *term > 1e-8).sum::<f64>()
        };
        self.log_root(width, top + ((1.0 + flank(step) + flank(-step)) * step / 2.0).ln())
    }

    fn log_root(&self, width: f64, log_integral: f64) -> f64 {
        (self.log_sphere_area + f64::from(self.dim) * width.ln() + log_integral - self.log_at_zero) / 2.0
    }
}
