//! Runs solutions, gives verdicts and shrinks failing inputs. It prints nothing.
//!
//! Each stage uses only those above it:
//!
//! | Stage | Job |
//! |---|---|
//! | [`run`] | runs a program within limits, and measures it |
//! | [`program`] | turns a source file into a program |
//! | [`grow`] | makes full-size inputs from a validator |
//! | [`problem`] | gives cases and answers, from a crate or from a folder |
//! | [`trial`] | gives the verdict on one case, and on all |
//! | [`cause`] | shrinks a failing input, and names the mistake |

pub mod cause;
mod error;
pub mod files;
pub mod grow;
pub mod problem;
pub mod program;
pub mod run;
pub mod show;
pub mod store;
pub mod trial;

pub use error::{ProblemFault, WrongCall};
