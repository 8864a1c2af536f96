//! Algebraic steps: the gap as a product of factors of known sign, and both sides under a logarithm or a power.

use std::cmp::Ordering::{Greater, Less};
use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::boxes::has;
use super::factor::factor;
use super::inequality::{Goal, Rank, Ranked, Step};
use super::solver::{Solver, order, signed};
use crate::kernel::{Atom, Law, Oracle, Poly, Theorem};
use crate::num::Interval;
use crate::term::{Op, Term, Var};

/// Operations that make a term more than algebraic.
pub const TRANSCENDENTAL: &[Op] =
    &[Op::Exp, Op::Log, Op::Sin, Op::Cos, Op::Tan, Op::Atan, Op::Erf, Op::Erfc, Op::Gamma, Op::Integral];

const FADING: &[Op] = &[Op::Log, Op::Atan, Op::Erf, Op::Erfc, Op::Integral];

/// Bases and exponents, whose product is the gap.
#[derive(Debug)]
pub struct Product(Vec<(Term, Term)>);

/// The gap is `greater - lesser`, and they are compared under this power, or else under the logarithm.
#[derive(Debug)]
pub struct Transform {
    lesser: Term,
    greater: Term,
    power: Option<i64>,
}

pub fn mentions((atom, exponent): &(Atom, Poly), var: &Var) -> bool {
    atom.term().mentions(var) || exponent.term().mentions(var)
}

fn varies((atom, exponent): &(Atom, Poly)) -> bool {
    !atom.term().is_closed() || !exponent.term().is_closed()
}

/// Whether a power varies, and not as an algebraic function.
pub fn is_transcendental(power: &(Atom, Poly)) -> bool {
    varies(power) && (!power.1.term().is_closed() || has(&power.0.term(), TRANSCENDENTAL))
}

/// Whether a power is a logarithm, an error function or the like, which a derivative removes once it is bare.
pub fn fades((atom, _): &(Atom, Poly)) -> bool {
    matches!(atom, Atom::Log(_) | Atom::Term(_)) && !atom.term().is_closed() && has(&atom.term(), FADING)
}

/// `poly` as a sum of products of the chosen powers, each with its coefficient.
pub fn gathered(poly: &Poly, chosen: impl Fn(&(Atom, Poly)) -> bool) -> Vec<(Poly, Poly)> {
    let mut groups = BTreeMap::<Poly, Poly>::new();
    for (monomial, c) in poly.terms() {
        let (inside, outside) = monomial.powers().iter().cloned().partition(&chosen);
        if let Some((inside, outside)) = Poly::product(inside).zip(Poly::product(outside)) {
            let sum = groups.entry(inside).or_default();
            *sum = sum.plus(&outside.scaled(c));
        }
    }
    groups.into_iter().collect()
}

/// `poly` as powers of sums, times a numerator in which no sum has a negative or a symbolic power in common.
pub fn cleared(poly: &Poly) -> Option<(Vec<(Atom, Poly)>, Poly)> {
    let (mut common, mut numerator) = (Vec::new(), poly.clone());
    for _ in 0..poly.atoms().len() * 2 {
        let denominator = |atom: &Atom| {
            let exponents = numerator.terms().iter().map(|(monomial, _)| monomial.exponent(atom));
            let least = exponents.min_by_key(Poly::constant_term).filter(|_| matches!(atom, Atom::Group(_)))?;
            least.constant_term().is_negative().then(|| (atom.clone(), least))
        };
        let Some((atom, least)) = numerator.atoms().into_iter().find_map(denominator) else { break };
        numerator = numerator.map_terms(|monomial| monomial.times_powers(&[(atom.clone(), least.negated())]))?;
        common.push((atom, least));
    }
    Some((common, lowered(&numerator)?))
}

/// `poly` with a sum to the power 3/2 written as that sum times its root, and so on.
pub fn lowered(poly: &Poly) -> Option<Poly> {
    poly.map_terms(|monomial| {
        let is_root = |(atom, _): &(Atom, Poly)| matches!(atom, Atom::Group(_) | Atom::Abs(_));
        let (roots, rest): (Vec<_>, Vec<_>) = monomial.powers().iter().cloned().partition(is_root);
        roots.iter().try_fold(Poly::product(rest)?, |product, (atom, exponent)| {
            let whole = Poly::constant(exponent.constant_term().floor());
            let parts = [whole.clone(), exponent.minus(&whole)].map(|e| Poly::product(vec![(atom.clone(), e)]));
            parts.into_iter().try_fold(product, |product, part| product.times(&part?))
        })
    })
}

