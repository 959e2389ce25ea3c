//! How the commands speak: colour only on a terminal, and no panic on a closed pipe.

use std::fmt::{self, Display};
use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;

pub use judge::show::{count, memory, path, quote, time};
pub use judge::wrong_call;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// Prints a line to standard output.
#[macro_export]
macro_rules! say {
    ($($line:tt)*) => { $crate::terminal::print_line(format_args!($($line)*)) };
}

pub use say;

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

/// The same for work of unknown length.
pub fn spinner(message: impl Into<String>) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner.with_message(message.into())
}

/// What stands in for a spinner in an editor's pane or a log: one line on standard error, unless
/// the result is dropped within a second.
pub fn if_kept_waiting(message: String) -> Sender<()> {
    let (sender, done) = mpsc::channel();
    std::thread::spawn(move || {
        if done.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
            let _ = writeln!(anstream::stderr(), "{message}");
        }
    });
    sender
}

/// Rows under a bold first row. The columns that `is_number` picks are aligned to the right.
pub fn table(rows: Vec<Vec<String>>, is_number: impl Fn(usize) -> bool) -> String {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if is_number(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let line = |(index, line): (usize, String)| match index {
        0 => format!("{BOLD}{}{BOLD:#}", line.trim_end()),
        _ => line.trim_end().into(),
    };
    table.lines().enumerate().map(line).join("\n")
}

/// Sentences, broken into lines that fit a terminal.
pub fn paragraph(text: &str, indent: &str) -> String {
    let layout = textwrap::Options::new(96).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(
        text,
        layout.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}
