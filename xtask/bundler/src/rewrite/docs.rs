//! Drops what only matters to rustdoc or to a crate of its own.
//!
//! The solution keeps all its comments. A library of the workspace loses the examples in its docs,
//! and one from outside keeps only their first paragraphs.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use crate::package::Crate;
use crate::text::{Edit, Source, Tokens};

pub fn trim(source: Source, krate: &Crate) -> Result<Source> {
    let is_solution = krate.is_solution;
    let tokens = source.tokens()?;
    let mut edits = attributes(&tokens, is_solution);
    // Tokens of one doc comment follow each other and start alike.
    let comments = tokens.all().chunk_by(|&index| {
        tokens.at(index).get(..3).filter(|start| matches!(*start, "///" | "//!"))
    });
    for (_, lines) in comments.into_iter().filter(|(start, _)| start.is_some() && !is_solution) {
        let lines = lines.collect_vec();
        let texts = lines.iter().map(|&index| tokens.at(index)[3..].trim()).collect_vec();
        let introduces_the_crate = lines[0] == 0 && tokens.at(0).starts_with("//!");
        let kept = if krate.is_member && !introduces_the_crate {
            without_examples(&texts)
        } else {
            summary(&texts)
        };
        let dropped = lines.iter().zip(kept).filter(|(_, kept)| !kept);
        edits.extend(dropped.map(|(&at, _)| Edit::remove(tokens.lines(tokens.bytes(at, at)))));
    }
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

fn summary(lines: &[&str]) -> Vec<bool> {
    let length =
        lines.iter().take_while(|line| !line.is_empty() && !line.starts_with("```")).count();
    (0..lines.len()).map(|index| index < length).collect()
}

/// Which lines stay: all but blocks of Rust, their heading, and the blank lines before them.
fn without_examples(lines: &[&str]) -> Vec<bool> {
    let mut kept = Vec::<bool>::new();
    let mut block = None;
    for line in lines {
        let fence = line.strip_prefix("```");
        let in_example = block.or(fence).is_some_and(|language| language != "text")
            || line.starts_with("# Example");
        if in_example && lines[..kept.len()].last() == Some(&"") {
            *kept.last_mut().expect("there is a line before") = false;
        }
        kept.push(!in_example);
        if fence.is_some() {
            block = if block.is_some() { None } else { fence };
        }
    }
    kept
}
