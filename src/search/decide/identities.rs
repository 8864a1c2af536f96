//! Steps by the identities of the sine, the cosine and the gamma function.

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::prepare::innermost;
use super::samples::Samples;
use super::solver::Solver;
use crate::kernel::calculus::derivative;
use crate::kernel::{Law, Monomial, Poly, Theorem};
use crate::num::Interval;
use crate::term::{Op, Sort, Term, Var};

/// The greatest multiple of an angle that is expanded, and the greatest shift of gamma's argument.
const MOST_STEPS: u32 = 12;
const WAVES: &[Op] = &[Op::Sin, Op::Cos];

/// A function at an argument that varies, with the argument's normal form.
type Call = (Term, Poly);

/// The greatest rational of which the coefficient of `monomial` in each argument is a whole multiple.
fn common_unit(calls: &[Call], monomial: &Monomial) -> BigRational {
    let coefficients = calls.iter().flat_map(|(_, angle)| angle.terms()).filter(|(own, _)| own == monomial);
    coefficients.fold(BigRational::default(), |unit, (_, c)| c.abs() / (unit / c).denom())
}

fn single(monomial: &Monomial, c: BigRational) -> Term {
    Poly::from_terms(vec![(monomial.clone(), c)]).term()
}

impl Solver<'_, '_> {
    fn calls(&mut self, goal: &Term, ops: &[Op]) -> Vec<Call> {
        let mut calls: Vec<Call> = Vec::new();
        innermost(goal, &mut |part| {
            let (op, args) =
                part.as_op().filter(|_| !part.is_closed() && calls.iter().all(|(known, _)| known != part))?;
            calls.extend(ops.contains(&op).then(|| (part.clone(), self.normal(&args[0]))));
            None::<()>
        });
        calls
    }

    /// `call = t`, where a law at `values` gives `t` for the same function at an equal argument.
    fn by_law(&mut self, call: &Term, law: Law, values: &[&Term]) -> Option<Theorem> {
        let equations = self.premises_of(law, false, values)?.conjuncts();
        let equation = equations.get(usize::from(call.as_op()?.0 == Op::Cos))?;
        self.follows(&call.equals(equation.statement().as_relation()?.2), std::slice::from_ref(equation))
    }

    /// Proves `goal` with its related angles expanded into common ones, or its gamma functions at one argument off the pole.
    pub fn by_identities(&mut self, goal: &Term, samples: &Samples) -> Option<Theorem> {
        let waves = self.calls(goal, WAVES);
        let related = waves.iter().any(|(_, angle)| *angle != waves[0].1);
        let mut next = |solver: &mut Solver, goal: &Term| {
            (related.then(|| solver.expansion(goal)).flatten())
                .or_else(|| solver.recurrence(goal))
                .or_else(|| solver.off_the_pole(goal, samples))
        };
        next(self, goal)?;
        self.tentatively(|solver| solver.rewriting(goal, &mut next))
    }

    fn expansion(&mut self, goal: &Term) -> Option<Theorem> {
        let calls = self.calls(goal, WAVES);
        calls.iter().find_map(|(call, angle)| match angle.terms() {
            [(monomial, c)] if c.is_negative() => self.by_law(call, Law::Reflection, &[&single(monomial, -c)]),
            [(monomial, c)] => {
                let unit = common_unit(&calls, monomial);
                let count = (c / &unit).to_u32().filter(|count| (2..=MOST_STEPS).contains(count))?;
                let half = unit * BigRational::from_integer((count / 2).into());
                self.by_law(call, Law::AngleSum, &[&single(monomial, c - &half), &single(monomial, half)])
            }
            [rest @ .., (monomial, c)] => self.by_law(
                call,
                Law::AngleSum,
                &[&single(monomial, c.clone()), &Poly::from_terms(rest.to_vec()).term()],
            ),
            [] => None,
        })
    }

    fn recurrence(&mut self, goal: &Term) -> Option<Theorem> {
        let calls = self.calls(goal, &[Op::Gamma]);
        let is_shift = |steps: Poly| steps.as_natural().is_some_and(|steps| (1..=MOST_STEPS).contains(&steps));
        let (call, argument) =
            calls.iter().find(|(_, own)| calls.iter().any(|(_, other)| is_shift(own.minus(other))))?;
        self.by_law(call, Law::GammaStep, &[&argument.minus(&Poly::int(1)).term()])
    }

