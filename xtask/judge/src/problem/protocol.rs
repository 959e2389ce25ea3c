//! The command line of a problem crate's binary. No other module spells its flags.

use std::path::Path;
use std::time::Duration;

use anyhow::{ensure, Result};

use super::Case;
use crate::error::problem_fault;
use crate::files;
use crate::run::{End, Limits, Program, Run, Runner};
use crate::show::{self, MIB};

/// These limits only end a runaway. A shape at `--scale 100` takes hundreds of MiB.
pub const PATIENT: Limits =
    Limits { memory: None, ..Limits::HELPER.within(Duration::from_secs(60)) };

/// The exit code with which a problem refuses an input.
pub const REFUSED: End = End::Exit(1);

/// An optional tool of a problem.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Strict,
    Reference,
    Clean,
    Explain,
    Random,
    Checker,
    Plain,
}

/// A mistake that people make, and the sentences that say how to mend it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub name: String,
    pub text: String,
}

/// What a problem can do besides answering.
#[derive(Clone, Default)]
pub struct Description {
    tools: Vec<Tool>,
    pub shapes: Vec<String>,
    pub extremes: Vec<String>,
    pub mistakes: Vec<Mistake>,
}

/// A problem's binary.
#[derive(Clone)]
pub struct Binary {
    pub name: String,
    pub program: Program,
    pub description: Description,
    /// How `--describe` ended, if the binary does not know that flag.
    pub undescribed: Option<String>,
}

/// An input that the binary can generate.
pub enum Generate<'a> {
    Random { seed: u64, size: u32 },
    Shape { name: &'a str, seed: u64 },
    Scaled { name: &'a str, scale: u32 },
}

impl Tool {
    const ALL: [Self; 7] = [
        Self::Strict,
        Self::Reference,
        Self::Clean,
        Self::Explain,
        Self::Random,
        Self::Checker,
        Self::Plain,
    ];

    /// Its name in `--describe`, which is also the method that adds it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Strict => "strict",
            Self::Reference => "reference",
            Self::Clean => "clean",
            Self::Explain => "explain",
            Self::Random => "random",
            Self::Checker => "checker",
            Self::Plain => "plain",
        }
    }
}

impl Mistake {
    /// Its name without the variant: `depth-first` for `depth-first/2`.
    pub fn family(&self) -> &str {
        self.name.split_once('/').map_or(&self.name, |(family, _)| family)
    }
}

impl Description {
    /// Reads the output of `--describe`. Other lines are ignored, since a binary that does not use
    /// gridkit prints whatever it prints for an empty input.
    fn parse(listing: &str) -> Self {
        let mut description = Self::default();
        for (kind, rest) in listing.lines().filter_map(|line| line.split_once(' ')) {
            match kind {
                "tool" => {
                    description.tools.extend(Tool::ALL.iter().find(|tool| tool.name() == rest))
                }
                "shape" => description.shapes.push(rest.into()),
                "extreme" => description.extremes.push(rest.into()),
                "mistake" => {
                    let (name, text) = rest.split_once(' ').unwrap_or((rest, ""));
                    description.mistakes.push(Mistake { name: name.into(), text: text.into() });
                }
                _ => {}
            }
        }
        description
    }

    fn is_empty(&self) -> bool {
        self.tools.is_empty() && self.shapes.is_empty() && self.extremes.is_empty()
    }
}

impl Generate<'_> {
    pub fn args(&self) -> Vec<String> {
        let rest = match *self {
            Self::Random { seed, size } => [format!("--seed={seed}"), format!("--size={size}")],
            Self::Shape { name, seed } => [name.into(), format!("--seed={seed}")],
            Self::Scaled { name, scale } => [name.into(), format!("--scale={scale}")],
        };
        std::iter::once("--generate".into()).chain(rest).collect()
    }
}

impl Binary {
    /// Asks a binary what it can do.
    pub fn describe(name: &str, program: Program, runner: &mut Runner) -> Result<Self> {
        // A binary without gridkit ignores the flag, and may run away on an empty input.
        let limits = Limits { output: 64 * MIB, ..Limits::HELPER.within(Duration::from_secs(5)) };
        let run = runner.run_on_text(&program.with(["--describe"]), b"", limits)?;
        let binary = Self {
            name: name.into(),
            program,
            description: Description::parse(&run.said()),
            undescribed: (!run.succeeded()).then(|| run.ending()),
        };
        // Half a list would drop cases in silence.
        if !run.succeeded() && !binary.description.is_empty() {
            problem_fault!("{}", binary.failure("--describe", &run));
        }
        Ok(binary)
    }

