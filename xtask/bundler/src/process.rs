//! Runs a tool, such as cargo or a compiler.

use std::process::{Command, Output};

use anyhow::{ensure, Context, Result};

/// Runs a program to its end, and names it if it cannot start.
pub fn run(command: &mut Command) -> Result<Output> {
    command.output().with_context(|| format!("cannot run `{}`", command.get_program().display()))
}

/// What a program prints, if it succeeds.
pub fn stdout(command: &mut Command) -> Result<String> {
    let output = run(command)?;
    let name = command.get_program().display();
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{name}` failed: {}", said.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// Runs two jobs at once.
pub fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().expect("the job does not panic"))
    })
}
