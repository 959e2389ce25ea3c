//! A rectangle of cells.

use std::ops::{Index, IndexMut};
use std::{slice, vec};

use crate::bits::bits_where;
use crate::Point;

/// A rectangle of cells, indexed by `(row, column)` and iterated in reading order.
///
/// ```
/// let mut grid = gridkit::Grid::new(2, 3, '.');
/// grid[(1, 2)] = '#';
/// assert_eq!((grid.rows(), grid.cols()), (2, 3));
/// assert_eq!(grid.row(1), ['.', '.', '#']);
/// assert_eq!(grid.cells(), ['.', '.', '.', '.', '.', '#']);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `cell` everywhere.
    pub fn new(rows: usize, cols: usize, cell: T) -> Self
    where
        T: Clone,
    {
        Self { rows, cols, cells: vec![cell; rows * cols] }
    }

    /// A grid with `cell(point)` at each point, asked for in reading order.
    ///
    /// ```
    /// let sums = gridkit::Grid::from_fn(2, 2, |(row, col)| row + col);
    /// assert_eq!(sums.cells(), [0, 1, 1, 2]);
    /// ```
    #[inline]
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(Point) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            cells.extend((0..cols).map(|col| cell((row, col))));
        }
        Self { rows, cols, cells }
    }

    /// A grid of these cells, in reading order. Nothing is copied.
    ///
    /// Panics unless there are `rows * cols` of them.
    ///
    /// ```
    /// let grid = gridkit::Grid::from_vec(2, 2, vec![1, 2, 3, 4]);
    /// assert_eq!(grid.row(1), [3, 4]);
    /// ```
    pub fn from_vec(rows: usize, cols: usize, cells: Vec<T>) -> Self {
        let count = cells.len();
        assert!(rows.checked_mul(cols) == Some(count), "{count} cells are not {rows} by {cols}");
        Self { rows, cols, cells }
    }

    /// The cell at `point`, or `None` outside the grid, in constant time.
    ///
    /// ```
    /// let grid = gridkit::Grid::new(2, 3, '.');
    /// assert_eq!((grid.get((1, 2)), grid.get((0, 3))), (Some(&'.'), None));
    /// ```
    pub fn get(&self, (row, col): Point) -> Option<&T> {
        (row < self.rows && col < self.cols).then(|| &self[(row, col)])
    }

    /// Like [`get`](Self::get), for a cell to change.
    pub fn get_mut(&mut self, (row, col): Point) -> Option<&mut T> {
        (row < self.rows && col < self.cols).then(|| &mut self[(row, col)])
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many columns there are.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The rows and the columns, which are the bounds of a search over points.
    ///
    /// ```
    /// assert_eq!(gridkit::Grid::new(2, 3, '.').size(), (2, 3));
    /// ```
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// The cells of one row.
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        assert!(row < self.rows, "row {row} is outside a grid of {} rows", self.rows);
        &self.cells[row * self.cols..][..self.cols]
    }

    /// The cells of one row, to change.
    #[track_caller]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        assert!(row < self.rows, "row {row} is outside a grid of {} rows", self.rows);
        &mut self.cells[row * self.cols..][..self.cols]
    }

    /// The cells of each row, from the top. A grid without columns gives none.
    ///
    /// ```
    /// let grid = gridkit::Grid::from_vec(2, 2, vec![1, 2, 3, 4]);
    /// assert!(grid.iter_rows().eq([[1, 2], [3, 4]]));
    /// ```
    pub fn iter_rows(&self) -> slice::ChunksExact<'_, T> {
        self.cells.chunks_exact(self.cols.max(1))
    }

    /// Like [`iter_rows`](Self::iter_rows), for rows to change.
    pub fn iter_rows_mut(&mut self) -> slice::ChunksExactMut<'_, T> {
        self.cells.chunks_exact_mut(self.cols.max(1))
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every cell, to change.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Every point, in reading order. The grid may be changed meanwhile.
    ///
    /// ```
    /// let grid = gridkit::Grid::new(1, 2, 0);
    /// assert!(grid.points().eq([(0, 0), (0, 1)]));
    /// ```
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// An iterator of the points that hold `cell`, in reading order.
    ///
    /// ```
    /// let grid = gridkit::Scanner::new(".S\nS.".as_bytes()).symbols(2, 2, "S.")?;
    /// assert!(grid.points_of('S').eq([(0, 1), (1, 0)]));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn points_of(&self, cell: T) -> PointsOf<'_, T>
    where
        T: PartialEq,
    {
        PointsOf { grid: self, cell, unread: 0, matches: 0, row: 0 }
    }

    /// A grid of the same size, with each cell converted.
    ///
    /// ```
    /// let walls = gridkit::Grid::new(1, 2, '#').map(|&cell| cell == '#');
    /// assert_eq!(walls.cells(), [true, true]);
    /// ```
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { rows: self.rows, cols: self.cols, cells: self.cells.iter().map(convert).collect() }
    }

    #[inline]
    #[track_caller]
    fn index_of(&self, (row, col): Point) -> usize {
        // A row outside the grid gives an index outside the cells, so it needs no test of its own.
        let index = row.wrapping_mul(self.cols).wrapping_add(col);
        if col >= self.cols || index >= self.cells.len() {
            outside(row, col, self.rows, self.cols);
        }
        index
    }
}

