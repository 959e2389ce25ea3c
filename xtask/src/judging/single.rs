//! Judges one solution, and reports all that is known of its failure.

use std::path::Path;

use anyhow::Result;
use judge::cause::investigate;
use judge::problem::fixtures;
use judge::problem::{Case, Plan, Recipe};
use judge::program::solution::Solution;
use judge::program::source::CompileError;
use judge::run::Pool;
use judge::trial::session::{Results, Session};
use judge::trial::Submission;

use super::args::Args;
use super::failing_input::FailingInput;
use super::setup::{self, Definition, Subject};
use super::{summary, trial};
use crate::bundle::{self, Compiler};
use crate::report::{self, say, wrong_call, BAD};
use crate::workspace::Workspace;

pub fn judge(
    workspace: &Workspace,
    subject: &Subject,
    file: Option<&Path>,
    args: &Args,
) -> Result<bool> {
    if let Some(name) = &args.save {
        fixtures::check_free(&subject.fixtures, name)?;
    }
    if let Some(file) = file {
        // A wrong call should not wait for the problem's build.
        subject.language_of(file, args)?;
    }
    let failing_input = FailingInput::claim(&workspace.output_dir("judge")?, &subject.id)?;

    let mut pool = Pool::start(args.jobs)?;
    let scratch = pool.runner().scratch().to_path_buf();
    let (solution, session) = std::thread::scope(|scope| {
        let building = scope.spawn(|| solution(workspace, subject, file, args, &scratch));
        let session = subject.open(workspace, pool, args);
        (building.join().expect("building does not panic"), session)
    });
    let mut session = session?;
    let solution = match solution? {
        Ok(solution) => solution,
        Err(CompileError(said)) => {
            say!("{BAD}Compile error{BAD:#}\n{}", report::quote(&said));
            return Ok(false);
        }
    };

    let given = setup::given_case(&mut session, args)?;
    let mut plan = setup::plan(&session, solution.language, given.as_ref(), args)?;
    plan.warnings.iter().for_each(report::warn);
    let submission = Submission::new(solution, &session.problem.limits(), args.time_limit);
    let results = run(&mut session, &submission, &mut plan, &failing_input, args)?;
    let Some(failure) = &results.failure else {
        summary::print(&submission, &plan, &results, None, args);
        if let Some(case) = &given {
            save(subject, case, args)?;
        }
        return Ok(true);
    };

    failing_input.keep(&failure.trial)?;
    let spinner = report::spinner("looking for the cause");
    let progress = |length: usize| spinner.set_message(format!("shrinking: {length} bytes"));
    let shrinking: Option<&dyn Fn(usize)> = if given.is_none() { Some(&progress) } else { None };
    let findings = investigate(&mut session, &submission, failure, shrinking)?;
    spinner.finish_and_clear();

    let shown = findings.shrunk.as_ref().unwrap_or(&failure.trial);
    failing_input.keep(shown)?;
    summary::print(&submission, &plan, &results, findings.shrunk.as_ref(), args);
    trial::print(&mut session, shown, &findings)?;
    say!("\nThe input is in {}. The seed was {}.", report::path(&failing_input.path), args.seed);
    save(subject, &shown.case, args)?;
    Ok(false)
}

/// The solution that the arguments name, or else the problem's own.
fn solution(
    workspace: &Workspace,
    subject: &Subject,
    file: Option<&Path>,
    args: &Args,
    scratch: &Path,
) -> Result<Result<Solution, CompileError>> {
    if let Some(command) = &args.run {
        return Solution::command(command, args.lang).map(Ok);
    }
    if let Some(file) = file {
        return subject.compile(file, args, scratch);
    }
    let bundle = match &subject.definition {
        _ if args.lang.is_some() => wrong_call!("--lang needs a solution, or --run"),
        Definition::Folder(_) if args.freestanding => wrong_call!("a folder has no bundle"),
        Definition::Folder(layout) => return subject.compile(&layout.reference(), args, scratch),
        Definition::Crate(problem) if args.freestanding => {
            bundle::make_freestanding(workspace, *problem, &Compiler::default())?
        }
        Definition::Crate(problem) => bundle::make(workspace, *problem, &Compiler::default())?,
    };
    Ok(Ok(Solution::executable(bundle.executable)))
}

/// Runs the plan with the input that failed last time first, so an unmended solution fails at once.
fn run(
    session: &mut Session,
    submission: &Submission,
    plan: &mut Plan,
    failing_input: &FailingInput,
    args: &Args,
) -> Result<Results> {
    // A plan of stored cases alone is quick, and its answers do not rest on the problem's solver.
    let generates = plan.cases.iter().any(|planned| matches!(planned.recipe, Recipe::Generator(_)));
    if generates
        && !args.keep_going
        && let Some(last) = failing_input.case(session)
    {
        plan.cases.insert(0, last);
    }
    let results = setup::run(session, submission, plan, args)?;
    if results.failure.as_ref().is_some_and(|failure| failing_input.hides_a_smaller_case(failure)) {
        plan.cases.rotate_left(1);
        return setup::run(session, submission, plan, args);
    }
    Ok(results)
}

fn save(subject: &Subject, case: &Case, args: &Args) -> Result<()> {
    let Some(name) = &args.save else { return Ok(()) };
    fixtures::save(&subject.fixtures, name, &case.input, &case.answer)?;
    say!("Saved as {}.", report::path(&subject.fixtures.join(format!("{name}.in"))));
    if matches!(subject.definition, Definition::Folder(_)) {
        say!("The problem's folder is only read. Copy the case there to have it tried each time.");
    }
    Ok(())
}
