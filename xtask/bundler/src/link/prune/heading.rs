//! Reads the heading of an impl from tokens, so that it also works inside a macro.

use std::ops::Range;

use crate::text::Tokens;

pub type Path = Vec<String>;

/// `impl<...> Trait<...> for Type<...>`.
pub struct Heading {
    pub of_trait: Option<Side>,
    pub self_type: Side,
}

/// The trait or the type. Its paths leave out the impl's own generic parameters.
#[derive(Default)]
pub struct Side {
    /// The paths outside angle brackets.
    pub outer: Vec<Path>,
    /// The paths inside them.
    pub arguments: Vec<Path>,
    /// Its tokens, to tell whether two impls have the same side.
    pub text: String,
}

impl Side {
    /// The name of the trait or the type, without its module and arguments.
    pub fn name(&self) -> Option<&str> {
        self.outer.last()?.last().map(String::as_str)
    }
}

/// Whether a token starts an impl. In a type, the same keyword comes after `->`, `:` and the like.
pub fn starts_impl(tokens: &Tokens, at: usize) -> bool {
    let is_in_type = || {
        matches!(tokens.before(at, 1), ">" | ":" | "&" | "<" | "," | "=" | "mut")
            || tokens.before(at, 2) == "'"
    };
    tokens.at(at) == "impl" && !is_in_type()
}

/// The heading after the `impl` at `keyword`.
pub fn read(tokens: &Tokens, keyword: usize) -> Heading {
    let has_generics = tokens.at(keyword + 1) == "<";
    let mut parameters = Vec::new();
    let mut start = keyword + 1;
    let mut of_trait = None;
    let mut depth = 0;
    for at in keyword + 1..tokens.all().end {
        depth += depth_change(tokens, at);
        let in_generics = has_generics && start == keyword + 1;
        match tokens.at(at) {
            _ if in_generics && depth == 0 => start = at + 1,
            name if in_generics && depth == 1 && matches!(tokens.before(at, 1), "<" | ",") => {
                parameters.push(name);
            }
            "for" if depth == 0 && tokens.at(at + 1) != "<" => {
                of_trait = Some(side(tokens, start..at, &parameters));
                start = at + 1;
            }
            "where" | "{" | "}" if depth <= 0 => {
                return Heading { of_trait, self_type: side(tokens, start..at, &parameters) };
            }
            _ => {}
        }
    }
    Heading { of_trait, self_type: Side::default() }
}

fn side(tokens: &Tokens, range: Range<usize>, parameters: &[&str]) -> Side {
    let mut side = Side::default();
    let mut depth = 0;
    for at in range {
        depth += depth_change(tokens, at);
        side.text += tokens.at(at);
        let is_global = tokens.before(at, 1) == "::";
        let is_lifetime = tokens.before(at, 1) == "'";
        if !tokens.is_word(at) || is_global || is_lifetime || parameters.contains(&tokens.at(at)) {
            continue;
        }
        let mut path = path_at(tokens, at);
        if tokens.before(at, 1) == "$" && path[0] != "crate" {
            path[0].insert(0, '$');
        }
        if depth == 0 { &mut side.outer } else { &mut side.arguments }.push(path);
    }
    side
}

/// 1 for a token that opens an angle bracket, and -1 for one that closes it.
fn depth_change(tokens: &Tokens, at: usize) -> i32 {
    match tokens.at(at) {
        "<" => 1,
        ">" if tokens.before(at, 1) != "-" => -1,
        _ => 0,
    }
}

/// The segments of the path that starts at a token.
pub fn path_at(tokens: &Tokens, first: usize) -> Path {
    let mut path = vec![tokens.at(first).to_string()];
    let mut next = first + 2;
    while tokens.before(next, 1) == "::" && tokens.is_word(next) {
        path.push(tokens.at(next).into());
        next += 2;
    }
    path
}
