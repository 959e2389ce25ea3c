//! The process that starts programs and stops them. It takes one job a line, until its input ends.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Serialize;

use super::{fresh_file, system, End, Job, Limits, Outcome};

/// How often a running program is checked against its limits.
const PATROL: Duration = Duration::from_millis(5);

/// Set when the command that sent the jobs is gone.
static ABANDONED: AtomicBool = AtomicBool::new(false);

pub fn serve() -> Result<()> {
    system::prepare();
    let scratch = tempfile::Builder::new()
        .prefix("xtask-")
        .tempdir()
        .context("cannot create a scratch folder")?;
    let dir = std::path::absolute(scratch.path())?;
    std::fs::create_dir(dir.join("work"))?;
    let (sender, jobs) = mpsc::channel();
    thread::spawn(move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        ABANDONED.store(true, SeqCst);
    });

    reply(&dir.as_os_str());
    for line in jobs {
        let outcome = execute(&serde_json::from_str(&line)?, &dir);
        reply(&outcome.map_err(|error| format!("{error:#}")));
    }
    Ok(())
}

fn reply(message: &impl Serialize) {
    // If nobody listens any more, the jobs end too.
    let _ = writeln!(io::stdout(), "{}", serde_json::json!(message));
}

fn execute(Job { program, input, limits }: &Job, dir: &Path) -> Result<Outcome> {
    let outputs = [fresh_file(&dir.join("stdout"))?, fresh_file(&dir.join("stderr"))?];
    let input = File::open(input).with_context(|| format!("cannot open {}", input.display()))?;
    let mut command = Command::new(&program.path);
    command.args(&program.args).current_dir(dir.join("work")).env_remove("RUST_BACKTRACE");
    command.stdin(input).stdout(outputs[0].try_clone()?).stderr(outputs[1].try_clone()?);
    system::set_apart(&mut command);
    if let Some(limit) = limits.memory {
        system::prepare_to_weigh(&mut command, limit);
    }

    let (pid, (running, finished)) = (AtomicU32::new(0), mpsc::channel::<()>());
    thread::scope(|scope| {
        let guard = scope.spawn(|| patrol(finished, &pid, limits, &outputs));
        let start = Instant::now();
        let ended = command.spawn().and_then(|child| {
            pid.store(child.id(), SeqCst);
            system::wait(child)
        });
        let time = start.elapsed();
        drop(running);
        let (stopped, seen) = guard.join().expect("the patrol does not panic");
        let (end, peak) =
            ended.with_context(|| format!("cannot run {}", program.path.display()))?;
        system::kill_leftovers(pid.load(SeqCst));

        let memory = limits.memory.and(peak).map(|peak| peak.max(seen));
        let end = stopped.or(breach(limits, time, memory.unwrap_or(0), &outputs)).unwrap_or(end);
        Ok(Outcome { end, time, memory })
    })
}

/// Kills the program at its first breach. Gives that breach and the most memory seen.
fn patrol(
    finished: mpsc::Receiver<()>,
    pid: &AtomicU32,
    limits: &Limits,
    outputs: &[File],
) -> (Option<End>, u64) {
    let (start, mut peak) = (Instant::now(), 0);
    while finished.recv_timeout(PATROL) == Err(RecvTimeoutError::Timeout) {
        let pid @ 1.. = pid.load(SeqCst) else { continue };
        if limits.memory.is_some() {
            peak = system::memory_in_use().max(peak);
        }
        let breach = breach(limits, start.elapsed(), peak, outputs);
        if breach.is_some() || ABANDONED.load(SeqCst) {
            system::kill(pid);
            return (breach, peak);
        }
    }
    (None, peak)
}

fn breach(limits: &Limits, time: Duration, memory: u64, outputs: &[File]) -> Option<End> {
    let flooded = |file: &File| file.metadata().is_ok_and(|file| file.len() > limits.output);
    if limits.memory.is_some_and(|limit| memory > limit) {
        Some(End::OverMemory)
    } else if outputs.iter().any(flooded) {
        Some(End::OverOutput)
    } else {
        (time > limits.time).then_some(End::OverTime)
    }
}
