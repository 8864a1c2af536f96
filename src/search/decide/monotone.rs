//! Steps by derivatives: slide one variable to an anchor, where the gap is least.

use std::cmp::Ordering::{self, Equal, Greater};

use super::inequality::Goal;
use super::solver::{Solver, order, signed};
use crate::kernel::calculus::derivative;
use crate::kernel::{Oracle, Theorem};
use crate::term::{Op, Sort, Term, Var};

/// A value that a variable lies to one side of.
#[derive(Clone, Debug)]
pub struct Anchor {
    /// `None` for infinity.
    pub at: Option<Term>,
    /// `Greater` if the variable lies above it.
    pub side: Ordering,
}

impl Anchor {
    /// `near`, then `far`, in increasing order, if `near` is nearer to the anchor.
    pub fn sorted<'t>(&self, near: &'t Term, far: &'t Term) -> (&'t Term, &'t Term) {
        if self.side == Greater { (near, far) } else { (far, near) }
    }

    pub fn order(&self, strict: bool, near: &Term, far: &Term) -> Term {
        let (low, high) = self.sorted(near, far);
        order(strict, low, high)
    }
}

impl Solver<'_, '_> {
    /// Describes the region afresh, with `value` in place of `var`, as far as that is easily seen to hold.
    fn move_to(&mut self, var: &Var, value: &Term) {
        let (old, kept): (Vec<_>, _) =
            std::mem::take(&mut self.given).into_iter().partition(|fact| fact.statement().mentions(var));
        self.given = kept;
        for fact in old.iter().map(|fact| fact.statement().replace(&[(var.term(), value.clone())])) {
            let Some((Op::Lt | Op::Le, a, b)) = fact.as_relation() else { continue };
            if self.normal(&(b - a)).term().is_closed() {
                continue;
            }
            let moved = [true, false].into_iter().find_map(|strict| self.prover.condition(&order(strict, a, b)));
            if let Some(moved) =
                moved.filter(|moved| self.given.iter().all(|known| known.statement() != moved.statement()))
            {
                self.prover.add(&moved);
                self.given.insert(0, moved);
            }
        }
    }

    /// Proves `claim` of a fresh variable that lies strictly between the anchor and `var`.
    fn between(
        &mut self,
        var: &Var,
        anchor: &Anchor,
        body: &mut dyn FnMut(&mut Solver, &Var) -> Option<Theorem>,
    ) -> Option<Theorem> {
        let (inner, x) = (Var::new(var.name(), Sort::Real), var.term());
        let t = inner.term();
        let beyond = anchor.at.iter().map(|at| anchor.order(true, at, &t));
        let hypothesis = Term::conjunction(beyond.chain([anchor.order(true, &t, &x)]).collect::<Vec<_>>())?;
        let proof = self.supposing(&hypothesis, |solver| {
            solver.move_to(var, &t);
            solver.derivatives += 1;
            body(solver, &inner)
        })?;
        proof.generalise(&inner).ok()
    }

    /// That `f` is defined between the anchor and `var`, and grows away from the anchor there.
    fn growth(&mut self, f: &Term, var: &Var, anchor: &Anchor, strict: bool) -> Option<Theorem> {
        self.between(var, anchor, &mut |solver, t| {
            let value = f.apply([t.term()]);
            let (defined, slope) = (solver.learn(&value.defined())?, derivative(&value, t)?);
            solver.learn(&slope.defined())?;
            let simple = solver.normal(&slope).reduced().term();
            let sign = solver.holds(&signed(anchor.side, strict, &simple))?;
            solver.prover.add(&sign);
            let same = solver.routine(&slope.equals(simple))?;
            Some(defined.and(&solver.follows(&signed(anchor.side, strict, &slope), &[sign, same])?))
        })
    }

