//! Takes `forall ..., hypotheses implies claim` apart, and puts theorems about the parts together again.

use super::closed::closed;
use crate::kernel::enclose::Failure;
use crate::kernel::{Rejection, Theorem};
use crate::num::Fault;
use crate::search::evaluate::{closed_relation, enclose};
use crate::search::instance::instance_in_order;
use crate::term::{Op, Term, Var};

enum Introduction {
    Variable(Var),
    Hypothesis(Term),
}

/// A statement with its definitions unfolded and its variables free.
pub struct Opened {
    pub statement: Term,
    introductions: Vec<Introduction>,
    /// Each part of each hypothesis, assumed.
    pub given: Vec<Theorem>,
    pub claim: Term,
}

impl Opened {
    pub fn new(statement: &Term) -> Self {
        let (mut introductions, mut given, mut claim) = (Vec::new(), Vec::new(), statement.unfold(&|_| true));
        loop {
            if let Some((var, body)) = claim.args_of(Op::Forall).and_then(|[predicate]| predicate.open()) {
                introductions.push(Introduction::Variable(var));
                claim = body;
            } else if let Some([hypothesis, rest]) = claim.args_of(Op::Implies).cloned() {
                given.extend(Theorem::assume(hypothesis.clone()).iter().flat_map(Theorem::conjuncts));
                introductions.push(Introduction::Hypothesis(hypothesis));
                claim = rest;
            } else {
                return Self { statement: statement.clone(), introductions, given, claim };
            }
        }
    }

    pub fn vars(&self) -> impl Iterator<Item = &Var> {
        self.introductions
            .iter()
            .filter_map(|step| if let Introduction::Variable(var) = step { Some(var) } else { None })
    }

    pub fn hypotheses(&self) -> impl Iterator<Item = &Term> {
        self.introductions
            .iter()
            .filter_map(|step| if let Introduction::Hypothesis(term) = step { Some(term) } else { None })
    }

    /// Discharges the hypotheses and binds the variables.
    pub fn close(&self, theorem: Theorem) -> Option<Theorem> {
        self.introductions.iter().rev().try_fold(theorem, |theorem, step| match step {
            Introduction::Variable(var) => theorem.generalise(var).ok(),
            Introduction::Hypothesis(hypothesis) => theorem.discharge(hypothesis).ok(),
        })
    }

    /// The statement itself, from its claim.
    pub fn conclude(&self, claim: Theorem) -> Option<Theorem> {
        self.close(claim)?.restate(&self.statement).ok()
    }

    /// The statement's negation, if the hypotheses hold and the claim fails at these values of the variables. With it
    /// comes the part of the claim that has no value there, if that is why.
    pub fn refute(&self, values: &[Term]) -> Option<(Theorem, Option<Term>)> {
        let assumed = Theorem::assume(self.statement.clone()).ok()?;
        let unfolded = assumed.restate(&self.statement.unfold(&|_| true)).ok()?;
        let instance =
            instance_in_order(&unfolded, values, |premise| closed(premise).ok_or(Rejection::from("unmet"))).ok()?;
        let mut needs = instance.conjuncts().into_iter().flat_map(|part| part.needs());
        let (absurd, culprit) = match needs.find_map(|need| undefined(&need)) {
            Some((absurd, culprit)) => (absurd, Some(culprit)),
            None => (contradict(&instance)?, None),
        };
        Some((absurd.discharge(&self.statement).ok()?, culprit))
    }
}

/// `false`, from a closed theorem that does not hold.
fn contradict(theorem: &Theorem) -> Option<Theorem> {
    closed(&theorem.statement().negation())?.modus_ponens(theorem).ok()
}

/// `false`, from a theorem that a closed term is defined, and the part of it that is not.
fn undefined(defined: &Theorem) -> Option<(Theorem, Term)> {
    let [term] = defined.statement().args_of(Op::Defined).filter(|_| closed_relation(defined.statement()).is_none())?;
    let Failure { fault, culprit } = enclose(term, 1, &[]).err()?;
    if fault == Fault::Undefined {
        return Some((contradict(defined)?, culprit));
    }
    // No enclosure shows that a divisor such as `exp(log(2)) - 2` is zero, but algebra may.
    let mut needs = vec![defined.clone()];
    while let Some(need) = needs.pop() {
        match need.statement().args_of(Op::Defined) {
            Some([part]) if *part == culprit => {
                let mut conditions = need.needs().into_iter().filter(|need| need.statement().as_relation().is_some());
                return Some((conditions.find_map(|condition| contradict(&condition))?, culprit));
            }
            Some([part]) if part.any(&mut |inner| *inner == culprit) => needs = need.needs(),
            _ => {}
        }
    }
    None
}
