//! Starts compilers and solutions without the settings of `cargo run` and of the user's shell.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

/// How the variables begin that change what a program does. With `PYTHONUNBUFFERED`, for one, each
/// `print` would be a call to the system.
const SETTINGS: [&str; 7] = [
    "CARGO",
    "OUT_DIR",
    "RUST_BACKTRACE",
    "PYTHON",
    "NODE_OPTIONS",
    "JAVA_TOOL_OPTIONS",
    "_JAVA_OPTIONS",
];
/// Those of them that only say where things are installed.
const PLACES: [&str; 4] = ["CARGO_HOME", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE"];

/// A command with an environment like a judge's.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let starts_with = |start: &&str| name.as_encoded_bytes().starts_with(start.as_bytes());
        if SETTINGS.iter().any(starts_with) && !PLACES.iter().any(|place| name == *place) {
            command.env_remove(name);
        }
    }
    // Java can open a class with a Korean name only in a UTF-8 locale.
    command.env("LC_ALL", "C.UTF-8");
    // On Windows, Python would read and print in the system's code page.
    command.env("PYTHONUTF8", "1");
    // Baekjoon accepted programs that print integers of any length, which newer Pythons refuse.
    command.env("PYTHONINTMAXSTRDIGITS", "0");

    // Each folder that cargo puts on this path slows the start of every dynamic program.
    if let Some(folders) = env::var_os("LD_LIBRARY_PATH") {
        let own = env::split_paths(&folders).filter(|folder| !is_from_cargo(folder));
        command.env("LD_LIBRARY_PATH", env::join_paths(own).unwrap_or_default());
    }
    command
}

fn is_from_cargo(folder: &Path) -> bool {
    let executable = env::current_exe().unwrap_or_default();
    let in_target = executable.parent().is_some_and(|target| folder.starts_with(target));
    in_target || folder.iter().any(|part| part == "rustlib" || part == "toolchains")
}
