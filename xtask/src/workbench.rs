//! What `cargo xtask judge` takes from the workspace.

use std::path::PathBuf;

use anyhow::Result;
use judge::problem::package::Package;
use judge::problem::settings::Settings;
use judge::run::{Program, Runner};
use judging::{Listed, Workbench};

use crate::bundle::{self, Compiler};
use crate::workspace::{Problem, Profile, Workspace};

impl Workbench for Workspace {
    fn listed(&self) -> Vec<Listed> {
        let listed = |Problem { name, package, .. }| Listed {
            name: name.into(),
            metadata: package.metadata.clone(),
            manifest: package.manifest_path.to_string(),
        };
        self.all_problems().into_iter().map(listed).collect()
    }

    fn package(&self, settings: Settings, runner: &mut Runner) -> Result<Package> {
        self.open_with(settings, Profile::Quick, runner)
    }

    fn solver(&self, name: &str, freestanding: bool) -> Result<Program> {
        let make = if freestanding { bundle::make_freestanding } else { bundle::make };
        Ok(Program::new(make(self, self.problem(name)?, &Compiler::default())?.executable))
    }

    fn cache_dir(&self) -> Result<PathBuf> {
        self.output_dir("judge")
    }

    fn fixtures_dir(&self) -> PathBuf {
        Workspace::fixtures_dir(self)
    }
}
