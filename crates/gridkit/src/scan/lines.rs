//! Cuts a stream into lines, and a line into words, through one buffer.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use crate::error::{Cause, InputError, Place};

const MIB: usize = 1 << 20;

/// The most MiB that a line may take, with the blank lines before it, unless a parser says so.
const USUAL_LIMIT: usize = 64;

/// How many bytes of an overlong line its error keeps.
const SHOWN: usize = 1 << 10;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// The lines of a stream that are not blank. The ranges are parts of the buffer:
///
/// ```text
/// 12 345 6 78\n9 10 11\n12 1
/// [---------]  [-----------]   `whole_line` and `unread`
///    [-] [--]                  `current` and `rest`, after two words were read
/// ```
pub struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    whole_line: Range<usize>,
    /// What was read last: the whole line, unless it is read word by word.
    current: Range<usize>,
    /// What is left of the line. It counts as the next line.
    rest: Range<usize>,
    number: usize,
    started: bool,
    /// The place of what was read last, while `has_more` has moved past it.
    held: Option<Place>,
    /// The most MiB that a line may take, with the blank lines before it.
    pub limit: usize,
}

impl<'a> Lines<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            source,
            buffer: vec![0; 1 << 15],
            unread: 0..0,
            whole_line: 0..0,
            current: 0..0,
            rest: 0..0,
            number: 0,
            started: false,
            held: None,
            limit: USUAL_LIMIT,
        }
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        self.held = None;
        if !self.rest.is_empty() {
            self.current = std::mem::take(&mut self.rest);
            return Ok(true);
        }
        let mut allowed = self.limit.saturating_mul(MIB);
        loop {
            self.number += 1;
            let Some(length) = self.measure(allowed)? else { return Ok(false) };
            let mut start = self.unread.start;
            let end = start + length;
            self.unread.start = end;
            allowed -= length;
            while self.buffer[start..end].starts_with(BYTE_ORDER_MARK) {
                start += BYTE_ORDER_MARK.len();
            }
            let line = &self.buffer[start..end];
            if let Some(last) = line.iter().rposition(|byte| !byte.is_ascii_whitespace()) {
                self.select(start..start + last + 1);
                self.started = true;
                return Ok(true);
            }
        }
    }

    /// Moves to the next line, which must be there.
    pub fn demand(&mut self, what: impl FnOnce() -> String) -> Result<(), InputError> {
        match (self.advance()?, self.started) {
            (true, _) => Ok(()),
            (false, true) => Err(self.place(0).refuse(Cause::Missing(what()))),
            (false, false) => Err(self.place(0).refuse(Cause::Empty)),
        }
    }

    /// Moves to the next line if it is in the buffer and `accept` takes it. Its end is not looked
    /// for in the first `shortest` bytes, so `accept` must refuse any line break.
    pub fn advance_if(&mut self, shortest: usize, accept: impl FnOnce(&[u8]) -> bool) -> bool {
        let unread = &self.buffer[self.unread.clone()];
        let Some(more) = unread.get(shortest..).and_then(find_newline) else { return false };
        let line = &unread[..shortest + more];
        let text = line.strip_suffix(b"\r").unwrap_or(line);
        let is_usual = self.rest.is_empty() && !text.is_empty() && line.len() / MIB < self.limit;
        if !(is_usual && accept(text)) {
            return false;
        }
        let start = self.unread.start;
        self.unread.start += line.len() + 1;
        self.select(start..start + text.len());
        self.number += 1;
        self.started = true;
        true
    }

    /// Moves to the next word, which must be there, and keeps the rest of its line for later.
    pub fn demand_word(&mut self, what: impl FnOnce() -> String) -> Result<(), InputError> {
        self.held = None;
        if self.rest.is_empty() {
            self.demand(what)?;
            self.rest = self.current.clone();
        }
        let line = &self.buffer[..self.rest.end];
        let skip = |from: usize, blank: bool| {
            let run = line[from..].iter().take_while(|byte| byte.is_ascii_whitespace() == blank);
            from + run.count()
        };
        let start = skip(self.rest.start, true);
        let end = skip(start, false);
        self.current = start..end;
        self.rest.start = skip(end, true);
        Ok(())
    }

    /// Whether anything but blanks is left. The next move finds it again.
    pub fn has_more(&mut self) -> Result<bool, InputError> {
        let next_byte = self.buffer[self.unread.clone()].first();
        if !self.rest.is_empty() || next_byte.is_some_and(u8::is_ascii_graphic) {
            return Ok(true);
        }
        let held = self.last_place();
        let found = self.advance()?;
        self.held = Some(held);
        if found {
            self.rest = self.current.clone();
        } else {
            // The next move counts the missing line again.
            self.number -= 1;
        }
        Ok(found)
    }

    /// The current line or word, without a byte-order mark or trailing blanks.
    pub fn line(&self) -> &[u8] {
        &self.buffer[self.current.clone()]
    }

    pub fn text(&self) -> Result<&str, InputError> {
        let text = std::str::from_utf8(self.line()).ok();
        text.filter(|text| !text.contains('\r') && !text.contains('\0'))
            .ok_or_else(|| self.place(0).refuse(Cause::Encoding))
    }

    /// The place of the line or word that was read last.
    pub fn last_place(&self) -> Place {
        self.held.clone().unwrap_or_else(|| self.place(0))
    }

    /// The place that is `offset` bytes into the current line or word.
    pub fn place(&self, offset: usize) -> Place {
        let text_to = |end| String::from_utf8_lossy(&self.buffer[self.whole_line.start..end]);
        let column = text_to(self.current.start + offset).chars().count() + 1;
        Place { line: self.number.max(1), column, text: text_to(self.whole_line.end).into() }
    }

    fn select(&mut self, line: Range<usize>) {
        self.whole_line = line.clone();
        self.current = line;
    }

    /// Reads until the buffer holds a whole line, and gives its length.
    fn measure(&mut self, allowed: usize) -> Result<Option<usize>, InputError> {
        let mut length = 0;
        self.select(0..0);
        loop {
            let newline = find_newline(&self.buffer[self.unread.start + length..self.unread.end]);
            length = newline.map_or(self.unread.len(), |at| length + at + 1);
            if length > allowed {
                self.select(self.unread.start..self.unread.start + length.min(SHOWN));
                return Err(self.place(0).refuse(Cause::Endless(self.limit)));
            }
            if newline.is_some() || self.read_more()? == 0 {
                return Ok((length > 0).then_some(length));
            }
        }
    }

    fn read_more(&mut self) -> Result<usize, InputError> {
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        } else if self.unread.end == self.buffer.len() {
            // The vector doubles its capacity, but only what is filled here takes memory.
            self.buffer.resize(self.unread.end + self.unread.end.min(MIB), 0);
        }
        loop {
            match self.source.read(&mut self.buffer[self.unread.end..]) {
                Ok(count) => {
                    self.unread.end += count;
                    return Ok(count);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(self.place(0).refuse(Cause::Io(error))),
            }
        }
    }
}

fn find_newline(bytes: &[u8]) -> Option<usize> {
    // Without an early exit, the test of a block compiles to vector instructions.
    let is_clear = |block: &&[u8]| block.iter().fold(true, |clear, &byte| clear & (byte != b'\n'));
    let mut clear = 64 * bytes.chunks_exact(64).take_while(is_clear).count();
    clear += 16 * bytes[clear..].chunks_exact(16).take_while(is_clear).count();
    Some(clear + bytes[clear..].iter().position(|&byte| byte == b'\n')?)
}
