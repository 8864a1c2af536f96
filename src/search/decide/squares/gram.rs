//! Writes a normal form exactly as a weighted sum of squares, by rounding Gram matrices that were found in doubles.
//!
//! Where the form has zeros every Gram matrix is singular, and rounding would spoil it. Its range is then read as a
//! rational subspace, and the search starts again with that for its basis.

use std::collections::BTreeMap;

use nalgebra::DMatrix;
use rug::{Integer, Rational};

use super::sdp::{self, Equation, Place, Solution};
use crate::kernel::{Monomial, Poly};
use crate::num::{from_rug, to_rug};
use crate::search::decide::effort::Effort;
use crate::search::decide::numbers::simplest;
use crate::search::decide::product::lowered;
use crate::search::rows::{Row, pivot};

const MOST_ENTRIES: usize = 6_000;
const MOST_EQUATIONS: usize = 500;
/// The column of the target.
const TARGET: usize = usize::MAX;
/// The powers of the error below which an eigenvalue may stand for zero, each with the accuracy of the range then.
const CUTS: [(f64, f64); 2] = [(0.6, 1e-5), (0.35, 2e-3)];

/// Sums of `weight` times squares of combinations of `basis`.
#[derive(Clone)]
pub struct Block {
    pub weight: Poly,
    pub basis: Vec<Poly>,
}

/// `factor * root^2`, times the weight of `block`.
pub struct Square {
    pub block: usize,
    pub factor: Rational,
    pub root: Poly,
}

/// The target is the sum of the squares, and of these multiples of the zeros.
pub struct Decomposition {
    pub squares: Vec<Square>,
    pub multiples: Vec<Rational>,
}

/// A block's last square is that of its last basis element alone, if any solution has that.
pub fn decompose(target: &Poly, zeros: &[Poly], blocks: &[Block], effort: &Effort) -> Option<Decomposition> {
    let system = System::new(target, zeros, blocks, effort)?;
    let (equations, scale) = system.equations()?;
    let sizes: Vec<_> = system.blocks.iter().map(|block| block.basis.len()).collect();
    let entries = equations.iter().map(|equation| equation.weights.len()).sum::<usize>();
    let cost = 4 + (entries * (equations.len() + sizes.iter().max()?.pow(2)) / 10_000) as u64;
    let solution = sdp::solve(&sizes, &equations, || effort.spend(cost))?;
    system.rounded(&solution, scale).or_else(|| {
        let mut faces: Vec<_> = CUTS.iter().filter_map(|&cut| system.face(&solution, cut)).collect();
        faces.dedup_by(|a, b| a.iter().zip(b).all(|(a, b)| a.basis == b.basis));
        faces.iter().find_map(|face| decompose(target, zeros, face, effort))
    })
}

/// One linear equation for each monomial. The multiples of the zeros are its first columns, and `places` the rest.
struct System {
    blocks: Vec<Block>,
    zeros: usize,
    places: Vec<Place>,
    /// In reduced echelon form.
    rows: Vec<Row>,
}

impl System {
    fn new(target: &Poly, zeros: &[Poly], blocks: &[Block], effort: &Effort) -> Option<Self> {
        (blocks.iter().map(|block| block.basis.len().pow(2)).sum::<usize>() <= 2 * MOST_ENTRIES).then_some(())?;
        let (mut places, mut columns) = (Vec::new(), zeros.to_vec());
        for (block, Block { weight, basis }) in blocks.iter().enumerate() {
            for (row, left) in basis.iter().enumerate() {
                let weighted = weight.times(left)?;
                for (column, right) in basis.iter().enumerate().skip(row) {
                    effort.spend((weighted.terms().len() * right.terms().len()).div_ceil(4) as u64 / 2).then_some(())?;
                    let product = weighted.times(right)?;
                    places.push(Place { block, row, column });
                    columns.push(if row == column { product } else { product.plus(&product) });
                }
            }
        }
        let mut rows = BTreeMap::<Monomial, Row>::new();
        for (column, poly) in columns.iter().enumerate().chain([(TARGET, target)]) {
            for (monomial, c) in lowered(poly)?.terms() {
                rows.entry(monomial.clone()).or_default().insert(column, to_rug(c));
            }
        }
        let mut system =
            Self { blocks: blocks.to_vec(), zeros: zeros.len(), places, rows: rows.into_values().collect() };
        system.prune();
        (system.rows.len() <= MOST_EQUATIONS).then_some(())?;
        for at in 0..system.rows.len() {
            let Some(&column) = system.rows[at].keys().next() else { continue };
            (column != TARGET && effort.spend(1 + pivot(&mut system.rows, at, column) as u64 / 32)).then_some(())?;
        }
        system.rows.retain(|row| !row.is_empty());
        Some(system)
    }

