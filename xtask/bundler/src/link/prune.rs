//! Removes what `main` never reaches.
//!
//! Paths are followed through modules and imports. Types are not known, so a method stays if
//! reached code uses its name, and an impl stays if the types and traits in its heading do.
//! Conditions such as `target_arch` are ignored, so every processor keeps its code.

mod graph;
mod heading;
mod impls;
mod mentions;
mod reach;
mod resolve;

use std::collections::HashSet;

use anyhow::Result;
use syn::Item;

use crate::link::Layout;
use crate::text::{imports, range_of, range_of_item, Edit, Source, Tokens};
use graph::{Graph, Id, Kind, ROOT};

/// How much of the code a bundle keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// What `main` reaches.
    Reached,
    /// All of it, but for a library's unreached modules that would bring in further libraries.
    Everything,
}

pub fn prune(layout: &Layout, keep: Keep) -> Result<Source> {
    let file = layout.source.parse()?;
    let graph = Graph::of(&file, layout);
    let forced = if keep == Keep::Everything { everything(&graph, layout) } else { Vec::new() };
    let live = reach::from_main(&graph, layout.crates, &forced);
    let dead = graph.nodes.iter().zip(live).filter(|(_, live)| !live).map(|(node, _)| node.start);
    let mut edits = Vec::new();
    remove(&file.items, &dead.collect(), &layout.tokens, &mut edits);
    Ok(layout.source.edited(edits))
}

/// The nodes for [`Keep::Everything`].
fn everything(graph: &Graph, layout: &Layout) -> Vec<Id> {
    // The module right below a library's root that holds a node.
    let part = |id: Id| {
        let is_part = |id: &Id| {
            let node = &graph.nodes[*id];
            let is_below_library = node.module != ROOT && graph.crate_root(*id) == node.module;
            is_below_library && matches!(node.kind, Kind::Module)
        };
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| graph.nodes[id].module))
            .find(is_part)
    };
    let mut unread: HashSet<&String> = layout.crates.iter().map(|krate| &krate.module).collect();
    unread.retain(|&module| layout.present().all(|krate| krate.module != *module));
    let needs_unread = |&id: &Id| graph.nodes[id].top_modules().any(|name| unread.contains(name));
    let left_out: HashSet<Id> =
        (0..graph.nodes.len()).filter(needs_unread).filter_map(part).collect();
    (0..graph.nodes.len())
        .filter(|&id| part(id).is_none_or(|part| !left_out.contains(&part)))
        .collect()
}

/// `dead` holds the offsets at which unreached items, members and imports start.
fn remove(items: &[Item], dead: &HashSet<usize>, tokens: &Tokens, edits: &mut Vec<Edit>) {
    for item in items {
        let mut parts = vec![range_of_item(item)];
        match item {
            Item::Use(item) => {
                edits.extend(imports::retain(item, tokens, |leaf| !dead.contains(&leaf)));
                continue;
            }
            _ if dead.contains(&parts[0].start) => {}
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                remove(items, dead, tokens, edits)
            }
            Item::Impl(item) => parts.extend(item.items.iter().map(range_of)),
            Item::Trait(item) => parts.extend(item.items.iter().map(range_of)),
            _ => {}
        }
        let unreached = parts.into_iter().filter(|part| dead.contains(&part.start));
        edits.extend(unreached.map(|part| Edit::remove(tokens.with_comments(part))));
    }
}
