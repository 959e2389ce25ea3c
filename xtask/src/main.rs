//! The workbench's commands. They find problems with `cargo metadata` and drive their command
//! lines, so a half-written problem breaks no other.

mod bench;
mod bundle;
mod files;
mod fixtures;
mod judge;
mod new;
mod report;
mod runner;
mod solution;
mod test_all;
mod tools;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use report::WrongCall;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", version, about)]
enum Command {
    /// Run the tests, then every fixture against the release binary and the bundle
    TestAll(test_all::Args),
    /// Write a problem as one file that plain rustc accepts
    Bundle(bundle::Args),
    /// Give a solution a verdict, and find a small input that breaks it
    Judge(judge::Args),
    /// Compare the time and memory of bundles, baselines and other programs
    Bench(bench::Args),
    /// Start a new problem from a working example
    New(new::Args),
    #[command(hide = true)]
    Warden,
}

fn main() -> ExitCode {
    let passed = match Command::parse() {
        Command::TestAll(args) => test_all::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Bench(args) => bench::run(args).map(|()| true),
        Command::New(args) => new::run(args).map(|()| true),
        Command::Warden => runner::serve().map(|()| true),
    };
    match passed {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            report::error(&error);
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}
