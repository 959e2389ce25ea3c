//! A copy of the workspace, in which a test runs commands.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A workspace with gridkit and the three problems, but no fixtures. All share one `target`.
pub struct Sandbox {
    dir: TempDir,
    target: PathBuf,
}

pub struct Said {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn repository() -> PathBuf {
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).parent().unwrap().into()
}

pub fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("sandbox")
}

impl Sandbox {
    pub fn new() -> Self {
        let dir = tempfile::Builder::new().prefix("작업 bench ").tempdir().unwrap();
        let sandbox = Self { dir, target: target() };
        for part in [
            "Cargo.lock",
            ".rustfmt.toml",
            "crates/gridkit",
            "crates/mold",
            "crates/tomato",
            "crates/lab3",
        ] {
            copy(&repository().join(part), &sandbox.path(part));
        }
        let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
        sandbox.write("Cargo.toml", manifest.replace(r#", "xtask"]"#, "]\nexclude = [\"vendor\"]"));
        sandbox
    }

    /// With more files: each starts at a line `//- PATH`.
    pub fn with(files: &str) -> Self {
        let sandbox = Self::new();
        for file in format!("\n{files}").split("\n//- ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap_or((file, ""));
            match path.split_once(' ') {
                Some((path, "as saved on Windows")) => sandbox
                    .write(path, format!("\u{FEFF}{}", text.trim_end().replace('\n', "\r\n"))),
                _ => sandbox.write(path, text),
            }
        }
        sandbox
    }

    /// With a `target` of its own, so that no other test leaves it a failing input. Cargo's
    /// intermediate files are still shared.
    pub fn apart(mut self) -> Self {
        self.target = self.path("target");
        self
    }

    #[cfg(unix)]
    pub fn write_executable(&self, relative: &str, text: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.write(relative, text);
        fs::set_permissions(self.path(relative), PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.dir.path().join(relative)
    }

    pub fn write(&self, relative: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), text).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(&self.dir)
            .env("CARGO_TARGET_DIR", &self.target)
            .env("CARGO_BUILD_BUILD_DIR", target())
            .env_remove("JUDGE_PROBLEMS")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, program: impl AsRef<std::ffi::OsStr>, args: &[&str]) -> Said {
        Said::by(&mut self.command(program, args))
    }

    pub fn xtask(&self, args: &[&str]) -> Said {
        self.run(env!("CARGO_BIN_EXE_xtask"), args)
    }

    pub fn xtask_with(&self, variable: &str, value: &str, args: &[&str]) -> Said {
        Said::by(self.command(env!("CARGO_BIN_EXE_xtask"), args).env(variable, value))
    }
}

impl Said {
    pub fn by(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Said {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Checks the exit code, and that each part is somewhere in the output.
    #[track_caller]
    pub fn expect(self, code: i32, parts: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr).replace('\\', "/");
        assert_eq!(self.code, Some(code), "{all}");
        parts.iter().for_each(|part| assert!(all.contains(part), "{part:?} is not in:\n{all}"));
        self
    }

    /// Checks that no part is anywhere in the output.
    #[track_caller]
    pub fn without(self, parts: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        parts.iter().for_each(|part| assert!(!all.contains(part), "{part:?} is in:\n{all}"));
        self
    }
}

/// Whether a program is installed. If not, this says that the test is skipped, or in CI fails it.
pub fn has(program: &str) -> bool {
    let found = which::which(program).is_ok();
    if !found {
        assert!(std::env::var_os("REQUIRE_ALL_LANGUAGES").is_none(), "{program} is not installed");
        println!("skipped: a test that needs {program}, which is not installed");
    }
    found
}

/// Keeps the files' times, so that cargo builds the copies only once.
fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        return fs::read_dir(from)
            .unwrap()
            .flatten()
            .for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    }
    fs::write(to, fs::read(from).unwrap()).unwrap();
    let modified = from.metadata().unwrap().modified().unwrap();
    fs::File::options().write(true).open(to).unwrap().set_modified(modified).unwrap();
}
