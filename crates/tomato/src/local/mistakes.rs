//! The mistakes that `judge` can name, each with a solver that makes it.

use std::collections::VecDeque;

use gridkit::local::Mistake;
use gridkit::{Grid, Point, Step, AROUND, SIDES};
use itertools::Itertools;

use super::{cells, NO_TOMATO, RIPE, UNRIPE};
use crate::Tomatoes;

/// The orders in which a solution can visit the four neighbours.
const ORDERS: usize = 4 * 3 * 2;

pub const MISTAKES: &[Mistake<Tomatoes, i32>] = &[
    Mistake::new(
        "rows-first",
        "The header gives the number of columns first, and then the number of rows. \
         Swap the two numbers where you read them.",
        |tomatoes| {
            let stream = cells(tomatoes);
            let rows = stream.cols();
            let cols = stream.rows();
            solve(&Grid::from_fn(rows, cols, |(row, col)| stream.cells()[row * cols + col]))
        },
    ),
    Mistake::new(
        "nothing-ripe-gives-zero",
        "A box with unripe tomatoes and no ripe one never ripens, so its answer is -1. \
         Print 0 only if no tomato is unripe at the start.",
        |tomatoes| if has(tomatoes, RIPE) { solve(&cells(tomatoes)) } else { 0 },
    ),
    Mistake::new(
        "nothing-ripens-gives-zero",
        "A search that ripens nothing does not show that all is ripe: tomatoes may be walled in. \
         Look for unripe tomatoes first, and print -1 if any is left.",
        |tomatoes| if last_ripening(tomatoes) == 0 { 0 } else { solve(&cells(tomatoes)) },
    )
    .examples(&["2 2\n1 -1\n-1 0\n"]),
    Mistake::with_variants(
        "nothing-unripe-is-not-zero",
        "If no tomato is unripe at the start, the answer is 0. \
         Check what your count of days holds when the search ripens nothing.",
        2,
        |tomatoes, variant| match solve(&cells(tomatoes)) {
            0 => [-1, 1][variant],
            days => days,
        },
    ),
    Mistake::with_variants(
        "one-day-too-many",
        "The tomatoes that are ripe at the start are on day 0, and a last round in which nothing \
         ripens is no day. Your count is one too high, so subtract 1 or start it lower.",
        2,
        |tomatoes, variant| match solve(&cells(tomatoes)) {
            -1 => -1,
            // Some solutions treat a box without unripe tomatoes apart.
            0 => [1, 0][variant],
            days => days + 1,
        },
    ),
    Mistake::with_variants(
        "ignores-unreached-tomatoes",
        "Some tomatoes may never ripen, and then the answer is -1. \
         After the search, look through the whole box for an unripe one.",
        2,
        |tomatoes, variant| {
            if has(tomatoes, RIPE) {
                last_ripening(tomatoes)
            } else {
                [0, -1][variant]
            }
        },
    ),
    Mistake::new(
        "empty-cell-counts-as-unripe",
        "A cell with -1 holds no tomato, so it need not be reached. \
         Print -1 only if a cell that started as 0 is left.",
        |tomatoes| if has(tomatoes, NO_TOMATO) { -1 } else { solve(&cells(tomatoes)) },
    ),
    Mistake::with_variants(
        "crosses-empty-cells",
        "A cell with -1 holds no tomato, so ripening cannot pass through it. \
         Enter only cells that hold 0.",
        2,
        |tomatoes, variant| {
            let cells = cells(tomatoes);
            let mut days = cells.distances(cells.points_of(RIPE), SIDES, |_| true);
            if variant == 1 {
                cells.points_of(NO_TOMATO).for_each(|point| days[point] = None);
            }
            answer(&cells, &days)
        },
    ),
    Mistake::new(
        "ripens-diagonally",
        "A tomato ripens only the four that share a side with it. Leave out the diagonals.",
        |tomatoes| {
            let cells = cells(tomatoes);
            answer(&cells, &ripening(&cells, AROUND))
        },
    ),
    Mistake::new(
        "rows-wrap",
        "The last cell of a row is no neighbour of the first cell of the next row. \
         Check the row and the column each against its own limit, and not only the flat index.",
        |tomatoes| {
            let cells = cells(tomatoes);
            let last = cells.cols() as isize - 1;
            answer(&cells, &ripening(&cells, &[SIDES, &[(1, -last), (-1, last)]].concat()))
        },
    ),
    Mistake::with_variants(
        "only-one-source",
        "Every tomato that is ripe at the start spreads from the first day on. \
         Put all of them in the queue before the search begins.",
        2,
        |tomatoes, variant| {
            let cells = cells(tomatoes);
            let source = [cells.points_of(RIPE).next(), cells.points_of(RIPE).last()][variant];
            answer(&cells, &cells.distances(source, SIDES, |&cell| cell == UNRIPE))
        },
    ),
    Mistake::new(
        "one-source-after-another",
        "All ripe tomatoes spread at the same time, but your search from one of them ends before \
         the next begins. Put all of them in one queue, and search once.",
        |tomatoes| one_source_after_another(&cells(tomatoes)),
    ),
    Mistake::with_variants(
        "depth-first",
        "A tomato ripens on the day of its shortest path from a ripe one, and a depth-first \
         search finds longer paths. Take cells from the front of the queue, not from its back.",
        ORDERS,
        |tomatoes, order| depth_first(&cells(tomatoes), order),
    ),
    Mistake::with_variants(
        "sixteen-bit-days",
        "A winding corridor can take over 660,000 days, which do not fit 16 bits. \
         Count days in 32 bits, also in the grid and in the queue.",
        6,
        |tomatoes, variant| {
            let days = solve(&cells(tomatoes));
            let signed = i32::from(i16::MAX);
            let unsigned = i32::from(u16::MAX);
            // A counter wraps around. The highest of many stored days stops at the type's
            // limit, or one below it if the days are stored from 1.
            let wrapped = [i32::from(days as i16), i32::from(days as u16)];
            let highest = [signed, signed - 1, unsigned, unsigned - 1].map(|limit| days.min(limit));
            if days < 0 {
                days
            } else {
                [&wrapped[..], &highest].concat()[variant]
            }
        },
    ),
];

