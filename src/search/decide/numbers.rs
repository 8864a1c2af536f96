//! Choosing simple numbers: where to split, where sides may touch, and what to show as a witness.

use num_bigint::BigInt;
use num_rational::BigRational;
use rug::Float;
use rug::float::Round;

use crate::num::{Big, Interval};
use crate::term::{Op, Term};

/// Splits stay between 2 to the minus this power and 2 to this power.
const FARTHEST_EXPONENT: i32 = 1 << 16;

/// A short binary number inside `range`. Towards zero and infinity the exponent doubles at each step.
pub fn split_point(range: &Big, integer: bool) -> Option<Float> {
    let (lo, hi, bits) = (range.lo(), range.hi(), range.bits());
    if *lo < 0 && *hi <= 0 {
        let mirrored = split_point(&range.neg(), integer)?;
        return Some(if integer { -mirrored - 1 } else { -mirrored });
    }
    let limit = if bits <= crate::num::FAST_BITS { 1000 } else { FARTHEST_EXPONENT };
    let power = |exponent: i32| (exponent.abs() <= limit).then(|| Float::with_val(bits, 1) << exponent);
    let at = match (lo.get_exp(), hi.get_exp()) {
        _ if *lo < 0 && (integer || !range.is_bounded() || *hi > lo.clone() / -8 && *hi < lo.clone() * -8) => {
            Float::new(bits)
        }
        _ if *lo < 1 && *hi > 64 => power(0)?,
        _ if *hi <= 1 && *lo < -64 => -power(0)?,
        (Some(low), None) if *lo > 0 => power(2 * low.saturating_sub(1).max(1).min(limit))?,
        (None, Some(high)) if high < -6 => power(2 * high.max(-limit))?,
        (Some(low), Some(high)) if *lo > 0 && high - low > 3 => power((low + high) / 2 - 1)?,
        _ => {
            // The multiple of the largest power of two that is sure to have one near the middle.
            let unit = range.width().get_exp()? - 3;
            (range.mid().lo().clone() >> unit).round() << unit
        }
    };
    let at = if integer { at.floor() } else { at };
    ((*lo < at || integer && *lo == at) && at < *hi).then_some(at)
}

/// The fraction with the least denominator in `[lo, hi]`, if that is small.
pub fn simplest(lo: f64, hi: f64, largest: i64) -> Option<(i64, i64)> {
    let fits = |denominator: i64| {
        let scaled = (lo * denominator as f64, hi * denominator as f64);
        let numerator = 0f64.max(scaled.0.ceil()).min(scaled.1.floor());
        (scaled.0 <= numerator && numerator.abs() < 1e9).then_some((numerator as i64, denominator))
    };
    (1..=largest).find_map(fits)
}

/// `term` with a literal in place of each rational part.
pub fn simplified(term: Term) -> Term {
    match (term.fold(), term.as_op()) {
        (Some(value), _) => Term::rational(value),
        (_, Some((op, args))) => Term::try_op(op, args.iter().cloned().map(simplified).collect()).unwrap_or(term),
        _ => term,
    }
}

pub fn fraction((numerator, denominator): (i64, i64)) -> Term {
    Term::rational(BigRational::new(numerator.into(), denominator.into()))
}

/// The simplest numbers of a range, with their enclosures: its short ends, a fraction, and a multiple of pi.
pub fn landmarks<I: Interval>(range: &I, periodic: bool) -> Vec<(Term, I)> {
    let (lo, hi, bits) = (range.lo_f64(), range.hi_f64(), range.bits());
    let value = |(numerator, denominator)| I::int(numerator, bits).div_int(denominator);
    let mut fractions: Vec<_> =
        [simplest(lo, hi, 100), simplest(lo, lo, 8), simplest(hi, hi, 8)].into_iter().flatten().collect();
    fractions.dedup();
    let mut marks: Vec<_> = fractions.into_iter().map(|q| (fraction(q), value(q))).collect();
    let turns = periodic.then(|| range.div_inside(&I::pi(bits)));
    if let Some(q) = turns.and_then(|turns| simplest(turns.lo_f64(), turns.hi_f64(), 12)).filter(|q| q.0 != 0) {
        marks.push((times_pi(q), value(q).mul(&I::pi(bits))));
    }
    marks
}

fn times_pi((numerator, denominator): (i64, i64)) -> Term {
    let pi = Term::op(Op::Pi, []);
    let multiple = match numerator {
        1 => pi,
        -1 => -&pi,
        _ => Term::int(numerator) * pi,
    };
    if denominator == 1 { multiple } else { multiple / denominator }
}

/// Closed forms in or just beside a narrow range, likeliest first.
pub fn closed_forms(range: &Big) -> Vec<Term> {
    let slack = 2.0 * (range.hi_f64() - range.lo_f64()) + 1e-13 * range.abs().hi_f64() + 1e-30;
    let (lo, hi) = (range.lo_f64() - slack, range.hi_f64() + slack);
    let through = |f: fn(f64) -> f64, largest| simplest(f(lo).min(f(hi)), f(lo).max(f(hi)), largest);
    let signed = |term: Term| if hi < 0.0 { -&term } else { term };
    let mut forms = vec![
        (through(|x| x, 1000), &fraction as &dyn Fn(_) -> _),
        (through(|x| x / std::f64::consts::PI, 24), &times_pi),
    ];
    let (root, power, logarithm) =
        (|q| signed(fraction(q).sqrt()), |q| signed(fraction(q).exp()), |q| fraction(q).log());
    if lo > 0.0 || hi < 0.0 {
        forms.extend([(through(|x| x * x, 24), &root as &dyn Fn(_) -> _), (through(|x| x.abs().ln(), 6), &power)]);
        forms.push((through(f64::exp, 12).filter(|q| q.0 > 0), &logarithm));
    }
    let mut found: Vec<_> = forms.into_iter().filter_map(|(q, form)| Some((q?, form))).collect();
    found.sort_by_key(|((numerator, denominator), _)| numerator.abs().max(*denominator));
    let mut terms: Vec<_> = found.into_iter().map(|(q, form)| form(q)).collect();
    terms.dedup();
    terms
}

/// `x` rounded to this many significant decimal digits.
pub fn decimal(x: &Float, digits: usize, direction: Round) -> Option<Term> {
    let (negative, figures, Some(point)) = x.to_sign_string_exp_round(10, Some(digits), direction) else {
        return x.is_zero().then(|| 0.into());
    };
    let figures = figures.trim_end_matches('0');
    let mantissa = Term::int(figures.parse::<BigInt>().ok()? * if negative { -1 } else { 1 });
    let power = Term::int(10).pow(i64::from(point) - figures.len() as i64);
    let value = if mantissa == Term::int(1) { power } else { mantissa * power };
    Some(if point.abs() > 12 { value } else { simplified(value) })
}
