//! The box rule closes true claims, and no certificate closes a false one.

use gpcert::kernel::Theorem;
use gpcert::kernel::interval::Certificate::{self, Excluded, Face, MeanValue, Plain};
use gpcert::kernel::interval::Problem;
use gpcert::num::{Big, Fast, Interval, Number};
use rug::Float;

use crate::{assumed, term};

fn split(var: usize, at: f64, halves: [Certificate; 2]) -> Certificate {
    Certificate::Split { var, at: Float::with_val(53, at), halves: halves.into() }
}

fn taylor(order: usize, centre: Option<&str>) -> Certificate {
    Certificate::Taylor { var: 0, order, centre: centre.map(term) }
}

fn convex(centre: &[&str]) -> Certificate {
    Certificate::Convex(centre.iter().map(|text| term(text)).enumerate().collect())
}

fn closes<I: Interval>(given: &str, claim: &str, certificate: &Certificate) -> bool {
    let problem = Problem::<I>::new(&assumed(given).conjuncts(), &term(claim), 53).unwrap();
    let theorem = Theorem::interval(&problem, certificate);
    theorem.inspect(|theorem| assert_eq!(*theorem.hypotheses(), [term(given)].into())).is_ok()
}

#[test]
fn each_kind_of_certificate_closes_something() {
    for (given, claim, certificate) in [
        ("0 <= x and x <= 1", "x^2 <= 1", Plain),
        ("-1 <= x and x <= 1", "0 <= x * x", Plain),
        ("0 <= x and x <= 1", "x - x^2 <= 0.8", MeanValue),
        ("-1 <= x and x <= 1", "1 + x <= exp(x)", taylor(2, Some("0"))),
        ("0 <= x and x <= 1", "x - x^2 <= 0.25", taylor(2, None)),
        ("0 <= x and x <= 1", "x <= 2*x", Face(Plain.into())),
        ("-2 <= x and x <= -1 and x^2 < 0.5", "false", Excluded),
        ("0 <= n and n <= 1", "n^2 = n", split(0, 0.0, [Plain, Plain])),
        ("-1 <= x and x <= 1 and defined(sqrt(x))", "sqrt(x) <= 1", Plain),
        ("-1 <= x and x <= 1 and -1 <= y and y <= 1", "x^2 + y^2 + x*y >= 0", convex(&["0", "0"])),
        ("0.25 <= n and n <= 0.75", "false", Plain),
    ] {
        assert!(closes::<Fast>(given, claim, &certificate) && closes::<Big>(given, claim, &certificate), "{claim}");
    }
}

#[test]
fn no_certificate_closes_a_false_claim() {
    let expansions =
        (1..5).flat_map(|order| [None, Some("0"), Some("1"), Some("1.2")].map(|centre| taylor(order, centre)));
    let leaves: Vec<_> = [Excluded, Plain, MeanValue].into_iter().chain(expansions).collect();
    let mut certificates = leaves.clone();
    certificates.extend([&["0"][..], &["1.2"], &["0", "0"]].map(convex));
    certificates.extend(leaves.iter().map(|leaf| Face(leaf.clone().into())));
    for (at, a, b) in [0.0, 0.5].into_iter().flat_map(|at| (0..9).map(move |pair| (at, pair / 3, pair % 3))) {
        certificates.push(split(0, at, [leaves[a].clone(), leaves[b].clone()]));
    }
    let (unit, both) = ("0 <= x and x <= 1", "-1 <= x and x <= 1");
    for (given, claim) in [
        (unit, "0 < x"),
        (unit, "x <= 0.75"),
        (unit, "0.25 <= x"),
        (unit, "x = 0"),
        (unit, "0 = x"),
        (unit, "x + abs(x - 1.1) >= 1.2"),
        (unit, "x^2 - x >= -0.24"),
        (unit, "x - x^2 >= 0.1"),
        (unit, "(x - 1.2)^2 + 1 >= 1 + 2 * max(0, 1.1 - x)"),
        (unit, "x != 1"),
        (unit, "x != 0.5"),
        (unit, "x - x^2 <= 0.24"),
        (unit, "x^3 <= 0.9"),
        (unit, "exp(x) <= 2.7"),
        (unit, "0 <= 1 / x"),
        (unit, "log(x) <= 0"),
        (unit, "defined(1 / x)"),
        (unit, "0 <= exp(log(x))"),
        (unit, "floor(x) <= 0.5"),
        (unit, "if(log(x) <= 0, 1, -1) > 0"),
        (unit, "if(x < 0.9, 1, -1) > 0"),
        (unit, "false"),
        (both, "0 <= sqrt(x)"),
        (both, "0 <= x^3"),
        (both, "abs(x) >= 0.1"),
        (both, "max(x, 0) <= 0.5"),
        ("0 <= x and x <= 1 and x^2 >= 0.25", "x >= 0.75"),
        ("0 <= x and x <= 1 and x != 0", "x <= 0"),
        ("0 <= x and x <= 1 and x^2 = 0", "x > 0"),
        ("0 <= x and x <= 1 and x^2 <= 0", "x > 0"),
        ("0 <= x and x <= 1 and defined(x)", "log(x) <= x"),
        ("0 <= x and x <= 1 and defined(if(log(x) <= 0, 1, -1))", "if(log(x) <= 0, 1, -1) > 0"),
        ("0 <= x and x <= 1 and 0 <= y and y <= 1", "x * y + y <= 1.9"),
        ("-1 <= x and x <= 1 and -1 <= y and y <= 1", "x^2 + y^2 + 3*x*y >= 0"),
        ("-1 <= x and x <= 1 and -1 <= y and y <= 1", "x^2 + y^2 + x*y + x - y >= -0.9"),
        ("x <= 0", "-5 <= x"),
        ("0.5 <= n and n <= 1.5", "n != 1"),
        ("0 <= n and n <= 2", "n != 1"),
        ("0 <= n and n <= 2", "(-1)^n >= 0"),
    ] {
        let accepts = |proof: &&Certificate| closes::<Fast>(given, claim, proof) || closes::<Big>(given, claim, proof);
        let accepted = certificates.iter().find(accepts);
        assert!(accepted.is_none(), "{claim} given {given}, by {accepted:?}");
    }
}

#[test]
fn only_the_two_tiers_are_trusted() {
    assert!(Problem::<Number>::new(&[], &term("0 < 1"), 53).is_err());
}

/// A power is smooth in its base alone, so an integer exponent has no expansion.
#[test]
fn only_a_real_variable_of_the_box_is_expanded() {
    for (given, claim, var) in [("0 <= n and n <= 1", "n <= 2", 0), ("0 <= x and x <= 1", "x <= 2", 1)] {
        assert!(!closes::<Fast>(given, claim, &Certificate::Taylor { var, order: 2, centre: None }));
        assert!(!closes::<Fast>(given, claim, &Certificate::Convex(vec![(var, term("0"))])));
    }
}
