//! h and its derivatives at a point, to any precision.
//!
//! With z = (pi r)^2 and F_d(z) = sum over k of (-z)^k / k! U(d/2 + k), h is pi^(d/2) / e F_d(z).
//! The derivative of F_d is -F_(d+2).

use std::cell::RefCell;

use super::cache::Pairs;
use super::clenshaw::Plan;
use super::tricomi;
use crate::num::{Big, Interval};

/// h divided by F_d.
fn scale(d: u32, bits: u32) -> Big {
    static FACTORS: Pairs = Pairs::new(|bits| (Big::pi(bits).sqrt_inside(), Big::int(-1, bits).exp()));
    let (root_pi, inverse_e) = FACTORS.get(bits);
    root_pi.powu(d.into()) * inverse_e
}

/// h(0).
pub fn peak(d: u32, bits: u32) -> Big {
    scale(d, bits + 16) * tricomi::pair(d, bits).0
}

/// A guess at how many bits h at radius `r` lies below its peak. It decides only how tight results are.
pub fn fall(d: u32, r: f64) -> u32 {
    (4.0 * r.sqrt() + (f64::from(d) / 2.0 + 1.0) * (1.0 + r).log2()) as u32
}

/// The first `len >= 1` Taylor coefficients of h at the point `r`, to its precision. The last answer is kept.
pub fn remembered_taylor(d: u32, r: &Big, len: usize) -> Vec<Big> {
    type Question = (u32, Big, u32, usize);
    thread_local!(static LAST: RefCell<Option<(Question, Vec<Big>)>> = const { RefCell::new(None) });
    let (bits, question) = (r.bits(), (d, r.clone(), r.bits(), len));
    LAST.with_borrow_mut(|last| {
        let answer = last.take().filter(|(asked, _)| *asked == question).map_or_else(
            || {
                let scale = scale(d, bits + 16);
                compose(&taylor_in_square(d, r, len, bits), r).iter().map(|c| c * &scale).collect()
            },
            |(_, answer)| answer,
        );
        last.insert((question, answer)).1.clone()
    })
}

/// The Taylor coefficients of `x -> F_d((pi x)^2)` in powers of `x^2 - r^2`. The k-th is `(-pi^2)^k F_(d+2k) / k!`.
pub fn taylor_in_square(d: u32, r: &Big, len: usize, bits: u32) -> Vec<Big> {
    let (size, top) = (r.abs().hi_f64(), d + 2 * (len as u32 - 1));
    // Enough for the recurrence below, in intervals.
    let target = bits + fall(top, size) + 24 + if len > 4 { 2 * len as u32 + 48 } else { 0 };
    let plans = (0..len.min(4) as u32).map(|k| Plan::new(top - 2 * k, size, target)).collect::<Vec<_>>();
    let pi_squared = Big::pi(plans.iter().map(Plan::bits).fold(target, u32::max)).sqr();
    let z = r.with_bits(pi_squared.bits()).sqr() * &pi_squared;

    let mut descending: Vec<Big> = plans.iter().map(|plan| plan.sum(&z).with_bits(target)).collect();
    let z = z.with_bits(target);
    for k in (1..len.saturating_sub(3)).rev() {
        let next = step_down(i64::from(d) + 2 * k as i64, &z, &descending[descending.len() - 4..]);
        descending.push(next);
    }

    let ratio = pi_squared.with_bits(target).neg();
    let mut factor = z.lift(1);
    let scaled = descending.iter().rev().zip(1..).map(|(value, k)| {
        let coefficient = value * &factor;
        factor = (&factor * &ratio).div_int(k);
        coefficient
    });
    scaled.collect()
}

/// From powers of `x^2 - r^2` to as many powers of `t = x - r`, by Horner's rule in `2 r t + t^2`.
pub fn compose<I: Interval>(in_square: &[I], r: &I) -> Vec<I> {
    let twice = r.mul_int(2);
    let mut result: Vec<I> = Vec::new();
    for constant in in_square.iter().rev() {
        let shifted = (0..result.len()).map(|k| match k {
            0 => result[0].mul(&twice),
            _ => result[k].mul(&twice).add(&result[k - 1]),
        });
        result = [constant.clone()].into_iter().chain(shifted).collect();
    }
    result
}

/// F_(m-2) from F_(m+6), F_(m+4), F_(m+2) and F_m. Summing U's recurrence gives, with a = m/2,
/// F_(m-2) = (2a + 1) F_m - (2z + a (a + 1)) F_(m+2) + (2a + 2) z F_(m+4) - z^2 F_(m+6).
fn step_down(m: i64, z: &Big, above: &[Big]) -> Big {
    let with_z = above[1].mul_int(m + 2) - &above[0] * z - above[2].scale(1);
    above[3].mul_int(m + 1) - above[2].mul_int(m * (m + 2)).scale(-2) + with_z * z
}
