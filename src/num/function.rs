//! The body of a sum or an integral as a function of one variable, evaluated in the cheapest tier that serves.

use std::borrow::Cow;

use super::complex::Complex;
use super::{Big, Budget, Constant, Enclosed, FAST_BITS, Fast, Fault, Interval, Loop, Number, Series, Tape, Value};

/// A tape with all its inputs fixed but the first.
pub struct Function<'a> {
    body: Cow<'a, Tape>,
    waves: Option<&'a [Tape; 2]>,
    parameters: Cow<'a, [Constant]>,
    pub budget: &'a Budget,
    /// The relative accuracy to aim at, in bits.
    pub goal: u32,
}

/// Whether doubles hold these values and their squares.
fn is_moderate(x: &Fast) -> bool {
    (1e-140..1e140).contains(&x.abs().hi_f64())
}

impl<'a> Function<'a> {
    /// `limits` count only towards the goal: no result is much more accurate than they and the parameters are.
    pub fn new<'b>(
        Loop { body, waves, .. }: &'a Loop,
        parameters: Vec<Number>,
        limits: impl Iterator<Item = &'b Number>,
        budget: &'a Budget,
    ) -> Self {
        let accuracy = limits
            .map(|x| x.range().accuracy())
            .chain(parameters.iter().map(|x| x.range().accuracy()))
            .fold(f64::INFINITY, f64::min);
        let goal = body.bits.saturating_sub(6).min((accuracy + 3.0) as u32).max(4);
        Self {
            body: Cow::Borrowed(body),
            waves: waves.as_ref(),
            parameters: parameters.into_iter().map(Constant::from).collect(),
            budget,
            goal,
        }
    }

    pub fn working_bits(&self) -> u32 {
        (self.body.bits + 24).max(FAST_BITS)
    }

    pub fn evaluator<V: Value>(&self, context: V::Context) -> impl Fn(V) -> Enclosed<V> {
        let parameters: Vec<V> = self.parameters.iter().map(|c| V::fixed(c, context)).collect();
        move |x| {
            let inputs: Vec<V> = std::iter::once(x).chain(parameters.iter().cloned()).collect();
            self.body.eval(&inputs, context, self.budget)
        }
    }

    pub fn at<V: Value>(&self, x: V, context: V::Context) -> Enclosed<V> {
        self.evaluator(context)(x)
    }

    pub fn tape(&self) -> &Tape {
        &self.body
    }

    /// The same function on `x`, written with as few branches as can be: its continuation then reaches past kinks.
    pub fn restricted(&self, x: &Big, in_doubles: bool) -> Function<'_> {
        let mut restricted = self.with(Cow::Borrowed(&self.body));
        if in_doubles && self.body.branches() > 0 {
            restricted.body = Cow::Owned(self.body.straightened(&self.steps(Fast::from_big(x, FAST_BITS), FAST_BITS)));
        }
        // A step may be seen to be monotone only once the branches before it are gone.
        while let before @ 1.. = restricted.body.branches() {
            restricted.body = Cow::Owned(restricted.body.straightened(&restricted.ranges(x)));
            if restricted.body.branches() == before {
                break;
            }
        }
        restricted
    }

    /// The range of every step on `x`. That of a monotone one comes from the ends, and so is tight.
    fn ranges(&self, x: &Big) -> Vec<Enclosed<Big>> {
        let (coarse, fine) = (self.coarse_bits(x), self.working_bits());
        let series = self.steps(Series::variable(x.with_bits(coarse), Big::int(1, coarse), 2), coarse);
        let [first, last] = [x.lower(), x.upper()].map(|end| self.steps(end.with_bits(fine), fine));
        let range = |(at, series): (usize, Enclosed<Series<Big>>)| {
            let series = series?;
            let is_monotone =
                series.coefficient(1).is_some_and(|slope| slope.is_nonnegative() || slope.is_nonpositive());
            Ok(if is_monotone { first[at].clone()?.hull(&last[at].clone()?) } else { series.value().clone() })
        };
        series.into_iter().enumerate().map(range).collect()
    }

    fn with<'b>(&'b self, body: Cow<'b, Tape>) -> Function<'b> {
        Function { body, waves: None, parameters: Cow::Borrowed(&self.parameters), ..*self }
    }

    /// The calm part and the waves, if the function has been split into those.
    pub fn waves(&self) -> Option<[Function<'_>; 2]> {
        Some(self.waves?.each_ref().map(|tape| self.with(Cow::Borrowed(tape))))
    }

    /// The value of every root.
    pub fn roots<V: Value>(&self, x: V, context: V::Context) -> Enclosed<Vec<V>> {
        let steps = self.steps(x, context);
        self.body.roots.iter().map(|&root| steps[root].clone()).collect()
    }

    /// The value of every step.
    pub fn steps<V: Value>(&self, x: V, context: V::Context) -> Vec<Enclosed<V>> {
        let inputs: Vec<V> = std::iter::once(x).chain(self.parameters.iter().map(|c| V::fixed(c, context))).collect();
        self.body.run(&inputs, context, self.budget)
    }

    /// `x` in doubles, if they resolve it.
    fn in_doubles(x: &Big) -> Option<Fast> {
        Some(Fast::from_big(x, FAST_BITS)).filter(|fast| is_moderate(fast) && x.accuracy() < 40.0)
    }

    /// The precision that resolves `x`, for a bound that need not be tight.
    pub fn coarse_bits(&self, x: &Big) -> u32 {
        (63 + x.accuracy().clamp(0.0, 1e6) as u32).min(self.working_bits())
    }

    /// Contains the values on `x`.
    pub fn range(&self, x: &Big) -> Enclosed<Big> {
        match Self::in_doubles(x).map(|x| self.at(x, FAST_BITS)) {
            Some(Ok(range)) if is_moderate(&range) || range.is_zero() => Ok(range.to_big()),
            Some(Err(Fault::Undefined)) => Err(Fault::Undefined),
            _ => self.at(x.with_bits(self.coarse_bits(x)), self.coarse_bits(x)),
        }
    }

    /// The value at some point of `x`, and whether doubles seem to serve there.
    pub fn sample(&self, x: &Big) -> Option<(Big, bool)> {
        // Off the centre, where an odd integrand would be zero.
        let point = x.mid().hull(&x.mid().hull(&x.upper()).mid()).mid();
        let steps = Self::in_doubles(x).map(|_| self.steps(Fast::from_big(&point, FAST_BITS), FAST_BITS));
        let steps = steps.filter(|steps| steps.iter().flatten().all(|value| is_moderate(value) || value.is_zero()));
        match steps.and_then(|steps| Some(steps[self.body.roots[0]].as_ref().ok()?.to_big())) {
            Some(value) if value.accuracy() > f64::from(self.goal.min(24)) - 8.0 => Some((value, true)),
            _ => Some((self.at(point, self.working_bits()).ok()?, false)),
        }
    }

    /// A bound on the continuation to the rectangle over `x` with this half-height, if it is analytic there.
    pub fn modulus(&self, x: &Big, height: &Big, in_doubles: bool) -> Option<Big> {
        if in_doubles {
            self.modulus_in::<Fast>(x, height, FAST_BITS)
        } else {
            self.modulus_in::<Big>(x, height, self.coarse_bits(x))
        }
    }

    fn modulus_in<I: Interval>(&self, x: &Big, height: &Big, bits: u32) -> Option<Big> {
        let variable = Complex::variable(I::from_big(x, bits), &I::from_big(height, bits));
        Some(self.at(variable, bits).ok()?.modulus()?.to_big())
    }
}
