//! Integrals, by splitting the range until each piece has a narrow enclosure.
//!
//! A piece is enclosed in one of four ways, each of which also shows that the integrand is absolutely integrable
//! there: by its range, by a Gauss-Legendre rule with a bound from the complex plane, by parts, or, at an end, by a germ. The choices of
//! piece, degree and tier affect only the width.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rug::Float;

use super::function::Function;
use super::gauss::{Attempt, gauss};
use super::germ::{Germ, Region};
use super::{Big, Enclosed, Fault, Interval, Limit, Number, decimal, oscillation, switch};

/// Splitting stops at this many unfinished pieces.
const MOST_PIECES: usize = 1 << 17;
/// A piece is split at most this many times more than there are bits.
const EXTRA_DEPTH: u32 = 1200;

/// The integral of `f` from the first limit to the second.
pub fn integral(f: &Function, limits: [Limit<Number>; 2]) -> Enclosed<Number> {
    use Limit::{Finite, Infinity, NegInfinity};
    let [a, b] = limits;
    match (&a, &b) {
        (Finite(x), Finite(y)) if y.sub(x).is_zero() => Ok(x.lift(0)),
        (Finite(x), Finite(y)) if y.certainly_lt(x) => Ok(integral(f, [b, a])?.neg()),
        (Finite(x), Finite(y)) if !x.certainly_lt(y) || !x.is_bounded() || !y.is_bounded() => {
            let values: Number = f.at(x.hull(y), x.bits()).map_err(|_| Fault::Unsure)?;
            Some(values.mul(&y.sub(x))).filter(Number::is_bounded).ok_or(Fault::Unsure)
        }
        (NegInfinity, NegInfinity) | (Infinity, Infinity) => Err(Fault::Unsure),
        (Infinity, _) | (_, NegInfinity) => Ok(integral(f, [b, a])?.neg()),
        _ if [&a, &b].iter().filter_map(|limit| limit.finite()).any(|x| !x.is_bounded()) => Err(Fault::Unsure),
        _ => Ok(Quadrature { f, limits: [a, b], scale: Float::new(32) }.run()?.into()),
    }
}

struct Quadrature<'a> {
    f: &'a Function<'a>,
    /// In increasing order.
    limits: [Limit<Number>; 2],
    /// The size of the greatest piece so far, to which errors are compared.
    scale: Float,
}

/// The part of the range between two cuts. `None` stands for the integral's own limit on that side.
struct Piece {
    cuts: [Option<Big>; 2],
    depth: u32,
    /// An expansion at the limit that this piece touches, and how many splits ago one was first tried.
    germ: (Option<Rc<Germ>>, u32),
    expanded: bool,
    /// The best enclosure so far.
    value: Option<Big>,
    /// The binary exponent of its width.
    urgency: i32,
}

