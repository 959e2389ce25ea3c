//! The judge's command line, which `cargo xtask judge` and `verdict` both are: options in, and the
//! report out as text, a table or JSON.

mod args;
mod find;
mod json;
mod repository;
mod table;
pub mod terminal;
mod text;
mod waiting;
mod workbench;

use std::process::ExitCode;

use anyhow::Result;
use judge::problem::fixtures;
use judge::report::{Outcome, Report};
use judge::run::{end_children_on_a_signal, supervise, Runner, SUPERVISOR_ARGUMENT};
use judge::{show, wrong_call, WrongCall};

pub use args::Args;
use find::{Finder, Found};
use waiting::Waiting;
pub use workbench::{Listed, Workbench};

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
            terminal::error(&error);
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}

/// Gives one solution a report, or several a table, and says whether all are accepted.
pub fn run<W: Workbench>(args: &Args, load: impl FnOnce() -> Result<W>) -> Result<bool> {
    let outcome = load().and_then(|workbench| judge_and_show(&workbench, args));
    if let (Err(error), true) = (&outcome, args.json) {
        json::print_error(error);
    }
    outcome
}

fn judge_and_show(workbench: &dyn Workbench, args: &Args) -> Result<bool> {
    let options = args.options(workbench.cache_dir()?)?;
    // A crate's binary lives in this runner's scratch folder for as long as it is judged.
    let mut runner = Runner::start(&options.supervisor)?;
    let finder = Finder { workbench, args };
    let solved = repository::solved_problems(&finder)?;
    let is_table = args.is_group() || solved.is_some() && args.problem.is_dir();
    if is_table && args.save.is_some() {
        wrong_call!("--save keeps one input, so name one solution");
    }

    let (mut report, saved_in) = match solved {
        Some(rows) if is_table => {
            (repository::judge_all(&finder, rows, &options, &mut runner), None)
        }
        solved => {
            let (place, files) = match solved.and_then(|rows| rows.into_iter().next()) {
                Some(row) => (row.place?, vec![row.file]),
                None => (finder.named_place()?, finder.named_solutions()?),
            };
            let waiting = Waiting::start();
            let Found { problem, solutions, saved_in } =
                finder.open(&place, &files, &mut runner)?;
            (
                judge::judge(&problem, &solutions, &options, &|progress| waiting.show(progress))?,
                Some(saved_in),
            )
        }
    };
    if !is_table
        && matches!(report.solutions[0].outcome, Outcome::NotJudged(_))
        && let Outcome::NotJudged(error) = report.solutions.remove(0).outcome
    {
        return Err(error);
    }

    let saved =
        args.save.as_ref().zip(saved_in).map(|(name, dir)| save(&report, &dir, name)).transpose();
    match (args.json, is_table) {
        (true, _) if saved.is_err() => {}
        (true, _) => json::print(&report),
        (false, true) => table::print(&report, args),
        (false, false) => text::print(&report.solutions[0], args),
    }
    if let Some(path) = saved?.flatten().filter(|_| !args.json) {
        say!("Saved as {path}. It is tried from now on.");
    }
    Ok(report.accepted() == report.solutions.len())
}

/// Keeps the failing case, or else the user's own. Gives its path.
fn save(report: &Report, dir: &find::SavedCases, name: &str) -> Result<Option<String>> {
    let Some(results) = report.solutions[0].results() else { return Ok(None) };
    let failing = results.failure.as_ref().map(|failure| &failure.trial.case);
    let Some(case) = failing.or(results.given.as_ref()) else { return Ok(None) };
    fixtures::save(&dir.path, name, &case.input, &case.answer)?;
    dir.mark()?;
    Ok(Some(show::path(&dir.path.join(format!("{name}.in")))))
}
