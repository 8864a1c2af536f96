//! Clears the way for calculus: equations, integrals, kinks and integer variables.

use std::cmp::Ordering::Less;

use super::boxes::has;
use super::isolate::isolate;
use super::samples::Samples;
use super::solver::{Solver, opposite, signed};
use crate::kernel::{Atom, Law, Oracle, Poly, Theorem};
use crate::num::Interval;
use crate::term::{Op, Sort, Term, Var};

/// An integer variable with at most this many values is taken a value at a time.
const FEW_VALUES: f64 = 40.0;

/// The innermost subterm outside all binders for which `test` gives something.
pub fn innermost<T>(term: &Term, test: &mut impl FnMut(&Term) -> Option<T>) -> Option<T> {
    let inner = term.node().children().filter(|child| child.stands_alone()).find_map(|child| innermost(child, test));
    inner.or_else(|| test(term))
}

/// `term` with the real `new` for the integer `old`, if it still makes sense.
pub fn relaxed(term: &Term, old: &Var, new: &Var) -> Option<Term> {
    if !term.mentions(old) || term.as_var().is_some() {
        return Some(if term.mentions(old) { new.term() } else { term.clone() });
    }
    let (op, args) = term.as_op()?;
    let args: Vec<_> = args.iter().map(|arg| relaxed(arg, old, new)).collect::<Option<_>>()?;
    if op == Op::PowInt { args[0].try_pow(&args[1]) } else { Term::try_op(op, args) }.ok()
}

impl Solver<'_, '_> {
    /// An equation whose right side is a simpler form of a part of `goal`.
    pub fn simplification(&mut self, goal: &Term) -> Option<Theorem> {
        (goal.variables().iter().rev().find_map(|var| self.value_of(var)))
            .or_else(|| innermost(goal, &mut |part| self.integral(part)))
    }

    /// `var = t`, if the hypotheses fix it. The other hypotheses are then restated without it.
    fn value_of(&mut self, var: &Var) -> Option<Theorem> {
        let x = var.term();
        let facts: Vec<_> = self.given.iter().map(|fact| fact.statement().clone()).collect();
        let pinned = |end: &Term| {
            facts.iter().any(|fact| {
                fact.args_of(Op::Le)
                    .is_some_and(|[a, b]| *b == x && (a == end || a.fold().is_some_and(|a| Some(a) == end.fold())))
            })
        };
        let equation = facts.iter().find_map(|fact| {
            let value = match fact.as_relation()? {
                (Op::Le, a, b) if *a == x && pinned(b) => b.clone(),
                (Op::Eq, a, b) if *var.sort() == Sort::Real => self.normal(&isolate(&(b - a), var).pop()?).term(),
                (Op::Eq, a, b) if *a == x => b.clone(),
                _ => return None,
            };
            (!value.mentions(var) && var.sort().accepts(value.sort())).then(|| self.prover.prove(&x.equals(value)))?
        })?;
        let predicate = |fact: &Theorem| Term::lambda(var, fact.statement());
        let restated = self.given.iter().filter_map(|fact| fact.rewrite(&predicate(fact), &equation).ok());
        let informative = |fact: &Theorem| {
            let relation = fact.statement().as_relation();
            !fact.statement().is_closed()
                && relation.is_none_or(|(_, a, b)| self.prover.normal(&[], &(b - a)).poly().as_constant().is_none())
        };
        self.given = restated.collect::<Vec<_>>().into_iter().filter(informative).collect();
        self.given.iter().for_each(|fact| self.prover.add(fact));
        Some(equation)
    }

    /// The result of the preparatory step, if one applies.
    pub fn prepared(&mut self, goal: &Term, samples: &Samples) -> Option<Option<Theorem>> {
        let (op, a, b) = goal.as_relation()?;
        let strict = op == Op::Lt;
        match (a.as_op(), b.as_op()) {
            (Some((Op::Abs, [u])), _) if !has(b, &[Op::Abs]) => {
                return Some(self.premises_of(Law::AbsLeast, strict, &[u, b]));
            }
            (Some((Op::Max, [u, v])), _) => return Some(self.premises_of(Law::MaxLeast, strict, &[u, v, b])),
            (_, Some((Op::Min, [u, v]))) => return Some(self.premises_of(Law::MinGreatest, strict, &[u, v, a])),
            _ => {}
        }
        let gap = self.normal(&(b - a));
        let condition =
            |part: &Term| Some(part.args_of::<3>(Op::If)?[0].clone()).filter(|condition| opposite(condition).is_some());
        if let Some(condition) = innermost(&gap.term(), &mut { condition }) {
            return Some(self.by_cases(&condition, &mut |solver, _| solver.holds(goal)));
        }
        if let Some(switch) = self.kink(&gap) {
            return Some(match samples.sign(&switch) {
                Some(sign) => self.learn(&signed(sign, false, &switch)).and_then(|_| self.holds(goal)),
                None => {
                    let cut = self.sign_change(&switch, samples).unwrap_or_else(|| signed(Less, false, &switch));
                    self.by_cases(&cut, &mut |solver, _| solver.holds(goal))
                }
            });
        }
        if let Some(angle) =
            innermost(goal, &mut |part| part.args_of::<1>(Op::Tan).filter(|_| !part.is_closed()).cloned())
        {
            let equation = self.premises_of(Law::Tangent, false, &[&angle[0]]);
            return Some(equation.and_then(|equation| self.substituting(goal, [equation])));
        }
        if let Some(theorem) = self.scoped(|solver| solver.by_bracketing(goal, samples)) {
            return Some(Some(theorem));
        }
        let var = gap.term().variables().into_iter().find(|var| *var.sort() == Sort::Int)?;
        let range = samples.range(&var)?;
        let relaxation = self.scoped(|solver| solver.by_relaxing(goal, &var));
        if relaxation.is_some() {
            return Some(relaxation);
        }
        // The real claim may fail only between small integers.
        let (lo, hi) = (range.lo_f64(), range.hi_f64());
        let cut = if hi - lo <= FEW_VALUES { (lo + hi) / 2.0 } else { lo.abs().max(1.0) + 2.0 };
        let cut = Some(cut.floor()).filter(|cut| cut.abs() < FEW_VALUES && *cut < hi)?;
        Some(self.by_cases(&var.term().at_most(cut as i64), &mut |solver, _| solver.holds(goal)))
    }

