//! exp, sin and cos up to a few hundred bits, in fixed point with tables: several times quicker than MPFR's.
//!
//! Errors are counted in units `u` of the last place. A table entry or a constant errs by under `2u`, and a product by
//! under `u`. Each total is under the `64u` of [`Fraction::enclosure`].

use std::sync::{LazyLock, OnceLock};

use rug::integer::Order::Lsf;
use rug::{Float, Integer};

use super::Big;

/// Bits carried beyond those of a result.
const GUARD_BITS: u32 = 16;
/// The leading bits of an argument are looked up in this many digits of six bits.
const DIGITS: usize = 3;

/// A number in `[0, 1)`, least limb first. Sums wrap around, so each formula keeps its result in that range.
#[derive(Clone, Copy)]
struct Fraction<const N: usize>([u64; N]);

impl<const N: usize> Fraction<N> {
    const BITS: u32 = 64 * N as u32;
    /// The precision of the floats that fractions are cut from.
    const FINE: u32 = Self::BITS + 64;

    /// The whole part of `x`, which is at most 2^21, and the fraction after it.
    fn split(x: Float) -> (i32, Self) {
        let (scaled, mut limbs) = ((x << Self::BITS).floor().to_integer().expect("finite"), [0; N]);
        let whole = Integer::from(&scaled >> Self::BITS).to_i32_wrapping();
        scaled.keep_bits(Self::BITS).write_digits(&mut limbs, Lsf);
        (whole, Self(limbs))
    }

    fn of(x: Float) -> Self {
        Self::split(x).1
    }

    /// Contains every number within `64u` of this one, or of 1 less this one if `complement`.
    fn enclosure(self, complement: bool, bits: u32) -> Big {
        let mut middle = Integer::from_digits(&self.0, Lsf);
        if complement {
            middle = (Integer::from(1) << Self::BITS) - middle;
        }
        Big::outward(Integer::from(&middle - 64), middle + 64, bits).scaled(-(Self::BITS as i32))
    }

    fn add(mut self, other: Self) -> Self {
        let mut carry = false;
        for (limb, more) in self.0.iter_mut().zip(other.0) {
            (*limb, carry) = limb.carrying_add(more, carry);
        }
        self
    }

    fn sub(self, other: Self) -> Self {
        self.not().add(other).not()
    }

    /// `1 - u - self`.
    fn not(self) -> Self {
        Self(self.0.map(|limb| !limb))
    }

    /// Rounded down.
    fn mul(self, other: Self) -> Self {
        self.coarse_mul(other, 0)
    }

    /// The same without this many low limbs, in the factors and in the product.
    #[inline(always)]
    fn coarse_mul(self, other: Self, dropped: usize) -> Self {
        let mut high = [0; N];
        for &factor in &other.0[dropped..] {
            let (_, mut carry) = self.0[dropped].carrying_mul_add(factor, high[dropped], 0);
            for at in dropped + 1..N {
                (high[at - 1], carry) = self.0[at].carrying_mul_add(factor, high[at], carry);
            }
            high[N - 1] = carry;
        }
        Self(high)
    }

    /// The leading digits, and what is left.
    fn digits(mut self) -> ([usize; DIGITS], Self) {
        let top = self.0[N - 1];
        self.0[N - 1] &= u64::MAX >> (6 * DIGITS);
        (std::array::from_fn(|place| (top >> (58 - 6 * place)) as usize % 64), self)
    }
}

/// Entry `digit` at `place` is for the argument `digit / 64^(place + 1)`. Each is made when it is first needed.
type Table<T> = [[OnceLock<T>; 64]; DIGITS];

/// A unit of angle or of growth: its reciprocal, and itself.
struct Unit<const N: usize>(Float, Fraction<N>);

