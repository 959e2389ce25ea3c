//! Replaces `#[macro_use] extern crate`, which has no counterpart for a module.
//!
//! A call of such a macro gets the library's path. Where only the compiler can tell which macro a
//! name means, a small macro at the top of the crate passes the call on.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;
use syn::Item;

use crate::text::{
    conditions, find_attribute, imports, is_std_macro, range_of, start_of_items, Edit, Source,
};

/// One `#[macro_use] extern crate`.
pub struct MacroUse {
    /// The crate's name, and where it stands.
    pub name: String,
    pub offset: usize,
    /// The names in `#[macro_use(...)]`, if it has a list.
    only: Option<Vec<String>>,
    /// Its `#[cfg]` attributes.
    conditions: String,
}

pub fn macro_use_imports(source: &Source) -> Result<Vec<MacroUse>> {
    if !source.text.contains("macro_use") || !source.text.contains("extern crate") {
        return Ok(Vec::new());
    }
    let import = |item: &Item| {
        let Item::ExternCrate(item) = item else { return None };
        let list = find_attribute(&item.attrs, "macro_use")?.meta.require_list().ok();
        let names = |list: &syn::MetaList| {
            list.tokens.to_string().split(',').map(|name| name.trim().into()).collect()
        };
        Some(MacroUse {
            name: item.ident.to_string(),
            offset: range_of(&item.ident).start,
            only: list.map(names),
            conditions: conditions(source, &item.attrs),
        })
    };
    Ok(source.parse()?.items.iter().filter_map(import).collect())
}

impl MacroUse {
    /// The text of the importing crate, with the macros of `library` in scope.
    pub fn apply(&self, source: &Source, library: &Source) -> Result<Source> {
        let tokens = source.tokens()?;
        let mut offered = offered_macros(library)?;
        offered.retain(|name| self.only.as_ref().is_none_or(|only| only.contains(name)));

        let own: HashSet<&str> = super::defined(&tokens).collect();
        let passed: HashSet<&str> = super::passed(&tokens).map(|at| tokens.at(at)).collect();
        let is_imported = |name| tokens.find(&["::", name]).any(|at| tokens.at(at + 2) != "!");

        let path = format!("::{}", self.name);
        let mut certain = Vec::new();
        let mut forwarders = String::new();
        for name in offered.iter().map(String::as_str) {
            if !own.contains(name) {
                certain.push(name);
            }
            // rustc calls a name ambiguous if it is both imported and defined further up.
            if (own.contains(name) || passed.contains(name)) && !is_imported(name) {
                let rule = format!("($($all:tt)*) => {{ {path}::{name}! {{ $($all)* }} }};");
                forwarders += &format!("{}macro_rules! {name} {{ {rule} }}\n", self.conditions);
            }
        }
        let mut edits = super::qualify(&tokens, tokens.all(), &certain, &path);
        edits.insert(0, Edit::insert(start_of_items(source, &source.parse()?), forwarders));
        Ok(source.edited(edits))
    }
}

/// The macros that a library exports, and the names that it re-exports, which may be macros too.
fn offered_macros(library: &Source) -> Result<Vec<String>> {
    let tokens = library.tokens()?;
    let mut names = tokens.exported_macros().map(|rules| rules.name.to_string()).collect_vec();
    for item in &library.parse()?.items {
        if let Item::Use(item @ syn::ItemUse { vis: syn::Visibility::Public(_), .. }) = item {
            let reexported = imports::of(item).into_iter().map(|import| import.name);
            names.extend(reexported.filter(|name| !is_std_macro(name) && name != "_"));
        }
    }
    Ok(names.into_iter().unique().collect())
}
