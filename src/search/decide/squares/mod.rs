//! Polynomial inequalities, by writing the gap as a sum of squares, each times a product of hypotheses.
//!
//! The kernel replays such a sum by its linear rule.

mod gram;
mod sdp;
mod setting;

use num_rational::BigRational;
use num_traits::One;

use super::solver::Solver;
use crate::kernel::{Atom, Fact, Oracle, Poly, Theorem};
use crate::num::from_rug;
use crate::term::Term;
use gram::{Block, Decomposition, decompose};
use setting::{Graded, Setting};

impl Solver<'_, '_> {
    pub fn by_squares(&mut self, goal: &Term) -> Option<Theorem> {
        let (_, a, b) = goal.as_relation()?;
        let gap = self.normal(&(b - a));
        let setting = Setting::new(self, goal, &gap)?;
        let (one, degree) = (Fact::one(), setting.degree);
        let highest =
            setting.inequalities.iter().chain(&setting.equations).map(|(_, own)| *own).fold(degree, usize::max);
        let mut plans = vec![(degree, 0), (highest, 1), (highest, 3), (highest + 1, 3), (highest + 2, 2)];
        plans.truncate(if setting.inequalities.is_empty() && setting.equations.is_empty() { 1 } else { plans.len() });
        let plain =
            plans.into_iter().find_map(|(degree, factors)| self.with_squares(goal, &setting, &one, degree, factors));
        plain.or_else(|| self.with_multiplier(goal, &setting))
    }

    /// The same for a positive multiple of the gap: by the sum of the unknowns if none is negative, or of their squares.
    fn with_multiplier(&mut self, goal: &Term, setting: &Setting) -> Option<Theorem> {
        let unknowns: Vec<_> = setting.unknowns.iter().map(Poly::term).filter(|unknown| !unknown.is_closed()).collect();
        let signed = unknowns.iter().all(|unknown| self.prover.condition(&Term::int(0).at_most(unknown)).is_some());
        let power = if signed { 1 } else { 2 };
        let sum = unknowns.iter().fold(Term::int(i64::from(!setting.is_homogeneous)), |sum, u| sum + u.pow(power));
        (unknowns.len() > 1).then_some(())?;
        self.by_cases(&Term::int(0).below(sum), &mut |solver, positive| {
            let case = solver.given.pop()?;
            if positive {
                let multiplier = Fact::from_relation(&case, solver.prover)?;
                return solver.with_squares(goal, setting, &multiplier, setting.degree + power as usize, 3);
            }
            if let Some(absurd) = solver.prover.condition(&Term::falsity()) {
                return absurd.by_contradiction(goal).ok();
            }
            let equations = unknowns.iter().map(|unknown| solver.vanishing(unknown)).collect::<Option<Vec<_>>>()?;
            solver.substituting(goal, equations)
        })
    }

    /// `unknown = 0`, where a sum of which it or its square is a part is not positive.
    fn vanishing(&mut self, unknown: &Term) -> Option<Theorem> {
        self.routine(&unknown.equals(0)).or_else(|| {
            let square = Fact::from_relation(&self.routine(&unknown.pow(2).at_most(0))?, self.prover)?;
            self.prover.by_denial(&unknown.equals(0), &mut |prover, denial| {
                let denial = Fact::from_relation(denial.conjuncts().first()?, prover)?;
                Theorem::linear(&[denial.times(&denial)?, square.clone()].map(|fact| (fact, BigRational::one()))).ok()
            })
        })
    }

    /// Proves `goal` by a sum of this degree for `multiplier` times the gap, with products of up to `factors` hypotheses.
    fn with_squares(
        &mut self,
        goal: &Term,
        setting: &Setting,
        multiplier: &Fact,
        degree: usize,
        factors: usize,
    ) -> Option<Theorem> {
        let weights = setting.products(degree, factors)?;
        let block = |(fact, own): &Graded| {
            Some(Block { weight: fact.poly().clone(), basis: setting.monomials((degree - own) / 2)? })
        };
        let blocks = weights.iter().map(block).collect::<Option<Vec<_>>>()?;
        let mut zeros = Vec::new();
        for (equation, own) in setting.equations.iter().filter(|(_, own)| *own <= degree) {
            zeros.extend(setting.monomials(degree - own)?.into_iter().map(|monomial| (equation, monomial)));
        }
        let forms =
            zeros.iter().map(|(equation, monomial)| equation.poly().times(monomial)).collect::<Option<Vec<_>>>()?;
        let effort = self.effort;
        self.prover.by_denial(goal, &mut |prover, denial| {
            let denial = Fact::from_relation(denial.conjuncts().first()?, prover)?.times(multiplier)?;
            let Decomposition { squares, multiples } = decompose(&denial.poly().negated(), &forms, &blocks, effort)?;
            let mut sum = vec![(denial, BigRational::one())];
            for square in squares {
                let power = [(Atom::Group(square.root), Poly::int(2))];
                sum.push((weights[square.block].0.times_powers(&power, prover)?, from_rug(&square.factor)));
            }
            for ((equation, monomial), c) in zeros.iter().zip(multiples).filter(|(_, c)| *c != 0) {
                sum.push((equation.times_powers(monomial.terms()[0].0.powers(), prover)?, from_rug(&c)));
            }
            Theorem::linear(&sum).ok()
        })
    }
}
