//! The arbitrary-precision tier: two MPFR numbers, each rounded away from the other.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::{fmt, ops};

use rug::Float;
use rug::float::Round::{self, Down, Up};
use rug::float::{Constant, Special};
use rug::ops::AssignRound;

use super::{Interval, decimal, fixed, special};

/// An interval of any precision. Never empty, and no end is NaN.
#[derive(Clone, PartialEq)]
pub struct Big {
    lo: Float,
    hi: Float,
}

fn rounded<T>(value: T, bits: u32, direction: Round) -> Float
where
    Float: AssignRound<T, Round = Round, Ordering = Ordering>,
{
    Float::with_val_round(bits, value, direction).0
}

/// A product of ends, in which zero times infinity is zero.
fn product(a: &Float, b: &Float, bits: u32, direction: Round) -> Float {
    if a.is_zero() || b.is_zero() { Float::new(bits) } else { rounded(a * b, bits, direction) }
}

fn log2(x: &Float) -> f64 {
    let (fraction, exponent) = x.to_f64_exp();
    fraction.log2() + f64::from(exponent)
}

fn lesser<'a>(a: &'a Float, b: &'a Float) -> &'a Float {
    if a < b { a } else { b }
}

fn greater<'a>(a: &'a Float, b: &'a Float) -> &'a Float {
    if a > b { a } else { b }
}

impl Big {
    /// `[lo, hi]` exactly. The whole line if that is no interval.
    pub fn new(mut lo: Float, mut hi: Float) -> Self {
        let bits = lo.prec().max(hi.prec());
        if !lo.partial_cmp(&hi).is_some_and(|order| order == Less || order == Equal && lo.is_finite()) {
            return Self {
                lo: Float::with_val(bits, Special::NegInfinity),
                hi: Float::with_val(bits, Special::Infinity),
            };
        }
        if lo.prec() != hi.prec() {
            lo.set_prec(bits);
            hi.set_prec(bits);
        }
        Self { lo, hi }
    }

    /// Encloses anything that MPFR rounds correctly: an `&Integer`, a `&Rational`, a `Constant`, `x.eint_ref()`.
    pub fn enclosing<T>(value: T, bits: u32) -> Self
    where
        Float: AssignRound<T, Round = Round, Ordering = Ordering>,
    {
        let (lo, error) = Float::with_val_round(bits, value, Down);
        let mut hi = lo.clone();
        if error != Equal {
            hi.next_up();
        }
        Self::new(lo, hi)
    }

    pub(super) fn outward<L, H>(lo: L, hi: H, bits: u32) -> Self
    where
        Float: AssignRound<L, Round = Round, Ordering = Ordering> + AssignRound<H, Round = Round, Ordering = Ordering>,
    {
        Self::new(rounded(lo, bits, Down), rounded(hi, bits, Up))
    }

