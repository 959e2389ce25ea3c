//! Keeps exported macros reachable as `library::name!`.
//!
//! `#[macro_export]` would put them at the bundle's root, where they collide with the solution's
//! and each other's. So each moves to a module at the top of its own library, and is imported from
//! there.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use syn::{Attribute, Item, ItemMacro};

use crate::package::{library_named, Crate};
use crate::text::imports::{self, Import};
use crate::text::{
    all_items, conditions, find_attribute, is_std_macro, range_of, range_of_item, start_of_items,
    Edit, Source, Tokens,
};

/// The module for macros that are in scope in all of their library.
const EVERYWHERE: &str = "exported_macros";

/// The module for copies of the macros whose name means something else in a part of the library.
/// The originals stay, so the library's own calls keep their meaning.
const BY_PATH: &str = "exported_macro_copies";

/// The module, at the library's end, for macros that are defined inside another macro's call and so
/// cannot move.
const IN_PLACE: &str = "exported_macros_in_place";

/// `callers_macros` are the names of the macros that this library's users define for themselves.
pub fn hoist(
    source: Source,
    module: &str,
    crates: &[Crate],
    callers_macros: &BTreeSet<String>,
) -> Result<Source> {
    if !source.text.contains("macro_export") {
        return Ok(source);
    }
    let file = source.parse()?;
    let tokens = source.tokens()?;
    let items = all_items(&file);
    let exports = items.iter().filter_map(|item| export(item, &items, &source)).collect_vec();
    let imports = items.iter().flat_map(|item| match item {
        Item::Use(item) => imports::of(item),
        _ => Vec::new(),
    });
    let is_foreign = |import: &Import| match &import.path[..] {
        [root, top, ..] => root == "crate" && top != module && library_named(crates, top).is_some(),
        _ => false,
    };
    let mut ambiguous = super::private(&tokens);
    ambiguous.extend(imports.filter(is_foreign).map(|import| import.name));
    let has_two_meanings =
        |Export { name, .. }: &&Export| is_std_macro(name) || ambiguous.contains(name);

    let mut edits = Vec::new();
    let mut top = Source::default();
    let (copied, moved): (Vec<_>, Vec<_>) = exports.iter().partition(has_two_meanings);
    for (group, members) in [(EVERYWHERE, moved), (BY_PATH, copied)] {
        if members.is_empty() {
            continue;
        }
        let macro_use = if group == EVERYWHERE { "#[macro_use]\n" } else { "" };
        top = top.then(format!("\n{macro_use}mod {group} {{\n"));
        let mut imports = String::new();
        for Export { name, item, attribute, around } in members {
            // Unless the attribute says otherwise, a call inside a macro means the caller's macro.
            let has_local_calls = source.text[range_of(attribute)].contains("local_inner_macros");
            let mut siblings = exports.iter().map(|export| export.name.as_str()).collect_vec();
            if !has_local_calls {
                siblings.retain(|name| !is_std_macro(name) && !callers_macros.contains(*name));
            }
            let range = tokens.with_comments(range_of(item));
            let changes = || {
                let path = format!("$crate::{module}");
                let mut changes = super::qualify(&tokens, tokens.within(&range), &siblings, &path);
                changes.push(Edit::remove(tokens.lines(range_of(attribute))));
                changes
            };
            let all_conditions = around.clone() + &conditions(&source, &item.attrs);
            top = top.then(around.as_str()).then(source.edited_slice(range.clone(), changes()));
            top = top.then(format!("{all_conditions}pub(crate) use {name};\n\n"));
            imports += &format!("{all_conditions}pub(crate) use self::{group}::{name};\n");
            let removal = vec![Edit::remove(range.clone())];
            edits.extend(if group == BY_PATH { changes() } else { removal });
        }
        top = top.then("}\n").then(imports);
    }
    edits.push(Edit::insert(start_of_items(&source, &file), top));
    let definitions = tokens.macro_definitions().collect_vec();
    let mut calls = tokens.custom_calls().collect_vec();
    calls.retain(|call| !definitions.iter().any(|rules| rules.body.contains(&call.start)));
    edits.extend(export_in_place(&tokens, &calls, source.text.len()));
    Ok(source.edited(edits))
}

/// Edits for the exported macros inside these calls. `end` is the library's length.
fn export_in_place(tokens: &Tokens, calls: &[Range<usize>], end: usize) -> Vec<Edit> {
    let is_in_call = |at: &usize| calls.iter().any(|call| call.contains(at));
    let attributes = tokens.find(&["#", "[", "macro_export"]);
    let mut edits = (attributes.filter(is_in_call))
        .map(|at| Edit::remove(tokens.bytes(at, tokens.close(at + 1))))
        .collect_vec();
    let exported = tokens.exported_macros().filter(|rules| is_in_call(&rules.body.start));
    let names = exported.map(|rules| rules.name).unique().join(", ");
    if !names.is_empty() {
        let module = format!("mod {IN_PLACE} {{\npub(crate) use {{{names}}};\n}}\n");
        let import = format!("pub(crate) use self::{IN_PLACE}::{{{names}}};\n");
        edits.push(Edit::insert(end, format!("\n{module}{import}")));
    }
    edits
}

/// A macro that is no longer exported cannot be passed on with `pub use`. In a single crate,
/// `pub(crate) use` does the same.
pub fn narrow_reexports(source: Source) -> Result<Source> {
    if ![EVERYWHERE, BY_PATH, IN_PLACE].iter().any(|module| source.text.contains(module)) {
        return Ok(source);
    }
    let tokens = source.tokens()?;
    let reexports = tokens.find(&["pub", "use"]);
    let narrowed = reexports.map(|at| Edit::replace(tokens.bytes(at, at), "pub(crate)"));
    Ok(source.edited(narrowed.collect()))
}

struct Export<'ast> {
    name: String,
    item: &'ast ItemMacro,
    /// Its `#[macro_export]`.
    attribute: &'ast Attribute,
    /// The `#[cfg]` attributes of the modules around it.
    around: String,
}

/// What an item exports, if it is such a macro. `items` are all those of its library.
fn export<'ast>(item: &'ast Item, items: &[&Item], source: &Source) -> Option<Export<'ast>> {
    let Item::Macro(item) = item else { return None };
    let attribute = find_attribute(&item.attrs, "macro_export")?;
    let start = range_of(attribute).start;
    let around = items.iter().filter_map(|outer| match outer {
        Item::Mod(module) if range_of_item(outer).contains(&start) => Some(&module.attrs),
        _ => None,
    });
    let around = around.map(|attributes| conditions(source, attributes)).collect();
    Some(Export { name: item.ident.as_ref()?.to_string(), item, attribute, around })
}
