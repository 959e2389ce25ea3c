//! A problem's own command line, as the source of inputs and answers.

use std::path::Path;
use std::time::Duration;

use anyhow::{bail, ensure, Result};

use crate::files;
use crate::report::{self, MIB};
use crate::runner::{End, Limits, Program, Run, Runner};
use crate::workspace::{Problem, Workspace};

const PATIENT: Limits = Limits { time: Duration::from_secs(60), memory: None, output: 1024 * MIB };

/// After this long the reference solver gives way to the tuned one.
const REFERENCE: Limits = Limits::new(Duration::from_millis(400), None);

#[derive(Clone)]
pub struct Tools {
    name: String,
    program: Program,
    tools: Vec<String>,
    pub shapes: Vec<String>,
    /// The length of the shortest input on which the reference solver was too slow.
    too_long: usize,
}

impl Tools {
    /// Builds the problem and asks what it can do. A plain binary can do nothing but answer.
    pub fn of(workspace: &Workspace, problem: Problem, runner: &mut Runner) -> Result<Self> {
        let program = Program::new(workspace.build(problem)?);
        let limits = Limits::new(Duration::from_secs(5), None);
        let listing = runner.run_on_text(&program.with(["--describe"]), "", limits)?.stdout;
        let listed = |kind: &str| {
            listing.lines().filter_map(|line| line.strip_prefix(kind)).map(String::from).collect()
        };
        Ok(Self {
            name: problem.name.into(),
            program,
            tools: listed("tool "),
            shapes: listed("shape "),
            too_long: usize::MAX,
        })
    }

    pub fn has(&self, tool: &str) -> bool {
        self.tools.iter().any(|own| own == tool) || tool == "shapes" && !self.shapes.is_empty()
    }

    /// What to do about a tool that the problem lacks.
    pub fn advice(&self, tool: &str) -> String {
        format!("add `.{tool}(...)` to {}'s `Problem` (see docs/adding-a-problem.md)", self.name)
    }

    pub fn generate(&self, runner: &mut Runner, args: &[String]) -> Result<String> {
        let run = runner.run_on_text(&self.program.with(["--generate"]).with(args), "", PATIENT)?;
        ensure!(run.succeeded(), self.failure(&format!("--generate {}", args.join(" ")), &run));
        Ok(run.stdout)
    }

    /// A stored input as the judge would write it, or `None` if the judge's rules exclude it.
    pub fn clean(&self, runner: &mut Runner, input: &Path) -> Result<Option<String>> {
        if self.has("strict") || self.has("clean") {
            let run = runner.run(&self.with_flags(&["strict", "clean"]), input, PATIENT)?;
            if self.has("strict") && run.end == End::Exit(1) {
                return Ok(None);
            }
            if self.has("clean") && run.succeeded() {
                return Ok(Some(run.stdout));
            }
        }
        Ok(Some(files::read_text(input)?.replace("\r\n", "\n")))
    }

    /// The right answer, or why the problem does not accept the input.
    pub fn answer(&mut self, runner: &mut Runner, input: &str) -> Result<Result<String, String>> {
        let mut literal = None;
        if self.has("reference") && input.len() < self.too_long {
            let run =
                runner.run_on_text(&self.with_flags(&["strict", "reference"]), input, REFERENCE)?;
            if run.end == End::OverTime {
                self.too_long = input.len()
            } else {
                literal = Some(run)
            }
        }
        let run = literal.map_or_else(
            || runner.run_on_text(&self.with_flags(&["strict"]), input, PATIENT),
            Ok,
        )?;
        Ok(if run.succeeded() { Ok(run.stdout) } else { Err(self.failure("", &run)) })
    }

    /// A generated input with its answer.
    pub fn case(&mut self, runner: &mut Runner, args: &[String]) -> Result<(String, String)> {
        let input = self.generate(runner, args)?;
        match self.answer(runner, &input)? {
            Ok(answer) => Ok((input, answer)),
            Err(why) => bail!(
                "the input from `{} --generate {}` has no answer: {why}",
                self.name,
                args.join(" ")
            ),
        }
    }

    pub fn explain(&self, runner: &mut Runner, input: &str) -> Result<Option<String>> {
        if !self.has("explain") {
            return Ok(None);
        }
        let run =
            runner.run_on_text(&self.with_flags(&["reference", "explain"]), input, PATIENT)?;
        Ok(run.succeeded().then_some(run.stdout))
    }

    /// The program, with a flag for each of these tools that it has.
    fn with_flags(&self, tools: &[&str]) -> Program {
        self.program
            .with(tools.iter().filter(|tool| self.has(tool)).map(|tool| format!("--{tool}")))
    }

    fn failure(&self, flags: &str, run: &Run) -> String {
        let call = format!("{} {flags}", self.name);
        format!("`{}` failed ({}):\n{}", call.trim_end(), run.ending(), report::quote(&run.stderr))
    }
}
