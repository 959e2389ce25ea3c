//! Arrangements of walls for generators, and the text of an input.

use std::fmt::{Display, Write};

use itertools::Itertools;

use super::Rng;
use crate::{Grid, Point, AROUND, SIDES};

/// An arrangement of open cells and walls, for generators.
///
/// ```
/// use gridkit::local::{input_text, Layout, Rng};
///
/// let open = Layout::Snake.draw(3, 3, &mut Rng::new(1));
/// let maze = open.map(|&open| if open { '.' } else { '#' });
/// assert_eq!(input_text([3, 3], &maze, ""), "3 3\n...\n##.\n...\n");
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Layout {
    /// No walls.
    Open,
    /// This share of the cells are walls, which may seal some cells in.
    Scatter(f64),
    /// The same, with all but the largest open region filled in.
    Rubble(f64),
    /// A maze without loops, one cell wide.
    Maze,
    /// One corridor along every other row.
    Snake,
    /// One corridor along every other column.
    UprightSnake,
    /// One corridor that winds inwards.
    Spiral,
    /// One corridor that zigzags along the diagonals.
    Stairs,
    /// Rooms with few doors, some of them sealed.
    Rooms,
    /// One corridor that goes up and down every seven cells.
    Waves,
    /// One corridor that bends at random, along the walls of a maze.
    Winding,
}

impl Layout {
    /// A grid that is true where it is open.
    pub fn draw(self, rows: usize, cols: usize, rng: &mut Rng) -> Grid<bool> {
        let open_where = |open: &dyn Fn(usize, usize) -> bool| {
            Grid::from_fn(rows, cols, |(row, col)| open(row, col))
        };
        // Even lanes are open. Each odd lane has one door, at either end in turn.
        let snake = |lane: usize, at: usize, length: usize| {
            lane % 2 == 0 || at == if lane % 4 == 1 { length - 1 } else { 0 }
        };
        match self {
            Self::Open => open_where(&|_, _| true),
            Self::Scatter(share) => Grid::from_fn(rows, cols, |_| !rng.chance(share)),
            Self::Rubble(share) => largest_region(&Self::Scatter(share).draw(rows, cols, rng)),
            Self::Maze => maze(rows, cols, rng),
            Self::Snake => open_where(&|row, col| snake(row, col, cols)),
            Self::UprightSnake => open_where(&|row, col| snake(col, row, rows)),
            Self::Spiral => open_where(&|row, col| {
                let ring = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
                // Even rings are open, but one cell of each ring is flipped to lead into the next.
                (ring % 2 == 0) != ((row, col) == (ring + 1, ring))
            }),
            Self::Stairs => open_where(&|row, col| {
                // Every third diagonal is a wall, with a door at either end in turn.
                let at_a_turn = if (row + col) % 2 == 0 {
                    col == 0 || row == rows - 1
                } else {
                    row == 0 || col == cols - 1
                };
                (row + col) % 3 != 2 || at_a_turn
            }),
            Self::Rooms => {
                let height = rng.within(2..=rows / 2 + 2);
                let width = rng.within(2..=cols / 2 + 2);
                let door = 1.5 / height.max(width) as f64;
                Grid::from_fn(rows, cols, |(row, col)| {
                    (row + 1) % height != 0 && (col + 1) % width != 0 || rng.chance(door)
                })
            }
            Self::Waves => waves(rows, cols),
            Self::Winding => winding(rows, cols, rng),
        }
    }

