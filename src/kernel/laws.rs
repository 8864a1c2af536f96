//! The order of the reals, how single operations respect it, and the identities of the special functions.

use super::Theorem;
use crate::term::{Op, Sort, Term, Var};

/// The laws. In their statements `R` stands for `<` in the strict form and for `<=` in the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Law {
    Totality,
    Antisymmetry,
    Differs,
    NotEqual,
    IntegerGap,
    PiPositive,
    SumSign,
    ProductSign,
    QuotientSign,
    ExpPositive,
    PowPositive,
    PowIntPositive,
    PowNonNegative,
    PowIntNonNegative,
    SqrtSign,
    SineSign,
    CosineSign,
    ProductMono,
    InverseMono,
    ExpMono,
    LogMono,
    BaseMono,
    BaseAntitone,
    ExponentMono,
    ExponentAntitone,
    AbsAbove,
    AbsLeast,
    MaxAbove,
    MaxLeast,
    MinBelow,
    MinGreatest,
    Tangent,
    Pythagoras,
    Reflection,
    AngleSum,
    Periodic,
    FloorBounds,
    GammaStep,
    Stirling,
}

impl Theorem {
    /// A law, for all values of the variables that it mentions, in alphabetical order.
    pub fn law(law: Law, strict: bool) -> Self {
        let sort = |name| if ["m", "n"].contains(&name) { Sort::Int } else { Sort::Real };
        let vars = ["a", "b", "c", "e", "m", "n"].map(|name| Var::new(name, sort(name)));
        let [a, b, c, e, m, n] = &vars.each_ref().map(Var::term);
        let (zero, one) = (&Term::int(0), &Term::int(1));
        let r = |x: &Term, y: &Term| if strict { x.below(y) } else { x.at_most(y) };
        let (max, min) = (&Term::op(Op::Max, [a.clone(), b.clone()]), &Term::op(Op::Min, [a.clone(), b.clone()]));
        let waves = |angle: Term| [Op::Sin, Op::Cos].map(|op| Term::op(op, [angle.clone()]));
        let ([sin, cos], [sin_b, cos_b], pi) = (&waves(a.clone()), &waves(b.clone()), &Term::op(Op::Pi, []));
        let waves_are = |angle, values: [Term; 2]| {
            let ([sin, cos], [first, second]) = (waves(angle), values);
            sin.equals(first).and(cos.equals(second))
        };
        let gamma = |x: Term| Term::op(Op::Gamma, [x]);
        let (premises, conclusion) = match law {
            Law::Totality => (vec![if strict { b.at_most(a) } else { b.below(a) }.negation()], r(a, b)),
            Law::Antisymmetry => (vec![a.at_most(b), b.at_most(a)], a.equals(b)),
            Law::Differs => (vec![a.equals(b).negation()], a.differs(b)),
            Law::NotEqual => (vec![a.differs(b)], a.equals(b).negation()),
            Law::IntegerGap => (vec![m.below(n)], (m + 1).at_most(n)),

            Law::PiPositive => (vec![], r(zero, pi)),
            Law::SumSign => (vec![r(zero, a), zero.at_most(b)], r(zero, &(a + b)).and(r(zero, &(b + a)))),
            Law::ProductSign => (vec![r(zero, a), r(zero, b)], r(zero, &(a * b))),
            Law::QuotientSign => (vec![r(zero, a), zero.below(b)], r(zero, &(a / b))),
            Law::ExpPositive => (vec![], r(zero, &a.exp())),
            Law::PowPositive => (vec![zero.below(a)], r(zero, &a.pow(b))),
            Law::PowIntPositive => (vec![zero.below(a)], r(zero, &a.pow(n))),
            Law::PowNonNegative => (vec![a.pow(b).defined()], zero.at_most(a.pow(b))),
            Law::PowIntNonNegative => (vec![zero.at_most(a), zero.at_most(n)], zero.at_most(a.pow(n))),
            Law::SqrtSign => (vec![r(zero, a)], r(zero, &a.sqrt())),
            Law::SineSign => (vec![r(zero, a), r(a, pi)], r(zero, sin)),
            Law::CosineSign => (vec![r(&-pi, &(a * 2)), r(&(a * 2), pi)], r(zero, cos)),

            Law::ProductMono => (vec![r(a, b), c.at_most(e), r(zero, c), zero.at_most(b)], r(&(a * c), &(b * e))),
            Law::InverseMono => (vec![r(a, b), zero.below(a)], r(&(one / b), &(one / a))),
            Law::ExpMono => (vec![r(a, b)], r(&a.exp(), &b.exp())),
            Law::LogMono => (vec![r(a, b), zero.below(a)], r(&a.log(), &b.log())),
            Law::BaseMono => (vec![r(a, b), zero.at_most(a), zero.below(c)], r(&a.pow(c), &b.pow(c))),
            Law::BaseAntitone => (vec![r(a, b), zero.below(a), r(c, zero)], r(&b.pow(c), &a.pow(c))),
            Law::ExponentMono => (vec![r(a, b), r(one, c)], r(&c.pow(a), &c.pow(b))),
            Law::ExponentAntitone => (vec![r(a, b), zero.below(c), r(c, one)], r(&c.pow(b), &c.pow(a))),

            Law::AbsAbove => (vec![], a.at_most(a.abs()).and((-a).at_most(a.abs())).and(zero.at_most(a.abs()))),
            Law::AbsLeast => (vec![r(a, b), r(&-a, b)], r(&a.abs(), b)),
            Law::MaxAbove => (vec![], a.at_most(max).and(b.at_most(max))),
            Law::MaxLeast => (vec![r(a, c), r(b, c)], r(max, c)),
            Law::MinBelow => (vec![], min.at_most(a).and(min.at_most(b))),
            Law::MinGreatest => (vec![r(c, a), r(c, b)], r(c, min)),

            Law::Tangent => (vec![cos.differs(0)], Term::op(Op::Tan, [a.clone()]).equals(sin / cos)),
            Law::Pythagoras => (vec![], (sin.pow(2) + cos.pow(2)).equals(1)),
            Law::Reflection => (vec![], waves_are(-a, [-sin, cos.clone()])),
            Law::AngleSum => (vec![], waves_are(a + b, [sin * cos_b + cos * sin_b, cos * cos_b - sin * sin_b])),
            Law::Periodic => (vec![], waves_are(a + pi * 2 * n, [sin.clone(), cos.clone()])),
            Law::FloorBounds => (vec![], (a - 1).below(a.floor()).and(a.floor().at_most(a))),
            Law::GammaStep => (vec![zero.below(a)], gamma(a + 1).equals(a * gamma(a.clone()))),
            // DLMF 5.6.1.
            Law::Stirling => {
                let (gamma, near) = (gamma(a + 1), (pi * 2 * a).sqrt() * (a * a.log() - a).exp());
                (vec![zero.below(a)], near.below(&gamma).and(gamma.below(near * (one / (a * 12)).exp())))
            }
        };
        let body = Term::implication(premises, conclusion);
        Self::derive(body.variables().iter().rev().fold(body.clone(), |rest, var| Term::forall(var, &rest)), [])
    }
}
