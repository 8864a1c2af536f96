//! A gap as a polynomial, with the polynomial facts that bear on it.

use num_traits::One;

use crate::kernel::{Atom, Fact, Law, Poly, Sign};
use crate::search::decide::boxes::{has, relevant};
use crate::search::decide::product::{is_transcendental, lowered};
use crate::search::decide::solver::Solver;
use crate::search::decide::unknowns::Unknowns;
use crate::term::{Op, Term, Var};

const MOST_UNKNOWNS: usize = 12;
const MOST_DEGREE: usize = 24;
const MOST_PRODUCTS: usize = 150;
const MOST_MONOMIALS: usize = 500;
/// Functions whose values no polynomial facts describe.
const OPAQUE: &[Op] = &[Op::Log, Op::Atan, Op::Erf, Op::Erfc, Op::Gamma, Op::Floor, Op::Integral, Op::Sum];

/// A fact, with its degree in the unknowns.
pub type Graded = (Fact, usize);

pub struct Setting {
    pub unknowns: Vec<Poly>,
    /// The gap's.
    pub degree: usize,
    pub is_homogeneous: bool,
    pub inequalities: Vec<Graded>,
    pub equations: Vec<Graded>,
}

fn powers(poly: &Poly) -> impl Iterator<Item = &(Atom, Poly)> {
    poly.terms().iter().flat_map(|(monomial, _)| monomial.powers())
}

/// The variables of the transcendental powers, or else of the others.
fn variables(poly: &Poly, transcendental: bool) -> Vec<Var> {
    let chosen = powers(poly).filter(|power| is_transcendental(power) == transcendental);
    chosen.flat_map(|(atom, exponent)| [atom.term(), exponent.term()]).flat_map(|term| term.variables()).collect()
}

/// The degree of each term. `None` if one has a denominator.
fn degrees(unknowns: &Unknowns, poly: &Poly) -> Option<Vec<usize>> {
    let degree = |row: &Vec<i64>| row.iter().map(|&n| usize::try_from(n).ok()).sum::<Option<usize>>();
    unknowns.exponents(poly)?.iter().map(|row| degree(row).filter(|n| *n <= MOST_DEGREE)).collect()
}

impl Setting {
    /// `None` if the gap is no polynomial, or has a variable both bare and inside a function, as `exp(x) - x` does.
    pub fn new(solver: &mut Solver, goal: &Term, gap: &Poly) -> Option<Self> {
        let inside = variables(gap, true);
        let fits = |poly: &Poly| {
            let is_apart = variables(poly, false).iter().all(|var| !inside.contains(var));
            is_apart && !has(&poly.term(), OPAQUE) && degrees(&Unknowns::of([poly]), poly).is_some()
        };
        fits(gap).then_some(())?;
        let mut known = relevant(&solver.given, goal);
        for atom in gap.atoms() {
            if let Some((Op::Sin | Op::Cos, [angle])) = atom.term().as_op() {
                known.extend(solver.premises_of(Law::Pythagoras, false, &[angle]));
            }
        }
        let mut facts: Vec<_> = known.iter().filter_map(|known| Fact::from_relation(known, solver.prover)).collect();
        facts.retain(|fact| fits(fact.poly()));
        let all = Unknowns::of(facts.iter().map(Fact::poly).chain([gap]));
        let unknowns = all.each().filter(|unknowns| unknowns.len() <= MOST_UNKNOWNS)?;
        for unknown in unknowns.iter().filter(|unknown| unknown.term().as_var().is_none()) {
            facts.extend(Fact::one().times_powers(unknown.terms().first()?.0.powers(), solver.prover));
        }
        facts.retain(|fact| fact.sign() != Some(Sign::Any) && fact.poly().as_constant().is_none());
        facts.sort_by(|a, b| (a.poly(), b.sign()).cmp(&(b.poly(), a.sign())));
        facts.dedup_by(|a, b| a.poly() == b.poly() && a.sign().is_some() == b.sign().is_some());
        let graded =
            facts.into_iter().filter_map(|fact| degrees(&all, fact.poly())?.into_iter().max().map(|n| (fact, n)));
        let (inequalities, equations) = graded.partition(|(fact, _)| fact.sign().is_some());
        let own = degrees(&all, gap)?;
        let degree = own.iter().copied().max().unwrap_or(0);
        Some(Self { unknowns, degree, is_homogeneous: own.iter().all(|n| *n == degree), inequalities, equations })
    }

    /// 1, and the products of up to `factors` distinct inequalities, as far as this degree.
    pub fn products(&self, degree: usize, factors: usize) -> Option<Vec<Graded>> {
        let mut products = vec![(Fact::one(), 0, 0)];
        for (fact, own) in &self.inequalities {
            let fitting = products.iter().filter(|(_, n, count)| n + own <= degree && *count < factors);
            let longer = fitting.map(|(product, n, count)| Some((product.times(fact)?, n + own, count + 1)));
            products.extend(longer.collect::<Option<Vec<_>>>()?);
            (products.len() <= MOST_PRODUCTS).then_some(())?;
        }
        Some(products.into_iter().map(|(product, n, _)| (product, n)).collect())
    }

    /// The distinct monomials up to this degree, with 1 last. The square of a root is not one.
    pub fn monomials(&self, degree: usize) -> Option<Vec<Poly>> {
        let mut all = vec![Poly::int(1)];
        for _ in 0..degree {
            for (shorter, unknown) in
                all.clone().iter().flat_map(|shorter| self.unknowns.iter().map(move |u| (shorter, u)))
            {
                let longer = lowered(&shorter.times(unknown)?)?;
                let is_new = matches!(longer.terms(), [(_, c)] if c.is_one()) && !all.contains(&longer);
                all.extend(is_new.then_some(longer));
                (all.len() <= MOST_MONOMIALS).then_some(())?;
            }
        }
        all.reverse();
        Some(all)
    }
}
