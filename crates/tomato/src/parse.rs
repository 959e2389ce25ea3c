use gridkit::{InputError, Scanner};

use crate::plane::Plane;

const MAX_SIDE: usize = 10_000;

/// A block is this many words of one strip: 32 columns by 16 rows.
pub const BLOCK: usize = 16;

/// The box, cut into upright strips 32 columns wide, with one word for each row of a strip.
///
/// The words above and below word `at` are `at ± 1`, and those beside it are `at ± height`.
/// Empty blocks surround the box, so no step needs to ask where the edge is.
pub struct Tomatoes {
    pub rows: usize,
    pub cols: usize,
    pub(crate) height: usize,
    pub(crate) unripe: Plane,
    pub(crate) ripe: Plane,
    /// The first word of each block that has a ripe tomato.
    pub(crate) ripe_blocks: Vec<usize>,
}

/// Reads `COLUMNS ROWS`, then the rows: 1 is ripe, 0 is unripe and -1 is no tomato.
pub fn parse(scanner: &mut Scanner) -> Result<Tomatoes, InputError> {
    let [cols, rows] = scanner.numbers([("COLUMNS", 1..=MAX_SIDE), ("ROWS", 1..=MAX_SIDE)])?;
    let height = rows.next_multiple_of(BLOCK) + 2 * BLOCK;
    let words = (cols.div_ceil(32) + 2) * height;
    let (mut unripe, mut ripe) = (Plane::new(words, 0), Plane::new(words, 1));
    let mut has_ripe = vec![false; words / BLOCK];
    scanner.sign_rows(rows, cols, |row, zeros, ones| {
        let unripe = &mut unripe[..];
        for strip in 0..cols.div_ceil(32) {
            let at = word_of(row, strip, height);
            let half = |bits: &[u64]| (bits[strip / 2] >> (strip % 2 * 32)) as u32;
            unripe[at] = half(zeros);
            // Memory that is never touched costs no time.
            if half(ones) != 0 {
                (ripe[at], has_ripe[at / BLOCK]) = (half(ones), true);
            }
        }
    })?;
    let ripe_blocks = (0..words).step_by(BLOCK).filter(|at| has_ripe[at / BLOCK]).collect();
    Ok(Tomatoes { rows, cols, height, unripe, ripe, ripe_blocks })
}

fn word_of(row: usize, strip: usize, height: usize) -> usize {
    (strip + 1) * height + BLOCK + row
}

impl Tomatoes {
    /// A cell as the input wrote it.
    pub fn cell(&self, (row, col): gridkit::Point) -> i8 {
        let has = |bits: &[u32]| bits[word_of(row, col / 32, self.height)] >> (col % 32) & 1 == 1;
        match (has(&self.ripe), has(&self.unripe)) {
            (true, _) => 1,
            (_, true) => 0,
            _ => -1,
        }
    }
}
