//! The sharp bound of `proofs/sharp.gp`: tuned in floating point, then certified by the kernel.

mod budget;
mod certificate;
mod certify;

mod design;
mod discharge;
mod fano;
mod goal;
mod grid;
mod lattice;
mod plan;
mod polynomial;
mod row;

pub use budget::{Budget, budget};
pub use certificate::Certificate;
pub use design::{Centres, Design, Envelope, Lattice, Row};
pub use plan::{Claim, Plan, Witness};

use crate::search::climb::Pace;

const PACE: Pace = Pace { last_step: 0.003, most_sweeps: 120, least_gain: 1e-6 };

/// The logarithm of a norm is overstated by this much, to leave the kernel room.
const NORM_SLACK: f64 = 2e-4;
