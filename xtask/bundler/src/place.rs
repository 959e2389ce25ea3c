//! How messages name a file and a line.

use std::fmt;
use std::path::PathBuf;

use plumbing::files::shown;
use serde::{Deserialize, Serialize};

/// A line of one of the files that a bundle is made from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub file: PathBuf,
    /// Counted from 1.
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", shown(&self.file), self.line)
    }
}
