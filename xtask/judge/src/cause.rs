//! Finds out why a case failed: a fault of the setup, a smaller input, a known mistake.

pub mod diagnosis;
mod scaling;
mod shrink;
mod symptoms;

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::cause::diagnosis::{diagnose, Diagnosis};
use crate::problem::{Effort, Kind, Problem};
use crate::run::Runner;
use crate::trial::session::{Failure, Session};
use crate::trial::{Submission, Trial, Verdict};
use crate::ProblemFault;

/// Shrinking stops with the smallest input so far after this long.
const SHRINK_TIME: Duration = Duration::from_secs(15);

/// The last failing input has been shrunk before, and gets only this long.
const SECOND_SHRINK_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Findings {
    /// A smaller input that gets the same verdict.
    pub shrunk: Option<Trial>,
    /// Sentences for the solution's author.
    pub remarks: Vec<String>,
    /// Whether the failure does not depend on the input, so that explaining the input is no help.
    pub is_unrelated_to_input: bool,
    pub diagnosis: Option<Diagnosis>,
}

/// Shrinks only if `shrinking` is given, which then hears the length of each smaller input.
pub fn investigate(
    session: &mut Session,
    submission: &Submission,
    failure: &Failure,
    shrinking: Option<&dyn Fn(usize)>,
) -> Result<Findings> {
    let problem = &*session.problem;
    let runner = session.pool.runner();
    let trial = &failure.trial;
    let unrelated = |remark: String| Findings {
        remarks: vec![remark],
        is_unrelated_to_input: true,
        ..Findings::default()
    };

    if let Some(remark) = symptoms::fault_of_the_setup(submission, trial) {
        return Ok(unrelated(remark));
    }
    match trial.verdict {
        Verdict::WrongAnswer | Verdict::RuntimeError => {}
        Verdict::TimeLimitExceeded => {
            let mut remarks = symptoms::of_slow_run(submission, trial);
            if let Some(recipe) = failure.grown {
                remarks.extend(scaling::of(problem, runner, submission, recipe)?);
            }
            return Ok(Findings { remarks, ..Findings::default() });
        }
        Verdict::MemoryLimitExceeded | Verdict::Accepted => return Ok(Findings::default()),
    }
    if let Some(remark) =
        symptoms::differs_on_a_rerun(runner, submission, trial, problem.comparison())?
    {
        return Ok(unrelated(remark));
    }

    let mut findings = Findings::default();
    match shrinking {
        Some(_) if !problem.solves() => {}
        // Without a validator, a smaller input might be one that the solution need not handle.
        Some(_) if !problem.validates() => findings.remarks.push(
            "Nothing is shrunk, since the problem cannot tell which inputs are legal.".into(),
        ),
        Some(progress) => {
            findings.shrunk = smaller(problem, runner, submission, failure, progress)?
        }
        None => {}
    }
    if let Some(shrunk) = &findings.shrunk
        && let Some(remark) =
            symptoms::differs_on_a_rerun(runner, submission, shrunk, problem.comparison())?
    {
        // The smaller input failed by chance, so the first one is the better evidence.
        let remark = remark.replacen("the same input", "a smaller input", 1);
        return Ok(unrelated(remark));
    }

    let shown = findings.shrunk.as_ref().unwrap_or(trial);
    findings.remarks.extend(symptoms::of_wrong_run(submission, shown, problem.comparison()));
    if !problem.validates() && matches!(failure.kind, Kind::Stored | Kind::Given) {
        findings.remarks.extend(symptoms::of_stray_blanks(&trial.case.input));
    }
    if trial.verdict == Verdict::WrongAnswer && trial.run.succeeded() {
        let failures: Vec<&Trial> = [trial].into_iter().chain(&findings.shrunk).collect();
        findings.diagnosis = diagnose(session, submission, &failures)?;
    }
    Ok(findings)
}

/// The smallest legal input that is found to get the same verdict.
fn smaller(
    problem: &dyn Problem,
    runner: &mut Runner,
    submission: &Submission,
    Failure { kind, trial, .. }: &Failure,
    progress: &dyn Fn(usize),
) -> Result<Option<Trial>> {
    let Ok(text) = str::from_utf8(&trial.case.input) else { return Ok(None) };
    let mut failing_trial = |input: &[u8], effort: Effort| -> Result<Option<Trial>> {
        let attempt = problem.pose(runner, input, effort).and_then(|posed| {
            let try_case = |case| submission.try_case(runner, case, problem.comparison());
            posed.ok().map(try_case).transpose()
        });
        match attempt {
            // An input that breaks the problem's own programs proves nothing.
            Err(error) if error.is::<ProblemFault>() => Ok(None),
            attempt => Ok(attempt?.filter(|smaller| smaller.verdict == trial.verdict)),
        }
    };

    let is_shrunk = *kind == Kind::LastFailure;
    let deadline = Instant::now() + if is_shrunk { SECOND_SHRINK_TIME } else { SHRINK_TIME };
    let mut smallest = None;
    shrink::shrink(text, deadline, |input| {
        let Some(smaller) = failing_trial(input.as_bytes(), Effort::Quick)? else {
            return Ok(false);
        };
        progress(input.len());
        smallest = Some(smaller);
        Ok(true)
    })?;
    match smallest {
        Some(smallest) if smallest.case.input == trial.case.input => Ok(None),
        Some(smallest) if smallest.case.from_tuned_solver => {
            failing_trial(&smallest.case.input, Effort::Thorough)
        }
        smallest => Ok(smallest),
    }
}
