//! The passes as data and snapshots, and the same data against cargo's build.

mod caching;
mod case;
mod derive;
#[rustfmt::skip]
mod errors;
mod like_cargo;
mod passes;
mod problems;
mod source_map;
