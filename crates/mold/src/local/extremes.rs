//! Walls at the judge's limits, each made to show a kind of wrong solution.
//!
//! Each is one clump within a few days, so that it costs a slow solution little. The longest
//! answer belongs to the shape `corners`.

use gridkit::local::{Corridor, Shape};
use gridkit::{Grid, Point};

use super::generate::text;
use crate::MAX_SPEED;

pub const EXTREMES: &[Shape] = &[
    ("spore-top-left", |_, side| lone_spore(side, (0, 0))),
    ("spore-top", |_, side| lone_spore(side, (0, side / 2))),
    ("spore-top-right", |_, side| lone_spore(side, (0, side - 1))),
    ("spore-right", |_, side| lone_spore(side, (side / 2, side - 1))),
    ("spore-bottom-right", |_, side| lone_spore(side, (side - 1, side - 1))),
    ("spore-bottom", |_, side| lone_spore(side, (side - 1, side / 2))),
    ("spore-bottom-left", |_, side| lone_spore(side, (side - 1, 0))),
    ("spore-left", |_, side| lone_spore(side, (side / 2, 0))),
    // One clump, which falls apart for a solution that misses an edge.
    ("border", |_, side| text(&Corridor::to_edge(side, 0).open.map(|&open| u8::from(open)))),
    ("dotted-border", |_, side| dotted_border(side)),
    ("many-clumps", |_, side| many_clumps(side)),
];

/// A fast spore in a clearing of slow mold, which it just touches on the second day. The answer
/// changes if the spore is not seen, or if it spreads late or less far.
fn lone_spore(side: usize, spore: Point) -> String {
    let clearing = 2 * usize::from(MAX_SPEED + 1);
    text(&Grid::from_fn(side, side, |(row, col)| {
        match row.abs_diff(spore.0).max(col.abs_diff(spore.1)) {
            0 => MAX_SPEED,
            distance => u8::from(distance > clearing),
        }
    }))
}

/// Slow spores along all four edges, each of which just touches the next on the second day.
fn dotted_border(side: usize) -> String {
    let days = 2;
    let spacing = 2 * days + 1;
    let border = Corridor::to_edge(side, 0).open;
    text(&Grid::from_fn(side, side, |(row, col)| {
        u8::from(border[(row, col)] && (row + col) % spacing == 0)
    }))
}

/// One clump more than a large power of two, so that a narrow counter wraps around to 1. The last
/// clump lies apart and decides the answer, so a list that has no room for it goes wrong too.
fn many_clumps(side: usize) -> String {
    let mut wall = Grid::new(side, side, 0);
    let checkers = wall.points().filter(|(row, col)| (row + col) % 2 == 0);
    let power_of_two = 1 << (side * side / 2).ilog2();
    checkers.take(power_of_two).for_each(|point| wall[point] = 1);
    wall[(side - 1, side - 1)] = MAX_SPEED;
    text(&wall)
}
