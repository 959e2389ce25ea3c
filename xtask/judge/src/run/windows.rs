//! Processes on Windows. `unix.rs` has the same functions.
//!
//! The supervisor puts itself into a job object. So every program is in it from its first
//! instruction, with all that it starts, and all of them end when the supervisor does.

#[path = "windows/calls.rs"]
mod calls;

use std::io;
use std::os::windows::io::{AsHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use windows_sys::Win32::Foundation::{STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use super::job::End;
use super::stack_size;
use calls::JobObject;

static JOB: OnceLock<JobObject> = OnceLock::new();

pub fn prepare() -> io::Result<()> {
    calls::hide_crash_dialogs();
    let _ = JOB.set(JobObject::around_this_process()?);
    Ok(())
}

pub fn on_a_signal(_: &Arc<AtomicBool>, _: impl FnOnce()) -> io::Result<()> {
    Ok(())
}

pub fn end_children_on_a_signal() -> io::Result<()> {
    Ok(())
}

/// MinGW gets its arguments in the system's code page, which may lack Korean. A short name fits any.
pub fn for_a_compiler(path: &Path) -> PathBuf {
    let short = if path.as_os_str().is_ascii() { None } else { calls::short_name(path) };
    short.unwrap_or(path.into())
}

pub fn is_executable(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["exe", "bat", "cmd"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// Gives the command a process group of its own, which a console's Ctrl-C does not reach.
pub fn set_own_group(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub fn measure_memory(_: &mut Command) {}

/// Only the linker sets the stack.
pub fn set_stack(_: Option<u64>) {}

/// C compilers mostly have GNU's linker, and rustc has Microsoft's.
pub fn stack_flags(memory_limit: u64) -> [Vec<String>; 2] {
    let bytes = stack_size(Some(memory_limit));
    let gnu = format!("-Wl,--stack,{bytes}");
    let microsoft = format!("/STACK:{bytes}");
    [vec![gnu.clone(), format!("-Wl,{microsoft}")], vec![microsoft, gnu]]
}

pub fn stack_shortfall(_: u64) -> Option<u64> {
    None
}

/// How the child ended, its peak memory, and 0 for its reads and writes, which are not counted.
pub fn wait(mut child: Child) -> io::Result<(End, u64, u64)> {
    let end = match child.wait()?.code().unwrap_or(-1) {
        // The C library's `abort` ends with this code, whatever its name says.
        STATUS_STACK_BUFFER_OVERRUN => End::Signal("SIGABRT".into()),
        STATUS_STACK_OVERFLOW => End::Signal("a stack overflow".into()),
        code if code as u32 >> 28 == 0xC => End::Signal(format!("exception {code:#x}")),
        code => End::Exit(code),
    };
    Ok((end, calls::memory(child.as_handle()).PeakWorkingSetSize as u64, 0))
}

pub fn kill(_: u32) {
    descendants().iter().for_each(|process| calls::terminate(process.as_handle()));
}

/// Kills whatever a program left running, and waits up to two seconds for it to end.
pub fn kill_leftovers(group: u32) {
    for _ in (0..200).take_while(|_| !descendants().is_empty()) {
        kill(group);
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The CPU time of all programs so far, with all that they started. Wine does not count it.
pub fn cpu_so_far() -> Option<Duration> {
    let with_our_own = JOB.get()?.cpu().filter(|cpu| !cpu.is_zero())?;
    Some(with_our_own.saturating_sub(calls::own_cpu()))
}

/// The resident bytes of the running program and of all that it started.
pub fn memory_in_use() -> u64 {
    let resident = |process: OwnedHandle| calls::memory(process.as_handle()).WorkingSetSize as u64;
    descendants().into_iter().map(resident).sum()
}

fn descendants() -> Vec<OwnedHandle> {
    let pids = JOB.get().map(JobObject::processes).unwrap_or_default();
    pids.into_iter().filter(|&pid| pid != std::process::id()).filter_map(calls::open).collect()
}
