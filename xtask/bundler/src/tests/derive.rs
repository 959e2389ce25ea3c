//! Our derive against thiserror's, on the same types.

use std::process::Command;

use super::errors;
use crate::process;
use crate::rewrite::derive;
use crate::text::Source;

#[test]
fn errors_print_and_chain_as_with_thiserror() {
    let source =
        Source::from(include_str!("errors.rs")).then("fn main() { print!(\"{}\", report()) }");
    let expanded = derive::expand(source, &["thiserror"]).unwrap();
    let tokens = expanded.tokens().unwrap();
    assert!(tokens.all().all(|at| tokens.at(at) != "thiserror"));

    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("errors.rs"), &expanded.text).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "-Dwarnings", "-oerrors", "errors.rs"]).current_dir(&dir);
    process::stdout(&mut rustc).unwrap();
    let printed = process::stdout(&mut Command::new(dir.path().join("errors"))).unwrap();
    assert_eq!(printed, errors::report());
}

#[test]
fn a_backtrace_is_refused_by_the_impl_which_pruning_can_remove() {
    let code = "#[derive(thiserror::Error)] #[error(\"\")] struct Traced(#[backtrace] u8);";
    let expanded = derive::expand(code.into(), &["thiserror"]).unwrap().text;
    assert!(expanded.contains("struct Traced( u8);"), "{expanded}");
    assert!(expanded.contains("for Traced {\n::std::compile_error!(\"#[backtrace] needs a nightly"));
}
