//! Which file of a problem's folder plays which role. Their names decide.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::metadata::Metadata;
use super::stored;
use crate::error::problem_fault;
use crate::program::language::{Language, StatedLimits};
use crate::{files, show, wrong_call};

/// The files of a folder by role, each as its name.
#[derive(Clone, Default)]
pub struct Layout {
    pub(super) dir: PathBuf,
    pub(super) metadata: Metadata,
    pub(super) right_solutions: Vec<String>,
    pub(super) generators: Vec<String>,
    pub(super) single_generators: Vec<String>,
    pub(super) inputs: Vec<String>,
    pub(super) validator: Option<String>,
    pub(super) checker: Option<String>,
    /// Generators and the like in a language that the judge does not know.
    unknown: Vec<String>,
    lone_answers: Vec<String>,
    names: HashSet<String>,
}

impl Layout {
    pub fn read(dir: &Path) -> Result<Self> {
        let names = files::names_in(dir)?;
        let metadata = Metadata::read(&dir.join("metadata.yaml"))?;
        let mut layout = Self { dir: dir.into(), metadata, ..Self::default() };
        layout.add_all(names);
        let has_nothing_else = layout.right_solutions.is_empty() && layout.inputs.is_empty();
        let more = stored::in_subfolders(dir, has_nothing_else)?;
        layout.add_all(more);

        let mut posed = layout.inputs.iter().chain(&layout.single_generators);
        if layout.right_solutions.is_empty() && !posed.any(|name| layout.answer_for(name).is_some())
        {
            let dir = show::path(dir);
            match layout.unknown.iter().find(|name| name.starts_with("correct")) {
                Some(name) => problem_fault!("{dir} has only {name} as a right solution, in a language that cannot be built here"),
                None => wrong_call!(
                    "{dir} is no problem folder: it has no right solution, such as correct.py\n\
                     help: an example with its answer is enough too, such as 1.in with 1.out"
                ),
            }
        }
        Ok(layout)
    }

    fn add_all(&mut self, names: Vec<String>) {
        self.names.extend(names.clone());
        let answers: HashSet<String> =
            names.iter().flat_map(|name| stored::answer_names(name)).collect();
        for name in names.into_iter().filter(|name| !answers.contains(name)) {
            self.add(name);
        }
    }

    fn add(&mut self, name: String) {
        let stem = Path::new(&name).file_stem().and_then(OsStr::to_str).unwrap_or_default();
        let role =
            ["correct", "generator", "singlegen"].into_iter().find(|role| name.starts_with(role));
        let is_source = self.language(&name).is_some();
        let is_header = name.ends_with(".h") || name.ends_with(".hpp");
        match role {
            Some("correct") if is_source => self.right_solutions.push(name),
            Some("generator") if is_source => self.generators.push(name),
            Some("singlegen") if is_source => self.single_generators.push(name),
            _ if is_source && stem == "validator" => self.validator = Some(name),
            _ if is_source && stem == "checker" => self.checker = Some(name),
            _ if is_source || is_header => {}
            _ if stored::is_input(&name) || self.answer_for(&name).is_some() => {
                self.inputs.push(name)
            }
            // That is what a compiler calls its output.
            _ if name == "a.out" => {}
            _ if stored::is_answer(&name) => self.lone_answers.push(name),
            _ if name.starts_with("testcase") => self.inputs.push(name),
            Some(_) => self.unknown.push(name),
            None if stem == "validator" || stem == "checker" => self.unknown.push(name),
            None => {}
        }
    }

    /// The language of one of the folder's own files, or `None` for a file elsewhere.
    pub fn language_of(&self, path: &Path) -> Option<&'static Language> {
        let name = path.file_name()?.to_str()?;
        let is_own = self.dir.join(name).canonicalize().ok()? == path.canonicalize().ok()?;
        self.language(name).filter(|_| is_own)
    }

    pub fn limits(&self) -> StatedLimits {
        self.metadata.limits
    }

    /// The name of the right solution that gives the answers.
    pub(super) fn reference(&self) -> Option<&String> {
        self.right_solutions.first()
    }

    pub fn reference_path(&self) -> Option<PathBuf> {
        Some(self.dir.join(self.reference()?))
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
        let generators = generators.filter(|name| self.can_answer(name));
        let others = self.validator.iter().chain(&self.checker).chain(self.reference());
        generators.chain(others).map(String::as_str).collect()
    }

    /// Whether there is an answer to a stored input, or to what a generator prints.
    pub(super) fn can_answer(&self, name: &str) -> bool {
        self.reference().is_some() || self.answer_for(name).is_some()
    }

    /// The stored answer to an input or to a single generator.
    pub(super) fn answer_for(&self, name: &str) -> Option<PathBuf> {
        self.answers_for(name).into_iter().next()
    }

    pub(super) fn answers_for(&self, name: &str) -> Vec<PathBuf> {
        let answers = stored::answer_names(name).into_iter();
        answers
            .filter(|answer| self.names.contains(answer))
            .map(|answer| self.dir.join(answer))
            .collect()
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let mut unused = |name: &str, cause: &str| {
            warnings.push(format!("{} is not used: {cause}", show::escape(name)))
        };
        for name in self.unknown.iter().filter(|name| !name.starts_with("correct")) {
            unused(name, "its language is unknown");
        }
        for name in &self.lone_answers {
            unused(name, "it is the answer to no input");
        }
        for name in self.inputs.iter().filter(|name| !self.can_answer(name)) {
            unused(name, "it has no answer");
        }
        if self.metadata.output_only || self.reference().is_none() {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_metadata_decide_the_roles() {
        let dir = tempfile::tempdir().unwrap();
        let names = "correct_a.cs correct_b.py correct_c.cpp generator.py generator_big.cpp generator.rb \
            singlegen_1.py singlegen_1.py.out sample_1.in sample_1.out testcase_1.in.txt testcase_1.out.txt \
            testcase_2.txt validator.cpp rejected_slow.cpp description.md testlib.h limits.inc a.out 9.ans";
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
        let warnings = [
            "generator.rb is not used: its language is unknown",
            "9.ans is not used: it is the answer to no input",
        ];
        assert_eq!(layout.warnings(), warnings);
        let limits = layout.metadata.limits;
        assert_eq!((limits.time.as_secs(), limits.memory >> 20), (20, 64));
    }
}
