//! Integrals in closed form, by guessing a primitive for each term of the integrand.

use super::product::{gathered, mentions};
use super::solver::Solver;
use crate::kernel::calculus::derivative;
use crate::kernel::{Atom, Poly, Theorem};
use crate::term::{Op, Term, Var};

/// The most terms that a primitive may have.
const MOST_TERMS: usize = 16;

impl Solver<'_, '_> {
    /// `integral = t`, with no integral at the top of `t`.
    pub fn integral(&mut self, integral: &Term) -> Option<Theorem> {
        let [f, a, b] = integral.args_of(Op::Integral)?;
        let (x, integrand) = f.open()?;
        let finite = |end: &&Term| !super::boxes::has(end, &[Op::Inf]);
        let primitive = self.scoped(|solver| {
            Some(a).filter(finite).inspect(|a| solver.assume(&a.below(x.term())));
            Some(b).filter(finite).inspect(|b| solver.assume(&x.term().below(*b)));
            let integrand = solver.normal(&integrand);
            solver.primitive(integrand, &x)
        })?;
        [true, false].into_iter().find_map(|nonnegative| {
            let rule = Theorem::antiderivative(integral, &Term::lambda(&x, &primitive), nonnegative).ok()?;
            // Convergence is not to be shown by coming here again.
            let rule = match nonnegative {
                true => rule,
                false => {
                    self.by_boxes(&integral.defined()).inspect(|defined| self.prover.add(defined)).map(|_| rule)?
                }
            };
            self.premises(rule)
        })
    }

    /// Takes off one term at a time, with a trial function whose derivative has that term. What else it has remains.
    pub fn primitive(&mut self, mut rest: Poly, x: &Var) -> Option<Term> {
        let mut sum = Poly::default();
        for _ in 0..MOST_TERMS {
            let groups = gathered(&rest, |power| mentions(power, x));
            let degree = |part: &Poly| part.terms()[0].0.exponent(&Atom::Term(x.term())).constant_term();
            let Some((part, coefficient)) =
                groups.into_iter().filter(|(_, c)| !c.is_zero()).max_by_key(|(part, _)| degree(part))
            else {
                return Some(sum.term());
            };
            let options = trials(&part, x).into_iter().filter_map(|trial| {
                let slope = self.normal(&derivative(&trial, x)?);
                let (_, own) =
                    gathered(&slope, |power| mentions(power, x)).into_iter().find(|(found, _)| *found == part)?;
                let scale = self.normal(&(coefficient.term() / own.term()));
                let left = rest.minus(&slope.times(&scale)?);
                let left = if left.vanishes() { Poly::default() } else { left };
                let parts = gathered(&left, |power| mentions(power, x));
                let left = parts
                    .into_iter()
                    .filter(|(_, c)| !c.vanishes())
                    .try_fold(Poly::default(), |sum, (part, c)| Some(sum.plus(&part.times(&c)?)))?;
                let top = left
                    .terms()
                    .iter()
                    .map(|(monomial, _)| monomial.exponent(&Atom::Term(x.term())).constant_term())
                    .max();
                Some(((left.terms().len(), top), self.normal(&trial).times(&scale)?, left))
            });
            let (_, step, left) = options.collect::<Vec<_>>().into_iter().min_by_key(|(cost, ..)| cost.clone())?;
            (sum, rest) = (sum.plus(&step), left);
        }
        None
    }
}

/// Functions whose derivatives may contain the product of powers `part`.
fn trials(part: &Poly, x: &Var) -> Vec<Term> {
    let (term, x) = (part.term(), x.term());
    let mut trials = vec![&term * &x, term.clone(), &term / &x];
    for (atom, exponent) in part.terms()[0].0.powers() {
        let base = atom.term();
        trials.extend([&term * &base, &term * &base / &x, &term * &base * &x, base.log(), base.abs().log()]);
        match (atom, base.as_op()) {
            (_, Some((Op::Sin, [u]))) => trials.push(&term / &base * Term::op(Op::Cos, [u.clone()])),
            (_, Some((Op::Cos, [u]))) => trials.push(&term / &base * Term::op(Op::Sin, [u.clone()])),
            (Atom::E, _) => trials.push(Term::op(Op::Erf, [&x * (-&exponent.term() / x.pow(2)).sqrt()])),
            (Atom::Group(_), _) => trials.push(Term::op(Op::Atan, [x.clone()])),
            _ => {}
        }
    }
    trials
}
