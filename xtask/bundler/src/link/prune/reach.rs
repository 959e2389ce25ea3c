//! Marks what `main` reaches, until nothing more turns up.

use std::collections::{HashMap, HashSet};

use super::graph::{Graph, Id, Kind, LINKER_ATTRIBUTES, ROOT};
use super::impls::{Condition, Impls};
use super::resolve::follow;
use crate::package::{library_named, Crate, SOLUTION};
use crate::reachable::reachable;

/// Traits of the standard library whose methods need an import, besides `*Ext` and `*Assign`.
const STD_TRAITS: &str = "Add Any BitAnd BitOr BitXor Borrow BorrowMut BufRead BuildHasher Debug \
    Deref DerefMut Display Div Error FromStr Future GlobalAlloc Hash Hasher Index IndexMut IsTerminal \
    Mul Neg Not RangeBounds Read Rem Seek Shl Shr Sub Sum Product Write Binary LowerHex UpperHex \
    Octal LowerExp UpperExp Pointer AsFd AsRawFd FromRawFd IntoRawFd AsHandle AsRawHandle \
    FromRawHandle IntoRawHandle SliceIndex Termination ToSocketAddrs Wake";

/// For each node, whether it stays. The `forced` ones do in any case.
pub fn from_main(graph: &Graph, crates: &[Crate], forced: &[Id]) -> Vec<bool> {
    let all = 0..graph.nodes.len();
    let impls = Impls::of(graph);
    let own_condition = |id: Id| match &graph.nodes[id].kind {
        Kind::Impl { heading, .. } => impls.condition(heading, graph.nodes[id].module),
        _ => Condition::new(),
    };
    let mut reach = Reach {
        graph,
        crates,
        visible: Vec::new(),
        conditions: all.clone().map(own_condition).collect(),
        side_effects: all.clone().map(|id| side_effects(graph, &impls, id)).collect(),
        live: vec![false; graph.nodes.len()],
        members: HashMap::new(),
        expanded: HashSet::new(),
        opened: HashSet::new(),
        macro_words: HashSet::new(),
    };
    reach.mark(ROOT);
    reach.mark_path(ROOT, &["main".into()], false);
    forced.iter().for_each(|&id| reach.mark(id));
    loop {
        let live_before = reach.live.clone();
        let opened_before = reach.opened.len();
        for module in reach.opened.clone() {
            for word in reach.macro_words.clone() {
                reach.mark_path(module, &[word.to_string()], true);
            }
        }
        reach.visible = reach.visible_crates();
        let is_live_module =
            |&id: &Id| reach.live[id] && matches!(graph.nodes[id].kind, Kind::Module);
        let modules = all.clone().filter(is_live_module);
        let traits = modules.flat_map(|module| reach.traits_in_scope(module, &mut Vec::new()));
        let unnamed = all.clone().filter(|&id| !reach.live[id] && reach.must_stay(id));
        for id in traits.chain(unnamed).collect::<Vec<_>>() {
            reach.mark(id);
        }
        if reach.live == live_before && reach.opened.len() == opened_before {
            return reach.live;
        }
    }
}

/// The conditions under which what is inside a node matters, even if nothing names the node.
fn side_effects(graph: &Graph, impls: &Impls, id: Id) -> Vec<Condition> {
    let writes_global_item = || {
        let mut words = graph.with_called_macros(id).into_iter().flat_map(|text| &text.macro_words);
        words.any(|word| word == "macro_rules" || LINKER_ATTRIBUTES.contains(&word.as_str()))
    };
    match graph.nodes[id].kind {
        Kind::Module | Kind::Import { .. } | Kind::Macro => Vec::new(),
        Kind::Opaque if writes_global_item() => vec![Condition::new()],
        _ => impls.nested_conditions(id),
    }
}

