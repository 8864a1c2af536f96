//! Decides claims that mention `zeta` or a lattice sum.
//!
//! Each such number becomes a variable that ranges over its enclosure. A claim about them for a short range of
//! integers is taken one integer at a time.

use super::{Embedded, bits_for_claim, bounds_for_claim, bounds_from, is_special, mentions_special};
use crate::kernel::{Rejection, Theorem};
use crate::search::decide::{self, Limits, Verdict};
use crate::search::evaluate;
use crate::search::instance::instance_in_order;
use crate::search::symbolic::{Lemmas, NoLemmas, Prover};
use crate::term::{Constant, Name, Op, Sort, Term, Var};

/// The most integers that are taken one at a time.
const MOST_CASES: i64 = 128;

/// [`decide::decide`], with the constants known.
pub fn decide(statement: &Term, limits: Limits) -> Verdict {
    if !mentions_special(statement) {
        return decide::decide(statement, limits);
    }
    if let Some(cases) = Cases::new(statement) {
        return cases.decide(limits).unwrap_or_else(undecided);
    }
    let general = General::new(&Embedded, statement);
    general.specialise(decide::decide(&general.statement, limits), statement).unwrap_or_else(undecided)
}

/// [`decide::prove`], with the constants known.
pub fn prove(lemmas: &dyn Lemmas, statement: &Term, limits: Limits) -> Option<Theorem> {
    if !mentions_special(statement) {
        return decide::prove(statement, limits);
    }
    if let Some(cases) = Cases::new(statement) {
        let proofs = cases.each().map(|(_, case)| prove(lemmas, &case, limits)).collect::<Option<Vec<_>>>()?;
        return cases.join(&proofs).ok();
    }
    let general = General::new(lemmas, statement);
    general.instance(decide::prove(&general.statement, limits)?).ok()?.restate(statement).ok()
}

fn undecided(_: Rejection) -> Verdict {
    let advice = "the enclosures of its constants do not decide it: look at them with `eval`".into();
    Verdict::Undecided { region: Vec::new(), advice }
}

/// A statement for all values within the enclosures of its constants.
struct General {
    statement: Term,
    /// `lo <= t and t <= hi`, in the order of the variables.
    facts: Vec<Theorem>,
}

fn bounded_term(fact: &Theorem) -> Term {
    fact.statement().conjuncts()[0].as_relation().expect("a lower bound").2.clone()
}

impl General {
    fn new(lemmas: &dyn Lemmas, statement: &Term) -> Self {
        let hides = |constant: &Constant| mentions_special(&constant.term()) && !is_special(&constant.term());
        let facts = bounds_from(lemmas, statement, bits_for_claim(statement)).into_iter();
        let facts: Vec<_> = facts.filter_map(|fact| fact.restate(&fact.statement().unfold(&hides)).ok()).collect();
        let vars: Vec<_> = facts.iter().map(|_| Var::new("constant", Sort::Real)).collect();
        let pairs: Vec<_> = facts.iter().map(bounded_term).zip(vars.iter().map(Var::term)).collect();
        let body = statement.unfold(&hides).replace(&pairs);
        let statement = facts.iter().zip(&vars).rev().fold(body, |rest, (fact, var)| {
            let bounds = fact.statement().conjuncts().into_iter().rev();
            Term::forall(var, &bounds.fold(rest, |rest, bound| bound.replace(&pairs).implies(rest)))
        });
        Self { statement, facts }
    }

    /// Puts the constants back into a theorem that starts as the statement does.
    fn instance(&self, theorem: Theorem) -> Result<Theorem, Rejection> {
        self.facts.iter().try_fold(theorem, |theorem, fact| {
            let bounds = fact.conjuncts();
            let theorem = theorem.instantiate(&bounded_term(fact))?.modus_ponens(&bounds[0].needs()[1])?;
            bounds.iter().try_fold(theorem, |rest, bound| rest.modus_ponens(bound))
        })
    }

    fn specialise(&self, verdict: Verdict, statement: &Term) -> Result<Verdict, Rejection> {
        let own = |mut witness: Vec<(Name, Term)>| witness.split_off(self.facts.len().min(witness.len()));
        Ok(match verdict {
            Verdict::Proved(theorem) => Verdict::Proved(self.instance(theorem)?.restate(statement)?),
            Verdict::Vacuous(theorem) => Verdict::Vacuous(self.instance(theorem)?),
            Verdict::Refuted { witness, .. } => {
                let witness = own(witness);
                Verdict::Refuted { theorem: self.refute(statement, &witness)?, witness }
            }
            Verdict::Undefined { witness, culprit, .. } => {
                let values = witness.iter().map(|(_, value)| value.clone());
                let culprit = culprit.replace(&values.zip(self.facts.iter().map(bounded_term)).collect::<Vec<_>>());
                let witness = own(witness);
                Verdict::Undefined { theorem: self.refute(statement, &witness)?, witness, culprit }
            }
            Verdict::Undecided { mut region, advice } => {
                region.retain(|(name, _)| &**name != "constant");
                Verdict::Undecided { region, advice }
            }
        })
    }