#[cold]
#[track_caller]
fn outside(row: usize, col: usize, rows: usize, cols: usize) -> ! {
    panic!("the point ({row}, {col}) is outside a grid of {rows} rows and {cols} columns")
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, point: Point) -> &T {
        &self.cells[self.index_of(point)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, point: Point) -> &mut T {
        let index = self.index_of(point);
        &mut self.cells[index]
    }
}

impl<T> IntoIterator for Grid<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.iter_mut()
    }
}

/// Compares cells 64 at a time, which is quick whether few match or many.
pub struct PointsOf<'a, T> {
    grid: &'a Grid<T>,
    cell: T,
    /// The first cell that was not compared, and a bit for each match among the 64 before it.
    unread: usize,
    matches: u64,
    /// The row of the last match.
    row: usize,
}

impl<T: PartialEq> Iterator for PointsOf<'_, T> {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let Grid { cols, cells, .. } = self.grid;
        while self.matches == 0 {
            if self.unread >= cells.len() {
                return None;
            }
            self.matches = bits_where(&cells[self.unread..], |other| *other == self.cell);
            self.unread += 64;
        }
        let index = self.unread - 64 + self.matches.trailing_zeros() as usize;
        self.matches &= self.matches - 1;
        if index - self.row * cols >= *cols {
            self.row = index / cols;
        }
        Some((self.row, index - self.row * cols))
    }
}

#[cfg(test)]
mod tests {
    use super::Grid;
    use crate::local::Rng;

    #[test]
    fn points_of_finds_cells_in_and_after_whole_blocks() {
        let mut rng = Rng::new(1);
        for cols in 0..140 {
            let grid = Grid::from_fn(3, cols, |_| rng.chance(0.03));
            assert!(grid.points_of(true).eq(grid.points().filter(|&at| grid[at])));
            assert!(grid.points_of(false).eq(grid.points().filter(|&at| !grid[at])));
        }
    }

    #[test]
    fn get_has_nothing_outside() {
        let grid = Grid::from_vec(2, 2, vec![1, 2, 3, 4]);
        let points = [(1, 0), (0, 2), (2, 0), (usize::MAX, 1), (1, usize::MAX)];
        assert_eq!(points.map(|at| grid.get(at)), [Some(&3), None, None, None, None]);
    }

    #[test]
    fn an_index_outside_names_the_point_and_the_size() {
        for point in [(0, 3), (2, 0), (usize::MAX, 2), (1, usize::MAX)] {
            let panic = std::panic::catch_unwind(|| Grid::new(2, 3, 0)[point]).unwrap_err();
            let expected = format!("the point {point:?} is outside a grid of 2 rows and 3 columns");
            assert_eq!(panic.downcast_ref(), Some(&expected));
        }
    }

    #[test]
    #[should_panic(expected = "3 cells are not 2 by 2")]
    fn from_vec_refuses_another_count() {
        Grid::from_vec(2, 2, vec![0; 3]);
    }
}
