//! Finds out why a case failed: a fault of the setup, a smaller input, a known mistake.

mod diagnosis;
mod scaling;
mod shrink;
mod smaller;
mod symptoms;

use std::path::PathBuf;

use anyhow::Result;

use crate::cases::Cases;
use crate::problem::Kind;
use crate::run::Pool;
use crate::session::FirstFailure;
use crate::trial::{Submission, Trial, Verdict};
pub use diagnosis::Diagnosis;

/// A picture of a larger input would not fit a screen.
const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 120;

pub struct Failure {
    /// The kind and the name of the case that failed first.
    pub kind: Kind,
    pub label: String,
    /// The smallest trial that was found to get its verdict.
    pub trial: Trial,
    /// The length of the first input, if this one is another.
    pub shrunk_from: Option<usize>,
    /// Whose answer was expected: "correct.cpp", or "the stored answer".
    pub expected_from: String,
    /// Sentences for the solution's author.
    pub remarks: Vec<String>,
    pub diagnosis: Option<Diagnosis>,
    /// A picture of why the answer is what it is.
    pub why: Option<String>,
    /// Where the input is kept.
    pub input_file: PathBuf,
}

impl Failure {
    /// A heading and a text that say more than the starts of both outputs do.
    pub fn difference(&self) -> Option<(String, String)> {
        self.trial.mismatch.as_ref()?.details(&self.trial.run.stdout, &self.trial.case.answer)
    }

    /// Whether all of the input fits a screen.
    pub fn is_readable(&self) -> bool {
        let mut lines = self.trial.case.input.trim_ascii_end().split(|&byte| byte == b'\n');
        lines.by_ref().take(MOST_LINES).all(|line| line.len() <= LONGEST_LINE)
            && lines.next().is_none()
    }
}

pub fn explain(
    pool: &mut Pool,
    cases: &Cases,
    submission: &Submission,
    first: FirstFailure,
) -> Result<Failure> {
    let FirstFailure { kind, label, trial, style } = first;
    let problem = cases.oracle.problem;
    let mut failure = Failure {
        kind,
        label,
        trial,
        shrunk_from: None,
        expected_from: "the stored answer".into(),
        remarks: Vec::new(),
        diagnosis: None,
        why: None,
        input_file: PathBuf::new(),
    };

    let mut unrelated_to_input = symptoms::fault_of_the_setup(submission, &failure.trial);
    match failure.trial.verdict {
        _ if unrelated_to_input.is_some() => {}
        _ if submission.is_slow_only_by_io(&failure.trial) => {
            failure.remarks = symptoms::of_many_io_calls(submission, &failure.trial.run)
        }
        Verdict::TimeLimitExceeded => {
            let growth = style.map(|style| scaling::of(cases, pool.runner(), submission, style));
            failure.remarks =
                symptoms::of_slow_run(submission, &failure.trial, growth.transpose()?.flatten());
        }
        Verdict::WrongAnswer | Verdict::RuntimeError => {
            unrelated_to_input = find_the_cause(pool, cases, submission, &mut failure)?
        }
        Verdict::MemoryLimitExceeded | Verdict::Accepted => {}
    }

    if let Some(index) = failure.trial.case.answered_by {
        let right = &problem.right_solutions[index];
        failure.expected_from = right.helper.name.clone();
        if !right.is_trusted && problem.checkers.is_empty() && failure.trial.mismatch.is_some() {
            failure.remarks.push(format!(
                "The expected answer is that of {}. Nothing else decides here, so either may be the wrong one.",
                right.helper.name
            ));
        }
    }
    if let Some(binary) =
        problem.binary.as_ref().filter(|_| unrelated_to_input.is_none() && failure.is_readable())
    {
        failure.why = binary.explain(pool.runner(), &failure.trial.case.input)?;
    }
    failure.remarks.extend(unrelated_to_input);
    Ok(failure)
}

/// Shrinks and diagnoses a wrong answer or a crash. Gives a remark if the input is not its cause.
fn find_the_cause(
    pool: &mut Pool,
    cases: &Cases,
    submission: &Submission,
    failure: &mut Failure,
) -> Result<Option<String>> {
    let (problem, checker) = (cases.oracle.problem, &cases.oracle.checker);
    if let Some(remark) =
        symptoms::differs_on_a_rerun(pool.runner(), submission, &failure.trial, checker)?
    {
        return Ok(Some(remark));
    }
    let mut shrunk = None;
    if failure.kind != Kind::Given && problem.solves() {
        shrunk = smaller::than(&failure.trial, failure.kind, cases, pool.runner(), submission)?;
        if !problem.validates() && shrunk.is_none() {
            failure.remarks.push(
                "Nothing is shrunk, since the problem cannot tell which inputs are legal.".into(),
            );
        }
    }
    if let Some(shrunk) = &shrunk
        && let Some(remark) =
            symptoms::differs_on_a_rerun(pool.runner(), submission, shrunk, checker)?
    {
        // The smaller input failed by chance, so the first one is the better evidence.
        return Ok(Some(remark.replacen("the same input", "a smaller input", 1)));
    }

    if failure.trial.mismatch.is_some() {
        let failures: Vec<&Trial> = [&failure.trial].into_iter().chain(&shrunk).collect();
        failure.diagnosis = diagnosis::diagnose(pool, cases, submission, &failures)?;
    }
    if let Some(shrunk) = shrunk {
        failure.shrunk_from = Some(failure.trial.case.input.len());
        failure.trial = shrunk;
    }
    failure.remarks.extend(symptoms::of_wrong_run(submission, &failure.trial, problem.comparison));
    if !problem.validates()
        && !problem.is_complete
        && matches!(failure.kind, Kind::Stored | Kind::Given)
    {
        failure.remarks.extend(symptoms::of_stray_blanks(&failure.trial.case.input));
    }
    Ok(None)
}
