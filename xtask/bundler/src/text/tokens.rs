//! Source as a flat list of tokens. Unlike a syntax tree, it also sees inside macros.

use std::ops::Range;
use std::rc::Rc;

use proc_macro2::{LexError, TokenStream, TokenTree};

/// A doc comment is one token, and so are `::` and `..`.
pub struct Tokens<'a> {
    pub(super) text: &'a str,
    pub(super) list: Rc<[Token]>,
}

pub struct Token {
    range: Range<usize>,
    is_word: bool,
    /// For an opening bracket, the index of the closing one. For other tokens, their own.
    close: usize,
}

/// A `macro_rules!`.
pub struct MacroDefinition<'a> {
    pub name: &'a str,
    /// The tokens of its rules, with their brackets.
    pub body: Range<usize>,
    pub is_exported: bool,
}

fn flatten(text: &str, stream: TokenStream, list: &mut Vec<Token>) {
    for tree in stream {
        let range = tree.span().byte_range();
        let index = list.len();
        if let Some(previous) = list.last_mut() {
            // A doc comment arrives as several tokens, all within its range.
            if range.start < previous.range.end {
                continue;
            }
            if matches!(&text.as_bytes()[previous.range.start..range.end], b"::" | b"..") {
                previous.range.end = range.end;
                continue;
            }
        }
        if let TokenTree::Group(group) = tree {
            list.push(Token { range: range.start..range.start + 1, is_word: false, close: index });
            flatten(text, group.stream(), list);
            let close = list.len();
            list[index].close = close;
            list.push(Token { range: range.end - 1..range.end, is_word: false, close });
        } else {
            list.push(Token { range, is_word: matches!(tree, TokenTree::Ident(_)), close: index });
        }
    }
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Result<Self, LexError> {
        let mut list = Vec::new();
        flatten(text, text.parse()?, &mut list);
        Ok(Self { text, list: list.into() })
    }

    /// The tokens that are in no bracket. An opening bracket stands for its whole group.
    pub fn outermost(&self) -> impl Iterator<Item = usize> {
        let exists = |index: &usize| *index < self.list.len();
        std::iter::successors(Some(0).filter(exists), move |&index| {
            Some(self.close(index) + 1).filter(exists)
        })
    }

    pub fn all(&self) -> Range<usize> {
        0..self.list.len()
    }

    /// The tokens inside a range of bytes.
    pub fn within(&self, bytes: &Range<usize>) -> Range<usize> {
        let from = |offset: usize| self.list.partition_point(|token| token.range.start < offset);
        from(bytes.start)..from(bytes.end)
    }

    /// A token's text, which is empty past either end.
    pub fn at(&self, index: usize) -> &'a str {
        self.list.get(index).map_or("", |token| &self.text[token.range.start..token.range.end])
    }

    pub fn before(&self, index: usize, distance: usize) -> &'a str {
        self.at(index.wrapping_sub(distance))
    }

    /// Whether these tokens start at `index`.
    pub fn reads(&self, index: usize, pattern: &[&str]) -> bool {
        // Passes ask this of every token, and the first comparison nearly always decides.
        self.at(index) == pattern[0] && (1..pattern.len()).all(|n| self.at(index + n) == pattern[n])
    }

    /// Each index at which these tokens start.
    pub fn find(&self, pattern: &[&str]) -> impl Iterator<Item = usize> {
        self.all().filter(move |&at| self.reads(at, pattern))
    }

    pub fn contains(&self, pattern: &[&str]) -> bool {
        self.find(pattern).next().is_some()
    }

    /// Whether any token of a range is `text`.
    pub fn has(&self, tokens: &Range<usize>, text: &str) -> bool {
        tokens.clone().any(|at| self.at(at) == text)
    }

    /// Whether a token is a name or a keyword.
    pub fn is_word(&self, index: usize) -> bool {
        self.list.get(index).is_some_and(|token| token.is_word)
    }

    pub fn is_doc(&self, index: usize) -> bool {
        self.at(index).starts_with("//") || self.at(index).starts_with("/*")
    }

    /// Whether a token is the name in a macro call.
    pub fn is_call(&self, index: usize) -> bool {
        const BEFORE_NEGATION: [&str; 7] = ["if", "while", "match", "return", "break", "in", "mut"];
        self.is_word(index)
            && self.at(index + 1) == "!"
            && matches!(self.at(index + 2), "(" | "[" | "{")
            && !BEFORE_NEGATION.contains(&self.at(index))
    }

    /// The tokens of the macro call that has its name here.
    pub fn call(&self, name: usize) -> Range<usize> {
        name..self.close(name + 2) + 1
    }

    pub fn calls_named(&self, name: &str) -> impl Iterator<Item = Range<usize>> {
        self.all()
            .filter(move |&at| self.at(at) == name && self.is_call(at))
            .map(|at| self.call(at))
    }

    /// The tokens of each call of a macro that is not the standard library's, from its name on.
    /// Such a macro may do anything with its arguments.
    pub fn custom_calls(&self) -> impl Iterator<Item = Range<usize>> {
        let own: Vec<&str> = self.macro_definitions().map(|definition| definition.name).collect();
        let is_custom = move |name: &str| !is_std_macro(name) || own.contains(&name);
        let names = self.all().filter(move |&at| self.is_call(at) && is_custom(self.at(at)));
        names.map(|at| self.call(at))
    }

    /// Every `macro_rules!`, also those inside functions and other macros.
    pub fn macro_definitions(&self) -> impl Iterator<Item = MacroDefinition<'a>> {
        let tokens = if self.text.contains("macro_rules") { self.all() } else { 0..0 };
        let mut is_exported = false;
        tokens.filter_map(move |at| {
            is_exported |= self.at(at) == "macro_export";
            if !self.reads(at, &["macro_rules", "!"]) {
                return None;
            }
            let name = at + 2 + usize::from(self.at(at + 2) == "$");
            let body = name + 1..self.list.get(name + 1)?.close + 1;
            let is_exported = std::mem::take(&mut is_exported);
            Some(MacroDefinition { name: self.at(name), body, is_exported })
        })
    }

    pub fn exported_macros(&self) -> impl Iterator<Item = MacroDefinition<'a>> {
        self.macro_definitions().filter(|rules| rules.is_exported)
    }

    /// If an attribute starts here, the index of its `[`.
    pub fn attribute(&self, index: usize) -> Option<usize> {
        let open = index + 1 + usize::from(self.at(index + 1) == "!");
        (self.at(index) == "#" && self.at(open) == "[").then_some(open)
    }

    /// The index of the bracket that closes the one at `open`.
    pub fn close(&self, open: usize) -> usize {
        self.list[open].close
    }

    /// The bytes from one token to another, both included.
    pub fn bytes(&self, first: usize, last: usize) -> Range<usize> {
        self.list[first].range.start..self.list[last].range.end
    }

    /// The blanks and plain comments between a token and the next.
    pub fn gap_after(&self, index: usize) -> Range<usize> {
        let end = self.list.get(index + 1).map_or(self.text.len(), |next| next.range.start);
        self.list[index].range.end..end
    }

    pub fn start(&self, index: usize) -> usize {
        self.list[index].range.start
    }

    pub fn text(&self, tokens: &Range<usize>) -> &'a str {
        &self.text[self.span(tokens)]
    }

    /// The bytes of a range of tokens.
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        if tokens.is_empty() {
            0..0
        } else {
            self.bytes(tokens.start, tokens.end - 1)
        }
    }

    /// The `(` of an attribute such as `#[derive(Clone)]`.
    pub fn list_of(&self, attribute: &syn::Attribute) -> Option<usize> {
        let list = attribute.meta.require_list().ok()?;
        Some(self.within(&list.delimiter.span().join().byte_range()).start)
    }

    /// The tokens of each comma-separated part in the bracket at `open`.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        let mut start = open + 1;
        let mut index = start;
        while index <= self.close(open) {
            if self.at(index) == "," || index == self.close(open) {
                parts.extend((start < index).then_some(start..index));
                start = index + 1;
            }
            index = self.close(index) + 1;
        }
        parts
    }

    /// A range, grown to its whole lines if nothing else is on them.
    pub fn lines(&self, bytes: Range<usize>) -> Range<usize> {
        let before = self.text[..bytes.start].trim_end_matches([' ', '\t']);
        let after = self.text[bytes.end..].trim_start_matches([' ', '\t']);
        let alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
        if alone {
            before.len()..self.text.len() - after.len() + 1
        } else {
            bytes
        }
    }

    /// An item's lines, with the `//` comments right above it and the one after it.
    pub fn with_comments(&self, item: Range<usize>) -> Range<usize> {
        let first = self.within(&item).start;
        let gap_start = first.checked_sub(1).map_or(0, |previous| self.list[previous].range.end);
        let mut above = self.text[gap_start..item.start].rsplit('\n');
        let indent = above.next().unwrap_or_default().len();
        // What is on the line of the token before belongs to that token.
        above.next_back();
        let comments: usize = above
            .take_while(|line| line.trim_start().starts_with("//") && !line.contains("*/"))
            .map(|line| line.len() + 1)
            .sum();
        let start = if comments > 0 { item.start - indent - comments } else { item.start };

        let rest = self.text[item.end..].split('\n').next().unwrap_or_default();
        let is_remark =
            rest.trim_start().starts_with("//") && !rest.trim_start().starts_with("///");
        self.lines(start..item.end + if is_remark { rest.len() } else { 0 })
    }
}

