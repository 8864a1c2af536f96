//! Guesses where an integrand has a kink or a jump. Not trusted: any point is a sound place to cut.

use rug::Float;

use super::function::Function;
use super::{Big, Binary, Interval, Step, Unary};

const MOST_ROUNDS: usize = 40;

/// Two points close on either side of a place between `a` and `b` at which some step changes its branch.
pub fn bracket(f: &Function, a: &Big, b: &Big) -> Option<[Big; 2]> {
    let bits = f.working_bits();
    let values = |x: &Float| -> Vec<_> {
        let steps = f.steps(Big::float(x, bits), bits);
        steps.into_iter().map(|value| Some(value.ok()?.mid().lo().clone())).collect()
    };
    let (mut before, mut latest) = (a.hi().clone(), b.lo().clone());
    let margin = Float::with_val(bits, &latest - &before) >> (f.goal + 8);
    let ends = [values(&before), values(&latest)];
    // A step changes its branch where an operand crosses another, or a level.
    let gap = |values: &[Option<Float>], step: &Step| match *step {
        Step::Unary(Unary::Abs, x) => values[x].clone(),
        Step::Unary(Unary::Floor, x) => {
            let [first, last] = ends.each_ref().map(|end| end[x].clone().map(Float::floor));
            Some(values[x].clone()? - ((first? + last?) / 2u32).ceil())
        }
        Step::Binary(Binary::Min | Binary::Max | Binary::Lt | Binary::Le, x, y) => {
            Some(values[x].clone()? - values[y].as_ref()?)
        }
        _ => None,
    };
    let (step, mut gap_before, mut gap_latest) = f.tape().steps.iter().find_map(|step| {
        let (first, last) = (gap(&ends[0], step)?, gap(&ends[1], step)?);
        ((first < 0) != (last < 0)).then_some((step, first, last))
    })?;
    // The Illinois form of the rule of false position.
    for _ in 0..MOST_ROUNDS {
        let change = Float::with_val(bits, &latest - &before) * &gap_latest / (gap_latest.clone() - &gap_before);
        let next = latest.clone() - &change;
        if change.abs() < margin.clone() >> 4u32 {
            return Some([next.clone() - &margin, next + &margin].map(|cut| Big::float(&cut, bits).mid()));
        }
        let gap_next = gap(&values(&next), step)?;
        if (gap_next < 0) == (gap_latest < 0) {
            gap_before /= 2;
        } else {
            (before, gap_before) = (latest, gap_latest);
        }
        (latest, gap_latest) = (next, gap_next);
    }
    None
}
