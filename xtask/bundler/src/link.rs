//! Joins the solution and the libraries that it reaches.
//!
//! A library is read only once pruned code refers to it, so what the local tools depend on never
//! has to be fit for a bundle.

mod features;
mod layout;
mod order;
mod prune;
mod refuse;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::Result;
use itertools::Itertools;

use crate::cache::{Cache, Entry};
use crate::files::{hash, Files};
use crate::load::{entry, load};
use crate::package::{self, Crate, SOLUTION};
use crate::rewrite::{derive, docs, licence, macros, paths};
use crate::text::{Edit, Source};
pub use layout::Layout;
pub use prune::Keep;

pub struct Linker<'a> {
    pub crates: Vec<Crate>,
    /// Where the libraries are kept as modules, since most edits are to the solution.
    pub cache: Option<Cache<'a>>,
    /// Whether the solution is a plain one that is a whole program as it is written.
    stands_alone: bool,
    files: &'a Files,
    /// The text of each crate that has been read, ready to be joined.
    parts: BTreeMap<usize, Source>,
    /// The names of the macros that those crates define without exporting them.
    private_macros: BTreeSet<String>,
}

impl<'a> Linker<'a> {
    /// Reads the solution.
    pub fn new(mut crates: Vec<Crate>, files: &'a Files) -> Result<Self> {
        let solution = load(&crates[SOLUTION], files)?;
        name_modules(&mut crates, &solution)?;
        let private_macros = macros::defined(&solution.tokens()?).map(String::from).collect();
        let mut linker = Self {
            crates,
            cache: None,
            stands_alone: false,
            files,
            parts: BTreeMap::new(),
            private_macros,
        };
        let mut solution = linker.prepare(SOLUTION, solution, files)?;
        let Crate { is_plain, root_file, .. } = &linker.crates[SOLUTION];
        linker.stands_alone = *is_plain && solution.text == Source::read(root_file, files)?.text;
        if !linker.stands_alone {
            solution = entry::allow_unused(&solution)?;
        }
        linker.parts.insert(SOLUTION, solution);
        Ok(linker)
    }

    /// The whole bundle.
    pub fn link(&mut self, keep: Keep) -> Result<Source> {
        if self.stands_alone {
            let source = &self.parts[&SOLUTION];
            refuse::leftovers(&Layout::of(source, &self.crates)?)?;
            return Ok(source.clone());
        }
        let mut source = self.read_and_prune(keep)?;
        for pass in [features::settle, order::put_libraries_first] {
            source = pass(&Layout::of(&source, &self.crates)?)?;
        }
        source = close_gaps(&macros::narrow_reexports(source)?)?;
        refuse::leftovers(&Layout::of(&source, &self.crates)?)?;
        Ok(source)
    }

    fn read_and_prune(&mut self, keep: Keep) -> Result<Source> {
        loop {
            let whole = self.parts.values().cloned().fold(Source::default(), Source::then);
            let unpruned = Layout::of(&whole, &self.crates)?;
            let pruned = prune::prune(&unpruned, keep)?;
            let layout = Layout::of(&pruned, &self.crates)?;
            let unread = (layout.library_paths())
                .filter(|(_, library)| !self.parts.contains_key(library))
                .unique_by(|(_, library)| *library)
                .collect_vec();
            for &(path, library) in &unread {
                refuse::whole_crate(&self.crates[library])
                    .map_err(|reason| refuse::at(&layout, path, &reason))?;
            }
            let mut wanted = unread.into_iter().map(|(_, library)| library).collect_vec();
            if wanted.is_empty() {
                wanted = self.unread_with_side_effects(&unpruned);
            }
            if wanted.is_empty() {
                return Ok(pruned);
            }
            for library in wanted {
                let module = self.cached_library(library)?;
                self.parts.insert(library, module);
            }
        }
    }

    /// The user's own libraries that act merely by being linked, as after `use library as _`.
    fn unread_with_side_effects(&self, unpruned: &Layout) -> Vec<usize> {
        let acts = |krate: &Crate| {
            let text = load(krate, self.files).unwrap_or_default().text;
            text.contains("global_allocator]") || text.contains("link_section")
        };
        let named = unpruned.library_paths().map(|(_, library)| library).unique();
        let unread = named.filter(|library| !self.parts.contains_key(library));
        let own = unread.filter(|&library| {
            let krate = &self.crates[library];
            !krate.is_downloaded && refuse::whole_crate(krate).is_ok()
        });
        own.filter(|&library| acts(&self.crates[library])).collect()
    }

