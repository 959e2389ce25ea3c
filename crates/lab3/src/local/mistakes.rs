//! The mistakes that `judge` can name, each with a solver that makes it.

use std::collections::VecDeque;

use gridkit::local::Mistake;
use gridkit::{Grid, Point, Step, AROUND, SIDES};
use itertools::Itertools;

use crate::{Cell, Lab};

/// The orders in which a solution can visit the four neighbours.
const ORDERS: usize = 4 * 3 * 2;

pub const MISTAKES: &[Mistake<Lab, i32>] = &[
    Mistake::with_variants(
        "crossing-is-free",
        "Entering an inactive virus takes a second, like entering an empty cell. Add 1 on every \
         step, and leave the viruses out only when you look for the last cell.",
        1 + ORDERS,
        |lab, variant| {
            // Variant 0 finds the true shortest times. The others keep a plain queue, in which the
            // first visit of a cell counts, so they depend on the order of the neighbours.
            let is_exact = variant == 0;
            let mut orders = SIDES.iter().copied().permutations(SIDES.len());
            let steps = orders.nth(variant % ORDERS).unwrap_or_default();
            best(lab, |choice| fill_time(lab, &cross_for_free(lab, choice, &steps, is_exact)))
        },
    ),
    Mistake::new(
        "viruses-block",
        "An inactive virus is no wall: an active one enters it, and spreads on from there. \
         Let the search enter every cell that is not a wall.",
        |lab| {
            best(lab, |choice| {
                fill_time(lab, &lab.cells.distances(choice, SIDES, |&cell| cell == Cell::Empty))
            })
        },
    ),
    Mistake::with_variants(
        "last-virus-adds-time",
        "The lab is full as soon as no cell is empty, so reaching an inactive virus after that \
         adds no time. Take the latest time over the cells that were empty, and no others.",
        2,
        |lab, variant| {
            let answer = best(lab, |choice| {
                let seconds = spread(lab, choice);
                fill_time(lab, &seconds).and(last_second(&seconds))
            });
            unless_full(lab, variant, answer)
        },
    ),
    Mistake::with_variants(
        "unreached-virus-fails",
        "Only the empty cells must be filled, so an inactive virus that is never reached does not \
         make a choice fail. Check only the cells that were empty. Baekjoon's tests accepted \
         this mistake, but the statement does not.",
        2,
        |lab, variant| {
            let answer = best(lab, |choice| {
                let seconds = spread(lab, choice);
                time_to_reach(lab, Cell::Virus, &seconds).and(fill_time(lab, &seconds))
            });
            unless_full(lab, variant, answer)
        },
    ),
    Mistake::with_variants(
        "viruses-count-as-empty",
        "An inactive virus already fills its cell, so it need not be reached, and reaching it \
         last adds no time. Cross it like an empty cell, but take the latest time only over the \
         cells that were empty.",
        2,
        |lab, variant| {
            let answer = best(lab, |choice| {
                let seconds = spread(lab, choice);
                Some(time_to_reach(lab, Cell::Virus, &seconds)?.max(fill_time(lab, &seconds)?))
            });
            unless_full(lab, variant, answer)
        },
    ),
    Mistake::new(
        "one-failing-choice-fails",
        "The answer is -1 only if every choice leaves a cell empty. \
         Skip a choice that fails, and take the least time of the others.",
        |lab| {
            let times = choices(lab).map(|choice| fill_time(lab, &spread(lab, choice)));
            // `None` is less than any time.
            times.min().flatten().map_or(-1, |time| time as i32)
        },
    ),
    Mistake::new(
        "ignores-unreached-cells",
        "A choice counts only if it fills every empty cell, and if none does the answer is -1. \
         After each search, check that no empty cell is left.",
        |lab| {
            best(lab, |choice| {
                let seconds = spread(lab, choice);
                lab.cells
                    .points_of(Cell::Empty)
                    .filter_map(|point| seconds[point])
                    .max()
                    .or(Some(0))
            })
        },
    ),
    Mistake::with_variants(
        "nothing-empty-is-not-zero",
        "If no cell is empty at the start, the answer is 0. \
         Check for that before the search, which may never fill a cell.",
        2,
        |lab, variant| if is_full(lab) { [-1, 1][variant] } else { solve(lab) },
    ),
    Mistake::new(
        "activates-every-virus",
        "Only M of the viruses are active at the start. \
         Try every choice of M, and take the least time.",
        |lab| {
            let seconds = spread(lab, lab.cells.points_of(Cell::Virus).collect());
            fill_time(lab, &seconds).map_or(-1, |time| time as i32)
        },
    ),
    Mistake::new(
        "spreads-diagonally",
        "A virus enters only the four cells that share a side with it. Leave out the diagonals.",
        |lab| {
            best(lab, |choice| {
                fill_time(lab, &lab.cells.distances(choice, AROUND, |&cell| cell != Cell::Wall))
            })
        },
    ),
    Mistake::with_variants(
        "one-second-too-many",
        "The chosen viruses are active at second 0, and your count is one too high. \
         Subtract 1, or start it lower.",
        2,
        |lab, variant| match solve(lab) {
            -1 => -1,
            time => unless_full(lab, variant, time + 1),
        },
    ),
];

