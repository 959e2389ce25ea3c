//! Random numbers that depend only on a seed and an index, so they can be drawn in any order.

#[derive(Clone, Copy)]
pub struct Dice(pub u64);

impl Dice {
    /// Other dice for each `index`. This is a step of the SplitMix64 generator.
    pub fn fork(self, index: u64) -> Dice {
        let mut bits = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e3779b97f4a7c15));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d049bb133111eb);
        Dice(bits ^ (bits >> 31))
    }

    /// A number from 0 to `last`.
    pub fn roll(self, index: u64, last: u64) -> u64 {
        ((u128::from(self.fork(index).0) * (u128::from(last) + 1)) >> 64) as u64
    }

    pub fn choose<T>(self, index: u64, items: &[T]) -> &T {
        &items[self.roll(index, items.len() as u64 - 1) as usize]
    }

    /// The number at `index` in an endlessly repeated shuffle of the numbers from 0 to `last`.
    pub fn deal(self, index: u64, last: u64) -> u64 {
        let width = last.max(1).ilog2() + 1;
        let mask = u64::MAX >> (64 - width);
        let mut card = if index > last { index % (last + 1) } else { index };
        // Each step permutes the numbers of this width, so repeating it leads back into the range.
        loop {
            for key in [self.0, self.0.rotate_left(21), self.0.rotate_left(42)] {
                card = card.wrapping_add(key >> 8).wrapping_mul(key | 1) & mask;
                card ^= card >> width.div_ceil(2);
            }
            if card <= last {
                return card;
            }
        }
    }
}

#[test]
fn a_deal_has_each_number_once() {
    for last in 0..70 {
        let mut cards: Vec<u64> = (0..=last).map(|at| Dice(last).fork(0).deal(at, last)).collect();
        cards.sort_unstable();
        assert_eq!(cards, Vec::from_iter(0..=last));
    }
}
