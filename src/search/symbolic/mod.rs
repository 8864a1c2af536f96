//! Proves statements for all values of their variables, by algebra, signs, linear arithmetic and monotonicity.
//!
//! The effort spent is counted in steps, never in seconds, so a proof that is found once is found on every machine.

mod cone;
mod context;
mod defined;
mod hints;
mod linear;
mod matching;
mod mono;
mod pool;
mod rules;
mod signs;

use std::collections::HashMap;
use std::rc::Rc;

use super::cases::either_way;
use crate::kernel::{Law, Theorem};
use crate::term::{Constant, Name, Node, Op, Term};
use context::Context;
pub use hints::{Hints, Obstacle, Use};
use rules::Rule;

/// The theorems that a [`Prover`] may use without being told to.
pub trait Lemmas {
    fn automatic(&self) -> Vec<(Name, Term)>;
    fn theorem(&self, name: &str) -> Option<Theorem>;
}

pub struct NoLemmas;

impl Lemmas for NoLemmas {
    fn automatic(&self) -> Vec<(Name, Term)> {
        Vec::new()
    }

    fn theorem(&self, _: &str) -> Option<Theorem> {
        None
    }
}

/// How far to go for a relation. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effort {
    /// Signs, and a little linear arithmetic: enough for a side condition.
    Side,
    /// The same, with the facts that a step names.
    Algebra,
    Linear,
    #[default]
    Mono,
}

/// The work allowed for one call of [`Prover::prove`], in subgoals and in facts weighed.
const FUEL: u32 = 30_000;
/// Searches that start searches stop at this depth.
const DEEPEST: u32 = 7;

pub struct Prover<'a> {
    lemmas: &'a dyn Lemmas,
    automatic: Vec<Rc<Rule>>,
    context: Context,
    laws: HashMap<(Law, bool), Theorem>,
    /// Values for the variables of a named fact that matching leaves open.
    names: Vec<(Name, Term)>,
    /// The definitions that the step unfolds.
    unfolding: Vec<Constant>,
    obstacles: Vec<Obstacle>,
    in_progress: Vec<(Term, Effort)>,
    /// Counts refused side conditions, to tell a normal form that more facts could improve.
    refusals: u64,
    depth: u32,
    /// How many calls of `facts_about` are under way.
    lookups: u32,
    fuel: u32,
}

impl<'a> Prover<'a> {
    pub fn new(lemmas: &'a dyn Lemmas) -> Self {
        let automatic = lemmas.automatic().into_iter().map(|(name, statement)| Rc::new(Rule::lemma(name, &statement)));
        Self {
            lemmas,
            automatic: automatic.collect(),
            context: Context::default(),
            laws: HashMap::new(),
            names: Vec::new(),
            unfolding: Vec::new(),
            obstacles: Vec::new(),
            in_progress: Vec::new(),
            refusals: 0,
            depth: 0,
            lookups: 0,
            fuel: FUEL,
        }
    }

    /// A theorem with exactly this statement, whose hypotheses are among those assumed.
    pub fn prove(&mut self, goal: &Term) -> Option<Theorem> {
        self.prove_with(goal, &Hints::default()).ok()
    }

    fn solve(&mut self, goal: &Term, effort: Effort) -> Option<Theorem> {
        if let Some(known) = self.context.known(goal) {
            return Some(known);
        }
        let attempt = (goal.clone(), effort);
        if self.fuel == 0 || self.in_progress.contains(&attempt) || self.context.has_failed(&attempt, self.depth) {
            return None;
        }
        self.fuel -= 1;
        self.in_progress.push(attempt.clone());
        let found = self.search(goal, effort).and_then(|theorem| theorem.restate(goal).ok());
        self.in_progress.pop();
        match &found {
            Some(theorem) => self.context.remember(theorem),
            None if self.fuel > 0 => self.context.record_failure(attempt, self.depth),
            None => {}
        }
        found
    }

    fn side(&mut self, goal: &Term) -> Option<Theorem> {
        self.solve(goal, Effort::Side)
    }

    fn search(&mut self, goal: &Term, effort: Effort) -> Option<Theorem> {
        match goal.as_op() {
            Some((Op::And, [left, right])) => Some(self.solve(left, effort)?.and(&self.solve(right, effort)?)),
            Some((Op::Implies | Op::Forall, _)) => self.introduce(goal, &mut |prover, body| prover.solve(body, effort)),
            Some((Op::Defined, [term])) => self.defined(term, effort),
            Some((Op::False, _)) => self.absurdity(effort),
            Some((op, [left, right])) if op.is_relation() => self.relation(goal, left, right, effort),
            _ => self.backward(goal, effort).or_else(|| self.solve(&goal.unfold_head()?, effort)),
        }
    }

