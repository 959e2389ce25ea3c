//! Turns a source file into a program.

mod headers;
mod java;
pub mod language;
pub mod solution;
pub mod source;
