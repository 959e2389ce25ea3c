//! Proves that a bundle builds, and names what may behave otherwise than under cargo.

pub mod compile;
pub mod differences;
pub mod edition;
