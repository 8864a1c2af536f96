//! The paper's h: the Fourier transform of the bump `exp(-1 / (1 - |xi|^2))` on the unit ball of R^d.
//!
//! | file | job |
//! |---|---|
//! | `tricomi` | the numbers U(d/2, 0, 1), which are h's moments |
//! | `clenshaw` | the sum of h's power series |
//! | `series` | h and its derivatives at a point, to any precision |
//! | `table` | cached polynomials, for intervals and for hardware precision |
//! | `decay` | bounds at large radii |
//! | `approx` | plain doubles, with no guarantee |

pub mod approx;
mod cache;
mod clenshaw;
mod decay;
mod series;
mod table;
mod tricomi;

pub use decay::bump_decay;

use super::{Enclosed, FAST_BITS, Fast, Fault, Interval};
use table::Table;

/// In higher dimensions nothing is known.
pub const MAX_DIMENSION: u32 = 1024;

/// Beyond this radius h is enclosed only by its decay.
pub const MAX_RADIUS: f64 = 1024.0;

/// On an interval wider than this, the tables are as tight as the series.
const NARROW: f64 = 1e-6;
/// The tables give about this many bits of a slope, out to this radius.
const SLOPE_BITS: u32 = 40;
const SHARED_REACH: f64 = 3.0;

fn check_dimension(d: u32) -> Enclosed<()> {
    match d {
        0 => Err(Fault::Undefined),
        1..=MAX_DIMENSION => Ok(()),
        _ => Err(Fault::Unsure),
    }
}

/// h at radius `|r|`. The interval may be unbounded.
pub fn bump_ft<I: Interval>(d: u32, r: &I) -> Enclosed<I> {
    check_dimension(d)?;
    if needs_series(r) {
        return Ok(precise(d, r, 1).remove(0));
    }
    let table = Table::of(d);
    Ok(table.unscale(&table.range(&convert(r, FAST_BITS)), r.bits()))
}

/// The first `len` Taylor coefficients of h: the k-th contains `h^(k)(x) / k!` for every `x` in `r`.
pub fn taylor<I: Interval>(d: u32, r: &I, len: usize) -> Enclosed<Vec<I>> {
    check_dimension(d)?;
    Ok(if needs_series(r) && len > 0 { precise(d, r, len) } else { tabulated(d, r, len) })
}

fn needs_series(r: &impl Interval) -> bool {
    r.bits() > FAST_BITS && r.hi_f64() - r.lo_f64() <= NARROW && r.lo_f64().abs() <= MAX_RADIUS
}

fn tabulated<I: Interval>(d: u32, r: &I, len: usize) -> Vec<I> {
    let table = Table::of(d);
    table.taylor(&convert(r, FAST_BITS), len).iter().map(|scaled| table.unscale(scaled, r.bits())).collect()
}

/// The mean value theorem from just below the lower end. Where h falls, the upper bound is h at that end to full precision.
fn precise<I: Interval>(d: u32, r: &I, len: usize) -> Vec<I> {
    let (r, bits) = (r.to_big(), r.bits());
    if r.is_zero() && len == 1 {
        return vec![I::from_big(&series::peak(d, bits + 16), bits)];
    }
    // The tables' slopes make up for the last bits, and radii that differ only in those share one series.
    let is_tabulated = bits > 8 * SLOPE_BITS && r.abs().hi_f64() < SHARED_REACH;
    let anchor = r.with_bits(if is_tabulated { bits - SLOPE_BITS } else { bits }).lower().with_bits(bits);
    let mut coefficients = series::remembered_taylor(d, &anchor, len);
    if r != anchor {
        let (step, slopes) = (&r - &anchor, tabulated(d, &r.hull(&anchor), len + 1));
        for (k, coefficient) in (1..).zip(&mut coefficients) {
            *coefficient = &*coefficient + slopes[k].mul_int(k as i64) * &step;
        }
    }
    coefficients.iter().map(|coefficient| I::from_big(coefficient, bits)).collect()
}

/// Moves between tiers, through doubles.
fn convert<I: Interval>(x: &impl Interval, bits: u32) -> I {
    I::between(x.lo_f64(), x.hi_f64(), bits)
}

fn span(lo: f64, hi: f64) -> Fast {
    Fast::between(lo, hi, FAST_BITS)
}