    /// Fixes the variables and assumes the premises of `goal`, and has `finish` prove what is left.
    fn introduce(
        &mut self,
        goal: &Term,
        finish: &mut dyn FnMut(&mut Self, &Term) -> Option<Theorem>,
    ) -> Option<Theorem> {
        match goal.as_op() {
            Some((Op::Implies, [premise, rest])) => self.supposing(premise, |prover| prover.introduce(rest, finish)),
            Some((Op::Forall, [predicate])) => {
                let Node::Lambda(binder, _) = predicate.node() else { return None };
                let var = self.context.variable(&binder.name, &binder.sort, predicate);
                let body = predicate.apply([var.term()]);
                self.scoped(|prover| {
                    prover.context.bind(&var);
                    prover.introduce(&body, finish)?.generalise(&var).ok()
                })
            }
            _ => finish(self, goal),
        }
    }

    /// `premise implies` what `body` proves under it.
    fn supposing(&mut self, premise: &Term, body: impl FnOnce(&mut Self) -> Option<Theorem>) -> Option<Theorem> {
        self.scoped(|prover| {
            prover.assume(premise.clone());
            body(prover)?.discharge(premise).ok()
        })
    }

    /// Proves `goal` with `body` twice: where `condition` holds, and where it does not.
    fn by_cases(
        &mut self,
        condition: &Term,
        goal: &Term,
        body: &mut dyn FnMut(&mut Self) -> Option<Theorem>,
    ) -> Option<Theorem> {
        let holds = self.supposing(condition, |prover| body(prover))?;
        let fails = self.supposing(&condition.negation(), |prover| body(prover))?;
        either_way(&holds, &fails).ok()?.restate(goal).ok()
    }

    fn relation(&mut self, goal: &Term, left: &Term, right: &Term, effort: Effort) -> Option<Theorem> {
        if effort == Effort::Side {
            return (self.by_shape(goal))
                .or_else(|| self.backward(goal, effort))
                .or_else(|| self.linear(goal, &[], effort))
                .or_else(|| self.numeric(goal));
        }
        if let Some(theorem) = self.backward(goal, effort).or_else(|| self.by_shape(goal)) {
            return Some(theorem);
        }
        self.scoped(|prover| {
            let instances = prover.add_instances(goal, effort);
            prover.solve(&left.defined(), effort)?;
            prover.solve(&right.defined(), effort)?;
            (prover.by_shape(goal))
                .or_else(|| prover.linear(goal, &[], effort.min(Effort::Algebra)))
                .or_else(|| prover.numeric(goal))
                .or_else(|| prover.rewritten(goal, &instances, effort))
                .or_else(|| (effort == Effort::Mono).then(|| prover.descend(goal))?)
                .or_else(|| (effort >= Effort::Linear).then(|| prover.linear(goal, &[], effort))?)
                .or_else(|| (effort == Effort::Mono).then(|| prover.mono(goal).or_else(|| prover.by_branches(goal)))?)
        })
    }

    /// Decides a statement about closed numbers by enclosing them.
    fn numeric(&mut self, goal: &Term) -> Option<Theorem> {
        goal.is_closed().then(|| super::evaluate::closed_relation(goal))?
    }

    /// Runs a search one level deeper, if that is allowed.
    fn deeper<T>(&mut self, search: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        (self.depth < DEEPEST).then_some(())?;
        self.depth += 1;
        let found = search(self);
        self.depth -= 1;
        found
    }

    /// A kernel law at `values`, with its premises still to prove.
    fn law_at(&mut self, law: Law, strict: bool, values: &[&Term]) -> Option<Theorem> {
        let general = self.laws.entry((law, strict)).or_insert_with(|| Theorem::law(law, strict)).clone();
        values.iter().try_fold(general, |theorem, value| self.instantiate(&theorem, value, Effort::Side))
    }

    /// The conclusion of a kernel law at `values`. Its first premise gets `effort`; the others are side conditions.
    fn law(&mut self, law: Law, strict: bool, values: &[&Term], effort: Effort) -> Option<Theorem> {
        let instance = self.law_at(law, strict, values)?;
        let (_, premises, _) = instance.statement().open_statement();
        premises.iter().skip(1).try_for_each(|premise| self.side(premise).map(drop))?;
        premises.iter().try_fold(instance, |rest, premise| rest.modus_ponens(&self.solve(premise, effort)?).ok())
    }

    fn instantiate(&mut self, theorem: &Theorem, value: &Term, effort: Effort) -> Option<Theorem> {
        let instance = theorem.instantiate(value).ok()?;
        match value.sort().is_number() {
            true => instance.modus_ponens(&self.solve(&value.defined(), effort)?).ok(),
            false => Some(instance),
        }
    }
}

/// `a < b` or `a <= b`.
pub(super) fn order(strict: bool, a: &Term, b: &Term) -> Term {
    if strict { a.below(b) } else { a.at_most(b) }
}
