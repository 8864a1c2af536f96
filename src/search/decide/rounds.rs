//! The order in which the methods are tried on a claim, and what each is allowed.

use std::time::Instant;

use super::bisect::{Allowance, Trouble};
use super::boxes::{Attempt, Region, can_enclose, cost, has, on_boxes};
use super::effort::Effort;
use super::samples::Samples;
use super::solver::Solver;
use super::statement::Opened;
use super::witness::{Hunter, Witness};
use super::{Limits, Verdict, closed, descent};
use crate::kernel::Theorem;
use crate::num::{FAST_BITS, Interval};
use crate::search::symbolic::{NoLemmas, Prover};
use crate::term::{Op, Term};

pub enum Round {
    Boxes {
        bits: u32,
        allowance: Allowance,
    },
    /// More boxes, if the region is bounded and none was given up.
    MoreBoxes,
    Probe,
    /// Witnesses that meet the equations among the hypotheses.
    Surface,
    /// Witnesses from solving for a zero of a divisor or of the gap, and from going downhill.
    Solutions,
    Contacts,
    /// Boxes at a high precision, if rounding hides the answer at most points.
    Cancellation,
    /// Sums of squares, for a claim in so many variables that boxes are slow.
    EarlySquares,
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
pub const ROUNDS: &[Round] = &[
    Round::EarlySteps,
    boxes(FAST_BITS, 2_000, 16, 1),
    boxes(128, 10_000, 4, 1),
    Round::Probe,
    Round::Surface,
    Round::Cancellation,
    Round::EarlySquares,
    Round::MoreBoxes,
    Round::Steps { detours: 0, effort: 20_000 },
    Round::Solutions,
    Round::Contacts,
    Round::Steps { detours: 1, effort: 60_000 },
    boxes(FAST_BITS, 60_000, 3_000, 4),
    boxes(256, 60_000, 600, 4),
    Round::Steps { detours: 3, effort: 120_000 },
    boxes(1024, 100_000, 200, 2),
    boxes(FAST_BITS, usize::MAX, 20_000, 8),
];

/// The rounds that a failed step of a proof can afford, in search of a counterexample.
pub const QUICK_ROUNDS: &[Round] = &[Round::Probe, boxes(FAST_BITS, 500, 100, 1)];

pub struct Search {
    pub opened: Opened,
    effort: Effort,
    /// For each part of the claim, its proof or what stood in the way.
    parts: Vec<(Term, Result<Theorem, Trouble<Region>>)>,
}

impl Search {
    pub fn new(statement: &Term, limits: Limits) -> Self {
        let opened = Opened::new(statement);
        let parts = opened.claim.conjuncts().into_iter().map(|part| (part.clone(), Err(Trouble::default()))).collect();
        let deadline = limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { opened, effort: Effort::new(limits.effort, deadline), parts }
    }

    pub fn run(&mut self, rounds: &[Round]) -> Option<Verdict> {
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
            Round::Solutions => {
                let hunter = hunter()?;
                return hunter
                    .by_solving(claim)
                    .or_else(|| hunter.near(&descent::failing_point(&self.opened.given, claim)?));
            }
            Round::Cancellation => {
                let (_, a, b) = claim.as_relation().filter(|(op, ..)| *op != Op::Eq && trouble.blurred)?;
                Samples::new(&self.opened.given, claim, 16)?.is_blurred(&(b - a)).then_some(())?;
                return self.advance(&boxes(320, 30_000, 4, 1), part);
            }
            Round::EarlySquares if claim.variables().len() < 3 => return None,
            Round::EarlySquares => self.solve(0, 30_000, |solver| solver.by_squares(claim))?,
            Round::Surface => {
                let allowance = Allowance { boxes: 3_000, grace: 500, patience: 1 };
                let branches: [fn(Vec<Term>) -> _; 2] = [|mut roots| roots.pop(), |roots| roots.into_iter().next()];
                let mut hunters = branches.into_iter().flat_map(|choose| Hunter::on_branch(&self.opened, choose));
                return hunters.find_map(|hunter| hunter.on_surface(claim, allowance, &self.effort));
            }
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
        self.solve(detours, effort, |solver| {
            solver.holds(goal).or_else(|| (detours == 0).then(|| solver.prover.prove(goal))?)
        })
    }

    /// Runs `method` on a solver that knows the hypotheses.
    fn solve(&self, detours: u32, effort: u64, method: impl FnOnce(&mut Solver) -> Option<Theorem>) -> Option<Theorem> {
        self.effort.share(effort, |effort| {
            let prover = &mut Prover::new(&NoLemmas);
            let mut solver = Solver::new(prover, effort, detours);
            self.opened.hypotheses().for_each(|hypothesis| solver.assume(hypothesis));
            method(&mut solver)
        })
    }

    /// `false` from the hypotheses, unless a point is seen to meet them.
    pub fn absurdity(&self) -> Option<Theorem> {
        let falsity = Term::falsity();
        let met = Samples::new(&self.opened.given, &falsity, 1).is_some_and(|samples| !samples.is_empty());
        (!met).then(|| self.by_steps(&falsity, 1, 10_000))?
    }

    pub fn vacuity(&self) -> Option<Theorem> {
        (self.opened.claim != Term::falsity()).then(|| self.opened.close(self.absurdity()?))?
    }

    pub fn undecided(&self) -> Verdict {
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
