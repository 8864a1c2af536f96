//! The gamma function at a middling precision, by Stirling's series. MPFR's own is several times slower.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use rug::float::Round;
use rug::ops::{AddAssignRound, MulAssignRound};
use rug::{Float, Rational};

use crate::num::bernoulli::even_bernoulli;
use crate::num::{Big, Interval};

/// Gamma at a positive point. It is moved up to where the series is short, and back by `gamma(x + 1) = x gamma(x)`.
pub fn at(x: &Float, wanted: u32) -> Big {
    let bits = (wanted + 24 + x.get_exp().unwrap_or(0).max(0).unsigned_abs()).next_multiple_of(64);
    let shift = (bits / 5).saturating_sub(x.to_u32_saturating().unwrap_or(u32::MAX));
    let rising = |direction| {
        let (mut product, mut factor) = (Float::with_val(bits, 1), Float::with_val_round(bits, x, direction).0);
        for _ in 0..shift {
            product.mul_assign_round(&factor, direction);
            factor.add_assign_round(1, direction);
        }
        product
    };
    let z = Big::float(x, bits) + Big::int(shift.into(), bits);
    let series = Series::of(bits);
    let log = (&z - z.lift(1).scale(-1)) * z.ln_inside() - &z + series.sum(&z);
    (log.exp() * &series.root_two_pi).div_inside(&Big::new(rising(Round::Down), rising(Round::Up))).with_bits(wanted)
}

struct Series {
    /// `B[2k] / (2k (2k - 1))`.
    coefficients: Vec<Big>,
    root_two_pi: Big,
}

impl Series {
    fn of(bits: u32) -> Arc<Self> {
        static KNOWN: Mutex<BTreeMap<u32, Arc<Series>>> = Mutex::new(BTreeMap::new());
        let coefficient = |(b, k): (Rational, u32)| Big::enclosing(&(b / (2 * k * (2 * k - 1))), bits);
        let make = || Self {
            coefficients: even_bernoulli(bits as usize / 6 + 2).into_iter().zip(1..).map(coefficient).collect(),
            root_two_pi: Big::pi(bits).scale(1).sqrt_inside(),
        };
        KNOWN.lock().unwrap_or_else(PoisonError::into_inner).entry(bits).or_insert_with(|| Arc::new(make())).clone()
    }

    /// For `z > 0`, the remainder lies between 0 and the first term that is left out (DLMF 5.11(ii)).
    fn sum(&self, z: &Big) -> Big {
        let (inverse, log_z) = (z.lift(1).div_inside(z), z.lo().get_exp().unwrap_or(0) - 1);
        let is_negligible = |(c, k): (&Big, i32)| {
            c.hi().get_exp() < Some((2 * k + 1).saturating_mul(log_z).saturating_sub(z.bits() as i32))
        };
        let last = self.coefficients.iter().zip(0..).position(is_negligible).unwrap_or(self.coefficients.len() - 1);
        let (square, rest) = (inverse.sqr(), self.coefficients[last].hull(&z.lift(0)));
        self.coefficients[..last].iter().rev().fold(rest, |sum, c| sum * &square + c) * inverse
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At a small argument the remainder is far above the rounding.
    #[test]
    fn the_series_encloses_its_remainder() {
        for z in [3, 7, 20].map(|z| Big::int(z, 128)) {
            let leading = (&z - z.lift(1).scale(-1)) * z.ln_inside() - &z + Series::of(128).root_two_pi.ln_inside();
            let truth = Big::enclosing(z.lo().ln_gamma_ref(), 128) - leading;
            assert!(Series::of(128).sum(&z).intersect(&truth).is_some(), "{z:?}");
        }
    }
}
