//! Sums up to an integer variable, by induction.

use std::cmp::Ordering::Less;

use num_traits::ToPrimitive;

use super::isolate::isolate;
use super::prepare::{innermost, relaxed};
use super::samples::Samples;
use super::solver::Solver;
use crate::kernel::Theorem;
use crate::kernel::calculus::derivative;
use crate::num::Interval;
use crate::term::{Op, Sort, Term, Var};

/// The most terms that are written out to start an induction.
const LONGEST_HEAD: u32 = 32;

impl Solver<'_, '_> {
    /// Bounds a sum on which the gap depends linearly: as a geometric series, by what the goal asks of it, or by an integral.
    pub fn by_induction(&mut self, goal: &Term, samples: &Samples) -> Option<Theorem> {
        let (_, a, b) = goal.as_relation()?;
        let (sum, f, first, n) = innermost(goal, &mut |part| {
            let [f, first, last] = part.args_of(Op::Sum)?;
            let n = last.variables().pop().filter(|n| *n.sort() == Sort::Int && !f.mentions(n))?;
            Some((part.clone(), f.clone(), first.as_rational()?.to_i64()?, n))
        })?;
        let (hole, last) = (Var::new("s", Sort::Real), sum.node().children().last()?.clone());
        let gap = (b - a).replace(&[(sum.clone(), hole.term())]);
        let upper = samples.sign(&derivative(&gap, &hole).filter(|slope| !slope.mentions(&hole))?)? == Less;
        let offset = self.normal(&(&last - n.term())).as_integer()?.to_i64()?;
        let least = samples.range(&n)?.lo_f64() as i64;
        let head = u32::try_from(least.checked_add(offset + 1)?.checked_sub(first)?)
            .ok()
            .filter(|head| *head <= LONGEST_HEAD)?;

        let k = Var::new("k", Sort::Int);
        let asked = isolate(&gap, &hole).pop()?.replace(&[(n.term(), k.term() - offset)]);
        let start = first + i64::from(head) - 1;
        let written = (first..=start).fold(Term::int(0), |total, k| total + f.apply([k.into()]));
        let primitive = self.primitive_of_terms(&f, first);
        let by_integral = primitive.iter().flat_map(|primitive| {
            [0, 1]
                .map(|shift| &written + primitive.apply([k.term() + shift]) - primitive.apply([(start + shift).into()]))
        });
        let next = f.apply([k.term() + 1]);
        let ratio = self.normal(&(&next / f.apply([k.term()]))).term();
        let geometric = (!ratio.mentions(&k) && ratio != Term::int(1))
            .then(|| (f.apply([first.into()]) - next) / (Term::int(1) - ratio));
        let bounds: Vec<_> = geometric.into_iter().chain([asked]).chain(by_integral).collect();
        bounds.iter().find_map(|bound| {
            let bound = Term::lambda(&k, bound);
            self.tentatively(|solver| {
                let bounded = solver.premises(Theorem::telescope(&sum, &bound, head, upper).ok()?)?;
                let weaker = solver.holds(&goal.replace(&[(sum.clone(), bound.apply([last.clone()]))]))?;
                solver.prover.add(&bounded.and(&weaker));
                solver.prover.prove(goal)
            })
        })
    }

    /// A primitive of the summand, as a function of a real beyond `first`.
    fn primitive_of_terms(&mut self, f: &Term, first: i64) -> Option<Term> {
        let ((k, body), x) = (f.open()?, Var::new("x", Sort::Real));
        self.scoped(|solver| {
            solver.assume(&Term::int(first).below(x.term()));
            let integrand = solver.normal(&relaxed(&body, &k, &x)?);
            Some(Term::lambda(&x, &solver.primitive(integrand, &x)?))
        })
    }
}