fn base_and_exponent((atom, exponent): &(Atom, Poly)) -> (Term, Term) {
    if *atom == Atom::E { (exponent.term().exp(), 1.into()) } else { (atom.term(), exponent.term()) }
}

fn integer(exponent: &Term) -> Option<i64> {
    exponent.as_rational().filter(|n| n.is_integer())?.to_i64()
}

impl Solver<'_, '_> {
    /// Factorisations of the gap, and divisions that leave one of its terms bare.
    pub fn products(&mut self, goal: &Goal) -> Vec<Ranked> {
        let groups = gathered(&goal.gap, is_transcendental);
        let algebraic = groups.iter().all(|(part, _)| *part == Poly::int(1));
        let mut steps = Vec::from_iter(self.factorisation(goal, algebraic));

        let fading: Vec<_> = gathered(&goal.gap, fades).into_iter().filter(|(part, _)| *part != Poly::int(1)).collect();
        let far = self.derivatives > 0 && goal.trouble.iter().flatten().any(|(_, range)| range.abs().hi_f64() > 10.0);
        let rank = if fading.len() == 1 { Rank::Bare } else { Rank::Division };
        let mut weights: Vec<_> = fading.into_iter().map(|(_, coefficient)| (rank, coefficient)).collect();
        weights.extend(gathered(&goal.gap, varies).into_iter().map(|(part, _)| (Rank::Division, part)));
        for (rank, weight) in weights.into_iter().filter(|(_, weight)| !weight.term().is_closed()) {
            let divided =
                |(part, c): (Poly, Poly)| part.term() * self.normal(&(c.term() / weight.term())).reduced().term();
            let Some(quotient) = gathered(&goal.gap, fades).into_iter().map(divided).reduce(|a, b| a + b) else {
                continue;
            };
            // Divided by its largest term, a gap may be plain to see far out.
            let rank = if far && self.closes(goal, &quotient) { Rank::Factors } else { rank };
            let weight = weight.term();
            let step = match goal.samples.sign(&weight) {
                Some(_) => self
                    .opening(&weight, goal)
                    .unwrap_or(Step::Product(Product(vec![(weight, 1.into()), (quotient, 1.into())]))),
                None if rank == Rank::Bare
                    && let Some(cut) = self.sign_change(&weight, &goal.samples) =>
                {
                    Step::Cases(cut)
                }
                None => continue,
            };
            steps.push((rank, 0, step));
        }
        steps
    }

    /// Cases that set apart a closed end of a range at which `term` vanishes.
    fn opening(&mut self, term: &Term, goal: &Goal) -> Option<Step> {
        let bounds = self.given.iter().filter_map(|fact| fact.statement().args_of::<2>(Op::Le).cloned());
        bounds.collect::<Vec<_>>().into_iter().find_map(|[a, b]| {
            let vanishes = |(x, end): (&Term, &Term)| {
                x.as_var().is_some_and(|var| {
                    *var.sort() == crate::term::Sort::Real && term.mentions(var) && !end.mentions(var)
                }) && goal.samples.sign(&term.replace(&[(x.clone(), end.clone())])).is_some_and(|sign| sign.is_eq())
            };
            let open = a.below(&b);
            ((vanishes((&a, &b)) || vanishes((&b, &a))) && self.prover.condition(&open).is_none())
                .then_some(Step::Cases(open))
        })
    }

