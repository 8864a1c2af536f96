//! Steps that put a known bound in place of a floor, a gamma function or a logarithm.

use std::cmp::Ordering::Less;

use super::prepare::{innermost, relaxed};
use super::samples::Samples;
use super::solver::Solver;
use crate::kernel::calculus::derivative;
use crate::kernel::{Law, Theorem};
use crate::term::{Op, Sort, Term, Var};

/// Below this a floor's bounds and Stirling's are too coarse.
const LEAST_BRACKETED: i64 = 20;

/// The distinct arguments of `op` in `term` that vary, outside all binders.
fn arguments(op: Op, term: &Term) -> Vec<Term> {
    let mut found = Vec::new();
    innermost(term, &mut |part| {
        let [u] = part.args_of(op).filter(|[u]| !u.is_closed() && !found.contains(u))?;
        found.push(u.clone());
        None::<()>
    });
    found
}

/// A tangent to `log` at 1, as a function of `u^(1/root)`. It lies above if `root` is positive, and else below.
fn tangent(u: &Term, root: i64) -> Term {
    let power = if root.abs() == 2 { u.sqrt() } else { u.clone() };
    (if root < 0 { Term::int(1) / power } else { power } - 1) * root
}

impl Solver<'_, '_> {
    /// Proves `goal` with a known bound in place of a floor or a gamma function.
    pub fn by_bracketing(&mut self, goal: &Term, samples: &Samples) -> Option<Theorem> {
        let (part, law, value) = innermost(goal, &mut |part| match part.as_op().filter(|_| !part.is_closed())? {
            (Op::Floor, [u]) => Some((part.clone(), Law::FloorBounds, u.clone())),
            (Op::Gamma, [u]) => Some((part.clone(), Law::Stirling, u - 1)),
            _ => None,
        })?;
        let small = part.variables()[0].term().at_most(LEAST_BRACKETED);
        let [x, end] = small.args_of(Op::Le)?;
        if samples.sign(&(x - end)).is_none() {
            return self.by_cases(&small, &mut |solver, _| solver.holds(goal));
        }
        let (value, (_, a, b)) = (self.normal(&value).term(), goal.as_relation()?);
        let known = self.premises_of(law, false, &[&value])?;
        let [lower, upper] = known.statement().args_of(Op::And)?;
        let ((_, lower, _), (_, _, upper)) = (lower.as_relation()?, upper.as_relation()?);
        // A floor is an integer, so its bounds go in through a real variable.
        let hole = Var::new("g", part.sort().clone());
        let (gap, real) = ((b - a).replace(&[(part, hole.term())]), Var::new("g", Sort::Real));
        let gap = Term::lambda(&real, &relaxed(&gap, &hole, &real)?);
        let [low, high] = [lower, upper].map(|bound| gap.apply([bound.clone()]));
        let worst = if samples.sign(&(&high - &low))? == Less { high } else { low };
        self.learn(&Term::int(0).at_most(worst))?;
        self.prover.add(&known);
        self.prover.prove(goal)
    }

    /// Proves `goal` from the bounds on all its floors, which are integers.
    pub fn by_floors(&mut self, goal: &Term) -> Option<Theorem> {
        let floors = Some(arguments(Op::Floor, goal)).filter(|floors| !floors.is_empty())?;
        self.scoped(|solver| {
            for u in &floors {
                let bounds = solver.premises_of(Law::FloorBounds, false, &[u])?;
                solver.prover.add(&bounds);
            }
            solver.prover.prove(goal)
        })
    }

    /// Proves `goal`, which is linear in several logarithms, with a tangent in place of each.
    pub fn by_tangents(&mut self, goal: &Term, samples: &Samples) -> Option<Theorem> {
        let (_, a, b) = goal.as_relation()?;
        let logs = Some(arguments(Op::Log, goal)).filter(|logs| logs.len() > 1)?;
        let holes: Vec<_> = logs.iter().map(|_| Var::new("l", Sort::Real)).collect();
        let gap = (b - a).replace(&logs.iter().zip(&holes).map(|(u, hole)| (u.log(), hole.term())).collect::<Vec<_>>());
        let weight = |hole| {
            let weight = derivative(&gap, hole).filter(|weight| holes.iter().all(|hole| !weight.mentions(hole)))?;
            Some((samples.sign(&weight)?, weight))
        };
        let weights: Vec<_> = holes.iter().map(weight).collect::<Option<_>>()?;
        [1, 2].into_iter().find_map(|size| {
            let roots = weights.iter().map(|(sign, _)| if *sign == Less { size } else { -size });
            let bounds = logs.iter().zip(roots.clone()).map(|(u, root)| tangent(u, root));
            let worst = gap.replace(&holes.iter().map(Var::term).zip(bounds).collect::<Vec<_>>());
            (!samples.signs(&worst).contains(&Less)).then_some(())?;
            self.tentatively(|solver| {
                let weaker = goal.as_op().map(|(op, _)| Term::op(op, [0.into(), worst]))?;
                let mut facts = vec![solver.routine(&weaker).or_else(|| solver.holds(&weaker))?];
                for ((u, (sign, weight)), root) in logs.iter().zip(&weights).zip(roots) {
                    let slack = solver.slack_of_tangent(u, root)?;
                    let size = if *sign == Less { -weight } else { weight.clone() };
                    facts.push(solver.premises_of(Law::ProductSign, false, &[&size, &slack])?);
                }
                solver.follows(goal, &facts)
            })
        })
    }

    /// The distance between `log(u)` and a tangent, which the prover then knows not to be negative.
    fn slack_of_tangent(&mut self, u: &Term, root: i64) -> Option<Term> {
        let slack = |u: &Term| (tangent(u, root) - u.log()) * root.signum();
        let var = Var::new("u", Sort::Real);
        let claim = Term::int(0).below(var.term()).implies(Term::int(0).at_most(slack(&var.term())));
        let general = self.scoped(|solver| {
            solver.given.clear();
            solver.pending.clear();
            solver.holds(&Term::forall(&var, &claim))
        })?;
        let instance = self.instance(&general, u)?;
        let known = self.premises(instance)?;
        self.prover.add(&known);
        Some(slack(u))
    }
}
