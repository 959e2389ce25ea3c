//! Reads a grid of -1, 0 and 1 as rows of bits.
//!
//! Quick readers check and convert many bytes at once. A row that they refuse is read word by word.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;

use super::{split_words, InputError, Scanner};
use crate::Flood;

/// A header may promise rows that never come, so a flood is made only after this share of them.
const EARLY_SHARE: usize = 64;

impl Scanner<'_> {
    /// Reads a grid of -1 for a wall, 0 for an open cell and 1 for a source.
    ///
    /// ```
    /// let flood = gridkit::Scanner::new("1 0 0 -1 0".as_bytes()).signs(1, 5)?;
    /// assert!(flood.is_source((0, 0)) && flood.is_open((0, 1)));
    /// let flooded = flood.run();
    /// assert_eq!((flooded.days, flooded.unreached), (2, 1));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn signs(&mut self, rows: usize, cols: usize) -> Result<Flood, InputError> {
        let mut signs = SignRow::new(cols);
        let early = rows.div_ceil(EARLY_SHARE);
        let (mut early_zeros, mut early_ones) = (Vec::new(), Vec::new());
        for row in 0..early {
            let [zeros, ones] = signs.read(self, row, rows)?;
            early_zeros.extend(zeros);
            early_ones.extend(ones);
        }
        if u32::try_from(rows.saturating_mul(cols)).is_err() {
            return Err(self.refuse(format!("{rows} rows of {cols} cells are too many to flood")));
        }
        let mut flood = Flood::new(rows, cols);
        let width = cols.div_ceil(64);
        for row in 0..early {
            let words = row * width..(row + 1) * width;
            flood.add_row(row, &early_zeros[words.clone()], &early_ones[words]);
        }
        for row in early..rows {
            let [zeros, ones] = signs.read(self, row, rows)?;
            flood.add_row(row, zeros, ones);
        }
        Ok(flood)
    }

    /// Streams a grid of -1, 0 and 1 to `each` as a row's number, its zeros and its ones.
    ///
    /// Column `c` is bit `c % 64` of word `c / 64`.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("0 0 -1 1".as_bytes());
    /// scanner.sign_rows(1, 4, |_, zeros, ones| assert_eq!((zeros[0], ones[0]), (0b0011, 0b1000)))?;
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn sign_rows(
        &mut self,
        rows: usize,
        cols: usize,
        mut each: impl FnMut(usize, &[u64], &[u64]),
    ) -> Result<(), InputError> {
        let mut signs = SignRow::new(cols);
        for row in 0..rows {
            let [zeros, ones] = signs.read(self, row, rows)?;
            each(row, zeros, ones);
        }
        Ok(())
    }

    /// Takes the next line without a copy, if it is in the buffer and `accept` takes it. Its end is
    /// not looked for in the first `shortest` bytes, so `accept` must refuse any line break.
    fn skip_line_if(&mut self, shortest: usize, accept: impl FnOnce(&[u8]) -> bool) -> bool {
        let unread = &self.buffer[self.unread.clone()];
        let Some(more) = unread.get(shortest..).and_then(find_newline) else { return false };
        let line = &unread[..shortest + more];
        let text = line.strip_suffix(b"\r").unwrap_or(line);
        if self.rest < self.line.len() || text.is_empty() || !accept(text) {
            return false;
        }
        self.unread.start += shortest + more + 1;
        self.line.clear();
        (self.current, self.rest) = (0..0, 0);
        self.line_number += 1;
        self.has_started = true;
        true
    }

    /// The slow reader, which explains a bad row.
    fn read_signs(
        &self,
        row: usize,
        cols: usize,
        zeros: &mut [u64],
        ones: &mut [u64],
    ) -> Result<(), InputError> {
        zeros.fill(0);
        ones.fill(0);
        self.take_row(row, cols, split_words(self.text()?), |col, word| {
            match word {
                "0" => zeros[col / 64] |= 1 << (col % 64),
                "1" => ones[col / 64] |= 1 << (col % 64),
                "-1" => {}
                _ => return Err("a cell is -1, 0 or 1"),
            }
            Ok(())
        })
    }
}

/// The zeros and ones of one row after another.
struct SignRow {
    cols: usize,
    zeros: Vec<u64>,
    ones: Vec<u64>,
}

impl SignRow {
    fn new(cols: usize) -> Self {
        Self { cols, zeros: Vec::new(), ones: Vec::new() }
    }

    /// Reads the next row, and gives its zeros and its ones.
    fn read(
        &mut self,
        scanner: &mut Scanner,
        row: usize,
        rows: usize,
    ) -> Result<[&[u64]; 2], InputError> {
        // A row has at least a digit for each cell, and a blank between them.
        let shortest = self.cols.saturating_mul(2).saturating_sub(1);
        // The last row is copied like any line, so that an error of the parser can show it.
        if row + 1 == rows || !scanner.skip_line_if(shortest, |line| self.read_quickly(line)) {
            scanner.start_row(row, rows)?;
            if !self.read_quickly(scanner.bytes()) {
                scanner.read_signs(row, self.cols, &mut self.zeros, &mut self.ones)?;
            }
        }
        let width = self.cols.div_ceil(64);
        Ok([&self.zeros[..width], &self.ones[..width]])
    }

    fn read_quickly(&mut self, line: &[u8]) -> bool {
        // A header may promise cells that never come. The quick readers write two words ahead.
        let words = self.cols.min(line.len()).div_ceil(64) + 2;
        self.zeros.resize(words, 0);
        self.ones.resize(words, 0);
        read_row(line, &mut self.zeros, &mut self.ones) == Some(self.cols)
    }
}

fn find_newline(bytes: &[u8]) -> Option<usize> {
    // Without an early exit, the test of a block compiles to vector instructions.
    let is_clear = |block: &&[u8]| block.iter().fold(true, |clear, &byte| clear & (byte != b'\n'));
    let mut clear = 64 * bytes.chunks_exact(64).take_while(is_clear).count();
    clear += 16 * bytes[clear..].chunks_exact(16).take_while(is_clear).count();
    Some(clear + bytes[clear..].iter().position(|&byte| byte == b'\n')?)
}

/// Fills `zeros` and `ones` and counts the cells, or refuses the line.
#[allow(unsafe_code)]
fn read_row(line: &[u8], zeros: &mut [u64], ones: &mut [u64]) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    if crate::avx2::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { avx2::read_row(line, zeros, ones) };
    }
    portable::read_row(line, zeros, ones)
}
