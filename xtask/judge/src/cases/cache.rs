//! Keeps finished cases between runs, each under a hash of all that it was made from.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::files;
use crate::problem::Case;
use crate::show::MIB;
use crate::store::Store;

/// One run adds no more than this. Cases beyond it are made again next time.
const MOST_BYTES: u64 = 768 * MIB;

/// The cases of one problem. A file that cannot be read or written is a miss.
#[derive(Clone)]
pub struct Cache<'a> {
    pub store: &'a Store,
    pub dir: PathBuf,
}

impl Cache<'_> {
    /// A file has a line of JSON with both lengths and the rest, then the input, then the answer.
    pub fn keep_case(&self, key: u64, case: &Case) {
        let heading = serde_json::json!([case.input.len(), case.answer.len(), case]).to_string();
        self.write(key, &[heading.as_bytes(), b"\n", &case.input, &case.answer].concat());
    }

    pub fn case(&self, key: u64) -> Option<Case> {
        let text = std::fs::read(self.path(key)).ok()?;
        let (heading, body) = text.split_at(text.iter().position(|&byte| byte == b'\n')? + 1);
        let (input_length, answer_length, case) =
            serde_json::from_slice::<(_, usize, _)>(heading).ok()?;
        let (input, answer) = body.split_at_checked(input_length)?;
        (answer.len() == answer_length).then(|| Case {
            input: input.into(),
            answer: answer.into(),
            ..case
        })
    }

    /// Keeps something that is not a case, for [`Cache::recall`].
    pub fn remember(&self, key: u64, value: &impl Serialize) {
        self.write(key, &serde_json::to_vec(value).unwrap_or_default());
    }

    pub fn recall<T: DeserializeOwned>(&self, key: u64) -> Option<T> {
        serde_json::from_slice(&std::fs::read(self.path(key)).ok()?).ok()
    }

    fn write(&self, key: u64, text: &[u8]) {
        if self.store.count_bytes(text.len() as u64) < MOST_BYTES {
            let _ = files::replace(&self.path(key), text);
        }
    }

    fn path(&self, key: u64) -> PathBuf {
        self.dir.join(format!("{key:016x}.case"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_is_kept_unless_its_file_is_cut_short() {
        let dir = tempfile::tempdir().unwrap();
        let store = Store::open(dir.path().into()).unwrap();
        let cache = Cache { store: &store, dir: store.cases("sum").unwrap() };
        let case = Case {
            input: "1\n2\n".into(),
            answer: "3".into(),
            answered_by: Some(1),
            ..Case::default()
        };
        cache.keep_case(7, &case);
        let kept = cache.case(7).unwrap();
        assert_eq!((kept.input, kept.answer, kept.answered_by), (case.input, case.answer, Some(1)));

        let text = std::fs::read(cache.path(7)).unwrap();
        std::fs::write(cache.path(7), &text[..text.len() - 1]).unwrap();
        assert!(cache.case(7).is_none() && cache.case(8).is_none());
    }
}
