use std::ops::{Deref, DerefMut};

/// Zeroed words, placed for the cache: every block is one cache line, and the same block of two
/// planes falls into different sets.
pub struct Plane {
    words: Vec<u32>,
    start: usize,
}

impl Plane {
    /// `number` tells the planes of one search apart.
    pub fn new(length: usize, number: usize) -> Self {
        let mut words = vec![0; length + 16 + 336 * number];
        let start = words.as_ptr().align_offset(64) % 16 + 336 * number;
        words.truncate(start + length);
        Self { words, start }
    }
}

impl Deref for Plane {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.words[self.start..]
    }
}

impl DerefMut for Plane {
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.words[self.start..]
    }
}
