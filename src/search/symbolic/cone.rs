//! Finds weights under which sparse vectors cancel, by the simplex method in exact arithmetic.

use std::collections::BTreeMap;

use rug::Rational;

use crate::search::rows::{Row, pivot};

/// Bland's rule ends, but this keeps a hopeless search short. No step of `proofs/` needs a twentieth of it.
const MOST_WORK: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    Free,
    NonNegative,
    /// Not negative, and at least one such weight must be positive.
    Wanted,
}

/// Non-zero weights, by index, for which the weighted sum of `vectors` is zero.
/// Adds the work that it does to `work`.
pub(super) fn cancel(vectors: &[(Weight, Vec<(usize, Rational)>)], work: &mut usize) -> Option<Vec<(usize, Rational)>> {
    let mut coordinates = BTreeMap::<usize, Row>::new();
    let mut objective = Row::new();
    for index in useful(vectors) {
        let (weight, vector) = &vectors[index];
        vector.iter().for_each(|(at, c)| drop(coordinates.entry(*at).or_default().insert(index, c.clone())));
        objective.extend((*weight == Weight::Wanted).then(|| (index, Rational::from(1))));
    }
    // Every right side is zero, so any basis is feasible, and a solution is a ray along which the objective grows.
    let is_free = |index: usize| vectors[index].0 == Weight::Free;
    let mut rows: Vec<_> = coordinates.into_values().collect();
    rows.sort_by_key(Row::len);
    let (mut basis, last) = (Vec::new(), rows.len());
    rows.push(objective);
    for at in 0..last {
        let column =
            rows[at].keys().copied().max_by_key(|index| (is_free(*index), usize::MAX - vectors[*index].1.len()));
        *work += column.map_or(0, |column| pivot(&mut rows, at, column));
        basis.push(column);
        (*work < MOST_WORK).then_some(())?;
    }
    loop {
        let (&entering, _) = rows[last].iter().find(|(_, gain)| gain.is_positive())?;
        let column = rows
            .iter()
            .zip(&basis)
            .enumerate()
            .filter_map(|(at, (row, basic))| Some((at, (*basic)?, row.get(&entering)?)));
        let blocking = column.clone().filter(|(_, basic, c)| c.is_positive() && !is_free(*basic));
        let Some((at, ..)) = blocking.min_by_key(|(_, basic, _)| *basic) else {
            return Some(column.map(|(_, basic, c)| (basic, -c.clone())).chain([(entering, 1.into())]).collect());
        };
        *work += 1 + pivot(&mut rows, at, entering);
        basis[at] = Some(entering);
        (*work < MOST_WORK).then_some(())?;
    }
}

/// Drops, again and again, each vector with a coordinate that no other can cancel.
fn useful(vectors: &[(Weight, Vec<(usize, Rational)>)]) -> Vec<usize> {
    let mut kept: Vec<_> = (0..vectors.len()).collect();
    loop {
        // For each coordinate, how many vectors can add to it and how many can take from it.
        let mut supply = BTreeMap::<(usize, bool), usize>::new();
        for (weight, vector) in kept.iter().map(|index| &vectors[*index]) {
            for (at, c) in vector {
                *supply.entry((*at, c.is_positive())).or_default() += 1;
                *supply.entry((*at, c.is_negative())).or_default() += usize::from(*weight == Weight::Free);
            }
        }
        let before = kept.len();
        kept.retain(|index| {
            let (weight, vector) = &vectors[*index];
            let others = |at: usize, sign: bool| supply[&(at, sign)] > usize::from(*weight == Weight::Free);
            vector
                .iter()
                .all(|(at, c)| others(*at, c.is_negative()) || *weight == Weight::Free && others(*at, c.is_positive()))
        });
        if kept.len() == before {
            return kept;
        }
    }
}
