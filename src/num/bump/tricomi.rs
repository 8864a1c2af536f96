//! Tricomi's function U(a) = U(a, 0, 1) at the positive multiples of 1/2.

use rug::float::Constant;
use rug::{Float, Integer};

use super::cache::Pairs;
use crate::num::{Big, Interval};

/// U(d/2) and U(d/2 + 1), to about `bits` bits.
pub fn pair(d: u32, bits: u32) -> (Big, Big) {
    // The recurrence runs against its stable direction, which costs about this much.
    let bits = bits + d + 6 * d.isqrt() + 16;
    static SEEDS: [Pairs; 2] = [Pairs::new(at_integers), Pairs::new(at_halves)];
    let seeds = SEEDS[d as usize % 2].get(bits);
    // Each value is a combination of the seeds, over one denominator.
    let (mut before, mut now, mut denominator) =
        ([1, 0].map(Integer::from), [0, 1].map(Integer::from), Integer::from(1));
    // DLMF 13.3.7: a (a + 1) U(a + 1) = (2a + 1) U(a) - U(a - 1), with m = 2a.
    for m in (2 - d % 2..=d).step_by(2) {
        for (before, now) in before.iter_mut().zip(&mut now) {
            *before -= &*now * (m + 1);
            *before *= -4;
            *now *= m * (m + 2);
        }
        std::mem::swap(&mut before, &mut now);
        denominator *= m * (m + 2);
    }
    let enclose = |n: &Integer| Big::enclosing(n, n.significant_bits().clamp(2, bits));
    let value =
        |[p, q]: [Integer; 2]| (&seeds.0 * enclose(&p) + &seeds.1 * enclose(&q)).div_inside(&enclose(&denominator));
    (value(before), value(now))
}

/// U(0) = 1 and U(1) = 1 - e E1(1), where E1(1) = -gamma - sum over k >= 1 of (-1)^k / (k k!) (DLMF 6.6.2).
fn at_integers(bits: u32) -> (Big, Big) {
    let one = Big::int(1, bits);
    let (mut sum, mut term, mut k) = (Big::enclosing(Constant::Euler, bits), one.neg(), 1);
    while term.magnitude().get_exp() > Some(-(bits as i32)) {
        sum = sum + term.div_int(k);
        k += 1;
        term = term.div_int(-k);
    }
    // The terms alternate and fall, so the rest is no larger than the next.
    (one.clone(), &one + one.exp() * (sum + term.symmetric()))
}

/// U(-1/2) = sqrt(e/pi) (K1 + K0) / 2 and U(1/2) = sqrt(e/pi) (K1 - K0), with Bessel's K at 1/2.
fn at_halves(bits: u32) -> (Big, Big) {
    let (k0, k1) = bessel_k_at_half(bits);
    let factor = Big::int(1, bits).exp().div_inside(&Big::pi(bits)).sqrt_inside();
    (((&k1 + &k0) * &factor).scale(-1), (k1 - k0) * factor)
}

/// With t_k = 1 / (16^k k!^2) and the harmonic numbers H_k, at 1/2 (DLMF 10.25.2, 10.31.2, 10.28.2):
/// I0 = sum t_k, I1 = 4 sum k t_k, K0 = sum H_k t_k + (2 log 2 - gamma) I0, and I0 K1 + I1 K0 = 2.
fn bessel_k_at_half(bits: u32) -> (Big, Big) {
    let zero = Big::int(0, bits);
    let (mut term, mut harmonic_term) = (zero.lift(1), zero.clone());
    let (mut plain, mut weighted, mut harmonic) = (zero.clone(), zero.clone(), zero.clone());
    let negligible = Float::with_val(2, 1) >> bits;
    let mut k = 0;
    while *term.hi() > negligible {
        plain = plain + &term;
        weighted = weighted + term.mul_int(k);
        harmonic = harmonic + &harmonic_term;
        k += 1;
        harmonic_term = (harmonic_term + term.div_int(k)).div_int(16 * k * k);
        term = term.div_int(16 * k * k);
    }
    // From here on each term of the three sums is at most k t_k, and that more than halves at each step.
    let rest = term.mul_int(2 * k).hull(&zero);
    let (i0, i1) = (plain + &rest, (weighted + &rest).scale(2));
    let logarithm = Big::enclosing(Constant::Log2, bits).scale(1) - Big::enclosing(Constant::Euler, bits);
    let k0 = harmonic + rest + logarithm * &i0;
    let k1 = (zero.lift(2) - i1 * &k0).div_inside(&i0);
    (k0, k1)
}
