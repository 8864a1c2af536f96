//! Remainders and tails. A dropped one shows when a coarse enclosure misses a fine one.

use gpcert::kernel::Theorem;
use gpcert::kernel::enclose::Evaluator;
use gpcert::num::bump::{bump_decay, bump_ft, taylor};
use gpcert::num::{Big, Budget, Fast, Interval};

use crate::{assumed, term};

fn enclose(text: &str, bits: u32, operations: u64) -> Option<Big> {
    Evaluator::new(bits, &[], &Budget::new(operations)).enclose(&term(text)).ok().map(|found| found.range)
}

/// Wherever the work is cut off, what is left must be covered by a tail bound.
#[test]
fn a_sum_or_an_integral_cut_short_still_holds_its_value() {
    for (text, value) in [
        ("sum(1/k^2, k, 1, inf)", "pi^2 / 6"),
        ("sum(0.9^k, k, 0, inf)", "10"),
        ("sum(k * 0.9^k, k, 0, inf)", "90"),
        ("sum(1 / (k * (k + 1)), k, 1, inf)", "1"),
        ("sum(1 / (k * (k + 1)), k, 1, 20000)", "20000 / 20001"),
        ("sum((-0.5)^k, k, 1, inf)", "-1/3"),
        ("sum((-0.5)^floor(k / 2), k, 0, inf)", "4/3"),
        ("sum(atan(1 / (k^2 + k + 1)), k, 1, inf)", "pi / 4"),
        ("sum(1 / gamma(k), k, 1, inf)", "exp(1)"),
        ("integral(1 / (1 + t)^2, t, 0, inf)", "1"),
        ("integral(t * exp(-t), t, 4, inf)", "5 * exp(-4)"),
        ("integral(exp(-t^2), t, 4, inf)", "sqrt(pi) * erfc(4) / 2"),
        ("integral(erfc(t) * exp(t^2) / t^2, t, 4, inf)", "0.017370929822487874"),
        ("integral(t * sin(5000 * t), t, 0, 1)", "sin(5000) / 5000^2 - cos(5000) / 5000"),
        (
            "integral(exp(t) * sin(2000 * t)^2, t, 0, 1)",
            "(exp(1) - 1 - (exp(1) * (cos(4000) + 4000 * sin(4000)) - 1) / 16000001) / 2",
        ),
        ("sum(cos(k) * 0.999^k, k, 0, inf)", "(1 - 0.999 * cos(1)) / (1 - 1.998 * cos(1) + 0.999^2)"),
        ("integral((t - floor(t)) / t^3, t, 1, inf)", "1 - pi^2 / 12"),
        ("integral(log(log(t)) / (t * log(t)^2), t, exp(1), inf)", "1"),
        ("integral(log(t) / t^2, t, 1, inf)", "1"),
        ("integral(1 / (t * log(t)^2), t, exp(2), inf)", "1/2"),
        ("integral(1 / sqrt(t + t^2), t, 0, 1)", "2 * log(1 + sqrt(2))"),
        ("integral(t^4, t, 100, 101)", "(101^5 - 100^5) / 5"),
        ("integral(cos(5000*t) * exp(-(3000*t)^2), t, -1, 2)", "sqrt(pi) / 3000 * exp(-25/36)"),
        ("sum(1 / ((k - 300)^2 + 1/4), k, -inf, inf)", "2 * pi * (exp(pi) + 1) / (exp(pi) - 1)"),
        ("sum(exp(-9 * k^2), k, -10000, 10000)", "1 + 2 * exp(-9) + 2 * exp(-36)"),
        ("integral(abs(t - 0.3), t, 0, 1)", "0.29"),
        ("integral(max(t, 0.3), t, 0, 1)", "0.545"),
        ("integral(floor(3 * t) + t, t, 0, 1)", "1.5"),
        ("integral(1 / (t^2 + 0.01), t, -1, 1)", "20 * atan(10)"),
        ("integral(atan(t), t, 0, 3)", "3 * atan(3) - log(10) / 2"),
        ("integral(1 / t, t, 1, 3)", "log(3)"),
        ("integral(exp(t), t, 0, 1)", "exp(1) - 1"),
    ] {
        // One value is known only as a decimal, from mpmath.
        let value = enclose(value, 200, 1000).unwrap() + Big::between(-1e-16, 1e-16, 53);
        let effort = [10, 30, 100, 1000, 20_000].into_iter().flat_map(|work| [4, 10, 20, 50].map(|bits| (bits, work)));
        let found: Vec<_> = effort.filter_map(|(bits, work)| enclose(text, bits, work)).collect();
        assert!(found.iter().all(|range| range.intersect(&value).is_some()), "{text}: {found:?}");
    }
}

