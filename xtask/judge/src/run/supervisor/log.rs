//! Takes any amount of standard error, and keeps its start and its end.

use std::collections::VecDeque;
use std::io::{self, BufReader, PipeWriter, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// How many bytes are kept at each end.
const KEPT: usize = 16 << 10;
/// What a pipe holds on Linux. Emptying it in one read keeps the program from waiting.
const PIPE_SIZE: usize = 64 << 10;

pub struct Log(Receiver<Ends>);

#[derive(Default)]
struct Ends {
    start: Vec<u8>,
    end: VecDeque<u8>,
    total: u64,
}

impl Log {
    /// The log, and the pipe that writes to it.
    pub fn start() -> io::Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut ends = Ends::default();
            let _ = io::copy(&mut BufReader::with_capacity(PIPE_SIZE, reader), &mut ends);
            let _ = sender.send(ends);
        });
        Ok((Self(receiver), writer))
    }

    /// The text that was kept, and how many bytes were written in all.
    pub fn finish(self) -> (String, u64) {
        // Outside Linux, a process that got away may hold the pipe open for ever.
        let ends = self.0.recv_timeout(Duration::from_secs(5)).unwrap_or_default();
        let mut text = ends.start;
        if ends.total > 2 * KEPT as u64 {
            text.extend(b"\n...\n");
        }
        text.extend(ends.end);
        (String::from_utf8_lossy(&text).into(), ends.total)
    }
}

impl Write for Ends {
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
