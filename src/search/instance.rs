//! A theorem at given values of its variables.

use crate::kernel::{Rejection, Theorem};
use crate::term::{Node, Op, Term};

/// Gives each leading variable of `theorem` the value of its name, and has `prove` prove each premise on the way.
/// It stops at a variable that has no value.
pub fn instance<E: From<Rejection>>(
    theorem: &Theorem,
    values: &[(&str, Term)],
    prove: impl FnMut(&Term) -> Result<Theorem, E>,
) -> Result<Theorem, E> {
    specialise(theorem, |wanted| values.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value), prove)
}

/// The same, with the values in the order of the variables.
pub fn instance_in_order<'a, E: From<Rejection>>(
    theorem: &Theorem,
    values: impl IntoIterator<Item = &'a Term>,
    prove: impl FnMut(&Term) -> Result<Theorem, E>,
) -> Result<Theorem, E> {
    let mut values = values.into_iter();
    specialise(theorem, |_| values.next(), prove)
}

fn specialise<'a, E: From<Rejection>>(
    theorem: &Theorem,
    mut value_of: impl FnMut(&str) -> Option<&'a Term>,
    mut prove: impl FnMut(&Term) -> Result<Theorem, E>,
) -> Result<Theorem, E> {
    let mut rest = theorem.clone();
    loop {
        rest = match rest.statement().as_op() {
            Some((Op::Forall, [predicate]))
                if let Node::Lambda(binder, _) = predicate.node()
                    && let Some(value) = value_of(&binder.name) =>
            {
                rest.instantiate(value)?
            }
            Some((Op::Implies, [premise, _])) => rest.modus_ponens(&prove(premise)?)?,
            _ => return Ok(rest),
        };
    }
}
