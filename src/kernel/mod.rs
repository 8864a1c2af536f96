//! The kernel: the opaque [`Theorem`], and the rules that make one. Trusted.
//!
//! Only code below this module can build a theorem.
//!
//! | file | rules |
//! |---|---|
//! | `logic` | assumptions, axioms, `and`, `implies`, `forall`, cases, unfolding, rewriting |
//! | `defined` | when a term is defined |
//! | `laws` | signs and monotonicity of single operations, and identities of the sine and of gamma |
//! | `algebra` | equalities, by a normal form |
//! | `linear` | contradictions, from a weighted sum of facts |
//! | `interval` | a claim on a box, from a tree of splits |
//! | `calculus` | monotonicity from a derivative, induction on a sum, limits, integrals from antiderivatives |

mod algebra;
pub mod calculus;
mod defined;
pub mod enclose;
pub mod interval;
mod laws;
mod linear;
mod logic;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::term::{Name, SortError, Term};
pub use algebra::{Atom, Monomial, Normal, Oracle, Poly, Sign};
pub use laws::Law;
pub use linear::Fact;

/// A statement that follows from its hypotheses and axioms, for all defined values of its free variables.
#[derive(Clone, Debug)]
pub struct Theorem {
    statement: Term,
    hypotheses: Arc<BTreeSet<Term>>,
    axioms: Arc<BTreeSet<Axiom>>,
}

/// A closed statement taken on trust.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Axiom {
    pub name: Name,
    pub source: Name,
    pub statement: Term,
}

/// Why a rule did not apply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Rejection(pub String);

impl From<SortError> for Rejection {
    fn from(error: SortError) -> Self {
        Self(error.0)
    }
}

impl From<&str> for Rejection {
    fn from(reason: &str) -> Self {
        Self(reason.into())
    }
}

fn require(condition: bool, reason: &str) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(reason.into()) }
}

impl Theorem {
    pub fn statement(&self) -> &Term {
        &self.statement
    }

    /// The assumptions not yet discharged. A finished theorem has none.
    pub fn hypotheses(&self) -> &BTreeSet<Term> {
        &self.hypotheses
    }

    pub fn axioms(&self) -> &BTreeSet<Axiom> {
        &self.axioms
    }

    /// `statement`, resting on all that `premises` rest on.
    fn derive<'a>(statement: Term, premises: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut theorem = Self { statement, hypotheses: Arc::default(), axioms: Arc::default() };
        for premise in premises {
            merge(&mut theorem.hypotheses, &premise.hypotheses);
            merge(&mut theorem.axioms, &premise.axioms);
        }
        theorem
    }
}

fn merge<T: Ord + Clone>(into: &mut Arc<BTreeSet<T>>, more: &Arc<BTreeSet<T>>) {
    if into.is_empty() {
        *into = more.clone();
    } else if !Arc::ptr_eq(into, more) && !more.is_subset(into) {
        Arc::make_mut(into).extend(more.iter().cloned());
    }
}
