//! Settles the features that a macro asks about, or is handed.
//!
//! A condition in a macro is about the crate that calls the macro, so this waits until the bundle
//! is pruned and shows who does.

use anyhow::Result;
use itertools::Itertools;

use crate::link::Layout;
use crate::load::cfg;
use crate::text::{Edit, Source};

pub fn settle(layout: &Layout) -> Result<Source> {
    let tokens = &layout.tokens;
    if !layout.source.text.contains("feature") {
        return Ok(layout.source.clone());
    }
    let condition = |(_, open)| tokens.arguments(open).into_iter().next();
    let mut places = cfg::lists(tokens).filter_map(condition).collect_vec();
    // With `#[cfg($condition)]` in a macro, a feature may be among the arguments of any call.
    if places.iter().any(|condition| tokens.text(condition).contains('$')) {
        places.extend(tokens.custom_calls());
    }

    let mut edits = Vec::new();
    for at in tokens.find(&["feature", "="]).filter(|at| places.iter().any(|p| p.contains(at))) {
        let mut callers = layout.callers(at).into_iter().map(|index| &layout.crates[index]);
        let Ok(feature) = syn::parse_str::<syn::LitStr>(tokens.at(at + 2)) else {
            if callers.any(|krate| !krate.features.is_empty()) {
                let reason = "a macro fills in this feature's name, so the bundle cannot settle it; write the name here";
                return Err(layout.error(at, reason));
            }
            continue;
        };
        let answers = callers.map(|krate| krate.has_feature(&feature.value()));
        let settled = match answers.unique().collect_vec()[..] {
            [true] => "all()",
            [false] | [] => "any()",
            _ => return Err(layout.error(at, "only some of the crates that call this macro have this feature; ask for it outside the macro")),
        };
        edits.push(Edit::replace(tokens.bytes(at, at + 2), settled));
    }
    Ok(layout.source.edited(edits))
}
