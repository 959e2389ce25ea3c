//! Follows paths through modules and imports. Where a name may mean several things, it means all.

use super::graph::{Graph, Id, Kind, ROOT};

#[derive(Default)]
pub struct Route {
    /// The imports and modules on the way.
    pub through: Vec<Id>,
    /// What the path names. For `Type::function` that is the type.
    pub ends: Vec<Id>,
}

pub fn follow(graph: &Graph, module: Id, path: &[String]) -> Route {
    let mut search = Search { graph, through: Vec::new(), asking: Vec::new() };
    let ends = search.path(module, path);
    Route { through: search.through, ends }
}

struct Search<'a> {
    graph: &'a Graph,
    through: Vec<Id>,
    /// The lookups under way, since imports may form a cycle.
    asking: Vec<(Id, &'a str)>,
}

impl<'a> Search<'a> {
    fn path(&mut self, module: Id, path: &'a [String]) -> Vec<Id> {
        let mut here = vec![module];
        for (position, segment) in path.iter().enumerate() {
            let mut next = Vec::new();
            for id in here {
                let node = &self.graph.nodes[id];
                match segment.as_str() {
                    // A path goes on through a type, but never through a function.
                    _ if matches!(node.kind, Kind::Value | Kind::Macro) => {}
                    _ if !matches!(node.kind, Kind::Module) => next.push(id),
                    "crate" => next.push(ROOT),
                    "self" => next.push(id),
                    "super" => next.push(node.module),
                    name => {
                        self.through.extend((position > 0).then_some(id));
                        next.extend(self.name(id, name));
                    }
                }
            }
            here = next;
        }
        here
    }

    fn name(&mut self, module: Id, name: &'a str) -> Vec<Id> {
        if self.asking.contains(&(module, name)) {
            return Vec::new();
        }
        self.asking.push((module, name));
        let graph = self.graph;
        let mut found = Vec::new();
        for &id in graph.named(module, name) {
            match &graph.nodes[id].kind {
                Kind::Import { path } => {
                    self.through.push(id);
                    found.extend(self.path(module, path));
                }
                _ => found.push(id),
            }
        }
        // A capitalised name that is declared here hides the same name in a glob. Others may not,
        // since a function and a module can share a name.
        let is_settled =
            name.starts_with(char::is_uppercase) && !graph.named(module, name).is_empty();
        for &glob in graph.named(module, "*").iter().filter(|_| !is_settled) {
            let before = self.through.len();
            let inside: Vec<Id> =
                self.glob(glob).into_iter().flat_map(|source| self.name(source, name)).collect();
            let passed_an_import =
                self.through[before..].iter().any(|&id| graph.nodes[id].name == name);
            if inside.is_empty() && !passed_an_import {
                self.through.truncate(before);
            } else {
                self.through.push(glob);
                found.extend(inside);
            }
        }
        self.asking.pop();
        found
    }

    /// The modules that a glob imports from.
    fn glob(&mut self, glob: Id) -> Vec<Id> {
        let node = &self.graph.nodes[glob];
        let Kind::Import { path } = &node.kind else { return Vec::new() };
        if self.asking.contains(&(glob, "*")) {
            return Vec::new();
        }
        self.asking.push((glob, "*"));
        let mut sources = self.path(node.module, path);
        self.asking.pop();
        sources.retain(|&id| matches!(self.graph.nodes[id].kind, Kind::Module));
        sources
    }
}
