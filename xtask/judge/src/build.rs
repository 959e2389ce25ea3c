//! Turns a source file into a program.

mod builder;
mod built;
mod compile;
pub(crate) mod helpers;
mod java;
mod prelude;
mod source;
mod tools;
pub mod words;

pub use builder::Builder;
pub use built::{language_of, Built};
pub use compile::{CompileError, CompileOptions};
