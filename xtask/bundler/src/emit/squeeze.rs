//! Takes the comments and the layout out of libraries, until the bundle is small enough.

use anyhow::Result;
use itertools::Itertools;

use crate::freestanding;
use crate::package::Crate;
use crate::rewrite::docs;
use crate::text::{Edit, Source, Tokens};

/// Codeforces takes no more bytes, and many judges stop about there.
pub const SIZE_LIMIT: usize = 65_535;

/// The runtime and other people's crates go first. Licences and the solution are never touched.
pub fn squeeze(text: String, crates: &[Crate]) -> Result<String> {
    let libraries = crates.iter().sorted_by_key(|krate| krate.is_member);
    let mut bundle = Source::from(text);
    for module in [freestanding::MODULE].into_iter().chain(libraries.map(|krate| &*krate.module)) {
        if bundle.text.len() <= SIZE_LIMIT {
            break;
        }
        let tokens = bundle.tokens()?;
        let start = tokens.outermost().find(|&at| tokens.reads(at, &["mod", module, "{"]));
        if let Some(start) = start {
            bundle = bundle.edited(narrow_gaps(&tokens, start + 2, &bundle.text));
        }
    }
    Ok(bundle.text)
}

/// Makes each gap between the tokens in the bracket at `open` a line end, a blank or nothing.
fn narrow_gaps(tokens: &Tokens, open: usize, text: &str) -> Vec<Edit> {
    let read_by_macros = docs::read_by_macros(tokens);
    let is_read = |at: usize| read_by_macros.iter().any(|call| call.contains(&tokens.start(at)));
    let kept = (open..=tokens.close(open)).filter(|&at| !tokens.is_doc(at) || is_read(at));
    let gaps = kept.tuple_windows().filter(|&(last, next)| !(is_read(last) && is_read(next)));
    let narrow = |(last, next)| {
        let gap = tokens.bytes(last, last).end..tokens.start(next);
        let ends_line = text[gap.clone()].contains('\n') && matches!(tokens.at(last), ";" | "}");
        let narrowed = match ends_line {
            true => "\n",
            false if gap.is_empty() || can_touch(tokens, last, next) => "",
            false => " ",
        };
        Edit::replace(gap, narrowed)
    };
    gaps.map(narrow).collect()
}

/// Whether two tokens stay two without a blank. Two signs might not, as in `< -` and `& &`.
fn can_touch(tokens: &Tokens, left: usize, right: usize) -> bool {
    let is_among = |at: usize, signs: &str| signs.contains(tokens.at(at));
    let is_value = |at: usize| tokens.at(at).starts_with(|first: char| first.is_alphanumeric());
    [(left, right), (right, left)].into_iter().any(|(one, other)| {
        is_among(one, "()[]{},;") || is_among(one, "=<>+-*&|::") && is_value(other)
    })
}