/// The second at which each cell is reached, if it ever is.
type Seconds = Grid<Option<u32>>;

fn solve(lab: &Lab) -> i32 {
    best(lab, |choice| fill_time(lab, &spread(lab, choice)))
}

/// The least time over all choices, where `None` is a choice that fails.
fn best(lab: &Lab, time: impl Fn(Vec<Point>) -> Option<u32>) -> i32 {
    choices(lab).filter_map(time).min().map_or(-1, |time| time as i32)
}

fn choices(lab: &Lab) -> impl Iterator<Item = Vec<Point>> + '_ {
    lab.cells.points_of(Cell::Virus).combinations(lab.active)
}

fn spread(lab: &Lab, choice: Vec<Point>) -> Seconds {
    lab.cells.distances(choice, SIDES, |&cell| cell != Cell::Wall)
}

fn fill_time(lab: &Lab, seconds: &Seconds) -> Option<u32> {
    time_to_reach(lab, Cell::Empty, seconds)
}

/// The second by which every cell of this kind is reached, if they all are.
fn time_to_reach(lab: &Lab, kind: Cell, seconds: &Seconds) -> Option<u32> {
    let cells = lab.cells.cells().iter().zip(seconds.cells());
    cells
        .filter(|(&cell, _)| cell == kind)
        .try_fold(0, |last, (_, &second)| Some(last.max(second?)))
}

fn last_second(seconds: &Seconds) -> Option<u32> {
    seconds.cells().iter().flatten().copied().max()
}

fn is_full(lab: &Lab) -> bool {
    !lab.cells.cells().contains(&Cell::Empty)
}

/// Many solutions print 0 at once for a lab without empty cells. Variant 1 does that too.
fn unless_full(lab: &Lab, variant: usize, answer: i32) -> i32 {
    if variant == 1 && is_full(lab) {
        0
    } else {
        answer
    }
}

/// A search in which a step onto a virus takes no time. If it `is_exact`, such a cell goes to the
/// front of the queue.
fn cross_for_free(lab: &Lab, choice: Vec<Point>, steps: &[Step], is_exact: bool) -> Seconds {
    let mut seconds = lab.cells.map(|_| None);
    choice.iter().for_each(|&virus| seconds[virus] = Some(0));
    let mut queue = VecDeque::from(choice);
    while let Some(point) = queue.pop_front() {
        for next in lab.cells.neighbours(point, steps) {
            if lab.cells[next] == Cell::Wall || seconds[next].is_some() {
                continue;
            }
            let is_free = lab.cells[next] == Cell::Virus;
            seconds[next] = seconds[point].map(|second| second + u32::from(!is_free));
            if is_free && is_exact {
                queue.push_front(next);
            } else {
                queue.push_back(next);
            }
        }
    }
    seconds
}
