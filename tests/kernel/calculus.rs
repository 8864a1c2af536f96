//! Derivatives, limits, and the exact statements of the rules built on them.

use gpcert::kernel::Theorem;
use gpcert::kernel::calculus::derivative;
use gpcert::search::evaluate;
use gpcert::term::Term;

use crate::targets::kernel::calculus::assert_derivative;
use crate::targets::reference::Point;
use crate::{assert_true, term, var};

#[test]
fn derivatives_agree_with_difference_quotients() {
    let unary = ["-", "exp", "log", "sqrt", "abs", "sin", "cos", "tan", "atan", "erf", "erfc"];
    let binary = ["+", "-", "*", "/", "^"];
    let mut texts: Vec<_> = unary.iter().map(|name| format!("{name}(2*x - 1)")).collect();
    texts.extend(binary.iter().map(|symbol| format!("(x^2 + 1) {symbol} (3*x)")));
    texts.extend(["min(x, x^2)", "max(x, x^2)", "(2*x)^n", "x^-2", "abs(x)^0.5", "sqrt(x^2)"].map(String::from));
    for text in texts {
        assert!(derivative(&term(&text), &var("x")).is_some(), "{text}");
        assert_derivative(&term(&text), &var("x"), 30);
    }
}

#[test]
fn derivatives_of_integrals_and_of_h() {
    let at_one = |text: &str| derivative(&term(text), &var("x")).unwrap().replace(&[(term("x"), 1.into())]).fold();
    assert_eq!(at_one("integral(t + 1, t, 0, 2*x)"), term("6").fold());
    assert_eq!(at_one("integral(t + 1, t, 2*x, 0)"), term("-6").fold());
    assert_eq!(derivative(&term("bump_ft(n, x)"), &var("x")), Some(term("pi * -2 * x * bump_ft(n + 2, x)")));
}

#[test]
fn a_derivative_is_undefined_at_a_kink() {
    for text in ["abs(x - 1)", "min(x, 1)", "max(x, x^2)", "sqrt((x - 1)^2)", "abs(x - 1)^2"] {
        let defined = derivative(&term(text), &var("x")).unwrap().replace(&[(term("x"), 1.into())]).defined();
        assert_eq!(evaluate::decide(&defined, &[]).unwrap().statement(), &defined.negation(), "{text}");
    }
}

#[test]
fn what_may_jump_has_no_derivative() {
    for text in [
        "floor(x)",
        "if(x < 0, 0, 1)",
        "f(x)",
        "2^floor(x)",
        "x^floor(x)",
        "bump_ft(floor(x), x)",
        "integral(1/t, t, x, 2*x)",
        "integral(floor(t), t, 0, x)",
        "integral(x * t, t, 0, x)",
    ] {
        assert_eq!(derivative(&term(text), &var("x")), None, "{text}");
    }
}

/// The limit at infinity, if the rule finds one and its conditions on numbers hold.
fn limit(body: &str) -> Option<Term> {
    let rule = Theorem::limit(&term(&format!("fn t => {body}")), &term("y"), &term("z")).ok()?;
    let (_, premises, claim) = rule.statement().open_statement();
    assert_eq!(premises[..2], [term("defined(y)"), term(&format!("forall t, y < t implies {body} <= z"))]);
    let holds = premises[2..].iter().all(|condition| Point::default().truth(condition) == Some(true));
    holds.then(|| claim.as_relation().unwrap().1.clone())
}

fn is_close(value: Term, expected: &str) -> bool {
    Point::default().truth(&(value - term(expected)).abs().below(term("1e-50"))) == Some(true)
}

#[test]
fn limits_at_infinity() {
    for (body, value) in [
        ("(2*t + 1) / (t - 3)", "2"),
        ("sqrt(4*t^2 + t) / t", "2"),
        ("(t * log(t)) / (3 * t * log(t) + t)", "1/3"),
        ("log(t^3) / log(t)", "3"),
        ("log(t)^2 / sqrt(t)", "0"),
        ("sqrt(log(t))^2 / log(t)", "1"),
        ("t^5 * exp(-t)", "0"),
        ("sin(t) / t", "0"),
        ("atan(t)", "pi/2"),
        ("atan(-t)", "-pi/2"),
        ("erf(-t) + 3 * erf(t)", "2"),
        ("erfc(t) + erfc(-t)", "2"),
        ("exp(t * log(0.5))", "0"),
        ("exp(1 + 1/t)", "exp(1)"),
        ("min(t, 3*t) / abs(-t)", "1"),
        ("integral(exp(-s), s, t, inf)", "0"),
    ] {
        assert!(limit(body).is_some_and(|limit| is_close(limit, value)), "{body}");
    }
}

