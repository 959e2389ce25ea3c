//! Turns a cargo package into one file that plain rustc accepts.
//!
//! A bundle does what cargo's build does, or comes with an error or a [`Warning`] that says why
//! not. Every pass edits text at places that a parser finds, so comments survive.
//!
//! | For each | Module | What it does |
//! |---|---|---|
//! | package | `cargo`, `entry` | finds the crates, their features and the `main` to start at |
//! | file | `cfg` | settles features and drops tests |
//! | | `include`, `modules` | pastes `include_str!` and the like, and the files of `mod` items |
//! | crate | `derive` | writes out what thiserror would |
//! | | `docs` | drops examples and crate-wide settings |
//! | | `paths` | makes paths work from inside a module |
//! | | `macros` | keeps each macro's scope |
//! | bundle | `link`, `prune` | joins the crates, and removes what `main` never reaches |
//! | | `refuse`, `differences`, `edition` | names what cannot be inlined, or may behave otherwise |
//! | | `format`, `compile` | lays the result out, and proves that it builds |
//!
//! `pipeline` runs them, and takes from the cache what has not changed.

mod cargo;
mod cfg;
mod compile;
mod crates;
mod derive;
mod differences;
mod docs;
mod edition;
mod entry;
mod format;
mod freestanding;
mod imports;
mod include;
mod layout;
mod licence;
mod link;
mod macros;
mod modules;
mod paths;
mod pipeline;
mod place;
mod prune;
mod refuse;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod warning;

pub use cargo::Program;
pub use cargo_metadata::Edition;
pub use compile::Compiler;
pub use pipeline::{bundle, Bundle, Form, NotFreestanding};
pub use place::Place;
pub use warning::Warning;