    fn place(&self, column: usize) -> Option<Place> {
        self.places.get(column.checked_sub(self.zeros)?).copied()
    }

    /// Drops each basis element whose square has a monomial that nothing else could cancel.
    fn prune(&mut self) {
        let mut alive: Vec<_> = self.blocks.iter().map(|block| vec![true; block.basis.len()]).collect();
        loop {
            let is_lopsided = |row: &&Row| {
                let on_diagonal = |&column: &usize| self.place(column).is_some_and(|place| place.row == place.column);
                row.keys().all(on_diagonal) && (row.values().all(|c| *c > 0) || row.values().all(|c| *c < 0))
            };
            let dead: Vec<_> =
                self.rows.iter().filter(is_lopsided).flat_map(Row::keys).flat_map(|&at| self.place(at)).collect();
            if dead.is_empty() {
                break;
            }
            dead.iter().for_each(|place| alive[place.block][place.row] = false);
            let mut rows = std::mem::take(&mut self.rows);
            let is_alive = |Place { block, row, column }| alive[block][row] && alive[block][column];
            rows.iter_mut().for_each(|row| row.retain(|&column, _| self.place(column).is_none_or(is_alive)));
            self.rows = rows.into_iter().filter(|row| !row.is_empty()).collect();
        }
        for Place { block, row, column } in &mut self.places {
            [*row, *column] = [*row, *column].map(|at| alive[*block][..at].iter().filter(|alive| **alive).count());
        }
        for (block, alive) in self.blocks.iter_mut().zip(alive) {
            let mut alive = alive.into_iter();
            block.basis.retain(|_| alive.next() == Some(true));
        }
    }

    /// The rows that do not merely fix a multiple, and the unit in which they are written.
    fn equations(&self) -> Option<(Vec<Equation>, f64)> {
        let equation = |row: &Row| {
            let weights = row.iter().filter_map(|(&column, c)| Some((self.place(column)?, c.to_f64())));
            let size = weights.clone().map(|(_, weight)| weight * weight).sum::<f64>().sqrt();
            let value = row.get(&TARGET).map_or(0.0, Rational::to_f64) / size;
            Equation { weights: weights.map(|(place, weight)| (place, weight / size)).collect(), value }
        };
        let binding = self.rows.iter().filter(|row| row.keys().all(|&column| column >= self.zeros));
        let mut equations: Vec<_> = binding.map(equation).collect();
        let largest = equations.iter().map(|equation| equation.value.abs()).fold(0.0, f64::max);
        let scale = libm::exp2(if largest > 0.0 { libm::log2(largest).round() } else { 0.0 });
        equations.iter_mut().for_each(|equation| equation.value /= scale);
        scale.is_normal().then_some((equations, scale))
    }

    /// Rounds the entries that are free, ever more finely, and solves for the others.
    fn rounded(&self, solution: &Solution, scale: f64) -> Option<Decomposition> {
        let eigenvalues = solution.blocks.iter().filter(|block| !block.is_empty()).map(DMatrix::symmetric_eigenvalues);
        let least = eigenvalues.map(|values| values.min()).fold(1.0, f64::min);
        [4, 10, 20, 32].into_iter().filter(|&bits| bits == 4 || least > libm::exp2(-f64::from(bits))).find_map(|bits| {
            let unit = scale * libm::exp2(-f64::from(bits));
            let value = |column| {
                let entry = self.place(column).map_or(0.0, |at| solution.blocks[at.block][(at.row, at.column)]);
                Some(Integer::from_f64((entry * scale / unit).round())? * Rational::from_f64(unit)?)
            };
            let mut grams: Vec<_> = self.blocks.iter().map(|block| vec![Row::new(); block.basis.len()]).collect();
            let mut multiples = vec![Rational::new(); self.zeros];
            let mut values = BTreeMap::new();
            for row in &self.rows {
                let mut solved = row.get(&TARGET).cloned().unwrap_or_default();
                for (&column, c) in row.range(..TARGET).skip(1) {
                    solved -= values.entry(column).insert_entry(value(column)?).get().clone() * c;
                }
                values.insert(*row.keys().next()?, solved);
            }
            for (column, value) in values {
                match self.place(column) {
                    Some(at) => grams[at.block][at.row].extend((value != 0).then_some((at.column, value))),
                    None => multiples[column] = value,
                }
            }
            let squares = grams.into_iter().enumerate().map(|(block, gram)| self.completed(block, gram));
            Some(Decomposition {
                squares: squares.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect(),
                multiples,
            })
        })
    }

