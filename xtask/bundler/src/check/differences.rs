//! Finds what compiles in a bundle, but has another value than in cargo's build.

use std::ops::Range;

use itertools::Itertools;

use crate::link::Layout;
use crate::package::library_named;
use crate::reachable::reachable;
use crate::text::Tokens;
use crate::warning::Warning;

/// Macros whose arguments go only to standard error, which no judge compares.
const TO_STDERR: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln panic todo unimplemented unreachable";

/// One warning for each kind of difference, at its first place.
pub fn find(layout: &Layout) -> Vec<Warning> {
    let tokens = &layout.tokens;
    let own_macros = layout.macros.iter().map(|rules| rules.name).collect_vec();
    let is_std_call = |at: usize| tokens.is_call(at) && !own_macros.contains(&tokens.at(at));
    let goes_to_stderr =
        |&at: &usize| is_std_call(at) && TO_STDERR.split(' ').contains(tokens.at(at));
    let to_stderr = tokens.all().filter(goes_to_stderr).map(|at| tokens.call(at)).collect_vec();
    let is_printed = |at: usize| !to_stderr.iter().any(|call| call.contains(&at));

    let mut found = Vec::new();
    let mut stringified: Vec<Range<usize>> = Vec::new();
    for at in tokens.all() {
        let name = tokens.at(at);
        let reason = match name {
            "file" | "line" | "column" | "module_path" if is_std_call(at) => {
                format!("`{name}!` gives a place in the bundle, not the one in cargo's build")
            }
            "caller" if tokens.before(at, 2) == "Location" => {
                "`Location::caller` gives a place in the bundle, not the one in cargo's build"
                    .into()
            }
            "type_name" | "type_name_of_val" if is_from_any(tokens, at) => {
                format!("`{name}` gives a type's path in the bundle, not the one in cargo's build")
            }
            "option_env" if is_std_call(at) && is_set_here(tokens, at) => {
                let call = tokens.text(&tokens.call(at));
                format!("`{call}` is set in cargo's build, but not at the judge")
            }
            "stringify" if is_std_call(at) && is_printed(at) => {
                stringified.push(tokens.call(at));
                continue;
            }
            _ => continue,
        };
        found.extend(is_printed(at).then_some((at, reason)));
    }
    if let Some(at) = stringified_path(layout, stringified) {
        found.push((at, "`stringify!` may print this path, which is longer in the bundle".into()));
    }

    let warn =
        |(at, reason)| Warning::Differs { place: layout.source.place(tokens.start(at)), reason };
    found.into_iter().unique_by(|(_, reason)| reason.clone()).map(warn).collect()
}

/// Whether a name is used, and is the function of `std::any`.
fn is_from_any(tokens: &Tokens, at: usize) -> bool {
    let is_used = matches!(tokens.at(at + 1), "(" | "::" | "as");
    let is_own = || tokens.contains(&["fn", tokens.at(at)]);
    is_used && tokens.before(at, 1) != "." && (tokens.before(at, 2) == "any" || !is_own())
}

/// Whether the variable of the `option_env!` at this token has a value in cargo's build.
fn is_set_here(tokens: &Tokens, at: usize) -> bool {
    let name = tokens.at(at + 3).trim_matches('"');
    name.starts_with("CARGO") || std::env::var_os(name).is_some()
}

/// The first path that linking has made longer, and that a `stringify!` may get: it is in such a
/// call, or in the call of a macro that has one.
fn stringified_path(layout: &Layout, calls: Vec<Range<usize>>) -> Option<usize> {
    let tokens = &layout.tokens;
    let calls = reachable(calls, |call| {
        let around = layout.macro_around(call.start).filter(|_| tokens.has(call, "$"));
        around.into_iter().flat_map(|rules| tokens.calls_named(rules.name))
    });
    calls.into_iter().flatten().find(|&at| {
        tokens.reads(at, &["crate", "::"])
            && tokens.before(at, 1) != "$"
            && library_named(layout.crates, tokens.at(at + 2)).is_some()
    })
}
