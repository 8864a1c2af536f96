//! Chooses the steps for an inequality that boxes do not close, and tries them in order.

use std::cmp::Ordering::Less;

use num_traits::Signed;

use super::bisect::Allowance;
use super::boxes::{Attempt, Region, cost, has, on_boxes, relevant};
use super::monotone::Anchor;
use super::product::{Product, Transform};
use super::samples::Samples;
use super::solver::{BRIEF, SAMPLES, Solver, order};
use crate::kernel::{Oracle, Poly, Theorem};
use crate::num::FAST_BITS;
use crate::term::{Op, Term, Var};

/// The most steps on the way from the claim to a leaf.
const DEEPEST: u32 = 24;
const MOST_DERIVATIVES: u32 = 6;
const MOST_GAMBLES: u32 = 1;
const MOST_CUTS: u32 = 4;
/// The effort charged for looking at a goal, apart from its boxes.
const GOAL_COST: u64 = 300;

/// An inequality, and what is known of it before a step is chosen.
pub struct Goal<'a> {
    pub statement: &'a Term,
    pub strict: bool,
    /// The right side less the left.
    pub gap: Poly,
    pub term: Term,
    pub samples: Samples,
    /// The boxes that did not close.
    pub trouble: Vec<Region>,
}

#[derive(Debug)]
pub enum Step {
    /// Prove the goal where this inequality holds, and where it fails.
    Cases(Term),
    Product(Product),
    Transform(Transform),
    /// The gap grows as this variable moves away from the anchor.
    Monotone(Var, Anchor),
    /// The gap is concave in this variable, so it is least at one of these ends.
    Concave(Var, [Anchor; 2]),
}

/// The kinds of step, the most promising first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The gap has several factors, or is algebraic and has denominators.
    Factors,
    /// The derivative does not depend on the variable.
    Linear,
    /// The first derivative, or else the second, is algebraic but for a common factor.
    Algebraic,
    NearlyAlgebraic,
    /// A root or a tangled power is undone.
    Undo,
    /// The gap's only logarithm, or the like, is freed of its coefficient.
    Bare,
    /// The derivative has fewer transcendental parts, or is a rational function.
    Simpler,
    Derivative,
    /// The gap is concave in the variable.
    Bend,
    /// The region is cut where the sides touch.
    Touch,
    /// The region is cut near an end at which boxes failed.
    Cut,
    Logarithm,
    /// The region is cut near another end.
    FarCut,
    Doubtful,
    Division,
}

/// A step with its kind, and the number of doubts that put it behind others of that kind.
pub type Ranked = (Rank, u32, Step);

impl Solver<'_, '_> {
    pub fn inequality(&mut self, statement: &Term) -> Option<Theorem> {
        (self.depth < DEEPEST && self.effort.spend(GOAL_COST)).then_some(())?;
        self.scoped(|solver| {
            solver.depth += 1;
            solver.by_steps(statement)
        })
    }

    fn by_steps(&mut self, statement: &Term) -> Option<Theorem> {
        let (op, a, b) = statement.as_relation()?;
        if let Some(equation) = self.simplification(statement) {
            return self.substituting(statement, [equation]);
        }
        if let Some(theorem) = self.on_each_side(statement) {
            return theorem;
        }
        let count = SAMPLES / cost(statement).min(8);
        let Some(samples) = Samples::new(&self.given, statement, count).filter(|samples| !samples.is_empty()) else {
            return self.without_samples(statement);
        };
        (!samples.signs(&(b - a)).contains(&Less)).then_some(())?;
        let sides = self.learn(&a.defined().and(b.defined()))?;
        let trouble = match self.on_boxes(statement, &sides) {
            Attempt::Proved(theorem) => return Some(theorem),
            Attempt::Fails(_) => return None,
            Attempt::Open(trouble) => trouble.boxes,
        };
        if let Some(theorem) = (op == Op::Lt).then(|| self.by_margin(statement, &sides)).flatten() {
            return Some(theorem);
        }
        let by_identity = (self.by_induction(statement, &samples))
            .or_else(|| self.by_identities(statement, &samples))
            .or_else(|| self.by_floors(statement))
            .or_else(|| self.by_tangents(statement, &samples))
            .or_else(|| self.tentatively(|solver| solver.by_squares(statement)))
            .or_else(|| self.by_period(statement, &samples));
        if by_identity.is_some() {
            return by_identity;
        }
        if let Some(theorem) = self.prepared(statement, &samples) {
            return theorem;
        }
        let gap = self.normal(&(b - a));
        let goal = Goal { statement, strict: op == Op::Lt, term: gap.term(), gap, samples, trouble };
        let key = goal.gap.scaled(&goal.gap.terms().first()?.1.abs().recip()).term();
        let key = order(goal.strict, &0.into(), &key).to_string();
        self.pending.iter().all(|(known, _)| *known != key).then_some(())?;
        self.pending.push((key, self.derivatives));
        let (defined, expanded) = (self.learn(&goal.term.defined())?, order(goal.strict, &0.into(), &goal.term));
        if expanded != *statement
            && let Attempt::Proved(theorem) = self.on_boxes(&expanded, &defined)
        {
            return self.follows(statement, &[theorem]);
        }
        let mut steps = self.products(&goal);
        steps.extend(self.transforms(&goal));
        if self.derivatives < MOST_DERIVATIVES + self.detours {
            steps.extend(goal.term.variables().iter().flat_map(|var| self.slopes(&goal, var)));
        }
        self.try_each(&goal, steps)
    }

