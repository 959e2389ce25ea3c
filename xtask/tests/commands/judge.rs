//! `cargo xtask judge`

mod compiling;
mod examples;
mod faults;
mod folders;
mod growing;
mod languages;
mod layouts;
mod problems;
mod report;
#[cfg(target_os = "linux")]
mod runner;
mod verdicts;

use crate::sandbox::{has, Sandbox};

/// A sandbox with these files and the folder `add`, whose programs are in Python, if that is here.
fn with_add(files: &str) -> Option<Sandbox> {
    let add = include_str!("folders/add.txt");
    has("python3").then(|| Sandbox::with(&format!("{add}{files}")))
}

/// A sandbox with the problem folder `sum`, which needs no cargo build, and these files.
fn with_sum(files: &str) -> Sandbox {
    Sandbox::with(&format!("{}{files}", include_str!("folders/sum.txt")))
}
