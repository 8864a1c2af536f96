//! Partial factorisation of normal forms: contents, repeated factors and simple linear ones.

use std::collections::BTreeMap;

use num_rational::BigRational;
use rug::Rational;

use super::unknowns::Unknowns;
use crate::kernel::Poly;
use crate::num::{from_rug, to_rug};

/// Larger polynomials are left whole.
const MOST_TERMS: usize = 300;
const MOST_DEGREE: u32 = 60;
const MOST_BITS: u32 = 2000;

/// A polynomial in numbered unknowns: the coefficient of each list of exponents.
#[derive(Clone, Default, PartialEq)]
struct Polynomial(BTreeMap<Vec<u32>, Rational>);

impl Polynomial {
    fn term(exponents: Vec<u32>, coefficient: impl Into<Rational>) -> Self {
        Self(BTreeMap::from([(exponents, coefficient.into())]))
    }

    fn degree(&self, unknown: usize) -> u32 {
        self.0.keys().map(|exponents| exponents[unknown]).max().unwrap_or(0)
    }

    fn unknowns(&self) -> Vec<usize> {
        (0..self.0.keys().next().map_or(0, Vec::len)).filter(|&unknown| self.degree(unknown) > 0).collect()
    }

    /// `self - a * b`, unless that is large.
    fn minus_product(mut self, a: &Self, b: &Self) -> Option<Self> {
        for (left, c) in &a.0 {
            for (right, d) in &b.0 {
                *self.0.entry(left.iter().zip(right).map(|(i, j)| i + j).collect()).or_default() -= c.clone() * d;
            }
        }
        self.0.retain(|_, c| *c != 0);
        let modest = |c: &Rational| c.numer().significant_bits() + c.denom().significant_bits() <= MOST_BITS;
        (self.0.len() <= MOST_TERMS && self.0.values().all(modest)).then_some(self)
    }

    /// The quotient, if there is no remainder.
    fn divided(&self, divisor: &Self) -> Option<Self> {
        let (lead, c) = divisor.0.last_key_value()?;
        let (mut quotient, mut rest) = (Self::default(), self.clone());
        while let Some((top, d)) = rest.0.last_key_value() {
            let exponents = top.iter().zip(lead).map(|(i, j)| i.checked_sub(*j)).collect::<Option<_>>()?;
            let step = Self::term(exponents, d / c);
            rest = rest.minus_product(&step, divisor)?;
            quotient.0.extend(step.0);
        }
        Some(quotient)
    }

    /// The terms of this degree in `unknown`, with that degree changed to `new_degree`.
    fn slice(&self, unknown: usize, degree: u32, new_degree: u32) -> Self {
        let chosen = self.0.iter().filter(|(exponents, _)| exponents[unknown] == degree);
        let moved = |old: &[u32]| [&old[..unknown], &[new_degree], &old[unknown + 1..]].concat();
        Self(chosen.map(|(exponents, c)| (moved(exponents), c.clone())).collect())
    }

    fn derivative(&self, unknown: usize) -> Self {
        let terms = (1..=self.degree(unknown))
            .flat_map(|n| self.slice(unknown, n, n - 1).0.into_iter().map(move |(exponents, c)| (exponents, c * n)));
        Self(terms.collect())
    }

    fn monic(&self) -> Self {
        let lead = self.0.values().next_back();
        Self(self.0.iter().filter_map(|(exponents, c)| Some((exponents.clone(), c.clone() / lead?))).collect())
    }

    /// The greatest factor that is free of `unknown`.
    fn content(&self, unknown: usize) -> Option<Self> {
        (0..=self.degree(unknown)).try_fold(Self::default(), |common, n| common.gcd(&self.slice(unknown, n, 0)))
    }

