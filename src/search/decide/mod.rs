//! Decides `forall ..., hypotheses implies claim` with no hints.
//!
//! | file | job |
//! |---|---|
//! | `bisect`, `boxes`, `valley` | branch and bound, for the kernel's interval rule |
//! | `solver`, `inequality`, `prepare` | breaks down what boxes cannot close |
//! | `product`, `monotone`, `limit`, `integral` | its steps: factors and transforms, derivatives, ends, primitives |
//! | `slopes`, `samples`, `factor`, `isolate` | what it chooses steps by |
//! | `witness` | short counterexamples |

mod bisect;
mod boxes;
mod closed;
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
mod samples;
mod slopes;
mod solver;
mod squares;
mod statement;
mod telescope;
mod unknowns;
mod valley;
mod witness;

use std::time::{Duration, Instant};

use crate::kernel::Theorem;
use crate::num::{Big, FAST_BITS, Interval};
use crate::search::symbolic::{NoLemmas, Prover};
use crate::term::{Name, Op, Term};
use bisect::{Allowance, Trouble};
use boxes::{Attempt, Region, can_enclose, cost, has, on_boxes};
use effort::Effort;
use samples::Samples;
use solver::Solver;
use statement::Opened;
use witness::{Hunter, Witness};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// In units of about one box. The verdict depends on this, and not on the machine.
    pub effort: u64,
    pub timeout: Option<Duration>,
}

