//! Bernoulli numbers.

use rug::{Integer, Rational};

/// `B[2], B[4], ..., B[2 count]`, from the tangent numbers.
pub fn even_bernoulli(count: usize) -> Vec<Rational> {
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
