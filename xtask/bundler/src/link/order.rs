//! Keeps the solution's macros away from the libraries.
//!
//! The solution reads best at the top, but its macros are in scope for everything below it. So if
//! a library could see one of them, the libraries go first. Their own macros end with their modules.

use std::collections::HashSet;

use anyhow::Result;

use crate::link::Layout;
use crate::package::SOLUTION;
use crate::rewrite::macros;
use crate::text::{range_of_item, start_of_items, Edit, Source};

pub fn put_libraries_first(layout: &Layout) -> Result<Source> {
    let Layout { source, tokens, libraries, .. } = layout;
    let Some((_, first)) = libraries.first().filter(|_| could_see_a_macro(layout)) else {
        return Ok((*source).clone());
    };
    let file = source.parse()?;
    let mut items = file.items.iter().map(range_of_item);
    let first_module = items.find(|item| item.contains(&tokens.start(first.start)));
    let start = tokens.with_comments(first_module.expect("a library is an item")).start;
    let all = start..source.text.len();
    let moved = Source::from("\n").then(source.edited_slice(all.clone(), Vec::new()));
    Ok(source.edited(vec![Edit::insert(start_of_items(source, &file), moved), Edit::remove(all)]))
}

fn could_see_a_macro(layout: &Layout) -> bool {
    let tokens = &layout.tokens;
    let definitions = &layout.macros;
    // If the solution calls a macro that writes macros, that may define any name there.
    let mut written = definitions.iter().map(|rules| rules.body.start - 1);
    let writes_macros = written
        .any(|at| layout.macro_around(at).is_some() && layout.callers(at).contains(&SOLUTION));
    let own: HashSet<&str> = (definitions.iter())
        .filter(|definition| layout.owner(definition.body.start) == SOLUTION)
        .map(|definition| definition.name)
        .collect();
    let named = tokens.all().filter(|&at| tokens.is_call(at) || tokens.before(at, 1) == "use");
    let mut in_libraries = (named.chain(macros::passed(tokens)))
        .filter(|&at| layout.owner(at) != SOLUTION && tokens.before(at, 1) != "::");
    writes_macros || in_libraries.any(|at| own.contains(tokens.at(at)))
}