    /// Any layout, mirrored at random and sometimes with a few cells changed. At least one cell
    /// is open.
    pub fn draw_any(rows: usize, cols: usize, rng: &mut Rng) -> Grid<bool> {
        use Layout::*;
        let share = rng.pick(&[0.05, 0.15, 0.25, 0.35, 0.45, 0.8]);
        let scatter = Scatter(share);
        let rubble = Rubble(share.min(0.4));
        // A layout that is listed more often is drawn more often.
        let floors = [Open, scatter, scatter, rubble, rubble, rubble];
        let buildings = [Maze, Snake, UprightSnake, Spiral, Stairs, Rooms];
        let drawn = rng.pick(&[floors, buildings].concat()).draw(rows, cols, rng);
        let flip_rows = rng.chance(0.5);
        let flip_cols = rng.chance(0.5);
        let mirror = |flip: bool, at: usize, length: usize| if flip { length - 1 - at } else { at };
        let mut open = Grid::from_fn(rows, cols, |(row, col)| {
            drawn[(mirror(flip_rows, row, rows), mirror(flip_cols, col, cols))]
        });
        let changes = rng.pick(&[0, 0, 0, 1, 2, 4]);
        for point in rng.sample(open.points(), changes) {
            open[point] = !open[point];
        }
        open[(0, 0)] |= !open.cells().contains(&true);
        open
    }
}

/// A line of numbers, then the grid's rows with `gap` between their cells.
pub fn input_text<T: Display>(
    header: impl IntoIterator<Item = usize>,
    grid: &Grid<T>,
    gap: &str,
) -> String {
    let mut text = header.into_iter().join(" ") + "\n";
    for row in 0..grid.rows() {
        let _ = writeln!(text, "{}", grid.row(row).iter().format(gap));
    }
    text
}

fn largest_region(open: &Grid<bool>) -> Grid<bool> {
    let (labels, sizes) = open.labels(SIDES, |&open| open);
    let largest = sizes.iter().position_max();
    labels.map(|label| label.is_some_and(|label| Some(label as usize) == largest))
}

/// Bands that each hold an upright snake, with a door into the next band at either end in turn.
fn waves(rows: usize, cols: usize) -> Grid<bool> {
    const BAND: usize = 8;
    // The last lane that leads down, and the last row of the last whole band.
    let last_col = (cols - 1) / 4 * 4;
    let last_row = ((rows + 1) / BAND).max(1) * BAND - 2;
    Grid::from_fn(rows, cols, |(row, col)| {
        if row > last_row || col > last_col {
            return false;
        }
        let lane = if row / BAND % 2 == 0 { col } else { last_col - col };
        match (row % BAND, lane % 4) {
            (at, _) if at == BAND - 1 => lane == last_col,
            (at, 1) => at == BAND - 2,
            (at, 3) => at == 0,
            _ => true,
        }
    })
}

/// The outline of a maze of half the size, cut open below the top left corner.
fn winding(rows: usize, cols: usize, rng: &mut Rng) -> Grid<bool> {
    let small = maze(((rows - 1) / 2).max(1), ((cols - 1) / 2).max(1), rng);
    let is_open =
        |row: usize, col: usize| row < small.rows() && col < small.cols() && small[(row, col)];
    // The small maze's cells are at odd rows and columns, and its steps between them.
    let inner = Grid::from_fn(rows, cols, |(row, col)| {
        let is_between = row > 0 && col > 0 && is_open((row - 1) / 2, (col - 1) / 2);
        is_between && is_open(row / 2, col / 2) && (row % 2 == 1 || col % 2 == 1)
    });
    Grid::from_fn(rows, cols, |point| {
        let is_beside = inner.neighbours(point, AROUND).any(|near| inner[near]);
        point == (0, 0) || point != (1, 0) && !inner[point] && is_beside
    })
}

/// A random depth-first walk over the cells of even row and column, which opens what it crosses.
fn maze(rows: usize, cols: usize, rng: &mut Rng) -> Grid<bool> {
    let mut open = Grid::new(rows, cols, false);
    let mut path: Vec<Point> = vec![(0, 0)];
    while let Some(&here) = path.last() {
        open[here] = true;
        let unvisited =
            open.neighbours(here, &[(-2, 0), (0, -2), (0, 2), (2, 0)]).filter(|&next| !open[next]);
        if let Some(next) = rng.sample(unvisited, 1).pop() {
            open[((here.0 + next.0) / 2, (here.1 + next.1) / 2)] = true;
            path.push(next);
        } else {
            path.pop();
        }
    }
    open
}
