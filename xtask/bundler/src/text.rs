//! Source code as every stage sees it: text that is edited at places which a parser finds, so that
//! comments survive and each error names its original file and line.

pub mod imports;
mod source;
mod syntax;
mod tokens;

pub use source::*;
pub use syntax::*;
pub use tokens::*;
