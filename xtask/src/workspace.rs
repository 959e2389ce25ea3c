//! The problems of the workspace, as cargo sees them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Message, Metadata, MetadataCommand, Package, Target};
use itertools::Itertools;
use serde::Deserialize;

use crate::files;
use crate::report::wrong_call;
use crate::solution::call;

pub struct Workspace {
    pub metadata: Metadata,
}

/// A crate in `crates/` that has a binary.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub name: &'a str,
    pub package: &'a Package,
    pub binary: &'a Target,
}

/// The `[package.metadata.judge]` table of a problem's manifest.
#[derive(Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Manifest {
    pub time_limit_ms: u32,
    pub memory_limit_mb: u32,
    pub python_time_limit_ms: Option<u32>,
    pub java_time_limit_ms: Option<u32>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            time_limit_ms: 2000,
            memory_limit_mb: 256,
            python_time_limit_ms: None,
            java_time_limit_ms: None,
        }
    }
}

pub fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

pub fn package_dir(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().expect("a manifest is in a folder")
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn load() -> Result<Self> {
        // Without the filter, cargo would download the dependencies of every other platform.
        let host = call(Command::new("rustc").args(["--print", "host-tuple"]))?.stdout;
        let filter = ["--filter-platform".into(), String::from_utf8_lossy(&host).trim().into()];
        let metadata = MetadataCommand::new().other_options(filter).exec()?;
        Ok(Self { metadata })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// A folder inside `target`, made if need be.
    pub fn output_dir(&self, name: &str) -> Result<PathBuf> {
        let dir = self.metadata.target_directory.as_std_path().join(name);
        files::create_dir(&dir)?;
        Ok(dir)
    }

    /// The problems with these names, or all of them if none is named.
    pub fn problems(&self, names: &[String]) -> Result<Vec<Problem<'_>>> {
        if names.is_empty() {
            return Ok(self.all_problems());
        }
        names.iter().unique().map(|name| self.problem(name)).collect()
    }

    pub fn problem(&self, name: &str) -> Result<Problem<'_>> {
        let all = self.all_problems();
        match all.iter().find(|problem| problem.name == name) {
            Some(problem) => Ok(*problem),
            None => {
                let names = all.iter().map(|problem| problem.name).join(", ");
                wrong_call!("there is no problem {name:?}; the problems are {names}")
            }
        }
    }

    fn all_problems(&self) -> Vec<Problem<'_>> {
        let crates = self.metadata.workspace_root.join("crates");
        let packages = self.metadata.workspace_packages().into_iter();
        let problems = packages
            .filter(|package| package.manifest_path.starts_with(&crates))
            .filter_map(|package| {
                let binaries = package.targets.iter().filter(|target| target.is_bin());
                let binary =
                    binaries.min_by_key(|target| !target.src_path.ends_with("src/main.rs"))?;
                Some(Problem { name: package.name.as_str(), package, binary })
            });
        problems.sorted_by_key(|problem| problem.name).collect()
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(self.root());
        cargo
    }

    /// Builds a problem's release binary and gives its path.
    pub fn build(&self, problem: Problem) -> Result<PathBuf> {
        let output = self
            .cargo()
            .args(["build", "--quiet", "--release", "--message-format=json-render-diagnostics"])
            .args(["--package", &problem.package.id.repr, "--bin", &problem.binary.name])
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(output.status.success(), "{} does not build", problem.name);
        let executable =
            Message::parse_stream(&output.stdout[..]).flatten().find_map(|message| match message {
                Message::CompilerArtifact(artifact) => artifact.executable,
                _ => None,
            });
        Ok(executable.context("cargo built no binary")?.into())
    }
}

impl Problem<'_> {
    pub fn dir(&self) -> &Path {
        package_dir(self.package)
    }

    pub fn manifest(&self) -> Result<Manifest> {
        let table = self.package.metadata.get("judge");
        let manifest = table.map_or(Ok(Manifest::default()), Manifest::deserialize);
        manifest.with_context(|| {
            format!(
                "the limits under [package.metadata.judge] in {} must be whole numbers",
                self.package.manifest_path
            )
        })
    }
}
