//! Advances a wide frontier without a queue. Shifts reach the neighbours in 32 columns at once:
//!
//! ```text
//! today     00100010
//! beside    01010101   today << 1 | today >> 1
//! upright   10000000   the word above | the word below
//! open      11000110
//! next      11000100   (beside | upright) & open
//! ```
//!
//! Only the blocks that the frontier can reach in 16 days are swept: its own, those above and
//! below them, and the same in a strip that is within 16 columns.

use std::mem::{replace, swap, take};

use super::plane::{block, union, Part, Plane, BLOCK, STRIP};
use crate::avx2::vectorised;
use crate::bits::set_bits;

/// In this many days the frontier cannot pass a whole block.
const DAYS: usize = BLOCK;
/// The words in a page of memory, 4 KiB.
const PAGE: usize = 1024;

pub struct Sweep<'a> {
    /// Old frontiers may linger in both planes. Nothing beside them is open.
    today: &'a mut [u32],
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

    /// Starts from the sources in `today`. Counts the days until the frontier is thin, in `parts`.
    pub fn start(
        &mut self,
        has_sources: &[bool],
        parts: &mut Vec<Part>,
        open: &mut Plane,
    ) -> usize {
        let firsts = (0..).step_by(BLOCK).zip(has_sources);
        self.blocks = firsts.filter_map(|(first, &has)| has.then_some(first)).collect();
        if self.stays_wide(parts, open) {
            self.run(parts, open)
        } else {
            0
        }
    }

    /// The same from `parts`, if they are cheaper to sweep than to walk.
    pub fn take_over(&mut self, parts: &mut Vec<Part>, open: &mut Plane) -> usize {
        if parts.len() < self.cost(1) || parts.len() < self.plan(parts, open) {
            return 0;
        }
        parts.drain(..).for_each(|(word, cells)| self.today[word as usize] |= cells);
        self.run(parts, open)
    }

    /// Carries out the plan, and makes a new one every 16 days.
    fn run(&mut self, parts: &mut Vec<Part>, open: &mut Plane) -> usize {
        let mut days = 0;
        loop {
            // With more blocks than pages, most pages are likely to be needed.
            if self.blocks.len() > self.today.len() / PAGE && !replace(&mut self.is_touched, true) {
                touch(self.today);
                touch(self.tomorrow);
            }
            let (today, next) = (&*self.today, &mut *self.tomorrow);
            if !vectorised(
                #[inline(always)]
                || spread(&self.blocks, today, next, open.words, open.height),
            ) {
                return days;
            }
            swap(&mut self.today, &mut self.tomorrow);
            days += 1;
            if days % DAYS == 0 && !self.stays_wide(parts, open) {
                return days;
            }
        }
    }

    /// Plans again for the frontier in `blocks`. If it is too thin to sweep, moves it to `parts`.
    fn stays_wide(&mut self, parts: &mut Vec<Part>, open: &Plane) -> bool {
        // To plan, it is enough to know each block's columns.
        let columns = |&first: &u32| (first, union(block(self.today, first)));
        let mut frontier: Vec<Part> = self.blocks.iter().map(columns).collect();
        frontier.retain(|&(_, columns)| columns != 0);
        let cost = self.plan(&frontier, open);
        let mut busy_words = 0;
        for &(first, _) in &frontier {
            busy_words += block(self.today, first).iter().filter(|&&cells| cells != 0).count();
            if busy_words >= cost {
                return true;
            }
        }
        let words = frontier.iter().flat_map(|&(first, _)| first..first + BLOCK as u32);
        let taken = words.map(|word| (word, take(&mut self.today[word as usize])));
        parts.extend(taken.filter(|&(_, cells)| cells != 0));
        false
    }

    /// Lists the blocks with open cells in reach of `frontier`, and gives their cost.
    fn plan(&mut self, frontier: &[Part], open: &Plane) -> usize {
        // A low grid is always walked.
        if open.height % BLOCK != 0 {
            return usize::MAX;
        }
        let marks = &mut self.marks[..];
        for &(word, columns) in frontier {
            let mut mark = |word: usize, columns: u32| {
                let number = word / BLOCK;
                marks[number / 64] |= u64::from(columns != 0) << (number % 64);
            };
            mark(word as usize, columns);
            mark(word as usize - open.height, columns << (STRIP - DAYS));
            mark(word as usize + open.height, columns >> (STRIP - DAYS));
        }
        self.blocks.clear();
        let mut before = 0;
        for index in 0..marks.len() - 1 {
            let here = take(&mut marks[index]);
            let below = here << 1 | replace(&mut before, here) >> 63;
            let above = here >> 1 | marks[index + 1] << 63;
            let numbers = set_bits(here | below | above).map(|bit| 64 * index + bit);
            let firsts = numbers.map(|number| (number * BLOCK) as u32);
            self.blocks.extend(firsts.filter(|&first| union(block(open.words, first)) != 0));
        }
        self.cost(self.blocks.len())
    }

    /// How many parts can be walked in the time that so many blocks are swept, as measured.
    fn cost(&self, blocks: usize) -> usize {
        12 + self.marks.len() / 32 + blocks * 3 / 4
    }
}

/// In these blocks, moves the cells beside `today` from `open` to `next`. True if there were any.
#[inline(always)]
fn spread(
    blocks: &[u32],
    today: &[u32],
    next: &mut [u32],
    open: &mut [u32],
    height: usize,
) -> bool {
    let mut any = [0; BLOCK];
    for &first in blocks {
        let around = &today[first as usize - height..][..2 * height + BLOCK];
        let at = |first: usize| &around[first..first + BLOCK];
        let (left, here, right) = (at(0), at(height), at(2 * height));
        let (above, below) = (at(height - 1), at(height + 1));
        let words = first as usize..first as usize + BLOCK;
        let (open, next) = (&mut open[words.clone()], &mut next[words]);
        for word in 0..BLOCK {
            let beside = here[word] << 1 | here[word] >> 1 | left[word] >> 31 | right[word] << 31;
            let entered = (beside | above[word] | below[word]) & open[word];
            open[word] ^= entered;
            next[word] = entered;
            any[word] |= entered;
        }
    }
    any != [0; BLOCK]
}

/// Writes to each page, since a new page faults twice if it is read first.
fn touch(plane: &mut [u32]) {
    plane.iter_mut().step_by(PAGE).for_each(|word| *word |= std::hint::black_box(0));
}