#[test]
fn no_limit_is_claimed_where_leading_terms_cancel_or_there_is_none() {
    for body in [
        "t",
        "log(t)",
        "sin(t)",
        "exp(t)",
        "2^t",
        "floor(1 - 1/t)",
        "t * exp(-log(t))",
        "1 / ((t + 1) - t) * t",
        "((t + 1) - t)^-1 * t",
        "log((t + 1) - t) / log(t)",
        "exp((t + 1) - t)",
        "atan((t + 1) - t)",
        "erfc((t + 1) - t)",
        "log(1 / t + 0)",
        "integral(t * exp(t - s), s, t, inf)",
        "integral(exp(-s), s, -t, inf)",
        "integral(1, s, t, 0)",
    ] {
        assert_eq!(limit(body), None, "{body}");
    }
}

#[test]
fn the_mean_value_theorem_as_stated() {
    let rule =
        |rising, strict| Theorem::monotone(&term("fn t => log(t)"), &term("x"), &term("y"), rising, strict).unwrap();
    let stated = |order, slope, conclusion| {
        term(&format!(
            "x {order} y implies defined(log(x)) implies defined(log(y)) implies \
             (forall t, x < t implies t < y implies defined(log(t)) and {slope}) implies {conclusion}"
        ))
    };
    assert_eq!(*rule(true, true).statement(), stated("<", "0 < 1/t", "log(x) < log(y)"));
    assert_eq!(*rule(false, false).statement(), stated("<=", "1/t <= 0", "log(y) <= log(x)"));
    assert!(Theorem::monotone(&term("fn k: int => k"), &term("m"), &term("n"), true, true).is_err());
}

#[test]
fn the_fundamental_theorem_as_stated() {
    let rule = |integral, nonnegative| Theorem::antiderivative(&term(integral), &term("fn t => log(t)"), nonnegative);
    let ends = "defined(x) implies defined(log(x)) implies defined(y) implies defined(log(y)) implies x <= y implies";
    let inside = "forall t, x < t implies t < y implies";
    let (integral, result) = ("integral(f(t), t, x, y)", "integral(f(t), t, x, y) = log(y) - log(x)");
    let stated =
        format!("{ends} defined({integral}) implies ({inside} defined(log(t)) and 1/t = f(t)) implies {result}");
    assert_eq!(*rule(integral, false).unwrap().statement(), term(&stated));
    let stated = format!("{ends} ({inside} (defined(log(t)) and 1/t = f(t)) and 0 <= f(t)) implies {result}");
    assert_eq!(rule(integral, true).unwrap().statement().to_string(), term(&stated).to_string());
    assert!(rule("integral(1/t, t, 1, inf)", true).is_err());

    let whole_line =
        Theorem::antiderivative(&term("integral(1 / (1 + t^2), t, -inf, inf)"), &term("fn t => atan(t)"), true);
    assert!(is_close(whole_line.unwrap().statement().open_statement().2.as_relation().unwrap().2.clone(), "pi"));
}

#[test]
fn induction_on_a_sum_is_true_and_needs_integer_limits() {
    let rule = |sum, bound, head, upper| Theorem::telescope(&term(sum), &term(bound), head, upper);
    let stated = "m + 1 <= n implies 0 + f(m + 0) + f(m + 1) <= (m + 1)^2 implies \
        (forall k: int, m + 1 < k implies k <= n implies (k - 1)^2 + f(k) <= k^2) implies sum(f(k), k, m, n) <= n^2";
    assert_eq!(*rule("sum(f(k), k, m, n)", "fn k: int => k^2", 2, true).unwrap().statement(), term(stated));
    for (head, upper) in [(0, true), (0, false), (1, true), (1, false), (3, false)] {
        assert_true(&rule("sum(2*k + y, k, m, n)", "fn k: int => k^2 + k + x", head, upper).unwrap());
    }
    assert!(rule("sum(1, k, x, n)", "fn k: int => k", 1, true).is_err());
    assert!(rule("sum(1, k, m, inf)", "fn k: int => k", 1, true).is_err());
    assert!(rule("sum(1, k, m, n)", "x", 1, true).is_err());
}