struct Reach<'a> {
    graph: &'a Graph,
    crates: &'a [Crate],
    /// For each crate, those whose methods it can name.
    visible: Vec<Vec<usize>>,
    /// For each node that is an impl, when it matters.
    conditions: Vec<Condition>,
    /// For each node, its [`side_effects`].
    side_effects: Vec<Vec<Condition>>,
    live: Vec<bool>,
    /// For each method name in reached code, the crates that use it.
    members: HashMap<&'a str, HashSet<usize>>,
    /// Which nodes' paths were followed from which modules. A macro's count wherever it is called.
    expanded: HashSet<(Id, Id)>,
    /// The modules whose paths a macro may continue, and the words that it may do so with.
    opened: HashSet<Id>,
    macro_words: HashSet<&'a str>,
}

impl Reach<'_> {
    fn mark(&mut self, id: Id) {
        if std::mem::replace(&mut self.live[id], true) {
            return;
        }
        let node = &self.graph.nodes[id];
        self.mark(node.module);
        for name in &node.mentions.members {
            // A macro may call methods of its caller's types, and the solution sees every library.
            let user = if matches!(node.kind, Kind::Macro) { SOLUTION } else { node.krate };
            self.members.entry(name).or_default().insert(user);
        }
        for word in &node.mentions.macro_words {
            self.members.entry(word).or_default().insert(SOLUTION);
            self.macro_words.insert(word);
        }
        match &node.kind {
            Kind::Member { owner } => self.mark(*owner),
            Kind::Import { path } => {
                let route = follow(self.graph, node.module, path);
                route.through.into_iter().chain(route.ends).for_each(|id| self.mark(id));
            }
            _ => {}
        }
        self.expand(id, node.module);
    }

    /// Marks what a node's paths mean in a module.
    fn expand(&mut self, id: Id, module: Id) {
        if !self.expanded.insert((id, module)) {
            return;
        }
        let mentions = &self.graph.nodes[id].mentions;
        mentions.paths.iter().for_each(|path| self.mark_path(module, path, false));
        mentions.macro_paths.iter().for_each(|path| self.mark_path(module, path, true));
        for called in self.graph.macros_called_by(id) {
            self.mark(called);
            self.expand(called, module);
        }
    }

    fn mark_path(&mut self, module: Id, path: &[String], in_macro: bool) {
        let route = follow(self.graph, module, path);
        route.through.into_iter().for_each(|id| self.mark(id));
        for end in route.ends {
            match self.graph.nodes[end].kind {
                // A macro may add anything to a module's path.
                Kind::Module if in_macro && end != ROOT && path != ["self"] => {
                    self.mark(end);
                    self.opened.insert(end);
                }
                // Alone, a module's name is a variable's.
                Kind::Module if path.len() == 1 => {}
                Kind::Macro => {
                    self.mark(end);
                    self.expand(end, module);
                }
                _ => self.mark(end),
            }
        }
    }

    /// The solution sees every library, and a library those that its reached code leads to. What
    /// only its local tools depend on does not count.
    fn visible_crates(&self) -> Vec<Vec<usize>> {
        let mut named = vec![HashSet::new(); self.crates.len()];
        named[SOLUTION].extend(0..self.crates.len());
        for (node, _) in self.graph.nodes.iter().zip(&self.live).filter(|(_, live)| **live) {
            let libraries = node.top_modules().filter_map(|name| library_named(self.crates, name));
            named[node.krate].extend(libraries);
        }
        (0..named.len()).map(|user| reachable(vec![user], |&next| named[next].clone())).collect()
    }

    /// Whether a node that no path names must stay all the same.
    fn must_stay(&self, id: Id) -> bool {
        let node = &self.graph.nodes[id];
        let applies = |id: Id| self.holds(&self.conditions[id]);
        let is_needed = || match &node.kind {
            Kind::Impl { is_bare, .. } => !is_bare && applies(id),
            Kind::Member { owner } => match &self.graph.nodes[*owner].kind {
                Kind::Impl { heading, type_name, .. } => match &heading.of_trait {
                    Some(of_trait) => self.live[*owner] && self.trait_needs(&of_trait.outer, id),
                    None => self.is_called(type_name.as_deref(), id) && applies(*owner),
                },
                _ => self.live[*owner] && self.is_used(&node.name, id),
            },
            Kind::Opaque => self.live[node.module],
            _ => false,
        };
        let has_effect = || self.side_effects[id].iter().any(|condition| self.holds(condition));
        matches!(node.kind, Kind::Exported)
            || self.live[self.graph.crate_root(id)] && (is_needed() || has_effect())
    }

    fn holds(&self, condition: &Condition) -> bool {
        condition.iter().all(|choices| choices.iter().any(|&id| self.live[id]))
    }

    /// Whether a method in a trait impl may be called. The standard library may call any of its own.
    fn trait_needs(&self, trait_paths: &[Vec<String>], member: Id) -> bool {
        let node = &self.graph.nodes[member];
        let ends = trait_paths.iter().flat_map(|path| follow(self.graph, node.module, path).ends);
        let mut traits =
            ends.filter(|&end| matches!(self.graph.nodes[end].kind, Kind::Trait { .. })).peekable();
        traits.peek().is_none() || traits.any(|home| self.is_used(&node.name, home))
    }

    /// Whether reached code may use one of a type's own members. `Vec::new` is no use of `Grid::new`.
    fn is_called(&self, type_name: Option<&str>, member: Id) -> bool {
        let name = &self.graph.nodes[member].name;
        let is_named = match type_name {
            Some(owner) => {
                ["", owner].iter().any(|owner| self.is_used(&format!("{owner}::{name}"), member))
            }
            None => self.is_used(name, member),
        };
        is_named || self.macro_words.contains(name.as_str())
    }

    /// Whether reached code that can see `home` uses a member of this name.
    fn is_used(&self, name: &str, home: Id) -> bool {
        let mut users = self.members.get(name).into_iter().flatten();
        users.any(|&user| self.visible[user].contains(&self.graph.nodes[home].krate))
    }

    /// The entries of a module that may bring a used method into scope, though no path names them.
    fn traits_in_scope(&self, module: Id, seen: &mut Vec<Id>) -> Vec<Id> {
        seen.push(module);
        let nodes = &self.graph.nodes;
        let user = seen[0];
        // This very import may be what lets the module's crate see the trait's.
        let is_used = |name: &String, id| self.is_used(name, id) || self.is_used(name, user);
        let is_wanted = |id: Id| match &nodes[id].kind {
            Kind::Trait { members: Some(names) } => names.iter().any(|name| is_used(name, id)),
            Kind::Trait { members: None } => true,
            _ => false,
        };
        let mut needed = Vec::new();
        for id in self.graph.entries(module) {
            let Kind::Import { path } = &nodes[id].kind else {
                needed.extend(is_wanted(id).then_some(id));
                continue;
            };
            let ends = follow(self.graph, module, path).ends;
            let before = needed.len();
            let is_needed = if nodes[id].name != "*" {
                ends.iter().any(|&end| is_wanted(end)) || ends.is_empty() && may_be_trait(path)
            } else {
                let mut sources = ends;
                sources.retain(|&end| matches!(nodes[end].kind, Kind::Module));
                for &source in &sources {
                    if !seen.contains(&source) {
                        needed.extend(self.traits_in_scope(source, seen));
                    }
                }
                // What an enum, the standard library or a macro puts behind a glob is not known.
                let has_opaque = nodes.iter().any(|node| {
                    matches!(node.kind, Kind::Opaque) && sources.contains(&node.module)
                });
                sources.is_empty() || has_opaque || needed.len() > before
            };
            needed.extend(is_needed.then_some(id));
        }
        seen.pop();
        needed
    }
}

/// Whether an import from outside the bundle, or from a library not read yet, may be a trait.
fn may_be_trait(path: &[String]) -> bool {
    let [first, .., name] = path else { return false };
    if !matches!(first.as_str(), "std" | "core") {
        return name.starts_with(char::is_uppercase);
    }
    name.ends_with("Ext")
        || name.ends_with("Assign")
        || STD_TRAITS.split_whitespace().any(|known| known == name)
}
