//! `use` items as lists of single imports.

use std::ops::Range;

use itertools::Itertools;
use syn::{ItemUse, UseTree};

use crate::text::{range_of, Edit, Tokens};

pub struct Import {
    pub path: Vec<String>,
    /// The name that it brings into scope, or `*`.
    pub name: String,
    /// Where the first segment of the path stands.
    pub root: Range<usize>,
    /// Where the last part stands: a name, a renaming or `*`.
    pub leaf: Range<usize>,
}

pub fn of(item: &ItemUse) -> Vec<Import> {
    below(&[], &item.tree)
}

fn below<'a>(prefix: &[&'a syn::Ident], tree: &'a UseTree) -> Vec<Import> {
    let (last, alias) = match tree {
        UseTree::Path(path) => return below(&[prefix, &[&path.ident]].concat(), &path.tree),
        UseTree::Group(group) => {
            return group.items.iter().flat_map(|t| below(prefix, t)).collect()
        }
        UseTree::Name(name) => (Some(&name.ident), None),
        UseTree::Rename(rename) => (Some(&rename.ident), Some(rename.rename.to_string())),
        UseTree::Glob(_) => (None, Some("*".into())),
    };
    let mut segments = prefix.to_vec();
    segments.extend(last.filter(|last| *last != "self" || prefix.is_empty()));
    let path = segments.iter().map(ToString::to_string).collect_vec();
    let name = alias.or(path.last().cloned()).unwrap_or_default();
    let root = segments.first().map_or(0..0, range_of);
    vec![Import { path, name, root, leaf: range_of(tree) }]
}

/// An edit that leaves only the imports whose leaves start where `keep` agrees.
pub fn retain(item: &ItemUse, tokens: &Tokens, keep: impl Fn(usize) -> bool) -> Option<Edit> {
    if of(item).iter().all(|import| keep(import.leaf.start)) {
        return None;
    }
    Some(match write(&item.tree, tokens, &keep) {
        Some(tree) => Edit::replace(range_of(&item.tree), tree),
        None => Edit::remove(tokens.with_comments(range_of(item))),
    })
}

fn write(tree: &UseTree, tokens: &Tokens, keep: &impl Fn(usize) -> bool) -> Option<String> {
    match tree {
        UseTree::Path(path) => Some(match write(&path.tree, tokens, keep)?.as_str() {
            "{self}" => path.ident.to_string(),
            rest => format!("{}::{rest}", path.ident),
        }),
        UseTree::Group(group) => {
            match &group.items.iter().filter_map(|tree| write(tree, tokens, keep)).collect_vec()[..]
            {
                [] => None,
                [only] if only.split(' ').next() != Some("self") => Some(only.clone()),
                several => Some(format!("{{{}}}", several.join(", "))),
            }
        }
        leaf => {
            keep(range_of(leaf).start).then(|| tokens.text(&tokens.within(&range_of(leaf))).into())
        }
    }
}
