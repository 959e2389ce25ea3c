//! Dijkstra's search over states, where a step may cost anything.
//!
//! Its queue is a radix heap, which sorts costs by their digits and never compares two ways. A way
//! waits in the bucket of the highest digit in which its cost differs from the current one. In
//! base 10, at the cost 345:
//!
//! ```text
//! place 0   [345] [346] .. [349]    one cost in each bucket
//! place 1   [35_] [36_] .. [39_]
//! place 2   [4__] [5__] .. [9__]
//! ```
//!
//! When place 0 is empty, the next bucket's least cost becomes the current one, and its ways move
//! to lower places.

use super::engine::{index_of, search, Origin, Queue, Search, Way};
use super::state::Bounds;

/// In this base, one word has a bit for each bucket of a place.
const BASE: usize = 64;
const DIGIT_BITS: usize = BASE.ilog2() as usize;
const PLACES: usize = (u64::BITS as usize).div_ceil(DIGIT_BITS);

/// From here on, several costs round to the same `f32`.
const FIRST_ROUNDED: u64 = 1 << f32::MANTISSA_DIGITS;

/// The rough cost of a state that is in a batch or past it. No way is cheaper.
const SETTLED: f32 = -1.0;

/// How many ways an emptied bucket keeps room for.
const KEPT_ROOM: usize = 256;

/// Like [`bfs`](super::bfs()), where a successor comes with the cost of its step.
///
/// A way that costs `u64::MAX` or more counts as none. The time is linear in the steps tried. The
/// memory is the starts, the frontier, and four bytes for each state.
///
/// ```
/// let tolls = &gridkit::Grid::from_vec(2, 2, vec![0, 7, 3, 1]);
/// let moves = |at, _| tolls.neighbours(at, gridkit::SIDES).map(|next| (next, tolls[next]));
/// let mut search = gridkit::dijkstra((2, 2), [(0, 0)], moves);
/// assert_eq!(search.find(|visit| visit.state == (1, 1)).unwrap().cost, 4);
/// ```
#[inline(always)]
pub fn dijkstra<
    B: Bounds,
    F: FnMut(B::State, u64) -> I,
    I: IntoIterator<Item = (B::State, u64)>,
>(
    bounds: B,
    starts: impl IntoIterator<Item = B::State>,
    successors: F,
) -> Search<B, F, RadixHeap> {
    let queue = |count| {
        let rough = vec![f32::INFINITY; count];
        RadixHeap { rough, cost: 0, buckets: Vec::new(), filled: [0; PLACES] }
    };
    search(bounds, starts, successors, queue, |start| (start, 0))
}

/// The queue of `dijkstra`.
pub struct RadixHeap {
    /// Each state's least known cost, rounded. It only keeps useless ways out of the buckets.
    rough: Vec<f32>,
    cost: u64,
    /// The ways with their exact costs, at `place * BASE + digit`.
    buckets: Vec<Vec<(u64, Way)>>,
    /// For each place, a bit for each bucket that is not empty.
    filled: [u64; PLACES],
}

impl RadixHeap {
    #[inline(never)]
    fn file(&mut self, cost: u64, way: Way) {
        let place = (cost ^ self.cost | 1).ilog2() as usize / DIGIT_BITS;
        let digit = (cost >> (place * DIGIT_BITS)) as usize % BASE;
        if self.buckets.len() <= place * BASE + digit {
            self.buckets.resize_with((place + 1) * BASE, Vec::new);
        }
        self.buckets[place * BASE + digit].push((cost, way));
        self.filled[place] |= 1 << digit;
    }
}

impl<B: Bounds> Queue<B> for RadixHeap {
    type Cost = u64;
    type Step = (B::State, u64);

    #[inline(always)]
    fn offer(&mut self, (state, step): Self::Step, origin: Origin, bounds: B) {
        let index = index_of(state, bounds);
        let known = &mut self.rough[index];
        let cost = self.cost.saturating_add(step);
        let rough = cost as f32;
        let may_be_cheaper = rough < *known || (cost >= FIRST_ROUNDED && rough == *known);
        if may_be_cheaper && cost < u64::MAX {
            *known = rough;
            self.file(cost, (index as u32, origin));
        }
    }

    fn next_batch(&mut self, batch: &mut Vec<Way>) -> u64 {
        while batch.is_empty() {
            let Some(place) = self.filled.iter().position(|&digits| digits != 0) else { break };
            let digit = self.filled[place].trailing_zeros() as usize;
            self.filled[place] ^= 1 << digit;

            let mut bucket = std::mem::take(&mut self.buckets[place * BASE + digit]);
            self.cost = bucket.iter().fold(u64::MAX, |least, way| least.min(way.0));
            for &(cost, way) in &bucket {
                if cost > self.cost {
                    self.file(cost, way);
                } else if std::mem::replace(&mut self.rough[way.0 as usize], SETTLED) != SETTLED {
                    batch.push(way);
                }
            }
            bucket.clear();
            bucket.shrink_to(KEPT_ROOM);
            self.buckets[place * BASE + digit] = bucket;
        }
        self.cost
    }
}
