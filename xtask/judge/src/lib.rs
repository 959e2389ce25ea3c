//! Gives solutions their verdicts on a problem. It is one function, [`judge`], and prints nothing.
//!
//! The modules are the steps of that function. Each uses only those above it:
//!
//! | Step | Job |
//! |---|---|
//! | [`run`] | runs one program on one input, within limits |
//! | [`problem`] | reads a folder, a package or a crate into one plain value |
//! | [`build`] | turns a source in some [`language`] into a program |
//! | [`check`] | says whether an output is right |
//! | `cases` | gives stored, generated and grown inputs, each with an answer that can be trusted |
//! | `trial`, `session` | try one solution on one case, and on all |
//! | `explain` | shrinks the failing input, names the mistake, and measures how time grows |
//! | [`report`] | holds all that was found |

pub mod build;
mod cases;
pub mod check;
mod error;
mod explain;
pub mod files;
pub mod language;
mod notes;
mod options;
pub mod problem;
pub mod report;
pub mod run;
mod session;
pub mod show;
pub mod store;
mod trial;

use anyhow::Result;

use build::helpers::Helpers;
use build::{Builder, Built, CompileError};
use cases::{Cases, LastFailure, Oracle};
pub use error::{ProblemFault, WrongCall};
use language::StatedLimits;
pub use options::{Input, Options, Progress, Solution, Source};
use problem::{Case, Problem};
use report::{Judged, Note, Outcome, Report, Results};
use run::{Pool, Runner};
use session::{Session, Workers};
use store::Store;
use trial::Submission;

/// Tries each solution on the problem's cases, and looks for the cause of its first failure.
pub fn judge(
    problem: &Problem,
    solutions: &[Solution],
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report> {
    problem.check_usable(options.input.is_some())?;
    let store = Store::open(options.store.clone())?;
    let mut pool = Pool::start(&options.supervisor, options.jobs)?;
    let builder = |include| Builder {
        store: &store,
        options: build::CompileOptions {
            include,
            memory_limit: problem.limits.memory,
            ..Default::default()
        },
    };
    let helpers = Helpers::new(builder([&options.include[..], &problem.include].concat()), problem);

    let built = helpers.build_beside(
        &mut pool,
        &cases::first_helpers(problem),
        solutions,
        |runner, solution| compile(runner, solution, builder(options.include.clone()), options),
    );
    let oracle = Oracle::new(problem, helpers, pool.runner())?;
    let cases = Cases::new(&oracle, &store, options)?;
    let shared = Shared {
        limits: cases.limits(&mut pool)?,
        given: options.input.as_ref().map(|input| cases.given(pool.runner(), input)).transpose()?,
        last_failure: LastFailure::claim(&store, &problem.id)?,
        cases,
        options,
        progress,
    };

    let mut report = Report::default();
    for (row, (solution, built)) in solutions.iter().zip(built).enumerate() {
        let judged = match built {
            Ok(Ok(built)) => shared.judge(&mut pool, row, solution, built),
            Ok(Err(error)) => {
                let notes = error.advice().into_iter().map(|line| Note::new("", line)).collect();
                Ok((Outcome::CompileError(error.said), notes))
            }
            Err(error) => Err(error),
        };
        let (outcome, notes) =
            judged.unwrap_or_else(|error| (Outcome::NotJudged(error), Vec::new()));
        report.solutions.push(Judged { file: solution.name.clone(), outcome, notes });
    }
    Ok(report)
}

fn compile(
    runner: &mut Runner,
    solution: &Solution,
    mut builder: Builder,
    options: &Options,
) -> Result<Result<Built, CompileError>> {
    builder.options.is_solution = true;
    builder.options.debug = options.debug;
    builder.options.flags = options.flags.clone();
    match &solution.source {
        Source::File(path, language) => {
            builder.build(runner, path, build::language_of(path, *language)?)
        }
        Source::Command(line, language) => Built::command(line, *language).map(Ok),
        Source::Ready(program) => Ok(Ok(Built::ready(program.clone(), 0))),
    }
}

/// What all solutions of one call share.
struct Shared<'a> {
    cases: Cases<'a>,
    limits: StatedLimits,
    given: Option<Case>,
    last_failure: LastFailure<'a>,
    options: &'a Options,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl Shared<'_> {
    fn judge(
        &self,
        pool: &mut Pool,
        row: usize,
        solution: &Solution,
        built: Built,
    ) -> Result<(Outcome, Vec<Note>)> {
        let Self { cases, options, progress, .. } = self;
        let submission = Submission::new(built, solution, &self.limits, options);
        let session =
            Session { workers: Workers::new(cases, &submission, options.keep_going), progress };
        let mut tally = match &self.given {
            Some(case) => session.try_given(pool, case.clone())?,
            None if options.keep_going => session.try_all(pool, None)?,
            None => {
                let last = self.last_failure.case(pool.runner(), cases.oracle, row);
                session.try_all(pool, last)?
            }
        };

        let mut failure = None;
        if let Some(first) = tally.failure.take() {
            progress(Progress::Explaining(format!("{} on {}", first.trial.verdict, first.label)));
            let mut explained = explain::explain(pool, cases, &submission, first)?;
            explained.input_file = self.last_failure.keep(
                pool.runner(),
                cases.oracle,
                row,
                &explained.trial.case,
                &explained.trial.run.stdout,
                explained.kind,
            )?;
            failure = Some(explained);
        }
        let results = Results {
            time_limit: submission.time_limit,
            memory_limit: submission.memory_limit,
            coverage: notes::coverage(cases.oracle.problem, &tally),
            left_out: tally.left_out.len(),
            given: self.given.clone(),
            tried: tally.tried.clone(),
            failure,
        };
        let notes = notes::of(cases.oracle, &submission, &tally, &results);
        Ok((Outcome::Ran(Box::new(results)), notes))
    }
}
