//! Proves a goal under hypotheses by its logical form, and hands inequalities on.

use std::cmp::Ordering::{self, Less};

use super::bisect::Allowance;
use super::boxes::{Attempt, on_boxes};
use super::closed::closed;
use super::effort::Effort;
use super::samples::Samples;
use crate::kernel::{Law, Oracle, Poly, Theorem};
use crate::num::FAST_BITS;
use crate::search::cases::either_way;
use crate::search::evaluate;
pub(super) use crate::search::symbolic::order;
use crate::search::symbolic::{self, Hints, Prover};
use crate::term::{Op, Sort, Term, Var};

pub const SAMPLES: usize = 160;
pub const BRIEF: Allowance = Allowance { boxes: 250, grace: 8, patience: 1 };

pub struct Solver<'p, 'l> {
    /// Knows every hypothesis.
    pub prover: &'p mut Prover<'l>,
    /// The consequences of the hypotheses that mark out the region.
    pub given: Vec<Theorem>,
    pub effort: &'p Effort,
    /// How many times the search may still pass over its first choice.
    pub detours: u32,
    /// The gaps that this goal is to help with, printed. Cutting the region clears those since the last derivative.
    pub pending: Vec<(String, u32)>,
    /// The steps that led here, and how many of them took a derivative.
    pub depth: u32,
    pub derivatives: u32,
    /// How many of them were chosen with little reason.
    pub gambles: u32,
    /// How many of them cut near an end.
    pub cuts: u32,
}

/// That `term` has this sign, or may be zero if not `strict`.
pub fn signed(sign: Ordering, strict: bool, term: &Term) -> Term {
    if sign == Less { order(strict, term, &0.into()) } else { order(strict, &0.into(), term) }
}

impl<'p, 'l> Solver<'p, 'l> {
    pub fn new(prover: &'p mut Prover<'l>, effort: &'p Effort, detours: u32) -> Self {
        Self {
            prover,
            given: Vec::new(),
            effort,
            detours,
            pending: Vec::new(),
            depth: 0,
            derivatives: 0,
            gambles: 0,
            cuts: 0,
        }
    }

    /// Runs `body`, then forgets what it assumed.
    pub fn scoped<T>(&mut self, body: impl FnOnce(&mut Solver<'_, 'l>) -> T) -> T {
        self.spending(self.effort, body)
    }

    /// The same on half of the effort that is left, for a step after which others are to have their turn.
    pub fn tentatively<T>(&mut self, body: impl FnOnce(&mut Solver<'_, 'l>) -> T) -> T {
        self.effort.share(self.effort.left() / 2, |effort| self.spending(effort, body))
    }

    fn spending<T>(&mut self, effort: &Effort, body: impl FnOnce(&mut Solver<'_, 'l>) -> T) -> T {
        let Self { detours, depth, derivatives, gambles, cuts, .. } = *self;
        let (given, pending) = (self.given.clone(), self.pending.clone());
        self.prover.scoped(|prover| {
            body(&mut Solver { prover, given, effort, detours, pending, depth, derivatives, gambles, cuts })
        })
    }

    pub fn assume(&mut self, hypothesis: &Term) {
        self.prover.assume(hypothesis.clone());

        for part in Theorem::assume(hypothesis.clone()).iter().flat_map(Theorem::conjuncts) {
            let sharper = match part.statement().as_op() {
                Some((Op::Lt, [m, n])) if *m.sort() == Sort::Int && *n.sort() == Sort::Int => Some((m + 1).at_most(n)),
                Some((Op::Implies, [denied, absurd])) if *absurd == Term::falsity() => opposite(denied),
                _ => None,
            };
            let fact = sharper.and_then(|sharper| self.routine(&sharper)).unwrap_or(part);
            self.given.push(fact);
        }
    }

    /// `hypothesis implies` what `body` proves under it.
    pub fn supposing(
        &mut self,
        hypothesis: &Term,
        body: impl FnOnce(&mut Solver) -> Option<Theorem>,
    ) -> Option<Theorem> {
        self.scoped(|solver| {
            solver.assume(hypothesis);
            body(solver)?.discharge(hypothesis).ok()
        })
    }

