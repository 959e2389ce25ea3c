//! Settles the conditions that cargo would, and leaves those about the processor to the judge.

mod dead_code;

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use crate::package::Crate;
use crate::text::{Edit, Source, Tokens};

/// The condition that is left where something is compiled out.
pub const NEVER: &str = "cfg(any())";

/// The conditions that never hold in a release build.
const OFF: [&str; 9] =
    ["test", "doc", "doctest", "docsrs", "doc_cfg", "miri", "clippy", "rustfmt", "proc_macro"];

pub fn settle(mut source: Source, krate: &Crate) -> Result<Source> {
    if !source.text.contains("cfg") {
        return Ok(source);
    }
    // A `cfg_attr` may hold further conditions.
    while let edits = simplify(&source.tokens()?, krate)
        && !edits.is_empty()
    {
        source = source.edited(edits);
    }
    dead_code::remove(source)
}

/// Whether the compiler itself sets this condition.
pub fn is_built_in(name: &str) -> bool {
    name.starts_with("target_")
        || matches!(name, "unix" | "windows" | "debug_assertions" | "panic" | "true" | "false")
}

/// The name and the `(` of each `cfg(...)`, `cfg!(...)` and `cfg_attr(...)`.
pub fn lists(tokens: &Tokens) -> impl Iterator<Item = (usize, usize)> {
    let names = tokens.all().filter(|&at| matches!(tokens.at(at), "cfg" | "cfg_attr"));
    let lists = names.map(|at| (at, at + 1 + usize::from(tokens.is_call(at))));
    lists.filter(|&(_, open)| tokens.at(open) == "(")
}

#[derive(PartialEq)]
enum Condition {
    Known(bool),
    Open(String),
}

fn simplify(tokens: &Tokens, krate: &Crate) -> Vec<Edit> {
    let exported = tokens.exported_macros().filter(|_| !krate.is_solution).collect_vec();
    let mut edits = Vec::new();
    for (index, open) in lists(tokens) {
        let is_call = tokens.is_call(index);
        if is_call && tokens.macro_definitions().any(|rules| rules.name == "cfg") {
            continue;
        }
        let arguments = tokens.arguments(open);
        let Some((condition, attributes)) = arguments.split_first() else { continue };
        let hash = (index.saturating_sub(3)..index)
            .find(|&hash| tokens.attribute(hash) == Some(index - 1));
        // Elsewhere `cfg(...)` is a call of the user's function, unless a macro is handed a feature.
        let names_a_feature = condition.clone().any(|at| tokens.reads(at, &["feature", "="]));
        if !(is_call || hash.is_some() || names_a_feature) || tokens.text(condition).contains('$') {
            continue;
        }

        // After `if`, as in `cfg_if!`, a macro needs the attribute to stay.
        let hash = hash.filter(|&hash| tokens.before(hash, 1) != "if");
        let whole = hash.map(|hash| tokens.bytes(hash, tokens.close(index - 1)));
        // The conditions in an exported macro are about the crate that calls it.
        let is_for_callers = exported.iter().any(|rules| rules.body.contains(&index));
        match (evaluate(tokens, condition, (!is_for_callers).then_some(krate)), whole) {
            (Condition::Known(holds), Some(whole)) if holds || tokens.at(index) == "cfg_attr" => {
                let hash = if tokens.before(index, 2) == "!" { "#!" } else { "#" };
                let kept = attributes.iter().filter(|_| holds);
                let kept = kept.map(|part| format!("{hash}[{}]", tokens.text(part))).join(" ");
                let replaced = if kept.is_empty() { tokens.lines(whole) } else { whole };
                edits.push(Edit::replace(replaced, kept));
            }
            (Condition::Known(holds), _) if is_call && tokens.before(index, 1) != "::" => {
                edits.push(Edit::replace(tokens.span(&tokens.call(index)), holds.to_string()));
            }
            (settled, _) if settled.text() != tokens.text(condition) => {
                edits.push(Edit::replace(tokens.span(condition), settled.text()));
            }
            _ => {}
        }
    }
    edits
}

/// `krate` is the crate that the condition is about, if that is known.
fn evaluate(tokens: &Tokens, condition: &Range<usize>, krate: Option<&Crate>) -> Condition {
    let name = tokens.at(condition.start);
    if tokens.at(condition.start + 1) != "(" {
        let value = tokens.at(condition.start + 2).trim_matches('"');
        return match krate {
            _ if OFF.contains(&name) => Condition::Known(false),
            Some(krate) if name == "feature" => Condition::Known(krate.has_feature(value)),
            // The user's own code may ask for a condition that the judge sets, like `ONLINE_JUDGE`.
            Some(krate) if krate.is_downloaded && !krate.has_build_script && !is_built_in(name) => {
                Condition::Known(false)
            }
            _ => Condition::Open(tokens.text(condition).into()),
        };
    }
    let arguments = tokens.arguments(condition.start + 1);
    let mut parts = arguments.iter().map(|part| evaluate(tokens, part, krate)).collect_vec();
    if let ("not", [Condition::Known(holds)]) = (name, &parts[..]) {
        return Condition::Known(!holds);
    }
    // One true part decides `any`, and one false part decides `all`.
    let decisive = name == "any";
    if parts.contains(&Condition::Known(decisive)) {
        return Condition::Known(decisive);
    }
    parts.retain(|part| matches!(part, Condition::Open(_)));
    match parts.len() {
        0 => Condition::Known(!decisive),
        1 if name != "not" => parts.remove(0),
        _ => Condition::Open(format!("{name}({})", parts.iter().map(Condition::text).join(", "))),
    }
}

impl Condition {
    fn text(&self) -> &str {
        match self {
            Self::Known(true) => "all()",
            Self::Known(false) => "any()",
            Self::Open(text) => text,
        }
    }
}
