//! The gamma function to thousands of digits, where MPFR takes seconds to make its Bernoulli numbers.
//!
//! Cut Euler's integral at N >= 2x. The first part is N^x e^-N times the series, over k >= 0, of
//! N^k / (x (x + 1) ... (x + k)) (DLMF 8.7.1). Each way to sum it takes at least 2N terms.

use rug::{Integer, Rational};

use crate::num::{Big, Interval};

/// Gamma(x), if `x` is a short positive fraction and the precision is one at which the series is the faster.
pub fn of_fraction(x: &Rational, bits: u32) -> Option<Big> {
    let whole = x.clone().ceil().numer().to_u32().filter(|whole| (1..=bits / 8).contains(whole))?;
    if bits < 1500 || x.denom().significant_bits() > 128 {
        return None;
    }
    let (cut, work) = (bits / 10 * 7 + 16 * whole + 32, bits + 32);
    Some(from_series(&Big::enclosing(x, work), cut, by_splitting(x, cut, 3 * cut, work)).with_bits(bits))
}

/// The same at any positive point.
pub fn at(x: &Big) -> Option<Big> {
    if x.bits() < 2000 || *x.hi() > x.bits() {
        return None;
    }
    let (fine, cut) = (x.with_bits(x.bits() + 40), x.bits() * 3 / 4 + 4 * x.hi_f64().ceil() as u32);
    Some(from_series(&fine, cut, by_blocks(&fine, cut, 3 * cut)).with_bits(x.bits()))
}

/// The integral past the cut is at most N^x e^-N 2/N.
fn from_series(x: &Big, cut: u32, series: Big) -> Big {
    let cut = x.lift(cut.into());
    let beyond = Big::between(0.0, 2.0, x.bits()).div_inside(&cut);
    (cut.ln_inside() * x - cut).exp() * (series + beyond)
}

/// The series is `S[0]`, where `S[k] = (1 + N S[k + 1]) / (x + k)`.
fn by_blocks(x: &Big, cut: u32, terms: u32) -> Big {
    const BLOCK: u32 = 48;
    let short = |c: &Integer| Big::enclosing(c, c.significant_bits().max(2));
    let powers: Vec<Big> =
        std::iter::successors(Some(x.lift(1)), |power| Some(power * x)).take(BLOCK as usize + 1).collect();
    let evaluate = |polynomial: &[Integer]| {
        polynomial.iter().zip(&powers).fold(x.lift(0), |sum, (c, power)| sum + short(c) * power)
    };
    // S[k] <= 2 / k <= 1 for k >= 2N. A block of steps is S -> (p(x) + N^BLOCK S) / q(x), with short coefficients.
    (0..terms.div_ceil(BLOCK)).rev().fold(Big::between(0.0, 1.0, x.bits()), |later, block| {
        let (mut p, mut q) = (vec![Integer::new(); BLOCK as usize + 1], vec![Integer::from(1)]);
        for k in (block * BLOCK..(block + 1) * BLOCK).rev() {
            q.push(Integer::new());
            for j in (0..q.len()).rev() {
                p[j] *= cut;
                p[j] += &q[j];
                let (lower, here) = q.split_at_mut(j);
                here[0] *= k;
                here[0] += lower.last().unwrap_or(&Integer::ZERO);
            }
        }
        (evaluate(&p) + short(&Integer::u_pow_u(cut, BLOCK).into()) * later).div_inside(&evaluate(&q))
    })
}

fn by_splitting(x: &Rational, cut: u32, terms: u32, bits: u32) -> Big {
    let Products { last, sum, denominator } = Products::over(0, terms, x, cut);
    let [last, sum, denominator] = [last, sum, denominator * cut].map(|n| Big::enclosing(&n, bits));
    // Each later term is less than half of the one before, so together they are less than the last.
    (sum + last.hull(&last.lift(0))).div_inside(&denominator)
}

/// The running products of N / (x + k) over a range of k, by binary splitting. Both have one denominator.
struct Products {
    last: Integer,
    sum: Integer,
    denominator: Integer,
}

impl Products {
    fn over(from: u32, to: u32, x: &Rational, cut: u32) -> Self {
        if to == from + 1 {
            let last = Integer::from(x.denom() * cut);
            return Self { sum: last.clone(), last, denominator: Integer::from(x.denom() * from) + x.numer() };
        }
        let middle = from.midpoint(to);
        let (left, right) = (Self::over(from, middle, x, cut), Self::over(middle, to, x, cut));
        Self {
            sum: left.sum * &right.denominator + right.sum * &left.last,
            last: left.last * right.last,
            denominator: left.denominator * right.denominator,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With an early cut and few terms, the tails decide whether the value is inside.
    #[test]
    fn short_series_still_enclose() {
        for (x, cut) in [(Rational::from((1, 2)), 24), (Rational::from((47, 4)), 24), (Rational::from((5, 4)), 3)] {
            let (point, long) = (Big::enclosing(&x, 300), by_splitting(&x, cut, 500, 600));
            assert!(by_splitting(&x, cut, 2 * cut, 300).contains(&long));
            assert!(by_blocks(&point, cut, 2 * cut).contains(&long));
            assert!(from_series(&point, cut, long).contains(&point.increasing(rug::Float::gamma_ref)));
        }
    }
}
