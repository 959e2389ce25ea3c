//! Asks a problem's own programs: is this input legal, and what is its answer?

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::build::helpers::{Helpers, Variant};
use crate::build::Built;
use crate::check::{self, Checker};
use crate::error::{unusable, usable, Unusable};
use crate::problem::{Case, Helper, Problem, Validator};
use crate::run::{End, Limits, Run, Runner};
use crate::show::{self, MIB};
use crate::{files, ProblemFault};

/// A random case that takes longer to print is a seed on which its generator hangs.
const LONGEST_RANDOM_CASE: Duration = Duration::from_secs(5);
const PATIENCE_IN_A_HURRY: Duration = Duration::from_millis(200);
/// A brute force is not asked about an input once it has been too slow on this many that were no
/// longer. In a hurry, one is enough.
const MOST_TIMEOUTS: usize = 3;
const LARGEST_SAMPLE: usize = 256 << 10;

pub struct Oracle<'a> {
    pub problem: &'a Problem,
    pub helpers: Helpers<'a>,
    pub checker: Checker,
    /// The length of each input on which a brute force was too slow, and how long it was given.
    timeouts: Mutex<Vec<(usize, Effort)>>,
}

/// How long to wait for a right solution.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// For a case that a verdict rests on.
    Thorough,
    /// For one of the many inputs that shrinking tries.
    InAHurry,
    /// For a case that is fair only if a right solution keeps the problem's limits on it.
    WithinLimits,
}

impl<'a> Oracle<'a> {
    pub fn new(problem: &'a Problem, helpers: Helpers<'a>, runner: &mut Runner) -> Result<Self> {
        let build =
            |helper| helpers.get(runner, helper, Variant::Plain).map(|built| built.program.clone());
        let programs = problem.checkers.iter().map(build).try_collect().map_err(ProblemFault)?;
        let checker = Checker { comparison: problem.comparison, programs };
        Ok(Self { problem, helpers, checker, timeouts: Mutex::default() })
    }

    /// One of the problem's programs. If it cannot be built, its cases are unusable.
    pub fn program(&self, runner: &mut Runner, helper: &Helper) -> Result<Arc<Built>> {
        Ok(self.helpers.get(runner, helper, Variant::Plain).map_err(Unusable)?)
    }

    /// The fingerprint of one of the problem's programs, unless it cannot be built.
    pub fn fingerprint(&self, runner: &mut Runner, helper: &Helper) -> Option<u64> {
        Some(self.program(runner, helper).ok()?.fingerprint)
    }

