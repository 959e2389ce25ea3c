//! Compiles a bundle as the judge does.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{ensure, Result};
use cargo_metadata::Edition;
use fs_err as fs;
use itertools::Itertools;

use crate::emit::SourceMap;
use crate::process;

/// The judge's compiler.
pub struct Compiler {
    /// A path, or a name to look up in `PATH`.
    pub rustc: PathBuf,
    /// 2021 or later.
    pub edition: Edition,
}

impl Default for Compiler {
    fn default() -> Self {
        Self { rustc: "rustc".into(), edition: Edition::E2021 }
    }
}

/// The error for a bundle that rustc refuses, with rustc's messages.
#[derive(Debug, thiserror::Error)]
#[error("the result does not compile:\n{0}")]
pub struct DoesNotCompile(pub String);

/// How many of rustc's lines a message shows.
const MOST_LINES: usize = 12;

impl Compiler {
    /// What `rustc -vV` prints.
    pub fn version(&self) -> Result<String> {
        let output = process::run(self.program()?.arg("-vV"))?;
        let is_rustc = output.status.success() && output.stdout.starts_with(b"rustc");
        ensure!(is_rustc, "--rustc does not name a rustc");
        Ok(String::from_utf8_lossy(&output.stdout).into())
    }

    /// The judge's command, without its files.
    pub(crate) fn command(&self) -> Result<Command> {
        let mut command = self.program()?;
        command.args(["--edition", self.edition.as_str(), "-O"]);
        Ok(command)
    }

    /// Compiles `text` to `dir/Main`, and gives rustc's warnings at their original places.
    pub(crate) fn build(&self, text: &str, map: &SourceMap, dir: &Path) -> Result<String> {
        let output = self.compile(text, dir, &["-o", "Main"])?;
        let is_built = output.status.success();
        let said = map.relocate(&String::from_utf8_lossy(&output.stderr));
        let lines = said.lines().filter(|line| is_built || !line.contains("warning: "));
        let said = lines.take(MOST_LINES).map(|line| format!("    {line}")).join("\n");
        ensure!(is_built, DoesNotCompile(said));
        Ok(said)
    }

    /// Whether a text passes the compiler's checks. It is quicker than building it.
    pub(crate) fn accepts(&self, text: &str, dir: &Path) -> bool {
        self.compile(text, dir, &["--emit=metadata"]).is_ok_and(|output| output.status.success())
    }

    fn compile(&self, text: &str, dir: &Path, args: &[&str]) -> Result<Output> {
        fs::write(dir.join("Main.rs"), text)?;
        let mut command = self.command()?;
        process::run(command.args(args).args(["--error-format=short", "Main.rs"]).current_dir(dir))
    }

    fn program(&self) -> Result<Command> {
        // The compiler runs in another folder, where a relative path would not find it.
        let is_path = self.rustc.components().count() > 1;
        let rustc = if is_path { std::path::absolute(&self.rustc)? } else { self.rustc.clone() };
        Ok(Command::new(rustc))
    }
}
