//! Chooses the cases for a solution, and runs them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};

use anyhow::{bail, ensure, Context, Result};
use judge::cause::Findings;
use judge::grow::Growth;
use judge::problem::{Case, Kind, Plan, Planned, Recipe};
use judge::program::language::Language;
use judge::show::{self, MIB};
use judge::trial::session::{Results, Session};
use judge::trial::{Submission, Trial};

use crate::report::{self, wrong_call};
use crate::Args;

/// The most bytes that `--input` takes, which also ends an endless stream.
const LARGEST_INPUT: u64 = 256 * MIB;

/// All that is known of one solution.
pub struct Judged {
    pub submission: Submission,
    pub plan: Plan,
    pub results: Results,
    pub findings: Findings,
}

impl Judged {
    /// The smallest trial that failed.
    pub fn failed_trial(&self) -> Option<&Trial> {
        let failure = self.results.failure.as_ref()?;
        Some(self.findings.shrunk.as_ref().unwrap_or(&failure.trial))
    }
}

/// The case of `--input`, if there is one.
pub fn given_case(session: &mut Session, args: &Args) -> Result<Option<Case>> {
    let Some(path) = &args.input else { return Ok(None) };
    let (name, source): (String, Box<dyn Read>) = if path.as_os_str() == "-" {
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Enter, Ctrl-Z and Enter" } else { "Enter and Ctrl-D" };
            eprintln!("Paste the input, then press {keys}.");
        }
        ("the pasted input".into(), Box::new(io::stdin()))
    } else if !path.exists() || path.is_dir() {
        wrong_call!("there is no file {}", path.display());
    } else {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        (report::path(path), Box::new(file))
    };

    // The problem reads it more than once, which a pipe does not allow.
    let copy = session.pool.runner().scratch().join("given");
    let length = io::copy(&mut source.take(LARGEST_INPUT + 1), &mut fs_err::File::create(&copy)?)?;
    ensure!(length <= LARGEST_INPUT, "{name} is over the limit of {} MiB", LARGEST_INPUT / MIB);
    match session.case_from(&copy)? {
        Ok(case) => Ok(Some(case)),
        Err(refusal) => {
            bail!("{name} is no input of this problem:\n{}", report::quote(refusal.reason()))
        }
    }
}

/// The cases for a solution in this language.
pub fn plan(
    session: &Session,
    language: &Language,
    given: Option<&Case>,
    args: &Args,
) -> Result<Plan> {
    if let Some(case) = given {
        let planned = Planned::new(Kind::Given, "the given input", Recipe::Ready(case.clone()));
        let warnings = session.problem.doubts();
        return Ok(Plan { cases: vec![planned], warnings, ..Plan::default() });
    }
    let usual_count = if language.starts_slowly() { 400 } else { 1000 };
    let mut plan = session.problem.plan(args.cases.unwrap_or(usual_count), args.seed)?;
    plan.warnings.extend(session.problem.doubts());
    if args.cases.is_some() {
        plan.time_budget = None;
    }
    let memory_limit = language.memory_limit(&session.problem.limits());
    if let Some(stack) = judge::run::stack_shortfall(memory_limit) {
        let stack = report::memory(Some(stack));
        plan.warnings.push(format!(
            "the hard stack limit here is {stack}, below the judge's, so deep recursion may crash; see `ulimit -Hs`"
        ));
    }
    Ok(plan)
}

/// Runs a plan and then the grown cases, of which it adds the caveats to the plan.
pub fn run(
    session: &mut Session,
    submission: &Submission,
    plan: &mut Plan,
    args: &Args,
) -> Result<Results> {
    let mut results = run_with_progress(session, submission, plan, args)?;
    let goes_on = results.failure.is_none() || args.keep_going;
    if goes_on && args.input.is_none() && session.problem.grows() {
        let grown = grown_plan(session, plan, args)?;
        results.add_grown(run_with_progress(session, submission, &grown, args)?);
    }
    let has_verdict = results.failure.is_some() || results.passed() > 0;
    ensure!(has_verdict, "there is no case to judge by: add a fixture or a generator");
    Ok(results)
}

fn grown_plan(session: &mut Session, plan: &mut Plan, args: &Args) -> Result<Plan> {
    let spinner = report::spinner("growing cases to the limits");
    let growth = match args.no_grow {
        true => Growth::none("--no-grow was given"),
        false => session.problem.grow(session.pool.runner(), &session.cache, args.seed)?,
    };
    spinner.finish_and_clear();
    if let Some(cause) = &growth.shortfall {
        let has_fixed = plan.cases.iter().any(|planned| planned.kind == Kind::Fixed);
        let fate = if has_fixed { "was left to the fixed inputs" } else { "was not tried" };
        let cause = show::escape(cause.lines().next().unwrap_or_default());
        plan.caveats.push(("full size", format!("{fate}, because {cause}")));
    }
    plan.caveats.extend(growth.dropped().map(|line| ("dropped", line)));
    let planned = |(label, recipe)| Planned::new(Kind::Grown, label, Recipe::Grown(recipe));
    Ok(Plan { cases: growth.cases.into_iter().map(planned).collect(), ..Plan::default() })
}

fn run_with_progress(
    session: &mut Session,
    submission: &Submission,
    plan: &Plan,
    args: &Args,
) -> Result<Results> {
    let bar = report::progress(plan.cases.len());
    session.run(submission, plan, args.keep_going, |planned| {
        bar.inc(1);
        bar.set_message(planned.label.clone());
    })
}
