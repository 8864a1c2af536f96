//! Proof by cases, from the kernel's rule of contradiction.

use crate::kernel::{Rejection, Theorem};
use crate::term::Op;

/// `goal`, from `P implies goal` and `not P implies goal`.
pub fn either_way(holds: &Theorem, fails: &Theorem) -> Result<Theorem, Rejection> {
    let [condition, goal] = holds.statement().args_of(Op::Implies).ok_or("not an implication")?;
    let denial = Theorem::assume(goal.negation())?;
    let excluded =
        denial.modus_ponens(&holds.modus_ponens(&Theorem::assume(condition.clone())?)?)?.discharge(condition)?;
    denial.modus_ponens(&fails.modus_ponens(&excluded)?)?.discharge(denial.statement())?.by_contradiction(goal)
}