impl Default for Limits {
    /// Several seconds' worth.
    fn default() -> Self {
        Self { effort: 600_000, timeout: None }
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

enum Round {
    Boxes {
        bits: u32,
        allowance: Allowance,
    },
    /// More boxes, if the region is bounded and none was given up.
    MoreBoxes,
    Probe,
    Contacts,
    /// Steps, for a claim that boxes seldom close or that is slow to enclose.
    EarlySteps,
    Steps {
        detours: u32,
        effort: u64,
    },
}

const fn boxes(bits: u32, boxes: usize, grace: usize, patience: u32) -> Round {
    Round::Boxes { bits, allowance: Allowance { boxes, grace, patience } }
}

/// Cheap methods first, and each again with more room.
const ROUNDS: &[Round] = &[
    Round::EarlySteps,
    boxes(FAST_BITS, 2_000, 16, 1),
    boxes(128, 10_000, 4, 1),
    Round::Probe,
    Round::MoreBoxes,
    Round::Steps { detours: 0, effort: 20_000 },
    Round::Contacts,
    Round::Steps { detours: 1, effort: 60_000 },
    boxes(FAST_BITS, 60_000, 3_000, 4),
    boxes(256, 60_000, 600, 4),
    Round::Steps { detours: 3, effort: 120_000 },
    boxes(1024, 100_000, 200, 2),
    boxes(FAST_BITS, usize::MAX, 20_000, 8),
];

/// The rounds that a failed step of a proof can afford, in search of a counterexample.
const QUICK_ROUNDS: &[Round] = &[Round::Probe, boxes(FAST_BITS, 500, 100, 1)];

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

struct Search {
    opened: Opened,
    effort: Effort,
    /// For each part of the claim, its proof or what stood in the way.
    parts: Vec<(Term, Result<Theorem, Trouble<Region>>)>,
}

impl Search {
    fn new(statement: &Term, limits: Limits) -> Self {
        let opened = Opened::new(statement);
        let parts = opened.claim.conjuncts().into_iter().map(|part| (part.clone(), Err(Trouble::default()))).collect();
        let deadline = limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { opened, effort: Effort::new(limits.effort, deadline), parts }
    }

    fn run(&mut self, rounds: &[Round]) -> Option<Verdict> {
        for round in rounds {
            for part in 0..self.parts.len() {
                if let Some(Witness { values, theorem, undefined }) = self.advance(round, part) {
                    let witness = self.opened.vars().map(|var| var.name().into()).zip(values).collect();
                    return Some(match undefined {
                        Some(culprit) => Verdict::Undefined { witness, culprit, theorem },
                        None => Verdict::Refuted { witness, theorem },
                    });
                }
            }
            if let Some(claim) = self.assemble(&self.opened.claim) {
                return self.opened.conclude(claim).map(Verdict::Proved);
            }
        }
        None
    }

    fn assemble(&self, claim: &Term) -> Option<Theorem> {
        match claim.args_of(Op::And) {
            Some([a, b]) => Some(self.assemble(a)?.and(&self.assemble(b)?)),
            None => self.parts.iter().find(|(part, _)| part == claim)?.1.clone().ok(),
        }
    }

    /// Runs one round on one part of the claim.
    fn advance(&mut self, round: &Round, part: usize) -> Option<Witness> {
        let (claim, Err(trouble)) = &self.parts[part] else { return None };
        let hunter = || Hunter::new(&self.opened);
        self.effort.spend(1).then_some(())?;
        let proof = match *round {
            Round::Probe => return hunter()?.probe(),
            Round::MoreBoxes if trouble.stuck || trouble.endless => return None,
            Round::MoreBoxes => return self.advance(&boxes(FAST_BITS, 20_000, 16, 1), part),
            Round::Contacts => return hunter()?.beside_contacts(),
            Round::EarlySteps if claim.is_closed() || cost(claim) < 100 && claim.args_of::<2>(Op::Eq).is_none() => {
                return None;
            }
            Round::EarlySteps => self.by_steps(claim, 0, 10_000)?,
            Round::Steps { detours, effort } => self.by_steps(claim, detours, effort)?,
            Round::Boxes { .. } if claim.is_closed() && *claim != Term::falsity() => match closed::closed(claim) {
                Some(proof) => proof,
                None => return hunter()?.probe(),
            },
            Round::Boxes { bits, .. } if bits > FAST_BITS && !trouble.blurred => return None,
            Round::Boxes { bits, allowance } => {
                match on_boxes(&self.opened.given, claim, bits, allowance, &self.effort) {
                    Attempt::Proved(proof) => proof,
                    Attempt::Fails(point) => return hunter()?.near(&point),
                    Attempt::Open(trouble) => {
                        let guesses = trouble.boxes.iter().take(4).filter(|_| bits <= 256 && trouble.stuck);
                        let found =
                            hunter().and_then(|hunter| guesses.into_iter().find_map(|region| hunter.guess(region)));
                        self.parts[part].1 = Err(trouble);
                        return found;
                    }
                }
            }
        };
        self.parts[part].1 = Ok(proof);
        None
    }

    fn by_steps(&self, goal: &Term, detours: u32, effort: u64) -> Option<Theorem> {
        self.effort.share(effort, |effort| {
            let prover = &mut Prover::new(&NoLemmas);
            let mut solver = Solver {
                prover,
                given: Vec::new(),
                effort,
                detours,
                pending: Vec::new(),
                depth: 0,
                derivatives: 0,
                gambles: 0,
            };
            self.opened.hypotheses().for_each(|hypothesis| solver.assume(hypothesis));
            solver.holds(goal).or_else(|| (detours == 0).then(|| solver.prover.prove(goal))?)
        })
    }

    /// `false` from the hypotheses, unless a point is seen to meet them.
    fn absurdity(&self) -> Option<Theorem> {
        let falsity = Term::falsity();
        let met = Samples::new(&self.opened.given, &falsity, 1).is_some_and(|samples| !samples.is_empty());
        (!met).then(|| self.by_steps(&falsity, 1, 10_000))?
    }

    fn vacuity(&self) -> Option<Theorem> {
        (self.opened.claim != Term::falsity()).then(|| self.opened.close(self.absurdity()?))?
    }

    fn undecided(&self) -> Verdict {
        let open = self.parts.iter().find_map(|(claim, state)| Some((claim, state.as_ref().err()?)));
        let (claim, trouble) = open.map_or((&self.opened.claim, None), |(claim, trouble)| (claim, Some(trouble)));
        let region = trouble.and_then(|trouble| trouble.boxes.first()).cloned().unwrap_or_default();
        let far = region.iter().any(|(_, range)| range.abs().hi_f64() > 1e12);
        let advice = match trouble {
            _ if self.effort.is_late() => "the time ran out: raise the timeout, or narrow the ranges",
            _ if !can_enclose(claim) => "the claim has a part that cannot be enclosed: prove it in a proof file",
            _ if claim.is_closed() && has(claim, &[Op::Integral, Op::Sum]) => {
                "a sum or an integral may diverge, or the sides may be equal: look at each side with `eval`"
            }
            _ if claim.is_closed() => "the sides may be equal, or too large to compare: look at each side with `eval`",
            _ if far => "the claim resists far out: bound the range, or divide both sides by the largest term",
            Some(Trouble { stuck: true, .. }) => {
                "the sides touch here, or one is singular: leave this region out, or add a little slack"
            }
            _ => "there were too many boxes: narrow the ranges, add a little slack, or raise the effort",
        };
        let region = region.into_iter().map(|(var, range)| (var.name().into(), range)).collect();
        Verdict::Undecided { region, advice: advice.into() }
    }
}
