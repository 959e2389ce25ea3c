//! A program that is ready to run: a compiled source, an executable or a command.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::source::SourceFile;
use super::{tools, words};
use crate::language::{Family, JvmTuning, Language, EXECUTABLE};
use crate::run::{is_executable, Limits, Program, Run, Runner};
use crate::{files, show, wrong_call};

/// A judge ignores leaks, and a failed `assert` should name its line too.
const ADDRESS_SANITIZER: &str = "detect_leaks=0:handle_abort=1:quarantine_size_mb=16";

/// Up to this many bytes of input, starting a runtime usually takes longer than solving.
const SHORT_INPUT: usize = 64 << 10;
/// A quick start counts only within one part in this many of the limits. So far from them, the way
/// to start cannot decide a verdict.
const QUICK_START_MARGIN: u32 = 4;
const LONGEST_QUICK_RUN: Duration = Duration::from_secs(1);
/// A program is no longer started quickly once that has failed it needlessly this often.
const MOST_MISSES: usize = 10;

pub struct Built {
    pub program: Program,
    pub language: &'static Language,
    /// A number that changes with the source, the files that it needs, and its compiler.
    pub fingerprint: u64,
    /// What a real judge would want changed, or would do differently.
    pub notes: Vec<String>,
    /// Whether it was built with checks that cost time and memory.
    pub is_checked: bool,
    /// Its source, and the folder of the copy that was compiled.
    origin: Option<(SourceFile, PathBuf)>,
    /// A way to start it that is sooner than the judge's.
    quick_start: Option<Program>,
    misses: AtomicUsize,
}

