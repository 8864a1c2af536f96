//! The facts of one search for a contradiction.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use num_traits::{Signed, ToPrimitive};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::cone::{Weight, cancel};
use crate::kernel::{Atom, Fact, Monomial, Poly, Sign, Theorem};
use crate::num::{from_rug, to_rug};

#[derive(Default)]
pub(super) struct Pool {
    pub(super) facts: Vec<Fact>,
    pub(super) monomials: BTreeSet<Monomial>,
    /// Monomials whose sign has been looked for.
    pub(super) signed: FxHashSet<Monomial>,
    /// Each fact as given, and scaled to start with 1 or -1.
    seen: FxHashSet<(Poly, Option<Sign>)>,
    /// The work of the last search for weights.
    work: usize,
}

pub(super) fn monomials(poly: &Poly) -> impl Iterator<Item = &Monomial> {
    poly.terms().iter().map(|(monomial, _)| monomial)
}

impl Pool {
    pub(super) fn insert(&mut self, fact: Fact) {
        if fact.sign() == Some(Sign::Any) || !self.seen.insert((fact.poly().clone(), fact.sign())) {
            return;
        }
        let scale = fact.poly().terms().first().map(|(_, c)| c.abs().recip()).unwrap_or_default();
        let scaled = fact.poly().scaled(&scale);
        if scaled == *fact.poly() || self.seen.insert((scaled, fact.sign())) {
            self.monomials.extend(monomials(fact.poly()).cloned());
            self.facts.push(fact);
        }
    }

    /// Whether `monomial` is in the pool and is not the constant.
    pub(super) fn links(&self, monomial: &Monomial) -> bool {
        !monomial.powers().is_empty() && self.monomials.contains(monomial)
    }

    pub(super) fn shared(&self, poly: &Poly) -> usize {
        monomials(poly).filter(|monomial| self.monomials.contains(monomial)).count()
    }

    /// The fuel that the last search for a contradiction took.
    pub(super) fn cost(&self) -> u32 {
        (self.facts.len() + self.work / 100) as u32
    }

    pub(super) fn contradiction(&mut self) -> Option<Theorem> {
        let index: FxHashMap<_, _> = self.monomials.iter().zip(0..).collect();
        let vector = |fact: &Fact| {
            let weight = match fact.sign() {
                None => Weight::Free,
                Some(Sign::Positive) => Weight::Wanted,
                Some(_) => Weight::NonNegative,
            };
            (weight, fact.poly().terms().iter().map(|(monomial, c)| (index[monomial], to_rug(c))).collect())
        };
        self.work = 0;
        let weights = cancel(&self.facts.iter().map(vector).collect::<Vec<_>>(), &mut self.work)?;
        let weighted = weights.into_iter().map(|(at, c)| (self.facts[at].clone(), from_rug(&c)));
        Theorem::linear(&weighted.collect::<Vec<_>>()).ok()
    }
}

/// Hashes of a monomial that add when monomials multiply, to tell what a product would be without forming it.
#[derive(Clone, Copy, Default)]
pub(super) struct Fingerprint {
    pub(super) whole: u64,
    /// Of the powers that a product may multiply out. `whole` predicts only a product that leaves these alone.
    pub(super) fragile: u64,
}

impl Fingerprint {
    pub(super) fn of(monomial: &Monomial) -> Self {
        /// Makes whole numbers of the usual coefficients of exponents.
        const SCALE: i64 = 5040;
        let mut print = Self::default();
        for (atom, exponent) in monomial.powers() {
            for (part, c) in exponent.terms() {
                let fraction = c.numer().to_i32().zip(c.denom().to_i64()).filter(|(_, below)| SCALE % below == 0);
                let weight = fraction.map(|(above, below)| i64::from(above) * (SCALE / below));
                let hash = FxBuildHasher.hash_one((atom, part)).wrapping_mul(weight.unwrap_or(1) as u64);
                let has_group = part.powers().iter().any(|(atom, _)| matches!(atom, Atom::Group(_)));
                print.whole = print.whole.wrapping_add(hash);
                if weight.is_none() || has_group || matches!(atom, Atom::Number(_) | Atom::Group(_) | Atom::Abs(_)) {
                    print.fragile = print.fragile.wrapping_add(FxBuildHasher.hash_one((atom, exponent)));
                }
            }
        }
        print
    }
}
