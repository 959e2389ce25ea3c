//! Somebody's solution, ready to run: a compiled source, an executable or a command.

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use super::build::{Build, Builder};
use super::compile::CompileError;
use super::language::{Family, JvmTuning, Language, EXECUTABLE};
use super::source::SourceFile;
use super::{tools, words};
use crate::run::{is_executable, Program, Runner};
use crate::{show, wrong_call};

/// A judge ignores leaks, and a failed `assert` should name its line too.
const ADDRESS_SANITIZER: &str = "detect_leaks=0:handle_abort=1:quarantine_size_mb=16";

pub struct Solution {
    pub program: Program,
    pub language: &'static Language,
    /// What a real judge would want changed, or would do differently.
    pub notes: Vec<String>,
    /// Whether it was built with checks that cost time and memory.
    pub is_checked: bool,
    build: Option<Build>,
}

impl Solution {
    /// The language of a file, by its `#!` line or its ending, or [`EXECUTABLE`].
    pub fn language_of(path: &Path) -> Result<&'static Language> {
        check_exists(path)?;
        let start = start_of(path)?;
        let first_line = String::from_utf8_lossy(&start).lines().next().map(String::from);
        let asks_for_pypy = first_line.is_some_and(|line| {
            line.trim_start_matches('\u{FEFF}').starts_with("#!") && line.contains("pypy")
        });
        let language =
            if asks_for_pypy { Language::named("pypy") } else { Language::by_ending(path) };
        if let Some(language) = language {
            return Ok(language);
        }
        if !is_executable(path) {
            wrong_call!(
                "{} is neither executable nor a .rs, .cpp, .c, .py or .java file\n\
                 help: .js, .kt and .go work too; for others, use --lang or --run",
                path.display()
            );
        }
        check_startable(path)?;
        Ok(&EXECUTABLE)
    }

    /// Compiles a source, or takes an executable as it is.
    pub fn build(
        runner: &mut Runner,
        path: &Path,
        language: &'static Language,
        builder: &Builder,
    ) -> Result<Result<Self, CompileError>> {
        check_exists(path)?;
        let options = &builder.options;
        let mut notes = Vec::new();
        if !options.flags.is_empty() && !language.takes_flags() {
            notes.push("--flags has no effect, since no compiler builds this solution".into());
        }
        if language.build.is_empty() {
            return Ok(Ok(Self { notes, ..Self::ready(Program::new(std::path::absolute(path)?)) }));
        }
        let build = match builder.build(runner, SourceFile::read(path, language)?)? {
            Ok(build) => build,
            Err(error) => return Ok(Err(error)),
        };

        notes.extend(build.source.naming_advice());
        if !build.own_files.is_empty() {
            let names = build.own_files.iter().map(|file| show::path(file)).unique().join(", ");
            notes.push(format!("a real judge takes one file, so paste in {names}"));
        }
        notes.extend(build.notes.iter().cloned());
        let is_checked = options.debug && !language.debug.is_empty();
        let mut program = build.program(JvmTuning::Judge)?;
        if is_checked {
            program = program.with_variable("ASAN_OPTIONS", ADDRESS_SANITIZER);
            program = program.with_variable("UBSAN_OPTIONS", "print_stacktrace=1");
        }
        Ok(Ok(Self { program, language, notes, is_checked, build: Some(build) }))
    }

    /// A program that needs no building.
    pub fn ready(program: Program) -> Self {
        Self { program, language: &EXECUTABLE, notes: Vec::new(), is_checked: false, build: None }
    }

    /// A command line, split into words as a shell would, but with nothing expanded. It gets the
    /// allowances of `language`.
    pub fn command(line: &str, language: Option<&'static Language>) -> Result<Self> {
        let words = words::split(line, "--run")?;
        let Some((name, args)) = words.split_first() else { wrong_call!("--run has no command") };
        let program = find_program(name)?;
        check_startable(program.path())?;
        let program = program.with(args.iter().map(|word| words::anchor(word)));
        Ok(Self { language: language.unwrap_or(&EXECUTABLE), ..Self::ready(program) })
    }

    pub(crate) fn source(&self) -> Option<&SourceFile> {
        self.build.as_ref().map(|build| &build.source)
    }

    /// For Java and Kotlin, the program with another tuning than the judge's.
    pub(crate) fn tuned(&self, tuning: JvmTuning) -> Result<Option<Program>> {
        let build = self.build.as_ref().filter(|_| self.language.family == Family::Jvm);
        build.map(|build| build.program(tuning)).transpose()
    }

    /// A traceback, with the user's file in place of the copy that ran.
    pub(crate) fn with_own_name(&self, message: String) -> String {
        match &self.build {
            Some(build) => build.source.with_own_name(&message, &build.dir),
            None => message,
        }
    }
}

fn check_exists(path: &Path) -> Result<()> {
    if !path.is_file() {
        wrong_call!("there is no file {}", path.display());
    }
    Ok(())
}

/// The file that a command's first word names.
fn find_program(name: &str) -> Result<Program> {
    match tools::on_the_path(name) {
        Ok(program) => Ok(program),
        Err(_) if name.contains(std::path::is_separator) => {
            check_exists(Path::new(name))?;
            Ok(Program::new(std::path::absolute(name)?))
        }
        Err(error) => wrong_call!("{error}"),
    }
}

/// Refuses a file that the system would hand to `sh`, as it does with any that it cannot start.
fn check_startable(path: &Path) -> Result<()> {
    const SCRIPT: &[u8] = b"#!";
    const LINUX: &[u8] = b"\x7FELF";
    const MACOS: &[u8] = b"\xCF\xFA\xED\xFE";
    const MACOS_UNIVERSAL: &[u8] = b"\xCA\xFE\xBA\xBE";
    let signatures: &[&[u8]] = if cfg!(target_os = "macos") {
        &[SCRIPT, MACOS, MACOS_UNIVERSAL]
    } else {
        &[SCRIPT, LINUX]
    };
    let start = start_of(path)?;
    if cfg!(unix) && !signatures.iter().any(|signature| start.starts_with(signature)) {
        wrong_call!(
            "{} cannot start: it is no program of this system, and does not begin with a `#!` line\n\
             help: name its language with --lang, or its interpreter with --run",
            show::path(path)
        );
    }
    Ok(())
}

/// As much of a file as Linux reads to see how to start it.
fn start_of(path: &Path) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    fs_err::File::open(path)?.take(256).read_to_end(&mut start)?;
    Ok(start)
}
