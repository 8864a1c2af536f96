//! Functions that are not monotone, or that MPFR must be shielded from.

use rug::Float;

use super::{Big, Interval, fixed};

/// Beyond this binary exponent an angle is not reduced: that would need as many bits of pi.
const LARGEST_ANGLE: i32 = 1 << 18;

/// `sin(x + quarters pi / 2)`, for 0 or 1 quarters.
pub fn wave(x: &Big, quarters: i64) -> Big {
    let (exponent, unit) = (x.magnitude().get_exp().unwrap_or(0), || x.lift(1).symmetric());
    let at = |end: &Float| match quarters {
        _ if let Some(value) = fixed::wave(end, quarters, x.bits()) => value,
        0 => Big::enclosing(end.sin_ref(), x.bits()),
        _ => Big::enclosing(end.cos_ref(), x.bits()),
    };
    if x.width() > 7 || exponent > LARGEST_ANGLE {
        return unit();
    }
    match x.sliver() {
        // The slope is at most 1.
        Some(width) => match at(x.lo()).widened(&width) {
            value if *value.lo() >= -1 && *value.hi() <= 1 => value,
            value => value.intersect(&unit()).unwrap_or_else(unit),
        },
        None => with_extremes(at(x.lo()).hull(&at(x.hi())), x, quarters, x.bits() + exponent.max(0).unsigned_abs() + 8),
    }
}

/// Extends the values of that wave at the ends of `x` by any peak or trough in between.
pub fn with_extremes<I: Interval>(ends: I, x: &I, quarters: i64, bits: u32) -> I {
    let turns = x.div_inside(&I::pi(bits).mul_int(2));
    [1, -1].into_iter().fold(ends, |range, extreme| {
        let since = turns.sub(&I::int(extreme - quarters, bits).div_int(4));
        if since.floor().certainly_lt(&since) { range } else { range.hull(&x.lift(extreme)) }
    })
}

pub fn tan_between_poles(x: &Big) -> Big {
    x.increasing(Float::tan_ref)
}

pub fn erf(x: &Big) -> Big {
    match x.sliver() {
        _ if is_far(x) => x.lift(1) - erfc(x),
        _ if is_far(&x.neg()) => erf(&x.neg()).neg(),
        // The slope is under 2.
        Some(width) => Big::enclosing(x.lo().erf_ref(), x.bits()) + width.scale(1),
        None => x.increasing(Float::erf_ref),
    }
}

pub fn erfc(x: &Big) -> Big {
    let at = |end: Big| match () {
        _ if is_far(&end) => erfc_fraction(&end.with_bits(x.bits() + 48)).with_bits(x.bits()),
        _ if is_far(&end.neg()) => end.lift(2) - erfc(&end.neg()),
        _ => end.decreasing(Float::erfc_ref),
    };
    match () {
        _ if !x.is_bounded() => x.decreasing(Float::erfc_ref),
        _ if x.is_point() => at(x.clone()),
        _ => at(x.lower()).hull(&at(x.upper())),
    }
}

/// Where the continued fraction is short, and MPFR is slow.
fn is_far(x: &Big) -> bool {
    x.lo_f64() > (f64::from(x.bits()) / 4.0).sqrt().max(2.0)
}

/// Laplace's continued fraction for a positive `x`: `sqrt(pi) exp(x^2) erfc(x) = 1 / (x + (1/2) / (x + (2/2) / ...))`.
/// Its tail is positive, so any depth gives an enclosure.
pub fn erfc_fraction<I: Interval>(x: &I) -> I {
    let (bits, least) = (f64::from(x.bits()), x.lo_f64().max(1.0));
    let depth = ((bits / 4.0 / least).powi(2) + bits / (2.0 + least.log2())) as i64 + 2;
    let deepest = x.add(&I::between(0.0, f64::INFINITY, x.bits()));
    let fraction = (1..=depth).rev().fold(deepest, |below, k| x.add(&x.lift(k).div_inside(&below.add(&below))));
    x.sqr().neg().exp().div_inside(&fraction.mul(&I::pi(x.bits()).sqrt_inside()))
}
