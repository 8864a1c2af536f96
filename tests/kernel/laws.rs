//! The laws of order, and the rules of definedness.

use gpcert::kernel::{Law, Theorem};
use gpcert::search::evaluate;
use gpcert::term::Term;

use crate::targets::generate::counterexample;
use crate::{assert_true, assumed, term};

/// Lists the laws. The `match` fails to compile if one is missing.
macro_rules! laws {
    ($($law:ident)*) => {
        [$(Law::$law),*].map(|law| match law { $(Law::$law)|* => law })
    };
}

#[test]
fn every_law_is_true_and_its_premises_can_be_met() {
    let laws = laws!(
        Totality Antisymmetry Differs NotEqual IntegerGap PiPositive SumSign ProductSign QuotientSign ExpPositive
        PowPositive PowIntPositive PowNonNegative PowIntNonNegative SqrtSign SineSign CosineSign ProductMono InverseMono ExpMono
        LogMono BaseMono BaseAntitone ExponentMono ExponentAntitone AbsAbove AbsLeast MaxAbove MaxLeast MinBelow
        MinGreatest Tangent Pythagoras Reflection AngleSum Periodic FloorBounds GammaStep Stirling
    );
    for (law, strict) in laws.into_iter().flat_map(|law| [(law, false), (law, true)]) {
        let theorem = Theorem::law(law, strict);
        assert!(theorem.statement().is_closed() && theorem.hypotheses().is_empty());
        assert_true(&theorem);
        let (_, mut premises, claim) = theorem.statement().open_statement();
        premises.pop_if(|_| claim == term("false"));
        let never = premises.iter().fold(term("false"), |rest, premise| premise.implies(rest));
        assert!(counterexample(&never, 600).is_some(), "{law:?} is vacuous");
    }
}

/// The reference evaluator cannot tell `sin(pi)` from a small number, but exact arithmetic can.
#[test]
fn strict_signs_of_waves_leave_out_their_zeros() {
    for (law, zero) in
        [(Law::SineSign, "0"), (Law::SineSign, "pi"), (Law::CosineSign, "-pi/2"), (Law::CosineSign, "pi/2")]
    {
        let instance = Theorem::law(law, true).instantiate(&term(zero)).unwrap();
        let (_, premises, _) = instance.statement().open_statement();
        let fails = |premise: &Term| evaluate::decide(premise, &[]).unwrap().statement() == &premise.negation();
        assert!(premises.iter().filter(|premise| premise.as_relation().is_some()).any(fails), "{law:?} at {zero}");
    }
}

const PARTIAL: &[&str] = &[
    "x / y",
    "x^n",
    "x^y",
    "log(x)",
    "sqrt(x)",
    "gamma(x)",
    "tan(x)",
    "log(x) + 1/y",
    "exp(log(x))",
    "if(x < y, log(x), 1/y)",
    "sum(1/k, k, m, n)",
    "sum(log(x), k, m, n)",
    "sum(k, k, log(x), 1/y)",
];

#[test]
fn conditions_for_definedness_suffice_and_needs_follow() {
    for text in PARTIAL {
        let rules = Theorem::defined_if(&term(text));
        assert!(!rules.is_empty(), "{text}");
        rules.iter().chain(&assumed(&format!("defined({text})")).needs()).for_each(assert_true);
    }
}

#[test]
fn what_the_reference_cannot_read_has_the_stated_conditions() {
    let rules = |text| Theorem::defined_if(&term(text)).iter().map(|rule| rule.statement().clone()).collect::<Vec<_>>();
    for (text, conditions) in [
        ("tan(x)", "defined(x) implies cos(x) != 0"),
        ("bump_ft(n, x)", "defined(n) implies defined(x) implies 1 <= n"),
        ("bump_decay(m, n)", "defined(m) implies defined(n) implies 1 <= m implies 1 <= n"),
    ] {
        assert_eq!(rules(text), [term(&format!("{conditions} implies defined({text})"))]);
    }
    assert_eq!(
        *Theorem::law(Law::Tangent, false).statement(),
        term("forall a, cos(a) != 0 implies tan(a) = sin(a) / cos(a)")
    );
    for text in ["inf", "f(x)", "integral(t, t, 0, 1)", "sup(t, t, t < 0)", "cell_sum(0, r, 1)", "x < y"] {
        assert_eq!(rules(text), [], "{text}");
    }
}

#[test]
fn an_infinite_limit_is_not_said_to_be_defined() {
    for text in ["sum(2^-k, k, 0, inf)", "integral(exp(-t), t, 0, inf)"] {
        let needs = assumed(&format!("defined({text})")).needs();
        assert!(needs.iter().all(|need| *need.statement() != term("defined(inf)")), "{text}");
    }
}

#[test]
fn a_choice_equals_the_branch_taken() {
    Theorem::branches(&term("if(log(x) < y, 1/x, sqrt(y))")).unwrap().iter().for_each(assert_true);
}
