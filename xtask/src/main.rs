//! The workbench's commands. They find problems with `cargo metadata` and drive their command
//! lines, so a problem that does not compile breaks no other.

mod bench;
mod bundle;
mod new;
mod test_all;
mod workbench;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use verdict::terminal as report;
use workspace::Workspace;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", version, about)]
enum Command {
    /// Run the tests, then every fixture against the release binary and the bundle
    TestAll(test_all::Args),
    /// Write a problem as one file that plain rustc accepts
    Bundle(bundle::Args),
    /// Give a solution a verdict, and find a small input that breaks it
    Judge(Box<verdict::Args>),
    /// Compare the time and memory of bundles, baselines and other programs
    Bench(bench::Args),
    /// Start a new problem from a working example
    New(new::Args),
}

fn main() -> ExitCode {
    verdict::main(run)
}

/// Whether every check of the command passed.
fn run() -> Result<bool> {
    match Command::parse() {
        Command::TestAll(args) => test_all::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Judge(args) => {
            verdict::run(&args, || Workspace::load(&[args.problem.display().to_string()]))
        }
        Command::Bench(args) => bench::run(args).map(|()| true),
        Command::New(args) => new::run(args).map(|()| true),
    }
}
