//! Rewrites a crate's paths for its place in the bundle, where each library is a module at the root.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;
use cargo_metadata::Edition;
use syn::visit::{self, Visit};
use syn::{Item, Stmt};

use crate::package::Crate;
use crate::text::{
    attributes_named, conditions, imports, is_keyword, name_in_scope, range_of, Edit, Source,
    Tokens,
};

pub fn rewrite(source: Source, krate: &Crate, crates: &[Crate]) -> Result<Source> {
    let file = source.parse()?;
    let tokens = source.tokens()?;
    let own = if krate.is_solution { "crate".into() } else { format!("crate::{}", krate.module) };
    let mut externs: HashMap<_, _> = (krate.dependencies.iter())
        .map(|used| (used.name.clone(), format!("crate::{}", crates[used.index].module)))
        .collect();
    // An `extern crate` at the root names a crate everywhere.
    for item in &file.items {
        let Item::ExternCrate(item) = item else { continue };
        let name = name_in_scope(item);
        let path = match &*item.ident.to_string() {
            "self" => Some(own.clone()),
            "alloc" | "core" | "std" => (name != "std" && name != "core").then(|| "::std".into()),
            other => externs.get(other).cloned(),
        };
        externs.extend(path.map(|path| (name, path)));
    }

    let mut paths = Paths {
        source: &source,
        tokens: &tokens,
        is_2015: krate.edition == Edition::E2015,
        externs,
        own,
        scopes: Vec::new(),
        done: Vec::new(),
        edits: Vec::new(),
    };
    paths.enter(0..source.text.len(), true, file.items.iter().collect());
    paths.visit_file(&file);
    let mut for_callers = callers_paths(&tokens);
    if !krate.is_solution {
        for_callers.extend(paths.rewrite_own_name(krate));
    }
    for at in tokens.all().filter(|at| tokens.is_word(*at) && !for_callers.contains(at)) {
        paths.rewrite_word(at);
    }
    Ok(source.edited(paths.edits))
}

/// Each `crate` without a `$` in an exported macro. It means the crate that calls the macro, which
/// is taken to be the solution unless the library calls it too.
fn callers_paths(tokens: &Tokens) -> Vec<usize> {
    let mut found = Vec::new();
    for rules in tokens.exported_macros() {
        let mut mentions = tokens.all().filter(|&at| tokens.at(at) == rules.name);
        let has_own_call = mentions.any(|at| tokens.is_call(at) && !rules.body.contains(&at));
        let plain =
            rules.body.filter(|&at| tokens.at(at) == "crate" && tokens.before(at, 1) != "$");
        found.extend(plain.filter(|&at| tokens.at(at + 1) != "::" || !has_own_call));
    }
    found
}

struct Paths<'a> {
    source: &'a Source,
    tokens: &'a Tokens<'a>,
    /// In edition 2015, an import and a path after `::` start at the crate's root.
    is_2015: bool,
    /// The path in the bundle for each name of a crate.
    externs: HashMap<String, String>,
    own: String,
    /// Modules and blocks, outer ones first.
    scopes: Vec<Scope>,
    /// The `use` items, whose crate names need no second look.
    done: Vec<Range<usize>>,
    edits: Vec<Edit>,
}

struct Scope {
    range: Range<usize>,
    /// False for a block, and for a module with `use super::*`: they see the names around them.
    is_closed: bool,
    /// The local names that hide a crate.
    hiding: Vec<String>,
}

