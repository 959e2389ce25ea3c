//! Drops what only matters to rustdoc or to a crate of its own.
//!
//! The solution keeps all its comments. A library keeps those in its code, but not its documentation.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use crate::package::Crate;
use crate::text::{Edit, Source, Tokens};

pub fn trim(source: Source, krate: &Crate) -> Result<Source> {
    let is_solution = krate.is_solution;
    let tokens = source.tokens()?;
    let mut edits = attributes(&tokens, is_solution);
    let docs = tokens.all().filter(|&at| !is_solution && tokens.is_doc(at));
    edits.extend(docs.map(|at| Edit::remove(tokens.lines(tokens.bytes(at, at)))));
    let read_by_macros = read_by_macros(&tokens);
    edits.retain(|edit| !read_by_macros.iter().any(|call| call.contains(&edit.range.start)));
    Ok(source.edited(edits))
}

/// The bytes of the macro calls whose docs and blanks may end up in the program's output. A macro of this
/// crate can read docs only with `doc = $text` or `stringify!`, and one from elsewhere is unknown.
pub fn read_by_macros(tokens: &Tokens) -> Vec<Range<usize>> {
    let definitions = tokens.macro_definitions().collect_vec();
    let reads_docs = |at: usize| {
        let is_pattern = tokens.reads(at, &["doc", "=", "$"]) && tokens.at(at + 4) == ":";
        is_pattern || tokens.at(at) == "stringify"
    };
    let has_reader = definitions.iter().any(|rules| rules.body.clone().any(reads_docs));
    let is_own = |name: &str| definitions.iter().any(|rules| rules.name == name);
    let calls = tokens.custom_calls().filter(|call| has_reader || !is_own(tokens.at(call.start)));
    calls.chain(tokens.calls_named("stringify")).map(|call| tokens.span(&call)).collect()
}

fn attributes(tokens: &Tokens, is_solution: bool) -> Vec<Edit> {
    let unwanted = |index: usize| {
        let open = tokens.attribute(index)?;
        let is_inner = open == index + 2;
        let drop = match tokens.at(open + 1) {
            "doc" => true,
            "must_use" => !is_solution,
            // These would reach into the other crates.
            "warn" | "deny" | "forbid" => is_inner,
            "no_std" | "crate_name" | "crate_type" | "recursion_limit" | "type_length_limit" => {
                is_inner && !is_solution
            }
            "allow" => tokens.reads(open + 2, &["(", "unsafe_code", ")"]),
            _ => false,
        };
        // In a macro, an attribute with a `$` may be all that a repetition repeats.
        let whole = index..tokens.close(open) + 1;
        (drop && !tokens.has(&whole, "$")).then(|| Edit::remove(tokens.lines(tokens.span(&whole))))
    };
    tokens.all().filter_map(unwanted).collect()
}
