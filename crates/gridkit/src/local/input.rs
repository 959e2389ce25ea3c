//! Input as people have it: from a file, a pipe or a terminal, in any usual form.

mod excerpt;
mod terminal;
#[cfg(test)]
mod tests;
mod tidy;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::rc::Rc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::escape;
use crate::{InputError, Scanner};
use terminal::Terminal;
use tidy::Tidy;

/// What is read whole ends here at the latest. A box of 10,000 by 10,000 tomatoes takes 286 MiB.
const MOST_MIB: u64 = 512;

/// The bytes of one input, and where they come from.
pub struct InputStream<'a> {
    bytes: Box<dyn Read + 'a>,
    name: Option<String>,
    terminal: Option<Rc<Terminal>>,
}

impl<'a> InputStream<'a> {
    pub fn new(bytes: impl Read + 'a) -> Self {
        Self { bytes: Box::new(bytes), name: None, terminal: None }
    }

    /// A file, or without one standard input.
    pub fn open(path: Option<&Path>) -> Result<Self, String> {
        if let Some(path) = path {
            let name = escape(&path.to_string_lossy());
            if path.is_dir() {
                return Err(format!("cannot open {name}: it is a folder"));
            }
            let file = File::open(path).map_err(|error| format!("cannot open {name}: {error}"))?;
            return Ok(Self { name: Some(name), ..Self::new(file) });
        }
        if !io::stdin().is_terminal() {
            return Ok(Self::new(io::stdin().lock()));
        }
        let terminal = Terminal::listen();
        Ok(Self { terminal: Some(terminal.clone()), ..Self::new(terminal.reader()) })
    }

    /// The same stream, which also appends every byte that is read to `copy`.
    pub fn copy_into(self, copy: &'a mut Vec<u8>) -> Self {
        Self { bytes: Box::new(Tee { bytes: self.bytes, copy }), ..self }
    }

    /// What goes before a message about this input.
    pub fn label(&self) -> String {
        self.name.as_ref().map_or(String::new(), |name| format!("{name}, "))
    }

    /// Whether a bundle, which has only the scanner, would refuse the input where this accepts it,
    /// or refuse it for another reason.
    pub fn has_rare_form<I>(
        self,
        numeric: bool,
        parse: fn(&mut Scanner) -> Result<I, InputError>,
    ) -> bool {
        let mut bytes = Vec::new();
        let unnamed = Self { name: None, ..self };
        let tidied = unnamed.copy_into(&mut bytes).parse(numeric, parse);
        let Err(refusal) = Scanner::new(&bytes[..]).whole(parse) else { return false };
        tidied
            .err()
            .map_or(true, |message| message.lines().next() != refusal.to_string().lines().next())
    }

    /// The parsed input, or the whole message of its refusal.
    pub fn parse<I>(
        self,
        numeric: bool,
        parse: impl FnOnce(&mut Scanner) -> Result<I, InputError>,
    ) -> Result<I, String> {
        let label = self.label();
        self.prompt("Paste or type a case. The answer follows its last row.");
        // Looking for a byte-order mark waits for three bytes, and a typed case may have only two.
        let text = if self.terminal.is_some() { self.bytes } else { Box::new(as_utf8(self.bytes)) };
        let mut tidy = Tidy::new(text, numeric);
        let parsed = Scanner::new(&mut tidy).whole(|scanner| {
            let parsed = parse(scanner);
            self.terminal.iter().for_each(|terminal| terminal.stop_waiting());
            parsed
        });
        parsed.map_err(|error| {
            self.terminal.iter().for_each(|terminal| terminal.drain());
            let message = excerpt::message(&error, tidy.original(&error.text));
            label + &message + tidy.help(&error).unwrap_or_default()
        })
    }

    /// The whole input with its rare forms rewritten, for a parser that has no scanner.
    pub fn text(self, numeric: bool) -> Result<String, String> {
        let label = self.label();
        self.prompt("Paste or type a case, and end it with Ctrl-D, or on Windows with Ctrl-Z.");
        let mut tidy = Tidy::new(as_utf8(self.bytes), numeric).take(MOST_MIB << 20);
        let text = io::read_to_string(&mut tidy)
            .map_err(|error| format!("{label}cannot read the input: {error}"))?;
        if tidy.limit() == 0 {
            return Err(format!("{label}the input is over the limit of {MOST_MIB} MiB"));
        }
        // Like the scanner, this skips a byte-order mark at the start of any line.
        Ok(text.split_inclusive('\n').map(|line| line.trim_start_matches('\u{FEFF}')).collect())
    }

    fn prompt(&self, message: &str) {
        if self.terminal.is_some() {
            let _ = writeln!(io::stderr(), "{message}");
        }
    }
}

/// Decodes what starts with a UTF-16 byte-order mark, as PowerShell's `>` writes it.
fn as_utf8(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes)
}

struct Tee<'a> {
    bytes: Box<dyn Read + 'a>,
    copy: &'a mut Vec<u8>,
}

impl Read for Tee<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.copy.extend(&buffer[..length]);
        Ok(length)
    }
}
