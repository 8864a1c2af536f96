//! Normal forms and weighted sums, with oracles that oblige, refuse and lie.

use gpcert::kernel::{Atom, Fact, Normal, Oracle, Poly, Sign, Theorem};
use gpcert::term::{Sort, Term, Var};
use num_rational::BigRational;

use crate::targets::generate::{Claim, RULES_OF_THUMB};
use crate::targets::kernel::{normal, verdicts};
use crate::targets::reference::Point;
use crate::{assumed, term, var};

/// Answers with a function, and normalises subterms honestly.
struct Answers<F>(F);

impl<F: FnMut(&Term) -> Option<Theorem>> Oracle for Answers<F> {
    fn condition(&mut self, statement: &Term) -> Option<Theorem> {
        self.0(statement)
    }

    fn variable(&mut self, sort: &Sort, _: &Term) -> Var {
        Var::new("k", sort.clone())
    }

    fn normal(&mut self, _: &[Term], term: &Term) -> Normal {
        Normal::of(term, self)
    }
}

fn silent() -> impl Oracle {
    Answers(|_: &Term| None)
}

/// Assumes these conditions when asked, and no others.
fn granting(conditions: &[&str]) -> impl Oracle + use<> {
    let conditions: Vec<_> = conditions.iter().map(|text| term(text)).collect();
    Answers(move |asked: &Term| Theorem::assume(asked.clone()).ok().filter(|_| conditions.contains(asked)))
}

fn equate(a: &str, b: &str, oracle: &mut dyn Oracle) -> Option<Theorem> {
    Theorem::algebra(&assumed(&format!("defined({a})")), &assumed(&format!("defined({b})")), oracle).ok()
}

#[test]
fn normal_forms_keep_their_values() {
    RULES_OF_THUMB.iter().for_each(|rule| normal::check(rule, 14));
}

/// Giving up would keep every value too.
#[test]
fn normal_forms_apply_the_laws_of_powers_and_logarithms() {
    let pairs = [
        ("2^(x + 1)", "2 * 2^x"),
        ("(x * y)^z", "x^z * y^z"),
        ("(x^y)^z", "x^(y * z)"),
        ("sqrt(4 * x)^3", "8 * x * sqrt(x)"),
        ("exp(x + y * log(x))", "exp(x) * x^y"),
        ("log(6 * x^2 / y)", "log(2) + log(3) + 2 * log(x) - log(y)"),
        ("abs(-2 * x * z)", "2 * x * abs(z)"),
        ("erf(0) + 2 * erfc(0)", "2"),
        ("1/x + 1/y", "(x + y) / (x * y)"),
        ("x / (x + y) + y / (x + y)", "1"),
        ("gamma(5/2) * sin(pi/6)", "3 * sqrt(pi) / 8"),
    ];
    for (a, b) in pairs {
        assert!(equate(a, b, &mut granting(&["0 < x", "0 <= x", "0 < y", "0 <= y"])).is_some(), "{a} = {b}");
    }
}

#[test]
fn a_power_of_zero_keeps_its_whole_exponent() {
    for (text, n) in [("0^(n + 1) = 1", -1), ("0^(n - 1) = 1", 1), ("0^(n + 1/2) = 0", 0)] {
        normal::check_at(&term(text), &Point(vec![(var("n"), n.into())]), true);
    }
    let exponent = Normal::of(&term("n + 1"), &mut silent()).poly().clone();
    let powers = vec![(Atom::Number(0.into()), exponent)];
    assert_eq!(Poly::product(powers.clone()).unwrap().terms()[0].0.powers(), powers);
}

#[test]
fn factoring_and_division_do_not_divide_by_zero() {
    for text in ["abs(x^m + x^n) = 0", "exp(m / (x*m + 1)) = 1", "exp(x / (x*n + 1)) = 1"] {
        for values in [[0, 1, 2], [0, 2, 1], [1, 1, 0]] {
            let point = Point(["x", "m", "n"].into_iter().zip(values).map(|(name, n)| (var(name), n.into())).collect());
            normal::check_at(&term(text), &point, true);
        }
    }
}

