//! Finds the sign of a term from its shape.

use super::{Effort, Prover, order};
use crate::kernel::{Law, Theorem};
use crate::term::{Op, Term};

impl Prover<'_> {
    /// Proves `0 < t`, `0 <= t` or `t != 0` from the signs of the parts of `t`.
    pub(super) fn by_shape(&mut self, goal: &Term) -> Option<Theorem> {
        let zero = Term::int(0);
        match goal.as_relation()? {
            (op @ (Op::Lt | Op::Le), left, term) if *left == zero => self.sign(term, op == Op::Lt),
            (Op::Ne, term, right) if *right == zero => {
                let positive = self.side(&zero.below(term))?;
                self.conclude(goal, &[positive])
            }
            _ => None,
        }
    }

    fn sign(&mut self, term: &Term, strict: bool) -> Option<Theorem> {
        let (zero, side) = (&Term::int(0), Effort::Side);
        let goal = order(strict, zero, term);
        if let Some(positive) = self.context.known(&zero.below(term)) {
            return self.conclude(&goal, &[positive]);
        } else if let Some(body) = term.unfold_head() {
            self.facts_about(term);
            return self.context.known(&goal).or_else(|| self.side(&order(strict, zero, &body)));
        }
        let mut law = |law, values: &[&Term]| self.law(law, strict, values, side);
        let found = match term.as_op()? {
            (Op::Pi, _) => law(Law::PiPositive, &[]),
            (Op::Add, [a, b]) => law(Law::SumSign, &[a, b]).or_else(|| law(Law::SumSign, &[b, a])),
            (Op::Mul, [a, b]) => law(Law::ProductSign, &[a, b]),
            (Op::Div, [a, b]) => law(Law::QuotientSign, &[a, b]),
            (Op::Exp, [a]) => law(Law::ExpPositive, &[a]),
            (Op::Sqrt, [a]) => law(Law::SqrtSign, &[a]),
            (Op::Sin, [a]) => law(Law::SineSign, &[a]),
            (Op::Cos, [a]) => law(Law::CosineSign, &[a]),
            (Op::Pow, [a, s]) if strict => law(Law::PowPositive, &[a, s]),
            (Op::Pow, [a, s]) => law(Law::PowNonNegative, &[a, s]),
            (Op::PowInt, [a, n]) => {
                law(Law::PowIntPositive, &[a, n]).or_else(|| (!strict).then(|| law(Law::PowIntNonNegative, &[a, n]))?)
            }
            (Op::Abs, [a]) if !strict => law(Law::AbsAbove, &[a]),
            (Op::Min, [a, b]) => law(Law::MinGreatest, &[a, b, zero]),
            (Op::Log, [a]) => {
                let from_one = law(Law::LogMono, &[&Term::int(1), a])?;
                self.conclude(&goal, &[from_one])
            }
            (Op::If, [condition, ..]) => self.by_cases(condition, &goal, &mut |prover| prover.branch_sign(term, &goal)),
            _ => None,
        };
        found?.conjuncts().into_iter().find(|part| *part.statement() == goal)
    }

    /// The sign of an `if` whose condition is settled.
    fn branch_sign(&mut self, term: &Term, goal: &Term) -> Option<Theorem> {
        let equation =
            Theorem::branches(term)?.into_iter().find_map(|rule| self.discharge_premises(rule, Effort::Side))?;
        let (_, _, value) = equation.statement().as_relation()?;
        let sign = self.side(&goal.replace(&[(term.clone(), value.clone())]))?;
        self.conclude(goal, &[equation, sign])
    }
}