    /// Completes the squares of a Gram matrix, given by its upper triangle. `None` if it is not semidefinite.
    fn completed(&self, block: usize, mut gram: Vec<Row>) -> Option<Vec<Square>> {
        let mut squares = Vec::new();
        for at in 0..gram.len() {
            let row: Row = std::mem::take(&mut gram[at]).into_iter().filter(|(_, c)| *c != 0).collect();
            if row.is_empty() {
                continue;
            }
            let factor = row.get(&at).filter(|c| **c > 0)?.clone();
            let ratios: Row = row.iter().map(|(&column, c)| (column, c.clone() / &factor)).collect();
            for (&i, ratio) in ratios.iter().skip(1) {
                row.range(i..).for_each(|(&j, c)| *gram[i].entry(j).or_default() -= ratio.clone() * c);
            }
            squares.push(Square { block, factor, root: combination(&self.blocks[block].basis, &ratios) });
        }
        Some(squares)
    }

    /// The blocks, with the ranges of the solution's matrices for their bases. `None` if none is smaller.
    fn face(&self, solution: &Solution, (power, accuracy): (f64, f64)) -> Option<Vec<Block>> {
        let narrowed = |(Block { weight, basis }, gram): (&Block, &DMatrix<f64>)| {
            let rows = range(gram, libm::pow(solution.error, power), accuracy)?;
            Some(Block { weight: weight.clone(), basis: rows.iter().map(|row| combination(basis, row)).collect() })
        };
        let face = self.blocks.iter().zip(&solution.blocks).map(narrowed).collect::<Option<Vec<_>>>()?;
        face.iter().zip(&self.blocks).any(|(new, old)| new.basis.len() < old.basis.len()).then_some(face)
    }
}

fn combination(basis: &[Poly], weights: &Row) -> Poly {
    weights.iter().fold(Poly::default(), |sum, (&at, c)| sum.plus(&basis[at].scaled(&from_rug(c))))
}

/// The span of the eigenvectors whose eigenvalues exceed `cut`, in reduced echelon form with short fractions.
fn range(gram: &DMatrix<f64>, cut: f64, accuracy: f64) -> Option<Vec<Row>> {
    if gram.is_empty() {
        return Some(Vec::new());
    }
    let eigen = gram.clone().symmetric_eigen();
    let kept = eigen.eigenvectors.column_iter().zip(&eigen.eigenvalues).filter(|(_, value)| **value > cut);
    let (mut rows, mut done): (Vec<_>, _) = (kept.map(|(vector, _)| vector.into_owned()).collect(), 0);
    for column in 0..gram.nrows() {
        let best = (done..rows.len()).max_by(|&a, &b| rows[a][column].abs().total_cmp(&rows[b][column].abs()));
        let Some(best) = best.filter(|&best| rows[best][column].abs() > 4.0 * accuracy) else { continue };
        rows.swap(done, best);
        let lead = &rows[done] / rows[done][column];
        rows.iter_mut().for_each(|row| *row -= &lead * row[column]);
        rows[done] = lead;
        done += 1;
    }
    let fraction = |(column, x): (usize, &f64)| {
        let slack = accuracy * (1.0 + x.abs());
        Some((column, Rational::from(simplest(x - slack, x + slack, 2000)?)))
    };
    let exact = |row: &nalgebra::DVector<f64>| {
        Some(
            row.iter()
                .enumerate()
                .map(fraction)
                .collect::<Option<Row>>()?
                .into_iter()
                .filter(|(_, c)| *c != 0)
                .collect(),
        )
    };
    rows.iter().map(exact).collect()
}