    /// The first right solution from this index on that can be built, with its index.
    pub fn reference(&self, runner: &mut Runner, from: usize) -> Result<(usize, Arc<Built>)> {
        let mut first_error = None;
        for (index, right) in self.problem.right_solutions.iter().enumerate().skip(from) {
            match self.helpers.get(runner, &right.helper, Variant::Plain) {
                Ok(built) => return Ok((index, built)),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        unusable!("{}", first_error.unwrap_or("there is no right solution".into()))
    }

    /// A number that changes with each program that checks or answers an input.
    pub fn version(&self, runner: &mut Runner) -> u64 {
        let reference =
            self.reference(runner, 0).ok().map(|(index, built)| (index, built.fingerprint));
        let of_validator = |validator: &'a Validator| {
            Some((self.fingerprint(runner, &validator.helper)?, &validator.args))
        };
        files::hash((reference, self.problem.validators.iter().map(of_validator).collect_vec()))
    }

    pub fn generate(
        &self,
        runner: &mut Runner,
        generator: &Helper,
        args: &[String],
    ) -> Result<Vec<u8>> {
        let is_seeded = args.len() == 1;
        let limits =
            if is_seeded { Limits::HELPER.within(LONGEST_RANDOM_CASE) } else { Limits::HELPER };
        let run = self.program(runner, generator)?.run(runner, args, b"", limits)?;
        if !run.succeeded() {
            unusable!("{}", failure(&generator.name, &run));
        }
        Ok(run.stdout)
    }

    /// A validator's complaint, if one has any.
    pub fn complaint(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
        for Validator { helper, args, verdict } in &self.problem.validators {
            let built = self.helpers.get(runner, helper, Variant::Plain).map_err(ProblemFault)?;
            let run = built.run(runner, args, input, Limits::HELPER)?;
            match &run.end {
                end if verdict.accepts(end) => {}
                // A validator may also refuse with a failed `assert`.
                End::Signal(signal) if signal != "SIGABRT" => {
                    unusable!("{}", failure(&helper.name, &run))
                }
                End::Exit(_) | End::Signal(_) => {
                    return Ok(Some(format!("{} refuses it: {}", helper.name, run.stderr.trim())))
                }
                _ => unusable!("{}", failure(&helper.name, &run)),
            }
        }
        Ok(None)
    }

    /// The text if it is legal, or else the same without what editors add or leave out.
    pub fn legal_form(&self, runner: &mut Runner, text: Vec<u8>) -> Result<Vec<u8>> {
        let text = files::with_plain_line_ends(text);
        let Some(complaint) = self.complaint(runner, &text)? else { return Ok(text) };
        let mut tidy = Vec::new();
        for line in check::lines(&text).filter(|line| !line.is_empty()) {
            tidy.extend(check::words(line).collect_vec().join(&b' '));
            tidy.push(b'\n');
        }
        if tidy == text || self.complaint(runner, &tidy)?.is_some() {
            unusable!("it is illegal: {complaint}");
        }
        Ok(tidy)
    }

    /// A file's input as the judge would write it.
    pub fn read(&self, runner: &mut Runner, path: &Path) -> Result<Vec<u8>> {
        match &self.problem.binary {
            Some(binary) => Ok(binary.read(runner, path)?.map_err(Unusable)?),
            None => self.legal_form(runner, files::read_decoded(path)?),
        }
    }

    /// An input with a right solution's answer.
    pub fn answer(&self, runner: &mut Runner, input: Vec<u8>, effort: Effort) -> Result<Case> {
        let mut next = 0;
        loop {
            let (index, built) = self.reference(runner, next)?;
            let right = &self.problem.right_solutions[index];
            let name = &right.helper.name;
            let run = match right.patience {
                Some(patience) => {
                    self.ask_a_brute_force(runner, &built, &input, patience, effort)?
                }
                None => Some(built.run(runner, &[], &input, self.limits_for(&built, effort))?),
            };
            next = index + 1;
            match run {
                None if next < self.problem.right_solutions.len() => {}
                None => unusable!("{name} is too slow for it"),
                Some(run) if run.succeeded() => {
                    return Ok(Case {
                        input,
                        answer: run.stdout,
                        answered_by: Some(index),
                        ..Case::default()
                    })
                }
                Some(run) => {
                    unusable!("{}\non this input:\n{}", failure(name, &run), show::quote(&input))
                }
            }
        }
    }

    pub fn limits_for(&self, right_solution: &Built, effort: Effort) -> Limits {
        let (language, stated) = (right_solution.language, &self.problem.limits);
        let time = language.time_limit(stated);
        match effort {
            Effort::Thorough => Limits::HELPER.within(Limits::HELPER.time.max(time * 3)),
            Effort::InAHurry => Limits::HELPER.within(time),
            Effort::WithinLimits => {
                let memory = Some(language.memory_limit(stated) + language.idle_memory * MIB);
                Limits { time, memory, ..Limits::HELPER }
            }
        }
    }

    /// Its run, unless it is too slow for this input.
    fn ask_a_brute_force(
        &self,
        runner: &mut Runner,
        built: &Built,
        input: &[u8],
        patience: Duration,
        effort: Effort,
    ) -> Result<Option<Run>> {
        let (time, most_timeouts) = match effort {
            Effort::InAHurry => (PATIENCE_IN_A_HURRY, 1),
            _ => (patience, MOST_TIMEOUTS),
        };
        let timeouts = || self.timeouts.lock().expect("no holder panics");
        let applies = |&&(length, of): &&(usize, Effort)| of == effort && length <= input.len();
        if timeouts().iter().filter(applies).count() >= most_timeouts {
            return Ok(None);
        }
        let run = built.run(runner, &[], input, Limits { time, ..Limits::HELPER })?;
        if run.end == End::OverTime {
            timeouts().push((input.len(), effort));
            return Ok(None);
        }
        Ok(Some(run))
    }

    /// The first few small stored cases that have an answer.
    pub fn examples(&self) -> Result<Vec<(&'a Path, Case)>> {
        const MOST_EXAMPLES: usize = 10;
        let pairs = self.problem.stored.iter().filter_map(|stored| {
            Some((stored.input.as_deref()?, stored.answer.as_deref()?, stored))
        });
        let mut examples = Vec::new();
        for (input, answer, stored) in
            pairs.filter(|(input, ..)| is_small(input)).take(MOST_EXAMPLES)
        {
            let input = files::with_plain_line_ends(files::read_decoded(input)?);
            let checker_flags = self.problem.checker_flags_for(stored);
            examples.push((
                answer,
                Case {
                    input,
                    answer: files::read_decoded(answer)?,
                    checker_flags,
                    ..Case::default()
                },
            ));
        }
        Ok(examples)
    }

    /// Up to `count` small inputs, stored and generated, which are the same whatever the seed.
    pub fn samples(&self, runner: &mut Runner, count: usize) -> Result<Vec<Vec<u8>>> {
        let stored = self.problem.stored_inputs();
        let mut samples = Vec::new();
        for path in stored.filter(|path| is_small(path)).take(count / 2) {
            samples.push(files::with_plain_line_ends(files::read_decoded(path)?));
        }
        let mut generators = self
            .problem
            .generators
            .iter()
            .filter(|generator| !generator.takes_a_size)
            .collect_vec();
        for seed in 0..count - samples.len() {
            let Some(place) = seed.checked_rem(generators.len()) else { break };
            match usable(self.generate(runner, &generators[place].helper, &[seed.to_string()]))? {
                Ok(text) if text.len() > LARGEST_SAMPLE => {}
                Ok(text) => samples.extend(usable(self.legal_form(runner, text))?),
                Err(_) => drop(generators.remove(place)),
            }
        }
        Ok(samples)
    }
}

fn is_small(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() <= LARGEST_SAMPLE as u64)
}

fn failure(who: &str, run: &Run) -> String {
    // The time would make each such message differ from the next.
    let ending = if run.end == End::OverTime { "out of time".into() } else { run.ending() };
    format!("{who} failed ({ending}):\n{}", show::quote_both_ends(&run.stderr))
}
