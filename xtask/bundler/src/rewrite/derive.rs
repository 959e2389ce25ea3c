//! Replaces `#[derive(thiserror::Error)]` with the impls that a person would write.

mod case;
mod impls;
mod message;
// Only its text is used. It is named here so that rustfmt sees it.
#[cfg(any())]
mod support;
mod types;

use anyhow::Result;
use itertools::Itertools;
use syn::{Attribute, Item};

use crate::text::{all_items, imports, name_in_scope, range_of, Edit, Source, Tokens};
use case::Case;
use impls::ErrorType;

/// The traits through which the impls reach a field, whatever its type.
const SUPPORT: &str = include_str!("derive/support.rs");

/// The attributes that only the derive understands.
const HELPERS: [&str; 4] = ["backtrace", "error", "from", "source"];

/// `names` are the names under which this crate knows thiserror.
pub fn expand(source: Source, names: &[&str]) -> Result<Source> {
    if !names.iter().any(|name| source.text.contains(name)) {
        return Ok(source);
    }
    let file = source.parse()?;
    let tokens = source.tokens()?;
    let items = all_items(&file);

    let mut derives = names.iter().map(|name| format!("{name}::Error")).collect_vec();
    let mut edits = Vec::new();
    for item in &items {
        match item {
            Item::Use(item) => {
                let mut ours = imports::of(item);
                ours.retain(|import| import.path.first().is_some_and(|at| names.contains(&&**at)));
                derives.extend(ours.iter().map(|import| {
                    match (&*import.name, import.path.len()) {
                        ("*", _) => "Error".into(),
                        (name, 1) => format!("{name}::Error"),
                        (name, _) => name.into(),
                    }
                }));
                let is_other = |leaf: usize| ours.iter().all(|import| import.leaf.start != leaf);
                edits.extend(imports::retain(item, &tokens, is_other));
            }
            Item::ExternCrate(item) if names.iter().any(|name| item.ident == name) => {
                derives.extend(["Error".into(), format!("{}::Error", name_in_scope(item))]);
                edits.push(Edit::remove(tokens.lines(range_of(item))));
            }
            _ => {}
        }
    }

    let mut needs_support = false;
    for item in items {
        let Some(error) = error_type(item, &source, &tokens) else { continue };
        let underive = |attribute| underive(attribute, &derives, &tokens);
        let Some(derive) = error.attributes.iter().find_map(underive) else { continue };
        let helpers = HELPERS.iter().flat_map(|name| error.attributes_named(name));
        edits.extend(helpers.map(|attribute| Edit::remove(tokens.lines(range_of(attribute)))));
        let written = error.impls();
        needs_support |= written.contains("crate::derive_support");
        edits.extend([derive, Edit::insert(range_of(item).end, written)]);
    }
    let support = needs_support.then(|| format!("\nmod derive_support {{\n{SUPPORT}}}\n"));
    Ok(source.edited(edits).then(support.unwrap_or_default()))
}

fn error_type<'a>(
    item: &'a Item,
    source: &'a Source,
    tokens: &'a Tokens<'a>,
) -> Option<ErrorType<'a>> {
    let (name, generics, attributes, cases) = match item {
        Item::Struct(item) => {
            let case = Case { path: "Self".into(), attributes: &[], fields: &item.fields };
            (&item.ident, &item.generics, &item.attrs, vec![case])
        }
        Item::Enum(item) => {
            let case = |variant: &'a syn::Variant| Case {
                path: format!("Self::{}", variant.ident),
                attributes: &variant.attrs,
                fields: &variant.fields,
            };
            (&item.ident, &item.generics, &item.attrs, item.variants.iter().map(case).collect())
        }
        _ => return None,
    };
    Some(ErrorType { name, generics, attributes, cases, source, tokens })
}

/// If this is a `derive` that lists one of `derives`, the edit that takes it off the list.
fn underive(attribute: &Attribute, derives: &[String], tokens: &Tokens) -> Option<Edit> {
    let open = tokens.list_of(attribute).filter(|_| attribute.path().is_ident("derive"))?;
    let is_ours =
        |name: &&str| derives.contains(&name.replace(' ', "").trim_start_matches("::").to_string());
    let (ours, others): (Vec<_>, Vec<_>) =
        tokens.arguments(open).iter().map(|name| tokens.text(name)).partition(is_ours);
    let edit = match others[..] {
        [] => Edit::remove(tokens.lines(range_of(attribute))),
        _ => Edit::replace(range_of(attribute), format!("#[derive({})]", others.join(", "))),
    };
    (!ours.is_empty()).then_some(edit)
}
