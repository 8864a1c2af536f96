//! Expressions as straight-line programs, in which a shared subterm is computed once.

use std::sync::Arc;

use super::function::Function;
use super::{Binary, Budget, Constant, Enclosed, Fault, Interval, Number, Unary, Value, quadrature, summation};

/// Steps, each of which reads earlier ones by their position.
#[derive(Clone, Debug)]
pub struct Tape {
    pub steps: Vec<Step>,
    /// The steps that give the results.
    pub roots: Vec<usize>,
    /// The precision of the constants, and so of sums and integrals.
    pub bits: u32,
}

#[derive(Clone, Debug)]
pub enum Step {
    Input(usize),
    Constant(Box<Constant>),
    /// A closed subterm without an enclosure. It is harmless in a branch that is not taken.
    Fail(Fault),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
    /// A condition that is 0 or 1, then the branches for 1 and for 0.
    If([usize; 3]),
    /// Finite limits are integers.
    Sum(Arc<Loop>),
    Integral(Arc<Loop>),
}

/// The parts of a sum or an integral.
#[derive(Debug)]
pub struct Loop {
    /// Its inputs are the bound variable, then the parameters.
    pub body: Tape,
    /// The body as a sum: of a calm part, and of waves `amplitude * cos(angle)`, each given by two roots.
    pub waves: Option<[Tape; 2]>,
    pub parameters: Vec<usize>,
    pub limits: [Limit<usize>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit<T> {
    NegInfinity,
    Finite(T),
    Infinity,
}

impl<T> Limit<T> {
    pub fn finite(&self) -> Option<&T> {
        if let Self::Finite(x) = self { Some(x) } else { None }
    }

    pub fn map<U>(&self, f: impl FnOnce(&T) -> U) -> Limit<U> {
        match self {
            Self::NegInfinity => Limit::NegInfinity,
            Self::Finite(x) => Limit::Finite(f(x)),
            Self::Infinity => Limit::Infinity,
        }
    }
}

impl Tape {
    /// The value of every step.
    pub fn run<V: Value>(&self, inputs: &[V], context: V::Context, budget: &Budget) -> Vec<Enclosed<V>> {
        budget.spend(self.steps.len());
        let mut values = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            values.push(step.apply(inputs, &values, context, budget));
        }
        values
    }

    /// How many steps take one of several branches.
    pub fn branches(&self) -> usize {
        use {Binary::*, Unary::*};
        self.steps
            .iter()
            .filter(|step| matches!(step, Step::Unary(Abs | Floor, _) | Step::Binary(Min | Max | Lt | Le | Eq, ..)))
            .count()
    }

    /// A tape that agrees with this one wherever its steps have `values`, without the branches that those rule out.
    pub fn straightened<I: Interval>(&self, values: &[Enclosed<I>]) -> Self {
        let same = |at| Step::Unary(Unary::Power(1), at);
        let straight = |step: &Step, value: &I| {
            let at = |at: usize| values[at].as_ref().ok();
            Some(match *step {
                Step::Unary(Unary::Abs, x) if at(x)?.is_nonnegative() => same(x),
                Step::Unary(Unary::Abs, x) if at(x)?.is_nonpositive() => Step::Unary(Unary::Neg, x),
                Step::Binary(op @ (Binary::Min | Binary::Max), x, y) if at(x)?.certainly_le(at(y)?) => {
                    same(if op == Binary::Min { x } else { y })
                }
                Step::Binary(op @ (Binary::Min | Binary::Max), x, y) if at(y)?.certainly_le(at(x)?) => {
                    same(if op == Binary::Min { y } else { x })
                }
                Step::Unary(Unary::Floor, x) if at(x)?.floor().is_point() => {
                    Step::Constant(Box::new(at(x)?.floor().to_number().into()))
                }
                Step::Binary(op @ (Binary::Lt | Binary::Le), x, y)
                    if let Ok(truth) = at(x)?.binary(op, at(y)?)
                        && truth.is_point() =>
                {
                    Step::Constant(Box::new(truth.to_number().into()))
                }
                Step::Unary(..) | Step::Binary(..) if value.is_point() => {
                    Step::Constant(Box::new(value.to_number().into()))
                }
                _ => return None,
            })
        };
        let steps = self.steps.iter().zip(values).map(|(step, value)| {
            value.as_ref().ok().and_then(|value| straight(step, value)).unwrap_or_else(|| step.clone())
        });
        Self { steps: steps.collect(), roots: self.roots.clone(), bits: self.bits }
    }

    /// The value of the first root.
    pub fn eval<V: Value>(&self, inputs: &[V], context: V::Context, budget: &Budget) -> Enclosed<V> {
        self.run(inputs, context, budget).swap_remove(self.roots[0])
    }
}

impl Step {
    /// The earlier steps that this one reads.
    pub fn operands(&self) -> Vec<usize> {
        match self {
            Self::Input(_) | Self::Constant(_) | Self::Fail(_) => vec![],
            Self::Unary(_, x) => vec![*x],
            Self::Binary(_, x, y) => vec![*x, *y],
            Self::If(parts) => parts.to_vec(),
            Self::Sum(parts) | Self::Integral(parts) => {
                parts.limits.iter().filter_map(Limit::finite).chain(&parts.parameters).copied().collect()
            }
        }
    }

