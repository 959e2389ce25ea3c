//! Takes any amount of standard error, and keeps its start and its end.

use std::collections::VecDeque;
use std::io::{self, Write};

use crate::show;

/// How many bytes are kept at each end.
const KEPT: usize = 16 << 10;

#[derive(Default)]
pub struct Log {
    start: Vec<u8>,
    end: VecDeque<u8>,
    total: u64,
}

impl Log {
    /// The text that was kept, and how many bytes were written in all.
    pub fn into_text(self) -> (String, u64) {
        let mut text = self.start;
        if self.total > 2 * KEPT as u64 {
            text.extend(b"\n...\n");
        }
        text.extend(self.end);
        (show::decode(&text), self.total)
    }
}

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = KEPT - self.start.len();
        let (start, rest) = bytes.split_at(room.min(bytes.len()));
        self.start.extend(start);
        self.end.extend(rest);
        self.end.drain(..self.end.len().saturating_sub(KEPT));
        self.total += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
