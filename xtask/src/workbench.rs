//! What `cargo xtask judge` takes from the workspace.

use std::path::PathBuf;

use anyhow::Result;
use judge::problem::settings::Settings;
use judge::problem::Problem;
use judge::run::{Program, Runner};
use judge::{Solution, Source};
use verdict::{Args, Listed, Workbench};

use crate::bundle::{self, Compiler, Form};
use crate::workspace::{ProblemCrate, Profile, Workspace};

impl Workbench for Workspace {
    fn listed(&self) -> Vec<Listed> {
        let listed = |ProblemCrate { name, package, .. }| Listed {
            name: name.into(),
            metadata: package.metadata.clone(),
            manifest: package.manifest_path.to_string(),
        };
        self.all_problems().into_iter().map(listed).collect()
    }

    fn problem(&self, settings: Settings, runner: &mut Runner) -> Result<Problem> {
        let mut problem = self.open_with(settings, Profile::Quick, runner)?;
        problem.add_fixtures(&self.fixtures_dir().join(&problem.name))?;
        Ok(problem)
    }

    fn solver(&self, name: &str, args: &Args) -> Result<Solution> {
        let form = if args.freestanding { Form::Freestanding } else { Form::Portable };
        let bundle = bundle::make(self, self.problem(name)?, &Compiler::default(), form)?;
        let source = match args.debug || !args.flags.is_empty() {
            true => Source::File(bundle.path, None),
            false => Source::Ready(Program::new(bundle.executable)),
        };
        let relocate = move |message: &str| bundle.source_map.relocate(message);
        Ok(Solution { name: None, source, relocate: Some(Box::new(relocate)) })
    }

    fn cache_dir(&self) -> Result<PathBuf> {
        self.output_dir("judge")
    }

    fn fixtures_dir(&self) -> PathBuf {
        Workspace::fixtures_dir(self)
    }
}
