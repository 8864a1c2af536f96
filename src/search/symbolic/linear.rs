//! Linear arithmetic over monomials: deny the goal, gather facts and their multiples, and find a sum that cancels.

use std::collections::BTreeSet;

use num_traits::Signed;
use rustc_hash::FxHashSet;

use super::pool::{Fingerprint, Pool, monomials};
use super::{Effort, Prover};
use crate::kernel::{Atom, Fact, Law, Monomial, Oracle, Poly, Theorem};
use crate::term::{Op, Sort, Term};

const MOST_FACTS: usize = 400;

/// The powers by which `from` must be multiplied to give `to`.
fn quotient(to: &Monomial, from: &Monomial) -> Vec<(Atom, Poly)> {
    let atoms: BTreeSet<_> = to.powers().iter().chain(from.powers()).map(|(atom, _)| atom).collect();
    let powers = atoms.into_iter().map(|atom| (atom.clone(), to.exponent(atom).minus(&from.exponent(atom))));
    powers.filter(|(_, exponent)| !exponent.is_zero()).collect()
}

impl Prover<'_> {
    /// Proves a relation from everything known, and from `extra`.
    pub(super) fn linear(&mut self, goal: &Term, extra: &[Theorem], effort: Effort) -> Option<Theorem> {
        if effort > Effort::Side {
            self.refresh();
        }
        self.by_denial(goal, &mut |prover, denial| {
            let facts = prover.facts_of([denial].into_iter().chain(extra));
            let squares = if effort > Effort::Side || facts.len() == 1 { prover.squares(goal) } else { Vec::new() };
            prover.refute(facts, squares, effort)
        })
    }

    /// Proves a relation that is a linear consequence of `facts` alone.
    pub(super) fn conclude(&mut self, goal: &Term, facts: &[Theorem]) -> Option<Theorem> {
        if let Some(same) = facts.iter().find(|fact| fact.statement() == goal) {
            return Some(same.clone());
        }
        self.by_denial(goal, &mut |prover, denial| {
            let mut pool = Pool::default();
            prover.facts_of([denial].into_iter().chain(facts)).into_iter().for_each(|fact| pool.insert(fact));
            pool.insert(Fact::one());
            pool.contradiction()
        })
    }

    /// `a R c` from `a R b` and `b R c`.
    pub fn chain(&mut self, goal: &Term, first: &Theorem, second: &Theorem) -> Option<Theorem> {
        let links = [first.clone(), second.clone()];
        links.iter().for_each(|link| self.context.remember(link));
        self.fuel = super::FUEL;
        self.conclude(goal, &links)?.restate(goal).ok()
    }

    /// `false`, from what is known.
    pub(super) fn absurdity(&mut self, effort: Effort) -> Option<Theorem> {
        let entries = self.context.entries.clone();
        let newest = entries.iter().rev().find_map(|entry| entry.fact.clone());
        (newest.and_then(|fact| self.refute(vec![fact], Vec::new(), effort)))
            .or_else(|| self.backward(&Term::falsity(), effort))
            .or_else(|| {
                entries.iter().find_map(|entry| {
                    let [a, b] = entry.theorem.statement().args_of(Op::Ne)?;
                    let unequal = self.law_at(Law::NotEqual, false, &[a, b])?.modus_ponens(&entry.theorem).ok()?;
                    self.discharge_premises(unequal, effort)
                })
            })
            .or_else(|| {
                let facts = entries.iter().filter_map(|entry| entry.fact.clone()).collect();
                (effort > Effort::Side).then(|| self.refute(facts, Vec::new(), effort))?
            })
    }

    fn facts_of<'t>(&mut self, theorems: impl IntoIterator<Item = &'t Theorem>) -> Vec<Fact> {
        let parts: Vec<_> = theorems.into_iter().flat_map(Theorem::conjuncts).collect();
        parts.iter().filter_map(|part| Fact::from_relation(part, self)).collect()
    }

    /// Proves a relation by having `refute` derive `false` from its opposite.
    pub(in crate::search) fn by_denial(
        &mut self,
        goal: &Term,
        refute: &mut dyn FnMut(&mut Self, &Theorem) -> Option<Theorem>,
    ) -> Option<Theorem> {
        let (op, a, b) = goal.as_relation()?;
        let law = match op {
            Op::Eq => {
                let (left, right) = (self.side(&a.defined())?, self.side(&b.defined())?);
                if let Ok(identity) = Theorem::algebra(&left, &right, self) {
                    return Some(identity);
                }
                let (up, down) = (self.by_denial(&a.at_most(b), refute)?, self.by_denial(&b.at_most(a), refute)?);
                return self
                    .law_at(Law::Antisymmetry, false, &[a, b])?
                    .modus_ponens(&up)
                    .ok()?
                    .modus_ponens(&down)
                    .ok();
            }
            Op::Ne => self.law_at(Law::Differs, false, &[a, b])?,
            _ => self.law_at(Law::Totality, op == Op::Lt, &[a, b])?,
        };
        let [opposite, _] = law.statement().args_of::<2>(Op::Implies)?[0].args_of(Op::Implies)?;
        let mut denial = Theorem::assume(opposite.clone()).ok()?;
        if op == Op::Le && *a.sort() == Sort::Int && *b.sort() == Sort::Int {
            denial = denial.and(&self.law_at(Law::IntegerGap, false, &[b, a])?.modus_ponens(&denial).ok()?);
        }
        law.modus_ponens(&refute(self, &denial)?.discharge(opposite).ok()?).ok()
    }

    /// That each even power of a sum in `goal` is not negative.
    fn squares(&mut self, goal: &Term) -> Vec<Fact> {
        let mut powers = Vec::new();
        goal.any(&mut |term| {
            let even = |n: &Term| n.as_rational().is_some_and(|n| !n.numer().bit(0));
            powers.extend(term.args_of(Op::PowInt).filter(|[_, n]| term.stands_alone() && even(n)).cloned());
            false
        });
        let square = |[base, n]: &[Term; 2]| {
            let group = Some(self.normal(&[], base).poly().clone()).filter(|base| base.terms().len() > 1)?;
            Fact::one().times_powers(&[(Atom::Group(group), Poly::constant(n.as_rational()?.clone()))], self)
        };
        powers.iter().filter_map(square).collect()
    }

    /// `false` from `start` and what is known, in ever larger searches.
    fn refute(&mut self, start: Vec<Fact>, mut known: Vec<Fact>, effort: Effort) -> Option<Theorem> {
        let mut pool = Pool::default();
        start.iter().cloned().for_each(|fact| pool.insert(fact));
        let targets = pool.monomials.clone();
        pool.insert(Fact::one());
        if let Some(absurd) = pool.contradiction() {
            return Some(absurd);
        } else if start.iter().all(|fact| fact.poly().as_constant().is_some()) && effort == Effort::Side {
            return None;
        }
        known.extend(self.context.entries.iter().filter_map(|entry| entry.fact.clone()));
        let mut explored = BTreeSet::new();
        self.connect(&mut pool, &mut known, &mut explored, 0);
        if let Some(absurd) = pool.contradiction() {
            return Some(absurd);
        }
        self.deeper(|prover| {
            let mut settle = |prover: &mut Self, pool: &mut Pool, known: &mut Vec<Fact>| {
                prover.connect(pool, known, &mut explored, 2);
                prover.add_signs(pool);
                let absurd = pool.contradiction();
                prover.fuel = prover.fuel.saturating_sub(pool.cost());
                absurd
            };
            if let Some(absurd) = settle(prover, &mut pool, &mut known) {
                return Some(absurd);
            }
            known.extend(start.iter().cloned());
            let cleared: Vec<_> = known.iter().map(|fact| prover.without_denominators(fact)).collect();
            let mut targets = targets;
            for fact in cleared[known.len() - start.len()..].iter().flatten() {
                targets.extend(monomials(fact.poly()).cloned());
                pool.insert(fact.clone());
            }
            known.extend(cleared.into_iter().flatten());
            for round in 0..if effort >= Effort::Linear { 3 } else { 1 } {
                let before = pool.monomials.clone();
                prover.add_multiples(&mut pool, &known, &targets, round == 0 && effort > Effort::Side || round == 1);
                if round == 1 {
                    add_products(&mut pool, &known, &before);
                }
                if let Some(absurd) = settle(prover, &mut pool, &mut known) {
                    return Some(absurd);
                }
                targets = pool.monomials.difference(&before).cloned().collect();
            }
            None
        })
    }

    /// Moves into the pool the known facts that share a monomial with it, and looks up facts about new atoms.
    fn connect(&mut self, pool: &mut Pool, known: &mut Vec<Fact>, explored: &mut BTreeSet<Atom>, rounds: u32) {
        for round in 0..=rounds {
            let mut size = 0;
            while size < pool.facts.len() {
                size = pool.facts.len();
                for fact in known.iter() {
                    if monomials(fact.poly()).any(|m| pool.links(m)) || fact.poly().as_constant().is_some() {
                        pool.insert(fact.clone());
                    }
                }
            }
            // A known bound on `abs(t)` says something of the monomials of `t`.
            let encloses = |atom: &&Atom| matches!(atom, Atom::Abs(inner) if monomials(inner).any(|m| pool.links(m)));
            let around = known.iter().flat_map(|fact| fact.poly().atoms()).filter(encloses);
            let atoms = pool.monomials.iter().flat_map(Monomial::powers).map(|(atom, _)| atom).chain(around);
            let fresh: Vec<_> =
                atoms.filter(|atom| round < rounds && explored.insert((*atom).clone())).cloned().collect();
            for atom in fresh {
                known.extend(self.facts_about(&atom.term()).iter().filter_map(|entry| entry.fact.clone()));
            }
        }
    }

    fn add_signs(&mut self, pool: &mut Pool) {
        for fact in pool.facts.clone() {
            for monomial in monomials(fact.poly()) {
                // What is known of a variable's sign is in the pool already.
                let plain =
                    matches!(monomial.powers(), [(Atom::Term(t), e)] if t.as_var().is_some() && *e == Poly::int(1));
                if !plain && pool.signed.insert(monomial.clone()) {
                    fact.monomial(monomial, self).into_iter().for_each(|sign| pool.insert(sign));
                }
            }
        }
    }

    fn without_denominators(&mut self, fact: &Fact) -> Option<Fact> {
        let denominator = |atom: &Atom| {
            let exponents = monomials(fact.poly()).filter_map(|monomial| monomial.exponent(atom).as_constant());
            let least = exponents.min().filter(|least| least.is_negative() && matches!(atom, Atom::Group(_)))?;
            Some((atom.clone(), Poly::constant(-least)))
        };
        let powers: Vec<_> = fact.poly().atoms().into_iter().filter_map(denominator).collect();
        (!powers.is_empty()).then(|| fact.times_powers(&powers, self))?
    }

    /// Multiplies known facts so that one of their monomials becomes a target. A multiple is kept if it meets the pool
    /// twice or, when `eager`, if its multiplier only adds factors of the target.
    fn add_multiples(&mut self, pool: &mut Pool, known: &[Fact], targets: &BTreeSet<Monomial>, eager: bool) {
        let present: FxHashSet<_> = pool.monomials.iter().map(|monomial| Fingerprint::of(monomial).whole).collect();
        let targets: Vec<_> = targets.iter().map(|target| (target, Fingerprint::of(target))).collect();
        let mut candidates = Vec::new();
        for fact in known.iter().filter(|fact| fact.poly().terms().len() > 1 || fact.sign().is_none()) {
            let own: Vec<_> = monomials(fact.poly()).map(|monomial| (monomial, Fingerprint::of(monomial))).collect();
            for (&(from, source), &(to, target)) in own.iter().flat_map(|from| targets.iter().map(move |to| (from, to)))
            {
                let unknowns = || from.powers().iter().filter(|(atom, _)| !matches!(atom, Atom::Number(_)));
                let in_target = |(atom, _): &(Atom, Poly)| to.powers().iter().any(|(other, _)| other == atom);
                let related = unknowns().any(in_target);
                if from == to || !(related || from.powers().is_empty() || to.powers().is_empty()) {
                    continue;
                }
                let (size, shared) = if source.fragile == target.fragile {
                    let moved =
                        own.iter().map(|(_, print)| print.whole.wrapping_add(target.whole).wrapping_sub(source.whole));
                    (own.len(), moved.filter(|print| present.contains(print)).count())
                } else {
                    let powers = quotient(to, from);
                    let Some(product) = fact.poly().map_terms(|monomial| monomial.times_powers(&powers)) else {
                        continue;
                    };
                    (product.terms().len(), pool.shared(&product))
                };
                if shared >= size.min(2) || eager && related && unknowns().all(in_target) {
                    candidates.push((size - shared, fact, quotient(to, from)));
                }
            }
        }
        candidates.sort_by_key(|(new_monomials, ..)| *new_monomials);
        let mut tried = FxHashSet::default();
        for (_, fact, powers) in candidates {
            if pool.facts.len() < MOST_FACTS && tried.insert((fact.poly(), fact.sign(), powers.clone())) {
                fact.times_powers(&powers, self).into_iter().for_each(|multiple| pool.insert(multiple));
            }
        }
    }
}

/// Adds the products of two known facts that bring in at most one monomial beyond `monomials`.
fn add_products(pool: &mut Pool, known: &[Fact], wanted: &BTreeSet<Monomial>) {
    let atoms: BTreeSet<_> = wanted.iter().flat_map(Monomial::powers).map(|(atom, _)| atom).collect();
    let small = |fact: &&Fact| fact.poly().terms().len() <= 6 && fact.poly().atoms().is_subset(&atoms);
    let factors: Vec<_> = known.iter().filter(small).take(40).collect();
    for (at, first) in factors.iter().enumerate() {
        for product in factors[at..].iter().filter_map(|second| first.times(second)) {
            let new = monomials(product.poly()).filter(|monomial| !wanted.contains(monomial)).count();
            if new <= 1 && new < product.poly().terms().len() && pool.facts.len() < 2 * MOST_FACTS {
                pool.insert(product);
            }
        }
    }
}
