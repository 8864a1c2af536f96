//! Enclosures: intervals, special functions, series and quadrature with remainders. Trusted.
//!
//! Write generic code against [`Interval`]. [`Fast`] is the quickest tier that the machine has, and
//! [`Big`] has any precision and a far wider range of exponents. [`Number`] is [`Big`] that also knows
//! simple values exactly. A [`Tape`] is an expression, which runs on any of them or on their Taylor [`Series`].

mod big;
mod budget;
pub mod bump;
mod complex;
pub mod decimal;
mod exact;
mod fixed;
mod function;
mod gamma;
mod gauss;
pub mod germ;
mod interval;
pub mod lattice;
mod legendre;
mod number;
mod operation;
mod oscillation;
mod quadrature;
mod special;
mod summation;
mod switch;
mod tape;
mod taylor;

pub use big::Big;
pub use budget::Budget;
pub use interval::{Enclosed, Fault, Interval};
pub use number::{Constant, Number};
pub use operation::{Binary, Unary, Value};
pub use tape::{Limit, Loop, Step, Tape};
pub use taylor::Series;

cfg_select! {
    any(target_arch = "aarch64", all(target_arch = "x86_64", target_feature = "avx", target_feature = "fma")) => {
        mod elementary;
        mod hardware;
        /// Intervals of doubles.
        pub type Fast = hardware::Hardware;
        /// The library behind [`Fast`].
        pub const TIER: &str = "inari";
    }
    _ => {
        /// This build has no hardware tier, so [`Big`] stands in.
        pub type Fast = Big;
        /// The library behind [`Fast`].
        pub const TIER: &str = "rug";
    }
}

/// The precision to ask of [`Fast`].
pub const FAST_BITS: u32 = 53;

/// The same rational in GMP's representation.
pub fn to_rug(q: &num_rational::BigRational) -> rug::Rational {
    let integer = |n: &num_bigint::BigInt| {
        if let Ok(small) = i64::try_from(n) {
            return rug::Integer::from(small);
        }
        let (sign, digits) = n.to_u64_digits();
        let magnitude = rug::Integer::from_digits(&digits, rug::integer::Order::Lsf);
        if sign == num_bigint::Sign::Minus { -magnitude } else { magnitude }
    };
    (integer(q.numer()), integer(q.denom())).into()
}

/// The inverse of [`to_rug`].
pub fn from_rug(q: &rug::Rational) -> num_rational::BigRational {
    let integer = |n: &rug::Integer| {
        let sign = if *n < 0 { num_bigint::Sign::Minus } else { num_bigint::Sign::Plus };
        num_bigint::BigInt::new(sign, n.to_digits(rug::integer::Order::Lsf))
    };
    num_rational::BigRational::new_raw(integer(q.numer()), integer(q.denom()))
}