    fn factorisation(&mut self, goal: &Goal, algebraic: bool) -> Option<Ranked> {
        let (denominators, numerator) = cleared(&goal.gap)?;
        let (c, common, factors) = factor(&numerator)?;
        let [(common, unit)] = common.terms() else { return None };
        let mut powers: Vec<_> = denominators.iter().chain(common.powers()).map(base_and_exponent).collect();
        let shared = |power: &(Atom, Poly)| {
            varies(power) && goal.gap.terms().iter().all(|(monomial, _)| !monomial.exponent(&power.0).is_zero())
        };
        let count = factors.iter().map(|(_, n)| n).sum::<u32>();
        let others = powers
            .iter()
            .filter(|(base, n)| !base.is_closed() || !n.is_closed())
            .map(|(_, n)| 1 + u32::from(integer(n) != Some(1)));
        let rank = match count + others.sum::<u32>() {
            ..2 => return None,
            _ if count != 1 || algebraic || common.powers().iter().chain(&denominators).any(shared) => Rank::Factors,
            _ if common.powers().iter().any(fades) || self.closes(goal, &factors[0].0.term()) => Rank::Factors,
            _ => Rank::Logarithm,
        };
        powers.extend(factors.iter().map(|(factor, n)| (factor.term(), i64::from(*n).into())));
        let changes_sign =
            |(base, n): &(Term, Term)| integer(n).is_some_and(|n| n % 2 != 0) && goal.samples.sign(base).is_none();
        let (mixed, mut powers): (Vec<_>, Vec<_>) = powers.into_iter().partition(changes_sign);
        if let Some(cut) = mixed.iter().find_map(|(base, _)| self.sign_change(base, &goal.samples)) {
            return Some((rank, 0, Step::Cases(cut)));
        }
        let rest = mixed.iter().map(|(base, n)| base.pow(n)).reduce(|a, b| a * b);
        (!powers.is_empty()).then_some(())?;
        powers.extend(rest.into_iter().chain([Term::rational(c * unit)]).map(|base| (base, 1.into())));
        Some((rank, 0, Step::Product(Product(powers))))
    }

    /// Whether boxes show the sign of a factor of the gap.
    fn closes(&mut self, goal: &Goal, factor: &Term) -> bool {
        goal.samples.sign(factor).is_some_and(|sign| self.by_boxes(&signed(sign, false, factor)).is_some())
    }

    pub fn by_product(&mut self, goal: &Goal, Product(powers): &Product) -> Option<Theorem> {
        let (mut product, mut negative) = (Term::int(1), false);
        let mut powers: Vec<_> = powers.iter().map(|(base, n)| (goal.samples.sign(base), base, n)).collect();
        // A factor whose sign the samples do not show takes the one that is left.
        powers.sort_by_key(|(sign, ..)| sign.is_some_and(|sign| sign.is_eq()));
        let divides = |base: &Term| {
            powers
                .iter()
                .any(|(_, other, _)| has(other, &[Op::Div]) && *other != base && other.any(&mut |part| part == base))
        };
        for (sign, base, n) in &powers {
            let odd = integer(n).is_some_and(|n| n % 2 != 0);
            let strict = goal.strict || n.as_rational().is_none_or(Signed::is_negative) || divides(base);
            let flip = odd && (*sign == Some(Less) || negative && sign.is_some_and(|sign| sign.is_eq()));
            negative ^= flip;
            let base = if flip { -*base } else { (*base).clone() };
            let power = if integer(n) == Some(1) { base.clone() } else { base.pow(*n) };
            match (odd || integer(n).is_none(), *sign) {
                (true, _) => self
                    .learn(&signed(Greater, strict, &base))
                    .or_else(|| self.learn(&signed(Greater, goal.strict, &power)).filter(|_| !odd))?,
                (false, Some(sign)) if goal.strict => self.learn(&signed(sign, true, &base))?,
                _ => self
                    .learn(&signed(Greater, goal.strict, &power))
                    .or_else(|| self.prover.prove(&signed(Greater, goal.strict, &power)))?,
            };
            let sign = self.routine(&signed(Greater, goal.strict, &power))?;
            self.prover.add(&sign);
            product = product * power;
        }
        let sign = self.routine(&signed(Greater, goal.strict, &product))?;
        let equation = self.routine(&goal.term.equals(&product))?;
        self.follows(goal.statement, &[sign, equation])
    }

