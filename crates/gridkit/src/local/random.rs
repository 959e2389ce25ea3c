//! The random numbers that generators draw from.

use std::ops::RangeInclusive;

/// Seeded random numbers. A seed gives the same stream on every machine and in every version.
///
/// ```
/// let mut rng = gridkit::local::Rng::new(7);
/// assert!((1..=6).contains(&rng.within(1..=6)));
/// assert_eq!(rng.sample(0..10, 3).len(), 3);
/// ```
pub struct Rng(oorandom::Rand64);

impl Rng {
    /// The stream that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand64::new(seed.into()))
    }

    /// A number in a range. Panics if the range is empty.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "no number is within {range:?}");
        let span = (range.end() - range.start()) as u64;
        let above_start = match span.checked_add(1) {
            Some(count) => self.0.rand_range(0..count),
            None => self.0.rand_u64(),
        };
        range.start() + above_start as usize
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.rand_float() < probability
    }

    /// One of the items, of which there must be some.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.within(0..=items.len() - 1)]
    }

    /// `count` different items, or all if there are fewer, in random order.
    pub fn sample<T>(&mut self, items: impl IntoIterator<Item = T>, count: usize) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (0..count.min(items.len()))
            .map(|_| items.swap_remove(self.within(0..=items.len() - 1)))
            .collect()
    }
}

#[test]
fn a_range_may_end_at_the_largest_number() {
    let mut rng = Rng::new(1);
    for start in [0, 1, usize::MAX - 1] {
        let drawn: Vec<usize> = (0..20).map(|_| rng.within(start..=usize::MAX)).collect();
        let middle = start + (usize::MAX - start) / 2;
        assert!(drawn.iter().any(|number| (start..=middle).contains(number)), "{drawn:?}");
        assert!(drawn.iter().any(|&number| number > middle), "{drawn:?}");
    }
}
