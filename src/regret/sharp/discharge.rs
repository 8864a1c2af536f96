//! Proves the premises of a theorem whose variables have been given closed values.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rug::Float;

use crate::kernel::enclose::Evaluator;
use crate::kernel::interval::{Certificate, Problem};
use crate::kernel::{Rejection, Theorem};
use crate::library::constants::lattice;
use crate::num::{Budget, FAST_BITS, Fast};
use crate::search::cases::either_way;
use crate::search::decide::{self, Limits};
use crate::search::evaluate::closed_relation_given;
use crate::search::symbolic::{NoLemmas, Prover};
use crate::term::{Constant, Op, Sort, Term, Var};

/// Tuning leaves every integral more room than this precision needs.
const QUICK_BITS: u32 = 24;
const LIMITS: Limits = Limits { effort: 200_000, timeout: None };

/// `fn i => values[i - first]`, by halving. Tables over the same `keys` ask the same questions of `i`.
pub fn table<K: PartialEq>(first: i64, keys: &[K], value: impl Fn(&K) -> Term) -> Term {
    fn halve(i: &Term, runs: &[(i64, Term)]) -> Term {
        if runs.iter().all(|(_, value)| *value == runs[0].1) {
            return runs[0].1.clone();
        }
        let (low, high) = runs.split_at(runs.len() / 2);
        Term::op(Op::If, [i.at_most(low[low.len() - 1].0), halve(i, low), halve(i, high)])
    }
    let ends = keys.chunk_by(|a, b| a == b).scan(first - 1, |last, run| {
        *last += run.len() as i64;
        Some((*last, value(&run[0])))
    });
    let i = Var::new("i", Sort::Int);
    Term::lambda(&i, &halve(&i.term(), &ends.collect::<Vec<_>>()))
}

/// Proves `forall t in [0, 1], ...` by Taylor's formula on 2, 4, 8, ... even pieces. A row's moments vary evenly, so
/// this is quicker than the general search.
fn on_even_pieces(goal: &Term) -> Option<Theorem> {
    fn pieces(lo: f64, hi: f64, depth: u32) -> Certificate {
        let Some(depth) = depth.checked_sub(1) else { return Certificate::Taylor { var: 0, order: 5, centre: None } };
        let middle = lo.midpoint(hi);
        let halves = Box::new([pieces(lo, middle, depth), pieces(middle, hi, depth)]);
        Certificate::Split { var: 0, at: Float::with_val(53, middle), halves }
    }
    fn prove(range: &[Theorem], claim: &Term) -> Option<Theorem> {
        if let Some([left, right]) = claim.args_of(Op::And) {
            return Some(prove(range, left)?.and(&prove(range, right)?));
        }
        let problem = Problem::<Fast>::new(range, claim, FAST_BITS).ok()?;
        (1..10).find_map(|depth| Theorem::interval(&problem, &pieces(0.0, 1.0, depth)).ok())
    }
    let (vars, range, claim) = goal.unfold(&|_| true).open_statement();
    let [t] = &vars[..] else { return None };
    let assumed: Vec<_> = range.iter().map(|end| Theorem::assume(end.clone()).ok()).collect::<Option<_>>()?;
    let proved = range.iter().rev().try_fold(prove(&assumed, &claim)?, |rest, end| rest.discharge(end).ok())?;
    proved.generalise(t).ok()?.restate(goal).ok()
}

fn top(statement: &Term) -> (Option<Op>, Option<&Constant>) {
    (statement.as_op().map(|(op, _)| op), statement.definition())
}

/// What has been proved so far.
#[derive(Default)]
pub struct Facts {
    /// Instances of theorems, which a premise may spell differently.
    instances: Vec<Theorem>,
    /// By statement. The enclosure of a lattice sum is filed under the sum.
    known: Mutex<HashMap<Term, Theorem>>,
}

impl Facts {
    pub fn add(&mut self, theorem: &Theorem) {
        self.known().extend(theorem.needs().into_iter().map(|need| (need.statement().clone(), need)));
        self.instances.push(theorem.clone());
    }

