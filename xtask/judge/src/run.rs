//! Runs a program on an input, within limits, and measures it.
//!
//! The work is done by a second process, the supervisor. It stays small, so a program inherits no
//! peak memory from it, and it outlives a Ctrl-C just long enough to clean up.

mod environment;
mod forks;
mod job;
mod pool;
mod supervisor;
#[cfg_attr(unix, path = "run/unix.rs")]
#[cfg_attr(windows, path = "run/windows.rs")]
mod system;

use std::collections::hash_map::{Entry, HashMap};
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use anyhow::{anyhow, Context, Result};
use serde::de::DeserializeOwned;

use crate::show::{self, MIB};
pub(crate) use environment::command;
use forks::ForkServer;
use job::{fresh_file, Job, Reply, Word};
pub use job::{End, Limits, Program, Usage};
pub use pool::Pool;
pub use supervisor::supervise;
pub use system::{end_children_on_a_signal, stack_shortfall};
pub(crate) use system::{for_a_compiler, is_executable, stack_flags};

/// A supervisor is any executable that calls [`supervise`] when this is its first argument.
pub const SUPERVISOR_ARGUMENT: &str = "supervisor";

/// As at a judge, recursion may use all of the memory, up to 1 GiB.
fn stack_size(memory_limit: Option<u64>) -> u64 {
    memory_limit.unwrap_or(u64::MAX).clamp(8 * MIB, 1024 * MIB)
}

/// What a program did.
pub struct Run {
    pub end: End,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// All of standard error, or the start and the end of a long one.
    pub stderr: String,
}

/// Runs one program at a time.
pub struct Runner {
    supervisor: Child,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
    worked: Duration,
    /// One for each Python, under its path.
    fork_servers: HashMap<Word, ForkServer>,
}

impl Runner {
    pub fn start(supervisor: &Path) -> Result<Self> {
        let mut command = command(supervisor);
        command.arg(SUPERVISOR_ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        system::set_own_group(&mut command);
        let mut supervisor = command.spawn().context("cannot start the process runner")?;
        let mut replies = BufReader::new(supervisor.stdout.take().expect("it is piped"));
        let scratch = receive::<OsString>(&mut replies)?.into();
        Ok(Self {
            supervisor,
            replies,
            scratch,
            worked: Duration::ZERO,
            fork_servers: HashMap::new(),
        })
    }

    /// A folder that is removed when the command ends, however it ends.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// The CPU time of all programs that it has run. Unlike a clock, a busy machine adds little.
    pub(crate) fn worked(&self) -> Duration {
        self.worked
    }

    /// Writes a file in the scratch folder, and gives its path.
    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        fresh_file(&path)?.write_all(text.as_ref())?;
        Ok(path)
    }

    pub fn run(&mut self, program: &Program, input: &Path, limits: Limits) -> Result<Run> {
        let input = Word::new(std::path::absolute(input)?);
        let job = Job { program: program.clone(), input, limits };
        let outcome = if program.is_forked { self.fork(&job) } else { self.supervise(&job) };
        let Reply { end, usage, stderr } = outcome?;
        self.worked += usage.cpu;
        let mut stdout = Vec::new();
        let file = fs_err::File::open(self.scratch.join("stdout"))?;
        file.take(limits.output).read_to_end(&mut stdout)?;
        Ok(Run { end, usage, stdout, stderr })
    }

    pub fn run_on_text(&mut self, program: &Program, input: &[u8], limits: Limits) -> Result<Run> {
        let path = self.write("stdin", input)?;
        self.run(program, &path, limits)
    }

    fn supervise(&mut self, job: &Job) -> Result<Reply> {
        let jobs = self.supervisor.stdin.as_mut().expect("it is piped");
        jobs.write_all((serde_json::to_string(job)? + "\n").as_bytes())?;
        receive::<Result<Reply, String>>(&mut self.replies)?.map_err(|message| anyhow!(message))
    }

    fn fork(&mut self, job: &Job) -> Result<Reply> {
        let server = match self.fork_servers.entry(job.program.path.clone()) {
            Entry::Occupied(server) => server.into_mut(),
            Entry::Vacant(place) => place.insert(ForkServer::start(job, &self.scratch)?),
        };
        server.run(job, &self.scratch.join("stdout"))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the supervisor's input, which is its signal to clean up and leave.
        let _ = self.supervisor.wait();
    }
}

fn receive<T: DeserializeOwned>(replies: &mut impl BufRead) -> Result<T> {
    let mut line = String::new();
    replies.read_line(&mut line)?;
    serde_json::from_str(&line).context("the process runner stopped")
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.end == End::Exit(0)
    }

    /// Standard output, where it is a message and not an answer.
    pub fn said(&self) -> String {
        show::decode(&self.stdout)
    }

    /// How the program ended, in words.
    pub fn ending(&self) -> String {
        match &self.end {
            End::Exit(code) => format!("exit code {code}"),
            End::Signal(signal) => format!("killed by {signal}"),
            End::NotStarted(cause) => format!("cannot start: {cause}"),
            End::OverTime => format!("out of time after {}", show::time(self.usage.wall)),
            End::OverMemory => format!("out of memory at {}", show::memory(self.usage.memory)),
            End::OverOutput => "stopped for flooding its output".into(),
        }
    }
}
