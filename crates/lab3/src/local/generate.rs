//! Inputs within the judge's rules.

use gridkit::local::{input_text, Layout, Rng, Shape};
use gridkit::{Grid, Point, AROUND};
use itertools::Itertools;

use super::strict::{SIDE, VIRUSES};
use crate::{Cell, Lab};

pub const SHAPES: &[Shape] = &[
    ("open", |rng, side| most_choices(Layout::Open, side, rng)),
    ("rubble", |rng, side| most_choices(Layout::Rubble(0.25), side, rng)),
    ("snake", |rng, side| most_choices(Layout::Snake, side, rng)),
    ("maze", |rng, side| most_choices(Layout::Maze, side, rng)),
    ("pockets", |rng, side| most_choices(Layout::Scatter(0.15), side, rng)),
    ("huddle", |rng, side| huddle(Layout::Open.draw(side, side, rng), VIRUSES.end() / 2)),
    ("long-way", |rng, side| huddle(Layout::Stairs.draw(side, side, rng), 1)),
    ("all-active", |rng, side| huddle(Layout::Spiral.draw(side, side, rng), *VIRUSES.end())),
];

pub fn text(lab: &Lab) -> String {
    input_text([lab.cells.rows(), lab.active], &lab.cells.map(|&cell| cell as u8), " ")
}

pub fn random(rng: &mut Rng, size: usize) -> String {
    let side = rng.within(*SIDE.start()..=(SIDE.start() + size / 2).min(*SIDE.end()));
    let open = if rng.chance(0.05) {
        Grid::new(side, side, false)
    } else {
        Layout::draw_any(side, side, rng)
    };
    let count = rng.within(VIRUSES);
    let start = rng.sample(open.points(), 1)[0];
    let mut viruses = match rng.within(0..=5) {
        // Some of these land in walls, where nothing reaches them.
        0 => rng.sample(open.points(), count),
        1 => open.points().skip_while(|&point| point != start).take(count).collect(),
        2 => {
            let moves = open.distances([start], AROUND, |_| true);
            open.points_of(true).sorted_by_key(|&point| moves[point]).take(count).collect()
        }
        _ => rng.sample(open.points_of(true), count),
    };
    if viruses.is_empty() {
        viruses.push(start);
    }
    let most = if rng.chance(0.4) { viruses.len().min(2) } else { viruses.len() };
    lab(&open, &viruses, rng.within(1..=most))
}

fn most_choices(layout: Layout, side: usize, rng: &mut Rng) -> String {
    let open = layout.draw(side, side, rng);
    lab(&open, &rng.sample(open.points_of(true), *VIRUSES.end()), VIRUSES.end() / 2)
}

/// All viruses in a row, at the top left.
fn huddle(open: Grid<bool>, active: usize) -> String {
    lab(&open, &open.points_of(true).take(*VIRUSES.end()).collect_vec(), active)
}

pub fn lab(open: &Grid<bool>, viruses: &[Point], active: usize) -> String {
    let mut cells = open.map(|&open| if open { Cell::Empty } else { Cell::Wall });
    viruses.iter().for_each(|&point| cells[point] = Cell::Virus);
    text(&Lab { cells, active })
}
