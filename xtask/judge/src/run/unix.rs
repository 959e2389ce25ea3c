//! Processes on Unix. What reads `/proc` finds nothing outside Linux. There, memory and CPU time
//! are checked only after the run, and only the program's process group is killed.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, io};

use nix::sys::resource::{getrlimit, getrusage, setrlimit, Resource, UsageWho};
use nix::sys::signal::{self, Signal};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{waitpid, WaitPidFlag, WaitStatus};
use nix::unistd::{access, getgid, sysconf, AccessFlags, Pid, SysconfVar};
use wait4::Wait4;

use super::job::End;
use crate::show::MIB;

pub fn prepare() {
    // Orphans of a program become our children, so none can slip away.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    set_soft_limit(Resource::RLIMIT_CORE, 0);
}

pub fn is_executable(path: &Path) -> bool {
    access(path, AccessFlags::X_OK).is_ok()
}

/// Gives the command a process group of its own, which a terminal's Ctrl-C does not reach.
pub fn set_own_group(command: &mut Command) {
    command.process_group(0);
}

pub fn measure_memory(command: &mut Command) {
    // Setting a group makes the standard library fork. Its usual `posix_spawn` shares our memory
    // until the program starts, and the kernel would report our peak as the program's.
    command.gid(getgid().as_raw());
}

/// As at a judge, recursion may use all of the memory, up to 1 GiB.
fn stack_size(memory_limit: Option<u64>) -> u64 {
    memory_limit.unwrap_or(u64::MAX).clamp(8 * MIB, 1024 * MIB)
}

/// Sets the stack limit that the next program inherits.
pub fn set_stack(memory_limit: Option<u64>) {
    set_soft_limit(Resource::RLIMIT_STACK, stack_size(memory_limit));
}

/// The system's hard limit for the stack, if it is below what a judge allows.
pub fn stack_shortfall(memory_limit: u64) -> Option<u64> {
    let (_, hard) = getrlimit(Resource::RLIMIT_STACK).ok()?;
    (hard < stack_size(Some(memory_limit)) as _).then_some(hard as _)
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

/// Kills whatever a program left running, and waits up to two seconds for it to end.
pub fn kill_leftovers(group: u32) {
    let _ = signal::killpg(Pid::from_raw(group as i32), Signal::SIGKILL);
    let mut attempts = 0..2000;
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status == WaitStatus::StillAlive {
            descendants(std::process::id()).into_iter().for_each(kill);
            std::thread::sleep(Duration::from_millis(1));
            let Some(_) = attempts.next() else { return };
        }
    }
}

/// The CPU time of all programs so far, with all that they started.
pub fn cpu_of_ended_children() -> Option<Duration> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    Some(Duration::from_micros(microseconds as u64))
}

/// The CPU time of the running program and of all that it started.
pub fn cpu_in_use() -> Duration {
    let ticks = |pid: u32| -> Option<u64> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        // The process's name is field 2 and ends with `)`. Fields 14 to 17 are the user and system
        // time of the process and of the children that it has waited for.
        let from_field_3 = stat.rsplit_once(')')?.1.split_whitespace();
        from_field_3.skip(14 - 3).take(4).map(|field| field.parse::<u64>().ok()).sum()
    };
    let total: u64 = descendants(std::process::id()).into_iter().filter_map(ticks).sum();
    let ticks_per_second = sysconf(SysconfVar::CLK_TCK).ok().flatten().unwrap_or(100);
    Duration::from_secs(total) / ticks_per_second as u32
}

/// The resident bytes of the running program and of all that it started.
pub fn memory_in_use() -> u64 {
    let processes = descendants(std::process::id());
    // `Pss` divides each page among the processes that share it, so the sum counts it once. It
    // takes the kernel a while, and one process needs no such care.
    let (file, key) =
        if processes.len() > 1 { ("smaps_rollup", "\nPss:") } else { ("status", "\nVmRSS:") };
    let resident = |pid: u32| -> Option<u64> {
        let report = fs::read_to_string(format!("/proc/{pid}/{file}")).ok()?;
        let kib = report.split_once(key)?.1.split_whitespace().next()?;
        Some(kib.parse::<u64>().ok()? << 10)
    };
    processes.into_iter().filter_map(resident).sum()
}

fn descendants(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let children = lists.split_whitespace().filter_map(|child| child.parse().ok());
    children.flat_map(|child| std::iter::once(child).chain(descendants(child))).collect()
}
