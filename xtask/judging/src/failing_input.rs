//! The file that keeps a problem's last failing input.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use judge::files;
use judge::problem::{Kind, Planned, Problem, Recipe};
use judge::trial::session::{Failure, Session};
use judge::trial::{Trial, Verdict};

/// `PROBLEM.in` in the store. While another run uses that, it is `PROBLEM.2.in`, and so on.
pub struct FailingInput {
    pub path: PathBuf,
    _lock: File,
}

impl FailingInput {
    /// Takes the first name that no other run holds, and holds it until this is dropped.
    pub fn claim(dir: &Path, id: &str) -> Result<Self> {
        let mut name = id.to_string();
        for next in 2.. {
            let lock = File::from(fs_err::File::create(dir.join(format!(".{name}.lock")))?);
            match lock.try_lock() {
                Ok(()) => return Ok(Self { path: dir.join(format!("{name}.in")), _lock: lock }),
                Err(TryLockError::WouldBlock) => name = format!("{id}.{next}"),
                Err(TryLockError::Error(error)) => {
                    return Err(error)
                        .with_context(|| format!("cannot lock a file in {}", dir.display()))
                }
            }
        }
        unreachable!("the numbers never end")
    }

    /// Keeps a trial's input, and beside it what the solution printed and what made it legal.
    pub fn keep(&self, trial: &Trial, kind: Kind, problem: &dyn Problem) -> Result<()> {
        // Without a validator, nothing vouches for the user's own inputs.
        let is_vouched_for = problem.validates() || !matches!(kind, Kind::Given | Kind::Stored);
        // A grown input may break the statement, so it must never come back without its label.
        let comes_back = is_vouched_for && kind != Kind::Grown;
        let stamp = if comes_back { problem.legality().to_string() } else { String::new() };
        files::replace(&self.stamp_path(), stamp)?;
        files::replace(&self.path, &trial.case.input)?;
        files::replace(&self.output_path(), &trial.run.stdout)
    }

    /// The kept input as a case. The problem may have changed since, so an input that it no longer
    /// takes is no error.
    pub fn case(&self, session: &mut Session) -> Option<Planned> {
        if files::read_text(&self.stamp_path()).ok()? != session.problem.legality().to_string() {
            return None;
        }
        let case = session.case_from(&self.path).ok()?.ok()?;
        Some(Planned::new(Kind::LastFailure, "the last failing input", Recipe::Ready(case)))
    }

    /// Whether this is a new mistake on a large input, which a smaller case may well show too.
    pub fn hides_a_smaller_case(&self, failure: &Failure) -> bool {
        const SMALL_INPUT: usize = 256;
        let Trial { case, run, verdict, .. } = &failure.trial;
        failure.kind == Kind::LastFailure
            && matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && case.input.len() > SMALL_INPUT
            && !std::fs::read(self.output_path()).is_ok_and(|earlier| earlier == run.stdout)
    }

    fn stamp_path(&self) -> PathBuf {
        self.path.with_extension("stamp")
    }

    fn output_path(&self) -> PathBuf {
        self.path.with_extension("actual")
    }
}
