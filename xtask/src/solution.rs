//! Somebody's solution: compiled and started as judges do.

use std::ffi::OsStr;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

use anyhow::{bail, Context, Result};

use crate::files;
use crate::report::{wrong_call, MIB};
use crate::runner::{Limits, Program};
use crate::workspace::{milliseconds, Manifest};

/// The judge's flags for rustc.
pub const RUSTC_FLAGS: [&str; 3] = ["--edition", "2021", "-O"];

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    C,
    Cpp,
    Python,
    Java,
    Executable,
}

/// What the compiler said of a solution that it refused.
pub struct CompileError(pub String);

impl Language {
    pub fn of(path: &Path) -> Result<Self> {
        if !path.is_file() {
            wrong_call!("there is no file {}", path.display());
        }
        Ok(match path.extension().and_then(OsStr::to_str).map(str::to_lowercase).as_deref() {
            Some("rs") => Self::Rust,
            Some("c") => Self::C,
            Some("cpp" | "cc" | "cxx") => Self::Cpp,
            Some("py") => Self::Python,
            Some("java") => Self::Java,
            _ if is_executable(path) => Self::Executable,
            _ => wrong_call!(
                "{} is neither executable nor a .rs, .cpp, .c, .py or .java file",
                path.display()
            ),
        })
    }

    /// The problem's limits, with the judge's allowance for a slower language.
    pub fn limits(self, manifest: &Manifest) -> Limits {
        let (time, memory) =
            (milliseconds(manifest.time_limit_ms), u64::from(manifest.memory_limit_mb) * MIB);
        let slower = |own: Option<u32>, factor: u32, extra: u64| {
            let time = own.map_or(time * factor + Duration::from_secs(extra), milliseconds);
            Limits::new(time, Some(2 * memory))
        };
        match self {
            Self::Python => slower(manifest.python_time_limit_ms, 3, 2),
            Self::Java => slower(manifest.java_time_limit_ms, 2, 1),
            _ => Limits::new(time, Some(memory)),
        }
    }
}

/// Compiles a copy of the source, named as at the judge, in a new folder under `scratch`.
pub fn compile(
    path: &Path,
    scratch: &Path,
    manifest: &Manifest,
) -> Result<Result<Program, CompileError>> {
    let language = Language::of(path)?;
    let dir = tempfile::tempdir_in(scratch)?.keep();
    let executable = format!("Main{}", std::env::consts::EXE_SUFFIX);
    let native = Program::new(dir.join(&executable));
    let output = ["-o", &executable];
    let gnu = ["-O2", "-DONLINE_JUDGE", "-DBOJ", "-lm"];
    let (file, compiler, flags, program) = match language {
        Language::Executable => return Ok(Ok(Program::new(std::path::absolute(path)?))),
        Language::Rust => ("Main.rs", "rustc".into(), [&RUSTC_FLAGS[..], &output].concat(), native),
        Language::C => {
            ("Main.c", "gcc".into(), [&["-std=gnu11"][..], &gnu, &output].concat(), native)
        }
        Language::Cpp => {
            ("Main.cc", "g++".into(), [&["-std=gnu++20"][..], &gnu, &output].concat(), native)
        }
        Language::Python => {
            let python = python()?;
            let program = Program::new(&python).with(["-W", "ignore"]).with([dir.join("Main.py")]);
            ("Main.py", python, Vec::new(), program)
        }
        Language::Java => {
            let heap = format!("-Xmx{}", language.limits(manifest).memory.unwrap_or_default());
            let flags = [
                &heap,
                "-Xss256m",
                "-XX:+UseSerialGC",
                "-Dfile.encoding=UTF-8",
                "-DONLINE_JUDGE=1",
                "-cp",
            ];
            let program = Program::new("java").with(flags).with([&dir]).with(["Main"]);
            ("Main.java", "javac".into(), vec!["-encoding", "UTF-8"], program)
        }
    };

    let source = files::read(path)?;
    fs::write(dir.join(file), source.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&source))?;
    let mut command = Command::new(compiler);
    if language == Language::Python {
        command.args(["-m", "py_compile"]);
    }
    let output = call(command.arg(file).args(flags).current_dir(&dir))?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    Ok(if output.status.success() { Ok(program) } else { Err(CompileError(said)) })
}

/// The interpreter itself: a version manager's shim would add its own time to every case.
fn python() -> Result<String> {
    let name = if cfg!(windows) { "python" } else { "python3" };
    let output =
        call(Command::new(name).args(["-X", "utf8", "-c", "import sys; print(sys.executable)"]))?;
    let path = String::from_utf8_lossy(&output.stdout).trim().to_string();
    Ok(if Path::new(&path).is_file() { path } else { name.into() })
}

/// Runs a compiler, and names it if it is missing.
pub fn call(command: &mut Command) -> Result<Output> {
    let name = command.get_program().display().to_string();
    match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("cannot find `{name}`: install it, or check the PATH")
        }
        output => output.with_context(|| format!("cannot run `{name}`")),
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    nix::unistd::access(path, nix::unistd::AccessFlags::X_OK).is_ok()
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slower_languages_get_the_judges_allowance() {
        let usual = Manifest { time_limit_ms: 1000, memory_limit_mb: 256, ..Manifest::default() };
        let special =
            Manifest { python_time_limit_ms: Some(1500), java_time_limit_ms: Some(1000), ..usual };
        let allowed = |manifest| {
            let limits = [Language::Cpp, Language::Python, Language::Java]
                .map(|language| language.limits(manifest));
            limits.map(|limits| (limits.time.as_millis(), limits.memory.unwrap() / MIB))
        };
        assert_eq!(allowed(&usual), [(1000, 256), (5000, 512), (3000, 512)]);
        assert_eq!(allowed(&special), [(1000, 256), (1500, 512), (1000, 512)]);
    }
}
