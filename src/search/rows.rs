//! Sparse rows of exact numbers, and elimination on them.

use std::collections::BTreeMap;

use rug::Rational;

/// The non-zero entries, by column.
pub(super) type Row = BTreeMap<usize, Rational>;

/// Scales row `at` to have 1 in `column`, and clears that column from every other row. Gives the work done, in
/// operations on short numbers.
pub(super) fn pivot(rows: &mut [Row], at: usize, column: usize) -> usize {
    let mut row = std::mem::take(&mut rows[at]);
    let scale = row[&column].clone().recip();
    row.values_mut().for_each(|c| *c *= &scale);
    let length = |c: &Rational| 1 + (c.numer().significant_bits() + c.denom().significant_bits()) as usize / 64;
    let (size, mut work) = (row.values().map(length).sum::<usize>(), 0);
    for other in rows.iter_mut() {
        let Some(factor) = other.get(&column).cloned() else { continue };
        for (index, c) in &row {
            *other.entry(*index).or_default() -= Rational::from(c * &factor);
        }
        other.retain(|_, c| !c.is_zero());
        work += size * length(&factor);
    }
    rows[at] = row;
    work
}