struct Tables<const N: usize> {
    /// `1/2!`, `1/3!` and so on, until the next term at an argument with no leading digit is under `u`.
    coefficients: Vec<Fraction<N>>,
    log_2: Unit<N>,
    octant: Unit<N>,
    /// `1 - 2^-t`.
    deficits: Table<Fraction<N>>,
    /// The sine, and 1 less the cosine, of `t` octants.
    waves: Table<[Fraction<N>; 2]>,
}

impl<const N: usize> Tables<N> {
    const FINE: u32 = Fraction::<N>::FINE;

    fn new() -> Self {
        let unit = |value: Float| Unit(value.clone().recip(), Fraction::of(value));
        let inverse_factorial = |k| Fraction::of(Float::with_val(Self::FINE, Float::factorial(k)).recip());
        Self {
            coefficients: (2..=Fraction::<N>::BITS.div_ceil(6 * DIGITS as u32)).map(inverse_factorial).collect(),
            log_2: unit(Float::with_val(Self::FINE, rug::float::Constant::Log2)),
            octant: unit(Float::with_val(Self::FINE, rug::float::Constant::Pi) / 4u32),
            deficits: [const { [const { OnceLock::new() }; 64] }; DIGITS],
            waves: [const { [const { OnceLock::new() }; 64] }; DIGITS],
        }
    }

    /// Each digit's entry, which is `make` at the digit's value in this unit.
    fn entries<T: Copy>(
        table: &Table<T>,
        digits: [usize; DIGITS],
        unit: &Unit<N>,
        make: fn(Float) -> T,
    ) -> [T; DIGITS] {
        let value = |place: usize| (Float::with_val(Self::FINE, digits[place]) >> (6 * place as u32 + 6)) / &unit.0;
        std::array::from_fn(|place| *table[place][digits[place]].get_or_init(|| make(value(place))))
    }

    /// `c[first] - x (c[first + step] - x (...))` for the coefficients `c`, where `x` is power `step` of an argument `r`.
    /// The caller multiplies the error made at `c[k]` by `r^(k + 2)`. So `k` times the digits can be dropped there.
    fn alternating(&self, first: usize, step: usize, x: Fraction<N>) -> Fraction<N> {
        let terms = self.coefficients.iter().enumerate().skip(first).step_by(step).rev();
        terms.fold(Fraction([0; N]), |rest, (k, c)| c.sub(x.coarse_mul(rest, (6 * DIGITS * k / 64).min(N - 1))))
    }

    /// `exp(x) = 2^-k (1 - deficit)`. Errors: `4u` from the argument, `3u` from the series and `3u` from each entry.
    fn exp(&self, x: &Float, bits: u32) -> Big {
        let (k, fraction) = Fraction::<N>::split(-Float::with_val(Self::FINE, x * &self.log_2.0));
        let (digits, rest) = fraction.digits();
        let r = rest.mul(self.log_2.1);
        let small = r.sub(r.mul(r).mul(self.alternating(0, 1, r)));
        let entries = Self::entries(&self.deficits, digits, &self.log_2, |t| Fraction::of(-(-t).exp_m1()));
        entries.into_iter().fold(small, |a, b| a.add(b).sub(a.mul(b))).enclosure(true, bits).scaled(-k)
    }

