//! Shows an error together with the line that it is about.

use unicode_width::UnicodeWidthStr;

use crate::local::escape;
use crate::InputError;

/// How many characters are shown before the place, and from the place on.
const BEFORE: usize = 40;
const AFTER: usize = 30;

/// The error, then the line with a caret under the place, then any help.
pub fn message(error: &InputError, line: &str) -> String {
    let text = error.to_string();
    let (cause, help) = text.split_at(text.find('\n').unwrap_or(text.len()));
    if line.is_empty() {
        return text;
    }
    let at = error.column - 1;
    let start = at.saturating_sub(BEFORE);
    let part = |from: usize, count: usize| {
        escape(&line.chars().skip(from).take(count).collect::<String>())
    };
    let dots = |clipped: bool| if clipped { "..." } else { "" };
    let before = dots(start > 0).to_string() + &part(start, at - start);
    let after = part(at, AFTER) + dots(line.chars().count() > at + AFTER);
    let number = error.line.to_string();
    let margin = " ".repeat(number.len());
    let indent = " ".repeat(before.width());
    format!("{cause}\n  {number} | {before}{after}\n  {margin} | {indent}^{help}")
}