    /// The methods that need no samples, for a region so thin that none falls in it, as on a curve.
    fn without_samples(&mut self, statement: &Term) -> Option<Theorem> {
        let (op, a, b) = statement.as_relation()?;
        let by_squaring = |solver: &mut Self| {
            has(b, &[Op::Sqrt]).then_some(())?;
            let squared = solver.by_squares(&order(op == Op::Lt, &a.pow(2), &b.pow(2)))?;
            solver.prover.add(&squared);
            solver.prover.prove(statement)
        };
        (self.by_boxes(statement).or_else(|| self.prover.prove(statement)))
            .or_else(|| self.tentatively(|solver| solver.by_squares(statement)))
            .or_else(|| by_squaring(self))
    }

    /// Each step after the first is a detour, unless those before it failed at once.
    fn try_each(&mut self, goal: &Goal, mut steps: Vec<Ranked>) -> Option<Theorem> {
        steps.sort_by_key(|(rank, doubts, _)| (*rank, *doubts));
        let mut cuts = Vec::new();
        for (rank, _, step) in steps {
            if let Step::Cases(cut) = &step {
                let (_, a, b) = cut.as_relation()?;
                // Only an open end is cut off without any sample to show for it.
                if cuts.contains(cut) || cut.args_of::<2>(Op::Le).is_some() && goal.samples.sign(&(b - a)).is_some() {
                    continue;
                }
                cuts.push(cut.clone());
            }
            let before = self.effort.left();
            if rank == Rank::Cut && self.cuts >= MOST_CUTS + self.detours {
                continue;
            }
            let gambles = self.gambles + u32::from(rank >= Rank::FarCut);
            (gambles <= MOST_GAMBLES + self.detours).then_some(())?;
            let found = self.scoped(|solver| {
                (solver.gambles, solver.cuts) = (gambles, solver.cuts + u32::from(rank == Rank::Cut));
                solver.take(goal, &step)
            });
            if let Some(theorem) = found {
                return Some(theorem);
            } else if before - self.effort.left() > 3 * GOAL_COST {
                self.detours = self.detours.checked_sub(1)?;
            }
        }
        None
    }

    /// A strict inequality whose sides touch at open ends, from a weak one with a margin that vanishes only there.
    fn by_margin(&mut self, statement: &Term, defined: &Theorem) -> Option<Theorem> {
        let facts = relevant(&self.given, statement);
        let open = facts.iter().filter_map(|fact| fact.statement().args_of(Op::Lt)).map(|[a, b]| (b - a) / (b - a + 1));
        let margin = open.reduce(|a, b| a * b)?.pow(12) / Term::int(2).pow(60);
        let ([a, b], positive) = (statement.args_of(Op::Lt)?, self.prover.condition(&Term::int(0).below(&margin))?);
        let weak = (a + margin).at_most(b);
        let defined = defined.and(&self.prover.condition(&weak.as_relation()?.1.defined())?);
        let Attempt::Proved(weak) = self.on_boxes(&weak, &defined) else { return None };
        self.follows(statement, &[weak, positive])
    }

    fn on_boxes(&mut self, statement: &Term, defined: &Theorem) -> Attempt {
        let given = [self.given.clone(), defined.conjuncts()].concat();
        let allowance = Allowance { boxes: BRIEF.boxes << (2 * self.detours).min(4), ..BRIEF };
        match on_boxes(&given, statement, FAST_BITS, allowance, self.effort) {
            Attempt::Open(trouble) if trouble.blurred && self.detours > 0 => {
                match on_boxes(&given, statement, 128, allowance, self.effort) {
                    Attempt::Open(_) => Attempt::Open(trouble),
                    settled => settled,
                }
            }
            attempt => attempt,
        }
    }

    fn take(&mut self, goal: &Goal, step: &Step) -> Option<Theorem> {
        match step {
            Step::Cases(condition) => self.by_cases(condition, &mut |solver, _| solver.holds(goal.statement)),
            Step::Product(product) => self.by_product(goal, product),
            Step::Transform(transform) => self.by_transform(goal, transform),
            Step::Monotone(var, anchor) => self.by_monotony(goal, var, anchor),
            Step::Concave(var, ends) => self.by_concavity(goal, var, ends),
        }
    }
}
