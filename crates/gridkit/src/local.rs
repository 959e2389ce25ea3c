//! What a problem has on your machine and not at the judge: flags, generators and pictures.
//!
//! A problem's `main.rs` hands its parser and solver to [`Problem`], with whichever optional
//! tools it has. No bundle holds any of this.

mod args;
mod command;
mod input;
mod layout;
mod picture;
mod problem;
mod random;
mod self_test;

pub use layout::{input_text, Layout};
pub use picture::{Mark, Picture};
pub use problem::{check_limit, Problem, Shape};
pub use random::Rng;
