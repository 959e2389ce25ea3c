//! Decides which types and traits must be reached before an impl can matter.
//!
//! No path names an impl, and leaving one out can change a program that still compiles, as with
//! `Drop`. So an impl goes only when it is about something that cannot occur.

use std::collections::HashMap;

use itertools::Itertools;

use super::graph::{Graph, Id, Kind};
use super::heading::{Heading, Path, Side};
use super::mentions::Mentions;
use super::resolve::follow;

/// An impl matters once at least one node of each list is reached.
pub type Condition = Vec<Vec<Id>>;

pub struct Impls<'a> {
    graph: &'a Graph,
    /// The headings of the trait impls, by the names of their trait and their type.
    by_names: HashMap<(Option<&'a str>, Option<&'a str>), Vec<&'a Heading>>,
    /// Every type, alias and trait, by its name.
    declared: HashMap<&'a str, Vec<Id>>,
}

impl<'a> Impls<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        let headings = graph.nodes.iter().filter_map(|node| match &node.kind {
            Kind::Impl { heading, .. } => {
                Some(((heading.of_trait.as_ref()?.name(), heading.self_type.name()), heading))
            }
            _ => None,
        });
        let declared = (graph.nodes.iter().enumerate())
            .filter(|(_, node)| matches!(node.kind, Kind::Type | Kind::Alias | Kind::Trait { .. }))
            .map(|(id, node)| (node.name.as_str(), id));
        Self { graph, by_names: headings.into_group_map(), declared: declared.into_group_map() }
    }

    /// The condition for an impl that is an item of `module`.
    ///
    /// An argument, like `Cell` in `impl Grid<Cell>`, may be a type that is never named and only
    /// inferred from this very impl. That cannot happen if another impl fits as well.
    pub fn condition(&self, heading: &Heading, module: Id) -> Condition {
        let Heading { of_trait, self_type } = heading;
        let mut condition = self.resolve(module, &self_type.outer);
        let Some(of_trait) = of_trait else { return condition };
        condition.extend(self.resolve(module, &of_trait.outer));

        // The standard library has impls of its traits for its types, and of `From` for all types.
        let std_has_others =
            condition.is_empty() || matches!(of_trait.name(), Some("From" | "TryFrom"));
        let alike = &self.by_names[&(of_trait.name(), self_type.name())];
        let is_shared = |text: &str, side: fn(&Heading) -> Option<&Side>| {
            alike.iter().filter_map(|other| side(other)).filter(|other| other.text == text).count()
                > 1
        };
        if std_has_others || is_shared(&self_type.text, |other| Some(&other.self_type)) {
            condition.extend(self.resolve(module, &of_trait.arguments));
        }
        if std_has_others || is_shared(&of_trait.text, |other| other.of_trait.as_ref()) {
            condition.extend(self.resolve(module, &self_type.arguments));
        }
        condition
    }

    /// The conditions for the impls inside a node, or inside the macros that it calls. They count
    /// for the whole program, even in a function that never runs.
    pub fn nested_conditions(&self, id: Id) -> Vec<Condition> {
        let module = self.graph.nodes[id].module;
        let texts = self.graph.with_called_macros(id);
        let condition = |text: &Mentions, heading: &Heading| {
            let sides = || heading.of_trait.iter().chain([&heading.self_type]);
            let outer = sides().flat_map(|side| side.outer.clone()).collect_vec();
            let arguments = sides().flat_map(|side| side.arguments.clone()).collect_vec();
            // Whatever uses a type that is declared here keeps this node as well. A variable may be
            // another type in another rule, though, and a lost `Drop` would still compile.
            let is_drop = heading.of_trait.as_ref().is_some_and(|side| side.name() == Some("Drop"));
            let is_declared_here = |path: &Path| match &path[..] {
                [name] => text.declared.contains(name) && !(is_drop && name.starts_with('$')),
                _ => false,
            };
            if outer.iter().chain(&arguments).any(is_declared_here) {
                return None;
            }
            let mut named =
                [outer, arguments].into_iter().map(|paths| self.resolve(module, &paths));
            let named = named.find(|condition| !condition.is_empty());
            Some(named.unwrap_or_else(|| vec![self.candidates(heading, &texts, module)]))
        };
        let all =
            texts.iter().flat_map(|text| text.impls.iter().map(move |heading| (text, heading)));
        all.filter_map(|(text, heading)| condition(text, heading)).collect()
    }

    /// The types and traits that a macro's variables or local imports may stand for in a heading.
    fn candidates(&self, heading: &Heading, texts: &[&Mentions], module: Id) -> Vec<Id> {
        let paths = texts.iter().flat_map(|text| text.paths.iter().chain(&text.macro_paths));
        let mut found = paths.flat_map(|path| self.types(module, path, 0)).collect_vec();
        // In `module::$name` and `$module::Name`, a word may mean a type of any module.
        let mut sides = heading.of_trait.iter().chain([&heading.self_type]);
        if sides.any(|side| side.text.contains("::") && side.text.contains('$')) {
            let words = texts.iter().flat_map(|text| &text.macro_words);
            let declared = words.filter_map(|word| self.declared.get(word.as_str())).flatten();
            found.extend(declared.flat_map(|&id| self.behind(id, 0)));
        }
        found
    }

    /// For each of these paths that leads into the bundle, the types and traits that it may name.
    fn resolve(&self, module: Id, paths: &[Path]) -> Condition {
        let types = paths.iter().map(|path| self.types(module, path, 0));
        types.filter(|types| !types.is_empty()).collect()
    }

    fn types(&self, module: Id, path: &[String], depth: usize) -> Vec<Id> {
        let ends = follow(self.graph, module, path).ends;
        ends.into_iter().flat_map(|id| self.behind(id, depth)).collect()
    }

    /// A type or a trait itself, or those in an alias.
    fn behind(&self, id: Id, depth: usize) -> Vec<Id> {
        /// A longer chain of aliases counts as unknown, which keeps the impl.
        const MOST_ALIASES: usize = 4;
        let node = &self.graph.nodes[id];
        match node.kind {
            Kind::Alias if depth < MOST_ALIASES => {
                let paths =
                    node.mentions.paths.iter().filter(|path| path[..] != [node.name.as_str()]);
                paths.flat_map(|path| self.types(node.module, path, depth + 1)).collect()
            }
            Kind::Type | Kind::Trait { .. } => vec![id],
            _ => Vec::new(),
        }
    }
}
