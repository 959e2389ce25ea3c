//! A problem that is a crate: its binary gives the inputs and the answers.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{bail, Result};
use itertools::Itertools;

use crate::error::problem_fault;
use crate::problem::compare::{Comparison, Rule};
use crate::problem::fixtures::{self, Expected};
use crate::problem::protocol::{Binary, Generate, Mistake, Tool, PATIENT, REFUSED};
use crate::problem::settings::Settings;
use crate::problem::{
    case_seed, Case, Effort, Kind, Plan, Planned, Problem, Recipe, Refusal, Skipped,
};
use crate::program::language::StatedLimits;
use crate::run::{End, Program, Run, Runner};
use crate::{files, show};

pub struct Package {
    pub binary: Binary,
    settings: Settings,
    fixtures: Vec<PathBuf>,
    comparison: Comparison,
    fingerprint: u64,
    thorough: Patience,
    quick: Patience,
}

/// When the reference solver gives way to the tuned one.
struct Patience {
    /// The most time for one input.
    time: Duration,
    /// It is not asked about an input once it has been too slow on this many that were no longer.
    most_timeouts: usize,
    /// The length of each input on which it was too slow.
    timeouts: Mutex<Vec<usize>>,
}

impl Package {
    /// Of several fixtures with one name, the one in the first of `fixtures` counts.
    pub fn open(
        program: Program,
        settings: Settings,
        fixtures: Vec<PathBuf>,
        runner: &mut Runner,
    ) -> Result<Self> {
        let fingerprint = plumbing::hash_bytes(&fs_err::read(program.path())?);
        let binary = Binary::describe(&settings.name, program, runner)?;
        let comparison = match settings.tolerance {
            _ if binary.has(Tool::Checker) => Comparison::CrateChecker(binary.program.clone()),
            tolerance => Comparison::Text(Rule { tolerance, joins_lines: false }),
        };
        Ok(Self {
            binary,
            settings,
            fixtures,
            comparison,
            fingerprint,
            thorough: Patience::new(Duration::from_secs(2), 12),
            quick: Patience::new(Duration::from_millis(200), 1),
        })
    }

    fn warnings(&self) -> Result<Vec<String>> {
        let binary = &self.binary;
        let mut warnings = Vec::new();
        for dir in &self.fixtures {
            warnings.extend(fixtures::strays(dir)?);
        }
        if let Some(ending) = &binary.undescribed {
            let name = &binary.name;
            warnings.push(format!("`{name} --describe` failed ({ending}), so it has no tools"));
        }
        let losses = [
            (binary.has(Tool::Random), "random", "no random cases are tried"),
            (!binary.description.shapes.is_empty(), "shapes", "no full-size cases are tried"),
            (
                binary.has(Tool::Reference),
                "reference",
                "the answers come from the tuned solver alone",
            ),
            (
                binary.has(Tool::Strict),
                "strict",
                "cases are not checked against the judge's limits, nor shrunk",
            ),
        ];
        for (_, method, loss) in losses.iter().filter(|(present, ..)| !present) {
            warnings.push(format!("{loss}; {}", binary.advice(method)));
        }
        Ok(warnings)
    }

    fn generated(&self, kind: Kind, noun: &str, request: Generate) -> Planned {
        let args = request.args();
        let label = format!("{noun} ({})", args.join(" "));
        Planned::new(kind, label, Recipe::Generator(self.binary.program.with(args)))
    }

    /// The reference solver's run, unless it is too slow for this input.
    fn ask_reference(
        &self,
        runner: &mut Runner,
        input: &[u8],
        effort: Effort,
    ) -> Result<Option<Run>> {
        let patience = if effort == Effort::Thorough { &self.thorough } else { &self.quick };
        let timeouts = || patience.timeouts.lock().expect("no holder panics");
        let earlier = timeouts().iter().filter(|&&length| length <= input.len()).count();
        if !self.binary.has(Tool::Reference) || earlier >= patience.most_timeouts {
            return Ok(None);
        }
        let program = self.binary.using(&[Tool::Strict, Tool::Reference]);
        let run = runner.run_on_text(&program, input, PATIENT.within(patience.time))?;
        if run.end == End::OverTime {
            timeouts().push(input.len());
            return Ok(None);
        }
        Ok(Some(run))
    }
}

impl Patience {
    fn new(time: Duration, most_timeouts: usize) -> Self {
        Self { time, most_timeouts, timeouts: Mutex::default() }
    }
}

impl Problem for Package {
    fn limits(&self) -> StatedLimits {
        self.settings.limits
    }

