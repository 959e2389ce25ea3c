//! Processes on Unix. `windows.rs` has the same functions.

#[cfg_attr(target_os = "linux", path = "unix/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unix/other.rs")]
mod processes;

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::Arc;
use std::time::Duration;

use nix::sys::resource::{getrlimit, getrusage, setrlimit, Resource, UsageWho};
use nix::sys::signal::{self, Signal};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{waitpid, WaitPidFlag, WaitStatus};
use nix::unistd::{access, getgid, AccessFlags, Pid};
use signal_hook::consts::{SIGHUP, SIGTERM};
use signal_hook::iterator::Signals;
use wait4::Wait4;

use super::job::End;
use super::stack_size;
use crate::show::MIB;
pub use processes::memory_in_use;

/// Whether a program is running. If not, no time is spent on looking for its processes.
static IS_WAITING: AtomicBool = AtomicBool::new(false);

pub fn prepare() -> io::Result<()> {
    // Orphans of a program become our children, so none can slip away.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    set_soft_limit(Resource::RLIMIT_CORE, 0);
    Ok(())
}

/// Sets `flag` and calls `action`, in place of ending, when this process is asked to end.
pub fn on_a_signal(
    flag: &Arc<AtomicBool>,
    action: impl FnOnce() + Send + 'static,
) -> io::Result<()> {
    // The same signal may end a program before the thread below wakes, so the flag is set at once.
    signal_hook::flag::register(SIGTERM, flag.clone())?;
    let mut signals = Signals::new([SIGTERM, SIGHUP])?;
    std::thread::spawn(move || signals.forever().next().map(|_| action()));
    Ok(())
}

/// Passes a SIGTERM on to all that this process has started, such as cargo, before it ends too.
pub fn end_children_on_a_signal() -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM])?;
    std::thread::spawn(move || {
        signals.forever().next();
        for pid in processes::descendants() {
            let _ = signal::kill(Pid::from_raw(pid as i32), Signal::SIGTERM);
        }
        signal_hook::low_level::emulate_default_handler(SIGTERM)
    });
    Ok(())
}

/// A path as any compiler can open it.
pub fn for_a_compiler(path: &Path) -> PathBuf {
    path.into()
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

/// Sets the stack limit that the next program inherits.
pub fn set_stack(memory_limit: Option<u64>) {
    set_soft_limit(Resource::RLIMIT_STACK, stack_size(memory_limit));
}

/// The linker flags that may set the stack, for a C compiler's linker and then for rustc's.
pub fn stack_flags(memory_limit: u64) -> [Vec<String>; 2] {
    // macOS lets a program inherit only 64 MiB, but links one with up to 512.
    let bytes = stack_size(Some(memory_limit)).min(512 * MIB);
    let flag = cfg!(target_os = "macos").then(|| format!("-Wl,-stack_size,{bytes:#x}"));
    [Vec::from_iter(flag.clone()), Vec::from_iter(flag)]
}

/// The system's hard limit for the stack, if the user can raise it and it is below a judge's.
pub fn stack_shortfall(memory_limit: u64) -> Option<u64> {
    let (_, hard) = getrlimit(Resource::RLIMIT_STACK).ok()?;
    let is_short = hard < stack_size(Some(memory_limit)) as _;
    (is_short && !cfg!(target_os = "macos")).then_some(hard as _)
}

fn set_soft_limit(resource: Resource, limit: u64) {
    let _ =
        getrlimit(resource).and_then(|(_, hard)| setrlimit(resource, hard.min(limit as _), hard));
}

/// How the child ended, its peak memory, and how often it read or wrote.
pub fn wait(mut child: Child) -> io::Result<(End, u64, u64)> {
    IS_WAITING.store(true, SeqCst);
    let (usage, io_calls) = processes::count_io_calls(child.id(), || child.wait4());
    IS_WAITING.store(false, SeqCst);
    let usage = usage?;
    let end = match usage.status.signal() {
        Some(number) => End::Signal(
            Signal::try_from(number).map_or(number.to_string(), |signal| signal.to_string()),
        ),
        None => End::Exit(usage.status.code().unwrap_or(-1)),
    };
    Ok((end, usage.rusage.maxrss, io_calls))
}

/// Kills a program and all that it started.
pub fn kill(group: u32) {
    // They are listed first, since outside Linux an orphan is no descendant any more.
    let descendants = processes::descendants();
    let _ = signal::killpg(Pid::from_raw(group as i32), Signal::SIGKILL);
    for pid in descendants {
        let _ = signal::kill(Pid::from_raw(pid as i32), Signal::SIGKILL);
    }
}

/// Kills whatever a program left running, and waits up to two seconds for it to end.
pub fn kill_leftovers(group: u32) {
    let _ = signal::killpg(Pid::from_raw(group as i32), Signal::SIGKILL);
    let mut attempts = 0..2000;
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status == WaitStatus::StillAlive {
            kill(group);
            std::thread::sleep(Duration::from_millis(1));
            let Some(_) = attempts.next() else { return };
        }
    }
}

/// The CPU time of all programs so far, with all that they started.
pub fn cpu_so_far() -> Option<Duration> {
    let ended = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    let microseconds = (ended.user_time() + ended.system_time()).num_microseconds();
    let running = if IS_WAITING.load(SeqCst) { processes::cpu_in_use() } else { Duration::ZERO };
    Some(Duration::from_micros(microseconds as u64) + running)
}
