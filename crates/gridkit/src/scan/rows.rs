//! Reads grids, a line for each row.
//!
//! A quick reader takes a well-formed row at once. It leaves any other row to `take_row`, which
//! goes cell by cell and alone says what is wrong.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{integer_in, integers, quote, split_words, InputError, Scanner};
use crate::{Grid, Layers};

/// The most cells that are reserved in advance. A header may promise rows that never come.
const MOST_RESERVED: usize = 1 << 22;

/// How the cells of a row are written.
enum Cells {
    Letters,
    Words,
}

impl Scanner<'_> {
    /// Reads a grid of digits from 0 to `max`, written without blanks between them.
    ///
    /// ```
    /// let grid = gridkit::Scanner::new("012\n500".as_bytes()).digits(2, 3, 5)?;
    /// assert_eq!(grid.row(1), [5, 0, 0]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn digits(&mut self, rows: usize, cols: usize, max: u8) -> Result<Grid<u8>, InputError> {
        let quick = |line: &[u8], cells: &mut Vec<u8>| {
            let digits = line.iter().map(|byte| byte.wrapping_sub(b'0'));
            let is_row = line.len() == cols && digits.clone().fold(0, u8::max) <= max.min(9);
            is_row.then(|| cells.extend(digits))
        };
        self.grid(rows, cols, Cells::Letters, quick, |word| {
            integer_in(word, &(0..=max)).ok_or_else(|| format!("a cell is from 0 to {max}"))
        })
    }

    /// Reads a grid of characters, each one of `allowed`. Blanks are never cells.
    ///
    /// ```
    /// let grid = gridkit::Scanner::new("S.#\n..E".as_bytes()).symbols(2, 3, "#.SE")?;
    /// assert_eq!(grid[(0, 2)], '#');
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn symbols(
        &mut self,
        rows: usize,
        cols: usize,
        allowed: &str,
    ) -> Result<Grid<char>, InputError> {
        self.letters(rows, cols, allowed, |letter| letter)
    }

    /// Like `symbols`, for ASCII characters. A cell takes one byte in place of four, which makes a
    /// large grid quicker to read and to search. Panics if `allowed` is not ASCII.
    ///
    /// ```
    /// let grid = gridkit::Scanner::new("S.#\n..E".as_bytes()).ascii(2, 3, "#.SE")?;
    /// assert_eq!(grid.row(1), b"..E");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn ascii(
        &mut self,
        rows: usize,
        cols: usize,
        allowed: &str,
    ) -> Result<Grid<u8>, InputError> {
        assert!(allowed.is_ascii(), "`{allowed}` is not ASCII");
        self.letters(rows, cols, allowed, |letter| letter as u8)
    }

    fn letters<T>(
        &mut self,
        rows: usize,
        cols: usize,
        allowed: &str,
        convert: impl Fn(char) -> T,
    ) -> Result<Grid<T>, InputError> {
        // A row of these bytes alone needs no decoding.
        let mut is_plain = [false; 256];
        for byte in allowed.bytes().filter(u8::is_ascii_graphic) {
            is_plain[usize::from(byte)] = true;
        }
        let quick = |line: &[u8], cells: &mut Vec<T>| {
            let all_plain = line.iter().fold(true, |all, &byte| all & is_plain[usize::from(byte)]);
            let letters = line.iter().map(|&byte| convert(char::from(byte)));
            (all_plain && line.len() == cols).then(|| cells.extend(letters))
        };
        self.grid(rows, cols, Cells::Letters, quick, |word| {
            let letter = word.chars().find(|&letter| allowed.contains(letter));
            letter.map(&convert).ok_or_else(|| format!("a cell is one of `{allowed}`"))
        })
    }

    /// Reads a grid of integers within `range`, with blanks between them.
    ///
    /// ```
    /// let grid = gridkit::Scanner::new("10 -3\n0 99".as_bytes()).integers(2, 2, -99..=99)?;
    /// assert_eq!(grid.cells(), [10, -3, 0, 99]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn integers<T: Display + PartialOrd + FromStr + TryFrom<i64>>(
        &mut self,
        rows: usize,
        cols: usize,
        range: RangeInclusive<T>,
    ) -> Result<Grid<T>, InputError> {
        let mut scratch = Vec::new();
        let quick = |line: &[u8], cells: &mut Vec<T>| {
            integers::read_row(line, cols, &range, &mut scratch, cells)
        };
        let reason = || format!("a cell is from {} to {}", range.start(), range.end());
        self.grid(rows, cols, Cells::Words, quick, |word| {
            integer_in(word, &range).ok_or_else(reason)
        })
    }

    /// Reads a grid of words, each of which `convert` turns into a cell or a reason to refuse it.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("0.5 2".as_bytes());
    /// assert_eq!(scanner.words(1, 2, str::parse::<f64>)?.cells(), [0.5, 2.0]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn words<T, E: Display>(
        &mut self,
        rows: usize,
        cols: usize,
        convert: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<Grid<T>, InputError> {
        self.grid(rows, cols, Cells::Words, |_, _| None, convert)
    }

    /// Reads the `count` layers of a 3-D grid, each with `read`. An error names its layer.
    ///
    /// It costs what `read` costs. [`Layers`] has an example.
    pub fn layers<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<Grid<T>, InputError>,
    ) -> Result<Layers<T>, InputError> {
        let mut grids: Vec<Grid<T>> = Vec::new();
        for layer in 1..=count {
            let in_layer = |cause: &str| format!("in layer {layer} of {count}, {cause}");
            let grid = read(self)
                .map_err(|error| InputError { cause: in_layer(&error.cause), ..error })?;
            if grids.first().is_some_and(|first| first.size() != grid.size()) {
                return Err(self.refuse(in_layer("the size is not that of the first layer")));
            }
            grids.push(grid);
        }
        Ok(Layers { grids })
    }

    /// `quick` adds a whole row to the cells, or gives `None`. Then `convert` gets each cell.
    fn grid<T, E: Display>(
        &mut self,
        rows: usize,
        cols: usize,
        written: Cells,
        mut quick: impl FnMut(&[u8], &mut Vec<T>) -> Option<()>,
        mut convert: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<Grid<T>, InputError> {
        let mut cells = Vec::with_capacity(rows.saturating_mul(cols).min(MOST_RESERVED));
        for row in 0..rows {
            self.start_row(row, rows)?;
            if quick(self.bytes(), &mut cells).is_some() {
                continue;
            }
            cells.truncate(row * cols);
            let line = self.text()?;
            let take = |_, word: &str| convert(word).map(|cell| cells.push(cell));
            match written {
                Cells::Letters => self.take_row(row, cols, split_chars(line), take)?,
                Cells::Words => self.take_row(row, cols, split_words(line), take)?,
            }
        }
        Ok(Grid { rows, cols, cells })
    }

    pub(super) fn start_row(&mut self, row: usize, rows: usize) -> Result<(), InputError> {
        self.demand(|| format!("row {} of {rows}", row + 1))
    }

    /// Hands each word of a row to `take`, with its column, and checks the row's length.
    pub(super) fn take_row<'w, E: Display>(
        &self,
        row: usize,
        cols: usize,
        mut words: impl Iterator<Item = (usize, &'w str)>,
        mut take: impl FnMut(usize, &str) -> Result<(), E>,
    ) -> Result<(), InputError> {
        let (mut found, mut end) = (0, self.current.len());
        while let Some((offset, word)) = words.next() {
            if found == cols {
                (found, end) = (cols + 1 + words.count(), offset);
                break;
            }
            if let Err(reason) = take(found, word) {
                return Err(self.error(offset, format!("bad cell `{}`: {reason}", quote(word))));
            }
            found += 1;
        }
        if found == cols {
            return Ok(());
        }
        let count =
            |number, thing| format!("{number} {thing}{}", if number == 1 { "" } else { "s" });
        let (cells, columns) = (count(found, "cell"), count(cols, "column"));
        let fits_swapped =
            row == 0 && self.header.iter().any(|number| number.1 == found.to_string());
        let help = self.swap_help(fits_swapped);
        Err(self.error(end, format!("this row has {cells}, but the header says {columns}{help}")))
    }
}

/// The characters of a line that are not blank, each with its offset.
fn split_chars(line: &str) -> impl Iterator<Item = (usize, &str)> {
    line.match_indices(|letter: char| !letter.is_ascii_whitespace())
}
