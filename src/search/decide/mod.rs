//! Decides `forall ..., hypotheses implies claim` with no hints.
//!
//! | file | job |
//! |---|---|
//! | `rounds` | the order of the methods |
//! | `bisect`, `boxes`, `valley` | branch and bound, for the kernel's interval rule |
//! | `solver`, `inequality`, `prepare` | breaks down what boxes cannot close |
//! | `product`, `monotone`, `limit`, `integral` | its steps: factors and transforms, derivatives, ends, primitives |
//! | `squares`, `identities`, `telescope` | and sums of squares, the laws of the sine and of gamma, induction |
//! | `brackets` | and known bounds in place of a floor, gamma or a logarithm |
//! | `slopes`, `samples`, `factor`, `isolate`, `unknowns` | what it chooses steps by |
//! | `witness`, `descent` | short counterexamples |

mod bisect;
mod boxes;
mod brackets;
mod closed;
mod descent;
mod effort;
mod factor;
mod identities;
mod inequality;
mod integral;
mod isolate;
mod limit;
mod monotone;
mod numbers;
mod prepare;
mod product;
mod rounds;
mod samples;
mod slopes;
mod solver;
mod squares;
mod statement;
mod telescope;
mod unknowns;
mod valley;
mod witness;

use std::time::Duration;

use crate::kernel::Theorem;
use crate::num::Big;
use crate::term::{Name, Term};
use rounds::{QUICK_ROUNDS, ROUNDS, Search};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// In units of about one box. The verdict depends on this, and not on the machine.
    pub effort: u64,
    pub timeout: Option<Duration>,
}

impl Default for Limits {
    /// Several seconds' worth.
    fn default() -> Self {
        Self { effort: 700_000, timeout: None }
    }
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// A theorem with exactly the statement asked about.
    Proved(Theorem),
    /// The hypotheses hold at the witness and the claim is false there. The theorem is the statement's negation.
    Refuted { witness: Vec<(Name, Term)>, theorem: Theorem },
    /// The same, because `culprit`, a part of the claim at the witness, has no value.
    Undefined { witness: Vec<(Name, Term)>, culprit: Term, theorem: Theorem },
    /// The theorem is the statement with `false` for its claim.
    Vacuous(Theorem),
    /// `region` is the box that resisted most, if the search got as far as boxes.
    Undecided { region: Vec<(Name, Big)>, advice: String },
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Proved(_) => "proved",
            Self::Refuted { .. } => "refuted",
            Self::Undefined { .. } => "undefined",
            Self::Vacuous(_) => "vacuous",
            Self::Undecided { .. } => "undecided",
        }
    }
}

pub fn decide(statement: &Term, limits: Limits) -> Verdict {
    let mut search = Search::new(statement, limits);
    match search.run(ROUNDS) {
        Some(Verdict::Proved(theorem)) => search.vacuity().map_or(Verdict::Proved(theorem), Verdict::Vacuous),
        Some(verdict) => verdict,
        None => search.vacuity().map_or_else(|| search.undecided(), Verdict::Vacuous),
    }
}

/// The statement as a theorem, even if it holds only because its hypotheses cannot. It may have free variables.
pub fn prove(statement: &Term, limits: Limits) -> Option<Theorem> {
    let mut search = Search::new(statement, limits);
    match search.run(ROUNDS) {
        Some(Verdict::Proved(theorem)) => Some(theorem),
        Some(_) => None,
        None => search.opened.conclude(search.absurdity()?.by_contradiction(&search.opened.claim).ok()?),
    }
}

/// Checked values at which a closed statement fails, if some are easy to find.
pub fn counterexample(statement: &Term) -> Option<Vec<(Name, Term)>> {
    match Search::new(statement, Limits { effort: 2_000, timeout: None }).run(QUICK_ROUNDS)? {
        Verdict::Refuted { witness, .. } | Verdict::Undefined { witness, .. } => Some(witness),
        _ => None,
    }
}
