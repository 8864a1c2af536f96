//! Positive semidefinite matrices that meet linear equations, by an interior-point method in doubles.

use nalgebra::{Cholesky, DMatrix, DVector};

const MOST_STEPS: usize = 60;
/// Each step aims at this share of the error before it.
const AIM: f64 = 0.15;
const LEAST_ERROR: f64 = 1e-11;
/// With more error than this left, there seems to be no solution.
const MOST_ERROR: f64 = 1e-5;

/// An entry of one of the matrices, which are symmetric.
#[derive(Clone, Copy)]
pub struct Place {
    pub block: usize,
    pub row: usize,
    pub column: usize,
}

/// A weighted sum of entries, and its value.
pub struct Equation {
    pub weights: Vec<(Place, f64)>,
    pub value: f64,
}

pub struct Solution {
    /// Of the greatest rank that the equations allow: any other eigenvalue shrinks with `error`.
    pub blocks: Vec<DMatrix<f64>>,
    /// The share of the first guess's error that is left.
    pub error: f64,
}

impl Equation {
    fn at(&self, blocks: &[DMatrix<f64>]) -> f64 {
        let entry = |Place { block, row, column }| blocks[block][(row, column)].midpoint(blocks[block][(column, row)]);
        self.weights.iter().map(|&(place, weight)| weight * entry(place)).sum()
    }

    /// Adds `factor` times this equation's matrix.
    fn spread(&self, factor: f64, blocks: &mut [DMatrix<f64>]) {
        for &(Place { block, row, column }, weight) in &self.weights {
            blocks[block][(row, column)] += factor * weight / 2.0;
            blocks[block][(column, row)] += factor * weight / 2.0;
        }
    }

    /// `left A right`, for this equation's matrix `A`.
    fn between(&self, left: &[DMatrix<f64>], right: &[DMatrix<f64>]) -> Vec<DMatrix<f64>> {
        let mut product = each(left, |at| left[at].scale(0.0));
        for &(Place { block, row, column }, weight) in &self.weights {
            for (i, j) in [(row, column), (column, row)] {
                product[block].ger(weight / 2.0, &left[block].column(i), &right[block].column(j), 1.0);
            }
        }
        product
    }
}

fn each(blocks: &[DMatrix<f64>], make: impl Fn(usize) -> DMatrix<f64>) -> Vec<DMatrix<f64>> {
    (0..blocks.len()).map(make).collect()
}

/// Follows the central path from the identity, in the direction of Helmberg, Kojima and Monteiro. The equations must be
/// independent, with values of about 1. `may_go_on` is asked before each step.
pub fn solve(sizes: &[usize], equations: &[Equation], may_go_on: impl Fn() -> bool) -> Option<Solution> {
    let identity: Vec<_> = sizes.iter().map(|&size| DMatrix::identity(size, size)).collect();
    let (mut primal, mut dual, mut error) = (identity.clone(), identity, 1.0);
    for _ in (0..MOST_STEPS).take_while(|_| may_go_on()) {
        let Some([to_primal, to_dual]) = direction(&primal, &dual, error, equations) else { break };
        let moved = |from: &[_], by: &[DMatrix<f64>], length| each(from, |at| &from[at] + &by[at] * length);
        let is_inside = |length: f64| {
            let mut blocks = moved(&primal, &to_primal, length).into_iter().chain(moved(&dual, &to_dual, length));
            blocks.all(|block| Cholesky::new(block).is_some())
        };
        let lengths = std::iter::successors(Some(1.0), |length| Some(length * 0.8));
        let Some(length) = lengths.take(20).find(|length| is_inside(length * 1.1)) else { break };
        (primal, dual) = (moved(&primal, &to_primal, length), moved(&dual, &to_dual, length));
        error *= 1.0 - length * (1.0 - AIM);
        if error < LEAST_ERROR {
            break;
        }
    }
    (error < MOST_ERROR).then_some(Solution { blocks: primal, error })
}

/// Newton's step towards `primal dual = AIM * error`. The dual is `error` less a sum of the equations' matrices.
fn direction(
    primal: &[DMatrix<f64>],
    dual: &[DMatrix<f64>],
    error: f64,
    equations: &[Equation],
) -> Option<[Vec<DMatrix<f64>>; 2]> {
    let inverse = dual.iter().map(|block| Some(Cholesky::new(block.clone())?.inverse())).collect::<Option<Vec<_>>>()?;
    let to_primal = |to_dual: &[DMatrix<f64>]| {
        let step =
            each(primal, |at| &inverse[at] * (AIM * error) - &primal[at] - &primal[at] * &to_dual[at] * &inverse[at]);
        each(&step, |at| (&step[at] + step[at].transpose()) / 2.0)
    };
    let mut to_dual =
        each(dual, |at| DMatrix::from_diagonal_element(dual[at].nrows(), dual[at].nrows(), (AIM - 1.0) * error));
    let mut normal = DMatrix::zeros(equations.len(), equations.len());
    for (i, equation) in equations.iter().enumerate() {
        let image = equation.between(primal, &inverse);
        (i..equations.len()).for_each(|j| normal[(j, i)] = equations[j].at(&image));
        normal[(i, i)] *= 1.0 + 1e-14;
    }
    let unforced = to_primal(&to_dual);
    let wanted = |equation: &Equation| (1.0 - AIM) * (equation.value - equation.at(primal)) - equation.at(&unforced);
    let forces = Cholesky::new(normal)?.solve(&DVector::from_iterator(equations.len(), equations.iter().map(wanted)));
    equations.iter().zip(&forces).for_each(|(equation, force)| equation.spread(-force, &mut to_dual));
    Some([to_primal(&to_dual), to_dual])
}