/// Whether a word is a keyword that cannot be part of a path.
pub fn is_keyword(word: &str) -> bool {
    !matches!(word, "self" | "Self" | "super" | "crate")
        && syn::parse_str::<syn::Ident>(word).is_err()
}

/// Whether a macro of this name is in scope in every crate.
pub fn is_std_macro(name: &str) -> bool {
    const NAMES: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
        debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args \
        include include_bytes include_str is_x86_feature_detected line matches module_path \
        option_env panic print println stringify thread_local todo try unimplemented unreachable \
        vec write writeln";
    NAMES.contains(name) && NAMES.split(' ').any(|known| known == name)
}

/// The names that a literal captures, if it is a format string.
pub fn captures(literal: &str) -> impl Iterator<Item = &str> {
    let pieces = literal.split("{{").flat_map(|piece| piece.split('{').skip(1));
    let placeholders = pieces.filter_map(|rest| Some(rest.split_once('}')?.0));
    let names = placeholders.flat_map(|inside| {
        let (name, spec) = inside.split_once(':').unwrap_or((inside, ""));
        let sizes = spec.split_inclusive('$').filter_map(|part| part.strip_suffix('$'));
        let sizes = sizes.filter_map(|part| {
            part.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
        });
        sizes.map(|size| size.trim_start_matches('0')).chain([name.trim()])
    });
    names.filter(|name| !name.is_empty())
}