    /// A witness against the general statement counts only if it fails with the constants' true values too.
    fn refute(&self, statement: &Term, witness: &[(Name, Term)]) -> Result<Theorem, Rejection> {
        let facts = bounds_for_claim(statement);
        let evaluated =
            |claim: &Term| evaluate::closed_relation_given(claim, &facts).ok_or(Rejection::from("not by evaluation"));
        let values = witness.iter().map(|(_, value)| value);
        let rest = instance_in_order(&Theorem::assume(statement.clone())?, values, evaluated)?;
        evaluated(&rest.statement().negation())?.modus_ponens(&rest)?.discharge(statement)
    }
}

/// `forall n, first <= n implies n <= last implies claim`, where a constant in the claim depends on `n`.
struct Cases<'a> {
    statement: &'a Term,
    n: Var,
    first: i64,
    last: i64,
    claim: Term,
}

impl<'a> Cases<'a> {
    fn new(statement: &'a Term) -> Option<Self> {
        let (n, body) = statement.args_of::<1>(Op::Forall)?[0].open().filter(|(n, _)| *n.sort() == Sort::Int)?;
        let [lower, rest] = body.args_of(Op::Implies)?;
        let [upper, claim] = rest.args_of(Op::Implies)?;
        let end = |bound: &Term, side: usize| {
            let sides = bound.args_of::<2>(Op::Le).filter(|sides| sides[1 - side] == n.term())?;
            i32::try_from(sides[side].fold()?.floor().to_integer()).ok().map(i64::from)
        };
        let (first, last) = (end(lower, 0)?, end(upper, 1)?);
        let depends = claim.any(&mut |part| {
            part.mentions(&n) && (is_special(part) || part.definition().is_some() && mentions_special(part))
        });
        (depends && (0..MOST_CASES).contains(&(last - first))).then(|| Self {
            statement,
            n: n.clone(),
            first,
            last,
            claim: claim.clone(),
        })
    }

    fn each(&self) -> impl Iterator<Item = (Term, Term)> {
        let predicate = Term::lambda(&self.n, &self.claim);
        (self.first..=self.last).map(move |k| (Term::int(k), predicate.apply([Term::int(k)])))
    }

    fn decide(&self, limits: Limits) -> Result<Verdict, Rejection> {
        let (mut proofs, mut vacuous) = (Vec::new(), true);
        for (k, case) in self.each() {
            let named = |witness| [vec![(self.n.name().into(), k.clone())], witness].concat();
            match decide(&case, limits) {
                Verdict::Proved(theorem) => {
                    proofs.push(theorem);
                    vacuous = false;
                }
                Verdict::Vacuous(_) => proofs.push(prove(&Embedded, &case, limits).ok_or("a case is not proved")?),
                Verdict::Refuted { witness, theorem } => {
                    return Ok(Verdict::Refuted { witness: named(witness), theorem: self.refute(&k, &theorem)? });
                }
                Verdict::Undefined { witness, culprit, theorem } => {
                    let theorem = self.refute(&k, &theorem)?;
                    return Ok(Verdict::Undefined { witness: named(witness), culprit, theorem });
                }
                Verdict::Undecided { region, advice } => {
                    return Ok(Verdict::Undecided { region, advice: format!("for {} = {k}, {advice}", self.n.name()) });
                }
            }
        }
        let theorem = self.join(&proofs)?;
        Ok(if vacuous { Verdict::Vacuous(theorem) } else { Verdict::Proved(theorem) })
    }

    fn refute(&self, k: &Term, denial: &Theorem) -> Result<Theorem, Rejection> {
        let mut case = Theorem::assume(self.statement.clone())?.instantiate(k)?;
        // That `k` is defined, and its two bounds.
        for _ in 0..3 {
            let [premise, _] = case.statement().args_of(Op::Implies).ok_or("not an implication")?;
            case = case.modus_ponens(&evaluate::closed_relation(premise).ok_or("not in the range")?)?;
        }
        denial.modus_ponens(&case)?.discharge(self.statement)
    }

    /// If the claim fails at `n`, then `n` differs from each integer in turn, and so lies beyond the last.
    fn join(&self, proofs: &[Theorem]) -> Result<Theorem, Rejection> {
        let (n, predicate) = (self.n.term(), Term::lambda(&self.n, &self.claim));
        let (lower, upper) = (Term::int(self.first).at_most(&n), n.at_most(self.last));
        let denial = Theorem::assume(self.claim.negation())?;
        let from = |facts: &[&Theorem], goal: &Term| {
            let mut prover = Prover::new(&NoLemmas);
            facts.iter().for_each(|fact| prover.add(fact));
            prover.prove(goal).ok_or("the cases do not join")
        };
        let mut beyond = Theorem::assume(lower.clone())?;
        for (k, proof) in (self.first..).zip(proofs) {
            let within = Theorem::assume(n.at_most(k))?;
            let holds = proof.rewrite(&predicate, &from(&[&beyond, &within], &Term::int(k).equals(&n))?)?;
            let outside = denial.modus_ponens(&holds)?.discharge(within.statement())?;
            beyond = from(&[&outside], &Term::int(k + 1).at_most(&n))?;
        }
        let absurd = from(&[&beyond, &Theorem::assume(upper.clone())?], &Term::falsity())?;
        let claim = absurd.discharge(denial.statement())?.by_contradiction(&self.claim)?;
        claim.discharge(&upper)?.discharge(&lower)?.generalise(&self.n)?.restate(self.statement)
    }
}
