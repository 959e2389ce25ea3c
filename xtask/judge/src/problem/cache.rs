//! Keeps generated cases and their answers between runs.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::problem::{Case, Planned, Problem, Recipe};
use crate::run::Runner;
use crate::show::MIB;
use crate::{files, grow, store};

/// One run adds no more than this. Cases beyond it are made again next time.
const MOST_BYTES: u64 = 512 * MIB;

/// The cases of one version of one problem. A file that cannot be read or written is a miss.
pub struct Cache {
    dir: PathBuf,
    written: AtomicU64,
}

impl Cache {
    /// Opens the cache for a problem's fingerprint, and removes those of its other versions.
    pub fn open(problem_dir: &Path, fingerprint: u64) -> Result<Self> {
        let dir = problem_dir.join(format!("{fingerprint:016x}"));
        store::touch(&dir)?;
        for entry in fs_err::read_dir(problem_dir)?.flatten().filter(|entry| entry.path() != dir) {
            let _ = std::fs::remove_dir_all(entry.path());
        }
        Ok(Self { dir, written: AtomicU64::new(0) })
    }

    /// A planned case, or why it is skipped. Only generated cases are kept.
    pub fn load(
        &self,
        problem: &dyn Problem,
        runner: &mut Runner,
        planned: &Planned,
    ) -> Result<Result<Case, String>> {
        let mut load = || problem.load(runner, planned);
        match planned.recipe {
            // A generated case's label names its generator and its seed.
            Recipe::Generator(_) => self.get_or_make(planned.label.as_bytes(), load),
            Recipe::Grown(recipe) => self.get_or_make(format!("{recipe:?}").as_bytes(), load),
            Recipe::File(_) | Recipe::Ready(_) => load(),
        }
    }

    /// The case that is kept under `key`, or else the one that `make` gives, which is then kept.
    pub fn get_or_make<E>(
        &self,
        key: &[u8],
        make: impl FnOnce() -> Result<Result<Case, E>>,
    ) -> Result<Result<Case, E>> {
        if let Some(case) = self.read(key).and_then(|text| decode(&text)) {
            return Ok(Ok(case));
        }
        Ok(make()?.inspect(|case| self.write(key, &encode(case))))
    }

    pub(crate) fn keep_grown(&self, recipe: grow::Recipe, case: &Case) {
        self.write(format!("{recipe:?}").as_bytes(), &encode(case));
    }

    /// Keeps something that is not a case, for [`Cache::recall`].
    pub(crate) fn remember(&self, key: &str, value: &impl Serialize) {
        self.write(key.as_bytes(), &serde_json::to_vec(value).unwrap_or_default());
    }

    pub(crate) fn recall<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_slice(&self.read(key.as_bytes())?).ok()
    }

    fn read(&self, key: &[u8]) -> Option<Vec<u8>> {
        std::fs::read(self.path(key)).ok()
    }

    fn write(&self, key: &[u8], text: &[u8]) {
        if self.written.fetch_add(text.len() as u64, Relaxed) < MOST_BYTES {
            let _ = files::replace(&self.path(key), text);
        }
    }

    fn path(&self, key: &[u8]) -> PathBuf {
        self.dir.join(format!("{:016x}", plumbing::hash_bytes(key)))
    }
}

/// A line with both lengths and the answer's source, then the input, then the answer.
fn encode(Case { input, answer, from_tuned_solver }: &Case) -> Vec<u8> {
    let heading = format!("{} {} {from_tuned_solver}\n", input.len(), answer.len());
    [heading.as_bytes(), input, answer].concat()
}

fn decode(text: &[u8]) -> Option<Case> {
    let (heading, body) = text.split_at(text.iter().position(|&byte| byte == b'\n')? + 1);
    let mut fields = str::from_utf8(heading).ok()?.split_ascii_whitespace();
    let (input, answer) = body.split_at_checked(fields.next()?.parse().ok()?)?;
    let is_whole = fields.next()?.parse() == Ok(answer.len());
    let from_tuned_solver = fields.next()?.parse().ok()?;
    is_whole.then(|| Case { input: input.into(), answer: answer.into(), from_tuned_solver })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(cache: &Cache, fresh: &str) -> String {
        let case = Case { input: "1 2\n".into(), answer: fresh.into(), from_tuned_solver: false };
        cache
            .get_or_make::<()>(b"key", || Ok(Ok(case)))
            .unwrap()
            .unwrap()
            .answer
            .try_into()
            .unwrap()
    }

    #[test]
    fn a_case_is_kept_until_the_problem_changes_or_its_file_is_cut_short() {
        let dir = tempfile::tempdir().unwrap();
        let open = |fingerprint| Cache::open(dir.path(), fingerprint).unwrap();
        assert_eq!(answer(&open(1), "first"), "first");
        assert_eq!(answer(&open(1), "second"), "first");
        assert_eq!(answer(&open(2), "third"), "third");
        assert_eq!(dir.path().read_dir().unwrap().count(), 1);

        let file = open(2).path(b"key");
        let text = std::fs::read(&file).unwrap();
        std::fs::write(&file, &text[..text.len() - 1]).unwrap();
        assert_eq!(answer(&open(2), "fourth"), "fourth");
    }
}
