//! Judges one solution, and reports all that is known of its failure.

use std::path::PathBuf;

use anyhow::Result;
use judge::cause::{investigate, Findings};
use judge::problem::{fixtures, Plan, Recipe};
use judge::run::{Pool, Runner};
use judge::trial::session::{Failure, Results, Session};
use judge::trial::Submission;

use crate::failing_input::FailingInput;
use crate::report::{self, say, BAD};
use crate::setup::{self, Judged};
use crate::subject::{Definition, Subject};
use crate::{json, summary, trial, Args};

pub fn judge(subject: &Subject) -> Result<bool> {
    let args = subject.args;
    let file = args.solutions.first().map(PathBuf::as_path);
    // A wrong call should not wait for the problem's build.
    args.save.iter().try_for_each(|name| fixtures::check_free(&subject.fixtures, name))?;
    file.iter().try_for_each(|file| subject.check(file))?;
    let failing_input = FailingInput::claim(subject.store.dir(), &subject.id)?;

    let (pool, mut runner) = (Pool::start(args.jobs)?, Runner::start()?);
    let spinner = report::spinner("compiling");
    let (session, solution) =
        plumbing::process::both(|| subject.open(pool), || subject.solution(&mut runner, file));
    spinner.finish_and_clear();
    let mut session = session?;
    let solution = match solution? {
        Ok(solution) => solution,
        Err(error) => {
            if args.json {
                json::print(vec![json::compile_error(file, &error)]);
            } else {
                say!("{BAD}Compile error{BAD:#}\n{}", error.report());
            }
            return Ok(false);
        }
    };

    let given = setup::given_case(&mut session, args)?;
    let mut plan = setup::plan(&session, solution.language, given.as_ref(), args)?;
    plan.warnings.iter().for_each(report::warn);
    let submission = Submission::new(solution, &session.problem.limits(), args.time_limit);
    let results = run(&mut session, &submission, &mut plan, &failing_input, args)?;
    let findings = match &results.failure {
        Some(failure) => find_the_cause(&mut session, &submission, failure, &failing_input, args)?,
        None => Findings::default(),
    };
    let judged = Judged { submission, plan, results, findings };
    let failed = judged.failed_trial();

    if !args.json {
        summary::print(&judged, args);
    }
    if let Some(failed) = failed.filter(|_| !args.json) {
        trial::print(&mut session, failed, &judged.findings)?;
        say!(
            "\nThe input is in {}. The seed was {}.",
            report::path(&failing_input.path),
            args.seed
        );
    }
    if let Some((name, case)) =
        args.save.as_ref().zip(failed.map(|trial| &trial.case).or(given.as_ref()))
    {
        fixtures::save(&subject.fixtures, name, &case.input, &case.answer)?;
        if !args.json {
            say_where_it_is_saved(subject, name);
        }
    }
    if args.json {
        json::print(vec![json::judged(file, &judged, Some(&failing_input.path))]);
    }
    Ok(failed.is_none())
}

/// Shrinks a failure, unless its input is the user's own, and keeps the smallest input.
fn find_the_cause(
    session: &mut Session,
    submission: &Submission,
    failure: &Failure,
    failing_input: &FailingInput,
    args: &Args,
) -> Result<Findings> {
    failing_input.keep(&failure.trial, failure.kind, &*session.problem)?;
    let verdict = format!("{} on {}", failure.trial.verdict, failure.label);
    let spinner = report::spinner(format!("{verdict}; looking for the cause"));
    let progress =
        |length: usize| spinner.set_message(format!("{verdict}; shrinking: {length} bytes"));
    let shrinking: Option<&dyn Fn(usize)> =
        if args.input.is_none() { Some(&progress) } else { None };
    let _waiting = spinner.is_hidden().then(|| report::if_kept_waiting(spinner.message()));
    let findings = investigate(session, submission, failure, shrinking)?;
    spinner.finish_and_clear();
    if let Some(shrunk) = &findings.shrunk {
        failing_input.keep(shrunk, failure.kind, &*session.problem)?;
    }
    Ok(findings)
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

fn say_where_it_is_saved(subject: &Subject, name: &str) {
    say!("Saved as {}.", report::path(&subject.fixtures.join(format!("{name}.in"))));
    if matches!(subject.definition, Definition::Folder(_)) {
        say!("The problem's folder is only read. Copy the case there to have it tried each time.");
    }
}
