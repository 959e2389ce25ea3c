//! Pastes what the compiler would take from other files or from cargo's variables.
//!
//! What cannot be had stays as it is, and is refused later if the solution reaches it.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use proc_macro2::Literal;

use crate::files::Files;
use crate::package::Crate;
use crate::text::{Edit, Source, Tokens};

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
        let first = tokens.arguments(index + 2).into_iter().next();
        let Some(argument) = first.and_then(|at| string(&tokens, &at, krate)) else { continue };
        let path = dir.join(&argument);
        let variable = krate.variables.get(&argument).map(|value| Literal::string(value));
        let literal = |literal: Literal| Source::from(literal.to_string());
        let pasted = match name {
            "include_str" => files.text(&path).ok().map(|text| literal(Literal::string(&text))),
            "include_bytes" => {
                files.bytes(&path).ok().map(|all| literal(Literal::byte_string(&all)))
            }
            "env" => variable.map(literal),
            "option_env" => {
                variable.map(|text| format!("::std::option::Option::Some({text})").into())
            }
            _ if !files.exists(&path) => None,
            _ => {
                let code = load(&path)?;
                let holds_items = code.parse().is_ok();
                last += usize::from(holds_items && tokens.at(last + 1) == ";");
                Some(if holds_items { code } else { Source::from("(").then(code).then(")") })
            }
        };
        let mut first = index;
        if tokens.before(index, 1) == "::" && matches!(tokens.before(index, 2), "std" | "core") {
            first -= 2 + usize::from(tokens.before(index, 3) == "::");
        }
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
