//! `cargo xtask judge`: gives one solution a report, or several a table.

mod args;
mod failing_input;
mod group;
mod setup;
mod single;
mod summary;
mod trial;

use std::path::PathBuf;

use anyhow::Result;

use crate::report::wrong_call;
use crate::workspace::Workspace;
pub use args::Args;
use setup::Subject;

pub fn run(args: Args) -> Result<bool> {
    if let Some(missing) = args.include.iter().find(|dir| !dir.is_dir()) {
        wrong_call!("{} is not a folder", missing.display());
    }
    let workspace = Workspace::load(&[args.problem.display().to_string()])?;
    let subject = Subject::find(&workspace, &args.problem)?;
    if args.is_group() {
        return group::judge(&workspace, &subject, &args);
    }
    single::judge(&workspace, &subject, args.solutions.first().map(PathBuf::as_path), &args)
}
