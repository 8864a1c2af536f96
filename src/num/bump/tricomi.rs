//! Tricomi's function U(a) = U(a, 0, 1) at the positive multiples of 1/2.

use rug::Integer;
use rug::float::Constant;

use super::cache::Pairs;
use crate::num::{Big, Interval};

/// Keeps the rounding of a seed well below the tail of its series.
const GUARD_BITS: u32 = 24;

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
    // The sum up to k is `sum / k!^2`.
    let (mut sum, mut factorial, mut k) = (Integer::new(), Integer::from(1), 0u32);
    while factorial.significant_bits() <= bits {
        k += 1;
        sum = sum * k * k + if k % 2 == 0 { factorial.clone() } else { -factorial.clone() };
        factorial *= k;
    }
    // The terms alternate and fall, so the rest is under 1 / k!.
    let bits = bits + GUARD_BITS;
    let (one, factorial) = (Big::int(1, bits), Big::enclosing(&factorial, bits));
    let series = (Big::enclosing(&sum, bits).div_inside(&factorial) + one.symmetric()).div_inside(&factorial);
    (one.clone(), &one + one.exp() * (series + Big::enclosing(Constant::Euler, bits)))
}

/// U(-1/2) = sqrt(e/pi) (K1 + K0) / 2 and U(1/2) = sqrt(e/pi) (K1 - K0), with Bessel's K at 1/2.
fn at_halves(bits: u32) -> (Big, Big) {
    let (k0, k1) = bessel_k_at_half(bits);
    let factor = k0.lift(1).exp().div_inside(&Big::pi(k0.bits())).sqrt_inside();
    (((&k1 + &k0) * &factor).scale(-1), (k1 - k0) * factor)
}

/// With t_k = 1 / (16^k k!^2) and the harmonic numbers H_k, at 1/2 (DLMF 10.25.2, 10.31.2, 10.28.2):
/// I0 = sum t_k, I1 = 4 sum k t_k, K0 = sum H_k t_k + (2 log 2 - gamma) I0, and I0 K1 + I1 K0 = 2.
fn bessel_k_at_half(bits: u32) -> (Big, Big) {
    // The sums up to k have the denominator 1 / t_k, and `harmonic` and H_k have k! as well.
    let [mut plain, mut denominator, mut factorial] = [1; 3].map(Integer::from);
    let [mut weighted, mut harmonic, mut harmonic_number] = [0; 3].map(Integer::from);
    let mut k = 0u64;
    while denominator.significant_bits() <= bits {
        k += 1;
        let ratio = 16 * k * k;
        harmonic_number = harmonic_number * k + &factorial;
        (plain, weighted, harmonic) =
            (plain * ratio + 1, weighted * ratio + k, harmonic * ratio * k + &harmonic_number);
        (denominator, factorial) = (denominator * ratio, factorial * k);
    }
    // Each later term of the three sums is at most its own k t_k, which falls eightfold: together they are under t_k.
    let bits = bits + GUARD_BITS;
    let (zero, enclose) = (Big::int(0, bits), |n: &Integer| Big::enclosing(n, bits));
    let whole = |sum: Big| (sum + zero.hull(&zero.lift(1))).div_inside(&enclose(&denominator));
    let (i0, i1) = (whole(enclose(&plain)), whole(enclose(&weighted)).scale(2));
    let logarithm = Big::enclosing(Constant::Log2, bits).scale(1) - Big::enclosing(Constant::Euler, bits);
    let k0 = whole(enclose(&harmonic).div_inside(&enclose(&factorial))) + logarithm * &i0;
    let k1 = (zero.lift(2) - i1 * &k0).div_inside(&i0);
    (k0, k1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With so few bits the series are cut after a term or two, and their tails decide whether the value is inside.
    #[test]
    fn seeds_at_every_precision_agree() {
        for seeds in [at_integers, at_halves] {
            let truth = seeds(300);
            for (first, second) in (2..60).map(seeds) {
                assert!(first.contains(&truth.0) && second.contains(&truth.1), "{first:?} {second:?}");
            }
        }
    }
}
