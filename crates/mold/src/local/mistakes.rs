//! The mistakes that `judge` can name, each with a solver that makes it.

mod labelled;
mod spread;

use gridkit::local::Mistake;
use gridkit::{AROUND, SIDES};

use super::clumps;
use crate::{Wall, MAX_SPEED};
use spread::next_day;

pub const MISTAKES: &[Mistake<Wall, i32>] = &[
    Mistake::with_variants(
        "overrun-cell-stops",
        "All cells spread at once, so a slow cell still spreads on the day that a faster one \
         overruns it. Read today's wall, and write tomorrow's into a copy. Baekjoon's tests \
         accepted this mistake, but the statement does not.",
        2,
        |wall, variant| {
            let spread = [spread::fastest_first, spread::skipping_overrun_cells][variant];
            simulate(wall, spread, clumps)
        },
    )
    .examples(&["1 11\n50000400001\n", "1 11\n10000400005\n"]),
    Mistake::new(
        "always-joined-in-one-day",
        "Your solution joins all mold in one day, however far apart it is. The usual cause is that \
         mold which has just arrived spreads on at once. Read today's wall, and write tomorrow's \
         into a copy.",
        |wall| simulate(wall, spread::in_place, clumps),
    ),
    Mistake::new(
        "overrun-cell-speeds-up-early",
        "A cell that faster mold overruns today still spreads at its old speed today, and at the \
         new one only from tomorrow. Read today's wall, and write tomorrow's into a copy.",
        |wall| simulate(wall, spread::with_new_speeds, clumps),
    ),
    Mistake::new(
        "corners-join",
        "Mold spreads to a whole square, but cells form a clump only along their sides. \
         Count clumps with 4 neighbours, not with 8.",
        |wall| simulate(wall, next_day, clumps_with_corners),
    ),
    Mistake::new(
        "corners-join-and-overrun-cell-stops",
        "Cells form a clump only along their sides, so count clumps with 4 neighbours, not with \
         8. Also, a slow cell still spreads on the day that a faster one overruns it, so write \
         tomorrow's wall into a copy.",
        |wall| simulate(wall, spread::skipping_overrun_cells, clumps_with_corners),
    ),
    Mistake::with_variants(
        "needs-overlap",
        "Two clumps are one as soon as they touch along a side, even if no cell is reached by \
         both. After each day, join neighbouring cells of mold too.",
        2,
        |wall, variant| [labelled::until_all_overlap, until_any_overlap][variant](wall),
    ),
    Mistake::new(
        "spreads-in-a-diamond",
        "Mold of speed k covers the whole square of side 2k + 1 around it, corners included. \
         Taking k steps along the sides reaches only a diamond, so loop over the square.",
        |wall| simulate(wall, spread::in_a_diamond, clumps),
    ),
    Mistake::with_variants(
        "first-arrival-keeps-the-cell",
        "A cell takes the highest speed that reaches it, even if it already has mold. \
         Let faster mold overwrite slower mold, and spread on from there.",
        2,
        |wall, variant| {
            let spread = [spread::onto_bare_wall, spread::first_writer_wins][variant];
            simulate(wall, spread, clumps)
        },
    )
    .examples(&[
        "1 10\n3001000001\n",
        "1 15\n100000000000102\n",
        "1 19\n2010000000000000001\n",
    ]),
    Mistake::new(
        "last-arrival-takes-the-cell",
        "A cell takes the highest speed that reaches it, and yours takes the one written last. \
         Write the maximum of the old and the new speed.",
        |wall| simulate(wall, spread::last_writer_wins, clumps),
    ),
    Mistake::new(
        "merged-clump-takes-the-top-speed",
        "When clumps merge, each cell keeps its own speed until faster mold reaches that cell. \
         Store a speed for each cell, not for each clump.",
        |wall| simulate(wall, spread::then_share_top_speed, clumps),
    )
    .examples(&["1 23\n50000001000000000000001\n"]),
    Mistake::with_variants(
        "overrun-clump-never-merges",
        "Faster mold can cover a whole clump in one day, and that clump has then merged, though \
         no cell of it is left to touch another. Join two clumps also when one takes a cell of \
         the other, or count the clumps on the wall afresh each day.",
        6,
        |wall, variant| {
            let fastest_first = variant >= 3;
            // A solution that waits in vain stops when the wall no longer changes.
            labelled::until_all_touch(wall, fastest_first)
                .unwrap_or_else(|last_change| [last_change, last_change + 1, -1][variant % 3])
        },
    ),
    Mistake::new(
        "speeds-do-not-join",
        "Neighbouring cells of mold are one clump whatever their speeds are. \
         When you count clumps, ask only whether a cell is above 0.",
        |wall| simulate(wall, next_day, clumps_of_one_speed),
    ),
    Mistake::new(
        "spreads-before-counting",
        "If the mold is one clump from the start, the answer is 0. \
         Count the clumps once before the first day.",
        |wall| days_until_joined(wall).max(1),
    ),
    Mistake::new(
        "one-day-too-many",
        "The wall of the input is day 0, and your count is one too high. \
         Add a day only when the mold spreads, not each time that you count clumps.",
        |wall| days_until_joined(wall) + 1,
    ),
];

fn days_until_joined(wall: &Wall) -> i32 {
    simulate(wall, next_day, clumps)
}

/// The days until one clump is left, with the given ways to spread and to count clumps.
fn simulate(wall: &Wall, spread: fn(&Wall) -> Wall, clumps: fn(&Wall) -> usize) -> i32 {
    let mut wall = wall.clone();
    let mut days = 0;
    while clumps(&wall) > 1 {
        wall = spread(&wall);
        days += 1;
    }
    days
}

fn clumps_with_corners(wall: &Wall) -> usize {
    wall.regions(AROUND, |&speed| speed > 0).len()
}

fn clumps_of_one_speed(wall: &Wall) -> usize {
    (1..=MAX_SPEED).map(|kind| wall.regions(SIDES, |&speed| speed == kind).len()).sum()
}

/// Waits one more day unless some bare cell was reached from two cells at once.
fn until_any_overlap(wall: &Wall) -> i32 {
    let days = days_until_joined(wall);
    let walls = std::iter::successors(Some(wall.clone()), |wall| Some(next_day(wall)));
    let overlapped = walls.take(days as usize).any(|wall| spread::reaches_a_cell_twice(&wall));
    days + i32::from(days > 0 && !overlapped)
}
