//! Processes on Windows: wall time and output are limited, but memory and CPU time are not
//! measured.

use std::io;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use super::job::End;

pub fn prepare() {}

pub fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
}

/// Gives the command a process group of its own, which a console's Ctrl-C does not reach.
pub fn set_own_group(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
}

pub fn measure_memory(_: &mut Command) {}

pub fn set_stack(_: Option<u64>) {}

pub fn stack_shortfall(_: u64) -> Option<u64> {
    None
}

pub fn wait(mut child: Child) -> io::Result<(End, Option<u64>)> {
    let code = child.wait()?.code().unwrap_or(-1);
    // A negative code is an exception, such as an access violation.
    Ok((if code < 0 { End::Signal(format!("exception {code:#x}")) } else { End::Exit(code) }, None))
}

pub fn kill(pid: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &pid.to_string()]).output();
}

pub fn kill_leftovers(_: u32) {}

pub fn cpu_of_ended_children() -> Option<Duration> {
    None
}

pub fn cpu_in_use() -> Duration {
    Duration::ZERO
}

pub fn memory_in_use() -> u64 {
    0
}
