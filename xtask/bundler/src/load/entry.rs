//! Where the bundle starts, and the attributes at its top.

use anyhow::{ensure, Result};

use crate::files::{shown, Files};
use crate::load::cfg;
use crate::package::cargo::View;
use crate::package::{Crate, SOLUTION};
use crate::text::{main_function, range_of, start_of_items, Edit, Source};
use crate::warning::Warning;

/// The crates, with the solution first.
///
/// A library with a `main` function is the solution, and its binary only adds the local tools.
/// Otherwise the binary is the solution.
pub fn choose(view: &View, files: &Files, warnings: &mut Vec<Warning>) -> Result<Vec<Crate>> {
    let mut crates = view.crates.clone();
    let ([binary, library, ..], true) = (&view.crates[..], view.has_library) else {
        return Ok(crates);
    };
    let source = cfg::settle(Source::read(&library.root_file, files)?, library)?;
    let file = source.parse()?;
    let Some(main) = main_function(&file) else { return Ok(crates) };

    if is_another_program(&Source::read(&binary.root_file, files)?)? {
        if view.is_default_run {
            return Ok(crates);
        }
        warnings.push(Warning::Differs {
            place: source.place(range_of(&main.sig).start),
            reason: "the bundle starts at this `main`, which the binary does not call; remove it to bundle the binary".into(),
        });
    }
    crates[SOLUTION] = Crate { is_solution: true, ..library.clone() };
    Ok(crates)
}

/// The crates, with the package's `plain.rs` as the solution.
pub fn choose_plain(view: &View, files: &Files) -> Result<Vec<Crate>> {
    let mut crates = view.crates.clone();
    let owner = &view.crates[usize::from(view.has_library)];
    let root_file = owner.dir.join("src").join("plain.rs");
    ensure!(files.exists(&root_file), "it has no plain solution; create {}", shown(&root_file));
    crates[SOLUTION] = Crate { is_solution: true, is_plain: true, root_file, ..owner.clone() };
    Ok(crates)
}

/// Whether a binary neither runs the local tools nor calls another `main`.
fn is_another_program(binary: &Source) -> Result<bool> {
    let tokens = binary.tokens()?;
    let leads_to_library =
        |at| matches!(tokens.at(at), "local" | "Problem") || tokens.reads(at, &["::", "main"]);
    Ok(!tokens.all().any(leads_to_library))
}

pub fn allow_unused(solution: &Source) -> Result<Source> {
    const ALLOW: &str = "
// Pruning can leave a little unused.
#![allow(dead_code, unused_imports, unused_macros)]

";
    Ok(solution.edited(vec![Edit::insert(start_of_items(solution, &solution.parse()?), ALLOW)]))
}
