//! The files that keep a problem's last failing inputs.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::oracle::{Effort, Oracle};
use crate::files;
use crate::problem::{Case, Kind};
use crate::run::Runner;
use crate::store::Store;

/// `PROBLEM.in` in the store. While another run uses that, it is `PROBLEM.2.in`, and so on. The second
/// row of a table has `PROBLEM-row2.in`.
pub struct LastFailure<'a> {
    store: &'a Store,
    name: String,
    _lock: File,
}

impl<'a> LastFailure<'a> {
    /// Takes the first name that no other run holds, and holds it until this is dropped.
    pub fn claim(store: &'a Store, id: &str) -> Result<Self> {
        let mut name = id.to_string();
        for next in 2.. {
            let path = store.dir().join(format!(".{name}.lock"));
            let lock = File::from(fs_err::File::create(&path)?);
            match lock.try_lock() {
                Ok(()) => return Ok(Self { store, name, _lock: lock }),
                Err(TryLockError::WouldBlock) => name = format!("{id}.{next}"),
                Err(error) => {
                    return Err(error).with_context(|| format!("cannot lock {}", path.display()))
                }
            }
        }
        unreachable!("the numbers never end")
    }

    /// Keeps an input, and beside it what the solution printed and what made it legal. Gives its path.
    pub fn keep(
        &self,
        runner: &mut Runner,
        oracle: &Oracle,
        row: usize,
        case: &Case,
        output: &[u8],
        kind: Kind,
    ) -> Result<PathBuf> {
        let comes_back = match kind {
            // One comes back anyway. The other may break the statement, so it needs its label.
            Kind::Stored | Kind::Grown => false,
            Kind::Given => oracle.problem.validates(),
            _ => true,
        };
        let stamp = if comes_back { legality(runner, oracle) } else { String::new() };
        for (ending, text) in [("stamp", stamp.as_bytes()), ("in", &case.input), ("actual", output)]
        {
            self.store.count_bytes(text.len() as u64);
            files::replace(&self.path(row, ending), text)?;
        }
        Ok(self.path(row, "in"))
    }

    /// The kept input as a case. The problem may have changed since, so an input that it no longer
    /// takes is no error.
    pub fn case(&self, runner: &mut Runner, oracle: &Oracle, row: usize) -> Option<Case> {
        let stamp = files::read_text(&self.path(row, "stamp")).ok()?;
        if stamp.is_empty()
            || oracle.problem.generators.is_empty()
            || stamp != legality(runner, oracle)
        {
            return None;
        }
        let input = oracle.read(runner, &self.path(row, "in")).ok()?;
        let case = oracle.answer(runner, input, Effort::Thorough).ok()?;
        Some(Case { checker_flags: oracle.problem.checker_flags.clone(), ..case })
    }

    fn path(&self, row: usize, ending: &str) -> PathBuf {
        let suffix = if row == 0 { String::new() } else { format!("-row{}", row + 1) };
        self.store.dir().join(format!("{}{suffix}.{ending}", self.name))
    }
}

/// A text that changes with every edit that could make a generated input illegal.
fn legality(runner: &mut Runner, oracle: &Oracle) -> String {
    let problem = oracle.problem;
    // A crate's solver is in the same binary, and mending it should not lose the failing input.
    if problem.binary.is_some() && problem.validates() {
        return "strict".into();
    }
    let generators = problem.generators.iter().map(|generator| &generator.helper);
    let validators = problem.validators.iter().map(|validator| &validator.helper);
    let all = generators.chain(validators).chain(problem.fixed.iter().map(|fixed| &fixed.helper));
    let versions: Vec<_> = all.map(|helper| oracle.fingerprint(runner, helper)).collect();
    files::hash(versions).to_string()
}
