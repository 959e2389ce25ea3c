//! Runs Python scripts without starting Python each time, which takes longer than a small case does.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::environment::command;
use super::job::{fresh_file, End, Job, Reply, Usage};
use super::system;

/// A Python that forks once for each job. It ends when its input does.
pub struct ForkServer {
    python: Child,
    replies: BufReader<ChildStdout>,
}

impl ForkServer {
    pub fn start(job: &Job, scratch: &Path) -> Result<Self> {
        let mut command = command(&job.program.path);
        command.args(["-W", "ignore", "-c", include_str!("fork-server.py")]);
        command.current_dir(tempfile::tempdir_in(scratch)?.keep());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        system::set_own_group(&mut command);
        let mut python = command.spawn()?;
        let replies = BufReader::new(python.stdout.take().expect("it is piped"));
        Ok(Self { python, replies })
    }

    pub fn run(&mut self, job: &Job, output: &Path) -> Result<Reply> {
        fresh_file(output)?;
        let (end, usage) = match self.ask(job, output) {
            Some(usage) => (End::Exit(0), usage),
            None => (End::NotStarted("it needs a real start".into()), Usage::default()),
        };
        Ok(Reply { end, usage, stderr: String::new() })
    }

    /// What the script used, if it succeeded within its limits.
    fn ask(&mut self, Job { program, input, limits }: &Job, output: &Path) -> Option<Usage> {
        let request = json!({
            "argv": program.args.iter().map(|word| word.as_ref().to_str()).collect_vec(),
            "input_path": input.as_ref().to_str(),
            "output_path": output.to_str(),
            "seconds": limits.time.as_secs_f64(),
        });
        let start = Instant::now();
        self.python.stdin.as_mut()?.write_all(format!("{request}\n").as_bytes()).ok()?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply).ok()?;
        let (cpu, memory) = serde_json::from_str::<Option<(f64, u64)>>(&reply).ok()??;

        let cpu = Duration::from_secs_f64(cpu);
        let usage = Usage { wall: start.elapsed(), cpu, memory: Some(memory), ..Usage::default() };
        limits.memory.is_none_or(|limit| memory <= limit).then_some(usage)
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        let _ = self.python.kill();
        let _ = self.python.wait();
    }
}