    fn doubts(&self) -> Vec<String> {
        self.settings.warnings.clone()
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn legality(&self) -> u64 {
        // The solver is in the same binary, and mending it should not lose the failing input.
        if self.validates() {
            0
        } else {
            self.fingerprint
        }
    }

    /// Fixtures, then random cases from small to large, then shapes, then extremes.
    fn plan(&self, count: u32, seed: u64) -> Result<Plan> {
        let mut plan = Plan { warnings: self.warnings()?, ..Plan::default() };
        let all: Vec<_> = self.fixtures.iter().map(|dir| fixtures::list(dir)).try_collect()?;
        for fixture in all.into_iter().flatten().unique_by(|fixture| fixture.name.clone()) {
            let label = format!("the fixture {}", show::escape(&fixture.name));
            match fixture.expected()? {
                Expected::Refusal(_) => {
                    plan.skipped.push(Skipped { label, reason: "a refusal is expected".into() })
                }
                Expected::Answer(_) => plan.cases.push(Planned {
                    stored_answer: Some(fixture.input.with_extension("out")),
                    ..Planned::new(Kind::Stored, label, Recipe::File(fixture.input))
                }),
            }
        }
        for index in (0..count).filter(|_| self.binary.has(Tool::Random)) {
            let request =
                Generate::Random { seed: case_seed(seed, index), size: size(index, count) };
            plan.cases.push(self.generated(Kind::Random, "a random case", request));
        }
        for name in &self.binary.description.shapes {
            let request = Generate::Shape { name, seed };
            plan.cases.push(self.generated(Kind::Shape, "a full-size case", request));
        }
        for name in &self.binary.description.extremes {
            let request = Generate::Shape { name, seed };
            plan.cases.push(self.generated(Kind::Extreme, "a case at the limits", request));
        }
        Ok(plan)
    }

    fn load(&self, runner: &mut Runner, planned: &Planned) -> Result<Result<Case, String>> {
        let input = match &planned.recipe {
            Recipe::Grown(_) => unreachable!("a crate makes its own full-size cases"),
            Recipe::Ready(case) => return Ok(Ok(case.clone())),
            Recipe::File(path) => match self.read(runner, path)? {
                Ok(input) => input,
                Err(Refusal::Illegal(reason)) => return Ok(Err(reason)),
                Err(Refusal::Unreadable(reason)) => {
                    bail!("{} does not parse:\n{}", show::path(path), show::quote(&reason))
                }
            },
            Recipe::Generator(program) => {
                let run = runner.run_on_text(program, b"", PATIENT)?;
                if !run.succeeded() {
                    problem_fault!("for {}, {}", planned.label, self.binary.failure("", &run));
                }
                run.stdout
            }
        };
        if let Some(path) = &planned.stored_answer {
            return Ok(Ok(Case {
                input,
                answer: files::read_decoded(path)?,
                from_tuned_solver: false,
            }));
        }
        match self.pose(runner, &input, Effort::Thorough)? {
            Ok(case) => Ok(Ok(case)),
            Err(refusal) => {
                problem_fault!(
                    "{} has no answer:\n{}",
                    planned.label,
                    show::quote(refusal.reason())
                )
            }
        }
    }

    fn validates(&self) -> bool {
        self.binary.has(Tool::Strict)
    }

    fn read(&self, runner: &mut Runner, path: &Path) -> Result<Result<Vec<u8>, Refusal>> {
        let has_clean = self.binary.has(Tool::Clean);
        if has_clean || self.validates() {
            let run =
                runner.run(&self.binary.using(&[Tool::Strict, Tool::Clean]), path, PATIENT)?;
            if run.end == REFUSED {
                let lenient = runner.run(&self.binary.using(&[Tool::Clean]), path, PATIENT)?;
                let refusal =
                    if lenient.end == REFUSED { Refusal::Unreadable } else { Refusal::Illegal };
                return Ok(Err(refusal(reason_of(&run))));
            }
            if has_clean && run.succeeded() {
                return Ok(Ok(run.stdout));
            }
        }
        Ok(Ok(files::with_plain_line_ends(&files::read_decoded(path)?)))
    }

    fn pose(
        &self,
        runner: &mut Runner,
        input: &[u8],
        effort: Effort,
    ) -> Result<Result<Case, Refusal>> {
        let literal = self.ask_reference(runner, input, effort)?;
        let from_tuned_solver = literal.is_none();
        let run = match literal {
            Some(run) => run,
            None => runner.run_on_text(&self.binary.using(&[Tool::Strict]), input, PATIENT)?,
        };
        match run.end {
            End::Exit(0) => {
                Ok(Ok(Case { input: input.into(), answer: run.stdout, from_tuned_solver }))
            }
            REFUSED => Ok(Err(Refusal::Illegal(reason_of(&run)))),
            _ => problem_fault!("{}", self.binary.failure("", &run)),
        }
    }

    fn comparison(&self) -> &Comparison {
        &self.comparison
    }

    fn explain(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
        if !self.binary.has(Tool::Explain) {
            return Ok(None);
        }
        let program = self.binary.using(&[Tool::Reference, Tool::Explain]);
        let run = runner.run_on_text(&program, input, PATIENT)?;
        Ok(run.succeeded().then(|| run.said()))
    }

    fn mistakes(&self) -> &[Mistake] {
        &self.binary.description.mistakes
    }

    fn mistaken_answer(
        &self,
        runner: &mut Runner,
        mistake: &Mistake,
        input: &[u8],
    ) -> Result<Option<Vec<u8>>> {
        self.binary.mistaken_answer(runner, mistake, input)
    }

    fn probes(&self, runner: &mut Runner) -> Result<Vec<Vec<u8>>> {
        self.binary.probes(runner)
    }
}

/// The size of a random case. It grows from 3 to 100, and half of the cases have 10 or less, since
/// most faults show in small ones.
fn size(index: u32, count: u32) -> u32 {
    const SMALLEST: f64 = 3.0;
    const LARGEST: f64 = 100.0;
    let progress = f64::from(index) / f64::from(count);
    (SMALLEST * (LARGEST / SMALLEST).powf(progress.powf(1.5))).round() as u32
}

fn reason_of(refusal: &Run) -> String {
    refusal.stderr.trim_start_matches("error: ").trim_end().into()
}