    fn cached_library(&mut self, index: usize) -> Result<Source> {
        let name = &self.crates[index].module;
        let key = hash((&self.crates, &self.private_macros));
        let cached = self.cache.and_then(|cache| cache.read(name));
        let entry = match cached.filter(|entry| entry.is_fresh(key)) {
            Some(entry) => entry,
            None => {
                let files = Files::default();
                let value = self.library(index, &files)?;
                let entry = Entry { key: Some(key), files, value };
                self.cache.map_or(Ok(()), |cache| cache.write(name, &entry))?;
                entry
            }
        };
        let (module, private_macros) = entry.value;
        self.files.extend(entry.files);
        self.private_macros.extend(private_macros);
        Ok(module)
    }

    /// A library as a module of the bundle, and the macros that it does not export.
    fn library(&self, index: usize, files: &Files) -> Result<(Source, Vec<String>)> {
        let krate = &self.crates[index];
        let body = self.prepare(index, load(krate, files)?, files)?;
        let has_macros = body.text.contains("macro_rules");
        let private = if has_macros { macros::private(&body.tokens()?) } else { Vec::new() };
        let body = macros::hoist(body, &krate.module, &self.crates, &self.private_macros)?;

        let mut heading = String::from("\n");
        if !krate.is_member {
            // As under cargo, other people's code is not linted.
            heading += &licence::notice(krate, files)?;
            heading += "#[allow(warnings)]\n";
        }
        if let Some(condition) = package::platforms(&self.crates, index) {
            heading += &format!("#[cfg({condition})]\n");
        }
        heading += &format!("pub mod {} {{\n", krate.module);
        Ok((
            Source::from(heading).then(body).then(format!("}} // mod {}\n", krate.module)),
            private,
        ))
    }

    /// Runs the passes that the solution and the libraries have in common.
    fn prepare(&self, index: usize, source: Source, files: &Files) -> Result<Source> {
        let krate = &self.crates[index];
        let mut source = derive::expand(source, &krate.names_for("thiserror", &self.crates))?;
        source = docs::trim(source, krate)?;
        for import in macros::macro_use_imports(&source)? {
            let Some(used) = krate.dependencies.iter().find(|used| used.name == import.name) else {
                continue;
            };
            let library = &self.crates[used.index];
            refuse::whole_crate(library).map_err(|reason| source.error(import.offset, reason))?;
            source = import.apply(&source, &load(library, files)?)?;
        }
        paths::rewrite(source, krate, &self.crates)
    }
}

/// Names each library's module as its first user knows it, unless the solution means something
/// else by that name.
fn name_modules(crates: &mut [Crate], solution: &Source) -> Result<()> {
    let tokens = solution.tokens()?;
    let is_declared = |at: usize| match tokens.before(at, 1) {
        "mod" | "struct" | "enum" | "trait" | "type" | "as" => true,
        "::" => matches!(tokens.at(at + 1), ";" | "," | "}") || tokens.reads(at + 1, &["::", "{"]),
        _ => false,
    };
    let words: HashSet<&str> = tokens.all().map(|at| tokens.at(at)).collect();
    let mut taken: HashSet<String> =
        tokens.all().filter(|&at| is_declared(at)).map(|at| tokens.at(at).into()).collect();

    let direct = crates[SOLUTION].dependencies.iter().map(|used| used.index).collect_vec();
    let uses = crates.iter().flat_map(|krate| krate.dependencies.clone());
    for used in uses.unique_by(|used| used.index).collect_vec() {
        let mut name = used.name;
        // The solution cannot name an indirect dependency, so there the word means something else.
        if !direct.contains(&used.index) && words.contains(name.as_str()) {
            name += "_crate";
        }
        while !taken.insert(name.clone()) {
            name += "_crate";
        }
        crates[used.index].module = name;
    }
    Ok(())
}

/// Removes the blank lines that pruning leaves after another, or next to a brace.
fn close_gaps(source: &Source) -> Result<Source> {
    let tokens = source.tokens()?;
    let mut edits = Vec::new();
    for at in tokens.all() {
        let gap = tokens.gap_after(at);
        let text = &source.text[gap.clone()];
        for (offset, _) in text.match_indices('\n') {
            let (before, after) = (&text[..offset], &text[offset + 1..]);
            let is_first = before == "\n" && tokens.at(at) == "{";
            let is_last = after.trim().is_empty() && tokens.at(at + 1) == "}";
            if before.ends_with('\n') && (is_first || is_last || before.ends_with("\n\n")) {
                edits.push(Edit::remove(gap.start + offset..gap.start + offset + 1));
            }
        }
    }
    Ok(source.edited(edits))
}
