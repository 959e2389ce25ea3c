//! Which file of a problem's folder plays which role. Their names decide.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::metadata::Metadata;
use crate::error::problem_fault;
use crate::program::language::Language;
use crate::{files, show, wrong_call};

/// The files of a folder by role, each as its name.
#[derive(Clone)]
pub struct Layout {
    pub(super) dir: PathBuf,
    pub(super) metadata: Metadata,
    /// The first right solution by name.
    pub(super) reference: String,
    pub(super) generators: Vec<String>,
    pub(super) single_generators: Vec<String>,
    pub(super) inputs: Vec<String>,
    pub(super) validator: Option<String>,
    pub(super) checker: Option<String>,
    /// Generators and the like in a language that the judge does not know.
    unknown: Vec<String>,
    names: Vec<String>,
}

impl Layout {
    pub fn read(dir: &Path) -> Result<Self> {
        let names = files::names_in(dir)?;
        let metadata = Metadata::read(&dir.join("metadata.yaml"))?;
        let mut layout = Self {
            dir: dir.into(),
            metadata,
            reference: String::new(),
            generators: Vec::new(),
            single_generators: Vec::new(),
            inputs: Vec::new(),
            validator: None,
            checker: None,
            unknown: Vec::new(),
            names: names.clone(),
        };
        let answers: Vec<String> = names.iter().filter_map(|name| answer_name(name)).collect();
        for name in names.into_iter().filter(|name| !answers.contains(name)) {
            layout.add(name);
        }

        if layout.reference.is_empty() {
            let dir = show::path(dir);
            match layout.unknown.iter().find(|name| name.starts_with("correct")) {
                Some(name) => problem_fault!("{dir} has only {name} as a right solution, in a language that cannot be built here"),
                None => wrong_call!("{dir} is no problem folder: it has no right solution, such as correct.py"),
            }
        }
        Ok(layout)
    }

    fn add(&mut self, name: String) {
        let stem = Path::new(&name).file_stem().and_then(OsStr::to_str).unwrap_or_default();
        let role =
            ["correct", "generator", "singlegen"].into_iter().find(|role| name.starts_with(role));
        let is_source = self.language(&name).is_some();
        let is_header = name.ends_with(".h") || name.ends_with(".hpp");
        match role {
            Some("correct") if is_source && self.reference.is_empty() => self.reference = name,
            Some("correct") if is_source => {}
            Some("generator") if is_source => self.generators.push(name),
            Some("singlegen") if is_source => self.single_generators.push(name),
            _ if is_source && stem == "validator" => self.validator = Some(name),
            _ if is_source && stem == "checker" => self.checker = Some(name),
            _ if is_source || is_header => {}
            _ if name.starts_with("testcase") || name.contains(".in") => self.inputs.push(name),
            Some(_) => self.unknown.push(name),
            None => {}
        }
    }

    /// The language of one of the folder's own files, or `None` for a file elsewhere.
    pub fn language_of(&self, path: &Path) -> Option<&'static Language> {
        let name = path.file_name()?.to_str()?;
        let is_own = self.dir.join(name).canonicalize().ok()? == path.canonicalize().ok()?;
        self.language(name).filter(|_| is_own)
    }

    /// The path of the right solution.
    pub fn reference(&self) -> PathBuf {
        self.dir.join(&self.reference)
    }

    pub(super) fn language(&self, name: &str) -> Option<&'static Language> {
        match self.metadata.languages.get(name) {
            Some(tag) => Language::named(tag),
            None if name.ends_with(".cpp") => Language::named("cpp23"),
            None => Language::by_ending(Path::new(name)),
        }
    }

    /// The names of all programs that judging needs.
    pub(super) fn programs(&self) -> Vec<&str> {
        let generators = self.generators.iter().chain(&self.single_generators);
        let others = self.validator.iter().chain(&self.checker).chain([&self.reference]);
        generators.chain(others).map(String::as_str).collect()
    }

    /// The stored answer to an input or to a single generator.
    pub(super) fn answer_for(&self, name: &str) -> Option<PathBuf> {
        let answer = answer_name(name).filter(|answer| self.names.contains(answer))?;
        Some(self.dir.join(answer))
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for name in self.unknown.iter().filter(|name| !name.starts_with("correct")) {
            warnings.push(format!("{} is not used: its language is unknown", show::escape(name)));
        }
        if self.metadata.output_only {
            return warnings;
        }
        if self.generators.is_empty() {
            warnings
                .push("no random cases are tried; add a generator, such as generator.py".into());
        }
        if self.validator.is_none() {
            warnings.push(
                "there is no validator, so inputs are not checked and nothing is shrunk".into(),
            );
        }
        warnings
    }
}

/// The name that a file's stored answer would have.
fn answer_name(name: &str) -> Option<String> {
    if name.starts_with("singlegen") {
        return Some(format!("{name}.out"));
    }
    name.contains(".in").then(|| name.replacen(".in", ".out", 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_metadata_decide_the_roles() {
        let dir = tempfile::tempdir().unwrap();
        let names = "correct_a.cs correct_b.py correct_c.cpp generator.py generator_big.cpp generator.rb \
            singlegen_1.py singlegen_1.py.out sample_1.in sample_1.out testcase_1.in.txt testcase_1.out.txt \
            testcase_2.txt validator.cpp rejected_slow.cpp description.md testlib.h";
        for name in names.split(' ') {
            std::fs::write(dir.path().join(name), "").unwrap();
        }
        let metadata =
            "\u{FEFF}timeLimitMs: 0\r\nmemoryLimitMb: 64\r\ncodes:\r\n  correct_b.py: pypy3\r\n";
        std::fs::write(dir.path().join("metadata.yaml"), metadata).unwrap();

        let layout = Layout::read(dir.path()).unwrap();
        let programs = [
            "generator.py",
            "generator_big.cpp",
            "singlegen_1.py",
            "validator.cpp",
            "correct_b.py",
        ];
        assert_eq!(layout.programs(), programs);
        assert_eq!(layout.inputs, ["sample_1.in", "testcase_1.in.txt", "testcase_2.txt"]);
        let answered = ["singlegen_1.py", "testcase_1.in.txt", "testcase_2.txt"];
        assert_eq!(answered.map(|name| layout.answer_for(name).is_some()), [true, true, false]);
        assert!(layout.language("correct_b.py").unwrap().is("pypy"));
        assert!(layout.language("correct_c.cpp").unwrap().is("cpp23"));
        assert_eq!(layout.warnings(), ["generator.rb is not used: its language is unknown"]);
        let limits = layout.metadata.limits;
        assert_eq!((limits.time.as_secs(), limits.memory >> 20), (2, 64));
    }
}
