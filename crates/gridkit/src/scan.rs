//! Reads and checks the input.

mod integers;
mod rows;
mod signs;
#[cfg(test)]
mod tests;
mod tokens;

use std::fmt::{self, Display};
use std::io::{BufRead, ErrorKind, Read};
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

/// Why an input was refused, and where.
#[derive(Clone, Debug)]
pub struct InputError {
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) text: String,
    cause: String,
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl std::error::Error for InputError {}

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
    source: Box<dyn Read + 'a>,
    /// A `BufReader` would fill all of its buffer with zeros, which slows a short freestanding run.
    buffer: Vec<u8>,
    unread: Range<usize>,
    limit_mib: usize,
    line: Vec<u8>,
    line_number: usize,
    has_started: bool,
    /// The part of `line` that was read last.
    current: Range<usize>,
    /// Where the unread rest of `line` starts.
    rest: usize,
    /// Where errors point while `at_end` has looked ahead.
    held: Option<InputError>,
    /// The names, values and places that `numbers` read last.
    header: Vec<(&'static str, String, InputError)>,
}

impl<'a> Scanner<'a> {
    /// Blank lines, extra blanks, CRLF and a byte-order mark make no difference.
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            buffer: vec![0; 1 << 15],
            unread: 0..0,
            limit_mib: 64,
            line: Vec::new(),
            line_number: 0,
            has_started: false,
            current: 0..0,
            rest: 0,
            held: None,
            header: Vec::new(),
        }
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
        self.limit_mib = mebibytes.min(usize::MAX >> 20);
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
        if self.advance()? {
            return Err(self.error(0, "the input should have ended before this line"));
        }
        Ok(input)
    }

    /// Reads one line of named whole numbers, each within its range.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("4 -2".as_bytes());
    /// assert_eq!(scanner.numbers([("N", 1..=9), ("K", -5..=5)])?, [4, -2]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn numbers<T: Copy + Display + PartialOrd + FromStr, const N: usize>(
        &mut self,
        fields: [(&'static str, RangeInclusive<T>); N],
    ) -> Result<[T; N], InputError> {
        let form = || format!("`{}`", fields.clone().map(|field| field.0).join(" "));
        self.demand(form)?;
        let words: Vec<_> = split_words(self.text()?).collect();
        let stray = words.iter().find(|word| !is_integer(word.1)).or(words.get(N));
        if stray.is_some() || words.len() < N {
            let offset = stray.map_or(self.current.len(), |word| word.0);
            let cause = format!("this line should be {}, in whole numbers", form());
            return Err(self.error(offset, cause));
        }
        let mut header = Vec::new();
        for ((name, _), &(offset, word)) in fields.iter().zip(&words) {
            header.push((*name, word.to_string(), self.error(offset, "")));
        }
        self.header = header;

        let read = |word: usize, field: usize| integer_in(&self.header[word].1, &fields[field].1);
        let mut values = fields.clone().map(|field| *field.1.start());
        for (index, (name, word, place)) in self.header.iter().enumerate() {
            values[index] = read(index, index).ok_or_else(|| {
                let cause = out_of_range(name, word, &fields[index].1);
                let fits_swapped = N == 2 && read(0, 1).is_some() && read(1, 0).is_some();
                InputError { cause: cause + &self.swap_help(fits_swapped), ..place.clone() }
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
        self.demand(|| what.to_string())?;
        self.text()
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
        match &self.held {
            Some(place) => InputError { cause: cause.to_string(), ..place.clone() },
            None => self.error(0, cause),
        }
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
            Some((.., place)) => InputError { cause: cause.to_string(), ..place.clone() },
            None => self.refuse(cause),
        }
    }

    /// Moves to the rest of this line, or to the next that is not blank.
    fn advance(&mut self) -> Result<bool, InputError> {
        self.held = None;
        let mut allowed = self.limit_mib << 20;
        while self.rest == self.line.len() {
            self.line.clear();
            self.line_number += 1;
            (self.current, self.rest) = (0..0, 0);
            self.read_line(allowed)?;
            if self.line.is_empty() {
                return Ok(false);
            }
            allowed -= self.line.len();
            if !self.line[0].is_ascii() {
                let marks = self.line.chunks(3).take_while(|&bytes| bytes == "\u{FEFF}".as_bytes());
                self.line.drain(..3 * marks.count());
            }
            while self.line.last().is_some_and(u8::is_ascii_whitespace) {
                self.line.pop();
            }
        }
        self.current = self.rest..self.line.len();
        self.rest = self.line.len();
        self.has_started = true;
        Ok(true)
    }

    fn read_line(&mut self, allowed: usize) -> Result<(), InputError> {
        loop {
            let mut unread = &self.buffer[self.unread.clone()];
            self.unread.start += unread.read_until(b'\n', &mut self.line).unwrap_or(0);
            if self.line.len() > allowed {
                return Err(self.error(0, too_long(self.limit_mib)));
            } else if self.line.ends_with(b"\n") {
                return Ok(());
            }
            match self.source.read(&mut self.buffer) {
                Ok(0) => return Ok(()),
                Ok(count) => self.unread = 0..count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(self.error(0, format!("cannot read the input: {error}"))),
            }
        }
    }

    fn demand(&mut self, what: impl Fn() -> String) -> Result<(), InputError> {
        match self.advance()? {
            true => Ok(()),
            false if !self.has_started => Err(self.error(0, "the input is empty")),
            false => Err(self.error(0, format!("the input ends where {} should be", what()))),
        }
    }

    fn bytes(&self) -> &[u8] {
        &self.line[self.current.clone()]
    }

    fn text(&self) -> Result<&str, InputError> {
        match std::str::from_utf8(self.bytes()) {
            Ok(text) if !text.contains('\r') && !text.contains('\0') => Ok(text),
            _ => Err(self.error(0, "this is not UTF-8 text with LF or CRLF line ends")),
        }
    }

    /// An error at `offset` bytes into `current`.
    fn error(&self, offset: usize, cause: impl Display) -> InputError {
        let before = String::from_utf8_lossy(&self.line[..self.current.start + offset]);
        InputError {
            line: self.line_number.max(1),
            column: before.chars().count() + 1,
            text: String::from_utf8_lossy(&self.line).into(),
            cause: cause.to_string(),
        }
    }

    fn swap_help(&self, is_likely: bool) -> String {
        match &self.header[..] {
            [(first, a, _), (second, b, _)] if is_likely => {
                format!("\nhelp: the header is `{first} {second}`; if you swapped them, write `{b} {a}`")
            }
            _ => String::new(),
        }
    }
}

/// The words of a line, each with its offset.
fn split_words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let offset = |word: &str| word.as_ptr() as usize - line.as_ptr() as usize;
    line.split_ascii_whitespace().map(move |word| (offset(word), word))
}

/// A judge writes no plus sign and no leading zero.
fn is_integer(word: &str) -> bool {
    match word.strip_prefix('-').unwrap_or(word).as_bytes() {
        [b'1'..=b'9', rest @ ..] => rest.iter().all(u8::is_ascii_digit),
        _ => word == "0",
    }
}

fn integer_in<T: PartialOrd + FromStr>(word: &str, range: &RangeInclusive<T>) -> Option<T> {
    word.parse().ok().filter(|value| is_integer(word) && range.contains(value))
}

fn too_long(limit: usize) -> String {
    format!("this line, with the blank lines before it, is over the limit of {limit} MiB")
}

fn out_of_range(name: &str, word: &str, range: &RangeInclusive<impl Display>) -> String {
    format!("{name} is {}, but must be from {} to {}", quote(word), range.start(), range.end())
}

/// A word of the input, made short and safe to print.
fn quote(word: &str) -> String {
    let start: String = word.chars().take(24).collect();
    format!("{}{}", start.escape_debug(), if start == word { "" } else { "..." })
}
