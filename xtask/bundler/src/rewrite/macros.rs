//! Gives each macro the scope in the bundle that it has under cargo.
//!
//! A `macro_rules!` is in scope for all the text after it, and `#[macro_export]` puts it at the
//! root of its crate. Both would reach too far once several crates are one.

mod hoist;
mod macro_use;

use std::ops::Range;

use crate::text::{Edit, Tokens};
pub use hoist::{hoist, narrow_reexports};
pub use macro_use::macro_use_imports;

/// The names of all macros that a text defines.
pub fn defined<'a>(tokens: &Tokens<'a>) -> impl Iterator<Item = &'a str> {
    tokens.macro_definitions().map(|definition| definition.name)
}

/// The names of the macros that a text defines without `#[macro_export]`.
pub fn private(tokens: &Tokens) -> Vec<String> {
    let private = tokens.macro_definitions().filter(|definition| !definition.is_exported);
    private.map(|definition| definition.name.into()).collect()
}

/// Edits that put `path` before each call of these macros that has no path yet.
fn qualify(tokens: &Tokens, among: Range<usize>, names: &[&str], path: &str) -> Vec<Edit> {
    let calls = among.filter(|&at| tokens.is_call(at) && names.contains(&tokens.at(at)));
    let plain = calls.filter(|&at| !matches!(tokens.before(at, 1), "::" | "$"));
    plain.map(|at| Edit::insert(tokens.start(at), format!("{path}::"))).collect()
}

/// The words that are handed to a macro, which may call them as macros.
pub fn passed(tokens: &Tokens) -> impl Iterator<Item = usize> {
    let arguments = tokens.custom_calls().flat_map(|call| call.start + 1..call.end);
    arguments.filter(|&at| tokens.is_word(at) && !tokens.is_call(at))
}