    /// `f(near) <= f(far)`, or `<`, from a theorem of `growth` that covers all between them.
    pub fn compare(
        &mut self,
        f: &Term,
        [near, far]: [&Term; 2],
        anchor: &Anchor,
        growth: &Theorem,
        strict: bool,
    ) -> Option<Theorem> {
        let (low, high) = anchor.sorted(near, far);
        let mut rule = Theorem::monotone(f, low, high, anchor.side == Greater, strict).ok()?;
        while let Some([premise, _]) = rule.statement().args_of(Op::Implies) {
            let proof = match premise.args_of(Op::Forall).and_then(|[predicate]| predicate.open()) {
                Some((t, _)) => {
                    let inside = self.supposing(&low.below(t.term()), |solver| {
                        solver.supposing(&t.term().below(high), |solver| {
                            let instance = solver.instance(growth, &t.term())?;
                            let [defined, sign] = solver.premises(instance)?.conjuncts().try_into().ok()?;
                            let (_, a, b) = sign.statement().as_relation()?;
                            Some(defined.and(&solver.follows(&order(strict, a, b), std::slice::from_ref(&sign))?))
                        })
                    });
                    inside?.generalise(&t).ok()?
                }
                None => self.learn(premise)?,
            };
            rule = rule.modus_ponens(&proof).ok()?;
        }
        Some(rule)
    }

    pub fn by_monotony(&mut self, goal: &Goal, var: &Var, anchor: &Anchor) -> Option<Theorem> {
        let f = Term::lambda(var, &goal.term);
        self.sliding(goal, var, anchor, &mut |solver, strict| solver.growth(&f, var, anchor, strict))
    }

    /// Proves the goal from its value or limit at the anchor. `growth` proves the derivative's sign, strictly if asked.
    fn sliding(
        &mut self,
        goal: &Goal,
        var: &Var,
        anchor: &Anchor,
        growth: &mut dyn FnMut(&mut Solver, bool) -> Option<Theorem>,
    ) -> Option<Theorem> {
        let (f, x, zero) = (Term::lambda(var, &goal.term), var.term(), Term::int(0));
        let at_anchor = anchor.at.as_ref().map(|at| (at, f.apply([at.clone()])));
        let is_regular = |solver: &mut Self, value: &Term| {
            goal.samples.values(value).iter().all(Result::is_ok) || solver.prover.condition(&value.defined()).is_some()
        };
        let facts = match at_anchor.filter(|(_, value)| is_regular(self, value)) {
            Some((at, value)) => {
                let touches = goal.strict
                    && goal.samples.signs(&value).contains(&Equal)
                    && self.prover.condition(&anchor.order(true, at, &x)).is_some();
                self.learn(&anchor.order(false, at, &x))?;
                let least = self.scoped(|solver| {
                    solver.move_to(var, at);
                    let needs = solver.learn(&at.defined())?.needs();
                    solver.given.extend(
                        needs
                            .into_iter()
                            .filter(|need| need.statement().as_relation().is_some() && !need.statement().is_closed()),
                    );
                    solver.holds(&order(goal.strict && !touches, &zero, &value))
                })?;
                let growth = growth(self, touches)?;
                vec![least, self.compare(&f, [at, &x], anchor, &growth, touches)?]
            }
            None => self.via_limit(goal, var, anchor, growth)?,
        };
        self.follows(goal.statement, &facts)
    }

    /// Where the slope is not negative it was no less further down, so the gap has risen from the lower end. Else likewise.
    pub fn by_concavity(&mut self, goal: &Goal, var: &Var, ends: &[Anchor; 2]) -> Option<Theorem> {
        let (f, x) = (Term::lambda(var, &goal.term), var.term());
        let slope = self.normal(&derivative(&goal.term, var)?).term();
        let (falling, region, pending) = (Term::lambda(var, &-&slope), self.given.clone(), self.pending.clone());
        self.by_cases(&signed(Greater, false, &slope), &mut |solver, rises| {
            let (anchor, case) = (&ends[usize::from(!rises)], solver.given.last()?.clone());
            (solver.given, solver.pending) = (region.clone(), pending.clone());
            solver.sliding(goal, var, anchor, &mut |solver, strict| {
                // Away from the lower end the negated slope grows, and away from the upper end the slope does.
                let turning = if rises { falling.clone() } else { Term::lambda(var, &slope) };
                let bend = solver.growth(&turning, var, anchor, strict)?;
                solver.between(var, anchor, &mut |solver, t| {
                    let value = f.apply([t.term()]);
                    let (defined, inner) = (solver.learn(&value.defined())?, derivative(&value, t)?);
                    solver.learn(&inner.defined())?;
                    let turned = solver.compare(&turning, [&t.term(), &x], anchor, &bend, strict)?;
                    Some(defined.and(&solver.follows(&signed(anchor.side, strict, &inner), &[turned, case.clone()])?))
                })
            })
        })
    }
}
