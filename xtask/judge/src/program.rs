//! Turns a source file into a program.

pub mod build;
pub mod compile;
mod java;
pub mod language;
pub mod solution;
pub mod source;
mod tools;
pub mod words;
