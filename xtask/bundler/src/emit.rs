//! Finishes a linked bundle: makes it fit a judge's limit, and remembers where its lines came from.

mod source_map;
mod squeeze;

pub use source_map::SourceMap;
pub use squeeze::{squeeze, SIZE_LIMIT};
