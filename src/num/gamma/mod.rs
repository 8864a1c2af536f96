//! The gamma function.

mod series;

use rug::Float;
pub use series::of_fraction;

use super::{Big, Enclosed, FAST_BITS, Fault, Interval};

pub fn gamma(x: &Big) -> Enclosed<Big> {
    if x.is_positive() {
        return Ok(positive(x));
    }
    if x.floor().hi() >= x.lo() {
        return Err(if x.is_point() { Fault::Undefined } else { Fault::Unsure });
    }
    // Reflection: gamma(x) gamma(1 - x) = pi / sin(pi x).
    let pi = Big::pi(x.bits());
    let divisor = (&pi * x).sin() * positive(&(x.lift(1) - x));
    Ok(pi.div_inside(&divisor))
}

/// On the positive axis gamma is convex, and least at 1.46163..., where it is 0.88560...
fn positive(x: &Big) -> Big {
    if let Some(width) = x.sliver() {
        // The slope of log(gamma) lies between log(x) - 1 / x and log(x).
        let (width, near) = (width.with_bits(FAST_BITS), x.with_bits(FAST_BITS));
        let change = (near.ln_inside() - near.lift(1).div_inside(&near).hull(&near.lift(0))) * width;
        // |exp(t) - 1| <= 2 |t| for |t| <= 1.
        if change.magnitude() < 1e-6 {
            let first = x.lower();
            let value = series::at(&first).unwrap_or_else(|| first.increasing(Float::gamma_ref));
            return value * (x.lift(1) + change.symmetric().scale(1));
        }
    }
    if *x.lo() > 1.4617 {
        return x.increasing(Float::gamma_ref);
    }
    if *x.hi() < 1.4616 {
        return x.decreasing(Float::gamma_ref);
    }
    let ends = Big::enclosing(x.lo().gamma_ref(), x.bits()).hull(&Big::enclosing(x.hi().gamma_ref(), x.bits()));
    // Left of the minimum but right of 1, the slope is above gamma'(1) > -1.
    let dip = (&ends - Big::float(&x.width(), x.bits())).max(&Big::between(0.8856, 0.8856, x.bits()));
    let floor = if *x.lo() >= 1 && x.is_bounded() { dip } else { Big::between(0.8856, 0.8856, x.bits()) };
    ends.hull(&floor)
}

/// Taylor coefficients of `log(gamma)` over a positive `x`, with zero in place of its value.
pub fn log_slopes<I: Interval>(x: &I, len: usize) -> Vec<I> {
    const DIRECT: i64 = 8;
    let digamma = I::from_big(&x.to_big().increasing(Float::digamma_ref), x.bits());
    let inverse = |j| x.lift(1).div_inside(&x.add(&x.lift(j)));
    let coefficient = |k: i64| {
        // Hurwitz's zeta(k, x). Its Euler-Maclaurin tail lies between any two successive truncations.
        let (u, unit) = (inverse(DIRECT), x.lift(0).hull(&x.lift(1)));
        let last = u.sqr().mul(&unit).mul_int((k + 1) * (k + 2)).div_int(60);
        let correction = x.lift(1).sub(&last).mul(&u.sqr()).mul_int(k).div_int(12);
        let tail = x.lift(1).div_int(k - 1).add(&u.div_int(2)).add(&correction).mul(&u.powu(k as u64 - 1));
        let zeta = (0..DIRECT).fold(tail, |sum, j| sum.add(&inverse(j).powu(k as u64)));
        zeta.div_int(if k % 2 == 0 { k } else { -k })
    };
    [x.lift(0), digamma].into_iter().chain((2..len as i64).map(coefficient)).collect()
}
