//! Decimal text that never excludes the value.

use rug::float::Round;
use rug::ops::Pow;
use rug::{Float, Rational};

use super::Big;

/// At most `digits` significant digits, rounded down.
pub fn down(x: &Float, digits: usize) -> String {
    rounded(x, digits, Round::Down)
}

/// At most `digits` significant digits, rounded up.
pub fn up(x: &Float, digits: usize) -> String {
    rounded(x, digits, Round::Up)
}

/// At most `digits` significant digits, for a figure that is shown as approximate.
pub fn nearest(x: &Float, digits: usize) -> String {
    rounded(x, digits, Round::Nearest)
}

/// Both ends, rounded outward.
pub fn outward(x: &Big, digits: usize) -> (String, String) {
    (down(x.lo(), digits), up(x.hi(), digits))
}

/// The text of `q`, if it has at most `digits` significant digits.
pub fn exactly(q: &Rational, digits: usize) -> Option<String> {
    let near = Big::enclosing(q, bits_for(digits as u32) + 16);
    let (_, figures, point) = near.hi().to_sign_string_exp_round(10, Some(digits), Round::Down);
    let unit = Rational::from(10).pow(point.unwrap_or(0).checked_sub(digits as i32)?);
    (figures.parse::<Rational>().ok()? * unit == *q.as_abs()).then(|| down(near.hi(), digits))
}

/// The precision that carries this many decimal digits.
pub fn bits_for(digits: u32) -> u32 {
    (f64::from(digits) * std::f64::consts::LOG2_10).ceil() as u32
}

fn rounded(x: &Float, digits: usize, direction: Round) -> String {
    if x.is_zero() {
        return "0".into();
    }
    let (negative, figures, exponent) = x.to_sign_string_exp_round(10, Some(digits.max(1)), direction);
    let sign = if negative { "-" } else { "" };

    let Some(point) = exponent else { return format!("{sign}{figures}") };
    lay_out(sign, figures.trim_end_matches('0'), point, digits.max(9))
}

/// `0.figures` times `10^point`. A whole number is written out if it has at most `widest` digits.
pub fn lay_out(sign: &str, figures: &str, point: i32, widest: usize) -> String {
    let places = point.unsigned_abs() as usize;
    match point {
        -4..=0 => format!("{sign}0.{}{figures}", "0".repeat(places)),
        1.. if places < figures.len() => format!("{sign}{}.{}", &figures[..places], &figures[places..]),
        1.. if places <= widest => format!("{sign}{figures:0<places$}"),
        _ if figures.len() == 1 => format!("{sign}{figures}e{}", point - 1),
        _ => format!("{sign}{}.{}e{}", &figures[..1], &figures[1..], point - 1),
    }
}
