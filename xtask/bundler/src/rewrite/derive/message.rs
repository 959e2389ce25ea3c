//! Turns the inside of an `#[error("...", ...)]` into the arguments of `write!`.

use std::ops::Range;

use itertools::Itertools;
use proc_macro2::Literal;

use super::case::Case;
use super::types;
use crate::text::{is_keyword, Tokens};

pub struct Message<'a> {
    /// The format string and any further arguments, with field `0` written as `_0`.
    pub arguments: String,
    /// The type of each field that the string prints, with the formatting trait that it needs.
    pub printed: Vec<(&'a syn::Type, &'static str)>,
}

/// `open` is the attribute's `(`, and `error` is the name of the case's type.
pub fn read<'a>(
    tokens: &Tokens,
    open: usize,
    case: &Case<'a>,
    error: &syn::Ident,
) -> Result<Message<'a>, String> {
    let literal = syn::parse_str::<syn::LitStr>(tokens.at(open + 1));
    let original = literal.map_err(|_| "#[error(...)] must start with a string")?.value();
    let given = (tokens.arguments(open).into_iter())
        .filter(|part| tokens.at(part.start + 1) == "=" && tokens.at(part.start + 2) != "=")
        .map(|part| tokens.at(part.start).trim_start_matches("r#"))
        .collect_vec();
    let bindings = case.bindings();

    let mut format = String::new();
    let mut printed = Vec::new();
    let mut added = Vec::new();
    let mut unread = original.as_str();
    while let Some((before, after)) = unread.split_once('{') {
        let is_escaped = after.starts_with('{');
        let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let length = after.len() - after.trim_start_matches(is_in_name).len();
        let (name, rest) = after.split_at(if is_escaped { 1 } else { length });
        format += before;
        format += "{";
        unread = rest;

        let Some((index, field)) = field_named(name, case).filter(|_| !given.contains(&name))
        else {
            format += name;
            continue;
        };
        let spec = rest.split('}').next().unwrap_or_default().trim();
        let format_trait = formatting_trait(spec);
        printed.push((&field.ty, format_trait));

        let binding = &bindings[index];
        let mut variable = binding.trim_start_matches("r#").to_string();
        let (suffix, value) = match format_trait {
            // The variable refers to the field, so it has an address of its own.
            "Pointer" => ("_pointer", format!("*{binding}")),
            _ if spec.is_empty() && !types::is_plain(&field.ty, error) => {
                ("_printable", format!("{binding}.as_printable()"))
            }
            _ if given.contains(&variable.as_str()) => ("_field", binding.clone()),
            _ => {
                format += &variable;
                continue;
            }
        };
        variable += suffix;
        while given.contains(&variable.as_str()) || bindings.contains(&variable) {
            variable += "_";
        }
        format += &variable;
        added.push(format!(", {variable} = {value}"));
    }
    format += unread;

    let rewritten = (format != original).then(|| Literal::string(&format).to_string());
    let literal = rewritten.unwrap_or(tokens.at(open + 1).into());
    let extra = extra_arguments(tokens, open + 2..tokens.close(open));
    let arguments = literal + extra.trim_end_matches(',') + &added.into_iter().unique().join("");
    Ok(Message { arguments, printed })
}

/// The field that a placeholder's name or number means, if any.
fn field_named<'a>(name: &str, case: &Case<'a>) -> Option<(usize, &'a syn::Field)> {
    case.fields.iter().enumerate().find(|&(index, field)| match &field.ident {
        Some(ident) => ident.to_string().trim_start_matches("r#") == name,
        None => name.parse() == Ok(index),
    })
}

/// The arguments, where `.field` at the start of an expression means a field.
fn extra_arguments(tokens: &Tokens, range: Range<usize>) -> String {
    let mut text = String::new();
    let mut turbofish_depth = 0;
    let mut starts_expression = false;
    for at in range {
        if tokens.bytes(at - 1, at - 1).end < tokens.start(at) {
            text += " ";
        }
        let token = tokens.at(at);
        let is_index = tokens.at(at + 1).starts_with(|letter: char| letter.is_ascii_digit());
        text += match token {
            "." if starts_expression && is_index => "_",
            "." if starts_expression => "",
            other => other,
        };
        starts_expression = match token {
            "<" if turbofish_depth > 0 || tokens.before(at, 1) == "::" => {
                turbofish_depth += 1;
                true
            }
            ">" if turbofish_depth > 0 && tokens.before(at, 1) != "-" => {
                turbofish_depth -= 1;
                false
            }
            "true" | "false" | "await" => false,
            _ if tokens.is_word(at) => is_keyword(token),
            _ => token.len() == 1 && "([{+-*/%&|^!=<>,;:".contains(token),
        };
    }
    text
}

fn formatting_trait(spec: &str) -> &'static str {
    match spec.chars().last() {
        Some('?') => "Debug",
        Some('x') => "LowerHex",
        Some('X') => "UpperHex",
        Some('o') => "Octal",
        Some('p') => "Pointer",
        Some('b') => "Binary",
        Some('e') => "LowerExp",
        Some('E') => "UpperExp",
        _ => "Display",
    }
}
