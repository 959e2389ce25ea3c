//! Pastes what the compiler would take from other files or from cargo's variables.
//!
//! What cannot be had stays as it is, and is refused later if the solution reaches it.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use plumbing::Files;
use proc_macro2::Literal;

use crate::crates::Crate;
use crate::source::{Edit, Source};
use crate::tokens::Tokens;

/// `load` reads a file for `include!`.
pub fn paste(
    source: Source,
    dir: &Path,
    krate: &Crate,
    files: &Files,
    load: impl Fn(&Path) -> Result<Source>,
) -> Result<Source> {
    if !source.text.contains("include") && !source.text.contains("env") {
        return Ok(source);
    }
    let tokens = source.tokens()?;
    let definitions: Vec<_> = tokens.macro_definitions().collect();
    let mut edits = Vec::new();
    for index in tokens.all().filter(|&index| tokens.is_call(index)) {
        let name = tokens.at(index);
        let mut last = tokens.close(index + 2);
        if !matches!(name, "include" | "include_str" | "include_bytes" | "env" | "option_env") {
            continue;
        }
        // In an exported macro, files and variables are those of the crate that calls it.
        let is_for_callers = !krate.is_solution
            && definitions.iter().any(|rules| rules.is_exported && rules.body.contains(&index));
        let is_own_macro = definitions.iter().any(|rules| rules.name == name);
        if is_for_callers || is_own_macro {
            continue;
        }
        let Some(argument) =
            tokens.arguments(index + 2).first().and_then(|first| string(&tokens, first, krate))
        else {
            continue;
        };
        let path = dir.join(&argument);
        let quoted = |text: String| Literal::string(&text).to_string();
        let pasted: Option<Source> = match name {
            "include_str" => files.text(&path).ok().map(|text| quoted(text).into()),
            "include_bytes" => {
                files.bytes(&path).ok().map(|bytes| Literal::byte_string(&bytes).to_string().into())
            }
            "env" => krate.variables.get(&argument).cloned().map(|value| quoted(value).into()),
            "option_env" => krate
                .variables
                .get(&argument)
                .cloned()
                .map(|value| format!("::std::option::Option::Some({})", quoted(value)).into()),
            _ if !files.exists(&path) => None,
            _ => {
                let code = load(&path)?;
                let holds_items = code.parse().is_ok();
                last += usize::from(holds_items && tokens.at(last + 1) == ";");
                Some(if holds_items { code } else { Source::from("(").then(code).then(")") })
            }
        };
        let qualified =
            tokens.before(index, 1) == "::" && matches!(tokens.before(index, 2), "std" | "core");
        let first = if qualified {
            index - 2 - usize::from(tokens.before(index, 3) == "::")
        } else {
            index
        };
        edits.extend(pasted.map(|pasted| Edit::replace(tokens.bytes(first, last), pasted)));
    }
    Ok(source.edited(edits))
}

/// The value of a string literal, or of `concat!` and `env!` on such values.
fn string(tokens: &Tokens, expression: &Range<usize>, krate: &Crate) -> Option<String> {
    if !tokens.is_call(expression.start) {
        return Some(syn::parse_str::<syn::LitStr>(tokens.text(expression)).ok()?.value());
    }
    let arguments = tokens.arguments(expression.start + 2);
    let mut values = arguments.iter().map(|argument| string(tokens, argument, krate));
    match tokens.at(expression.start) {
        "concat" => values.collect(),
        "env" => match &*values.next()?? {
            "CARGO_MANIFEST_DIR" => Some(krate.dir.to_str()?.into()),
            name => krate.variables.get(name).cloned(),
        },
        _ => None,
    }
}
