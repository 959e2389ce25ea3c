//! Reads a problem crate. Its one binary plays every role, each with a flag.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridkit::local::compare::Rule;

use super::fixtures::{self, Expected};
use super::protocol::{Binary, Tool};
use super::settings::Settings;
use super::{
    Code, Comparison, ExitCode, Fixed, Generator, Helper, Kind, Problem, RightSolution, Stored,
    Validator,
};
use crate::run::{Program, Runner};
use crate::{files, show};

/// After this long on one input, the reference solver gives way to the tuned one.
const PATIENCE: Duration = Duration::from_secs(2);

impl Problem {
    pub fn from_crate(program: Program, settings: Settings, runner: &mut Runner) -> Result<Self> {
        let Settings { name, limits, tolerance, warnings } = settings;
        let fingerprint = files::hash_file(program.path())?;
        let binary = Binary::describe(&name, program, runner)?;
        let helper = |name: &str, tools: &[Tool]| Helper {
            name: name.into(),
            code: Code::Ready { program: binary.using(tools), fingerprint },
        };
        let itself = helper(&name, &[]);
        let mut problem = Self {
            id: name.clone(),
            name,
            limits,
            warnings,
            must_be_sound: true,
            ..Self::default()
        };

        if binary.has(Tool::Reference) {
            let helper = helper("the reference solver", &[Tool::Reference]);
            problem.right_solutions.push(RightSolution {
                helper,
                is_trusted: true,
                patience: Some(PATIENCE),
            });
        }
        let tuned = helper("the tuned solver", &[]);
        problem.right_solutions.push(RightSolution {
            helper: tuned,
            is_trusted: false,
            patience: None,
        });
        if binary.has(Tool::Strict) {
            let helper = helper("--strict", &[Tool::Strict, Tool::Clean]);
            problem.validators.push(Validator {
                helper,
                args: Vec::new(),
                verdict: ExitCode::IllegalIf(1),
            });
        }
        if binary.has(Tool::Random) {
            problem.generators.push(Generator { helper: itself.clone(), takes_a_size: true });
        }
        let listed = &binary.description;
        for (kind, names) in [(Kind::Shape, &listed.shapes), (Kind::Extreme, &listed.extremes)] {
            let shape = |name: &String| Fixed {
                helper: itself.clone(),
                kind,
                shape: Some(name.clone()),
                answer: None,
            };
            problem.fixed.extend(names.iter().map(shape));
        }
        problem.comparison = Comparison::Text(Rule { tolerance, joins_lines: false });
        if binary.has(Tool::Checker) {
            (problem.comparison, problem.checkers) = (Comparison::CrateChecker, vec![itself]);
        }
        problem.binary = Some(binary);
        Ok(problem)
    }

    /// Adds the fixtures in a folder, but none whose name it has already.
    pub fn add_fixtures(&mut self, dir: &Path) -> Result<()> {
        self.warnings.extend(fixtures::strays(dir)?);
        for fixture in fixtures::list(dir)? {
            let label = format!("the fixture {}", show::escape(&fixture.name));
            if self.stored.iter().all(|stored| stored.label != label) {
                let is_refused = matches!(fixture.expected()?, Expected::Refusal(_));
                self.stored.push(Stored {
                    label,
                    answer: (!is_refused).then(|| fixture.input.with_extension("out")),
                    input: Some(fixture.input),
                    checker_flags: None,
                    skipped: is_refused.then_some("a refusal is expected"),
                });
            }
        }
        Ok(())
    }
}

impl Binary {
    /// What a verdict loses by each tool that the binary lacks.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let losses = [
            (self.has(Tool::Random), "random", "no random cases are tried"),
            (!self.description.shapes.is_empty(), "shapes", "no full-size cases are tried"),
            (
                self.has(Tool::Reference),
                "reference",
                "the answers come from the tuned solver alone",
            ),
            (
                self.has(Tool::Strict),
                "strict",
                "cases are not checked against the judge's limits, nor shrunk",
            ),
        ];
        let losses = losses.iter().filter(|(is_present, ..)| !is_present);
        let losses = losses.map(|(_, method, loss)| format!("{loss}; {}", self.advice(method)));
        let failure =
            |ending| format!("`{} --describe` failed ({ending}), so it has no tools", self.name);
        self.undescribed.iter().map(failure).chain(losses).collect()
    }
}
