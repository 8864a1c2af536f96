//! Finds certificates for the kernel to replay. Not trusted.
pub(crate) mod cases;
pub(crate) mod climb;
pub mod decide;
pub mod evaluate;
pub mod instance;
mod rows;
pub mod symbolic;
