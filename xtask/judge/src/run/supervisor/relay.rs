//! Passes on what a program writes to a pipe.

use std::io::{self, BufReader, ErrorKind, PipeWriter, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// What a pipe holds on Linux. Emptying it in one read keeps the program from waiting.
const PIPE_SIZE: usize = 64 << 10;

pub struct Relay<W>(Receiver<io::Result<W>>);

impl<W: Write + Send + 'static> Relay<W> {
    /// The relay, and the pipe that writes through it to `target`.
    pub fn start(mut target: W) -> io::Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let copied = io::copy(&mut BufReader::with_capacity(PIPE_SIZE, reader), &mut target);
            let _ = sender.send(copied.map(|_| target));
        });
        Ok((Self(receiver), writer))
    }

    /// The target, once all is written.
    pub fn finish(self) -> io::Result<W> {
        // On macOS, a process that got away may hold the pipe open for ever.
        self.0.recv_timeout(Duration::from_secs(5)).map_err(|_| ErrorKind::TimedOut)?
    }
}
