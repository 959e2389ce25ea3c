//! What a problem has on your machine and not at the judge: flags, generators and pictures.
//!
//! A problem's `main.rs` hands its parser and solver to [`Problem`], with whichever optional
//! tools it has.
//!
//! The compiler does not keep a solver's library from using this module. It stays out of a bundle
//! only because the bundler prunes what the library's `main` does not reach.

// This never reaches the judge, so it may use what Rust has gained since.
#![allow(clippy::incompatible_msrv)]

mod args;
mod check;
mod command;
pub mod compare;
mod corridor;
mod escape;
mod input;
mod layout;
mod mistake;
mod picture;
mod probes;
mod problem;
mod random;
mod self_test;
#[cfg(test)]
mod tests;

pub use corridor::Corridor;
pub use escape::escape;
pub use layout::{input_text, Layout};
pub use mistake::Mistake;
pub use picture::{Mark, Picture};
pub use problem::{check_limit, Problem, Shape};
pub use random::Rng;
