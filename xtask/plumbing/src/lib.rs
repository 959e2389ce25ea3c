//! Files, processes and caches, as the bundler and the judge both need them.

pub mod cache;
pub mod files;
pub mod process;
mod seen;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use seen::Files;

/// A hash that is the same in every run of one build.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The same for long texts. It is compiled in this crate, which is always optimised.
#[inline(never)]
pub fn hash_bytes(bytes: &[u8]) -> u64 {
    hash(bytes)
}
