//! A second check, by Coq, of the numeric facts and the scalar steps that it can state and prove.
//!
//! `checked.txt` records which tactic of `prelude.v` proves which statement, so that nothing here needs Coq. A step
//! whose statement changes drops out of the record, and [`survey`] writes the script that makes it afresh.

mod steps;
mod translate;

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::Serialize;

use super::audit::equation_list;
use crate::library::Library;
use crate::num::decimal;
use crate::search::evaluate::enclose;
use crate::term::{Op, Term};
use steps::{Step, steps};

const PRELUDE: &str = include_str!("prelude.v");
/// Those of the prelude, cheapest first.
const TACTICS: &[&str] =
    &["by_lemma", "by_signs", "by_algebra", "by_logarithms", "by_monotonicity", "by_products", "by_intervals"];
/// Longer statements are not tried: their hypotheses can overflow Coq's stack, which ends the survey.
const LONGEST_STATEMENT: usize = 5000;
/// The digits to which Coq confirms values of h.
const DIGITS: usize = 10;

/// How many of the steps that carry an equation's number Coq proves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Coverage {
    pub checked: usize,
    pub steps: usize,
}

/// FNV-1a, which is the same in every version of Rust.
fn fingerprint(statement: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", statement.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

fn recorded_tactic(step: &Step) -> Option<&'static str> {
    static RECORD: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let entry = |line: &'static str| line.split(' ').next().zip(line.split(' ').nth(1));
        include_str!("checked.txt").lines().filter_map(entry).collect()
    });
    RECORD.get(fingerprint(step.statement.as_ref()?).as_str()).copied()
}

/// Those of the `wanted` equations of which [`script`] proves some step.
pub fn coverage(library: &Library, wanted: &RangeInclusive<u32>) -> BTreeMap<u32, Coverage> {
    let mut equations = BTreeMap::<u32, Coverage>::new();
    for step in steps(library, |tags| tags.iter().any(|tag| wanted.contains(tag))) {
        for tag in &step.tags {
            let coverage = equations.entry(*tag).or_default();
            coverage.steps += 1;
            coverage.checked += usize::from(recorded_tactic(&step).is_some());
        }
    }
    equations.retain(|number, coverage| coverage.checked > 0 && wanted.contains(number));
    equations
}

/// A Coq file that proves the recorded steps of `library`, and our enclosures of some values of h.
pub fn script(library: &Library) -> String {
    let mut text = format!("{PRELUDE}\n(** * Values of h, as gpcert encloses them *)\n{}", values_of_h());
    text += "\n(** * Steps of the proofs *)\n";
    for step in steps(library, |_| true) {
        if let (Some(statement), Some(tactic)) = (&step.statement, recorded_tactic(&step)) {
            let origin = format!("{} {}", step.place, equation_list(&step.tags)).replace(['*', '"'], "_");
            let _ = writeln!(
                text,
                "\n(* {} *)\nLemma {} : {statement}.\nProof. prepare. repeat split; {tactic}. Qed.",
                origin.trim_end(),
                step.name
            );
        }
    }
    text
}

/// A Coq file that tries the tactics on each scalar step, and prints the lines of `checked.txt`.
pub fn survey(library: &Library) -> String {
    let mut text = PRELUDE.to_string();
    for step in steps(library, |_| true) {
        let Some(statement) = step.statement.as_ref().filter(|text| text.len() <= LONGEST_STATEMENT) else { continue };
        let (seconds, fingerprint) = (if step.tags.is_empty() { 2 } else { 20 }, fingerprint(statement));
        let attempt = |tactic| {
            format!(
                "timeout {seconds} (solve [repeat split; {tactic}]); idtac \"{fingerprint} {tactic} {}\"",
                step.name
            )
        };
        let attempts: Vec<_> = recorded_tactic(&step).iter().chain(TACTICS).map(attempt).collect();
        let _ = writeln!(text, "\nGoal {statement}.\nprepare.\ntry first [{}].\nAbort.", attempts.join(" | "));
    }
    text
}

/// h is the integral of the bump against a weight: a cosine on the line, and at the origin the sphere's area.
fn values_of_h() -> String {
    let cases = [
        ("h0_line", 1, (0, 1), "2"),
        ("h0_plane", 2, (0, 1), "2 * PI * x"),
        ("h0_space", 3, (0, 1), "4 * PI * x ^ 2"),
        ("h_line_at_a_quarter", 1, (1, 4), "2 * cos (2 * PI * x / 4)"),
        ("h_line_at_a_half", 1, (1, 2), "2 * cos (2 * PI * x / 2)"),
    ];
    let lemma = |(name, d, (top, bottom), weight): (&str, i64, (i64, i64), &str)| {
        let value = enclose(&Term::op(Op::BumpFt, [d.into(), Term::int(top) / bottom]), 2 * DIGITS as u32, &[])
            .expect("h is defined");
        let (lo, hi) = decimal::outward(&value.range, DIGITS);
        format!("\nLemma {name} : bump_integral_between (fun x => {weight}) {lo} {hi}.\nProof. by_quadrature. Qed.\n")
    };
    cases.map(lemma).concat()
}
