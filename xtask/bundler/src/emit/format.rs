//! Lays a bundle out with rustfmt, without letting that change what it does.

use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};

use cargo_metadata::Edition;

use crate::text::{Edit, Source, Tokens};

/// The text as rustfmt writes it in the workspace at `root`, unless rustfmt cannot.
pub fn format(source: &Source, edition: Edition, root: &Path) -> Option<String> {
    let formatted = rustfmt(&source.text, edition, root)?;
    restore_macro_calls(source, &formatted.into())
}

fn rustfmt(text: &str, edition: Edition, root: &Path) -> Option<String> {
    let mut command = Command::new("rustfmt");
    command.args(["--edition", edition.as_str()]).current_dir(root);
    // Modules nest deeply in one file, and judges count bytes, so the indent is a narrow tab.
    command.arg("--config=newline_style=Unix,tab_spaces=2,hard_tabs=true");
    // The source map relies on the order of the words.
    command.arg("--config=reorder_imports=false,reorder_modules=false");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().ok()?;
    child.stdin.take()?.write_all(text.as_bytes()).ok()?;
    let output = child.wait_with_output().ok().filter(|output| output.status.success())?;
    String::from_utf8(output.stdout).ok()
}

/// rustfmt treats a macro's arguments as expressions: it adds and removes brackets, commas and
/// blanks. A macro can tell the first two, and `stringify!` also prints the third.
fn restore_macro_calls(original: &Source, formatted: &Source) -> Option<String> {
    let before = original.tokens().ok()?;
    let old_calls = sensitive_calls(&before);
    if old_calls.is_empty() {
        return Some(formatted.text.clone());
    }
    let after = formatted.tokens().ok()?;
    let new_calls = sensitive_calls(&after);
    if new_calls.len() != old_calls.len() {
        return None;
    }
    let prints_blanks = before.contains(&["stringify"]);
    let mut edits = Vec::new();
    for (old, new) in old_calls.into_iter().zip(new_calls) {
        let old_tokens = old.clone().map(|at| before.at(at));
        let new_tokens = new.clone().map(|at| after.at(at));
        if prints_blanks || !old_tokens.eq(new_tokens) {
            edits.push(Edit::replace(after.span(&new), before.text(&old)));
        }
    }
    Some(formatted.edited(edits).text)
}

/// The tokens of each call of `stringify!` or of a macro from outside the standard library.
fn sensitive_calls(tokens: &Tokens) -> Vec<Range<usize>> {
    tokens.custom_calls().chain(tokens.calls_named("stringify")).collect()
}
