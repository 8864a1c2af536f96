//! Guesses where an integrand has a kink or a jump. Not trusted: any point is a sound place to cut.

use rug::Float;

use super::function::Function;
use super::{Big, Binary, Enclosed, Interval, Step, Unary};

const MOST_ROUNDS: usize = 40;

/// Two points close on either side of a place between `a` and `b` at which some step changes its branch.
pub fn bracket(f: &Function, a: &Big, b: &Big) -> Option<[Big; 2]> {
    let bits = f.working_bits();
    let values = |x: &Float| f.steps(Big::float(x, bits), bits);
    let middle = |x: &Big| x.mid().lo().clone();
    let (mut before, mut latest) = (a.hi().clone(), b.lo().clone());
    let least_margin = Float::with_val(bits, &latest - &before) >> (f.goal + 8);
    let ends = [values(&before), values(&latest)];
    // A step changes its branch where an operand crosses another, or a level.
    let gap = |values: &[Enclosed<Big>], step: &Step| match *step {
        Step::Unary(Unary::Abs, x) => values[x].clone().ok(),
        Step::Unary(Unary::Floor, x) => {
            let [first, last] = ends.each_ref().map(|end| Some(middle(end[x].as_ref().ok()?).floor()));
            Some(values[x].clone().ok()? - Big::float(&((first? + last?) / 2u32).ceil(), bits))
        }
        Step::Binary(Binary::Min | Binary::Max | Binary::Lt | Binary::Le, x, y) => {
            Some(values[x].as_ref().ok()? - values[y].as_ref().ok()?)
        }
        _ => None,
    };
    let (step, mut gap_before, mut gap_latest) = f.tape().steps.iter().find_map(|step| {
        let (first, last) = (gap(&ends[0], step)?, gap(&ends[1], step)?);
        let crosses = (middle(&first) < 0) != (middle(&last) < 0) && first.is_bounded() && last.is_bounded();
        crosses.then(|| (step, middle(&first), last))
    })?;
    // The Illinois form of the rule of false position.
    for _ in 0..MOST_ROUNDS {
        let inverse_slope = Float::with_val(bits, &latest - &before) / (middle(&gap_latest) - &gap_before);
        let change = middle(&gap_latest) * &inverse_slope;
        let next = latest.clone() - &change;
        // Any nearer, and rounding would hide which branch is taken.
        let margin = ((inverse_slope.abs() * gap_latest.width()) << 3u32).max(&least_margin);
        if change.abs() < margin.clone() >> 2u32 {
            return Some([next.clone() - &margin, next + &margin].map(|cut| Big::float(&cut, bits).mid()));
        }
        let gap_next = gap(&values(&next), step).filter(Big::is_bounded)?;
        if (middle(&gap_next) < 0) == (middle(&gap_latest) < 0) {
            gap_before /= 2;
        } else {
            (before, gap_before) = (latest, middle(&gap_latest));
        }
        (latest, gap_latest) = (next, gap_next);
    }
    None
}
