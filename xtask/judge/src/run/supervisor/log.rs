//! Takes any amount of standard error, and keeps its start and its end.

use std::collections::VecDeque;
use std::io::{self, BufReader, PipeWriter, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::show;

/// What a pipe holds on Linux. Emptying it in one read keeps the program from waiting.
const PIPE_SIZE: usize = 64 << 10;
/// How many bytes are kept at each end.
const KEPT: usize = 16 << 10;

#[derive(Default)]
pub struct Log {
    start: Vec<u8>,
    end: VecDeque<u8>,
    total: u64,
}

/// A log that is still being written.
pub struct Listening(Receiver<Log>);

impl Log {
    /// The log, and the pipe that writes to it.
    pub fn listen() -> io::Result<(Listening, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut log = Self::default();
            let _ = io::copy(&mut BufReader::with_capacity(PIPE_SIZE, reader), &mut log);
            let _ = sender.send(log);
        });
        Ok((Listening(receiver), writer))
    }
}

impl Listening {
    /// The text that was kept, and how many bytes were written in all.
    pub fn finish(self) -> (String, u64) {
        // On macOS, a process that got away may hold the pipe open for ever.
        let log = self.0.recv_timeout(Duration::from_secs(5)).unwrap_or_default();
        let mut text = log.start;
        if log.total > 2 * KEPT as u64 {
            text.extend(b"\n...\n");
        }
        text.extend(log.end);
        (show::decode(&text), log.total)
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
