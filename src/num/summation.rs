//! Sums: term by term, with a tail that a germ bounds or the Euler-Maclaurin formula encloses.

use rug::{Float, Integer, Rational};

use super::function::Function;
use super::germ::{Germ, Region};
use super::{
    Big, Binary, Budget, Enclosed, FAST_BITS, Fast, Fault, Interval, Limit, Number, Series, Step, Tape, Unary, Value,
    quadrature,
};

/// A sum of fewer terms than this is added up as it stands.
const SHORT: i64 = 1 << 14;
/// The same for a closed sum that has no prospect of an exact value.
const SHORT_INEXACT: i64 = 100;

/// Adds up the terms one by one, if the limits are fixed and close together.
pub fn short<V: Value>(
    body: &Tape,
    limits: [&V; 2],
    parameters: &[V],
    context: V::Context,
    budget: &Budget,
) -> Option<Enclosed<V>> {
    let [first, last] = limits.map(|limit| limit.values().as_int().filter(|_| limit.is_steady()));
    let inexact = body
        .steps
        .iter()
        .any(|step| matches!(step, Step::Unary(Unary::Exp | Unary::Log, _) | Step::Binary(Binary::BumpFt, ..)));
    let most = if inexact && parameters.is_empty() { SHORT_INEXACT } else { SHORT };
    let (first, last) = first.zip(last).filter(|(first, last)| last - first < most)?;
    let integer = |n| V::fixed(&Number::int(n, body.bits).into(), context);
    let mut inputs = [&[integer(0)], parameters].concat();
    Some((first..=last).try_fold(integer(0), |sum, n| {
        if budget.is_spent() {
            return Err(Fault::Unsure);
        }
        inputs[0] = integer(n);
        sum.binary(Binary::Add, &body.eval(&inputs, context, budget)?)
    }))
}

/// The sum of `f` over the integers from the first limit, which must be finite, to the second.
pub fn sum(f: &Function, [first, last]: [Limit<Number>; 2]) -> Enclosed<Number> {
    let integer =
        |x: &Number| x.as_rational().filter(|q| q.is_integer()).map(|q| q.numer().clone()).ok_or(Fault::Unsure);
    let mut next = integer(first.finite().ok_or(Fault::Unsure)?)?;
    let end = match last {
        Limit::Finite(last) => Some(integer(&last)? + 1),
        Limit::Infinity => None,
        Limit::NegInfinity => return Err(Fault::Unsure),
    };
    let (bits, mut block) = (f.working_bits(), 8u32);
    let (mut total, mut scale, mut best) = (Big::int(0, bits), Float::new(32), None);
    while !f.budget.is_spent() {
        let left = end.as_ref().and_then(|end| Integer::from(end - &next).max(0.into()).to_u32());
        let Some(part) = direct(f, &next, left.unwrap_or(block).min(block))? else { break };
        scale.max_mut(&part.magnitude());
        total = total + part;
        if left.is_some_and(|left| left <= block) {
            return Ok(total.into());
        }
        next += block;
        block = block.saturating_mul(2);
        let tail = Tail::new(f, &next, end.as_ref(), scale.clone() >> f.goal, block);
        let found = tail.by_germ(&next)?;
        best = found.as_ref().map(|rest| &total + rest).or(best);
        if found.is_some_and(|rest| tail.is_narrow(&rest)) {
            return best.map(Number::from).ok_or(Fault::Unsure);
        }
        // Euler and Maclaurin need a head start, and are not worth it if the terms are about to die away.
        let dying = tail.by_germ(&(next.clone() * 16))?.is_some_and(|rest| tail.is_narrow(&rest)) && block < 1 << 12;
        if block >= 2 * f.goal
            && !dying
            && let Some(rest) = tail.euler_maclaurin()
        {
            return Ok((total + rest).into());
        }
    }
    f.budget.remark(match best {
        Some(_) => format!("the sum converges slowly: it was cut off at index {next}"),
        None if end.is_some() => "the sum has too many terms".into(),
        None => "the sum could not be shown to converge absolutely".into(),
    });
    best.map(Number::from).ok_or(Fault::Unsure)
}

