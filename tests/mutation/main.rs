//! Proof mutation. Each step of `proofs/` is altered; a mutant that the checker accepts must still be true.

#![allow(dead_code, unused_imports, reason = "the shared modules are used only in part")]

#[path = "../models/cases.rs"]
mod cases;
#[path = "../models/interpreter.rs"]
mod interpreter;
mod judge;
#[path = "../models/model.rs"]
mod model;
mod mutants;
#[path = "../models/quadrature.rs"]
mod quadrature;
#[path = "../../fuzz/src/lib.rs"]
mod targets;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use gpcert::library::Library;
use gpcert::syntax::ast::{self, ItemKind};
use gpcert::syntax::limits::STACK_BYTES;
use judge::{Finding, judge};
use rand::prelude::*;

/// A mutant that takes longer is given up, as `gpcert check` would give it up at its timeout.
const PATIENCE: Duration = Duration::from_secs(3);

/// Tells the worker's lines from those of the test harness, which shares its output.
const MARK: &str = "report: ";

/// Alters about `share` of the steps, from a given mutant of a given item on. Panics if a false one is accepted.
fn try_mutants(library: &Library, share: f64, from: (usize, usize), report: impl Fn(String)) {
    let seed: u64 = env::var("MUTATION_SEED").map_or(0, |seed| seed.parse().unwrap());
    let entries = library.entries().iter().enumerate().skip(from.0);
    for (item, entry) in entries.filter(|(_, entry)| !matches!(entry.item.kind, ItemKind::Axiom { .. })) {
        let mutants = mutants::of(&entry.item, share, &mut StdRng::seed_from_u64(seed << 32 | item as u64));
        for (index, mutant) in mutants.iter().enumerate().filter(|(index, _)| (item, *index) >= from) {
            assert!(library.check(entry).is_ok());
            report(format!("trying {item} {index} {}", mutant.kind));
            let finding = library.check_edited(entry, &mutant.item).ok().map(|checked| {
                assert_eq!(Some(checked.theorem.statement()), ast::statement(&mutant.item.block).as_ref());
                judge(mutant)
            });
            report(match finding {
                None => "was rejected".into(),
                Some(Finding::Holds) => "was accepted, and held".into(),
                Some(Finding::Untried) => "was accepted, and not tried".into(),
                Some(Finding::Fails(at)) => panic!("accepted in `{}`: {} fails at {at}", entry.item.name, mutant.claim),
            });
        }
    }
}

/// Does nothing unless [`campaign`] has started it. A search cannot be interrupted, but this process can.
#[test]
#[ignore = "run by the other tests"]
fn worker() {
    let Ok(order) = env::var("MUTATION_ORDER") else { return };
    let (share, from) = serde_json::from_str(&order).unwrap();
    let work = move || try_mutants(Library::embedded(), share, from, |line| println!("\n{MARK}{line}"));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).unwrap().join().unwrap();
}

/// Counts the mutants by kind and outcome.
fn campaign(share: f64) {
    let (mut tally, mut from) = (BTreeMap::<(String, String), usize>::new(), Some((0usize, 0usize)));
    while let Some(start) = from.take() {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["worker", "--ignored", "--nocapture"]).stdout(Stdio::piped());
        let mut worker = command.env("MUTATION_ORDER", serde_json::json!((share, start)).to_string()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(worker.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            let report = |line: String| line.strip_prefix(MARK).map(str::to_owned);
            output.lines().map_while(Result::ok).filter_map(report).try_for_each(|line| sender.send(line))
        });
        while let Ok(line) = lines.recv() {
            let ["trying", item, index, kind] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else { continue };
            let outcome = match lines.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => {
                    from = Some((item.parse().unwrap(), index.parse::<usize>().unwrap() + 1));
                    worker.kill().unwrap();
                    "was given up".into()
                }
                outcome => outcome.unwrap_or_default(),
            };
            println!("item {item}, mutant {index}: {kind} {outcome}");
            *tally.entry((kind.into(), outcome)).or_default() += 1;
            if from.is_some() {
                break;
            }
        }
        assert!(worker.wait().unwrap().success() || from.is_some(), "a false mutant was accepted, or a check panicked");
    }
    tally.iter().for_each(|((kind, outcome), count)| println!("{count:5} {kind} {outcome}"));
    for outcome in ["was rejected", "was accepted, and held"] {
        assert!(tally.keys().any(|key| key.1 == outcome), "no mutant {outcome}");
    }
}

#[test]
fn a_sample_of_mutants() {
    campaign(env::var("MUTATION_SHARE").map_or(0.01, |share| share.parse().unwrap()));
}

#[test]
#[ignore = "takes minutes"]
fn every_step() {
    campaign(1.0);
}

/// A false axiom stands in for an unsound kernel.
#[test]
#[should_panic(expected = "accepted in `step`")]
fn an_accepted_false_mutant_is_noticed() {
    let text = "axiom wrong \"none\"\n  for x\n  show sqrt(x^2) = x\n\
        theorem step\n  for x > 0\n  show sqrt(x^2) = x  by wrong\n";
    try_mutants(&Library::from_texts(&[("unsound.gp", text)]).unwrap(), 1.0, (0, 0), drop);
}
