//! `cargo xtask test-all`: runs the tests and the fixtures, and reports the failures first.

mod cargo_test;
mod fixture;

use std::path::{Path, PathBuf};

use anyhow::Result;
use judge::problem::fixtures::{self, Fixture};
use judge::problem::protocol::Tool;
use judge::run::{Program, Runner};

use crate::bundle::{self, Compiler, Form};
use crate::report::{self, say, wrong_call, BAD, BOLD};
use crate::workspace::{ProblemCrate, Profile, Workspace};
use fixture::Build;

#[derive(clap::Args)]
pub struct Args {
    /// The problems to test [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Run only the cases in DIR/PROBLEM/
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// Run only the fixtures whose names contain NAME, on a quick build of the binary
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Also run the slow tests, and the fixtures against the plain and freestanding bundles
    #[arg(long, conflicts_with = "case")]
    full: bool,
    #[command(flatten)]
    compiler: Compiler,
}

/// The report, which is printed when all is done so that the failures can come first.
#[derive(Default)]
struct Report {
    failures: Vec<String>,
    tables: Vec<String>,
    passed: usize,
}

pub fn run(args: Args) -> Result<bool> {
    // First, because cargo may replace this very executable when it builds the tests.
    let mut runner = Runner::start(&std::env::current_exe()?)?;
    let workspace = Workspace::load(&args.problems)?;
    let problems = workspace.problems(&args.problems)?;
    if args.case.is_none() {
        args.compiler.version()?;
    }
    let dir = args.fixtures.clone().unwrap_or(workspace.fixtures_dir());
    if args.fixtures.is_some() && !dir.is_dir() {
        wrong_call!("{} is not a folder", dir.display());
    }

    let spinner = report::spinner("building and testing");
    let runs_tests = args.fixtures.is_none() && args.case.is_none();
    let (tests, report) = std::thread::scope(|scope| {
        let run_tests = || cargo_test::run(&workspace, &args.problems, args.full);
        let testing = runs_tests.then(|| scope.spawn(run_tests));
        let report = run_fixtures(&workspace, &problems, &dir, &args, &mut runner);
        (testing.map(|testing| testing.join().expect("testing does not panic")), report)
    });
    spinner.finish_and_clear();

    let mut report = report?;
    if let Some(tests) = tests.transpose()? {
        if !tests.succeeded {
            report.failures.insert(0, format!("cargo test failed:\n{}", tests.failures));
        }
        report.tables.push(tests.summary());
    }
    for failure in &report.failures {
        say!("{BAD}FAILED{BAD:#} {failure}\n");
    }
    for table in &report.tables {
        say!("{table}\n");
    }
    say!("{} passed, {} failed", report.passed, report.failures.len());
    Ok(report.failures.is_empty())
}

fn run_fixtures(
    workspace: &Workspace,
    problems: &[ProblemCrate],
    dir: &Path,
    args: &Args,
    runner: &mut Runner,
) -> Result<Report> {
    let mut report = Report::default();
    let mut any_case = false;
    for &problem in problems {
        let dir = dir.join(problem.name);
        fixtures::strays(&dir)?.iter().for_each(report::warn);
        let mut fixtures = fixtures::list(&dir)?;
        if let Some(part) = &args.case {
            fixtures.retain(|fixture| fixture.name.contains(part.trim_end_matches(".in")));
        }
        any_case |= !fixtures.is_empty();
        if !fixtures.is_empty() {
            if let Err(error) =
                test_problem(workspace, problem, &fixtures, args, runner, &mut report)
            {
                report.failures.push(format!("{}: {error:#}", problem.name));
            }
        } else if args.case.is_none() {
            let message = format!("{} has no cases in {}", problem.name, report::path(&dir));
            if args.problems.is_empty() {
                report::warn(message)
            } else {
                report.failures.push(message)
            }
        }
    }
    match &args.case {
        Some(part) if !any_case => {
            report.failures.push(format!("no fixture's name contains {part:?}"))
        }
        None if !any_case && args.problems.is_empty() => {
            report.failures.push("there is no case at all".into())
        }
        _ => {}
    }
    Ok(report)
}

fn test_problem(
    workspace: &Workspace,
    problem: ProblemCrate,
    fixtures: &[Fixture],
    args: &Args,
    runner: &mut Runner,
    report: &mut Report,
) -> Result<()> {
    let profile = if args.case.is_some() { Profile::Dev } else { Profile::Release };
    let package = workspace.open(problem, profile, runner)?;
    let mut builds = vec![(Build::Binary, package.binary.program.clone())];
    let has_plain = package.binary.has(Tool::Plain);
    if has_plain {
        builds.push((Build::Plain, package.binary.using(&[Tool::Plain])));
    }
    let mut add = |build: Build, bundle: Result<bundle::Bundle>| match bundle {
        Ok(bundle) => builds.push((build, Program::new(bundle.executable))),
        Err(error) => report.failures.push(format!("{error:#}")),
    };
    if args.case.is_none() {
        add(Build::Bundle, bundle::make(workspace, problem, &args.compiler, Form::Portable));
    }
    if args.full && has_plain {
        add(Build::PlainBundle, bundle::make(workspace, problem, &args.compiler, Form::Plain));
    }
    if args.full {
        match bundle::make(workspace, problem, &args.compiler, Form::Freestanding) {
            Err(error) if error.is::<bundler::NotFreestanding>() => {
                report::warn(format!("{error:#}"))
            }
            bundle => add(Build::Freestanding, bundle),
        }
    }

    let names = fixtures.iter().map(|fixture| fixture.name.chars().count());
    let width = names.fold(problem.name.len(), usize::max);
    let headings = fixture::headings(&builds);
    let mut table = format!("{BOLD}{:width$}    {headings}{BOLD:#}", problem.name);
    for fixture in fixtures {
        let name = judge::show::escape(&fixture.name);
        match fixture::test(fixture, &builds, &package, runner) {
            Ok(row) => {
                table += &format!("\n  {name:width$}  {}", row.cells);
                match row.failure {
                    Some(details) => {
                        report.failures.push(format!("{} {name}\n{details}", problem.name))
                    }
                    None => report.passed += 1,
                }
            }
            Err(error) => report.failures.push(format!("{error:#}")),
        }
    }
    report.tables.push(table);
    Ok(())
}
