//! The process that starts programs and stops them. It takes one job a line, until its input ends.

mod log;
mod monitor;

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::{mpsc, Arc, LazyLock};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::Serialize;
use tempfile::TempDir;

use super::job::{fresh_file, End, Job, Reply, Usage};
use super::system;
use log::Log;
use monitor::Monitor;

/// More than this process ever takes. A program that is measured roughly may report it as its own.
const OWN_MEMORY: u64 = 16 << 20;

/// Set when the command that sent the jobs is gone.
static ABANDONED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn supervise() -> Result<()> {
    system::prepare().context("cannot prepare the process runner")?;
    let scratch = tempfile::Builder::new()
        .prefix("xtask-")
        .tempdir()
        .context("cannot create a scratch folder")?;
    let dir = std::path::absolute(scratch.path())?;
    let (sender, jobs) = mpsc::channel();
    let last_sender = sender.clone();
    let abandon = move || {
        ABANDONED.store(true, SeqCst);
        let _ = last_sender.send(None);
    };
    system::on_a_signal(&ABANDONED, abandon.clone())?;
    thread::spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        let _ = lines.try_for_each(|line| sender.send(Some(line)));
        abandon();
    });

    reply(&dir.as_os_str());
    let mut folder = TempDir::new_in(&dir)?;
    while let Ok(Some(line)) = jobs.recv() {
        let job: Job = serde_json::from_str(&line)?;
        let outcome = execute(&job, &dir, folder.path());
        if outcome.as_ref().map_or(true, |outcome| outcome.usage.created_file.is_some())
            || !folder.path().exists()
        {
            folder = TempDir::new_in(&dir)?;
        }
        if ABANDONED.load(SeqCst) {
            // A program that we cut short has no outcome.
            let _ = job
                .program
                .folder
                .filter(|_| job.program.is_draft)
                .map(|draft| std::fs::remove_dir_all(draft.as_ref()));
            break;
        }
        reply(&outcome.map_err(|error| format!("{error:#}")));
    }
    Ok(())
}

fn reply(message: &impl Serialize) {
    let line = serde_json::to_string(message).expect("a reply is plain data") + "\n";
    // If nobody listens any more, the jobs end too.
    let _ = io::stdout().write_all(line.as_bytes());
}

fn execute(Job { program, input, limits }: &Job, dir: &Path, folder: &Path) -> Result<Reply> {
    let mut stdin = fs_err::File::open(input.as_ref())?.into_file();
    let stdout = File::from(fresh_file(&dir.join("stdout"))?);
    let (log, stderr) = Log::listen()?;

    let mut command = Command::new(&program.path);
    command.args(&program.args).envs(program.variables.iter().cloned());
    command.current_dir(program.folder.as_ref().map_or(folder, Path::new));
    command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?);
    command.stderr(stderr);
    if limits.discards_stderr {
        command.stderr(Stdio::null());
    }
    system::set_own_group(&mut command);
    system::set_stack(limits.memory);
    let is_rough = limits.is_rough && limits.memory > Some(OWN_MEMORY);
    if limits.memory.is_some() && !is_rough {
        system::measure_memory(&mut command);
    }

    let pid = AtomicU32::new(0);
    let cpu_before = system::cpu_so_far().unwrap_or_default();
    let monitor = Monitor { pid: &pid, limits, stdout: &stdout, cpu_before, abandoned: &ABANDONED };
    let (ended, wall, (stopped, polled_memory)) = thread::scope(|scope| {
        let (running, finished) = mpsc::channel::<()>();
        let polling = scope.spawn(|| monitor.poll_until(finished));
        let start = Instant::now();
        let ended = command.spawn().and_then(|child| {
            pid.store(child.id(), SeqCst);
            system::wait(child)
        });
        let wall = start.elapsed();
        drop(running);
        (ended, wall, polling.join().expect("polling does not panic"))
    });
    // The command holds the pipes open.
    drop(command);
    let (end, peak, io_calls) = match ended {
        Ok(ended) => ended,
        Err(error) => {
            let end = End::NotStarted(format!("{}: {error}", program.path().display()));
            return Ok(Reply { end, usage: Usage::default(), stderr: String::new() });
        }
    };
    system::kill_leftovers(pid.load(SeqCst));

    if limits.is_helper {
        check_room(&stdout)
            .with_context(|| format!("cannot write a program's output in {}", dir.display()))?;
    }

    let (stderr, stderr_bytes) = log.finish();
    let peak = if is_rough && peak <= OWN_MEMORY { polled_memory } else { peak.max(polled_memory) };
    let usage = Usage {
        wall,
        cpu: monitor.cpu().unwrap_or(wall),
        memory: limits.memory.and((peak > 0).then_some(peak)),
        stderr_bytes,
        io_calls,
        read_stdin: !matches!(stdin.stream_position(), Ok(0)),
        created_file: first_file_in(folder),
    };
    let end = stopped.or(monitor.exceeded_limit(&usage)).unwrap_or(end);
    Ok(Reply { end, usage, stderr })
}

/// Most programs say nothing when the disk is full, so this tries whether more would have fitted.
fn check_room(mut output: &File) -> io::Result<()> {
    const BLOCK: usize = 4096;
    let length = output.seek(io::SeekFrom::End(0))?;
    output.write_all(&[0; BLOCK])?;
    output.set_len(length)
}

fn first_file_in(folder: &Path) -> Option<String> {
    let entry = folder.read_dir().ok()?.next()?.ok()?;
    Some(entry.file_name().display().to_string())
}
