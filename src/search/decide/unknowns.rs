//! Reads normal forms as polynomials.
//!
//! Each power that is not a whole power of another is an unknown of its own, so `exp(2x) - exp(x)` is `u^2 - u`.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use crate::kernel::{Atom, Monomial, Poly};

/// An unknown is a base raised to a monomial, divided by a common denominator of its multiples.
pub struct Unknowns(BTreeMap<(Atom, Monomial), BigInt>);

fn multiples(monomial: &Monomial) -> impl Iterator<Item = ((Atom, Monomial), &BigRational)> {
    monomial.powers().iter().flat_map(|(atom, e)| e.terms().iter().map(|(unit, c)| ((atom.clone(), unit.clone()), c)))
}

impl Unknowns {
    pub fn of<'a>(polys: impl IntoIterator<Item = &'a Poly>) -> Self {
        let mut unknowns = BTreeMap::new();
        for (unknown, multiple) in polys.into_iter().flat_map(Poly::terms).flat_map(|(monomial, _)| multiples(monomial))
        {
            let denominator = unknowns.entry(unknown).or_insert_with(BigInt::one);
            *denominator *= (multiple * &*denominator).denom();
        }
        Self(unknowns)
    }

    /// Each unknown, as a normal form.
    pub fn each(&self) -> Option<Vec<Poly>> {
        (0..self.0.len()).map(|at| self.product((0..self.0.len()).map(|i| i64::from(i == at)))).collect()
    }

    /// For each term of `poly`, its power of each unknown.
    pub fn exponents(&self, poly: &Poly) -> Option<Vec<Vec<i64>>> {
        let row = |(monomial, _): &(Monomial, _)| {
            let found: BTreeMap<_, _> = multiples(monomial).collect();
            self.0.iter().map(|(key, unit)| found.get(key).map_or(Some(0), |c| (*c * unit).to_i64())).collect()
        };
        poly.terms().iter().map(row).collect()
    }

    pub fn product(&self, exponents: impl IntoIterator<Item = i64>) -> Option<Poly> {
        let power = |(((atom, unit), denominator), n): ((&(Atom, Monomial), &BigInt), i64)| {
            (atom.clone(), Poly::from_terms(vec![(unit.clone(), BigRational::new(n.into(), denominator.clone()))]))
        };
        Poly::product(self.0.iter().zip(exponents).map(power).collect())
    }
}
