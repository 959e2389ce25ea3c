//! Finds a change in edition 2024 that rustc's lint misses.
//!
//! A temporary in a block's last expression is now dropped at the end of the block, and no longer
//! at the end of the statement around it. So this panics only in edition 2021:
//!
//! ```text
//! let sum = { cell.borrow().len() } + { cell.borrow_mut().len() };
//! ```
//!
//! The lint speaks only if another value is dropped between those two points. So each block that is
//! an operand gets such a value, and the lint runs once more.

use std::path::Path;

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;

use super::lint::{self, Additions, Finding};
use crate::link::Layout;
use crate::text::Tokens;

pub const LINT: &str = "tail_expr_drop_order";

const VALUE: &str = "let _dropped = crate::DroppedAtBlockEnd;";
const TYPE: &str = "
struct DroppedAtBlockEnd;
impl Drop for DroppedAtBlockEnd { fn drop(&mut self) {} }
";

pub fn check(layout: &Layout, dir: &Path) -> Result<Vec<Finding>> {
    let tokens = &layout.tokens;
    // In other macros than the standard library's, braces need not be a block.
    let opaque = tokens.custom_calls().chain(layout.macros.iter().map(|rules| rules.body.clone()));
    let opaque = opaque.collect_vec();
    let starts = (tokens.all().filter(|&at| is_operand(tokens, at)))
        .filter(|at| !opaque.iter().any(|part| part.contains(at)))
        .map(|at| tokens.start(at) + 1)
        .collect_vec();
    if starts.is_empty() {
        return Ok(Vec::new());
    }

    let added = Additions { offsets: starts, statement: VALUE, items: TYPE };
    Ok(lint::run(layout.source, &added, Edition::E2021, &[LINT], dir)?.unwrap_or_default())
}

/// Whether a token opens a block that has a call in it, and is part of a larger expression.
fn is_operand(tokens: &Tokens, open: usize) -> bool {
    if tokens.at(open) != "{" {
        return false;
    }
    let close = tokens.close(open);
    let is_in_expression =
        match tokens.before(open, 1 + usize::from(tokens.before(open, 1) == "unsafe")) {
            "(" | "[" | "," | "+" | "-" | "*" | "/" | "%" | "^" | "&" | "<" => true,
            "if" | "while" | "match" | "in" => true,
            "=" | ":" => tokens.at(close + 1) != ";",
            _ => false,
        };
    is_in_expression && tokens.has(&(open..close), "(")
}