#[test]
fn a_body_is_normalised_under_no_more_than_its_range() {
    /// Notes what it is told of the bound variable, which it calls `z`.
    struct Notes(Vec<Term>);
    impl Oracle for Notes {
        fn condition(&mut self, asked: &Term) -> Option<Theorem> {
            granting(&["defined(x)", "defined(y)", "x <= 1"]).condition(asked)
        }
        fn variable(&mut self, _: &Sort, _: &Term) -> Var {
            var("z")
        }
        fn normal(&mut self, hypotheses: &[Term], asked: &Term) -> Normal {
            self.0.extend_from_slice(hypotheses);
            Normal::opaque(asked)
        }
    }
    for (text, range) in [
        ("integral(t, t, x, y)", vec![]),
        ("integral(t, t, x, 1)", vec!["x < z", "z < 1"]),
        ("integral(t, t, x, inf)", vec!["x < z"]),
        ("integral(t, t, -inf, y)", vec!["z < y"]),
        ("integral(t, t, inf, y)", vec![]),
        ("integral(t, t, x, -inf)", vec![]),
        ("integral(t, t, -inf, inf)", vec![]),
        ("lattice_sum(r, r, 1)", vec!["0 <= z"]),
    ] {
        let mut notes = Notes(Vec::new());
        Normal::of(&term(text), &mut notes);
        assert_eq!(notes.0, range.into_iter().map(term).collect::<Vec<_>>(), "{text}");
    }
}

#[test]
fn the_bound_variable_stays_inside() {
    let mut credulous =
        Answers(|asked: &Term| Theorem::assume(asked.clone()).ok().filter(|_| asked.as_relation().is_none()));
    assert!(Normal::of(&term("sum(2^k, k, 1, 2)"), &mut credulous).poly().term().is_closed());
}

#[test]
fn the_prover_accepts_a_rule_of_thumb_only_where_it_is_true() {
    let accepted = |sign: fn(&Term) -> Term| {
        let proved = |rule: &&Term| {
            let numbers = rule.variables().into_iter().filter(|var| var.sort().is_number());
            let hypotheses = numbers.map(|var| sign(&var.term())).collect();
            verdicts::symbolic(&Claim { hypotheses, conclusion: (*rule).clone() }.statement())
        };
        RULES_OF_THUMB.iter().filter(proved).count()
    };
    let counts = [accepted(|x| x.below(0)), accepted(|x| Term::int(0).at_most(x)), accepted(|x| Term::int(0).below(x))];
    assert!(counts[0] > 30 && counts[1] > 30 && counts[2] > counts[1], "{counts:?}");
}

#[test]
fn conditions_that_were_used_become_hypotheses() {
    assert!(equate("sqrt(x^2)", "x", &mut silent()).is_none());
    let theorem = equate("sqrt(x^2)", "x", &mut granting(&["0 < x"])).unwrap();
    assert_eq!(*theorem.hypotheses(), ["0 < x", "defined(x)", "defined(sqrt(x^2))"].map(term).into());
}

#[test]
fn an_answer_to_another_question_is_ignored() {
    assert!(equate("sqrt(x^2)", "x", &mut Answers(|_: &Term| Some(assumed("0 < 1")))).is_none());

    /// Gives the normal form of 1 for `x`, and `n` for every bound variable.
    struct Swaps;
    impl Oracle for Swaps {
        fn condition(&mut self, _: &Term) -> Option<Theorem> {
            None
        }
        fn variable(&mut self, _: &Sort, _: &Term) -> Var {
            var("n")
        }
        fn normal(&mut self, _: &[Term], asked: &Term) -> Normal {
            Normal::of(&if *asked == term("x") { 1.into() } else { asked.clone() }, &mut silent())
        }
    }
    assert!(equate("x", "1", &mut Swaps).is_none());
    let sums = ["sum(x, k, 1, 2)", "sum(1, k, 1, 2)"].map(|text| Normal::of(&term(text), &mut Swaps));
    assert_ne!(sums[0].poly(), sums[1].poly());
    for text in ["sum(n, k, 1, 2)", "integral(floor(t), t, 0, 1)"] {
        assert_eq!(Normal::of(&term(text), &mut Swaps).poly().term(), term(text));
    }
}