    /// The simplest term whose sign decides an absolute value, a minimum or a maximum in `gap`.
    fn kink(&mut self, gap: &Poly) -> Option<Term> {
        let mut switches = Vec::new();
        innermost(&gap.term(), &mut |part| {
            switches.extend(match part.as_op().filter(|_| !part.is_closed())? {
                (Op::Abs, [u]) => Some(u.clone()),
                (Op::Min | Op::Max, [u, v]) => Some(v - u),

                _ => None,
            });
            None::<()>
        });
        switches.into_iter().min_by_key(|switch| switch.to_string().len())
    }

    /// A bound on one variable that parts the samples as the sign of `term` does.
    pub fn sign_change(&mut self, term: &Term, samples: &Samples) -> Option<Term> {
        let poly = self.normal(term);
        term.variables().iter().rev().find_map(|var| {
            let roots = self.roots(&poly, var);
            roots.into_iter().map(|root| root.at_most(var.term())).find(|cut| {
                let [root, x] = cut.args_of(Op::Le).expect("just built");
                samples.sign(&(x - root)).is_none() && self.prover.condition(&root.defined()).is_some()
            })
        })
    }

    /// Guesses at the values of `var` for which `poly` vanishes.
    pub fn roots(&mut self, poly: &Poly, var: &Var) -> Vec<Term> {
        let has_log =
            |poly: &Poly| poly.atoms().iter().any(|atom| matches!(atom, Atom::Log(_)) && atom.term().mentions(var));
        if has_log(poly) && poly.terms().len() > 1 {
            let raised = self.normal(&(poly.term().exp() - 1));
            if !has_log(&raised)
                && raised
                    .terms()
                    .iter()
                    .flat_map(|(monomial, _)| monomial.powers())
                    .all(|(_, e)| !e.term().mentions(var))
            {
                return self.roots(&raised, var);
            }
        }
        let factors = super::product::cleared(poly).and_then(|(_, numerator)| super::factor::factor(&numerator));
        let Some((_, common, factors)) = factors.filter(|_| *var.sort() == Sort::Real) else { return vec![] };
        let mut equations: Vec<_> = common.atoms().into_iter().map(Atom::term).collect();
        for (factor, _) in &factors {
            // Terms that depend on the variable in the same way are gathered, and two such groups give one equation.
            let groups = super::product::gathered(factor, |power| super::product::mentions(power, var));
            equations.push(match &groups[..] {
                [(first, a), (second, b)] => {
                    let ratio = self.normal(&(second.term() / first.term())).term();
                    a.term() + b.term() * ratio
                }
                _ => factor.term(),
            });
        }
        let roots: Vec<_> = equations.iter().flat_map(|equation| isolate(equation, var)).collect();
        roots.iter().map(|root| self.normal(root).term()).collect()
    }

    /// Proves `goal` for a real in place of the integer `var`.
    fn by_relaxing(&mut self, goal: &Term, var: &Var) -> Option<Theorem> {
        let real = Var::new(var.name(), Sort::Real);
        let (bounds, others): (Vec<_>, Vec<_>) =
            self.given.iter().cloned().partition(|fact| fact.statement().mentions(var));
        let bounds = bounds.iter().filter_map(|fact| relaxed(fact.statement(), var, &real));
        let wider = Term::implication(bounds.collect::<Vec<_>>(), relaxed(goal, var, &real)?);
        let general = self.scoped(|solver| {
            solver.given = others;
            solver.holds(&Term::forall(&real, &wider))
        })?;
        let instance = self.instance(&general, &var.term())?;
        let instance = self.premises(instance)?;
        self.follows(goal, &[instance])
    }
}
