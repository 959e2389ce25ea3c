//! What stands in for the workspace: the built-in problems, and the user's own folders.

use std::path::PathBuf;

use anyhow::{Context, Result};
use judge::problem::package::Package;
use judge::problem::settings::Settings;
use judge::run::{Program, Runner};
use judge::{files, wrong_call};
use judging::{Listed, Workbench};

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

    fn package(&self, settings: Settings, runner: &mut Runner) -> Result<Package> {
        let name = &settings.name;
        let unpacked = runner.scratch().join("fixtures");
        files::create_dir(&unpacked)?;
        let problem = built_in::named(name).expect("it is listed");
        problem.fixtures.extract(&unpacked).context("cannot unpack the fixtures")?;
        let fixtures = vec![self.fixtures_dir().join(name), unpacked];
        Package::open(built_in::program(name)?, settings, fixtures, runner)
    }

    fn solver(&self, name: &str, freestanding: bool) -> Result<Program> {
        if freestanding {
            wrong_call!(
                "only the workbench makes bundles: cargo xtask judge {name} --freestanding"
            );
        }
        built_in::program(name)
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
