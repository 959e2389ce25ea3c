//! Rewrites the rare forms of input into what the scanner reads, keeping lines and columns.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use crate::InputError;

/// A longer line is handed over in pieces, as it is, so that the scanner can stop an endless one.
const LONGEST_REWRITTEN: usize = 64 << 20;
const INVISIBLE: [char; 4] = ['\u{200B}', '\u{2060}', '\u{FEFF}', '\u{1A}'];
const DASHES: [char; 4] = ['\u{2212}', '\u{2013}', '\u{2011}', '\u{FF0D}'];
const SEPARATORS: [char; 2] = [',', ';'];

pub struct Tidy<R> {
    reader: BufReader<R>,
    numeric: bool,
    after_cr: bool,
    pending: VecDeque<u8>,
    /// The first and the latest rewritten line, as `(rewritten, original)`. Such lines are handed
    /// over one at a time, so an error is in the header or in the latest.
    rewritten: Vec<(String, String)>,
}

impl<R: Read> Tidy<R> {
    pub fn new(reader: R, numeric: bool) -> Self {
        let reader = BufReader::with_capacity(1 << 15, reader);
        Self { reader, numeric, after_cr: false, pending: VecDeque::new(), rewritten: Vec::new() }
    }

    /// A line that the scanner saw, as the user wrote it.
    pub fn original<'a>(&'a self, line: &'a str) -> &'a str {
        self.rewritten.iter().rfind(|pair| pair.0 == line).map_or(line, |pair| &pair.1)
    }

    /// Advice on an error in a line with a NUL, or at a separator that was left in.
    pub fn help(&self, error: &InputError) -> Option<&'static str> {
        if error.text.contains('\0') {
            return Some("\nhelp: if this is UTF-16, save it with a byte-order mark, or as UTF-8");
        }
        let letter = error.text.chars().nth(error.column - 1)?;
        (self.numeric && SEPARATORS.contains(&letter))
            .then_some("\nhelp: the cell between two separators is empty")
    }

    /// The next line, with LF for whichever line end it had.
    fn next_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        while line.len() < LONGEST_REWRITTEN && !line.ends_with(b"\n") {
            let chunk @ [_, ..] = self.reader.fill_buf()? else { break };
            let end = chunk.iter().position(|byte| b"\r\n".contains(byte));
            line.extend(&chunk[..end.unwrap_or(chunk.len())]);
            line.extend(end.map(|_| b'\n'));
            self.after_cr = end.is_some_and(|end| chunk[end] == b'\r');
            let length = end.map_or(chunk.len(), |end| end + 1);
            self.reader.consume(length);
        }
        Ok(line)
    }

    fn rewrite(&mut self, line: Vec<u8>) -> Vec<u8> {
        if !self.numeric || line.len() >= LONGEST_REWRITTEN || is_plain(&line) {
            return line;
        }
        let Ok(text) = std::str::from_utf8(&line) else { return line };
        let original = text.replace(INVISIBLE, "");
        let rewritten = plain_form(&original);
        if !rewritten.trim_end().is_empty() {
            self.rewritten.truncate(1);
            self.rewritten.push((rewritten.trim_end().into(), original.trim_end().into()));
        }
        rewritten.into_bytes()
    }
}

impl<R: Read> Read for Tidy<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending.is_empty() {
            if std::mem::take(&mut self.after_cr) && self.reader.fill_buf()?.starts_with(b"\n") {
                self.reader.consume(1);
            }
            let chunk = self.reader.fill_buf()?;
            let fitting = &chunk[..chunk.len().min(buffer.len())];
            if let Some(end) = last_plain_line_end(fitting) {
                return self.reader.read(&mut buffer[..=end]);
            }
            let line = self.next_line()?;
            self.pending = self.rewrite(line).into();
        }
        self.pending.read(buffer)
    }
}

/// The last line end of a chunk that needs no rewriting, which is the usual and quick case.
fn last_plain_line_end(chunk: &[u8]) -> Option<usize> {
    let first_end = chunk.iter().position(|byte| b"\r\n".contains(byte))?;
    // In a file of rare forms the first line already fails. Testing it alone saves a scan of the
    // whole chunk for each line.
    if !is_plain(&chunk[..chunk.len().min(first_end + 2)]) {
        return None;
    }
    chunk.iter().rposition(|&byte| byte == b'\n').filter(|&end| is_plain(&chunk[..=end]))
}

/// Whether the bytes need no rewriting. It has no early exit, so that it compiles to vector code.
fn is_plain(bytes: &[u8]) -> bool {
    let rare = |byte: u8| (byte >= 0x80) | (byte == b',') | (byte == b';') | (byte == 0x1A);
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let found = pairs.fold(false, |found, (&byte, &next)| {
        found | rare(byte) | (byte == b'\r') & (next != b'\n')
    });
    !found && !bytes.last().is_some_and(|&byte| rare(byte))
}

/// One character for each character of the line.
fn plain_form(line: &str) -> String {
    let is_gap = |letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter);
    let first_cell = line.len() - line.trim_start_matches(is_gap).len();
    let end = line.trim_end_matches(is_gap).len();
    let mut after_separator = false;
    let convert = |(at, letter): (usize, char)| {
        if letter.is_whitespace() {
            return if letter.is_ascii() { letter } else { ' ' };
        }
        let is_separator = SEPARATORS.contains(&letter);
        // Two separators hold an empty cell. The second one stays, for the scanner to refuse.
        let empty_cell = std::mem::replace(&mut after_separator, is_separator)
            && (first_cell..end).contains(&at);
        match letter {
            _ if is_separator && !empty_cell => ' ',
            _ if DASHES.contains(&letter) => '-',
            _ => letter,
        }
    };
    line.char_indices().map(convert).collect()
}
