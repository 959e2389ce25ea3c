//! Times, sizes, paths and programs' output, as reports show them.

use std::path::Path;
use std::time::Duration;

pub use gridkit::local::escape;
use itertools::Itertools;

pub const MIB: u64 = 1 << 20;

/// The most lines of a program's output that [`quote`] shows.
const QUOTED_LINES: usize = 20;
/// The most characters of a line that [`quote`] shows.
const QUOTED_WIDTH: usize = 160;

pub fn time(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

pub fn memory(bytes: Option<u64>) -> String {
    bytes.map_or("? MiB".into(), |bytes| format!("{:.1} MiB", bytes as f64 / MIB as f64))
}

/// The length of an input.
pub fn size(bytes: usize) -> String {
    match bytes {
        ..10_000 => count(bytes, "byte"),
        10_000..1_000_000 => format!("{} KiB", bytes >> 10),
        _ => memory(Some(bytes as u64)),
    }
}

/// A number with its noun: "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A path from the current folder, if it is inside it.
pub fn path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let text = path.strip_prefix(here).unwrap_or(path).display().to_string();
    // Unusual blanks stay, so that the path can be copied.
    let is_blank = |letter: char| letter.is_whitespace() && !letter.is_control();
    let visible = |letter: char| match is_blank(letter) {
        true => letter.to_string(),
        false => escape(&letter.to_string()),
    };
    text.chars().map(visible).collect()
}

/// Bytes as text. One that is not UTF-8 is written as `\xBF`, so different bytes look different.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

/// A program's output, indented, cut short, and with its control characters escaped.
pub fn quote(text: &(impl AsRef<[u8]> + ?Sized)) -> String {
    quote_lines(text.as_ref(), QUOTED_LINES)
}

/// The same for only the first few lines.
pub fn start(text: &[u8]) -> String {
    quote_lines(text, QUOTED_LINES / 4)
}

fn quote_lines(text: &[u8], most_lines: usize) -> String {
    let text = text.trim_ascii_end();
    if text.is_empty() {
        return "    (nothing)".into();
    }
    let mut lines = text.split(|&byte| byte == b'\n');
    let quoted = |line: &[u8]| quote_line(decode(line).trim_end_matches('\r'));
    let shown = lines.by_ref().take(most_lines).map(quoted).join("\n");
    match lines.count() {
        0 => shown,
        more => format!("{shown}\n    ... and {more} more lines"),
    }
}

/// Like [`quote`], but a long text keeps its end too, which is where a crash is reported.
pub fn quote_both_ends(text: &str) -> String {
    let lines = text.trim_ascii_end().lines().collect_vec();
    if lines.len() <= QUOTED_LINES {
        return quote(text);
    }
    let half = QUOTED_LINES / 2;
    let start = lines[..half].iter().copied().map(quote_line).join("\n");
    let end = lines[lines.len() - half..].iter().copied().map(quote_line).join("\n");
    format!("{start}\n    ...\n{end}")
}

fn quote_line(line: &str) -> String {
    let start: String = line.chars().take(QUOTED_WIDTH).collect();
    let dots = if start.len() < line.len() { "..." } else { "" };
    format!("    {}{dots}", escape(&start.replace('\t', " ")))
}