    fn known(&self) -> MutexGuard<'_, HashMap<Term, Theorem>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn remembered(&self, key: &Term, find: impl FnOnce() -> Result<Theorem, Rejection>) -> Result<Theorem, Rejection> {
        let known = self.known().get(key).cloned();
        known.map_or_else(|| find().inspect(|found| drop(self.known().insert(key.clone(), found.clone()))), Ok)
    }

    /// Proves `goal`, or says which part of it was not proved.
    pub fn prove(&self, goal: &Term) -> Result<Theorem, Rejection> {
        let alike = |instance: &&Theorem| top(instance.statement()) == top(goal);
        let instance = || self.instances.iter().filter(alike).find_map(|instance| instance.restate(goal).ok());
        self.remembered(goal, || instance().map_or_else(|| self.search(goal), Ok))
    }

    fn search(&self, goal: &Term) -> Result<Theorem, Rejection> {
        let found = match goal.as_op() {
            Some((Op::And, [left, right])) => return Ok(self.prove(left)?.and(&self.prove(right)?)),
            Some((Op::Forall, [predicate])) => match predicate.open() {
                Some((index, body)) if *index.sort() == Sort::Int => {
                    return self.at_every_index(&index, &body)?.generalise(&index);
                }
                _ => decide::prove(goal, LIMITS),
            },
            Some(_) => self.closed(goal),
            None => {
                let unfolded = goal.unfold_head().ok_or("a premise is no known fact")?;
                return on_even_pieces(&unfolded).map_or_else(|| self.prove(&unfolded), Ok)?.restate(goal);
            }
        };
        found.ok_or_else(|| Rejection(goal.to_string()))
    }

    fn closed(&self, goal: &Term) -> Option<Theorem> {
        let mut given = Vec::new();
        goal.any(&mut |part| {
            given.extend(part.args_of::<2>(Op::LatticeSum).and_then(|_| self.lattice_bounds(part)));
            false
        });
        let quick = Evaluator::new(QUICK_BITS, &given, &Budget::default()).decide(goal).ok();
        quick.or_else(|| closed_relation_given(goal, &given)).filter(|theorem| theorem.statement() == goal)
    }

    fn lattice_bounds(&self, sum: &Term) -> Option<Theorem> {
        self.remembered(sum, || Ok(lattice::bounds(sum, &[], super::lattice::SLACK / 2.0)?.theorem)).ok()
    }

    /// Proves a goal that depends on `index` only through tables, by cases. The index's range is not needed.
    fn at_every_index(&self, index: &Var, goal: &Term) -> Result<Theorem, Rejection> {
        if let Some([range, rest]) = goal.args_of(Op::Implies) {
            return self.at_every_index(index, rest)?.discharge(range);
        }
        let mut lookups: Vec<Term> = Vec::new();
        goal.any(&mut |part| {
            let asks = |[question, ..]: &[Term; 3]| match lookups.first() {
                Some(first) => first.node().children().next() == Some(question),
                None => question.as_relation().is_some_and(|(_, left, _)| left.as_var() == Some(index)),
            };
            if part.args_of(Op::If).is_some_and(asks) && !lookups.contains(part) {
                lookups.push(part.clone());
            }
            false
        });
        let Some([question, ..]) = lookups.first().and_then(|first| first.args_of::<3>(Op::If)) else {
            return self.prove(goal);
        };
        let (yes, no) = rayon::join(
            || self.in_case(index, goal, &lookups, question, 0),
            || self.in_case(index, goal, &lookups, &question.negation(), 1),
        );
        either_way(&yes?.discharge(question)?, &no?.discharge(&question.negation())?)
    }

    /// `goal` under the hypothesis `case`, in which each of `lookups` takes this branch.
    fn in_case(
        &self,
        index: &Var,
        goal: &Term,
        lookups: &[Term],
        case: &Term,
        branch: usize,
    ) -> Result<Theorem, Rejection> {
        let Some((lookup, others)) = lookups.split_first() else { return self.at_every_index(index, goal) };
        let rule =
            Theorem::branches(lookup).ok_or("not a table")?[branch].modus_ponens(&Theorem::assume(case.clone())?)?;
        let [defined, _] = rule.statement().args_of(Op::Implies).ok_or("not a table")?;
        let equation = rule.modus_ponens(&Prover::new(&NoLemmas).prove(defined).ok_or("a table has a gap")?)?;
        // `goal` implies itself, so `goal` with the branch put in implies `goal`.
        let hole = Var::new("z", lookup.sort().clone());
        let predicate = Term::lambda(&hole, &goal.replace(&[(lookup.clone(), hole.term())]).implies(goal));
        let step = Theorem::assume(goal.clone())?.discharge(goal)?.rewrite(&predicate, &equation)?;
        let [simpler, _] = step.statement().args_of(Op::Implies).ok_or("not an implication")?;
        step.modus_ponens(&self.in_case(index, simpler, others, case, branch)?)
    }
}
