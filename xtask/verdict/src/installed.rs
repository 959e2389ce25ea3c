//! What stands in for the workspace: the built-in problems, and the user's own folders.

use std::path::PathBuf;

use anyhow::{Context, Result};
use judge::problem::settings::Settings;
use judge::problem::Problem;
use judge::run::Runner;
use judge::{wrong_call, Solution, Source};
use verdict::{Args, Listed, Workbench};

use crate::built_in::{self, BuiltIn, PROBLEMS};

pub struct Installed;

impl Workbench for Installed {
    fn listed(&self) -> Vec<Listed> {
        let listed = |problem: &BuiltIn| {
            let manifest: serde_json::Value =
                toml::from_str(problem.manifest).expect("cargo has read it");
            let metadata = manifest["package"]["metadata"].clone();
            Listed { name: problem.name.into(), metadata, manifest: "Cargo.toml".into() }
        };
        PROBLEMS.iter().map(listed).collect()
    }

    fn problem(&self, settings: Settings, runner: &mut Runner) -> Result<Problem> {
        let name = settings.name.clone();
        let unpacked = runner.scratch().join(&name);
        fs_err::create_dir_all(&unpacked)?;
        let fixtures = &built_in::named(&name).expect("it is listed").fixtures;
        fixtures.extract(&unpacked).context("cannot unpack the fixtures")?;

        let mut problem = Problem::from_crate(built_in::program(&name)?, settings, runner)?;
        problem.add_fixtures(&self.fixtures_dir().join(&name))?;
        problem.add_fixtures(&unpacked)?;
        Ok(problem)
    }

    fn solver(&self, name: &str, args: &Args) -> Result<Solution> {
        if args.freestanding || args.debug || !args.flags.is_empty() {
            wrong_call!("only the workbench builds {name} in another way: use `cargo xtask judge`");
        }
        Ok(Solution { name: None, source: Source::Ready(built_in::program(name)?), relocate: None })
    }

    fn cache_dir(&self) -> Result<PathBuf> {
        // The cache removes its oldest files, so it has a folder of its own.
        let chosen = std::env::var_os("VERDICT_CACHE").filter(|dir| !dir.is_empty());
        let dir = chosen.map(PathBuf::from).or_else(dirs::cache_dir);
        let dir = dir.context("there is no cache folder: name one with VERDICT_CACHE")?;
        Ok(std::path::absolute(dir)?.join("verdict"))
    }

    fn fixtures_dir(&self) -> PathBuf {
        "fixtures".into()
    }
}
