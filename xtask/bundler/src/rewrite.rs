//! Makes one crate fit to be a part of the bundle.

pub mod derive;
pub mod docs;
pub mod licence;
pub mod macros;
pub mod paths;
