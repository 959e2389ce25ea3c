//! Tells which crate each token of a linked bundle belongs to.

use std::ops::Range;

use anyhow::Result;

use crate::package::{library_named, Crate, SOLUTION};
use crate::reachable::reachable;
use crate::text::{MacroDefinition, Source, Tokens};

pub struct Layout<'a> {
    pub source: &'a Source,
    pub tokens: Tokens<'a>,
    pub crates: &'a [Crate],
    pub macros: Vec<MacroDefinition<'a>>,
    /// The index of each library that is present, and the tokens of its `pub mod`.
    pub libraries: Vec<(usize, Range<usize>)>,
}

impl<'a> Layout<'a> {
    pub fn of(source: &'a Source, crates: &'a [Crate]) -> Result<Self> {
        let tokens = source.tokens()?;
        let mut libraries = Vec::new();
        for at in tokens.outermost().filter(|&at| tokens.reads(at, &["pub", "mod"])) {
            if let Some(index) = library_named(crates, tokens.at(at + 2)) {
                libraries.push((index, at..tokens.close(at + 3) + 1));
            }
        }
        let macros = tokens.macro_definitions().collect();
        Ok(Self { source, tokens, crates, macros, libraries })
    }

    /// The index of the crate that a token belongs to.
    pub fn owner(&self, token: usize) -> usize {
        let library = self.libraries.iter().find(|(_, tokens)| tokens.contains(&token));
        library.map_or(SOLUTION, |(index, _)| *index)
    }

    pub fn crate_at(&self, token: usize) -> &'a Crate {
        &self.crates[self.owner(token)]
    }

    /// The solution and the libraries that are present.
    pub fn present(&self) -> impl Iterator<Item = &'a Crate> {
        let libraries = self.libraries.iter().map(|(index, _)| *index);
        std::iter::once(SOLUTION).chain(libraries).map(|index| &self.crates[index])
    }

    /// Each path that leads into a library from outside it: its first token, and the library.
    pub fn library_paths(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tokens.find(&["crate", "::"]).filter_map(|at| {
            let library = library_named(self.crates, self.tokens.at(at + 2))?;
            (library != self.owner(at)).then_some((at, library))
        })
    }

    /// The outermost macro whose rules hold a token.
    pub fn macro_around(&self, token: usize) -> Option<&MacroDefinition<'a>> {
        self.macros.iter().find(|rules| rules.body.contains(&token))
    }

    /// The crates in which a token ends up: its own, or those that call the macro around it.
    pub fn callers(&self, token: usize) -> Vec<usize> {
        let tokens = &self.tokens;
        let places = reachable(vec![token], |&at| {
            let Some(rules) = self.macro_around(at) else { return Vec::new() };
            let mut names = vec![rules.name];
            names.extend(tokens.find(&[rules.name, "as"]).map(|at| tokens.at(at + 2)));
            // The macro is either called, or handed to another by its name.
            tokens.custom_calls().flatten().filter(|&at| names.contains(&tokens.at(at))).collect()
        });
        let outside_macros = places.into_iter().filter(|&at| self.macro_around(at).is_none());
        outside_macros.map(|at| self.owner(at)).collect()
    }

    /// An error at the original file and line of a token.
    pub fn error(&self, token: usize, message: &str) -> anyhow::Error {
        self.source.error(self.tokens.start(token), message)
    }
}
