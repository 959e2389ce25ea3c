//! The bundle as a list of the things that can be removed on their own.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use syn::{ImplItem, Item, TraitItem};

use super::heading::{self, Heading, Path};
use super::mentions::{self, Mentions, Names};
use crate::link::Layout;
use crate::package::{library_named, SOLUTION};
use crate::reachable::reachable;
use crate::text::{imports, is_std_macro, range_of, range_of_item, Tokens};

pub type Id = usize;

/// The node of the bundle's root module.
pub const ROOT: Id = 0;

/// The attributes that make an item matter without being named.
pub const LINKER_ATTRIBUTES: [&str; 5] =
    ["export_name", "global_allocator", "link_section", "no_mangle", "used"];

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// The nodes that declare or import each name in each module. Globs are named `*`.
    names: HashMap<Id, HashMap<String, Vec<Id>>>,
    /// Every macro by its name. The text's order decides which one a call means, so all count.
    macros: HashMap<String, Vec<Id>>,
    /// The module of each library, by its crate's index.
    libraries: HashMap<usize, Id>,
}

pub struct Node {
    pub kind: Kind,
    pub name: String,
    pub module: Id,
    /// The index of its crate.
    pub krate: usize,
    pub start: usize,
    pub mentions: Mentions,
}

impl Node {
    /// The `name` of each `crate::name` in it.
    pub fn top_modules(&self) -> impl Iterator<Item = &String> {
        let imported = if let Kind::Import { path } = &self.kind { Some(path) } else { None };
        let paths = self.mentions.paths.iter().chain(&self.mentions.macro_paths).chain(imported);
        paths.filter_map(|path| path.get(1).filter(|_| path[0] == "crate"))
    }
}

pub enum Kind {
    Module,
    /// A function, constant or static.
    Value,
    Type,
    Alias,
    Trait {
        /// Their names, unless a macro writes some of them.
        members: Option<Vec<String>>,
    },
    Import {
        path: Path,
    },
    Impl {
        heading: Heading,
        /// Whether it has no trait and nothing but members, so that it can go when they do.
        is_bare: bool,
        /// The name of its type, unless the type may go by another.
        type_name: Option<String>,
    },
    /// A function or constant in an impl, or a trait's provided method.
    Member {
        owner: Id,
    },
    Macro,
    /// A macro call or anything else whose names are not known.
    Opaque,
    /// Something that the linker finds by its attribute.
    Exported,
}

impl Graph {
    pub fn of(file: &syn::File, layout: &Layout) -> Self {
        let tokens = &layout.tokens;
        let names = Names::of(tokens);
        let mut builder = Builder { graph: Self::default(), tokens, names, krate: SOLUTION };
        builder.add(Kind::Module, "", ROOT, 0..0, &[]);
        for item in &file.items {
            let library = match item {
                Item::Mod(item) => library_named(layout.crates, &item.ident.to_string()),
                _ => None,
            };
            builder.krate = library.unwrap_or(SOLUTION);
            builder.graph.libraries.extend(library.map(|index| (index, builder.graph.nodes.len())));
            builder.add_item(item, ROOT);
        }
        builder.graph.add_written_macros();
        builder.graph
    }

    /// Counts a macro call that writes macros as the definition of each unknown one that it names.
    fn add_written_macros(&mut self) {
        let called = self.nodes.iter().flat_map(|node| &node.mentions.calls);
        let unknown: HashSet<&String> =
            called.filter(|name| !self.macros.contains_key(*name) && !is_std_macro(name)).collect();
        let mut written = Vec::new();
        for id in (0..self.nodes.len()).filter(|&id| matches!(self.nodes[id].kind, Kind::Opaque)) {
            let texts = self.with_called_macros(id);
            if texts.iter().any(|text| text.macro_words.contains("macro_rules")) {
                let names = texts[0].macro_words.iter().filter(|word| unknown.contains(word));
                written.extend(names.map(|name| (name.clone(), id)));
            }
        }
        for (name, id) in written {
            self.macros.entry(name).or_default().push(id);
        }
    }

    pub fn named(&self, module: Id, name: &str) -> &[Id] {
        self.names.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    /// Every node that has a name in the module.
    pub fn entries(&self, module: Id) -> impl Iterator<Item = Id> {
        self.names.get(&module).into_iter().flat_map(HashMap::values).flatten().copied()
    }

    /// The root module of a node's crate.
    pub fn crate_root(&self, id: Id) -> Id {
        self.libraries.get(&self.nodes[id].krate).copied().unwrap_or(ROOT)
    }

    /// The macros that a node calls, or hands to another macro.
    pub fn macros_called_by(&self, id: Id) -> Vec<Id> {
        let node = &self.nodes[id];
        let imported = match &node.kind {
            Kind::Import { path } if path.len() == 1 => path.first(),
            _ => None,
        };
        let names = node.mentions.calls.iter().chain(&node.mentions.macro_words).chain(imported);
        names.filter_map(|name| self.macros.get(name)).flatten().copied().collect()
    }

    /// The mentions of a node, of the macros that it calls, of those that they call, and so on.
    pub fn with_called_macros(&self, id: Id) -> Vec<&Mentions> {
        let nodes = reachable(vec![id], |&caller| self.macros_called_by(caller));
        nodes.into_iter().map(|id| &self.nodes[id].mentions).collect()
    }
}

struct Builder<'a> {
    graph: Graph,
    tokens: &'a Tokens<'a>,
    names: Names<'a>,
    /// The index of the crate whose items are being added.
    krate: usize,
}

