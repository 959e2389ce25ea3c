//! Writes a linked bundle out: for a reader if it fits a judge's limit, and else as small as needed.

mod format;
mod source_map;
mod squeeze;

pub use format::format;
pub use source_map::SourceMap;
pub use squeeze::{squeeze, SIZE_LIMIT};
