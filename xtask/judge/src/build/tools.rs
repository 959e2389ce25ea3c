//! Finds the compilers and interpreters.

use std::env;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::words;
use crate::files;
use crate::run::{command, Program};

/// The variables that steer a compiler, or the script in front of it.
const SETTINGS: [&str; 7] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "SDKROOT",
    "JAVA_HOME",
    "GOFLAGS",
];

/// The tool that a row of the languages calls `name`.
pub fn find(name: &str) -> Result<Program> {
    static PYTHON: OnceLock<Option<String>> = OnceLock::new();
    static PYPY: OnceLock<Option<String>> = OnceLock::new();
    let python_names: &[&str] = if cfg!(windows) { &["python", "py", name] } else { &[name] };
    let interpreter = match name {
        "gcc" => return chosen_by("CC", name),
        "g++" => return chosen_by("CXX", name),
        "python3" => PYTHON.get_or_init(|| python_names.iter().find_map(|name| interpreter(name))),
        "pypy3" => PYPY.get_or_init(|| interpreter(name)),
        _ => &None,
    };
    on_the_path(interpreter.as_deref().unwrap_or(name))
}

/// A number that changes when the tool is replaced or set up differently.
pub fn identity(name: &str) -> Result<u64> {
    let tool = find(name)?;
    let installed = fs_err::metadata(tool.path())?.modified()?;
    // rustup's `rustc` is one file for all versions.
    let version = (name == "rustc").then(|| ask(&tool, &["-vV"]));
    Ok(files::hash((tool, installed, version, SETTINGS.map(env::var_os))))
}

/// On Windows this also finds a `.bat` file, which is what `kotlinc-jvm` is.
pub fn on_the_path(name: &str) -> Result<Program> {
    let path = which::which(name).ok();
    let path =
        path.with_context(|| format!("cannot find `{name}`: install it, or check the PATH"))?;
    Ok(Program::new(std::path::absolute(path)?))
}

/// The command in an environment variable, such as `clang++ -stdlib=libc++`, or else the usual one.
fn chosen_by(variable: &str, usual: &str) -> Result<Program> {
    let line = env::var(variable).unwrap_or_default();
    let is_one_path = Path::new(&line).is_file();
    let words = if is_one_path { vec![line] } else { words::split(&line, variable)? };
    let Some((name, flags)) = words.split_first() else { return on_the_path(usual) };
    let compiler = on_the_path(name).with_context(|| format!("{variable} is set"))?;
    Ok(compiler.with(flags.iter().map(|flag| words::anchor(flag))))
}

/// The path of a Python itself, and not of a version manager's slow shim or the Windows Store's stub.
fn interpreter(name: &str) -> Option<String> {
    let path = ask(&on_the_path(name).ok()?, &["-S", "-c", "import sys; print(sys.executable)"])?;
    Some(path.trim().into()).filter(|path| Path::new(path).is_file())
}

fn ask(tool: &Program, args: &[&str]) -> Option<String> {
    String::from_utf8(command(tool.path()).args(args).output().ok()?.stdout).ok()
}
