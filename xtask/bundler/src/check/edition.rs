//! Finds the lines whose meaning changes because a bundle has only one edition.
//!
//! rustc has lints for moving a crate to the next edition. They run in the older of the two, and
//! point at the same lines whichever way the code moves. A bundle whose crates all have the judge's
//! edition needs none of this.

mod lint;
mod operands;

use std::path::Path;

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;

use crate::files::shown;
use crate::link::Layout;
use crate::package::SOLUTION;
use crate::warning::Warning;
use lint::Additions;

/// For each older edition, the lints for code that compiles in the next too, but not to the same
/// program. Edition 2015 differs from 2018 only in what compiles, and in paths, which are rewritten.
const STEPS: [(Edition, &[&str]); 2] = [(Edition::E2018, &TO_2021), (Edition::E2021, &TO_2024)];

const TO_2021: [&str; 4] = [
    "array_into_iter",
    "non_fmt_panics",
    "rust_2021_incompatible_closure_captures",
    "rust_2021_prelude_collisions",
];

const TO_2024: [&str; 7] = [
    "boxed_slice_into_iter",
    "dependency_on_unit_never_type_fallback",
    EXPR_FRAGMENT,
    "if_let_rescope",
    "never_type_fallback_flowing_into_unsafe",
    "rust_2024_prelude_collisions",
    operands::LINT,
];

/// This lint points at every `$x:expr`, whatever the macro is called with.
const EXPR_FRAGMENT: &str = "edition_2024_expr_fragment_specifier";

/// `dir` is an empty folder to compile in.
pub fn check(layout: &Layout, judged: Edition, dir: &Path) -> Result<Vec<Warning>> {
    let mut warnings = Vec::new();
    for (older, lints) in STEPS {
        let crosses = |edition: Edition| (edition > older) != (judged > older);
        let crossing = layout.present().filter(|krate| crosses(krate.edition)).collect_vec();
        if crossing.is_empty() {
            continue;
        }
        let added =
            if older == Edition::E2018 { newer_prelude(layout) } else { Additions::default() };
        let Some(mut findings) = lint::run(layout.source, &added, older, lints, dir)? else {
            warnings.extend(crossing.iter().map(|krate| Warning::EditionUnchecked {
                package: krate.package.clone(),
                written: krate.edition,
                judged,
            }));
            continue;
        };
        if lints.contains(&operands::LINT) {
            findings.extend(operands::check(layout, dir)?);
        }
        for finding in findings.into_iter().sorted_by_key(|finding| finding.offset) {
            let token = layout.tokens.within(&(finding.offset..finding.offset)).start;
            let written = layout.crate_at(token).edition;
            let matters = finding.lint != EXPR_FRAGMENT || gets_new_expression(layout, token);
            if crosses(written) && matters {
                let place = layout.source.place(finding.offset);
                let change = format!("{} (rustc's lint `{}`)", finding.message, finding.lint);
                warnings.push(Warning::Edition { place, written, judged, change });
            }
        }
    }
    warnings.dedup();
    Ok(warnings)
}

/// Lets the crates of edition 2021 or later compile in 2018, whose prelude lacks three traits.
fn newer_prelude(layout: &Layout) -> Additions {
    let tokens = &layout.tokens;
    let modules = tokens.find(&["mod"]).filter(|&at| tokens.at(at + 2) == "{");
    let newer = modules.filter(|&at| layout.crate_at(at).edition >= Edition::E2021);
    let ends = newer.map(|at| tokens.start(tokens.close(at + 2)));
    let root =
        (layout.crates[SOLUTION].edition >= Edition::E2021).then_some(layout.source.text.len());
    Additions {
        offsets: ends.sorted().chain(root).collect(),
        statement: "use crate::prelude_of_2021::*;",
        items: "mod prelude_of_2021 { pub use std::{convert::{TryFrom, TryInto}, iter::FromIterator}; }",
    }
}

/// A line to add to the compiler's errors for each package whose edition may be their cause.
pub fn advice(layout: &Layout, judged: Edition, errors: &str) -> String {
    let others = layout.present().filter(|krate| krate.edition != judged);
    let others = others.filter(|krate| errors.contains(&shown(&krate.dir)));
    let line = |(package, written)| {
        let remedy = match written >= Edition::E2021 {
            true => format!("; `--edition {written}` is for a judge that has it"),
            false => String::new(),
        };
        format!("\n    note: `{package}` is written for edition {written}, and the bundle has {judged}{remedy}")
    };
    others.map(|krate| (&krate.package, krate.edition)).unique().map(line).collect()
}

/// Whether the macro around a token is called with `_` or `const { ... }`, which only edition 2024
/// takes for an `expr`.
fn gets_new_expression(layout: &Layout, token: usize) -> bool {
    let tokens = &layout.tokens;
    let Some(rules) = layout.macro_around(token) else { return false };
    let is_new = |at: usize| {
        let is_pattern = matches!(tokens.at(at + 1), ":" | "|" | ">")
            || matches!(tokens.before(at, 1), "let" | "for" | "|");
        tokens.reads(at, &["const", "{"]) || tokens.at(at) == "_" && !is_pattern
    };
    // Another macro may pass its own arguments on.
    let own = tokens.calls_named(rules.name).collect_vec();
    let indirect =
        own.iter().any(|call| !rules.body.contains(&call.start) && tokens.has(call, "$"));
    let calls = if indirect { tokens.custom_calls().collect() } else { own };
    calls.into_iter().flatten().any(is_new)
}
