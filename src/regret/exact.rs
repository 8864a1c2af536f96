//! Exact numbers, read and written as decimals or fractions.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};
use serde::{Deserialize, Serialize};

use super::Error;
use crate::num::decimal::{down, lay_out};
use crate::term::Term;

const MAX_LENGTH: usize = 200;
const MAX_EXPONENT: i32 = 400;

/// A rational number. `0.1` is one tenth, and `5/2` and `1e-6` are read too.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Exact(pub BigRational);

impl Exact {
    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }

    pub fn term(&self) -> Term {
        Term::rational(self.0.clone())
    }

    /// `x` rounded down to this many significant digits.
    pub fn below(x: f64, digits: usize) -> Result<Self, Error> {
        down(&rug::Float::with_val(53, x), digits).parse()
    }

    /// The decimal with this many significant digits that is nearest to `x`.
    pub fn near(x: f64, digits: usize) -> Result<Self, Error> {
        format!("{x:.*e}", digits - 1).parse()
    }
}

impl From<u64> for Exact {
    fn from(n: u64) -> Self {
        Self(BigRational::from_integer(n.into()))
    }
}

fn decimal(text: &str) -> Option<BigRational> {
    let (mantissa, exponent) = text.trim().split_once(['e', 'E']).unwrap_or((text.trim(), "0"));
    let exponent = exponent.parse::<i32>().ok().filter(|e| e.unsigned_abs() <= MAX_EXPONENT.unsigned_abs())?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let figures: BigInt = format!("{whole}{fraction}").parse().ok()?;
    let scale = BigRational::from_integer(10.into()).pow(exponent - fraction.len() as i32);
    fraction.bytes().all(|byte| byte.is_ascii_digit()).then(|| scale * figures)
}

impl FromStr for Exact {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_LENGTH {
            return Err(Error::Input(format!("a number may have at most {MAX_LENGTH} characters")));
        }
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        match (decimal(above), decimal(below)) {
            (Some(above), Some(below)) if !below.is_zero() => Ok(Self(above / below)),
            _ => Err(Error::Input(format!("`{text}` is not a number such as 0.2, 1e-3 or 5/2"))),
        }
    }
}

impl fmt::Display for Exact {
    /// A decimal if the number has one, else a fraction.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ten, places) = (BigInt::from(10), self.0.denom().bits());
        let scaled = self.0.abs() * Pow::pow(&ten, places);
        if !scaled.denom().is_one() || scaled.is_zero() {
            return write!(f, "{}", self.0);
        }
        let all = scaled.numer().to_string();
        let figures = all.trim_end_matches('0');
        let sign = if self.0.is_negative() { "-" } else { "" };
        f.write_str(&lay_out(sign, figures, all.len() as i32 - places as i32, 16))
    }
}

impl From<Exact> for String {
    fn from(number: Exact) -> Self {
        number.to_string()
    }
}

impl TryFrom<String> for Exact {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}