impl Paths<'_> {
    fn enter(&mut self, range: Range<usize>, mut is_closed: bool, items: Vec<&Item>) {
        let mut hiding = Vec::new();
        for item in items {
            match item {
                Item::Mod(syn::ItemMod { ident, .. })
                | Item::Struct(syn::ItemStruct { ident, .. })
                | Item::Enum(syn::ItemEnum { ident, .. })
                | Item::Trait(syn::ItemTrait { ident, .. })
                | Item::Union(syn::ItemUnion { ident, .. })
                | Item::Type(syn::ItemType { ident, .. }) => hiding.push(ident.to_string()),
                Item::Use(item) => {
                    for import in imports::of(item) {
                        is_closed &= !(import.name == "*" && import.path == ["super"]);
                        let is_crate = import.path.first() == Some(&import.name);
                        hiding.extend((!is_crate).then_some(import.name));
                    }
                }
                _ => {}
            }
        }
        self.scopes.push(Scope { range, is_closed, hiding });
    }

    /// The path for a name at this offset, if it means a crate there.
    fn crate_path(&self, name: &str, offset: usize, is_global: bool) -> Option<&String> {
        let path = self.externs.get(name)?;
        let around = self.scopes.iter().filter(|scope| !is_global && scope.range.contains(&offset));
        for scope in around.rev() {
            if scope.hiding.iter().any(|local| local == name) {
                return None;
            } else if scope.is_closed {
                break;
            }
        }
        Some(path)
    }

    /// Whether an import would collide with the very module that it names, at the bundle's root.
    fn is_redundant(&self, name: &str, path: &str, offset: usize) -> bool {
        let at_root = self.own == "crate"
            && !self.scopes[1..].iter().any(|scope| scope.range.contains(&offset));
        at_root && path == format!("crate::{name}")
    }

    /// Writes `$crate` where an exported macro calls its library by name, and gives those tokens.
    fn rewrite_own_name(&mut self, krate: &Crate) -> Vec<usize> {
        let tokens = self.tokens;
        let is_own = |name: &str| match self.externs.get(name) {
            Some(path) => *path == self.own,
            None => {
                krate.variables.get("CARGO_CRATE_NAME").is_some_and(|own| own == name)
                    && !tokens.contains(&["mod", name])
            }
        };
        let exported = tokens.exported_macros().flat_map(|rules| rules.body);
        let names = exported.filter(|&at| tokens.at(at + 1) == "::" && is_own(tokens.at(at)));
        let starts = names.filter(|&at| match tokens.before(at, 1) {
            "::" => !self.continues_a_path(at - 1),
            previous => previous != "$",
        });
        let starts: Vec<usize> = starts.collect();
        for &at in &starts {
            let first = at - usize::from(tokens.before(at, 1) == "::");
            self.edits.push(Edit::replace(tokens.bytes(first, at), format!("${}", self.own)));
        }
        starts
    }

    fn rewrite_word(&mut self, index: usize) {
        let tokens = self.tokens;
        let offset = tokens.start(index);
        let word = tokens.at(index);
        if !(word == "crate" || self.is_2015 || self.externs.contains_key(word)) {
            return;
        }
        let previous = tokens.before(index, 1);
        if word == "crate" && previous != "extern" && self.own != "crate" {
            let is_visibility = previous == "(" && tokens.before(index, 2) == "pub";
            let path = if is_visibility { format!("in {}", self.own) } else { self.own.clone() };
            return self.edits.push(Edit::replace(tokens.bytes(index, index), path));
        }
        if matches!(previous, "." | "$") || self.done.iter().any(|range| range.contains(&offset)) {
            return;
        }
        let is_global = previous == "::";
        if is_global && self.continues_a_path(index - 1) {
            return;
        }
        let names_a_crate = tokens.at(index + 1) == "::" && tokens.at(index + 2) != "<";
        let start = tokens.bytes(index - usize::from(is_global), index);
        if let Some(path) = self.crate_path(word, offset, is_global).filter(|_| names_a_crate) {
            self.edits.push(Edit::replace(start, path.clone()));
        } else if let Some(path) =
            self.path_of_2015(word).filter(|_| is_global || previous == "use")
        {
            self.edits.push(Edit::replace(start, path));
        }
    }

    /// Whether the `::` at this index follows a segment, as in `a::b`, `$a::b` and `<A>::b`.
    fn continues_a_path(&self, colons: usize) -> bool {
        let Some(before) = colons.checked_sub(1) else { return false };
        let touches = self.tokens.bytes(before, before).end == self.tokens.start(colons);
        match self.tokens.at(before) {
            ">" => touches && !matches!(self.tokens.before(before, 1), "-" | "="),
            word => {
                self.tokens.is_word(before)
                    && (!is_keyword(word) || self.tokens.before(before, 1) == "$")
            }
        }
    }

    /// The path for the first segment of an import, if the crate's edition looks it up at the root.
    fn path_of_2015(&self, name: &str) -> Option<String> {
        let is_known = matches!(name, "self" | "super" | "crate" | "std" | "core");
        (self.is_2015 && !is_known).then(|| format!("{}::{name}", self.own))
    }
}

impl<'ast> Visit<'ast> for Paths<'_> {
    fn visit_item_mod(&mut self, item: &'ast syn::ItemMod) {
        if let Some((braces, items)) = &item.content {
            self.enter(braces.span.join().byte_range(), true, items.iter().collect());
        }
        visit::visit_item_mod(self, item);
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        let items = block.stmts.iter().filter_map(|statement| match statement {
            Stmt::Item(item) => Some(item),
            _ => None,
        });
        self.enter(block.brace_token.span.join().byte_range(), false, items.collect());
        visit::visit_block(self, block);
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        self.done.push(range_of(item));
        for import in imports::of(item) {
            let Some(first) = import.path.first() else { continue };
            let is_global = item.leading_colon.is_some() || self.is_2015;
            let crate_path = self.crate_path(first, import.root.start, is_global).cloned();
            let Some(path) = crate_path.or_else(|| self.path_of_2015(first)) else { continue };
            if import.path.len() == 1 && self.is_redundant(&import.name, &path, import.root.start) {
                // Under no name it is harmless, and pruning then drops it.
                self.edits.push(Edit::insert(import.leaf.end, " as _"));
            } else if import.root == import.leaf && !path.ends_with(&format!("::{first}")) {
                self.edits.push(Edit::insert(import.leaf.end, format!(" as {first}")));
            }
            self.edits.extend(item.leading_colon.map(|colons| Edit::remove(range_of(&colons))));
            self.edits.push(Edit::replace(import.root, path));
        }
    }

    fn visit_item_extern_crate(&mut self, item: &'ast syn::ItemExternCrate) {
        let own = (item.ident == "self").then_some(&self.own);
        let Some(path) = own.or(self.externs.get(&item.ident.to_string())) else {
            // The standard library's macros are in scope anyway, and only a root may ask for them.
            let asks = attributes_named(&item.attrs, "macro_use");
            return self.edits.extend(asks.map(|attribute| Edit::remove(range_of(attribute))));
        };
        let mut name = name_in_scope(item);
        if self.is_redundant(&name, path, range_of(item).start) {
            name = "_".into();
        }
        let visibility = if matches!(item.vis, syn::Visibility::Inherited) { "" } else { "pub " };
        let conditions = conditions(self.source, &item.attrs);
        let import = format!("{conditions}{visibility}use {path} as {name};");
        self.edits.push(Edit::replace(range_of(item), import));
    }
}
