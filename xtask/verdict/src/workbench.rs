//! Where the problems that have names come from: a workspace, or `verdict` itself.

use std::path::PathBuf;

use anyhow::Result;
use judge::problem::settings::Settings;
use judge::problem::Problem;
use judge::run::Runner;
use judge::Solution;

use crate::args::Args;

pub trait Workbench: Sync {
    fn listed(&self) -> Vec<Listed>;

    /// Builds a listed problem, and gives it its fixtures.
    fn problem(&self, settings: Settings, runner: &mut Runner) -> Result<Problem>;

    /// A listed problem's own solution.
    fn solver(&self, name: &str, args: &Args) -> Result<Solution>;

    fn cache_dir(&self) -> Result<PathBuf>;

    /// Where `--save` keeps cases.
    fn fixtures_dir(&self) -> PathBuf;
}

pub struct Listed {
    pub name: String,
    /// `[package.metadata]` of its manifest.
    pub metadata: serde_json::Value,
    /// How a message names the manifest.
    pub manifest: String,
}