#[test]
fn a_condition_on_a_bound_variable_must_follow_from_its_range() {
    let positive =
        |asked: &Term| asked.as_relation().is_some_and(|(_, zero, k)| *zero == 0.into() && k.as_var().is_some());
    let mut oracle = Answers(|asked: &Term| Theorem::assume(asked.clone()).ok().filter(|_| positive(asked)));
    assert!(equate("sum(abs(k), k, m, n)", "sum(k, k, m, n)", &mut oracle).is_none());
}

#[test]
fn an_infinite_sum_or_an_integral_splits_only_into_defined_parts() {
    for (binder, limits) in [("sum", "1, inf"), ("integral", "1, 2")] {
        let over = |body: &str| format!("{binder}({body}, k, {limits})");
        let (whole, parts) = (over("f(k) + f(2*k)"), [over("f(k)"), over("f(2*k)")]);
        assert!(equate(&whole, &parts.join(" + "), &mut granting(&["defined(1)"])).is_none());
        // With x = 0 this converges whatever f is, so x stays inside.
        let scaled = Normal::of(&term(&over("x * f(k)")), &mut granting(&["defined(x)", "0 <= x", "defined(x^1)"]));
        assert_eq!(scaled.poly().atoms().len(), 1);
    }
}

#[test]
fn an_argument_is_normalised_only_if_it_is_defined() {
    assert!(equate("f(x / x)", "f(1)", &mut granting(&["defined(1)"])).is_none());
    assert!(equate("f(x / x)", "f(1)", &mut granting(&["defined(x / x)"])).is_none());
    assert!(equate("f(x / x)", "f(1)", &mut granting(&["defined(1)", "defined(x / x)"])).is_some());
}

fn fact(text: &str) -> Fact {
    Fact::from_relation(&assumed(text), &mut silent()).unwrap()
}

fn contradict(weighted: &[(&str, i64)]) -> Option<Theorem> {
    let weighted = weighted.iter().map(|(text, weight)| (fact(text), BigRational::from_integer((*weight).into())));
    Theorem::linear(&weighted.collect::<Vec<_>>()).ok()
}

#[test]
fn a_contradiction_needs_a_strict_fact_positive_weights_and_a_zero_sum() {
    assert_eq!(contradict(&[("x < y", 2), ("2*y <= 2*x", 1)]).unwrap().hypotheses().len(), 2);
    assert!(contradict(&[("x < y", 1), ("x = y", -1)]).is_some());
    assert!(contradict(&[("x <= y", 1), ("y <= x", 1)]).is_none());
    assert!(contradict(&[("x < y", 1), ("x <= y", -1)]).is_none());
    assert!(contradict(&[("x < y", 0)]).is_none());
    assert!(contradict(&[("x < y", 1), ("y != x", 1)]).is_none());
    assert!(contradict(&[("x < y", 1), ("y < z", 1)]).is_none());
}

#[test]
fn a_product_is_no_stronger_than_its_factors_and_rests_on_both() {
    let sign = |a, b| fact(a).times(&fact(b)).unwrap().sign();
    assert_eq!(sign("0 < x", "0 < y"), Some(Sign::Positive));
    assert_eq!(sign("0 < x", "0 <= y"), Some(Sign::NonNegative));
    assert_eq!(sign("0 != x", "0 < y"), Some(Sign::Any));
    assert_eq!(sign("0 < x", "0 = y"), None);

    let (y, one) = ([(Atom::Term(term("y")), Poly::int(1))], BigRational::from_integer(1.into()));
    assert!(fact("0 < x").times_powers(&y, &mut silent()).is_none());
    let weakened = fact("0 < x").times_powers(&y, &mut granting(&["0 <= y", "defined(y^1)"]));
    assert_eq!(weakened.unwrap().sign(), Some(Sign::NonNegative));
    let products = [fact("0 < x").times(&fact("0 < y")), fact("0 < x").times_powers(&y, &mut granting(&["0 < y"]))];
    for product in products {
        let absurd = Theorem::linear(&[(product.unwrap(), one.clone()), (fact("x * y <= 0"), one.clone())]).unwrap();
        assert_eq!(absurd.hypotheses().len(), 3);
    }
    let foreign = fact("0 < 1 / y^2").poly().terms()[0].0.clone();
    assert!(fact("0 < x").monomial(&foreign, &mut silent()).is_none());
    assert!(fact("0 < x").times_powers(&[(Atom::E, fact("0 < log(y)").poly().clone())], &mut silent()).is_none());
}
