//! Makes the libraries small: with tabs, and if that is not enough, without comments and layout.

use anyhow::Result;
use itertools::{chain, Itertools};

use crate::freestanding;
use crate::package::Crate;
use crate::rewrite::docs;
use crate::text::{Edit, Source, Tokens};

/// Codeforces takes no more bytes, and many judges stop about there.
pub const SIZE_LIMIT: usize = 65_535;

/// The runtime and other people's crates go first. Licences and the solution are never touched.
pub fn squeeze(mut bundle: Source, crates: &[Crate]) -> Result<Source> {
    let libraries = crates.iter().sorted_by_key(|krate| krate.is_member);
    let modules =
        chain([freestanding::MODULE], libraries.map(|krate| &*krate.module)).collect_vec();
    let brace_of = |tokens: &Tokens, module: &str| {
        tokens.outermost().find(|&at| tokens.reads(at, &["mod", module, "{"])).map(|at| at + 2)
    };
    let tokens = bundle.tokens()?;
    let braces = modules.iter().filter_map(|module| brace_of(&tokens, module));
    bundle = bundle.edited(braces.flat_map(|open| tabs(&tokens, open, &bundle.text)).collect());

    for module in modules {
        if bundle.text.len() > SIZE_LIMIT
            && let tokens = bundle.tokens()?
            && let Some(open) = brace_of(&tokens, module)
        {
            bundle = bundle.edited(narrow_gaps(&tokens, open, &bundle.text));
        }
    }
    Ok(bundle)
}

/// Writes a tab for every four spaces between the tokens in the bracket at `open`.
fn tabs(tokens: &Tokens, open: usize, text: &str) -> Vec<Edit> {
    let gaps = (open..tokens.close(open)).map(|at| tokens.gap_after(at));
    let indents = gaps.filter(|gap| text[gap.clone()].contains("\n    "));
    indents.map(|gap| Edit::replace(gap.clone(), text[gap].replace("    ", "\t"))).collect()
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
