use crate::Wall;

/// A set of cells, cut into upright strips 64 columns wide, with one word for each row of a strip.
#[derive(Clone)]
pub struct Bits {
    rows: usize,
    cols: usize,
    words: Vec<u64>,
}

impl Bits {
    /// The cells that have mold of one speed.
    pub fn of(wall: &Wall, speed: u8) -> Self {
        let (rows, cols) = (wall.rows(), wall.cols());
        let mut words = vec![0; rows * cols.div_ceil(64)];
        for row in 0..rows {
            for (strip, cells) in wall.row(row).chunks(64).enumerate() {
                words[strip * rows + row] = pack(cells, speed);
            }
        }
        Self { rows, cols, words }
    }

    pub fn add(&mut self, other: &Self) {
        merge(&mut self.words, &other.words, |word| word);
    }

    /// Turns each cell into a square of this radius.
    pub fn grow(&mut self, radius: usize) {
        let (rows, mut grown, mut old) = (self.rows, 0, self.words.clone());
        while grown < radius {
            // Even cut off by an edge, a square is `grown + 1` wide, so this shift leaves no gap.
            let shift = (grown + 1).min(radius - grown).min(63);
            grown += shift;

            old.copy_from_slice(&self.words);
            for (strip, old) in self.words.chunks_mut(rows).zip(old.chunks(rows)) {
                merge(strip, &old[shift.min(rows)..], |word| word);
                merge(&mut strip[shift.min(rows)..], old, |word| word);
            }

            old.copy_from_slice(&self.words);
            merge(&mut self.words, &old, |word| word << shift | word >> shift);
            merge(&mut self.words, &old[rows..], |right| right << (64 - shift));
            merge(&mut self.words[rows..], &old, |left| left >> (64 - shift));
        }
        let inside = u64::MAX >> (self.cols.next_multiple_of(64) - self.cols);
        self.words[old.len() - rows..].iter_mut().for_each(|word| *word &= inside);
    }

    /// Erases the first clump, whole runs of cells at a time, and sees whether anything is left.
    pub fn forms_one_clump(self) -> bool {
        let Self { rows, mut words, .. } = self;
        let Some(first) = words.iter().position(|&word| word != 0) else { return true };
        let mut todo = vec![(first, 1 << words[first].trailing_zeros())];
        while let Some((at, seeds)) = todo.pop() {
            let runs = runs_with(seeds, words[at]);
            words[at] ^= runs;
            let mut touch = |at: usize, seeds: u64| {
                if words.get(at).is_some_and(|word| word & seeds != 0) {
                    todo.push((at, seeds));
                }
            };
            touch(at.wrapping_sub(rows), runs << 63);
            touch(at + rows, runs >> 63);
            touch(at.wrapping_sub(1), if at % rows > 0 { runs } else { 0 });
            touch(at + 1, if at % rows + 1 < rows { runs } else { 0 });
        }
        words.iter().all(|&word| word == 0)
    }
}

fn merge(words: &mut [u64], others: &[u64], moved: impl Fn(u64) -> u64) {
    words.iter_mut().zip(others).for_each(|(word, &other)| *word |= moved(other));
}

/// One bit for each of up to 64 cells, set where the cell has this speed.
fn pack(cells: &[u8], speed: u8) -> u64 {
    let mut flags = [0; 64];
    flags.iter_mut().zip(cells).for_each(|(flag, &cell)| *flag = u8::from(cell == speed));
    flags.chunks_exact(8).rfold(0, |word, eight| {
        // The product gathers the low bits of eight bytes in its top byte.
        let eight = u64::from_le_bytes(eight.try_into().unwrap());
        word << 8 | eight.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// The runs of ones in `word` that hold a seed.
fn runs_with(seeds: u64, word: u64) -> u64 {
    // Adding a seed sends a carry to the top of its run. Mirrored, it goes to the bottom.
    let upwards = |seeds: u64, word: u64| (word.wrapping_add(seeds) ^ word) & word | seeds;
    let seeds = seeds & word;
    upwards(seeds, word) | upwards(seeds.reverse_bits(), word.reverse_bits()).reverse_bits()
}
