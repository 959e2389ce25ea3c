//! What the user should know about a bundle that was made all the same.

use cargo_metadata::Edition;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::text::Place;

#[derive(Clone, Debug, Error, PartialEq, Serialize, Deserialize)]
pub enum Warning {
    /// This line may do something else than in cargo's build.
    #[error("{place}: {reason}")]
    Differs { place: Place, reason: String },
    #[error("{place}: this is written for edition {written}, and may behave differently in the bundle's edition {judged}: {change}")]
    Edition { place: Place, written: Edition, judged: Edition, change: String },
    #[error("`{package}` is written for edition {written}, and rustc could not check that it behaves the same in the bundle's edition {judged}")]
    EditionUnchecked { package: String, written: Edition, judged: Edition },
    #[error(
        "{place}: the bundle will not compile on the platform that needs this dependency: {reason}"
    )]
    OtherPlatform { place: Place, reason: String },
    #[error(
        "the bundle is unpruned, because it does not compile without its unused code:\n{errors}"
    )]
    Unpruned { errors: String },
    #[error("rustc warns about the bundle:\n{0}")]
    Rustc(String),
}
