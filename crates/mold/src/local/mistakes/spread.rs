//! Ways to get tomorrow's wall from today's. All but the first are wrong.

use std::cmp::Reverse;

use gridkit::{Point, SIDES};
use itertools::Itertools;

use crate::Wall;

pub fn next_day(today: &Wall) -> Wall {
    on_one_wall(today, moldy(today), |before, _| before)
}

/// The fastest mold spreads first, and a cell that it overruns no longer spreads.
pub fn fastest_first(today: &Wall) -> Wall {
    let order = moldy(today).sorted_by_key(|&point| Reverse(today[point]));
    on_one_wall(today, order, |before, now| if now == before { now } else { 0 })
}

/// The same in reading order.
pub fn skipping_overrun_cells(today: &Wall) -> Wall {
    on_one_wall(today, moldy(today), |before, now| if now == before { now } else { 0 })
}

/// Each cell spreads whatever it holds when its turn comes, even mold that has just arrived.
pub fn in_place(today: &Wall) -> Wall {
    on_one_wall(today, today.points(), |_, now| now)
}

/// Only today's mold spreads, but a cell that was overrun already has the higher speed.
pub fn with_new_speeds(today: &Wall) -> Wall {
    on_one_wall(today, moldy(today), |_, now| now)
}

pub fn in_a_diamond(today: &Wall) -> Wall {
    let mut tomorrow = today.clone();
    for (from, to) in moves(today) {
        if from.0.abs_diff(to.0) + from.1.abs_diff(to.1) <= today[from].into() {
            tomorrow[to] = tomorrow[to].max(today[from]);
        }
    }
    tomorrow
}

/// The fastest of today's arrivals takes a bare cell, and mold is never overrun.
pub fn onto_bare_wall(today: &Wall) -> Wall {
    let mut tomorrow = next_day(today);
    moldy(today).for_each(|point| tomorrow[point] = today[point]);
    tomorrow
}

pub fn first_writer_wins(today: &Wall) -> Wall {
    let mut tomorrow = today.clone();
    for (from, to) in moves(today) {
        if tomorrow[to] == 0 {
            tomorrow[to] = today[from];
        }
    }
    tomorrow
}

pub fn last_writer_wins(today: &Wall) -> Wall {
    let mut tomorrow = today.clone();
    moves(today).for_each(|(from, to)| tomorrow[to] = today[from]);
    tomorrow
}

pub fn then_share_top_speed(today: &Wall) -> Wall {
    let mut tomorrow = next_day(today);
    for clump in tomorrow.regions(SIDES, |&speed| speed > 0) {
        let top_speed = clump.iter().map(|&point| tomorrow[point]).max().unwrap_or(0);
        clump.into_iter().for_each(|point| tomorrow[point] = top_speed);
    }
    tomorrow
}

pub fn reaches_a_cell_twice(today: &Wall) -> bool {
    !moves(today).map(|(_, to)| to).filter(|&to| today[to] == 0).all_unique()
}

/// Spreads without a copy of the wall. `speed` gets what a cell held before this day, and what it holds
/// when its turn comes.
fn on_one_wall(today: &Wall, order: impl Iterator<Item = Point>, speed: fn(u8, u8) -> u8) -> Wall {
    let mut wall = today.clone();
    for from in order {
        let speed = speed(today[from], wall[from]);
        square(today, from, speed).for_each(|to| wall[to] = wall[to].max(speed));
    }
    wall
}

/// Each cell of mold, in reading order, with each cell that it reaches today.
fn moves(today: &Wall) -> impl Iterator<Item = (Point, Point)> + '_ {
    moldy(today).flat_map(|from| square(today, from, today[from]).map(move |to| (from, to)))
}

/// The cells of the wall that mold of this speed reaches from a point in one day.
pub fn square(wall: &Wall, (row, col): Point, speed: u8) -> impl Iterator<Item = Point> {
    let radius = usize::from(speed);
    let span = |at: usize, length: usize| at.saturating_sub(radius)..length.min(at + radius + 1);
    let cols = span(col, wall.cols());
    span(row, wall.rows()).flat_map(move |row| cols.clone().map(move |col| (row, col)))
}

pub fn moldy(wall: &Wall) -> impl Iterator<Item = Point> + '_ {
    wall.points().filter(|&point| wall[point] > 0)
}
