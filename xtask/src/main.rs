//! The workbench's commands. They find problems with `cargo metadata` and drive their command
//! lines, so a problem that does not compile breaks no other.

mod bench;
mod bundle;
mod judging;
mod new;
mod report;
mod test_all;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use judge::run::{supervise, SUPERVISOR_ARGUMENT};
use judge::{files, WrongCall};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", version, about)]
enum Command {
    /// Run the tests, then every fixture against the release binary and the bundle
    TestAll(test_all::Args),
    /// Write a problem as one file that plain rustc accepts
    Bundle(bundle::Args),
    /// Give a solution a verdict, and find a small input that breaks it
    Judge(judging::Args),
    /// Compare the time and memory of bundles, baselines and other programs
    Bench(bench::Args),
    /// Start a new problem from a working example
    New(new::Args),
}

fn main() -> ExitCode {
    match run() {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            report::error(&error);
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}

/// Whether every check of the command passed.
fn run() -> Result<bool> {
    // The supervisor must stay small, so it starts before the other arguments are parsed.
    if std::env::args_os().nth(1).is_some_and(|first| first == SUPERVISOR_ARGUMENT) {
        return supervise().map(|()| true);
    }
    match Command::parse() {
        Command::TestAll(args) => test_all::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Judge(args) => judging::run(args),
        Command::Bench(args) => bench::run(args).map(|()| true),
        Command::New(args) => new::run(args).map(|()| true),
    }
}
