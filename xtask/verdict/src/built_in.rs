//! The three problems. To run one's command line, `verdict` starts itself again.

use std::process::ExitCode;

use anyhow::Result;
use include_dir::{include_dir, Dir};
use judge::run::Program;

/// Names the problem whose command line this process is.
const VARIABLE: &str = "VERDICT_ACTS_AS";

pub struct BuiltIn {
    pub name: &'static str,
    pub manifest: &'static str,
    pub fixtures: Dir<'static>,
    main: fn() -> ExitCode,
}

pub static PROBLEMS: [BuiltIn; 3] = [
    BuiltIn {
        name: "lab3",
        manifest: include_str!("../../../crates/lab3/Cargo.toml"),
        fixtures: include_dir!("$CARGO_MANIFEST_DIR/../../fixtures/lab3"),
        main: || lab3::local::problem().run(),
    },
    BuiltIn {
        name: "mold",
        manifest: include_str!("../../../crates/mold/Cargo.toml"),
        fixtures: include_dir!("$CARGO_MANIFEST_DIR/../../fixtures/mold"),
        main: || mold::local::problem().run(),
    },
    BuiltIn {
        name: "tomato",
        manifest: include_str!("../../../crates/tomato/Cargo.toml"),
        fixtures: include_dir!("$CARGO_MANIFEST_DIR/../../fixtures/tomato"),
        main: || tomato::local::problem().run(),
    },
];

pub fn named(name: &str) -> Option<&'static BuiltIn> {
    PROBLEMS.iter().find(|problem| problem.name == name)
}

/// What starts a problem's command line.
pub fn program(name: &str) -> Result<Program> {
    Ok(Program::new(std::env::current_exe()?).with_variable(VARIABLE, name))
}

/// Runs a problem's command line, if [`program`] started this process.
pub fn run_if_asked() -> Option<ExitCode> {
    let problem = named(&std::env::var(VARIABLE).ok()?)?;
    Some((problem.main)())
}