    pub fn has(&self, tool: Tool) -> bool {
        self.description.tools.contains(&tool)
    }

    /// What to do about a missing method of `Problem`.
    pub fn advice(&self, method: &str) -> String {
        format!("add `.{method}(...)` to {}'s `Problem` (see docs/adding-a-problem.md)", self.name)
    }

    /// The program, with a flag for each of these tools that it has.
    pub fn using(&self, tools: &[Tool]) -> Program {
        let available = tools.iter().filter(|&&tool| self.has(tool));
        self.program.with(available.map(|tool| format!("--{}", tool.name())))
    }

    pub fn generate(&self, runner: &mut Runner, request: &Generate) -> Result<Vec<u8>> {
        self.output(runner, &request.args())
    }

    /// The small inputs that tell the known mistakes apart.
    pub fn probes(&self, runner: &mut Runner) -> Result<Vec<Vec<u8>>> {
        let listing = self.output(runner, &["--probes".into()])?;
        Ok(listing
            .split_inclusive(|&byte| byte == 0)
            .map(|probe| probe[..probe.len() - 1].into())
            .collect())
    }

    /// What a solver with this mistake prints, unless it fails or is slow.
    pub(crate) fn mistaken_answer(
        &self,
        runner: &mut Runner,
        mistake: &Mistake,
        input: &[u8],
    ) -> Result<Option<Vec<u8>>> {
        let program = self.program.with(["--mistake", &mistake.name]);
        let run = runner.run_on_text(&program, input, Limits::new(Duration::from_secs(1), None))?;
        Ok(run.succeeded().then_some(run.stdout))
    }

    /// A picture of why the answer is what it is.
    pub(crate) fn explain(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
        if !self.has(Tool::Explain) {
            return Ok(None);
        }
        let run =
            runner.run_on_text(&self.using(&[Tool::Reference, Tool::Explain]), input, PATIENT)?;
        Ok(run.succeeded().then(|| run.said()))
    }

    /// A file's input in the judge's form, or why the judge would never pose it. A file that does
    /// not even parse is an error.
    pub(crate) fn read(&self, runner: &mut Runner, path: &Path) -> Result<Result<Vec<u8>, String>> {
        if self.has(Tool::Clean) || self.has(Tool::Strict) {
            let run = runner.run(&self.using(&[Tool::Strict, Tool::Clean]), path, PATIENT)?;
            if run.end == REFUSED {
                let reason = run.stderr.trim_start_matches("error: ").trim_end();
                let lenient = runner.run(&self.using(&[Tool::Clean]), path, PATIENT)?;
                let quoted = show::quote(reason);
                ensure!(lenient.end != REFUSED, "{} does not parse:\n{quoted}", show::path(path));
                return Ok(Err(reason.into()));
            }
            if self.has(Tool::Clean) && run.succeeded() {
                return Ok(Ok(run.stdout));
            }
        }
        Ok(Ok(files::with_plain_line_ends(files::read_decoded(path)?)))
    }

    /// Whether the binary reads this file only after rewriting a form that a bundle refuses.
    pub fn has_rare_form(&self, runner: &mut Runner, input: &Path) -> Result<bool> {
        let run = runner.run(&self.program.with(["--form"]), input, PATIENT)?;
        Ok(run.succeeded() && run.said().trim_end() == "rare")
    }

    fn failure(&self, flags: &str, run: &Run) -> String {
        let call = format!("{} {flags}", self.name);
        format!("`{}` failed ({}):\n{}", call.trim_end(), run.ending(), show::quote(&run.stderr))
    }

    fn output(&self, runner: &mut Runner, args: &[String]) -> Result<Vec<u8>> {
        let run = runner.run_on_text(&self.program.with(args), b"", PATIENT)?;
        if !run.succeeded() {
            problem_fault!("{}", self.failure(&args.join(" "), &run));
        }
        Ok(run.stdout)
    }
}

/// The complaint of a problem's checker, if it has one.
pub fn check(
    runner: &mut Runner,
    program: &Program,
    Case { input, answer, .. }: &Case,
    output: &[u8],
) -> Result<Option<String>> {
    let files = [runner.write("output", output)?, runner.write("answer", answer)?];
    let run = runner.run_on_text(&program.with(["--check"]).with(files), input, PATIENT)?;
    let said = run.said();
    match said.strip_prefix("wrong:") {
        Some(reason) if run.succeeded() => Ok(Some(reason.trim().into())),
        None if run.succeeded() && said.trim_end() == "right" => Ok(None),
        _ => problem_fault!("the checker failed ({}):\n{}", run.ending(), show::quote(&run.stderr)),
    }
}