/// `count` terms from `first` on, unless the budget runs out.
fn direct(f: &Function, first: &Integer, count: u32) -> Enclosed<Option<Big>> {
    fn add_up<I: Interval>(f: &Function, first: &Integer, count: u32, bits: u32) -> Enclosed<Option<Big>> {
        let (at, start, mut sum) =
            (f.evaluator::<I>(bits), I::from_big(&Big::enclosing(first, bits), bits), I::int(0, bits));
        for k in 0..count {
            if f.budget.is_spent() {
                return Ok(None);
            }
            let term = at(start.add(&start.lift(k.into()))).inspect_err(|fault| {
                if *fault == Fault::Undefined {
                    f.budget.remark(format!("the term at index {} is undefined", first.clone() + k));
                }
            });
            sum = sum.add(&term?);
        }
        Ok(Some(sum.to_big()))
    }
    if f.goal < FAST_BITS - 8
        && let Ok(Some(sum)) = add_up::<Fast>(f, first, count, FAST_BITS)
        && sum.accuracy() > f64::from(f.goal)
    {
        return Ok(Some(sum));
    }
    // Exact arithmetic settles what rounding leaves open, such as `floor(n / 3 * 3)`.
    let bits = f.working_bits().max(first.significant_bits() + 33);
    match add_up::<Big>(f, first, count, bits) {
        Ok(Some(sum)) if sum.accuracy() < f64::from(f.goal / 2) => {
            Ok(add_up::<Number>(f, first, count, bits)?.or(Some(sum)))
        }
        Err(Fault::Unsure) => add_up::<Number>(f, first, count, bits),
        found => found,
    }
}

/// The terms from `start` up to but excluding `end`.
struct Tail<'a> {
    f: &'a Function<'a>,
    start: &'a Integer,
    end: Option<&'a Integer>,
    germ: Option<Germ>,
    tolerance: Float,
}

impl<'a> Tail<'a> {
    fn new(f: &'a Function, start: &'a Integer, end: Option<&'a Integer>, tolerance: Float, block: u32) -> Self {
        let (bits, terms) = (f.working_bits(), (block.ilog2() as usize - 2).min(8));
        let region = Region::beyond(&Big::enclosing(start, bits), terms, bits);
        let germ = region.map(|region| f.at(Germ::variable(Number::int(0, bits), 1, 1, region), region));
        Self { f, start, end, germ: germ.and_then(Result::ok), tolerance }
    }

    fn big(&self, n: &Integer) -> Big {
        Big::enclosing(n, self.f.working_bits())
    }

    fn is_narrow(&self, x: &Big) -> bool {
        x.width() <= self.tolerance
    }

    /// The terms from a later index on.
    fn by_germ(&self, from: &Integer) -> Enclosed<Option<Big>> {
        let Some(germ) = &self.germ else { return Ok(None) };
        match self.end {
            Some(_) => Ok(germ.partial_sums(&self.big(from)).ok()),
            None => match germ.sum(&self.big(from)) {
                Err(Fault::Undefined) => {
                    self.f.budget.remark("the sum does not converge absolutely".into());
                    Err(Fault::Undefined)
                }
                found => Ok(found.ok()),
            },
        }
    }

