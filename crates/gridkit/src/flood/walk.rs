//! Advances a thin frontier. This is the plain search, with a list of parts for its queue.
//!
//! In a maze the processor cannot guess which neighbours are open, and each wrong guess stalls it.
//! So there the walk has no branch. Every neighbour is written to the next free slot of the list,
//! and the slot is kept only if the neighbour was open:
//!
//! ```text
//! neighbour   a     b     c        d
//! is open     no    yes   no       yes
//! list        [a]   [b]   [b, c]   [b, d]
//! count       0     1     1        2
//! ```

use std::mem::{replace, swap};

use super::plane::{Part, Plane, STRIP};

/// A part reaches the words before and after it, and one in each strip beside it.
const REACH: usize = 4;
/// The columns that have a neighbour in another strip.
const EDGES: u32 = 1 | 1 << 31;
/// A corridor's bend takes a day to enter and a day to leave.
const BEND: usize = 2;
/// A dash of more days than this has paid for its set-up, as measured.
const LONG_DASH: usize = 64;
/// A pause for a dash or a sweep costs next to nothing after this many days and this many parts.
const DAYS_PER_PAUSE: usize = 128;
const PARTS_PER_PAUSE: usize = 1000;
/// The processor can learn the bends of about this many corridors at once, as measured.
const FEW: usize = 6;

#[derive(Default)]
pub struct Walk {
    pub parts: Vec<Part>,
    /// Room for today's parts and tomorrow's.
    lists: Vec<Part>,
    /// The days from one pause to the next.
    wait: usize,
    /// In how many places the frontier was at the last pause.
    places: usize,
    /// A bit for each pause, set if that number had changed. The last is the lowest.
    changes: u8,
}

impl Walk {
    /// Counts the days to the next pause. It comes early if the frontier is gone or has doubled.
    pub fn advance(&mut self, dashed: usize, open: &mut Plane) -> usize {
        // A long dash may go on after its bend. Otherwise pause ever more rarely.
        let longest = DAYS_PER_PAUSE + PARTS_PER_PAUSE / self.parts.len();
        self.wait = if dashed > LONG_DASH { BEND } else { (2 * self.wait + 1).min(longest) };
        if self.is_in_corridors(open) {
            self.steps::<true>(open)
        } else {
            self.steps::<false>(open)
        }
    }

    /// Corridors repeat a pattern, so branches are quicker there. Unlike in a maze, the frontier
    /// mostly stays in the same number of places. They are few, or have parts side by side.
    fn is_in_corridors(&mut self, open: &Plane) -> bool {
        let is_gap = |pair: &&[Part]| {
            let words = pair[0].0.abs_diff(pair[1].0) as usize;
            words.min(words.abs_diff(open.sideways().unsigned_abs())) > STRIP
        };
        let places = 1 + self.parts.windows(2).filter(is_gap).count();
        self.changes = self.changes << 1 | u8::from(places != replace(&mut self.places, places));
        self.changes.count_ones() <= 1 && (places <= FEW || 2 * places <= self.parts.len())
    }

    /// Each day, steps from one half of `lists` into the other.
    #[inline(never)]
    fn steps<const BRANCH: bool>(&mut self, open: &mut Plane) -> usize {
        let mut count = self.parts.len();
        let most_parts = 2 * (count + FEW);
        if self.lists.len() < 2 * REACH * most_parts {
            self.lists = vec![(0, 0); 8 * REACH * most_parts];
        }
        let room = self.lists.len() / 2;
        let (mut today, rest) = self.lists.split_at_mut(room);
        let mut next = &mut rest[..room];
        today[..count].copy_from_slice(&self.parts);
        let (sideways, open) = (open.sideways(), &mut *open.words);
        let mut left = self.wait;
        while left > 0 && (1..=most_parts).contains(&count) {
            if BRANCH && count == 1 {
                left -= follow(&mut today[0], left - 1, open, sideways);
            }
            count = step::<BRANCH>(&today[..=count], &mut next[..room], open, sideways);
            swap(&mut today, &mut next);
            left -= 1;
        }
        self.parts.clear();
        self.parts.extend(&today[..count]);
        // The step that finds nothing is no day.
        self.wait - left - usize::from(count == 0)
    }
}

/// Advances one day, and counts the parts that it leaves in `next`. `today` ends in a spare slot.
#[inline(always)]
fn step<const BRANCH: bool>(
    today: &[Part],
    next: &mut [Part],
    open: &mut [u32],
    sideways: isize,
) -> usize {
    let mut count = 0;
    let mut enter = |word: usize, cells: u32| {
        let entered = cells & open[word];
        if !BRANCH || entered != 0 {
            open[word] ^= entered;
            next[count] = (word as u32, entered);
            count += usize::from(entered != 0);
        }
    };
    // Each part is read a turn early, so that it need not wait for the writes of the one before.
    let mut early = today[0];
    for (&part, &following) in today.iter().zip(&today[1..]) {
        let (word, cells) = if BRANCH { part } else { replace(&mut early, following) };
        let before = (word - 1) as usize;
        enter(before + 2, cells | cells << 1);
        enter(before, cells | cells >> 1);
        if cells & EDGES != 0 {
            enter((word as usize).wrapping_add_signed(-sideways), cells << 31);
            enter((word as usize).wrapping_add_signed(sideways), cells >> 31);
        }
    }
    count
}

/// Takes a lone part through a corridor's bends, without a list. Counts up to `most` days.
#[inline(never)]
fn follow(part: &mut Part, most: usize, open: &mut [u32], sideways: isize) -> usize {
    let (mut word, mut cells) = *part;
    let mut left = most;
    while left > 0 {
        let before = (word - 1) as usize;
        let on = open[before + 2] & (cells | cells << 1);
        let back = open[before] & (cells | cells >> 1);
        let aside = |offset: isize| open[(word as usize).wrapping_add_signed(offset)];
        let leaves = || aside(-sideways) & cells << 31 | aside(sideways) & cells >> 31 != 0;
        if cells & EDGES != 0 && leaves() {
            break;
        }
        if back == 0 && on != 0 {
            open[before + 2] ^= on;
            (word, cells) = (word + 1, on);
        } else if on == 0 && back != 0 {
            open[before] ^= back;
            (word, cells) = (word - 1, back);
        } else {
            break;
        }
        left -= 1;
    }
    *part = (word, cells);
    most - left
}
