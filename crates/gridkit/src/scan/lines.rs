use std::io::{ErrorKind, Read};
use std::ops::Range;

use crate::error::{Cause, InputError, Place};

/// The most bytes that a line may take, with the blank lines before it.
pub const MAX_LINE: usize = 1 << 20;

/// The lines of a stream that are not blank, through one small buffer.
pub struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    current: Range<usize>,
    number: usize,
    started: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let buffer = vec![0; 1 << 15];
        Self { source, buffer, unread: 0..0, current: 0..0, number: 0, started: false }
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        let mut allowed = MAX_LINE;
        loop {
            self.number += 1;
            let Some(length) = self.measure(allowed)? else { return Ok(false) };
            let mut start = self.unread.start;
            let mut line = &self.buffer[start..][..length];
            self.unread.start += length;
            allowed -= length;
            while let [b'\xEF', b'\xBB', b'\xBF', rest @ ..] = line {
                (line, start) = (rest, start + 3);
            }
            if let Some(last) = line.iter().rposition(|byte| !byte.is_ascii_whitespace()) {
                (self.current, self.started) = (start..start + last + 1, true);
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

    /// The current line, without a byte-order mark or trailing blanks.
    pub fn line(&self) -> &[u8] {
        &self.buffer[self.current.clone()]
    }

    pub fn text(&self) -> Result<&str, InputError> {
        let text = std::str::from_utf8(self.line()).ok();
        text.filter(|text| !text.contains('\r') && !text.contains('\0'))
            .ok_or_else(|| self.place(0).refuse(Cause::Encoding))
    }

    /// The place that is `offset` bytes into the current line.
    pub fn place(&self, offset: usize) -> Place {
        let column = String::from_utf8_lossy(&self.line()[..offset]).chars().count() + 1;
        Place { line: self.number, column, text: String::from_utf8_lossy(self.line()).into() }
    }

    /// Reads until the buffer holds a whole line, and gives its length.
    fn measure(&mut self, allowed: usize) -> Result<Option<usize>, InputError> {
        let mut length = 0;
        self.current = 0..0;
        loop {
            let newline = find_newline(&self.buffer[self.unread.start + length..self.unread.end]);
            length = newline.map_or(self.unread.len(), |at| length + at + 1);
            if length > allowed {
                self.current = self.unread.start..self.unread.start + length;
                return Err(self.place(0).refuse(Cause::Endless));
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
            self.buffer.resize(2 * self.unread.end, 0);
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
    let clear = 64 * bytes.chunks_exact(64).take_while(is_clear).count();
    Some(clear + bytes[clear..].iter().position(|&byte| byte == b'\n')?)
}
