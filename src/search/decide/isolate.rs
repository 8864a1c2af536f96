//! Solves an equation for a variable by undoing operations. A solution is a guess, and may be undefined or wrong.

use num_traits::ToPrimitive;

use crate::kernel::calculus::derivative;
use crate::term::{Op, Term, Var};

/// Values of `x` at which `term` may vanish, the principal one last.
pub fn isolate(term: &Term, x: &Var) -> Vec<Term> {
    solve(term, x, 0.into()).unwrap_or_default()
}

fn solve(term: &Term, x: &Var, value: Term) -> Option<Vec<Term>> {
    if term.as_var() == Some(x) {
        return Some(vec![value]);
    }
    let (op, args) = term.as_op().filter(|_| term.mentions(x))?;
    let at_zero = |term: &Term| term.replace(&[(x.term(), 0.into())]);
    let (inner, value) = match (op, args) {
        (_, [u, v]) if u.mentions(x) && v.mentions(x) && degree(term, x) == Some(2) => {
            let [below, c, above] = [-1, 0, 1].map(|at| term.replace(&[(x.term(), at.into())]));
            let (a, b) = ((&above + &below) / 2 - &c, (above - below) / 2);
            let root = (b.pow(2) - &a * 4 * (c - value)).sqrt();
            return Some([-&root, root].map(|root| (root - &b) / (&a * 2)).into());
        }
        (_, [u, v]) if u.mentions(x) && v.mentions(x) => {
            let slope = derivative(term, x).filter(|slope| !slope.mentions(x))?;
            return Some(vec![(value - at_zero(term)) / slope]);
        }
        (Op::Neg, [u]) => (u, -&value),
        (Op::Exp, [u]) => (u, value.log()),
        (Op::Log, [u]) => (u, value.exp()),
        (Op::Abs, [u]) => return Some([solve(u, x, -&value)?, solve(u, x, value)?].concat()),
        (Op::Sqrt, [u]) => (u, value.pow(2)),
        (Op::Atan, [u]) => (u, Term::op(Op::Tan, [value])),
        (Op::Add, [u, v] | [v, u]) if u.mentions(x) => (u, value - v),
        (Op::Mul, [u, v] | [v, u]) if u.mentions(x) => (u, value / v),
        (Op::Sub, [u, v]) if u.mentions(x) => (u, value + v),
        (Op::Sub, [u, v]) => (v, u - value),
        (Op::Div, [u, v]) if u.mentions(x) => (u, value * v),
        (Op::Div, [u, v]) => (v, u / value),
        (Op::Pow | Op::PowInt, [u, v]) if v.mentions(x) => (v, value.log() / u.log()),
        (Op::Pow | Op::PowInt, [u, v]) => {
            let root = if value == Term::int(0) {
                value
            } else if *v == Term::int(2) {
                value.sqrt()
            } else {
                value.pow(Term::int(1) / v)
            };
            let even = v.as_rational().is_some_and(|n| n.is_integer() && !n.numer().bit(0));
            let negative = even.then(|| solve(u, x, -&root)).flatten();
            return Some([negative.unwrap_or_default(), solve(u, x, root)?].concat());
        }
        _ => return None,
    };
    solve(inner, x, value)
}

/// At least the degree of `term` in `x`, if it is a polynomial.
fn degree(term: &Term, x: &Var) -> Option<u32> {
    match term.as_op() {
        _ if !term.mentions(x) => Some(0),
        None => term.as_var().map(|_| 1),
        Some((Op::Neg, [u])) => degree(u, x),
        Some((Op::Div, [u, v])) if !v.mentions(x) => degree(u, x),
        Some((Op::Add | Op::Sub, [u, v])) => Some(degree(u, x)?.max(degree(v, x)?)),
        Some((Op::Mul, [u, v])) => degree(u, x)?.checked_add(degree(v, x)?),
        Some((Op::PowInt, [u, n])) => degree(u, x)?.checked_mul(n.as_rational()?.to_u32()?),
        _ => None,
    }
}
