//! The problems of the workspace, as cargo sees them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Message, Metadata, MetadataCommand, Package, Target};
use itertools::Itertools;
use judge::check::Checker;
use judge::language::StatedLimits;
use judge::problem::protocol::Binary;
use judge::problem::settings::Settings;
use judge::problem::Problem;
use judge::run::{Program, Runner};
use judge::wrong_call;

use crate::report;

pub struct Workspace {
    pub metadata: Metadata,
}

/// A crate in `crates/` that has a binary.
#[derive(Clone, Copy)]
pub struct ProblemCrate<'a> {
    pub name: &'a str,
    pub package: &'a Package,
    pub binary: &'a Target,
}

/// What `test-all` and `bench` need of a problem that is built.
pub struct Opened {
    pub binary: Binary,
    pub limits: StatedLimits,
    pub checker: Checker,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// Quick to build again after an edit.
    Dev,
    /// It behaves as `Release` does and runs more slowly, but a first build takes a third as long.
    Quick,
    Release,
}

/// What [`Profile::Quick`] changes in the dev profile of each crate in `crates/`.
const QUICK: [&str; 5] = [
    "overflow-checks=false",
    "debug-assertions=false",
    "debug=false",
    "incremental=false",
    "codegen-units=1",
];

/// The workbench around the current folder, or else the one that xtask belongs to. A workbench
/// is a workspace whose `crates` folder has gridkit or one of the named problems.
fn find_root(problems: &[String]) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let is_workbench = |dir: &&Path| {
        let has_crate = |name: &str| {
            // A path would replace or leave the `crates` folder.
            !name.contains(['/', '\\', '.'])
                && dir.join("crates").join(name).join("Cargo.toml").is_file()
        };
        dir.join("Cargo.toml").is_file()
            && (has_crate("gridkit") || problems.iter().any(|name| has_crate(name)))
    };
    // Cargo does not rebuild a checkout that was copied or moved, so the path that is compiled in
    // comes after the one that `cargo run` gives, and after the executable's own.
    let given = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
    let places = [here, given, std::env::current_exe().unwrap_or_default()];
    let built_from = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in a folder");
    places
        .iter()
        .flat_map(|place| place.ancestors())
        .find(is_workbench)
        .unwrap_or(built_from)
        .into()
}

/// The binary that `cargo run` starts, or else the one in `src/main.rs`, or else the first.
fn main_binary(package: &Package) -> Option<&Target> {
    package.targets.iter().filter(|target| target.is_bin()).min_by_key(|target| {
        let is_default = package.default_run.as_ref() == Some(&target.name);
        (!is_default, !target.src_path.ends_with("src/main.rs"))
    })
}

impl Workspace {
    /// `problems` are those that the command names.
    pub fn load(problems: &[String]) -> Result<Self> {
        let metadata = MetadataCommand::new().current_dir(find_root(problems)).no_deps().exec()?;
        Ok(Self { metadata })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// A folder inside `target`, made if need be.
    pub fn output_dir(&self, name: &str) -> Result<PathBuf> {
        let dir = self.metadata.target_directory.as_std_path().join(name);
        fs_err::create_dir_all(&dir)?;
        Ok(dir)
    }

    /// The problems with these names, or all of them if none is named.
    pub fn problems(&self, names: &[String]) -> Result<Vec<ProblemCrate<'_>>> {
        if names.is_empty() {
            return Ok(self.all_problems());
        }
        names.iter().unique().map(|name| self.problem(name)).collect()
    }

    pub fn problem(&self, name: &str) -> Result<ProblemCrate<'_>> {
        let all = self.all_problems();
        match all.iter().find(|problem| problem.name == name) {
            Some(problem) => Ok(*problem),
            None => {
                let names = all.iter().map(|problem| problem.name).join(", ");
                wrong_call!("there is no problem {name:?}; the problems are {names}")
            }
        }
    }

    fn crates(&self) -> impl Iterator<Item = &Package> {
        let crates = self.metadata.workspace_root.join("crates");
        let packages = self.metadata.workspace_packages().into_iter();
        packages.filter(move |package| package.manifest_path.starts_with(&crates))
    }

    pub fn all_problems(&self) -> Vec<ProblemCrate<'_>> {
        let problems = self.crates().filter_map(|package| {
            Some(ProblemCrate {
                name: package.name.as_str(),
                package,
                binary: main_binary(package)?,
            })
        });
        problems.sorted_by_key(|problem| problem.name).collect()
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(self.root());
        cargo
    }

    /// Builds a problem's binary and gives its path.
    pub fn build(&self, problem: ProblemCrate, profile: Profile) -> Result<PathBuf> {
        let output = self
            .cargo()
            .args(["build", "--quiet", "--message-format=json-render-diagnostics"])
            .args(self.flags_for(profile))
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

    fn flags_for(&self, profile: Profile) -> Vec<String> {
        match profile {
            Profile::Dev => Vec::new(),
            Profile::Release => vec!["--release".into()],
            Profile::Quick => {
                let settings = self.crates().cartesian_product(QUICK).map(|(package, setting)| {
                    format!("--config=profile.dev.package.{:?}.{setting}", package.name.as_str())
                });
                // With xtask's features, the outside crates that cargo has built for it serve again.
                let members = self.metadata.workspace_packages().into_iter();
                let xtask = members.filter(|package| package.name == "xtask");
                settings.chain(xtask.map(|xtask| format!("--package={}", xtask.id))).collect()
            }
        }
    }

    /// Builds a problem, and asks it what it can do.
    pub fn open(
        &self,
        problem: ProblemCrate,
        profile: Profile,
        runner: &mut Runner,
    ) -> Result<Opened> {
        let Package { metadata, manifest_path, .. } = problem.package;
        let settings = Settings::read(problem.name, metadata, manifest_path.as_str())?;
        settings.warnings.iter().for_each(report::warn);
        let problem = self.open_with(settings, profile, runner)?;
        let binary = problem.binary.context("a crate has a binary")?;
        let checker =
            Checker { comparison: problem.comparison, programs: vec![binary.program.clone()] };
        Ok(Opened { binary, limits: problem.limits, checker })
    }

    pub fn open_with(
        &self,
        settings: Settings,
        profile: Profile,
        runner: &mut Runner,
    ) -> Result<Problem> {
        let executable = self.build(self.problem(&settings.name)?, profile)?;
        // Cargo may rebuild the executable at any time, and cached cases must be this version's.
        let dir = tempfile::tempdir_in(runner.scratch())?.keep();
        let copy = dir.join(executable.file_name().unwrap_or_default());
        fs_err::copy(executable, &copy)?;
        Problem::from_crate(Program::new(copy), settings, runner)
    }

    pub fn fixtures_dir(&self) -> PathBuf {
        self.root().join("fixtures")
    }
}

impl ProblemCrate<'_> {
    pub fn dir(&self) -> &Path {
        self.package.manifest_path.as_std_path().parent().expect("a manifest is in a folder")
    }
}
