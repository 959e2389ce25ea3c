//! Writes a linked bundle out: for a reader if it fits a judge's limit, and else as small as needed.

mod format;
mod squeeze;

pub use format::format;
pub use squeeze::{squeeze, SIZE_LIMIT};