    fn gcd(&self, other: &Self) -> Option<Self> {
        if self.0.is_empty() || other.0.is_empty() {
            return Some(if self.0.is_empty() { other } else { self }.monic());
        }
        let Some(&unknown) = self.unknowns().first() else { return Some(self.monic()) };
        let contents = (self.content(unknown)?, other.content(unknown)?);
        let (mut a, mut b) = (self.divided(&contents.0)?, other.divided(&contents.1)?);
        while !b.0.is_empty() {
            let n = b.degree(unknown);
            while let Some(gap) = a.degree(unknown).checked_sub(n).filter(|_| !a.0.is_empty()) {
                let negated = Self::default().minus_product(&a.slice(unknown, n + gap, gap), &b)?;
                let lead = Self(b.slice(unknown, n, 0).0.into_iter().map(|(key, c)| (key, -c)).collect());
                a = negated.minus_product(&lead, &a)?;
            }
            let rest = if a.0.is_empty() { a } else { a.divided(&a.content(unknown)?)?.monic() };
            (a, b) = (b, rest);
        }
        Some(Self::default().minus_product(&a, &contents.0.gcd(&contents.1)?)?.monic())
    }

    /// Factors such as `u - 1`, `u + v` and `u v - 1`, which are where inequalities usually touch.
    fn likely_factors(&self) -> Vec<Self> {
        let (unknowns, width) = (self.unknowns(), self.0.keys().next().map_or(0, Vec::len));
        let sum = |terms: &[(&[usize], i32)]| {
            let exponents = |chosen: &[usize]| (0..width).map(|i| u32::from(chosen.contains(&i))).collect();
            Self(terms.iter().map(|(chosen, c)| (exponents(chosen), Rational::from(*c))).collect())
        };
        let mut factors = Vec::new();
        for (i, &u) in unknowns.iter().enumerate() {
            factors.extend([(1, -1), (1, 1), (2, -1), (1, -2)].map(|(a, b)| sum(&[(&[u], a), (&[], b)])));
            for &v in &unknowns[..i] {
                factors.extend([-1, 1].map(|sign| sum(&[(&[u], 1), (&[v], sign)])));
                factors.extend([sum(&[(&[u], 1), (&[v], 1), (&[], -1)]), sum(&[(&[u, v], 1), (&[], -1)])]);
            }
        }
        factors
    }

    /// Pushes factors whose product is `self`.
    fn split_into(self, factors: &mut Vec<Self>) {
        let unknowns = self.unknowns();
        let contents = unknowns.iter().filter_map(|&unknown| self.content(unknown));
        let repeated = unknowns.iter().take(1).filter_map(|&unknown| self.gcd(&self.derivative(unknown)));
        let proper = |factor: Self| {
            let quotient = self.divided(&factor)?;
            (!factor.unknowns().is_empty() && !quotient.unknowns().is_empty()).then_some([factor, quotient])
        };
        match self.likely_factors().into_iter().chain(contents).chain(repeated).find_map(proper) {
            Some(parts) => parts.into_iter().for_each(|part| part.split_into(factors)),
            None => factors.push(self),
        }
    }
}

/// Each factor with its multiplicity.
type Factors = Vec<(Poly, u32)>;

/// `poly` as a rational, times a product of powers, times factors.
pub fn factor(poly: &Poly) -> Option<(BigRational, Poly, Factors)> {
    let unknowns = Unknowns::of([poly]);
    let rows = unknowns.exponents(poly)?;
    let least: Vec<_> = (0..rows.first()?.len()).map(|i| rows.iter().map(|row| row[i]).min()).collect::<Option<_>>()?;
    let shifted = |row: &Vec<i64>| -> Option<Vec<u32>> {
        row.iter().zip(&least).map(|(e, least)| u32::try_from(e - least).ok().filter(|n| *n <= MOST_DEGREE)).collect()
    };
    let terms = rows.iter().zip(poly.terms()).map(|(row, (_, c))| Some((shifted(row)?, to_rug(c))));
    let whole = Polynomial(terms.collect::<Option<_>>()?);

    let restore = |factor: &Polynomial| {
        factor.0.iter().try_fold(Poly::default(), |sum, (exponents, c)| {
            Some(sum.plus(&unknowns.product(exponents.iter().map(|&n| n.into()))?.scaled(&from_rug(c))))
        })
    };
    let lead = from_rug(whole.0.values().next_back()?);
    let mut parts = Vec::new();
    if whole.0.len() <= MOST_TERMS {
        whole.split_into(&mut parts)
    } else {
        parts.push(whole)
    }
    let mut factors = BTreeMap::new();
    for part in parts.iter().filter(|part| !part.unknowns().is_empty()) {
        *factors.entry(restore(&part.monic())?).or_default() += 1;
    }
    Some((lead, unknowns.product(least)?, factors.into_iter().collect()))
}