    /// Has `body` prove one goal twice: where the inequality `condition` holds, and where its opposite does.
    pub fn by_cases(
        &mut self,
        condition: &Term,
        body: &mut dyn FnMut(&mut Solver, bool) -> Option<Theorem>,
    ) -> Option<Theorem> {
        let (op, a, b) = condition.as_relation()?;
        let (totality, other) = (self.law(Law::Totality, op == Op::Lt, &[a, b])?, opposite(condition)?);
        let mut case = |hypothesis: &Term, holds| {
            self.supposing(hypothesis, |solver| {
                solver.pending.retain(|(_, derivatives)| *derivatives < solver.derivatives);
                body(solver, holds)
            })
        };
        let (holds, fails) = (case(condition, true)?, case(&other, false)?);
        let denied = other.negation();
        let case = totality.modus_ponens(&Theorem::assume(denied.clone()).ok()?).ok()?;
        either_way(&fails, &holds.modus_ponens(&case).ok()?.discharge(&denied).ok()?).ok()
    }

    /// Proves `goal`, and lets the symbolic prover use it from now on.
    pub fn learn(&mut self, goal: &Term) -> Option<Theorem> {
        self.holds(goal).inspect(|theorem| self.prover.add(theorem))
    }

    pub fn holds(&mut self, goal: &Term) -> Option<Theorem> {
        match goal.as_op() {
            Some((Op::And, [a, b])) => Some(self.holds(a)?.and(&self.holds(b)?)),
            Some((Op::Implies, [hypothesis, rest])) => self.supposing(hypothesis, |solver| solver.holds(rest)),
            Some((Op::Forall, [predicate])) => {
                let (var, body) = predicate.open()?;
                self.holds(&body)?.generalise(&var).ok()
            }
            Some((Op::False, _)) => {
                self.by_boxes(goal).or_else(|| self.prover.prove(goal)).or_else(|| self.by_denying_a_hypothesis())
            }
            _ if let Some(known) = self.prover.condition(goal) => Some(known),
            _ if let Some(known) = goal.is_closed().then(|| closed(goal)).flatten() => Some(known),
            _ if goal.is_closed() && evaluate::decide(goal, &[]).is_some() => None,
            Some((Op::Defined, [term])) => self.defined(term),
            Some((Op::Lt | Op::Le, _)) => self.inequality(goal),
            Some((Op::Eq, [a, b])) => self.equation(goal, a, b),
            Some((Op::Ne, [a, b])) => self.by_boxes(goal).or_else(|| self.apart(goal, a, b)),
            _ => None,
        }
    }

    pub fn by_boxes(&mut self, goal: &Term) -> Option<Theorem> {
        match on_boxes(&self.given, goal, FAST_BITS, BRIEF, self.effort) {
            Attempt::Proved(theorem) => Some(theorem),
            _ => None,
        }
    }

    fn defined(&mut self, term: &Term) -> Option<Theorem> {
        let by_parts = Theorem::defined_if(term).into_iter().find_map(|rule| self.premises(rule));
        by_parts.or_else(|| self.by_boxes(&term.defined())).or_else(|| self.integral(term)?.needs().into_iter().next())
    }

    fn equation(&mut self, goal: &Term, a: &Term, b: &Term) -> Option<Theorem> {
        self.learn(&a.defined().and(b.defined()))?;
        self.routine(goal).or_else(|| self.premises_of(Law::Antisymmetry, false, &[a, b]))
    }

    /// `a != b`, from the side that `a` is on.
    fn apart(&mut self, goal: &Term, a: &Term, b: &Term) -> Option<Theorem> {
        let gap = if *b == Term::int(0) { a.clone() } else { a - b };
        let Some(sign) = Samples::new(&self.given, goal, SAMPLES)?.sign(&gap) else { return self.on_each_side(goal)? };
        self.scoped(|solver| {
            solver
                .learn(&signed(sign, true, &gap))
                .and_then(|_| solver.routine(goal))
                .or_else(|| solver.on_each_side(goal)?)
        })
    }

    /// Proves `goal` on each side of a hypothesis `u != v`, if there is one.
    pub fn on_each_side(&mut self, goal: &Term) -> Option<Option<Theorem>> {
        let cuts = |fact: &Theorem| {
            fact.statement().args_of::<2>(Op::Ne).is_some()
                && fact.statement().variables().iter().any(|var| goal.mentions(var))
        };
        let at = self.given.iter().position(cuts)?;
        Some(self.scoped(|solver| {
            let differ = solver.given.remove(at);
            let [u, v] = differ.statement().args_of(Op::Ne)?;
            solver.by_cases(&u.below(v), &mut |solver, below| match below {
                true => solver.holds(goal),
                false => solver.by_cases(&v.below(u), &mut |solver, above| match above {
                    true => solver.holds(goal),
                    false => {
                        let (unequal, equal) =
                            (solver.law(Law::NotEqual, false, &[u, v])?, solver.routine(&u.equals(v))?);
                        unequal.modus_ponens(&differ).ok()?.modus_ponens(&equal).ok()?.by_contradiction(goal).ok()
                    }
                }),
            })
        }))
    }

