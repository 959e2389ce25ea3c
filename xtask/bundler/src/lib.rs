//! Turns a cargo package into one file that plain rustc accepts.
//!
//! A bundle does what cargo's build does, or comes with an error or a [`Warning`] that says why
//! not. `pipeline` runs these stages, and takes from the cache what has not changed:
//!
//! | Stage | For each | What it does |
//! |---|---|---|
//! | `package` | package | asks cargo for the crates and their features |
//! | `load` | file | finds `main`, settles `cfg`, and pastes in modules and `include!` |
//! | `rewrite` | crate | writes out thiserror's derive, and keeps paths and macros working |
//! | `link` | bundle | joins the crates, prunes them, and refuses what cannot be inlined |
//! | `freestanding` | | adds a runtime in place of libc, if asked |
//! | `emit` | | keeps the text within the judges' size limit, and maps its lines back |
//! | `check` | | compiles it, and names what may behave otherwise |

mod cache;
mod check;
mod emit;
mod files;
mod freestanding;
mod link;
mod load;
mod package;
mod pipeline;
mod process;
mod reachable;
mod rewrite;
#[cfg(test)]
mod tests;
mod text;
mod warning;

pub use cargo_metadata::Edition;
pub use check::compile::Compiler;
pub use emit::{SourceMap, SIZE_LIMIT};
pub use package::cargo::Program;
pub use pipeline::{bundle, Bundle, Form, NotFreestanding};
pub use text::Place;
pub use warning::Warning;