/// The day on which each tomato is ripe, if it ever is.
type Days = Grid<Option<u32>>;

fn solve(cells: &Grid<i8>) -> i32 {
    answer(cells, &ripening(cells, SIDES))
}

fn has(tomatoes: &Tomatoes, cell: i8) -> bool {
    cells(tomatoes).cells().contains(&cell)
}

fn last_ripening(tomatoes: &Tomatoes) -> i32 {
    last_day(&ripening(&cells(tomatoes), SIDES))
}

fn ripening(cells: &Grid<i8>, steps: &[Step]) -> Days {
    cells.distances(cells.points_of(RIPE), steps, |&cell| cell == UNRIPE)
}

fn answer(cells: &Grid<i8>, days: &Days) -> i32 {
    let all_ripen = cells.points_of(UNRIPE).all(|point| days[point].is_some());
    if all_ripen {
        last_day(days)
    } else {
        -1
    }
}

fn last_day(days: &Days) -> i32 {
    days.cells().iter().flatten().max().map_or(0, |&day| day as i32)
}

fn one_source_after_another(cells: &Grid<i8>) -> i32 {
    let mut days = cells.map(|&cell| (cell == RIPE).then_some(0));
    for source in cells.points_of(RIPE) {
        let mut queue = VecDeque::from([source]);
        while let Some(point) = queue.pop_front() {
            queue.extend(ripen_around(point, SIDES, cells, &mut days));
        }
    }
    answer(cells, &days)
}

fn depth_first(cells: &Grid<i8>, order: usize) -> i32 {
    let steps = SIDES.iter().copied().permutations(SIDES.len()).nth(order).unwrap_or_default();
    let mut days = cells.map(|&cell| (cell == RIPE).then_some(0));
    let mut stack = cells.points_of(RIPE).collect_vec();
    while let Some(point) = stack.pop() {
        stack.extend(ripen_around(point, &steps, cells, &mut days));
    }
    answer(cells, &days)
}

/// Gives the next day to the neighbours that have none yet, and returns them.
fn ripen_around(point: Point, steps: &[Step], cells: &Grid<i8>, days: &mut Days) -> Vec<Point> {
    let is_unripe = |&next: &Point| cells[next] == UNRIPE && days[next].is_none();
    let ripened = cells.neighbours(point, steps).filter(is_unripe).collect_vec();
    for &next in &ripened {
        days[next] = days[point].map(|day| day + 1);
    }
    ripened
}
