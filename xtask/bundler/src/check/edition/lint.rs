//! Runs rustc's lints on a bundle, in the older of two editions.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::Edition;
use itertools::Itertools;
use syn::visit::Visit;

use crate::process;
use crate::text::{range_of, Edit, Source};

/// rustc reports errors in syntax, names, types and borrows one kind after the other.
const MOST_ROUNDS: usize = 5;

pub struct Finding {
    pub offset: usize,
    pub lint: String,
    pub message: String,
}

/// What the lints need added: a statement at each of some rising offsets, and items at the end.
#[derive(Default)]
pub struct Additions {
    pub offsets: Vec<usize>,
    pub statement: &'static str,
    pub items: &'static str,
}

/// What the lints find, unless the text cannot be made to compile in the older edition.
///
/// Lints run only on code without errors, and a crate of the newer edition may have some in the
/// older. Such a function needs no check, so it is emptied for another try.
pub fn run(
    source: &Source,
    added: &Additions,
    older: Edition,
    lints: &[&str],
    dir: &Path,
) -> Result<Option<Vec<Finding>>> {
    let edits = added.offsets.iter().map(|&at| Edit::insert(at, added.statement)).collect();
    let mut text = source.edited(edits).then(added.items).text;
    let length = added.statement.len();
    let move_back = |offset: usize, &at: &usize| if at < offset { offset - length } else { offset };
    for _ in 0..MOST_ROUNDS {
        fs::write(dir.join("Main.rs"), &text)?;
        // This is cargo's compiler, since the judge's may be older than the lints.
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition", older.as_str(), "--emit=metadata", "--error-format=json"]);
        rustc.args(lints.iter().flat_map(|lint| ["--force-warn", lint]));
        let output = process::run(rustc.args(["--cap-lints=allow", "Main.rs"]).current_dir(dir))?;
        let said = String::from_utf8_lossy(&output.stderr);
        let diagnostics =
            said.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());

        if output.status.success() {
            let finding = |diagnostic: Diagnostic| {
                let offset = added.offsets.iter().fold(*offsets(&diagnostic).first()?, move_back);
                let lint = diagnostic.code?.code;
                Some(Finding { offset, lint, message: diagnostic.message })
            };
            let findings = diagnostics.filter_map(finding);
            return Ok(Some(findings.filter(|found| lints.contains(&&*found.lint)).collect()));
        }
        let errors = diagnostics.filter(|diagnostic| diagnostic.level == DiagnosticLevel::Error);
        let places = errors.flat_map(|error| offsets(&error)).collect_vec();
        if !empty_functions(&mut text, &places) {
            break;
        }
    }
    Ok(None)
}

/// Where a message points in the bundle, followed by the macro calls that lead there.
fn offsets(diagnostic: &Diagnostic) -> Vec<usize> {
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    let spans = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
    spans.filter(|span| span.file_name == "Main.rs").map(|span| span.byte_start as usize).collect()
}

/// Makes a bare `loop` of each function around these offsets, and says whether there was any.
/// Blanks fill the rest, so that no offset moves.
fn empty_functions(text: &mut String, offsets: &[usize]) -> bool {
    struct Bodies(Vec<Range<usize>>);
    impl Visit<'_> for Bodies {
        fn visit_block(&mut self, block: &syn::Block) {
            self.0.push(range_of(block));
        }
    }

    let mut bodies = Bodies(Vec::new());
    syn::parse_str(text).iter().for_each(|file| bodies.visit_file(file));
    let mut has_emptied = false;
    for body in bodies.0.into_iter().filter(|body| offsets.iter().any(|at| body.contains(at))) {
        // A loop has every type but a hidden one, which is most often an iterator.
        let signature = text[..body.start].rsplit("fn ").next().unwrap_or_default();
        let empty = if signature.contains("-> impl Iterator") {
            "{std::iter::empty()}"
        } else {
            "{loop{}}"
        };
        if let Some(blanks) = body.len().checked_sub(empty.len()) {
            text.replace_range(body, &(empty.to_string() + &" ".repeat(blanks)));
            has_emptied = true;
        }
    }
    has_emptied
}