    /// With Taylor coefficients `c`, the sum over `a <= n < b` is the integral from `a` to `b`, plus the change in
    /// `-c[0] / 2 + sum over j <= m of B[2j] c[2j - 1] / 2j`, give or take `|B[2m]|` times the integral of `|c[2m]|`.
    fn euler_maclaurin(&self) -> Option<Big> {
        let (f, bits) = (self.f, self.f.working_bits());
        // The derivatives of a wave do not shrink, so it needs a higher order.
        let order = (f.goal as usize / if f.waves().is_some() { 2 } else { 6 } + 2).min(400);
        let bernoulli = even_bernoulli(order);
        let mut far =
            (1..f.goal.ilog2() + 7).flat_map(|k| [2u32 << k, 3 << k]).map(|shift| Integer::from(self.start << shift));
        let is_far = |n: &Integer| self.by_germ(n).is_ok_and(|rest| rest.is_some_and(|rest| self.is_narrow(&rest)));
        let stop = self.end.cloned().or_else(|| far.find(is_far))?;
        let remainder = self.remainder(&stop, 2 * order, &Big::enclosing(bernoulli.last()?, FAST_BITS))?;
        let correction = |n: &Integer| {
            let series = f
                .at(Series::variable(self.big(n), Big::int(1, bits), 2 * order), bits)
                .ok()
                .filter(Series::is_smooth)?;
            let c = |k| series.coefficient(k).unwrap_or_else(|| Big::entire(bits));
            let term = |(b, j): (&Rational, usize)| (Big::enclosing(b, bits) * c(2 * j - 1)).div_int(2 * j as i64);
            Some(bernoulli.iter().zip(1..).map(term).fold(c(0).div_int(-2), |sum, term| sum + term))
        };
        let limit = |n: &Integer| Limit::Finite(Number::exactly(n, bits));
        let mut sum = correction(&stop)? - correction(self.start)? + remainder;
        if self.end.is_none() {
            // An integral that runs on to infinity is the quicker to find.
            let germ = self.germ.as_ref()?;
            sum = sum + germ.sum(&self.big(&stop)).ok()? - germ.integral(&self.big(&stop), 0).ok()?;
        }
        Some(sum + quadrature::integral(f, [limit(self.start), self.end.map_or(Limit::Infinity, limit)]).ok()?.range())
    }

    /// Bounds `factor` times the integral of `|c[order]|` up to `stop`, if the function is analytic and that is small.
    /// By Cauchy, `|c[order]| <= M / r^order` if `|f| <= M` within `r`.
    fn remainder(&self, stop: &Integer, order: usize, factor: &Big) -> Option<Big> {
        let (mut from, mut total) = (self.start.clone(), factor.lift(0));
        // Pieces grow geometrically away from zero, and more slowly where that fails.
        let mut caution = 2u32;
        while from < *stop && !self.f.budget.is_spent() {
            let step = (from.clone().abs() >> caution).max((self.f.goal / 4).max(4).into());
            let (to, length) = (Integer::from(&from + &step).min(stop.clone()), Big::enclosing(&step, FAST_BITS));
            let bound = |r: &Big, in_doubles| {
                let modulus = self.f.modulus(&(self.big(&from).hull(&self.big(&to)) + r.symmetric()), r, in_doubles)?;
                let bound = (modulus * factor * &length).symmetric().div_inside(&r.powu(order as u64));
                self.is_narrow(&bound).then_some(bound)
            };
            let for_waves = [1, 2, 3].map(|frequency| length.lift(order as i64 / frequency));
            let mut radii = std::iter::once(&length).chain(for_waves.iter().filter(|_| self.f.waves().is_some()));
            match radii.find_map(|r| bound(r, true).or_else(|| bound(r, false))) {
                Some(bound) => (from, total) = (to, total + bound),
                None if caution < 6 => caution += 2,
                None => return None,
            }
        }
        (from == *stop).then_some(total)
    }
}

/// `B[2], B[4], ..., B[2 count]`, from the tangent numbers.
fn even_bernoulli(count: usize) -> Vec<Rational> {
    let mut tangent: Vec<Integer> = (0..count as u32).map(|k| Integer::factorial(k).into()).collect();
    for k in 1..count {
        for j in k..count {
            tangent[j] = Integer::from(&tangent[j - 1] * (j - k)) + Integer::from(&tangent[j] * (j - k + 2));
        }
    }
    let bernoulli = |(tangent, k): (Integer, i32)| {
        let four = Integer::from(1) << (2 * k);
        Rational::from((tangent * if k % 2 == 1 { 2 * k } else { -2 * k }, (four.clone() - 1) * four))
    };
    tangent.into_iter().zip(1..).map(bernoulli).collect()
}
