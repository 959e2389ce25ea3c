//! What simulations do to a whole grid: turn it, flip it, frame it, let its cells fall, print it.
//!
//! Each takes time linear in the cells that it moves.

use std::fmt::{Display, Write};

use crate::{Grid, Point, Step, SIDES};

impl<T: Clone> Grid<T> {
    /// The grid after a quarter turn that makes its left column the top row.
    ///
    /// ```
    /// let grid = gridkit::Grid::from_vec(2, 3, vec![1, 2, 3, 4, 5, 6]);
    /// assert_eq!(grid.rotated_clockwise().to_text(""), "41\n52\n63");
    /// assert_eq!(grid.rotated_anticlockwise().to_text(""), "36\n25\n14");
    /// assert_eq!(grid.transposed().to_text(""), "14\n25\n36");
    /// assert_eq!(grid.flipped_left_right().to_text(""), "321\n654");
    /// assert_eq!(grid.flipped_up_down().to_text(""), "456\n123");
    /// ```
    #[must_use]
    pub fn rotated_clockwise(&self) -> Self {
        self.rearranged(self.cols, self.rows, |(row, col)| (self.rows - 1 - col, row))
    }

    /// The grid after a quarter turn that makes its right column the top row.
    #[must_use]
    pub fn rotated_anticlockwise(&self) -> Self {
        self.rearranged(self.cols, self.rows, |(row, col)| (col, self.cols - 1 - row))
    }

    /// The grid with its columns as rows.
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.rearranged(self.cols, self.rows, |(row, col)| (col, row))
    }

    /// The grid with each row reversed.
    #[must_use]
    pub fn flipped_left_right(&self) -> Self {
        self.rearranged(self.rows, self.cols, |(row, col)| (row, self.cols - 1 - col))
    }

    /// The grid with its rows in reverse order.
    #[must_use]
    pub fn flipped_up_down(&self) -> Self {
        self.rearranged(self.rows, self.cols, |(row, col)| (self.rows - 1 - row, col))
    }

    /// The grid with `width` rows or columns of `cell` on each side.
    ///
    /// ```
    /// let island = gridkit::Grid::new(1, 2, '#');
    /// assert_eq!(island.padded(1, '.').to_text(""), "....\n.##.\n....");
    /// ```
    #[must_use]
    pub fn padded(&self, width: usize, cell: T) -> Self {
        let mut padded = Self::new(self.rows + 2 * width, self.cols + 2 * width, cell);
        for row in 0..self.rows {
            padded.row_mut(width + row)[width..][..self.cols].clone_from_slice(self.row(row));
        }
        padded
    }

    /// A grid in which each point has this grid's cell at `source(point)`.
    fn rearranged(&self, rows: usize, cols: usize, source: impl Fn(Point) -> Point) -> Self {
        Self::from_fn(rows, cols, |point| self[source(point)].clone())
    }
}

impl<T> Grid<T> {
    /// Gives a quarter turn clockwise to the square with this top left `corner` and this `side`.
    ///
    /// Panics unless the square is within the grid.
    ///
    /// ```
    /// let mut grid = gridkit::Grid::from_vec(2, 3, vec![1, 2, 3, 4, 5, 6]);
    /// grid.rotate_square((0, 1), 2);
    /// assert_eq!(grid.to_text(""), "152\n463");
    /// ```
    pub fn rotate_square(&mut self, corner: Point, side: usize) {
        let (top, left) = corner;
        let fits = top.saturating_add(side) <= self.rows && left.saturating_add(side) <= self.cols;
        assert!(fits, "a square of side {side} at {corner:?} leaves the grid");
        let cols = self.cols;
        let index = |row, col| (top + row) * cols + left + col;
        // Each cell of the top left quarter changes places with one of each other quarter.
        for row in 0..side / 2 {
            for col in 0..side.div_ceil(2) {
                let (far_row, far_col) = (side - 1 - row, side - 1 - col);
                for other in [index(col, far_row), index(far_row, far_col), index(far_col, row)] {
                    self.cells.swap(index(row, col), other);
                }
            }
        }
    }

