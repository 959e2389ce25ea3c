//! Turns a finished bundle into one that needs neither a loader nor libc.
//!
//! [`convert`] adds the runtime, and [`check`] refuses a solution that needs more than it gives.

mod needs;
mod places;
// Only its text is used. It is named here so that rustfmt sees it.
#[cfg(any())]
mod runtime;
#[cfg(all(test, target_arch = "x86_64", target_os = "linux"))]
mod tests;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;

use crate::emit::SourceMap;
use crate::process::run;
use crate::text::{range_of, Edit, Source};
use needs::Need;
use places::Code;

/// The runtime's name in a bundle.
pub const MODULE: &str = "freestanding_runtime";
const RUNTIME: &str = include_str!("freestanding/runtime.rs");
const RUNTIME_MODULES: [(&str, &str); 3] = [
    ("bytes", include_str!("freestanding/runtime/bytes.rs")),
    ("heap", include_str!("freestanding/runtime/heap.rs")),
    ("system", include_str!("freestanding/runtime/system.rs")),
];

/// The line of gridkit's `run.rs` that names all it needs of the system, and what replaces it.
const FROM_STD: &str = "use std::{io::stderr, io::stdin, io::stdout, process::exit};";
const FROM_RUNTIME: &str = "use crate::freestanding_runtime::{exit, stderr, stdin, stdout};";

const CRATE_TYPE: &str = "

// For x86-64 Linux only. The last module explains how this starts without a loader or libc.
#![crate_type = \"cdylib\"]
";

/// The freestanding form of a default bundle.
pub(crate) fn convert(bundle: &Source) -> Result<Source> {
    let file = bundle.parse()?;
    // The solution comes before gridkit, and may have such a line of its own.
    let start = bundle.text.rfind(FROM_STD)
        .context("a freestanding bundle reads and writes through `gridkit::run`, which this solution does not call")?;
    let import = start..start + FROM_STD.len();
    let after_attributes = file.attrs.last().map_or(0, |attribute| range_of(attribute).end);
    let edits =
        vec![Edit::insert(after_attributes, CRATE_TYPE), Edit::replace(import, FROM_RUNTIME)];
    let runtime = RUNTIME_MODULES.iter().fold(RUNTIME.to_string(), |text, (name, body)| {
        text.replace(&format!("mod {name};"), &format!("\nmod {name} {{\n{body}}}"))
    });
    Ok(bundle.edited(edits).then(format!("\nmod {MODULE} {{\n{runtime}}}\n")))
}

/// Refuses a converted bundle that reaches libc, with each cause at its original file and line.
///
/// `rustc` is the judge's command up to its `-o`, and `scratch` is an empty folder to compile in.
pub(crate) fn check(bundle: &Source, mut rustc: Command, scratch: &Path) -> Result<()> {
    fs::write(scratch.join("Main.rs"), &bundle.text)?;
    rustc.args(["--emit=obj,llvm-ir", "-Cdebuginfo=1", "Main.rs"]).current_dir(scratch);
    let output = run(&mut rustc)?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the result does not compile:\n{said}");

    let needs = needs::unmet(&fs::read(scratch.join("Main.o"))?)?;
    if needs.is_empty() {
        return Ok(());
    }
    let ir = fs::read_to_string(scratch.join("Main.ll"))?;
    bail!(
        "a freestanding bundle has no libc, and this solution needs it:\n    {}",
        causes(&needs, &Code::parse(&ir), &SourceMap::new(bundle)).join("\n    ")
    )
}

/// One sentence for each line that needs libc. `needs` has the most telling first.
fn causes(needs: &[Need], code: &Code, map: &SourceMap) -> Vec<String> {
    const MOST_SHOWN: usize = 10;
    let mut by_line = BTreeMap::new();
    let mut unplaced = Vec::new();
    for need in needs {
        let lines = code.lines_that_reach(&need.symbol);
        if lines.is_empty() {
            unplaced.push(need.message.clone());
        }
        for line in lines {
            by_line.entry(line).or_insert(&need.message);
        }
    }
    unplaced.retain(|message| !by_line.values().contains(&message));
    let error = |(&line, message)| Some(format!("{}: {message}", map.place(line)?));
    let placed = by_line.iter().filter_map(error);
    placed.chain(unplaced).unique().take(MOST_SHOWN).collect()
}
