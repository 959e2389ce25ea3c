//! `cargo xtask bench`: races a problem's bundles against other programs.

mod measure;
#[cfg(target_os = "linux")]
mod peak;
mod table;

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use judge::build::{language_of, Builder, CompileOptions};
use judge::problem::fixtures;
use judge::problem::protocol::{Binary, Generate};
use judge::run::{Program, Runner};
use judge::store::Store;

use crate::bundle::{self, Compiler, Form};
use crate::report::{self, say, wrong_call};
use crate::workspace::{ProblemCrate, Profile, Workspace};
use measure::{measure, Contestant, Role};

const FLOOR: &str = include_str!("../floor.rs");
const BARE: &str = include_str!("../bare.rs");

#[derive(clap::Args)]
pub struct Args {
    /// The problems to measure [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Another solution to measure: an executable or a source file
    #[arg(long, value_name = "PROGRAM")]
    against: Vec<PathBuf>,
    /// Give each shape N times its cells
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100))]
    scale: u32,
    /// Measure on DIR/PROBLEM/*.in instead of the shapes
    #[arg(long, value_name = "DIR", conflicts_with = "scale")]
    inputs: Option<PathBuf>,
    /// How many times to run each program on each input
    #[arg(long, value_name = "N", default_value_t = 101, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

pub fn run(args: Args) -> Result<()> {
    let workspace = Workspace::load(&args.problems)?;
    let problems = workspace.problems(&args.problems)?;
    if !args.against.is_empty() && problems.len() != 1 {
        wrong_call!("--against needs the one problem that the program solves: cargo xtask bench PROBLEM --against ...");
    }
    let mut runner = Runner::start(&std::env::current_exe()?)?;
    let floor = reader("floor", FLOOR, Role::Floor, &mut runner)?;
    let mut measured = false;
    for problem in problems {
        let stored =
            args.inputs.as_ref().map(|dir| fixtures::list(&dir.join(problem.name))).transpose()?;
        if stored.as_ref().is_some_and(Vec::is_empty) {
            continue;
        }
        let package = workspace.open(problem, Profile::Release, &mut runner)?;
        let inputs = match stored {
            Some(stored) => {
                stored.into_iter().map(|fixture| (fixture.name, fixture.input)).collect()
            }
            None => shapes(&package.binary, args.scale, &mut runner)?,
        };
        if inputs.is_empty() {
            continue;
        }
        let mut contestants = solvers(&workspace, problem, &args.against, &mut runner)?;
        contestants.push(floor.clone());
        contestants.extend(freestanding(&workspace, problem, &mut runner)?);

        let bar = report::progress(inputs.len());
        let mut rows = Vec::new();
        for (name, input) in bar.wrap_iter(inputs.into_iter()) {
            bar.set_message(format!("{} {name}", problem.name));
            let costs = measure(&contestants, &input, &package.checker, args.runs, &mut runner)
                .with_context(|| format!("{} {name}", problem.name))?;
            rows.push((name, costs));
        }
        bar.finish_and_clear();
        say!("{}\n", table::render(problem.name, &contestants, &rows));
        measured = true;
    }
    ensure!(measured, "there is nothing to measure");
    say!(
        "Whole process, input from a file. Time: lower quartile of up to {} interleaved runs.",
        args.runs
    );
    Ok(())
}

/// Each shape's name and file.
fn shapes(binary: &Binary, scale: u32, runner: &mut Runner) -> Result<Vec<(String, PathBuf)>> {
    if binary.description.shapes.is_empty() {
        report::warn(format!(
            "{} has no shapes to measure on; {}",
            binary.name,
            binary.advice("shapes")
        ));
    }
    let generate = |(index, name): (usize, &String)| {
        let input = binary.generate(runner, &Generate::Scaled { name, scale })?;
        Ok((name.clone(), runner.write(&format!("{index}.in"), &input)?))
    };
    binary.description.shapes.iter().enumerate().map(generate).collect()
}

/// The bundle first, then the problem's baseline and the given programs.
fn solvers(
    workspace: &Workspace,
    problem: ProblemCrate,
    against: &[PathBuf],
    runner: &mut Runner,
) -> Result<Vec<Contestant>> {
    let bundle = bundle::make(workspace, problem, &Compiler::default(), Form::Portable)?;
    let mut all = vec![Contestant::new("bundle", Role::Bundle, Program::new(bundle.executable))];
    let baseline = problem.dir().join("baseline.rs");
    if baseline.exists() {
        all.push(Contestant::new("baseline", Role::Rival, compile(&baseline, runner)?));
    }
    for path in against {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        all.push(Contestant::new(&name, Role::Rival, compile(path, runner)?));
    }
    Ok(all)
}

/// The freestanding bundle and its floor, if the problem and the platform allow one.
fn freestanding(
    workspace: &Workspace,
    problem: ProblemCrate,
    runner: &mut Runner,
) -> Result<Vec<Contestant>> {
    match bundle::make(workspace, problem, &Compiler::default(), Form::Freestanding) {
        Err(error) if error.is::<bundler::NotFreestanding>() => Ok(Vec::new()),
        bundle => Ok(vec![
            Contestant::new("freestanding", Role::Freestanding, Program::new(bundle?.executable)),
            reader("bare", BARE, Role::Bare, runner)?,
        ]),
    }
}

/// A program that only reads its input.
fn reader(name: &str, source: &str, role: Role, runner: &mut Runner) -> Result<Contestant> {
    let path = runner.write(&format!("{name}.rs"), source)?;
    Ok(Contestant::new(name, role, compile(&path, runner)?))
}

fn compile(path: &Path, runner: &mut Runner) -> Result<Program> {
    let options =
        CompileOptions { is_solution: true, memory_limit: u64::MAX, ..CompileOptions::default() };
    let store = Store::open(runner.scratch().join("store"))?;
    match (Builder { store: &store, options }).build(runner, path, language_of(path, None)?)? {
        Ok(solution) => Ok(solution.program),
        Err(error) => Err(anyhow!("{} does not compile:\n{}", path.display(), error.report())),
    }
}
