//! How the commands speak: colour only on a terminal, and no panic on a closed pipe.

use std::fmt::{self, Display};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const BOLD: Style = Style::new().bold();

pub const MIB: u64 = 1 << 20;

/// An error in the arguments, which exits with 2.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl Display for WrongCall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

/// Returns a [`WrongCall`] with a formatted message.
macro_rules! wrong_call {
    ($($message:tt)*) => { anyhow::bail!($crate::report::WrongCall(format!($($message)*))) };
}

/// Prints a line to standard output.
macro_rules! say {
    ($($line:tt)*) => { $crate::report::print_line(format_args!($($line)*)) };
}

pub(crate) use {say, wrong_call};

pub fn print_line(line: fmt::Arguments) {
    let _ = writeln!(anstream::stdout(), "{line}");
}

pub fn warn(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{BOLD}warning{BOLD:#}: {message}");
}

pub fn error(error: &anyhow::Error) {
    let _ = writeln!(anstream::stderr(), "{BAD}error{BAD:#}: {error:#}");
}

/// A bar that shows only on a terminal, and leaves nothing behind.
pub fn progress(steps: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}").expect("a valid template");
    ProgressBar::new(steps as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

pub fn time(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

pub fn memory(bytes: Option<u64>) -> String {
    bytes.map_or("? MiB".into(), |bytes| format!("{:.1} MiB", bytes as f64 / MIB as f64))
}

/// A path from the current folder, if it is inside it.
pub fn path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// A program's output, indented, cut short, and with its control characters escaped.
pub fn quote(text: &str) -> String {
    const LINES: usize = 20;
    const WIDTH: usize = 160;
    if text.trim().is_empty() {
        return "    (nothing)".into();
    }
    let visible = |letter: char| match letter.is_control() || letter == '\u{FEFF}' {
        true => letter.escape_default().to_string(),
        false => letter.to_string(),
    };
    let clip = |line: &str| {
        let dots = if line.chars().nth(WIDTH).is_some() { "..." } else { "" };
        format!("    {}{dots}", line.replace('\t', " ").chars().take(WIDTH).map(visible).join(""))
    };
    let mut lines = text.trim_end().lines();
    let shown = lines.by_ref().take(LINES).map(clip).join("\n");
    match lines.count() {
        0 => shown,
        more => format!("{shown}\n    ... and {more} more lines"),
    }
}