    /// `false`, by proving the opposite of the last inequality from the other hypotheses.
    fn by_denying_a_hypothesis(&mut self) -> Option<Theorem> {
        self.scoped(|solver| {
            let at = solver.given.iter().rposition(|fact| opposite(fact.statement()).is_some())?;
            let denied = solver.given.remove(at);
            let contrary = solver.holds(&opposite(denied.statement())?)?;
            solver
                .follows(&Term::int(1).at_most(0), &[denied, contrary])
                .and_then(|absurd| closed(&absurd.statement().negation())?.modus_ponens(&absurd).ok())
        })
    }

    /// The conclusion of an implication, with each premise proved in turn.
    pub fn premises(&mut self, mut rule: Theorem) -> Option<Theorem> {
        while let Some([premise, _]) = rule.statement().args_of(Op::Implies) {
            rule = rule.modus_ponens(&self.learn(premise)?).ok()?;
        }
        Some(rule)
    }

    pub fn instance(&mut self, theorem: &Theorem, value: &Term) -> Option<Theorem> {
        theorem.instantiate(value).ok()?.modus_ponens(&self.learn(&value.defined())?).ok()
    }

    pub fn law(&mut self, law: Law, strict: bool, values: &[&Term]) -> Option<Theorem> {
        values.iter().try_fold(Theorem::law(law, strict), |theorem, value| self.instance(&theorem, value))
    }

    /// The conclusion of a kernel law at `values`.
    pub fn premises_of(&mut self, law: Law, strict: bool, values: &[&Term]) -> Option<Theorem> {
        let instance = self.law(law, strict, values)?;
        self.premises(instance)
    }

    /// A step of algebra or linear arithmetic that is expected to hold.
    pub fn routine(&mut self, goal: &Term) -> Option<Theorem> {
        self.prover.prove_with(goal, &Hints { effort: symbolic::Effort::Algebra, ..Hints::default() }).ok()
    }

    /// A linear consequence of `facts`.
    pub fn follows(&mut self, goal: &Term, facts: &[Theorem]) -> Option<Theorem> {
        let all = facts.iter().cloned().reduce(|all, fact| all.and(&fact))?;
        self.prover.chain(goal, &all, &facts[0]).or_else(|| {
            self.scoped(|solver| {
                solver.prover.add(&all);
                solver.routine(goal)
            })
        })
    }

    /// Proves `goal` with the right side of an equation in place of the left, for as long as `next` gives one.
    pub fn rewriting(
        &mut self,
        goal: &Term,
        next: &mut dyn FnMut(&mut Solver, &Term) -> Option<Theorem>,
    ) -> Option<Theorem> {
        let Some(equation) = next(self, goal) else { return self.holds(goal) };
        let [old, new] = equation.statement().args_of(Op::Eq)?;
        let hole = Var::new("x", old.sort().clone());
        let predicate = Term::lambda(&hole, &goal.replace(&[(old.clone(), hole.term())]));
        let backward = self.follows(&new.equals(old), std::slice::from_ref(&equation))?;
        self.effort.spend(1).then_some(())?;
        self.rewriting(&predicate.try_apply([new.clone()]).ok()?, next)?.rewrite(&predicate, &backward).ok()
    }

    /// Proves `goal` with the right side of each equation in place of the left.
    pub fn substituting(&mut self, goal: &Term, equations: impl IntoIterator<Item = Theorem>) -> Option<Theorem> {
        let mut equations = equations.into_iter();
        self.rewriting(goal, &mut |_, _| equations.next())
    }

    pub fn normal(&mut self, term: &Term) -> Poly {
        self.prover.normal(&[], term).poly().clone()
    }
}

/// The inequality that holds where this one fails, if both sides are defined.
pub fn opposite(inequality: &Term) -> Option<Term> {
    let (op, a, b) = inequality.as_relation().filter(|(op, ..)| matches!(op, Op::Lt | Op::Le))?;
    Some(order(op == Op::Le, b, a))
}
