//! Runs a program on an input, within limits, and measures it.
//!
//! The work is done by a second process, the warden. It stays small, so a program inherits no
//! peak memory from it, and it outlives a Ctrl-C just long enough to clean up.

#[cfg(windows)]
#[path = "runner/windows.rs"]
mod system;
#[cfg(unix)]
#[path = "runner/unix.rs"]
mod system;
mod warden;

use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{anyhow, Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::report::{self, MIB};
pub use warden::serve;

/// A command line, which no shell ever sees.
#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    path: OsString,
    args: Vec<OsString>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// In bytes. Without a limit memory is not measured, and the program starts sooner.
    pub memory: Option<u64>,
    pub output: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    Exit(i32),
    Signal(String),
    OverTime,
    OverMemory,
    OverOutput,
}

pub struct Run {
    pub end: End,
    /// By the clock on the wall.
    pub time: Duration,
    pub memory: Option<u64>,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Serialize, Deserialize)]
struct Job {
    program: Program,
    input: OsString,
    limits: Limits,
}

#[derive(Serialize, Deserialize)]
struct Outcome {
    end: End,
    time: Duration,
    memory: Option<u64>,
}

pub struct Runner {
    warden: Child,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
}

impl Runner {
    pub fn start() -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("warden").stdin(Stdio::piped()).stdout(Stdio::piped());
        system::set_apart(&mut command);
        let mut warden = command.spawn().context("cannot start the process runner")?;
        let mut replies = BufReader::new(warden.stdout.take().expect("it is piped"));
        let scratch = receive::<OsString>(&mut replies)?.into();
        Ok(Self { warden, replies, scratch })
    }

    /// A folder that is removed when the command ends, however it ends.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn run(&mut self, program: &Program, input: &Path, limits: Limits) -> Result<Run> {
        let job =
            Job { program: program.clone(), input: std::path::absolute(input)?.into(), limits };
        let jobs = self.warden.stdin.as_mut().expect("it is piped");
        jobs.write_all((serde_json::to_string(&job)? + "\n").as_bytes())?;
        let outcome = receive::<Result<Outcome, String>>(&mut self.replies)?;
        let Outcome { end, time, memory } = outcome.map_err(|message| anyhow!(message))?;
        let read = |name: &str| -> Result<String> {
            let mut bytes = Vec::new();
            fs::File::open(self.scratch.join(name))?.take(limits.output).read_to_end(&mut bytes)?;
            Ok(String::from_utf8_lossy(&bytes).into())
        };
        Ok(Run { end, time, memory, stdout: read("stdout")?, stderr: read("stderr")? })
    }

    pub fn run_on_text(&mut self, program: &Program, input: &str, limits: Limits) -> Result<Run> {
        let path = self.scratch.join("stdin");
        fresh_file(&path)?.write_all(input.as_bytes())?;
        self.run(program, &path, limits)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the warden's input, which is its signal to clean up and leave.
        let _ = self.warden.wait();
    }
}

fn receive<T: DeserializeOwned>(replies: &mut impl BufRead) -> Result<T> {
    let mut line = String::new();
    replies.read_line(&mut line)?;
    serde_json::from_str(&line).context("the process runner stopped")
}

/// Some file systems flush a file that is truncated and written again; a new one is quicker.
fn fresh_file(path: &Path) -> std::io::Result<fs::File> {
    let _ = fs::remove_file(path);
    fs::File::create(path)
}

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self { path: path.into(), args: Vec::new() }
    }

    pub fn with(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.args.extend(args.into_iter().map(Into::into));
        program
    }
}

impl Limits {
    pub const fn new(time: Duration, memory: Option<u64>) -> Self {
        Self { time, memory, output: 64 * MIB }
    }
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.end == End::Exit(0)
    }

    /// How the program ended, in words.
    pub fn ending(&self) -> String {
        match &self.end {
            End::Exit(code) => format!("exit code {code}"),
            End::Signal(signal) => format!("killed by {signal}"),
            End::OverTime => format!("out of time after {}", report::time(self.time)),
            End::OverMemory => format!("out of memory at {}", report::memory(self.memory)),
            End::OverOutput => "stopped for flooding its output".into(),
        }
    }
}
