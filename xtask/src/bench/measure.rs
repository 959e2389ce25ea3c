//! Measures several programs on one input, in turns, and checks that their answers agree.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{ensure, Result};
use itertools::Itertools;
use judge::check::Checker;
use judge::files;
use judge::problem::protocol::PATIENT;
use judge::problem::Case;
use judge::run::{Limits, Program, Runner, Usage};
use judge::show::MIB;

use crate::report;

/// An input gets fewer runs if they would take longer than this.
const TIME_PER_INPUT: Duration = Duration::from_secs(5);
const MEMORY_RUNS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Bundle,
    Rival,
    /// Reads the input and answers nothing.
    Floor,
    Freestanding,
    /// The floor without libc.
    Bare,
}

#[derive(Clone)]
pub struct Contestant {
    pub name: String,
    pub role: Role,
    program: Program,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    pub memory: Option<u64>,
}

impl Contestant {
    pub fn new(name: &str, role: Role, program: Program) -> Self {
        Self { name: name.into(), role, program }
    }
}

/// Each contestant's cost. The first one's output is the answer that the others must give.
pub fn measure(
    contestants: &[Contestant],
    input: &Path,
    checker: &Checker,
    runs: u32,
    runner: &mut Runner,
) -> Result<Vec<Cost>> {
    // The first of these is the answer. The others have been compared with it.
    let mut right_outputs: Vec<Vec<u8>> = Vec::new();
    let mut run = |contestant: &Contestant, memory: Option<u64>| -> Result<Usage> {
        let name = &contestant.name;
        let limits = Limits { memory, is_helper: false, is_rough: false, ..PATIENT };
        let run = runner.run(&contestant.program, input, limits)?;
        ensure!(
            run.succeeded(),
            "{name} failed ({}):\n{}",
            run.ending(),
            report::quote(&run.stderr)
        );
        if matches!(contestant.role, Role::Floor | Role::Bare)
            || right_outputs.contains(&run.stdout)
        {
            return Ok(run.usage);
        }
        if let Some(answer) = right_outputs.first() {
            let case = Case {
                input: files::read_decoded(input)?,
                answer: answer.clone(),
                ..Case::default()
            };
            let mismatch = checker.check(runner, &case, &run.stdout)?;
            ensure!(
                mismatch.is_none(),
                "the answers differ\n  bundle:\n{}\n  {name}:\n{}",
                report::quote(answer),
                report::quote(&run.stdout)
            );
        }
        right_outputs.push(run.stdout);
        Ok(run.usage)
    };

    let start = Instant::now();
    let in_time = |&round: &usize| round == 0 || start.elapsed() < TIME_PER_INPUT;

    // Measuring memory slows a start, so it has runs of its own. They also warm the caches.
    let mut memories = vec![Vec::new(); contestants.len()];
    for _ in (0..MEMORY_RUNS).take_while(in_time) {
        for (contestant, memories) in contestants.iter().zip(&mut memories) {
            let with_runner = run(contestant, Some(8192 * MIB))?.memory;
            memories.push(own_peak(contestant, input)?.or(with_runner));
        }
    }
    let mut times = vec![Vec::new(); contestants.len()];
    for round in (0..runs as usize).take_while(in_time) {
        for index in order(round, contestants.len()) {
            times[index].push(run(&contestants[index], None)?.wall);
        }
    }

    let cost = |(mut times, mut memories): (Vec<Duration>, Vec<Option<u64>>)| {
        times.sort();
        memories.sort();
        Cost { time: times[times.len() / 4], memory: memories[memories.len() / 2] }
    };
    Ok(times.into_iter().zip(memories).map(cost).collect())
}

/// The peak memory of a program without libc, which the runner's own would hide.
fn own_peak(contestant: &Contestant, input: &Path) -> Result<Option<u64>> {
    match (contestant.role, input) {
        #[cfg(target_os = "linux")]
        (Role::Freestanding | Role::Bare, input) => {
            super::peak::before_the_answer(contestant.program.path(), input)
        }
        _ => Ok(None),
    }
}

/// A shuffled order for each round, since a run feels what the one before left in the caches.
fn order(round: usize, count: usize) -> impl Iterator<Item = usize> {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    (0..count).sorted_by_key(move |&index| hasher.hash_one((round, index)))
}