    /// Ways to set a root or an exponential alone on one side, and undo it.
    pub fn transforms(&mut self, goal: &Goal) -> Vec<Ranked> {
        let mut comparisons = Vec::new();
        if let Some((_, a, b)) = goal.statement.as_relation()
            && [a, b].iter().any(|side| side.args_of::<1>(Op::Sqrt).is_some() && !side.is_closed())
        {
            comparisons.push((Rank::Factors, a.clone(), b.clone(), Some(2)));
        }
        let mut propose = |rank, part: Poly, power: Option<i64>| {
            let rest = part.minus(&goal.gap);
            comparisons.extend(goal.samples.sign(&part.term()).map(|sign| match sign {
                Less => (rank, part.negated().term(), rest.negated().term(), power),
                _ => (rank, rest.term(), part.term(), power),
            }));
        };
        let is_exponential = |power: &(Atom, Poly)| !power.1.term().is_closed();
        let exponentials = gathered(&goal.gap, is_exponential);
        let size =
            |part: &Poly| part.terms()[0].0.powers().iter().map(|(_, e)| e.term().to_string().len()).sum::<usize>();
        if let Some((part, c)) =
            exponentials.iter().filter(|(part, _)| *part != Poly::int(1)).max_by_key(|(part, _)| size(part))
        {
            // The derivative of a plain exp(kx) or x^k is as simple as it is.
            let tangled = exponentials
                .iter()
                .filter(|(other, _)| other == part || goal.gap.terms().len() == 2)
                .flat_map(|(part, _)| part.terms()[0].0.powers())
                .any(|(atom, e)| {
                    *atom != Atom::E && e.term().variables().iter().any(|var| atom.term().mentions(var))
                        || matches!(atom, Atom::Group(_)) && !atom.term().is_closed() && goal.gap.terms().len() == 2
                        || e.terms().len() > 1
                });
            let alone = !has(&goal.term, &[Op::Erf, Op::Erfc, Op::Integral, Op::Sin, Op::Cos]);
            if let Some(part) = c.times(part) {
                propose(if tangled && alone { Rank::Undo } else { Rank::Logarithm }, part, None);
            }
        }
        let denominator = |exponent: &Poly| {
            exponent.as_constant().and_then(|e: BigRational| e.denom().to_i64()).filter(|n| (2..=6).contains(n))
        };
        let roots = gathered(&goal.gap, |power| varies(power) && denominator(&power.1).is_some());
        for (root, _) in roots.iter().filter(|(root, _)| *root != Poly::int(1)).take(2) {
            let (atom, exponent) = &root.terms()[0].0.powers()[0];
            let terms = goal.gap.terms().iter().filter(|(monomial, _)| denominator(&monomial.exponent(atom)).is_some());
            let rank = if matches!(atom, Atom::Group(_))
                && (!has(&goal.term, TRANSCENDENTAL) || has(&atom.term(), TRANSCENDENTAL))
            {
                Rank::Undo
            } else {
                Rank::Doubtful
            };
            propose(rank, Poly::from_terms(terms.cloned().collect()), denominator(exponent));
        }
        let step = |(rank, lesser, greater, power): (Rank, Term, Term, Option<i64>)| {
            let step = match goal.samples.sign(&lesser) {
                Some(Greater)
                    if power.is_none()
                        && let Some(step) = self.opening(&lesser, goal) =>
                {
                    step
                }
                Some(Greater) => Step::Transform(Transform { lesser, greater, power }),
                None => Step::Cases(
                    self.sign_change(&lesser, &goal.samples).unwrap_or_else(|| signed(Greater, true, &lesser)),
                ),
                Some(_) => return None,
            };
            Some((rank, if power.is_some() { 1 } else { 2 }, step))
        };
        comparisons.into_iter().filter_map(step).collect()
    }

    pub fn by_transform(&mut self, goal: &Goal, Transform { lesser, greater, power }: &Transform) -> Option<Theorem> {
        self.learn(&signed(Greater, power.is_none(), greater))?;
        let compared = match *power {
            Some(n) => order(goal.strict, &lesser.pow(n), &greater.pow(n)),
            None => order(goal.strict, &lesser.log(), &greater.log()),
        };
        let compared = self.holds(&compared)?;
        self.by_cases(&order(goal.strict, lesser, greater), &mut |solver, holds| {
            let case = solver.given.last()?.clone();
            let facts = match (holds, *power) {
                (true, _) => vec![case],
                (_, Some(n)) => vec![
                    solver.premises_of(Law::BaseMono, !goal.strict, &[greater, lesser, &n.into()])?,
                    compared.clone(),
                ],
                (_, None) => {
                    vec![solver.premises_of(Law::LogMono, !goal.strict, &[greater, lesser])?, compared.clone()]
                }
            };
            solver.follows(goal.statement, &facts)
        })
    }
}
