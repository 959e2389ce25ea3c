//! The names that a stretch of code uses.

use std::collections::HashSet;
use std::ops::Range;

use super::heading::{self, path_at, Heading, Path};
use crate::text::imports::{self, Import};
use crate::text::{captures, is_std_macro, Tokens};

#[derive(Default)]
pub struct Mentions {
    pub paths: HashSet<Path>,
    /// Paths in macros and their calls, which may be only a start. The standard library's macros
    /// do not count.
    pub macro_paths: HashSet<Path>,
    /// What may name a method or an associated constant: `name` for a trait's, `Type::name` for one
    /// of that type's own, and `::name` for one of any type's own.
    pub members: HashSet<String>,
    /// The words in those macros and calls, each of which may become a method's or a macro's name.
    pub macro_words: HashSet<String>,
    /// The macros that it calls or imports by their name alone.
    pub calls: HashSet<String>,
    /// The impls inside it.
    pub impls: Vec<Heading>,
    /// The types that are declared inside it.
    pub declared: HashSet<String>,
}

/// What some names mean anywhere in a bundle.
pub struct Names<'a> {
    macros: HashSet<&'a str>,
    /// Those that may stand for a type of another name.
    aliases: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    pub fn of(tokens: &Tokens<'a>) -> Self {
        let aliases = tokens.all().filter(|&at| matches!(tokens.before(at, 1), "type" | "as"));
        Self {
            macros: tokens.macro_definitions().map(|definition| definition.name).collect(),
            aliases: aliases.map(|at| tokens.at(at)).chain(["Self"]).collect(),
        }
    }

    /// Whether a name may be an alias. Any may be, once a macro fills in the name of one.
    pub fn may_be_alias(&self, name: &str) -> bool {
        self.aliases.contains(name) || self.aliases.contains("$")
    }
}

pub fn of(tokens: &Tokens, parts: &[Range<usize>], names: &Names) -> Mentions {
    let mut found = Mentions::default();
    let mut local_imports = Vec::new();
    let mut macro_end = 0;
    for index in parts.iter().cloned().flatten() {
        let word = tokens.at(index);
        if !tokens.is_word(index) {
            if word.ends_with(['"', '#']) && !tokens.is_doc(index) {
                found.paths.extend(captures(word).map(|name| vec![name.into()]));
            }
            continue;
        }
        let previous = tokens.before(index, 1);
        let in_macro = index < macro_end;
        match word {
            _ if tokens.is_call(index) => {
                found.calls.insert(word.into());
                if names.macros.contains(word) || !is_std_macro(word) {
                    macro_end = macro_end.max(tokens.close(index + 2));
                }
            }
            "macro_rules" if tokens.at(index + 1) == "!" => {
                macro_end = macro_end.max(tokens.close(index + 3));
            }
            "use" => local_imports.extend(import_at(tokens, index).into_iter().flatten()),
            "impl" if heading::starts_impl(tokens, index) => {
                found.impls.push(heading::read(tokens, index));
            }
            "struct" | "enum" => {
                let name = index + 1..index + 2 + usize::from(tokens.at(index + 1) == "$");
                found.declared.insert(name.map(|at| tokens.at(at)).collect());
            }
            _ => {}
        }

        if in_macro && previous != "$" {
            found.macro_words.insert(word.into());
        }
        let is_method_call = previous == "." && matches!(tokens.at(index + 1), "(" | "::");
        if is_method_call || matches!(previous, "::" | "fn") {
            found.members.insert(word.into());
        }
        if is_method_call || previous == "::" {
            let owner = tokens.before(index, 2);
            // The name after `>::` is an associated type.
            let is_type = previous == "::" && tokens.is_word(index.wrapping_sub(2));
            let is_known = is_type && !names.may_be_alias(owner) && tokens.before(index, 4) != ">";
            found.members.insert(format!("{}::{word}", if is_known { owner } else { "" }));
        }
        if !matches!(previous, "::" | "." | "'") && (previous != "$" || word == "crate") {
            let set = if in_macro { &mut found.macro_paths } else { &mut found.paths };
            set.insert(path_at(tokens, index));
        }
    }
    found.paths = through_imports(found.paths, &local_imports);
    found.macro_paths = through_imports(found.macro_paths, &local_imports);
    for import in local_imports {
        found.calls.extend(import.path.first().filter(|_| import.path.len() == 1).cloned());
        // With `self` at its end, even a lone name counts as a module's.
        found.paths.insert([&import.path[..], &["self".into()]].concat());
        found.paths.insert(import.path);
    }
    if found.calls.contains("write") || found.calls.contains("writeln") {
        // This is the only method that a macro of the standard library calls by its name.
        found.members.extend(["write_fmt".into(), "::write_fmt".into()]);
    }
    found
}

/// The imports of a `use` inside a function or a macro.
fn import_at(tokens: &Tokens, start: usize) -> Option<Vec<Import>> {
    let end = (start..tokens.all().end).find(|&index| tokens.at(index) == ";")?;
    let text = tokens.text(&(start..end + 1)).replace("$crate", "crate");
    Some(imports::of(&syn::parse_str(&text).ok()?))
}

/// Adds what each path means if it starts at a local import, or inside a local module.
fn through_imports(mut paths: HashSet<Path>, imports: &[Import]) -> HashSet<Path> {
    for import in imports.iter().chain(imports) {
        let expand = |path: &Path| match &*import.name {
            "*" => (path.len() <= 3).then(|| [&import.path[..], path].concat()),
            name => (path[0] == name && path.len() <= 8)
                .then(|| [&import.path[..], &path[1..]].concat()),
        };
        paths.extend(paths.iter().filter_map(expand).collect::<Vec<_>>());
    }
    let outward = paths.iter().filter(|path| path.len() > 1 && path[0] == "super");
    paths.extend(outward.map(|path| path[1..].to_vec()).collect::<Vec<_>>());
    paths
}
