use super::{Search, BLOCK};

/// A word's index, and the cells of the front in that word.
type Walker = (u32, u32);

/// The columns whose neighbours are in another strip.
const EDGES: u32 = 1 | 1 << 31;

impl Search {
    /// Advances until the front is gone or has grown by half.
    pub fn walk(&mut self) {
        let words = self.blocks.iter().flat_map(|&at| at..at + BLOCK);
        let mut today: Vec<Walker> =
            words.map(|at| (at as u32, self.front[at])).filter(|walker| walker.1 != 0).collect();
        let mut count = today.len();
        let crowd = count * 3 / 2 + 16;
        today.resize(5 * crowd, (0, 0));
        let (mut today, mut next) = (&mut today[..], &mut vec![(0, 0); 5 * crowd][..]);
        let (unripe, height) = (&mut self.unripe[..], self.height);
        while (1..=crowd).contains(&count) {
            if count == 1 {
                self.days += dash(&mut today[0], unripe);
            }
            // Branches pay only where they are predictable: few walkers, or side by side.
            count = if count <= 2 || today[0].0.abs_diff(today[1].0) <= 2 {
                step::<true>(&today[..count], next, unripe, height)
            } else {
                step::<false>(&today[..count], next, unripe, height)
            };
            (today, next) = (next, today);
            self.days += i32::from(count > 0);
        }
        self.blocks.clear();
        for &(at, cells) in &today[..count] {
            self.front[at as usize] |= cells;
            self.blocks.push(at as usize / BLOCK * BLOCK);
        }
        self.blocks.sort_unstable();
        self.blocks.dedup();
    }
}

/// Advances one day: writes up to five walkers for each of `today`, and counts them.
#[inline(always)]
fn step<const BRANCH: bool>(
    today: &[Walker],
    next: &mut [Walker],
    unripe: &mut [u32],
    height: usize,
) -> usize {
    let mut count = 0;
    for &(at, cells) in today {
        let at = at as usize;
        let mut reach = |at: usize, cells: u32| {
            let fresh = cells & unripe[at];
            if !BRANCH || fresh != 0 {
                unripe[at] ^= fresh;
                next[count] = (at as u32, fresh);
                count += usize::from(fresh != 0);
            }
        };
        reach(at + 1, cells);
        reach(at, cells << 1 | cells >> 1);
        reach(at - 1, cells);
        if cells & EDGES != 0 {
            reach(at - height, cells << 31);
            reach(at + height, cells >> 31);
        }
    }
    count
}

/// Takes a lone cell along its corridor, a straight stretch at a time, and counts the days.
fn dash(walker: &mut Walker, unripe: &mut [u32]) -> i32 {
    let (mut at, mut cell, mut days) = (walker.0 as usize, walker.1, 0);
    while cell.is_power_of_two() && cell & EDGES == 0 {
        let (above, here, below) = (unripe[at - 1], unripe[at], unripe[at + 1]);
        let (sides, turns) = (cell << 1 | cell >> 1, above | below);
        if here & sides == 0 && (above ^ below) & cell != 0 {
            let way = if below & cell != 0 { 1 } else { -1 };
            while unripe[at] & sides == 0 && unripe[at.wrapping_add_signed(way)] & cell != 0 {
                at = at.wrapping_add_signed(way);
                unripe[at] ^= cell;
                days += 1;
            }
        } else if turns & cell == 0 && here & sides == cell << 1 {
            let length = ((here & !(turns << 1)) >> (cell.trailing_zeros() + 1)).trailing_ones();
            unripe[at] ^= ((cell << length) - cell) << 1;
            (cell, days) = (cell << length, days + length);
        } else if turns & cell == 0 && here & sides == cell >> 1 {
            let length = ((here & !(turns >> 1)) << (cell.leading_zeros() + 1)).leading_ones();
            unripe[at] ^= cell - (cell >> length);
            (cell, days) = (cell >> length, days + length);
        } else {
            break;
        }
    }
    *walker = (at as u32, cell);
    days as i32
}
