//! Processes on Unix. What reads `/proc` finds nothing outside Linux, where memory is then checked
//! only after the run, and only the program's process group is killed.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, io};

use nix::sys::resource::{getrlimit, setrlimit, Resource};
use nix::sys::signal::{self, Signal};
use nix::sys::wait::{waitpid, WaitPidFlag, WaitStatus};
use nix::unistd::{getgid, Pid};
use wait4::Wait4;

use super::End;

pub fn prepare() {
    // Orphans of a program become our children, so none can slip away.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    set_soft_limit(Resource::RLIMIT_CORE, 0);
}

/// Gives the command a process group of its own, which a terminal's Ctrl-C does not reach.
pub fn set_apart(command: &mut Command) {
    command.process_group(0);
}

pub fn prepare_to_weigh(command: &mut Command, memory_limit: u64) {
    // Setting a group makes the standard library fork. Its usual `posix_spawn` shares our memory
    // until the program starts, and the kernel would report our peak as the program's.
    command.gid(getgid().as_raw());
    // As at a judge, recursion may use all of the memory.
    set_soft_limit(Resource::RLIMIT_STACK, memory_limit.clamp(8 << 20, 1 << 30));
}

fn set_soft_limit(resource: Resource, limit: u64) {
    let _ =
        getrlimit(resource).and_then(|(_, hard)| setrlimit(resource, hard.min(limit as _), hard));
}

/// How the child ended, and its peak memory.
pub fn wait(mut child: Child) -> io::Result<(End, Option<u64>)> {
    let usage = child.wait4()?;
    let end = match usage.status.signal() {
        Some(number) => End::Signal(
            Signal::try_from(number).map_or(number.to_string(), |signal| signal.to_string()),
        ),
        None => End::Exit(usage.status.code().unwrap_or(-1)),
    };
    Ok((end, Some(usage.rusage.maxrss)))
}

pub fn kill(pid: u32) {
    let pid = Pid::from_raw(pid as i32);
    let _ = signal::killpg(pid, Signal::SIGKILL);
    let _ = signal::kill(pid, Signal::SIGKILL);
}

pub fn kill_leftovers(group: u32) {
    let _ = signal::killpg(Pid::from_raw(group as i32), Signal::SIGKILL);
    let mut patience = 0..2000;
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status == WaitStatus::StillAlive {
            descendants(std::process::id()).into_iter().for_each(kill);
            std::thread::sleep(Duration::from_millis(1));
            let Some(_) = patience.next() else { return };
        }
    }
}

/// The resident bytes of the program and of all that it started.
pub fn memory_in_use() -> u64 {
    let resident = |pid: u32| -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
        let kib = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
        Some(kib.parse::<u64>().ok()? << 10)
    };
    descendants(std::process::id()).into_iter().filter_map(resident).sum()
}

fn descendants(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let children = lists.split_whitespace().filter_map(|child| child.parse().ok());
    children.flat_map(|child| std::iter::once(child).chain(descendants(child))).collect()
}
