//! Starts compilers and solutions without what `cargo run` adds to the environment.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

/// A command with an environment like a judge's.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        // `CARGO_HOME` is the user's own setting, which rustup needs.
        if name.as_encoded_bytes().starts_with(b"CARGO") && name != "CARGO_HOME" {
            command.env_remove(name);
        }
    }
    command.env_remove("OUT_DIR").env_remove("RUST_BACKTRACE");
    // Java can open a class with a Korean name only in a UTF-8 locale.
    command.env("LC_ALL", "C.UTF-8");
    // On Windows, Python would read and print in the system's code page.
    command.env("PYTHONUTF8", "1").env_remove("PYTHONIOENCODING");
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