/// The language that was chosen for a file, or else its own, which is [`EXECUTABLE`] for a program.
pub fn language_of(path: &Path, chosen: Option<&'static Language>) -> Result<&'static Language> {
    check_exists(path)?;
    if let Some(language) = chosen.or_else(|| Language::of_file(path)) {
        return Ok(language);
    }
    if !is_executable(path) {
        wrong_call!(
            "{} is neither executable nor a .rs, .cpp, .c, .py or .java file\n\
             help: .js, .kt and .go work too; for others, use --lang or --run",
            show::path(path)
        );
    }
    check_startable(path)?;
    Ok(&EXECUTABLE)
}

impl Built {
    pub(crate) fn ready(program: Program, fingerprint: u64) -> Self {
        Self {
            program,
            language: &EXECUTABLE,
            fingerprint,
            notes: Vec::new(),
            is_checked: false,
            origin: None,
            quick_start: None,
            misses: AtomicUsize::new(0),
        }
    }

    pub(super) fn executable(path: &Path) -> Result<Self> {
        Ok(Self::ready(Program::new(std::path::absolute(path)?), files::hash_file(path)?))
    }

    /// A command line, split into words as a shell would, but with nothing expanded. It gets the
    /// allowances of `language`.
    pub(crate) fn command(line: &str, language: Option<&'static Language>) -> Result<Self> {
        let words = words::split(line, "--run")?;
        let Some((name, args)) = words.split_first() else { wrong_call!("--run has no command") };
        let program = find_program(name)?;
        check_startable(program.path())?;
        let program = program.with(args.iter().map(|word| words::anchor(word)));
        Ok(Self { language: language.unwrap_or(&EXECUTABLE), ..Self::ready(program, 0) })
    }

    pub(super) fn compiled(source: SourceFile, dir: &Path, debug: bool) -> Result<Self> {
        let language = source.language;
        let is_checked = debug && !language.debug.is_empty();
        let mut program = start(&source, dir, JvmTuning::Judge)?;
        if is_checked {
            program = program.with_variable("ASAN_OPTIONS", ADDRESS_SANITIZER);
            program = program.with_variable("UBSAN_OPTIONS", "print_stacktrace=1");
        }
        if language.family == Family::Node {
            program = program.with_variable("SOURCE_FOLDER", source.folder()?);
        }
        let quick_start = match language.family {
            Family::Jvm => Some(start(&source, dir, JvmTuning::QuickStart)?),
            Family::Python if cfg!(unix) => {
                Some(Program::new(program.path()).with([dir.join(&source.file)]).forked())
            }
            _ => None,
        };
        let origin = Some((source, dir.into()));
        Ok(Self { language, is_checked, origin, quick_start, ..Self::ready(program, 0) })
    }

    /// The same program, run where its files are.
    pub(super) fn in_folder(self, dir: &Path) -> Self {
        Self { program: self.program.in_folder(dir), quick_start: None, ..self }
    }

    /// A run with a quick start, if the language has one and the run succeeds far within the limits.
    pub(crate) fn run_quickly(
        &self,
        runner: &mut Runner,
        args: &[String],
        input: &[u8],
        limits: Limits,
    ) -> Result<Option<Run>> {
        let is_worth_it = input.len() <= SHORT_INPUT && self.misses.load(Relaxed) < MOST_MISSES;
        let Some(program) = self.quick_start.as_ref().filter(|_| is_worth_it) else {
            return Ok(None);
        };
        let time = LONGEST_QUICK_RUN.min(limits.time / QUICK_START_MARGIN);
        let memory = limits.memory.map(|bytes| bytes / u64::from(QUICK_START_MARGIN));
        let limits = Limits { memory, ..limits.within(time) };
        Ok(Some(runner.run_on_text(&program.with(args), input, limits)?).filter(Run::succeeded))
    }

    /// Counts a run that went well only with a real start.
    pub(crate) fn count_a_miss(&self, input: &[u8]) {
        self.misses.fetch_add(usize::from(input.len() <= SHORT_INPUT), Relaxed);
    }

    /// One of the many runs of a problem's own program, with a quick start where that works.
    pub(crate) fn run(
        &self,
        runner: &mut Runner,
        args: &[String],
        input: &[u8],
        limits: Limits,
    ) -> Result<Run> {
        if let Some(run) = self.run_quickly(runner, args, input, limits)? {
            return Ok(run);
        }
        let mut run = runner.run_on_text(&self.program.with(args), input, limits)?;
        if run.succeeded() {
            self.count_a_miss(input);
        }
        run.stderr = self.with_own_name(run.stderr);
        Ok(run)
    }

    /// The program, such that Python's `input` too shows in the count of reads and writes.
    pub(crate) fn counting_io_calls(&self) -> Program {
        let is_counted = self.language.family == Family::Python && cfg!(target_os = "linux");
        let Some((_, dir)) = self.origin.as_ref().filter(|_| is_counted) else {
            return self.program.clone();
        };
        let mut folders = dir.join("at-start").into_os_string();
        if let Some(own) = std::env::var_os("PYTHONPATH") {
            folders.extend([":".into(), own]);
        }
        self.program.clone().with_variable("PYTHONPATH", folders)
    }

    pub(crate) fn source(&self) -> Option<&SourceFile> {
        self.origin.as_ref().map(|(source, _)| source)
    }

    /// For Java and Kotlin, the program with a heap of so many bytes.
    pub(crate) fn with_heap(&self, bytes: u64) -> Result<Option<Program>> {
        let origin = self.origin.as_ref().filter(|_| self.language.family == Family::Jvm);
        origin.map(|(source, dir)| start(source, dir, JvmTuning::SmallHeap(bytes))).transpose()
    }

    /// A traceback, with the user's file in place of the copy that ran.
    pub(crate) fn with_own_name(&self, message: String) -> String {
        match &self.origin {
            Some((source, dir)) => source.with_own_name(&message, dir),
            None => message,
        }
    }
}

/// What starts the copy in `dir`. Only Java and Kotlin heed `tuning`.
fn start(source: &SourceFile, dir: &Path, tuning: JvmTuning) -> Result<Program> {
    let flags = tuning.flags().split(' ').map(Into::into).collect::<Vec<_>>();
    source.command(source.language.run, dir, &flags)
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
    let start = files::start_of(path)?;
    if cfg!(unix) && !signatures.iter().any(|signature| start.starts_with(signature)) {
        wrong_call!(
            "{} cannot start: it is no program of this system, and does not begin with a `#!` line\n\
             help: name its language with --lang, or its interpreter with --run",
            show::path(path)
        );
    }
    Ok(())
}