    /// Moves each cell `towards` one side, as gravity does, while the next one is `empty`. A cell
    /// that `is_fixed` stays, and stops the others.
    ///
    /// Panics unless `towards` is one of [`SIDES`].
    ///
    /// ```
    /// let mut shelf = gridkit::Scanner::new(".a.b#..c".as_bytes()).symbols(1, 8, ".#abc")?;
    /// shelf.slide(gridkit::LEFT, '.', |&cell| cell == '#');
    /// assert_eq!(shelf.to_text(""), "ab..#c..");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline]
    pub fn slide(&mut self, towards: Step, empty: T, is_fixed: impl Fn(&T) -> bool)
    where
        T: PartialEq,
    {
        assert!(SIDES.contains(&towards), "cells slide towards a side, and not by {towards:?}");
        let Self { rows, cols, .. } = *self;
        let (down, right) = towards;
        let (lines, length) = if down == 0 { (rows, cols) } else { (cols, rows) };
        // Cells slide along a line. Its floor is at the height 0.
        let index = |line, height| {
            let along = if down + right < 0 { height } else { length - 1 - height };
            let (row, col) = if down == 0 { (line, along) } else { (along, line) };
            row * cols + col
        };
        for line in 0..lines {
            let mut lowest_free = 0;
            for height in 0..length {
                let cell = &self.cells[index(line, height)];
                if is_fixed(cell) {
                    lowest_free = height + 1;
                } else {
                    // An empty cell only changes places with another, which is quicker than asking.
                    let is_full = *cell != empty;
                    self.cells.swap(index(line, height), index(line, lowest_free));
                    lowest_free += usize::from(is_full);
                }
            }
        }
    }

    /// A line for each row, with `gap` between its cells. No line break follows the last.
    ///
    /// A `u8` prints as a number, so `map` a grid of ASCII to `char` first.
    ///
    /// ```
    /// let grid = gridkit::Grid::from_vec(2, 2, vec![1, -1, 0, 10]);
    /// assert_eq!(grid.to_text(" "), "1 -1\n0 10");
    /// ```
    pub fn to_text(&self, gap: &str) -> String
    where
        T: Display,
    {
        let mut text = String::new();
        for row in self.iter_rows() {
            for (col, cell) in row.iter().enumerate() {
                text += if col == 0 { "" } else { gap };
                write!(text, "{cell}").expect("a string takes any text");
            }
            text.push('\n');
        }
        text.pop();
        text
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use crate::local::Rng;
    use crate::{Grid, SIDES};

    #[test]
    fn a_square_turns_as_a_grid_of_its_own_does() {
        let before = Grid::from_fn(6, 7, |at| at);
        for (top, left, side) in iproduct!(0..=1, 0..=2, 0..=5) {
            let square = Grid::from_fn(side, side, |(row, col)| (top + row, left + col));
            let turned = square.rotated_clockwise();
            let mut expected = before.clone();
            square.points().for_each(|at| expected[square[at]] = turned[at]);

            let mut grid = before.clone();
            grid.rotate_square((top, left), side);
            assert_eq!(grid, expected);
        }
    }

    #[test]
    #[should_panic(expected = "a square of side 2 at (0, 2) leaves the grid")]
    fn a_square_never_wraps_into_the_next_row() {
        Grid::new(3, 3, 0).rotate_square((0, 2), 2);
    }

    #[test]
    fn cells_slide_as_far_as_single_steps_take_them() {
        for (seed, &towards) in iproduct!(0..50, SIDES) {
            let rng = &mut Rng::new(seed);
            let (rows, cols) = (rng.within(0..=5), rng.within(0..=5));
            let mut grid = Grid::from_fn(rows, cols, |_| char::from(rng.pick(b"...#abc")));
            let mut expected = grid.clone();
            for at in (0..5).flat_map(|_| grid.points()) {
                let next = expected.step(at, towards).filter(|&next| expected[next] == '.');
                if let (Some(next), 'a'..='c') = (next, expected[at]) {
                    expected[next] = std::mem::replace(&mut expected[at], '.');
                }
            }
            grid.slide(towards, '.', |&cell| cell == '#');
            assert_eq!(grid, expected);
        }
    }
}
