//! The scanner, and how it reads a header line.

mod integers;
mod lines;
mod rows;
mod signs;
#[cfg(test)]
mod tests;
mod tokens;

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;

use crate::error::{quote, Cause, InputError, Place};
use lines::Lines;

/// Reads an input by lines or by tokens, and refuses whatever does not fit.
///
/// ```
/// let mut scanner = gridkit::Scanner::new("2 3\n1 0 1\n0 7 1\n".as_bytes());
/// let [rows, cols] = scanner.numbers([("ROWS", 1..=50), ("COLUMNS", 1..=50)])?;
/// let error = scanner.integers(rows, cols, 0..=1).unwrap_err();
/// assert_eq!(error.to_string(), "line 3, column 3: bad cell `7`: a cell is from 0 to 1");
/// # Ok::<(), gridkit::InputError>(())
/// ```
pub struct Scanner<'a> {
    lines: Lines<'a>,
    /// The last line that `numbers` read: each name with its value and place.
    header: Vec<(&'static str, i64, Place)>,
}

impl<'a> Scanner<'a> {
    /// Blank lines, runs of blanks, CRLF and a byte-order mark make no difference.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { lines: Lines::new(Box::new(source)), header: Vec::new() }
    }

    /// Sets how many MiB a line may take, with the blank lines before it, in place of 64.
    ///
    /// The limit is what ends an endless stream, and the scanner holds little more than one line.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new(std::io::repeat(b'7'));
    /// scanner.limit_lines(1);
    /// assert!(scanner.text_line("a name").unwrap_err().to_string().ends_with("limit of 1 MiB"));
    /// ```
    pub fn limit_lines(&mut self, mebibytes: usize) {
        self.lines.limit = mebibytes;
    }

    /// Runs a parser, and refuses any input that it leaves unread.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("1\n2\n".as_bytes());
    /// assert!(scanner.whole(|scanner| scanner.numbers([("N", 1..=9)])).is_err());
    /// ```
    pub fn whole<I>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<I, InputError>,
    ) -> Result<I, InputError> {
        let input = parse(self)?;
        if self.lines.advance()? {
            return Err(self.refuse(Cause::Extra));
        }
        Ok(input)
    }

    /// Reads one line of named whole numbers, each within its range and within `i64`.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("4 -2".as_bytes());
    /// assert_eq!(scanner.numbers([("N", 1..=9), ("K", -5..=5)])?, [4, -2]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn numbers<T: Copy + Display + PartialOrd + TryFrom<i64>, const N: usize>(
        &mut self,
        fields: [(&'static str, RangeInclusive<T>); N],
    ) -> Result<[T; N], InputError> {
        let form = || fields.clone().map(|field| field.0).join(" ");
        self.lines.demand(|| format!("`{}`", form()))?;
        let words: Vec<_> = split_words(self.lines.text()?).collect();
        let stray = words.iter().find(|word| !is_integer(word.1)).or(words.get(N));
        if stray.is_some() || words.len() < N {
            let offset = stray.map_or(self.lines.line().len(), |word| word.0);
            return Err(self.lines.place(offset).refuse(Cause::NotNumbers(form())));
        }

        let read = |word: usize, field: usize| integer_in(words[word].1, &fields[field].1);
        let places = fields.iter().zip(&words).map(|(field, &(offset, word))| {
            (field.0, word.parse().unwrap_or(0), self.lines.place(offset))
        });
        self.header = places.collect();
        let mut values = fields.clone().map(|field| *field.1.start());
        for (index, (name, range)) in fields.iter().enumerate() {
            values[index] = read(index, index).ok_or_else(|| {
                let range = describe(range);
                let cause = Cause::OutOfRange { name, value: quote(words[index].1), range };
                let swapped = N == 2 && read(0, 1).is_some() && read(1, 0).is_some();
                self.refuse_number(name, if swapped { self.blame_swap(cause) } else { cause })
            })?;
        }
        Ok(values)
    }

    /// Reads one line of any text, without its trailing blanks.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("\nLLRU \r\n".as_bytes());
    /// assert_eq!(scanner.text_line("the moves")?, "LLRU");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn text_line(&mut self, what: &str) -> Result<&str, InputError> {
        self.lines.demand(|| what.to_string())?;
        self.lines.text()
    }

    /// An error of your own, at the line or token that was read last.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("..\n..".as_bytes());
    /// scanner.symbols(2, 2, "S.")?;
    /// assert_eq!(scanner.refuse("no start").to_string(), "line 2, column 1: no start");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn refuse(&self, cause: impl Display) -> InputError {
        self.lines.last_place().refuse(cause)
    }

    /// An error of your own, at a number that the last call of `numbers` read.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("4 3".as_bytes());
    /// scanner.numbers([("N", 1..=9), ("K", 1..=9)])?;
    /// assert_eq!(scanner.refuse_number("K", "K is odd").to_string(), "line 1, column 3: K is odd");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn refuse_number(&self, name: &str, cause: impl Display) -> InputError {
        match self.header.iter().find(|number| number.0 == name) {
            Some((.., place)) => place.clone().refuse(cause),
            None => self.refuse(cause),
        }
    }

    fn blame_swap(&self, cause: Cause) -> Cause {
        let [(first, a, _), (second, b, _)] = self.header[..] else { return cause };
        let (form, fixed) = (format!("{first} {second}"), format!("{b} {a}"));
        Cause::Swapped { cause: Box::new(cause), form, fixed }
    }
}

/// The words of a line, each with its offset.
fn split_words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    line.split_ascii_whitespace()
        .map(|word| (word.as_ptr() as usize - line.as_ptr() as usize, word))
}

/// Whether a word is an integer as a judge writes it: no plus sign and no leading zero.
fn is_integer(word: &str) -> bool {
    match word.as_bytes() {
        [b'1'..=b'9', rest @ ..] | [b'-', b'1'..=b'9', rest @ ..] => {
            rest.iter().all(u8::is_ascii_digit)
        }
        other => other == b"0",
    }
}

fn integer_in<T: PartialOrd + TryFrom<i64>>(word: &str, range: &RangeInclusive<T>) -> Option<T> {
    narrow(word.parse().ok().filter(|_| is_integer(word))?, range)
}

/// A value as a `T`, if it is within `range`.
fn narrow<T: PartialOrd + TryFrom<i64>>(value: i64, range: &RangeInclusive<T>) -> Option<T> {
    T::try_from(value).ok().filter(|value| range.contains(value))
}

/// The part of a range that can be read, which is that within `i64`, as `LOW to HIGH`.
fn describe<T: Display + PartialOrd + TryFrom<i64>>(range: &RangeInclusive<T>) -> String {
    let [low, high] = [i64::MIN, i64::MAX].map(|limit| narrow(limit, range));
    format!("{} to {}", low.as_ref().unwrap_or(range.start()), high.as_ref().unwrap_or(range.end()))
}
