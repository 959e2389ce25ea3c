//! Advances a wide frontier without a queue. Two shifts reach the neighbours of 32 cells:
//!
//! ```text
//! before    00100000
//! after     00000100
//! near      01100110   before | before << 1 | after | after >> 1
//! open      11000011
//! next      01000010   near & open
//! ```
//!
//! Only the blocks that the frontier can reach in 16 days are swept: its own, those before and
//! after them, and the same in a strip that is within 16 columns.

use std::mem::{replace, swap, take};

use super::plane::{block, count, union, Part, Plane, BLOCK, STRIP};
use crate::avx2::vectorised;
use crate::bits::set_bits;

/// In this many days the frontier cannot pass a whole block.
const DAYS: usize = BLOCK;
/// The words in a page of memory, 4 KiB.
const PAGE: usize = 1024;

pub struct Sweep<'a> {
    /// Old frontiers may linger in both planes. Nothing beside them is open.
    pub today: &'a mut [u32],
    tomorrow: &'a mut [u32],
    /// A bit for each block that the frontier is in, or can enter sideways.
    marks: Vec<u64>,
    /// The first word of each block to sweep.
    blocks: Vec<u32>,
    is_touched: bool,
}

impl<'a> Sweep<'a> {
    pub fn new(today: &'a mut [u32], tomorrow: &'a mut [u32]) -> Self {
        let marks = vec![0; today.len() / BLOCK / 64 + 2];
        Self { today, tomorrow, marks, blocks: Vec::new(), is_touched: false }
    }

    /// Starts from a plane of sources. Counts the days until the frontier is thin, and in `parts`.
    pub fn start(&mut self, parts: &mut Vec<Part>, open: &mut Plane) -> usize {
        self.blocks.extend((0..self.today.len() as u32).step_by(BLOCK));
        self.run(parts, open)
    }

    /// The same from `parts`, if they are cheaper to sweep than to walk.
    pub fn take_over(&mut self, parts: &mut Vec<Part>, open: &mut Plane) -> usize {
        if parts.len() < self.cost(1) || parts.len() < self.plan(parts, open) {
            return 0;
        }
        self.blocks = parts.iter().map(|&(word, _)| word - word % BLOCK as u32).collect();
        parts.drain(..).for_each(|(word, cells)| self.today[word as usize] |= cells);
        self.run(parts, open)
    }

    /// Plans and sweeps in turn, for as long as the frontier is wide.
    fn run(&mut self, parts: &mut Vec<Part>, open: &mut Plane) -> usize {
        let mut days = 0;
        loop {
            // The frontier is in `blocks`. To plan, it is enough to know each one's columns.
            let columns = |&first: &u32| (first, union(block(self.today, first)));
            let mut frontier: Vec<Part> = self.blocks.iter().map(columns).collect();
            frontier.retain(|&(_, columns)| columns != 0);
            let cost = self.plan(&frontier, open);
            let mut cells = 0;
            let is_wide = frontier.iter().any(|&(first, _)| {
                cells += count(block(self.today, first));
                cells >= cost
            });
            if !is_wide {
                let words = frontier.iter().flat_map(|&(first, _)| first..first + BLOCK as u32);
                let taken = words.map(|word| (word, take(&mut self.today[word as usize])));
                parts.extend(taken.filter(|&(_, cells)| cells != 0));
                return days;
            }
            // With more blocks than pages, most pages are likely to be needed.
            if self.blocks.len() > self.today.len() / PAGE && !replace(&mut self.is_touched, true) {
                touch(self.today);
                touch(self.tomorrow);
            }
            for _ in 0..DAYS {
                let (today, next, sideways) = (&*self.today, &mut *self.tomorrow, open.sideways());
                if !vectorised(
                    #[inline(always)]
                    || spread(&self.blocks, today, next, open.words, sideways),
                ) {
                    return days;
                }
                swap(&mut self.today, &mut self.tomorrow);
                days += 1;
            }
        }
    }

    /// Lists the blocks with open cells in reach of `frontier`, and gives their cost.
    fn plan(&mut self, frontier: &[Part], open: &Plane) -> usize {
        // A low grid is always walked.
        if open.sideways() % BLOCK as isize != 0 {
            return usize::MAX;
        }
        let marks = &mut self.marks[..];
        for &(word, columns) in frontier {
            let mut mark = |offset: isize, columns: u32| {
                let number = (word as usize).wrapping_add_signed(offset) / BLOCK;
                marks[number / 64] |= u64::from(columns != 0) << (number % 64);
            };
            mark(0, columns);
            mark(-open.sideways(), columns << (STRIP - DAYS));
            mark(open.sideways(), columns >> (STRIP - DAYS));
        }
        self.blocks.clear();
        let mut before = 0;
        for index in 0..marks.len() - 1 {
            let here = take(&mut marks[index]);
            let below = here << 1 | replace(&mut before, here) >> 63;
            let above = here >> 1 | marks[index + 1] << 63;
            let firsts =
                set_bits(here | below | above).map(|bit| ((64 * index + bit) * BLOCK) as u32);
            self.blocks.extend(firsts.filter(|&first| union(block(open.words, first)) != 0));
        }
        self.cost(self.blocks.len())
    }

    /// How many parts can be walked in the time that so many blocks are swept, as measured.
    fn cost(&self, blocks: usize) -> usize {
        8 + self.marks.len() / 32 + blocks * 4 / 3
    }
}

/// In these blocks, moves the cells beside `today` from `open` to `next`. True if there were any.
#[inline(always)]
fn spread(
    blocks: &[u32],
    today: &[u32],
    next: &mut [u32],
    open: &mut [u32],
    sideways: isize,
) -> bool {
    let reach = sideways.unsigned_abs().max(1);
    let mut any = [0; BLOCK];
    for &first in blocks {
        let around = &today[first as usize - reach..][..2 * reach + BLOCK];
        let at = |offset: isize| &around[reach.wrapping_add_signed(offset)..][..BLOCK];
        let (before, after, left, right) = (at(-1), at(1), at(-sideways), at(sideways));
        let words = first as usize..first as usize + BLOCK;
        let (open, next) = (&mut open[words.clone()], &mut next[words]);
        for word in 0..BLOCK {
            let near = before[word] | before[word] << 1 | after[word] | after[word] >> 1;
            let entered = (near | left[word] >> 31 | right[word] << 31) & open[word];
            open[word] ^= entered;
            next[word] = entered;
            any[word] |= entered;
        }
    }
    any != [0; BLOCK]
}

/// Writes to each page, since a new page faults twice if it is read first.
pub fn touch(plane: &mut [u32]) {
    plane.iter_mut().step_by(PAGE).for_each(|word| *word |= std::hint::black_box(0));
}
