//! The command that `cargo xtask judge` and `verdict` both are: arguments in, a report out.

mod args;
mod failing_input;
mod group;
mod json;
pub mod report;
mod setup;
mod single;
mod subject;
mod summary;
mod trial;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use judge::problem::package::Package;
use judge::problem::settings::Settings;
use judge::run::{end_children_on_a_signal, supervise, Program, Runner, SUPERVISOR_ARGUMENT};
use judge::{wrong_call, WrongCall};

pub use args::Args;
use subject::Subject;

/// Where the problems that have names come from: a workspace, or `verdict` itself.
pub trait Workbench: Sync {
    fn listed(&self) -> Vec<Listed>;

    /// Builds a listed problem.
    fn package(&self, settings: Settings, runner: &mut Runner) -> Result<Package>;

    /// A listed problem's own solution.
    fn solver(&self, name: &str, freestanding: bool) -> Result<Program>;

    fn cache_dir(&self) -> Result<PathBuf>;

    /// Where `--save` keeps cases.
    fn fixtures_dir(&self) -> PathBuf;
}

pub struct Listed {
    pub name: String,
    /// `[package.metadata]` of its manifest.
    pub metadata: serde_json::Value,
    /// How a message names the manifest.
    pub manifest: String,
}

/// The `main` of an executable that runs programs. `command` says whether all its checks passed.
pub fn main(command: impl FnOnce() -> Result<bool>) -> ExitCode {
    // The supervisor must stay small, so it starts before the other arguments are parsed.
    let outcome = if std::env::args_os().nth(1).is_some_and(|first| first == SUPERVISOR_ARGUMENT) {
        supervise().map(|()| true)
    } else {
        end_children_on_a_signal().map_err(Into::into).and_then(|()| command())
    };
    match outcome {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            report::error(&error);
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}

/// Gives one solution a report, or several a table, and says whether all are accepted.
pub fn run<W: Workbench>(args: &Args, load: impl FnOnce() -> Result<W>) -> Result<bool> {
    let judge = || {
        if let Some(missing) = args.include.iter().find(|dir| !dir.is_dir()) {
            wrong_call!("{} is not a folder", missing.display());
        }
        let workbench = load()?;
        let subject = Subject::find(&workbench, args)?;
        if args.is_group() {
            group::judge(&subject)
        } else {
            single::judge(&subject)
        }
    };
    judge().inspect_err(|error| {
        if args.json {
            json::print_error(error);
        }
    })
}
