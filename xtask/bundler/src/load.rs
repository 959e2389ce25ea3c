//! Reads a crate into one text, turning each `mod name;` into `mod name { ... }`.

pub mod cfg;
pub mod entry;
mod include;

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::Item;

use crate::files::{shown, Files};
use crate::package::Crate;
use crate::text::{attributes_named, range_of, Edit, Source};

const MAX_DEPTH: usize = 32;

pub fn load(krate: &Crate, files: &Files) -> Result<Source> {
    let source = Loader { krate, files }.module(&krate.root_file, !krate.is_plain, 0)?;
    if krate.is_plain
        && let tokens = source.tokens()?
        && let Some(at) = tokens.find(&["crate", "::"]).next()
    {
        let reason =
            "a plain solution is bundled without the rest of its crate, so it cannot use `crate::`";
        return Err(source.error(tokens.start(at), reason));
    }
    Ok(source)
}

struct Loader<'a> {
    krate: &'a Crate,
    files: &'a Files,
}

impl Loader<'_> {
    /// A file that `owns_dir` has its modules beside it; others have them in a folder of their name.
    fn module(&self, path: &Path, owns_dir: bool, depth: usize) -> Result<Source> {
        let source = self.file(path, depth)?;
        let tokens = source.tokens()?;
        let declares_module = |at: usize| tokens.at(at) == "mod" && tokens.at(at + 2) == ";";
        if !tokens.all().any(declares_module) {
            return Ok(source);
        }
        let beside = path.parent().unwrap_or(path).to_path_buf();
        let dir = if owns_dir { beside.clone() } else { path.with_extension("") };
        let mut finder = Finder { dir, path_base: beside, found: Vec::new(), calls: Vec::new() };
        let file = source.parse()?;
        finder.visit_file(&file);

        // A module reads best after the code that uses it, but only macros above it are in its scope.
        let mut order_matters = !finder.calls.is_empty()
            || tokens.all().any(|index| matches!(tokens.at(index), "macro_rules" | "macro_use"));
        let mut moves = Vec::new();
        let mut edits = Vec::new();
        for (call, dir) in finder.calls {
            for at in tokens.within(&call).filter(|&at| declares_module(at)) {
                let name = tokens.at(at + 1);
                if let Some(body) = self.first_of(&usual_files(&dir.join(name)), depth)? {
                    edits.push(Edit::replace(tokens.bytes(at + 2, at + 2), in_braces(body, name)));
                }
            }
        }
        for (item, candidates) in finder.found {
            let name = &item.ident;
            let refuse = |reason: String| Err(source.error(range_of(name).start, reason));
            let attributes = |name: &'static str| attributes_named(&item.attrs, name);
            if attributes("cfg_attr").any(|it| source.text[range_of(it)].contains("path")) {
                let advice = "declare it once for each file, under #[cfg(...)] and #[path]";
                return refuse(format!("the file of `mod {name}` depends on the target; {advice}"));
            }
            let Some(body) = self.first_of(&candidates, depth)? else {
                if attributes("cfg").next().is_some() {
                    continue;
                }
                let usual = shown(&candidates[0].0);
                return refuse(format!("`mod {name}` has no file; create {usual}"));
            };
            if body.text.lines().any(|line| line == format!("#![{}]", cfg::NEVER)) {
                edits.push(Edit::remove(tokens.with_comments(range_of(item))));
                continue;
            }
            order_matters |= body.text.contains("#![macro_use]");
            let paths =
                attributes("path").map(|attribute| Edit::remove(tokens.lines(range_of(attribute))));
            let inlining =
                paths.chain([Edit::replace(range_of(&item.semi), in_braces(body, name))]);
            let is_it = |top: &Item| matches!(top, Item::Mod(top) if std::ptr::eq(top, item));
            if file.items.iter().any(is_it) {
                moves.push((tokens.with_comments(range_of(item)), inlining.collect::<Vec<_>>()));
            } else {
                edits.extend(inlining);
            }
        }
        for (range, inlining) in moves {
            if order_matters {
                edits.extend(inlining);
            } else {
                let module = Source::from("\n").then(source.edited_slice(range.clone(), inlining));
                edits.extend([Edit::remove(range), Edit::insert(source.text.len(), module)]);
            }
        }
        Ok(source.edited(edits))
    }

    /// The module in the first of these files that exists.
    fn first_of(&self, candidates: &[(PathBuf, bool)], depth: usize) -> Result<Option<Source>> {
        let found = candidates.iter().find(|(path, _)| self.files.exists(path));
        found.map(|(path, owns_dir)| self.module(path, *owns_dir, depth + 1)).transpose()
    }

    fn file(&self, path: &Path, depth: usize) -> Result<Source> {
        ensure!(depth < MAX_DEPTH, "{} includes itself", shown(path));
        let source = cfg::settle(Source::read(path, self.files)?, self.krate)?;
        let dir = path.parent().unwrap_or(path);
        include::paste(source, dir, self.krate, self.files, |path| self.file(path, depth + 1))
    }
}

/// A file keeps its indentation, so a comment says where its module ends.
fn in_braces(body: Source, name: impl Display) -> Source {
    Source::from(" {\n").then(body).then(format!("}} // mod {name}\n"))
}

fn usual_files(module: &Path) -> Vec<(PathBuf, bool)> {
    vec![(module.with_extension("rs"), false), (module.join("mod.rs"), true)]
}

/// Finds each `mod name;`, with the files that it may mean and whether each owns its folder.
struct Finder<'ast> {
    dir: PathBuf,
    /// What a `#[path]` is relative to.
    path_base: PathBuf,
    found: Vec<(&'ast syn::ItemMod, Vec<(PathBuf, bool)>)>,
    /// Macro calls, which may hold such items too, each with the folder of its modules.
    calls: Vec<(Range<usize>, PathBuf)>,
}

impl<'ast> Visit<'ast> for Finder<'ast> {
    fn visit_item_mod(&mut self, item: &'ast syn::ItemMod) {
        let usual = self.dir.join(item.ident.unraw().to_string());
        let given =
            item.attrs.iter().find_map(path_attribute).map(|path| self.path_base.join(path));
        if item.content.is_none() {
            let files = given.map_or_else(|| usual_files(&usual), |path| vec![(path, true)]);
            return self.found.push((item, files));
        }
        let dir = given.unwrap_or(usual);
        let mut inner = Self { path_base: dir.clone(), dir, found: Vec::new(), calls: Vec::new() };
        visit::visit_item_mod(&mut inner, item);
        self.found.append(&mut inner.found);
        self.calls.append(&mut inner.calls);
    }

    fn visit_item_macro(&mut self, item: &'ast syn::ItemMacro) {
        self.calls.extend(item.ident.is_none().then(|| (range_of(item), self.dir.clone())));
    }
}

fn path_attribute(attribute: &syn::Attribute) -> Option<String> {
    let pair =
        attribute.meta.require_name_value().ok().filter(|pair| pair.path.is_ident("path"))?;
    let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) = &pair.value else {
        return None;
    };
    Some(path.value())
}
