//! Processes on Windows: time and output are limited, but memory is not measured.

use std::io;
use std::process::{Child, Command};

use super::End;

pub fn prepare() {}

/// Gives the command a process group of its own, which a console's Ctrl-C does not reach.
pub fn set_apart(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
}

pub fn prepare_to_weigh(_: &mut Command, _: u64) {}

pub fn wait(mut child: Child) -> io::Result<(End, Option<u64>)> {
    let code = child.wait()?.code().unwrap_or(-1);
    // A negative code is an exception, such as an access violation.
    Ok((if code < 0 { End::Signal(format!("exception {code:#x}")) } else { End::Exit(code) }, None))
}

pub fn kill(pid: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &pid.to_string()]).output();
}

pub fn kill_leftovers(_: u32) {}

pub fn memory_in_use() -> u64 {
    0
}