    /// This step's value, from those of the earlier steps.
    #[inline]
    pub fn apply<V: Value>(
        &self,
        inputs: &[V],
        earlier: &[Enclosed<V>],
        context: V::Context,
        budget: &Budget,
    ) -> Enclosed<V> {
        match self {
            Self::Input(index) => Ok(inputs[*index].clone()),
            Self::Constant(c) => Ok(V::fixed(c, context)),
            Self::Fail(fault) => Err(*fault),
            Self::Unary(op, x) => earlier[*x].as_ref().map_err(|fault| *fault)?.unary(*op),
            Self::Binary(op, x, y) => match (&earlier[*x], &earlier[*y]) {
                (Ok(x), Ok(y)) => x.binary(*op, y),
                (Err(Fault::Undefined), _) | (_, Err(Fault::Undefined)) => Err(Fault::Undefined),
                _ => Err(Fault::Unsure),
            },
            Self::If(parts) => choose(parts.map(|part| &earlier[part]), context),
            Self::Sum(parts) => parts.apply(true, earlier, context, budget),
            Self::Integral(parts) => parts.apply(false, earlier, context, budget),
        }
    }
}

fn choose<V: Value>([condition, yes, no]: [&Enclosed<V>; 3], context: V::Context) -> Enclosed<V> {
    let condition = condition.as_ref().map_err(|_| Fault::Unsure)?;
    let truth = condition.values();
    let range = match (yes, no) {
        _ if truth.is_nonzero() || truth.is_zero() => {
            let chosen = if truth.is_zero() { no.clone()? } else { yes.clone()? };
            if condition.is_steady() {
                return Ok(chosen);
            }
            chosen.values()
        }
        (Ok(yes), Ok(no)) => yes.values().hull(&no.values()),
        (Err(Fault::Undefined), Err(Fault::Undefined)) => return Err(Fault::Undefined),
        _ => return Err(Fault::Unsure),
    };
    Ok(V::rough(range, context))
}

impl Loop {
    fn apply<V: Value>(
        &self,
        is_sum: bool,
        earlier: &[Enclosed<V>],
        context: V::Context,
        budget: &Budget,
    ) -> Enclosed<V> {
        for limit in self.limits.iter().filter_map(Limit::finite) {
            earlier[*limit].as_ref().map_err(|fault| *fault)?;
        }
        let limits = self.limits.each_ref().map(|limit| limit.map(|&at| earlier[at].clone().expect("checked above")));
        let parameters: Vec<V> = self.parameters.iter().map(|&at| earlier[at].clone()).collect::<Enclosed<_>>()?;
        let steady = limits.iter().filter_map(Limit::finite).chain(&parameters).all(V::is_steady);
        if let [Limit::Finite(a), Limit::Finite(b)] = &limits {
            if is_sum && let Some(sum) = summation::short(&self.body, [a, b], &parameters, context, budget) {
                return sum;
            }
            if !is_sum
                && !steady
                && let Some(integral) = self.strips([a, b], &parameters, context, budget)
            {
                return Ok(integral);
            }
        }
        let limits = limits.each_ref().map(|limit| limit.map(V::values));
        let parameters: Vec<Number> = parameters.iter().map(V::values).collect();
        let method = if is_sum { summation::sum } else { quadrature::integral };
        let f = Function::new(self, parameters, limits.iter().filter_map(Limit::finite), budget);
        let value = method(&f, limits)?;
        Ok(if steady { V::fixed(&value.into(), context) } else { V::rough(value, context) })
    }

    /// A coarse enclosure of an integral that keeps track of the hidden variable, such as its derivatives.
    /// The substitution `a + (b - a) s` fixes the range to `[0, 1]`, on whose strips the integrand is bounded.
    fn strips<V: Value>(&self, [a, b]: [&V; 2], parameters: &[V], context: V::Context, budget: &Budget) -> Option<V> {
        const STRIPS: i64 = 8;
        let bits = self.body.bits;
        let fixed =
            |from, to| V::fixed(&Number::int(from, bits).hull(&Number::int(to, bits)).div_int(STRIPS).into(), context);
        let length = b.binary(Binary::Sub, a).ok()?;
        let sum = (0..STRIPS).try_fold(fixed(0, 0), |sum, strip| {
            let x = a.binary(Binary::Add, &length.binary(Binary::Mul, &fixed(strip, strip + 1)).ok()?).ok()?;
            (!budget.is_spent()).then_some(())?;
            let value = self.body.eval(&[&[x], parameters].concat(), context, budget).ok().filter(V::is_tame)?;
            sum.binary(Binary::Add, &value).ok()
        })?;
        sum.binary(Binary::Mul, &length).ok()?.binary(Binary::Mul, &fixed(1, 1)).ok().filter(V::is_tame)
    }
}