/// The budget is too small for a rule to follow the waves. Inside `max` they are hidden, and a rule does follow them.
#[test]
fn waves_of_every_shape_are_integrated_by_parts() {
    for shape in [
        "-S",
        "t - C",
        "S + 2*C",
        "t*S*C",
        "S/t",
        "S^2",
        "C^3",
        "(S + C)^3",
        "S^4",
        "S*C^2",
        "(C^2 - t)*(-S)*S",
        "S*sin(7000*t)*cos(2)",
    ] {
        let body = shape.replace('S', "sin(20000*t)").replace('C', "cos(20000*t)");
        let quick = enclose(&format!("integral({body}, t, 1, 2)"), 40, 2000).unwrap();
        let slow = enclose(&format!("integral(max({body}, -99), t, 1, 2)"), 30, 10_000_000).unwrap();
        assert!(quick.intersect(&slow).is_some() && quick.hull(&slow).width() < 1e-7, "{shape}: {quick:?} {slow:?}");
    }
}

/// The value is from mpmath. Only this many digits reach the remainder of Stirling's series.
#[test]
fn an_integral_of_gamma_to_infinity() {
    let found = enclose("integral(gamma(t) * exp(t) * t^(-3/2 - t), t, 4, inf)", 90, 1_000_000).unwrap();
    assert!(found.contains(&enclose("0.633223480432930919663175446213015783", 200, 10).unwrap()), "{found:.30?}");
}

#[test]
fn gamma_by_its_two_series() {
    for (text, x) in [("gamma(1/4)", 0.25), ("gamma(801/8)", 100.125)] {
        let value = Big::enclosing(rug::Float::with_val(53, x).gamma_ref(), 2300);
        assert!(enclose(text, 1600, 100).unwrap().contains(&value), "{text}");
        assert!(Big::between(x, x, 2048).gamma().unwrap().contains(&value), "{text}");
    }
}

#[test]
fn coarse_enclosures_of_h_hold_the_fine_ones() {
    let fine = |d, r: f64| bump_ft(d, &Big::between(r, r, 400)).unwrap();
    for (d, r) in [(1, 0.0), (1, 0.8), (2, 1.3), (3, 2.1)] {
        let value = fine(d, r);
        assert!((54..200).step_by(13).all(|bits| bump_ft(d, &Big::between(r, r, bits)).unwrap().contains(&value)));
        let narrow = bump_ft(d, &Big::between(r, r + 1e-7, 100)).unwrap();
        assert!(narrow.contains(&fine(d, r + 1e-7)));
    }
    // The series is summed a few bits short of a long radius, and a slope makes up the rest.
    let third = Big::int(1, 1000).div_int(3).mid();
    assert!(bump_ft(1, &third).unwrap().contains(&bump_ft(1, &third.with_bits(1200)).unwrap()));
    for (lo, hi) in [(0.76, 0.99), (0.9, 3.0), (0.7, f64::INFINITY), (2.9, 9.0)] {
        let range = bump_ft(1, &Fast::between(lo, hi, 53)).unwrap().to_big();
        assert!((0..20).map(|k| lo + f64::from(k) * (hi - lo).min(1.0) / 20.0).all(|r| range.contains(&fine(1, r))));
    }
    assert!(bump_ft(1, &Fast::between(300.0, 301.0, 53)).unwrap().to_big().contains(&fine(1, 300.3)));
    let slopes = taylor(1, &Fast::between(-0.3, 0.1, 53), 2).unwrap();
    assert!(slopes[1].lo_f64() < -0.1 && slopes[1].hi_f64() > 0.3);
    for (p, r) in [(1, 0.9), (2, 3.1), (3, 6.2)] {
        let bound = bump_decay::<Big>(1, p, 53).unwrap().div(&Big::between(r, r, 53).powu(2 * u64::from(p))).unwrap();
        assert!(fine(1, r).abs().certainly_le(&bound));
    }
}

