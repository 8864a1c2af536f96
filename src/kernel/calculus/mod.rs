//! The mean value theorem, induction on a sum, passing to a limit, and the fundamental theorem of calculus.
//!
//! Each rule returns an implication, and its premises are left to other rules. A function is a `fn` of one real.

mod derivative;
mod limit;

pub use derivative::derivative;

use super::{Rejection, Theorem, require};
use crate::term::{Op, Sort, Term, Var};

/// A fresh variable and the function's value at it.
fn open(function: &Term) -> Result<(Var, Term), Rejection> {
    let (x, value) = function.open().filter(|_| function.stands_alone()).ok_or("not a function")?;
    require(*x.sort() == Sort::Real && value.sort().is_number(), "not a real function")?;
    Ok((x, value))
}

fn require_numbers(terms: [&Term; 2]) -> Result<(), Rejection> {
    require(terms.iter().all(|term| term.sort().is_number() && term.stands_alone()), "not a number")
}

impl Theorem {
    /// With `R` for `<` if `strict` and `<=` if not:
    /// `a R b`, `defined(f(a))`, `defined(f(b))` and `forall x, a < x implies x < b implies defined(f(x)) and 0 R f'(x)`
    /// imply `f(a) R f(b)`. If not `rising`, they have `f'(x) R 0` and imply `f(b) R f(a)`.
    pub fn monotone(f: &Term, a: &Term, b: &Term, rising: bool, strict: bool) -> Result<Self, Rejection> {
        require_numbers([a, b])?;
        let (x, value) = open(f)?;
        let slope = derivative(&value, &x).ok_or("no derivative")?;
        let relation = if strict { Op::Lt } else { Op::Le };
        let ordered = |low, high| Term::op(relation, if rising { [low, high] } else { [high, low] });
        let (first, last) = (f.apply([a.clone()]), f.apply([b.clone()]));
        let inside = Term::implication(
            vec![a.below(x.term()), x.term().below(b)],
            value.defined().and(ordered(0.into(), slope)),
        );
        let premises = vec![
            Term::op(relation, [a.clone(), b.clone()]),
            first.defined(),
            last.defined(),
            Term::forall(&x, &inside),
        ];
        Ok(Self::derive(Term::implication(premises, ordered(first, last)), []))
    }

    /// Induction on a sum of `f` over the integers from `a` to `b`. With `m = a + head - 1`, and `R` for `<=` if `upper`
    /// and `>=` if not: `m <= b`, `f(a) + ... + f(m) R bound(m)` and
    /// `forall k, m < k implies k <= b implies bound(k - 1) + f(k) R bound(k)` imply `sum R bound(b)`.
    pub fn telescope(sum: &Term, bound: &Term, head: u32, upper: bool) -> Result<Self, Rejection> {
        let [f, a, b] = sum.args_of(Op::Sum).filter(|_| sum.stands_alone()).ok_or("not a sum")?;
        require(*a.sort() == Sort::Int && *b.sort() == Sort::Int, "a limit is not an integer")?;
        require(bound.stands_alone() && Sort::function(Sort::Int, Sort::Real).accepts(bound.sort()), "not a sequence")?;
        let within = |total: Term, k: &Term| {
            let bound = bound.apply([k.clone()]);
            if upper { total.at_most(bound) } else { bound.at_most(total) }
        };
        let (index, m) = (Var::new("k", Sort::Int), &(a + (i64::from(head) - 1)));
        let k = &index.term();
        let first = (0..head).fold(Term::int(0), |total, i| total + f.apply([a + i64::from(i)]));
        let step =
            Term::implication([m.below(k), k.at_most(b)], within(bound.apply([k - 1]) + f.apply([k.clone()]), k));
        let premises = [m.at_most(b), within(first, m), Term::forall(&index, &step)];
        Ok(Self::derive(Term::implication(premises, within(sum.clone(), b)), []))
    }

    /// With `L` the limit of `f` at infinity:
    /// `defined(start)`, `forall x, start < x implies f(x) <= bound` and some conditions on numbers imply `L <= bound`.
    pub fn limit(f: &Term, start: &Term, bound: &Term) -> Result<Self, Rejection> {
        require_numbers([start, bound])?;
        let (x, value) = open(f)?;
        let eventually = Term::forall(&x, &start.below(x.term()).implies(value.at_most(bound)));
        let mut premises = vec![start.defined(), eventually];
        let limit = limit::at_infinity(&value, &x, &mut premises).ok_or("no limit found")?;
        Ok(Self::derive(Term::implication(premises, limit.at_most(bound)), []))
    }

    /// For the integral of `f` from `a` to `b`, and `F = primitive`: that `a <= b`, that `F` is defined at the ends,
    /// and that `F' = f` between them imply that it is `F(b) - F(a)`. At an infinite end `F` stands for its limit.
    /// The integral converges because `0 <= f` if `nonnegative`, and else by a premise.
    pub fn antiderivative(integral: &Term, primitive: &Term, nonnegative: bool) -> Result<Self, Rejection> {
        let [f, a, b] = integral.args_of(Op::Integral).filter(|_| integral.stands_alone()).ok_or("not an integral")?;
        let (x, value) = open(primitive)?;
        let (integrand, infinity) = (f.apply([x.term()]), Term::op(Op::Inf, []));
        let (from_infinity, to_infinity) = (*a == -&infinity, *b == infinity);
        let (mut premises, mut between) = (Vec::new(), Vec::new());
        let mut at_end = |end: &Term, infinite: bool, far: Term, inside: Term| {
            if infinite {
                return limit::at_infinity(&primitive.apply([far]), &x, &mut premises).ok_or("no limit found");
            }
            let value = primitive.apply([end.clone()]);
            premises.extend([end.defined(), value.defined()]);
            between.push(inside);
            Ok(value)
        };
        let first = at_end(a, from_infinity, -&x.term(), a.below(x.term()))?;
        let last = at_end(b, to_infinity, x.term(), x.term().below(b))?;
        premises.extend((!from_infinity && !to_infinity).then(|| a.at_most(b)));
        let mut inside = value.defined().and(derivative(&value, &x).ok_or("no derivative")?.equals(&integrand));
        match nonnegative {
            true => inside = inside.and(Term::int(0).at_most(integrand)),
            false => premises.push(integral.defined()),
        }
        premises.push(Term::forall(&x, &Term::implication(between, inside)));
        Ok(Self::derive(Term::implication(premises, integral.equals(last - first)), []))
    }
}
