//! Somebody's solution, ready to run: a compiled source, an executable or a command.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use crate::program::language::{Family, JvmTuning, Language, EXECUTABLE};
use crate::program::source::{CompileError, SourceFile};
use crate::run::{is_executable, Program};
use crate::{show, wrong_call};

pub struct Solution {
    pub program: Program,
    pub language: &'static Language,
    /// What a real judge would want changed.
    pub advice: Option<String>,
    /// The source, and the folder in which it was compiled.
    compiled: Option<(SourceFile, PathBuf)>,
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

    /// Compiles a copy of a source in a new folder under `scratch`, or takes an executable as it is.
    pub fn build(
        path: &Path,
        language: &'static Language,
        include: &[PathBuf],
        scratch: &Path,
    ) -> Result<Result<Self, CompileError>> {
        check_exists(path)?;
        if language.build.is_empty() {
            return Ok(Ok(Self::executable(std::path::absolute(path)?)));
        }
        let source = SourceFile::read(path, language, include)?;
        let dir = tempfile::tempdir_in(scratch)?.keep();
        let mut advice = source.naming_advice();

        // A judge gets one file, so the user's headers are offered only if it needs them.
        let mut compiled = source.compile(&dir, &[])?;
        if compiled.is_err() && !source.headers.paths.is_empty() {
            compiled = source.compile(&dir, &source.headers.flags())?;
            let names = source.headers.paths.iter().map(|header| show::path(header)).join(", ");
            advice = Some(format!("a real judge takes one file, so paste in {names}"));
        }
        if let Err(error) = compiled {
            return Ok(Err(error));
        }
        let program = source.program(&dir, JvmTuning::Judge)?;
        Ok(Ok(Self { program, language, advice, compiled: Some((source, dir)) }))
    }

    pub fn executable(path: PathBuf) -> Self {
        Self { program: Program::new(path), language: &EXECUTABLE, advice: None, compiled: None }
    }

    /// A command line, split into words as a shell would, but with nothing expanded. It gets the
    /// allowances of `language`.
    pub fn command(line: &str, language: Option<&'static Language>) -> Result<Self> {
        let words = match shell_words::split(line) {
            Ok(words) => words,
            Err(error) => wrong_call!("cannot split --run into words: {error}"),
        };
        let Some((name, args)) = words.split_first() else { wrong_call!("--run has no command") };
        let path = find_program(name)?;
        check_startable(&path)?;

        // Each case runs in an empty folder, so the user's files need their whole paths.
        let anchor = |word: &String| match std::path::absolute(word) {
            Ok(path) if path.exists() => path.into(),
            _ => OsString::from(word),
        };
        let program = Program::new(path).with(args.iter().map(anchor));
        Ok(Self {
            program,
            language: language.unwrap_or(&EXECUTABLE),
            advice: None,
            compiled: None,
        })
    }

    pub(crate) fn source_text(&self) -> Option<&str> {
        self.compiled.as_ref().map(|(source, _)| source.text.as_str())
    }

    /// For Java and Kotlin, the program with another tuning than the judge's.
    pub(crate) fn tuned(&self, tuning: JvmTuning) -> Result<Option<Program>> {
        match &self.compiled {
            Some((source, dir)) if self.language.family == Family::Jvm => {
                source.program(dir, tuning).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// A traceback, with the user's file in place of the copy that ran.
    pub(crate) fn with_own_name(&self, message: String) -> String {
        match &self.compiled {
            Some((source, dir)) => source.with_own_name(&message, dir),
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
fn find_program(name: &str) -> Result<PathBuf> {
    if name.contains(std::path::is_separator) {
        check_exists(Path::new(name))?;
        return Ok(std::path::absolute(name)?);
    }
    match which::which(name) {
        Ok(path) => Ok(std::path::absolute(path)?),
        Err(_) => wrong_call!("cannot find `{name}`: install it, or check the PATH"),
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