fn lattice(sum: &str, tail: &Theorem, radius: f64) -> Option<Big> {
    let found = Evaluator::new(53, &[], &Budget::default()).lattice(&term(sum), tail, radius, 0.5).ok()?;
    assert_eq!(found.theorem.hypotheses(), tail.hypotheses());
    Some(found.range)
}

#[test]
fn a_lattice_sum_needs_its_own_tail_and_includes_it() {
    let tail = |power| assumed(&format!("forall r, 1 < r implies abs(1 / max(r, 1)^2) <= 1 / r^{power}"));
    let (points, cells) = ("lattice_sum(1 / max(r, 1)^2, r, 1)", "cell_sum(1 / max(r, 1)^2, r, 1)");
    for radius in [1.0, 1.49, 1.99, 8.0] {
        assert!(lattice(points, &tail(2), radius).unwrap().contains(&enclose("1 + pi^2/3", 64, 99).unwrap()));
        assert!(lattice(cells, &tail(2), radius).unwrap().contains(&enclose("pi^2 - 5", 64, 99).unwrap()));
    }
    assert!(lattice(points, &tail(2), 0.5).is_none());
    assert!(lattice("lattice_sum(1 / max(r, 1)^2, r, 3)", &tail(2), 4.0).is_none());
    assert!(lattice("lattice_sum(1 / max(r, 1), r, 1)", &tail(2), 4.0).is_none());

    let spike = "max(0, 1 - 1000 * abs(r - 0.3))";
    let tail = assumed(&format!("forall r, 1 < r implies abs({spike}) <= 0 / r^2"));
    let cells = lattice(&format!("cell_sum({spike}, r, 1)"), &tail, 1.0).unwrap();
    assert!(cells.contains(&cells.lift(1)));
}

/// Each hides kinks between two ends at which the same branch is taken, or near an end.
#[test]
fn kinks_and_jumps_are_integrated_to_many_digits() {
    for (text, value) in [
        ("integral(abs(t^2 - 1), t, -2, 2)", "4"),
        ("integral(abs(sin(t)), t, 1, 8)", "4 + cos(1) - cos(8)"),
        ("integral(abs(abs(t - 1/3) - 1/7), t, 0, 1)", "((4/21)^2 + (11/21)^2) / 2 + 1/49"),
        ("integral(floor(t^2), t, -2, 2)", "10 - 2*sqrt(2) - 2*sqrt(3)"),
        ("integral(max(exp(t), 2), t, 0, 1)", "2*log(2) + exp(1) - 2"),
        ("integral(if(t*(1 - t) < 0.21, 1, t), t, 0, 1)", "0.8"),
        ("integral(min(t, 1e-30), t, 0, 1)", "1e-30 - 5e-61"),
        ("integral(if(t < log(2), 1, 0), t, 0, 1)", "log(2)"),
    ] {
        let found = enclose(text, 400, 30_000).expect(text);
        assert!(found.intersect(&enclose(value, 500, 1000).unwrap()).is_some(), "{text}: {found:?}");
        assert!(found.accuracy() > 370.0, "{text}: {found:?}");
    }
}
