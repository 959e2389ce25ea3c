//! Inputs within the judge's rules.

use gridkit::local::{input_text, Layout, Rng, Shape};
use gridkit::Grid;

use super::strict::SIDE;
use super::{NO_TOMATO, RIPE, UNRIPE};

pub const SHAPES: &[Shape] = &[
    ("corner", |rng, side| from_corner(Layout::Open.draw(side, side, rng))),
    ("scattered", |rng, side| {
        from_anywhere(Layout::Open.draw(side, side, rng), side * side / 100, rng)
    }),
    ("rubble", |rng, side| from_anywhere(Layout::Rubble(0.25).draw(side, side, rng), 5, rng)),
    ("maze", |rng, side| from_corner(Layout::Maze.draw(side, side, rng))),
    ("snake", |rng, side| from_corner(Layout::Snake.draw(side, side, rng))),
    ("snake-upright", |rng, side| from_corner(Layout::UprightSnake.draw(side, side, rng))),
    ("spiral", |rng, side| from_corner(Layout::Spiral.draw(side, side, rng))),
    ("stairs", |rng, side| from_anywhere(Layout::Stairs.draw(side, side, rng), 1, rng)),
    ("waves", |rng, side| from_corner(Layout::Waves.draw(side, side, rng))),
    ("winding", |rng, side| from_corner(Layout::Winding.draw(side, side, rng))),
    ("wide-maze", |rng, side| from_corner(wide_maze(side, rng))),
    ("many-fronts", |rng, side| from_anywhere(Layout::Maze.draw(side, side, rng), side, rng)),
    ("pockets", |rng, side| from_anywhere(Layout::Scatter(0.38).draw(side, side, rng), 20, rng)),
    ("all-ripe", |_, side| text(&Grid::new(side, side, RIPE))),
    ("narrow", |rng, side| from_corner(Layout::Open.draw(side, *SIDE.start(), rng))),
    ("flat", |rng, side| from_corner(Layout::Open.draw(*SIDE.start(), side, rng))),
];

/// A maze whose corridors are two cells wide: more cells to walk, and still too few to sweep.
fn wide_maze(side: usize, rng: &mut Rng) -> Grid<bool> {
    // Of each three rows or columns, the first two are one of the narrow maze's corridors.
    let narrow = |at: usize| at / 3 * 2 + at % 3 / 2;
    let maze = Layout::Maze.draw(narrow(side - 1) + 1, narrow(side - 1) + 1, rng);
    Grid::from_fn(side, side, |(row, col)| maze[(narrow(row), narrow(col))])
}

pub fn text(cells: &Grid<i8>) -> String {
    input_text([cells.cols(), cells.rows()], cells, " ")
}

pub fn random(rng: &mut Rng, size: usize) -> String {
    let mut side =
        || if rng.chance(0.15) { *SIDE.start() } else { rng.within(*SIDE.start()..=size + 1) };
    let rows = side();
    let cols = side();
    let open = Layout::draw_any(rows, cols, rng);
    let tomatoes = open.points_of(true).count();
    let ripe = rng.pick(&[0, 1, 1, 1, 1, 2, 2, 3, 5, tomatoes / 4, tomatoes - 1, tomatoes]);
    from_anywhere(open, ripe, rng)
}

pub fn from_anywhere(open: Grid<bool>, ripe: usize, rng: &mut Rng) -> String {
    let mut cells = unripe(&open);
    rng.sample(open.points_of(true), ripe).into_iter().for_each(|point| cells[point] = RIPE);
    text(&cells)
}

fn from_corner(open: Grid<bool>) -> String {
    let mut cells = unripe(&open);
    cells[(0, 0)] = RIPE;
    text(&cells)
}

pub fn unripe(open: &Grid<bool>) -> Grid<i8> {
    open.map(|&open| if open { UNRIPE } else { NO_TOMATO })
}
