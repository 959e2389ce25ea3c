//! Advances a thin frontier. This is the plain search, with a list of parts for its queue.
//!
//! In a maze the processor cannot guess which neighbours are open, and each wrong guess stalls it.
//! So there the walk has no branch. Every neighbour is written to the next free slot of the list,
//! and the slot is kept only if the neighbour was open:
//!
//! ```text
//! neighbour   below     beside     above
//! is open     no        yes        no
//! list        [below]   [beside]   [beside, above]
//! count       0         1          1
//! ```
//!
//! Corridors repeat a pattern that the processor learns, so there the branches stay.

use std::mem::{replace, swap};

use super::plane::{Part, Plane, BLOCK};

/// A part reaches its own word and the four around it.
const REACH: usize = 5;
/// The columns that have a neighbour in another strip.
const EDGES: u32 = 1 | 1 << 31;
/// The days from the end of one lane into the next, two cells away.
const BEND: usize = 3;
/// A dash of more days than this has paid for its set-up, as measured.
const LONG_DASH: usize = 32;
/// A pause for a dash or a sweep costs next to nothing after this many days and this many parts.
const DAYS_PER_PAUSE: usize = 256;
const PARTS_PER_PAUSE: usize = 1000;
/// The processor can learn the bends of about this many corridors at once, as measured.
const FEW: usize = 3;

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

    /// In a maze the frontier forks and dies all the time. In corridors it stays in the same number
    /// of places, and their pattern can be learned if they are few or have parts side by side.
    fn is_in_corridors(&mut self, open: &Plane) -> bool {
        let is_gap = |pair: &&[Part]| {
            let words = pair[0].0.abs_diff(pair[1].0) as usize;
            words.min(words.abs_diff(open.height)) > BLOCK
        };
        let places = 1 + self.parts.windows(2).filter(is_gap).count();
        self.changes = self.changes << 1 | u8::from(places != replace(&mut self.places, places));
        self.changes.count_ones() <= 1 && (places <= FEW || 4 * places <= 3 * self.parts.len())
    }

    /// Each day, steps from one half of `lists` into the other.
    #[inline(never)]
    fn steps<const BRANCH: bool>(&mut self, open: &mut Plane) -> usize {
        let mut count = self.parts.len();
        let most_parts = 2 * (count + REACH);
        if self.lists.len() < 2 * REACH * most_parts {
            self.lists = vec![(0, 0); (2 * REACH * most_parts).next_power_of_two()];
        }
        let room = self.lists.len() / 2;
        let (mut today, rest) = self.lists.split_at_mut(room);
        let mut next = &mut rest[..room];
        today[..count].copy_from_slice(&self.parts);
        let (height, open) = (open.height, &mut *open.words);
        let mut is_alone = false;
        let (mut days, most) = (0, self.wait);
        while days < most && (1..=most_parts).contains(&count) {
            // A part that is alone only every other day is not worth following.
            let was_alone = replace(&mut is_alone, count == 1);
            if BRANCH && was_alone && is_alone {
                days += follow(&mut today[0], most - days - 1, open, height);
            }
            count = one_day::<BRANCH>(&today[..=count], &mut next[..room], open, height);
            swap(&mut today, &mut next);
            days += 1;
        }
        self.parts.clear();
        self.parts.extend(&today[..count]);
        // The step that finds nothing is no day.
        days - usize::from(count == 0)
    }
}

/// Advances one day, and counts the parts that it leaves in `next`. `today` ends in a spare slot.
#[inline(always)]
fn one_day<const BRANCH: bool>(
    today: &[Part],
    next: &mut [Part],
    open: &mut [u32],
    height: usize,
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
    for &following in &today[1..] {
        let (word, cells) = replace(&mut early, following);
        // Counting from the word above lets one bounds check serve for all three.
        let above = (word - 1) as usize;
        enter(above + 2, cells);
        enter(above + 1, cells << 1 | cells >> 1);
        enter(above, cells);
        if cells & EDGES != 0 {
            enter(word as usize - height, cells << 31);
            enter(word as usize + height, cells >> 31);
        }
    }
    count
}

/// Takes a lone part through a corridor's bends, without a list. Stops after about `most` days.
#[inline(never)]
fn follow(part: &mut Part, most: usize, open: &mut [u32], height: usize) -> usize {
    let (mut word, mut cells) = *part;
    let mut days = 0;
    while days < most {
        let at = word as usize;
        let in_other_strips = || open[at - height] & cells << 31 | open[at + height] & cells >> 31;
        if cells & EDGES != 0 && in_other_strips() != 0 {
            break;
        }
        let row = (word - 1) as usize;
        let (below, here, above) = (open[row + 2], open[row + 1], open[row]);
        let beside = here & (cells << 1 | cells >> 1);
        if beside == 0 && below & cells != 0 && above & cells == 0 {
            (word, cells) = (word + 1, below & cells);
            open[row + 2] = below ^ cells;
        } else if beside == 0 && above & cells != 0 && below & cells == 0 {
            (word, cells) = (word - 1, above & cells);
            open[row] = above ^ cells;
        } else if beside != 0 && (above | below) & cells == 0 {
            let mut passed = beside;
            cells = beside;
            let corridor = here & !above & !below;
            let goes_on = corridor & (beside << 1 | beside >> 1) != 0;
            if goes_on && corridor & beside != 0 && beside.is_power_of_two() {
                // Dash to the end of the run of bits. One of these is 0, as a cell is behind.
                let right = (corridor >> beside.trailing_zeros()).trailing_ones() - 1;
                let left = (corridor << beside.leading_zeros()).leading_ones() - 1;
                cells = beside << right >> left;
                passed |= cells.abs_diff(beside) | cells;
                days += (right + left) as usize;
            }
            open[row + 1] = here ^ passed;
        } else {
            break;
        }
        days += 1;
    }
    *part = (word, cells);
    days
}