impl Builder<'_> {
    /// Adds a node, and one for each of its members. It mentions what is in `range` outside them.
    fn add(
        &mut self,
        kind: Kind,
        name: impl ToString,
        module: Id,
        range: Range<usize>,
        members: &[(String, Range<usize>)],
    ) -> Id {
        let starts = std::iter::once(range.start).chain(members.iter().map(|(_, at)| at.end));
        let ends = members.iter().map(|(_, at)| at.start).chain([range.end]);
        let parts: Vec<_> =
            starts.zip(ends).map(|(start, end)| self.tokens.within(&(start..end))).collect();
        let id = self.graph.nodes.len();
        let name = name.to_string();
        if matches!(kind, Kind::Macro) {
            self.graph.macros.entry(name.clone()).or_default().push(id);
        }
        if !name.is_empty() && !matches!(kind, Kind::Member { .. }) {
            self.graph.names.entry(module).or_default().entry(name.clone()).or_default().push(id);
        }
        let mut mentions = mentions::of(self.tokens, &parts, &self.names);
        if matches!(kind, Kind::Impl { .. }) && !mentions.impls.is_empty() {
            // The first is the impl itself, not one inside it.
            mentions.impls.remove(0);
        }
        let krate = self.krate;
        self.graph.nodes.push(Node { kind, name, module, krate, start: range.start, mentions });
        for (name, range) in members {
            self.add(Kind::Member { owner: id }, name, module, range.clone(), &[]);
        }
        id
    }

    fn add_item(&mut self, item: &Item, module: Id) {
        let range = range_of_item(item);
        let (kind, name) = match item {
            Item::Mod(item) => {
                let id = self.add(Kind::Module, &item.ident, module, range.start..range.start, &[]);
                let items = item.content.iter().flat_map(|(_, items)| items);
                return items.for_each(|item| self.add_item(item, id));
            }
            Item::Use(item) => {
                for imports::Import { path, name, leaf, .. } in imports::of(item) {
                    self.add(Kind::Import { path }, name, module, leaf.start..leaf.start, &[]);
                }
                return;
            }
            Item::Impl(item) => return self.add_impl(item, module, range),
            Item::Trait(item) => return self.add_trait(item, module, range),
            Item::Fn(syn::ItemFn { attrs, .. }) | Item::Static(syn::ItemStatic { attrs, .. })
                if self.is_exported(attrs) =>
            {
                (Kind::Exported, None)
            }
            Item::Fn(item) => (Kind::Value, Some(&item.sig.ident)),
            Item::Const(item) if item.ident != "_" => (Kind::Value, Some(&item.ident)),
            Item::Static(item) => (Kind::Value, Some(&item.ident)),
            Item::Struct(item) => (Kind::Type, Some(&item.ident)),
            Item::Enum(item) => (Kind::Type, Some(&item.ident)),
            Item::Union(item) => (Kind::Type, Some(&item.ident)),
            Item::Type(item) => (Kind::Alias, Some(&item.ident)),
            Item::Macro(item) if item.ident.is_some() => (Kind::Macro, item.ident.as_ref()),
            _ => (Kind::Opaque, None),
        };
        self.add(kind, name.map(ToString::to_string).unwrap_or_default(), module, range, &[]);
    }

    fn add_impl(&mut self, item: &syn::ItemImpl, module: Id, range: Range<usize>) {
        let members = item.items.iter().filter_map(|member| match member {
            ImplItem::Fn(function) => Some((function.sig.ident.to_string(), range_of(member))),
            ImplItem::Const(constant) if item.trait_.is_none() => {
                Some((constant.ident.to_string(), range_of(member)))
            }
            _ => None,
        });
        let members: Vec<_> = members.collect();

        let keyword = self.tokens.within(&range_of(&item.impl_token)).start;
        let heading = heading::read(self.tokens, keyword);
        let is_bare = item.trait_.is_none() && members.len() == item.items.len();
        let type_name = heading.self_type.name().filter(|name| !self.names.may_be_alias(name));
        let type_name = type_name.map(String::from);
        self.add(Kind::Impl { heading, is_bare, type_name }, "", module, range, &members);
    }

    fn add_trait(&mut self, item: &syn::ItemTrait, module: Id, range: Range<usize>) {
        let mut members = Vec::new();
        let mut provided = Vec::new();
        for member in &item.items {
            match member {
                TraitItem::Fn(function) => {
                    members.push(function.sig.ident.to_string());
                    if function.default.is_some() {
                        provided.push((function.sig.ident.to_string(), range_of(member)));
                    }
                }
                TraitItem::Const(constant) => members.push(constant.ident.to_string()),
                _ => {}
            }
        }
        let has_macro = item.items.iter().any(|member| matches!(member, TraitItem::Macro(_)));
        let kind = Kind::Trait { members: (!has_macro).then_some(members) };
        self.add(kind, &item.ident, module, range, &provided);
    }

    fn is_exported(&self, attributes: &[syn::Attribute]) -> bool {
        let mut words =
            attributes.iter().flat_map(|attribute| self.tokens.within(&range_of(attribute)));
        words.any(|index| LINKER_ATTRIBUTES.contains(&self.tokens.at(index)))
    }
}