impl Quadrature<'_> {
    fn run(mut self) -> Enclosed<Big> {
        let mut total = Big::int(0, self.f.working_bits());
        let mut pieces = BinaryHeap::from([self.piece([None, None], 0, (None, 0))?]);
        let (mut stopped, mut complained) = (false, false);
        while let Some(mut piece) = pieces.pop() {
            stopped |= self.f.budget.is_spent() || pieces.len() > MOST_PIECES;
            let settled = stopped || self.is_settled(&piece) || self.improve(&mut piece)?;
            let cuts = if settled { Vec::new() } else { self.cuts(&piece) };
            if let Some(cut) = cuts.first() {
                if piece.value.is_none() && self.f.at(cut.to_number(), cut.bits()) == Err(Fault::Undefined) {
                    return Err(self.undefined(format!("at {}, inside the range", short(cut))));
                }
                let [from, to] = piece.cuts;
                let points: Vec<_> = [from].into_iter().chain(cuts.into_iter().map(Some)).chain([to]).collect();
                for cuts in points.array_windows().cloned() {
                    let germ = if cuts.contains(&None) { piece.germ.clone() } else { (None, 0) };
                    pieces.push(self.piece(cuts, piece.depth + 1, germ)?);
                }
                continue;
            }
            if piece.value.is_none() || !complained && (stopped || !settled) && !self.is_settled(&piece) {
                complained = true;
                self.complain(&piece);
            }
            let value = piece.value.ok_or(Fault::Unsure)?;
            self.scale.max_mut(&Float::with_val(32, value.abs().lo()));
            total = total + value;
        }
        Ok(total)
    }

    /// The ends of a piece, if both are finite.
    fn ends(&self, cuts: &[Option<Big>; 2]) -> Option<[Big; 2]> {
        Some([self.end(cuts, 0)?, self.end(cuts, 1)?])
    }

    fn end(&self, cuts: &[Option<Big>; 2], side: usize) -> Option<Big> {
        cuts[side].clone().or_else(|| Some(self.limits[side].finite()?.sharpened(self.f.working_bits())))
    }

    /// A new piece, enclosed by its length times the range of the integrand, or else by an expansion.
    fn piece(&mut self, cuts: [Option<Big>; 2], depth: u32, germ: (Option<Rc<Germ>>, u32)) -> Enclosed<Piece> {
        let mut piece = Piece { cuts, depth, germ, expanded: false, value: None, urgency: i32::MAX };
        if let Some([a, b]) = self.ends(&piece.cuts) {
            match self.f.range(&a.hull(&b)) {
                Ok(range) => piece.narrow(range * (b - a)),
                Err(Fault::Undefined) => {
                    return Err(self.undefined(format!("between {} and {}", short(&a), short(&b))));
                }
                Err(Fault::Unsure) => {}
            }
        }
        if piece.value.is_none() {
            self.expand(&mut piece)?;
        }
        Ok(piece)
    }

    fn tolerance(&self) -> Float {
        self.scale.clone() >> self.f.goal
    }

    fn is_settled(&self, piece: &Piece) -> bool {
        piece.value.as_ref().is_some_and(|value| value.width() <= self.tolerance())
    }

    /// Tries the finer methods, and says whether the piece is now narrow enough.
    fn improve(&mut self, piece: &mut Piece) -> Enclosed<bool> {
        let (Some([a, b]), Some(crude), false) = (self.ends(&piece.cuts), &piece.value, piece.expanded) else {
            return Ok(false);
        };
        match gauss(self.f, &a, &b, crude, self.tolerance()) {
            Attempt::Done(value) => piece.narrow(value),
            _ if let Some(value) = self.by_parts(&a, &b, crude) => piece.narrow(value),
            Attempt::TooLong => return Ok(false),
            Attempt::NotSmooth => return self.expand(piece).map(|()| self.is_settled(piece)),
        }
        Ok(true)
    }

    /// The integral over a piece on which the integrand is defined, as that of its waves plus that of the rest.
    fn by_parts(&self, a: &Big, b: &Big, crude: &Big) -> Option<Big> {
        let [calm, waves] = self.f.waves()?;
        let tolerance = self.tolerance().max(&(crude.magnitude() >> (self.f.goal + 16)));
        let gain = crude.magnitude().get_exp()?.saturating_sub(tolerance.get_exp()?).max(1).unsigned_abs();
        let waves = oscillation::by_parts(&waves, a, b, gain).filter(|waves| waves.width() <= tolerance)?;
        let Attempt::Done(calm) = gauss(&calm, a, b, crude, tolerance) else { return None };
        Some(waves + calm)
    }

    /// Increasing points strictly inside the piece at which to split it: around a kink or a jump, or else near its middle.
    fn cuts(&self, piece: &Piece) -> Vec<Big> {
        let ends = [0, 1].map(|side| self.end(&piece.cuts, side));
        let is_inside = |cut: &Big| {
            let inside = ends[0].as_ref().is_none_or(|a| a.certainly_lt(cut))
                && ends[1].as_ref().is_none_or(|b| cut.certainly_lt(b));
            // Past this, a piece is mostly the uncertainty in a limit.
            let blurred = ends.iter().flatten().any(|end| (end - cut).accuracy() < 2.0);
            inside && !blurred && cut.is_point() && piece.depth < self.f.working_bits() + EXTRA_DEPTH
        };
        let around = match &ends {
            [Some(a), Some(b)] if piece.value.is_some() && self.f.tape().branches() > 0 => {
                switch::bracket(self.f, a, b)
            }
            _ => None,
        };
        let around = around.filter(|[before, after]| before.certainly_lt(after));
        let cuts: Vec<_> = around.into_iter().flatten().filter(is_inside).collect();
        if cuts.is_empty() { self.middle(&ends).filter(is_inside).into_iter().collect() } else { cuts }
    }

    /// A point with few bits near the middle of a range, or of the scales in it.
    fn middle(&self, ends: &[Option<Big>; 2]) -> Option<Big> {
        let bits = self.f.working_bits();
        let exponent = |x: &Big| x.magnitude().get_exp().unwrap_or(0);
        let power = |exponent| Big::int(1, bits).scale(exponent);
        let beyond = |x: &Big| if x.is_negative() { x.lift(0) } else { power(exponent(x).max(0)) };
        Some(match ends {
            [None, None] => Big::int(0, bits),
            [Some(a), None] => beyond(a),
            [None, Some(b)] => beyond(&b.neg()).neg(),
            [Some(a), Some(b)] if (a * b).is_positive() && (exponent(a) - exponent(b)).abs() > 3 => {
                power(exponent(a) / 2 + exponent(b) / 2).mul_int(if a.is_positive() { 1 } else { -1 })
            }
            [Some(a), Some(b)] => {
                let gap = a.upper().hull(&b.lower());
                let grid = gap.width().get_exp()? - 2;
                (gap.mid().scale(-grid) + power(-1)).floor().scale(grid).mid()
            }
        })
    }

    /// Narrows a piece that touches one limit by an expansion there.
    fn expand(&mut self, piece: &mut Piece) -> Enclosed<()> {
        let (side, cut) = match &piece.cuts {
            [None, Some(cut)] => (0, cut),
            [Some(cut), None] => (1, cut),
            _ => return Ok(()),
        };
        piece.expanded = true;
        let outward = if side == 0 { -1 } else { 1 };
        // At a finite limit x = limit -+ 1 / X, and dx = dX / X^2. At an infinite one x = +-X.
        let (offset, factor, power, start) = match self.limits[side].finite() {
            Some(limit) => {
                let distance = (limit.sharpened(cut.bits()) - cut).mul_int(outward);
                (limit.clone(), -outward, -1, cut.lift(1).div_inside(&distance))
            }
            None => (Number::int(0, cut.bits()), outward, 1, cut.mul_int(outward)),
        };
        // An expansion serves all shorter pieces too, so it is renewed, with more terms, ever more rarely.
        let (germ, age) = &mut piece.germ;
        let terms = 2 + (2 * *age).checked_ilog2().unwrap_or(0) * (1 + self.f.goal / 256).min(4);
        let Some(region) = Region::beyond(&start, terms as usize, self.f.working_bits()) else { return Ok(()) };
        if *age == 0 || age.is_power_of_two() && (germ.is_none() || *age >= 8) {
            match self.f.at(Germ::variable(offset, factor, power, region), region) {
                Ok(fresh) => *germ = Some(Rc::new(fresh)),
                Err(Fault::Undefined) => return Err(self.undefined(format!("next to {}", self.limit_name(side)))),
                Err(Fault::Unsure) => {}
            }
        }
        *age += 1;
        match germ.as_ref().map(|germ| germ.integral(&start, power - 1)) {
            Some(Err(Fault::Undefined)) => {
                self.f.budget.remark(format!("the integral diverges at {}", self.limit_name(side)));
                return Err(Fault::Undefined);
            }
            Some(Ok(tail)) => {
                self.scale.max_mut(&Float::with_val(32, tail.abs().lo()));
                piece.narrow(tail);
            }
            _ => {}
        }
        Ok(())
    }

    fn undefined(&self, place: String) -> Fault {
        self.f.budget.remark(format!("the integrand is undefined {place}"));
        Fault::Undefined
    }

    fn limit_name(&self, side: usize) -> String {
        self.limits[side].finite().map_or(["-inf", "inf"][side].into(), |x| short(x.range()))
    }

    /// Says where the widest piece that could not be narrowed lies.
    fn complain(&self, piece: &Piece) {
        let place = match &piece.cuts {
            [Some(cut), Some(_)] => format!("near {}", short(cut)),
            [None, _] => format!("at {}", self.limit_name(0)),
            [_, None] => format!("at {}", self.limit_name(1)),
        };
        self.f.budget.remark(match piece.value {
            Some(_) => format!("the integral converges slowly {place}"),
            None => format!("the integrand could not be shown to be defined and absolutely integrable {place}"),
        });
    }
}

fn short(x: &Big) -> String {
    decimal::down(x.hi(), 6)
}

impl Piece {
    fn narrow(&mut self, value: Big) {
        if value.is_bounded() {
            let value = self.value.as_ref().and_then(|known| known.intersect(&value)).unwrap_or(value);
            self.urgency = value.width().get_exp().unwrap_or(i32::MIN);
            self.value = Some(value);
        }
    }
}

impl Ord for Piece {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.urgency, self.depth).cmp(&(other.urgency, other.depth))
    }
}

impl PartialOrd for Piece {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Piece {}