    /// The image under a correctly rounded MPFR function, such as `Float::exp_ref`, that increases here.
    pub fn increasing<'a, T>(&'a self, f: impl Fn(&'a Float) -> T) -> Self
    where
        Float: AssignRound<T, Round = Round, Ordering = Ordering>,
    {
        if self.is_point() {
            Self::enclosing(f(&self.lo), self.bits())
        } else {
            Self::outward(f(&self.lo), f(&self.hi), self.bits())
        }
    }

    /// The same for a function that decreases here.
    pub fn decreasing<'a, T>(&'a self, f: impl Fn(&'a Float) -> T) -> Self
    where
        Float: AssignRound<T, Round = Round, Ordering = Ordering>,
    {
        if self.is_point() {
            Self::enclosing(f(&self.lo), self.bits())
        } else {
            Self::outward(f(&self.hi), f(&self.lo), self.bits())
        }
    }

    pub fn lo(&self) -> &Float {
        &self.lo
    }

    pub fn hi(&self) -> &Float {
        &self.hi
    }

    /// The lower end as a point, or the whole line if it is infinite.
    pub fn lower(&self) -> Self {
        Self::new(self.lo.clone(), self.lo.clone())
    }

    /// The upper end as a point, or the whole line if it is infinite.
    pub fn upper(&self) -> Self {
        Self::new(self.hi.clone(), self.hi.clone())
    }

    /// Rounds outward to another precision.
    pub fn with_bits(&self, bits: u32) -> Self {
        Self::outward(&self.lo, &self.hi, bits)
    }

    /// Multiplies by `2^exponent`.
    pub fn scale(&self, exponent: i32) -> Self {
        Self::outward(&self.lo << exponent, &self.hi << exponent, self.bits())
    }

    /// The same in place, for ends that are far from overflow and underflow.
    pub(super) fn scaled(self, exponent: i32) -> Self {
        Self { lo: self.lo << exponent, hi: self.hi << exponent }
    }

    /// A short upper bound on `hi - lo`.
    pub fn width(&self) -> Float {
        rounded(&self.hi - &self.lo, 32, Up)
    }

    /// A short upper bound on the absolute value.
    pub fn magnitude(&self) -> Float {
        rounded(greater(&self.lo.as_abs(), &self.hi.as_abs()), 32, Up)
    }

    /// About how many leading bits all points share: infinity for a point, at most 0 if zero is inside.
    pub fn accuracy(&self) -> f64 {
        match () {
            _ if self.is_point() => f64::INFINITY,
            _ if !self.is_bounded() => f64::NEG_INFINITY,
            _ => log2(&self.magnitude()) - log2(&self.width()),
        }
    }

    /// `[0, hi - lo]`, if that is so narrow that a function is best evaluated at one end and bounded by its slope.
    pub(super) fn sliver(&self) -> Option<Self> {
        let (width, half) = (rounded(&self.hi - &self.lo, self.bits().min(32), Up), (self.bits() / 2) as i32);
        let narrow = width.is_zero() || width.get_exp()? < self.lo.get_exp()?.saturating_sub(half);
        narrow.then(|| Self { lo: Float::new(width.prec()), hi: width })
    }

    /// Each end moved out by the upper end of `amount`.
    pub(super) fn widened(&self, amount: &Self) -> Self {
        Self::outward(&self.lo - &amount.hi, &self.hi + &amount.hi, self.bits())
    }

    /// The upper end moved up by that of `amount`.
    fn raised(&self, amount: &Self) -> Self {
        Self::outward(&self.lo, &self.hi + &amount.hi, self.bits())
    }

    fn common_bits(&self, other: &Self) -> u32 {
        self.bits().max(other.bits())
    }

    /// The points that are at least zero, or zero if there are none.
    fn nonnegative_part(&self) -> Self {
        self.max(&self.lift(0))
    }
}

impl Interval for Big {
    fn from_big(x: &Big, bits: u32) -> Self {
        x.with_bits(bits)
    }
    fn to_big(&self) -> Big {
        self.clone()
    }
    fn rounded(&self, bits: u32) -> Self {
        self.with_bits(bits)
    }
    fn between(lo: f64, hi: f64, bits: u32) -> Self {
        Self::outward(lo, hi, bits)
    }
    fn int(n: i64, bits: u32) -> Self {
        Self::enclosing(n, bits)
    }
    fn pi(bits: u32) -> Self {
        Self::enclosing(Constant::Pi, bits)
    }
    fn bits(&self) -> u32 {
        self.lo.prec()
    }

    fn lo_f64(&self) -> f64 {
        self.lo.to_f64_round(Down)
    }
    fn hi_f64(&self) -> f64 {
        self.hi.to_f64_round(Up)
    }
    fn lo_sign(&self) -> Ordering {
        self.lo.cmp0().unwrap_or(Less)
    }
    fn hi_sign(&self) -> Ordering {
        self.hi.cmp0().unwrap_or(Greater)
    }
    fn is_point(&self) -> bool {
        self.lo == self.hi
    }
    fn is_bounded(&self) -> bool {
        self.lo.is_finite() && self.hi.is_finite()
    }
    fn mid(&self) -> Self {
        let middle = Float::with_val(self.bits(), &self.lo + &self.hi) / 2u32;
        let point = if middle.is_finite() { middle } else { Float::new(self.bits()) };
        let point = point.clamp(&self.lo, &self.hi);
        Self::new(point.clone(), point)
    }
    fn up_to(&self, other: &Self) -> Option<Self> {
        (self.lo <= other.hi).then(|| Self::new(self.lo.clone(), other.hi.clone()))
    }
    fn hull(&self, other: &Self) -> Self {
        Self::outward(lesser(&self.lo, &other.lo), greater(&self.hi, &other.hi), self.common_bits(other))
    }
    fn intersect(&self, other: &Self) -> Option<Self> {
        let (lo, hi) = (greater(&self.lo, &other.lo), lesser(&self.hi, &other.hi));
        (lo <= hi).then(|| Self::outward(lo, hi, self.common_bits(other)))
    }

    fn neg(&self) -> Self {
        Self { lo: -self.hi.clone(), hi: -self.lo.clone() }
    }
    fn add(&self, other: &Self) -> Self {
        Self::outward(&self.lo + &other.lo, &self.hi + &other.hi, self.common_bits(other))
    }
    fn sub(&self, other: &Self) -> Self {
        Self::outward(&self.lo - &other.hi, &self.hi - &other.lo, self.common_bits(other))
    }
    fn mul(&self, other: &Self) -> Self {
        let (Self { lo: a, hi: b }, Self { lo: c, hi: d }) = (self, other);
        let bits = self.common_bits(other);
        let (down, up) = (|x, y| product(x, y, bits, Down), |x, y| product(x, y, bits, Up));
        // The sign of all points, or `Equal` if the interval has both signs.
        let sign = |x: &Self| {
            if x.is_nonnegative() {
                Greater
            } else if x.is_nonpositive() {
                Less
            } else {
                Equal
            }
        };
        let (lo, hi) = match (sign(self), sign(other)) {
            (Greater, Greater) => (down(a, c), up(b, d)),
            (Greater, Equal) => (down(b, c), up(b, d)),
            (Greater, Less) => (down(b, c), up(a, d)),
            (Equal, Greater) => (down(a, d), up(b, d)),
            (Equal, Equal) => (down(a, d).min(&down(b, c)), up(a, c).max(&up(b, d))),
            (Equal, Less) => (down(b, c), up(a, c)),
            (Less, Greater) => (down(a, d), up(b, c)),
            (Less, Equal) => (down(a, d), up(a, c)),
            (Less, Less) => (down(b, d), up(a, c)),
        };
        Self::new(lo, hi)
    }
    fn div_inside(&self, other: &Self) -> Self {
        let bits = self.common_bits(other);
        match (other.lo_sign(), other.hi_sign()) {
            (Less, Greater) | (Equal, Equal) => Self::entire(bits),
            (Less, _) => self.div_inside(&other.neg()).neg(),
            _ => {
                // The divisor's lower end may be a zero of either sign.
                let (near, far) = (&*other.lo.as_abs(), &other.hi);
                let lo = &self.lo / if self.is_nonnegative() { far } else { near };
                let hi = &self.hi / if self.is_nonpositive() { far } else { near };
                Self::outward(lo, hi, bits)
            }
        }
    }
    fn mul_int(&self, n: i64) -> Self {
        let (lo, hi) = if n < 0 { (&self.hi, &self.lo) } else { (&self.lo, &self.hi) };
        Self::outward(lo * n, hi * n, self.bits())
    }
    fn div_int(&self, n: i64) -> Self {
        let (lo, hi) = if n < 0 { (&self.hi, &self.lo) } else { (&self.lo, &self.hi) };
        Self::outward(lo / n, hi / n, self.bits())
    }
    fn sqr(&self) -> Self {
        if self.is_nonnegative() { self.increasing(Float::square_ref) } else { self.abs().sqr() }
    }
    fn sqrt_inside(&self) -> Self {
        if self.is_nonnegative() { self.increasing(Float::sqrt_ref) } else { self.nonnegative_part().sqrt_inside() }
    }
    fn abs(&self) -> Self {
        if self.is_nonnegative() {
            self.clone()
        } else if self.is_nonpositive() {
            self.neg()
        } else {
            self.symmetric().nonnegative_part()
        }
    }
    fn min(&self, other: &Self) -> Self {
        Self::outward(lesser(&self.lo, &other.lo), lesser(&self.hi, &other.hi), self.common_bits(other))
    }
    fn max(&self, other: &Self) -> Self {
        Self::outward(greater(&self.lo, &other.lo), greater(&self.hi, &other.hi), self.common_bits(other))
    }
    fn floor(&self) -> Self {
        Self::new(self.lo.clone().floor(), self.hi.clone().floor())
    }
    fn exp(&self) -> Self {
        let at =
            |end: &Float| fixed::exp(end, self.bits()).unwrap_or_else(|| Self::enclosing(end.exp_ref(), self.bits()));
        match self.sliver() {
            // exp(w) <= 1 + 2w for 0 <= w <= 1.
            Some(width) if width.hi < 1e-6 => {
                let lo = at(&self.lo);
                lo.raised(&(lo.with_bits(width.bits()) * width.scale(1)))
            }
            _ => self.increasing(Float::exp_ref),
        }
    }
    fn ln_inside(&self) -> Self {
        match self.sliver() {
            Some(width) if self.is_positive() && self.hi != 1 => {
                Self::enclosing(self.lo.ln_ref(), self.bits()).raised(&width.div_inside(&self.with_bits(width.bits())))
            }
            _ => self.nonnegative_part().increasing(Float::ln_ref),
        }
    }
    fn sin(&self) -> Self {
        special::wave(self, 0)
    }
    fn cos(&self) -> Self {
        special::wave(self, 1)
    }
    fn atan(&self) -> Self {
        self.sliver().map_or_else(
            || self.increasing(Float::atan_ref),
            |width| Self::enclosing(self.lo.atan_ref(), self.bits()).raised(&width),
        )
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<T: std::borrow::Borrow<Big>> ops::$name<T> for &Big {
            type Output = Big;
            fn $method(self, other: T) -> Big {
                Interval::$method(self, other.borrow())
            }
        }
        impl<T: std::borrow::Borrow<Big>> ops::$name<T> for Big {
            type Output = Big;
            fn $method(self, other: T) -> Big {
                Interval::$method(&self, other.borrow())
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul);

impl fmt::Debug for Big {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = f.precision().unwrap_or(17);
        write!(f, "[{}, {}]", decimal::down(&self.lo, digits), decimal::up(&self.hi, digits))
    }
}
