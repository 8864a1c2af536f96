//! Finds certificates for the kernel to replay. Not trusted.
pub mod decide;
pub mod evaluate;
pub mod instance;
mod rows;
pub mod symbolic;