    /// `gamma(u) = gamma(u + 1) / u`, for a positive `u` that comes near 0.
    fn off_the_pole(&mut self, goal: &Term, samples: &Samples) -> Option<Theorem> {
        let mut calls = self.calls(goal, &[Op::Gamma]).into_iter().map(|(call, argument)| (call, argument.term()));
        let (call, u) = calls.find(|(_, u)| samples.values(u).iter().flatten().any(|u| u.abs().hi_f64() < 1e-3))?;
        let step = self.premises_of(Law::GammaStep, false, &[&u])?;
        self.prover.add(&step);
        self.prover.prove(&call.equals(step.statement().as_relation()?.1 / u))
    }

    /// Proves `goal` on one period of a variable that ranges over more, and moves the variable into that period.
    pub fn by_period(&mut self, goal: &Term, samples: &Samples) -> Option<Theorem> {
        let calls = self.calls(goal, WAVES);
        let is_wide =
            |var: &Var| *var.sort() == Sort::Real && samples.range(var).is_some_and(|range| !range.is_bounded());
        let (var, (waves, frequency)) = goal.variables().into_iter().filter(is_wide).find_map(|var| {
            let found = periodic_in(goal, &var, &calls)?;
            Some((var, found))
        })?;
        let (x, period) = (var.term(), self.normal(&(Term::op(Op::Pi, []) * 2 / frequency)).term());
        let turns = (&x / &period).floor();
        let reduced = &x - &period * &turns;
        self.tentatively(|solver| {
            let inner = Var::new(var.name(), Sort::Real);
            let (t, at) = (inner.term(), |value: &Term, term: &Term| term.replace(&[(x.clone(), value.clone())]));
            let on_period = Term::implication([Term::int(0).at_most(&t), t.at_most(&period)], at(&t, goal));
            solver.given.retain(|fact| !fact.statement().mentions(&var));
            let general = solver.holds(&Term::forall(&inner, &on_period))?;
            let bounds = solver.premises_of(Law::FloorBounds, false, &[&(&x / &period)])?;
            solver.prover.add(&bounds);
            for bound in [Term::int(0).at_most(&reduced), reduced.at_most(&period)] {
                solver.prover.prove(&bound).inspect(|bound| solver.prover.add(bound))?;
            }
            let instance = solver.instance(&general, &reduced)?;
            solver.premises(instance).inspect(|instance| solver.prover.add(instance))?;
            let mut waves = waves.iter();
            solver.rewriting(goal, &mut |solver, _| {
                let (call, multiple) = waves.next()?;
                let moved = at(&reduced, call.node().children().next()?);
                solver.by_law(call, Law::Periodic, &[&moved, &(multiple * &turns)])
            })
        })
    }
}

/// If `var` occurs only in angles, each a whole multiple of one frequency times `var` plus a part free of it: those
/// calls with their multiples, and the frequency.
fn periodic_in(goal: &Term, var: &Var, calls: &[Call]) -> Option<(Vec<(Term, Term)>, Term)> {
    let moving = |angle: &Poly| -> Vec<_> {
        angle.terms().iter().filter(|(monomial, c)| single(monomial, c.clone()).mentions(var)).cloned().collect()
    };
    let (monomial, _) = calls.iter().flat_map(|(_, angle)| moving(angle)).next()?;
    let unit = common_unit(calls, &monomial);
    let multiple = |(call, angle): &Call| match &moving(angle)[..] {
        [(own, c)] if *own == monomial => Some((call.clone(), Term::rational(c / &unit))),
        _ => None,
    };
    let waves: Vec<_> = calls.iter().filter_map(multiple).collect();
    let frozen: Vec<_> = waves.iter().map(|(call, _)| (call.clone(), Term::int(1))).collect();
    let frequency = derivative(&single(&monomial, unit.clone()), var).filter(Term::is_closed)?;
    (!goal.replace(&frozen).mentions(var)).then_some((waves, frequency))
}
