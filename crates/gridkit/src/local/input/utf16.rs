//! UTF-16, which is what PowerShell's `>` writes.

use std::collections::VecDeque;
use std::io::{self, BufReader, Cursor, Read};

/// The same text as UTF-8, if the first two bytes show it to be UTF-16.
pub fn decode<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let unit: Option<fn([u8; 2]) -> u16> = match start[..] {
        [0xFF, 0xFE] | [1..=0x7F, 0] => Some(u16::from_le_bytes),
        [0xFE, 0xFF] | [0, 1..=0x7F] => Some(u16::from_be_bytes),
        _ => None,
    };
    let bytes = Cursor::new(start).chain(source);
    Ok(match unit {
        Some(unit) => {
            Box::new(Utf16 { bytes: BufReader::new(bytes), unit, pending: VecDeque::new() })
        }
        None => Box::new(bytes),
    })
}

struct Utf16<R> {
    bytes: BufReader<R>,
    unit: fn([u8; 2]) -> u16,
    pending: VecDeque<u8>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending.is_empty() {
            let mut units = Vec::new();
            while let Some(unit) = self.next_unit()? {
                units.push(unit);
                let awaits_its_pair = (0xD800..0xDC00).contains(&unit);
                if units.len() > 1 << 16 || self.bytes.buffer().len() < 2 && !awaits_its_pair {
                    break;
                }
            }
            self.pending = String::from_utf16_lossy(&units).into_bytes().into();
        }
        self.pending.read(buffer)
    }
}

impl<R: Read> Utf16<R> {
    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let mut bytes = self.bytes.by_ref().bytes();
        let Some(first) = bytes.next().transpose()? else { return Ok(None) };
        let halved = || {
            io::Error::new(
                io::ErrorKind::InvalidData,
                "its UTF-16 stops in the middle of a character",
            )
        };
        let second = bytes.next().transpose()?.ok_or_else(halved)?;
        Ok(Some((self.unit)([first, second])))
    }
}
