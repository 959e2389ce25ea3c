//! The errors that a caller tells apart from the rest.

use anyhow::Result;
use thiserror::Error;

/// An error in the arguments, which exits with 2.
#[derive(Debug, Error)]
#[error("{0}")]
pub struct WrongCall(pub String);

/// The problem's own programs or files are broken, so there is no verdict.
#[derive(Debug, Error)]
#[error("{0}\nThis is the problem's fault, and says nothing about the solution.")]
pub struct ProblemFault(pub String);

/// One case is illegal or has no answer that can be trusted. The other cases still count.
#[derive(Debug, Error)]
#[error("{0}")]
pub(crate) struct Unusable(pub String);

/// Returns a [`WrongCall`] with a formatted message.
#[macro_export]
macro_rules! wrong_call {
    ($($message:tt)*) => { anyhow::bail!($crate::WrongCall(format!($($message)*))) };
}

/// Returns a [`ProblemFault`] with a formatted message.
macro_rules! problem_fault {
    ($($message:tt)*) => { anyhow::bail!($crate::ProblemFault(format!($($message)*))) };
}

/// Returns an [`Unusable`] with a formatted message.
macro_rules! unusable {
    ($($message:tt)*) => { anyhow::bail!($crate::error::Unusable(format!($($message)*))) };
}

pub(crate) use {problem_fault, unusable};

/// Tells an [`Unusable`] case, as its reason, from an error that ends the judging.
pub(crate) fn usable<T>(result: Result<T>) -> Result<Result<T, String>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) => error.downcast().map(|Unusable(reason)| Err(reason)),
    }
}
