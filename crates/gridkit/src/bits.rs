//! Sets of cells or states, as the bits of words.

/// One bit for each of up to 64 cells, set where `test` holds.
#[inline]
pub fn bits_where<T>(cells: &[T], test: impl Fn(&T) -> bool) -> u64 {
    // Without an early exit, this loop compiles to vector instructions.
    let mut flags = [0; 64];
    for (flag, cell) in flags.iter_mut().zip(cells) {
        *flag = u8::from(test(cell));
    }
    let eight = |byte: usize| gather(std::array::from_fn(|i| flags[8 * byte + i]));
    u64::from_le_bytes(std::array::from_fn(eight))
}

/// Eight flags of 0 or 1 as eight bits.
#[inline]
pub fn gather(flags: [u8; 8]) -> u8 {
    // Flag i is bit 8i of a word. The product moves it up by 56 - 7i, to bit 56 + i.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    (u64::from_le_bytes(flags).wrapping_mul(GATHER) >> 56) as u8
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// A set of indices, with a bit for each.
pub struct BitSet(Vec<u64>);

impl BitSet {
    /// An empty set, for indices below `count`.
    #[inline]
    pub fn new(count: usize) -> Self {
        Self(vec![0; count.div_ceil(64)])
    }

    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Adds an index, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.has(index);
        if is_new {
            self.0[index / 64] |= 1 << (index % 64);
        }
        is_new
    }
}