    /// Turns a point of the unit circle by each entry. Errors in its position: `5u` from the argument, `4u` from the
    /// series and `6u` from each entry. `None` near a zero or a peak, where that is too coarse.
    fn wave(&self, x: &Float, quarters: i64, bits: u32) -> Option<Big> {
        let (octants, fraction) = Fraction::<N>::split(Float::with_val(Self::FINE, x * &self.octant.0));
        // The angle is measured from the nearest multiple of pi / 2.
        let (backward, quadrant) = (octants % 2 != 0, (i64::from((octants + 1) >> 1) + quarters).rem_euclid(4));
        let (digits, rest) = if backward { fraction.not() } else { fraction }.digits();
        (digits[0] > 0).then_some(())?;
        let r = rest.mul(self.octant.1);
        let square = r.mul(r);
        let small =
            [r.sub(r.mul(square).mul(self.alternating(1, 2, square))), square.mul(self.alternating(0, 2, square))];
        let entry = |angle: Float| [angle.clone().sin(), 1 - angle.cos()].map(Fraction::of);
        let [sin, versine] = Self::entries(&self.waves, digits, &self.octant, entry)
            .into_iter()
            .fold(small, |[s, v], [t, w]| [s.add(t).sub(s.mul(w)).sub(t.mul(v)), v.add(w).sub(v.mul(w)).add(s.mul(t))]);
        let (size, negative) = match quadrant % 2 {
            0 => (sin.enclosure(false, bits), (quadrant == 2) != backward),
            _ => (versine.enclosure(true, bits), quadrant == 3),
        };
        Some(if negative { super::Interval::neg(&size) } else { size })
    }
}

/// Evaluates `$value` with the tables of the fewest limbs that serve, if `$x` and `$bits` are in their reach.
macro_rules! with_tables {
    ($x:expr, $bits:expr, |$tables:ident| $value:expr) => {
        with_tables!($x, $bits, $tables, $value, 2 3 4 5 6 7 8)
    };
    ($x:expr, $bits:expr, $tables:ident, $value:expr, $($limbs:literal)*) => {
        match $x.get_exp().filter(|exponent| (-7..=20).contains(exponent)).map(|_| ($bits + GUARD_BITS).div_ceil(64).max(2))? {
            $($limbs => {
                static TABLES: LazyLock<Box<Tables<$limbs>>> = LazyLock::new(|| Box::new(Tables::new()));
                let $tables = &*TABLES;
                $value
            })*
            _ => None,
        }
    };
}

pub fn exp(x: &Float, bits: u32) -> Option<Big> {
    with_tables!(x, bits, |tables| Some(tables.exp(x, bits)))
}

/// `sin(x + quarters pi / 2)`.
pub fn wave(x: &Float, quarters: i64, bits: u32) -> Option<Big> {
    with_tables!(x, bits, |tables| tables.wave(x, quarters, bits))
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::num::Interval;

    /// Asking for more bits than the limbs hold leaves the error bound itself, with no rounding to hide behind.
    fn agrees_with_mpfr<const N: usize>() {
        let (tables, mut random, bits) = (Tables::<N>::new(), StdRng::seed_from_u64(0), 64 * N as u32 + 64);
        for round in 0..4000 {
            let spread: Float =
                Float::with_val(bits, random.random_range(-1.0..1.0f64)).tan() << random.random_range(-7..20i32);
            // Multiples of the units lie on the edges of the tables.
            let unit = if round % 4 == 0 { &tables.log_2.0 } else { &tables.octant.0 };
            let x = if round % 2 == 0 { (spread * 64u32).round() / 64u32 / unit } else { spread };
            let assert_encloses = |found: Big, truth: Big| {
                assert!(found.contains(&truth) && found.accuracy() > f64::from(bits - 80), "at {x}")
            };
            assert_encloses(tables.exp(&x, bits), Big::enclosing(x.exp_ref(), bits));
            tables
                .wave(&x, 0, bits)
                .into_iter()
                .for_each(|sin| assert_encloses(sin, Big::enclosing(x.sin_ref(), bits)));
            tables
                .wave(&x, 1, bits)
                .into_iter()
                .for_each(|cos| assert_encloses(cos, Big::enclosing(x.cos_ref(), bits)));
        }
    }

    #[test]
    fn the_error_bound_holds_at_every_length() {
        agrees_with_mpfr::<2>();
        agrees_with_mpfr::<3>();
        agrees_with_mpfr::<4>();
        agrees_with_mpfr::<5>();
        agrees_with_mpfr::<6>();
        agrees_with_mpfr::<7>();
        agrees_with_mpfr::<8>();
    }
}
