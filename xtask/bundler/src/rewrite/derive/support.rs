//! Lets a derived error print any field, and give any kind of error as its source.

use std::error::Error;
use std::fmt::Display;
use std::panic::UnwindSafe;
use std::path::{self, Path};

/// Method lookup takes the first impl if the field is `Display`, and else dereferences to a path.
pub trait Printable<'a> {
    type Output: Display;
    fn as_printable(&'a self) -> Self::Output;
}

impl<'a, T: Display + ?Sized + 'a> Printable<'a> for &T {
    type Output = &'a T;
    fn as_printable(&'a self) -> &'a T {
        self
    }
}

impl<'a> Printable<'a> for Path {
    type Output = path::Display<'a>;
    fn as_printable(&'a self) -> path::Display<'a> {
        self.display()
    }
}

/// Method lookup dereferences a field, such as a box, until it finds an error.
pub trait Cause<'a> {
    fn as_dyn_cause(&self) -> &(dyn Error + 'a);
}

impl<'a, T: Error + 'a> Cause<'a> for T {
    fn as_dyn_cause(&self) -> &(dyn Error + 'a) {
        self
    }
}

impl<'a> Cause<'a> for dyn Error + 'a {
    fn as_dyn_cause(&self) -> &(dyn Error + 'a) {
        self
    }
}

impl<'a> Cause<'a> for dyn Error + Send + 'a {
    fn as_dyn_cause(&self) -> &(dyn Error + 'a) {
        self
    }
}

impl<'a> Cause<'a> for dyn Error + Send + Sync + 'a {
    fn as_dyn_cause(&self) -> &(dyn Error + 'a) {
        self
    }
}

impl<'a> Cause<'a> for dyn Error + Send + Sync + UnwindSafe + 'a {
    fn as_dyn_cause(&self) -> &(dyn Error + 'a) {
        self
    }
}
