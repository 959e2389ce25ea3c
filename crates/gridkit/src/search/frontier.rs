//! A breadth-first search over a grid's cells, one day at a time.
//!
//! It keeps only today's and tomorrow's cells, at four bytes each. The grid says which were seen.

use crate::bits::BitSet;
use crate::{Grid, Point, Step};

/// The cells that something which spreads has reached last, for a simulation that goes day by day.
///
/// A day takes time linear in the frontier's cells and the steps, however large the grid is.
///
/// ```
/// let mut field = gridkit::Scanner::new("*..#.".as_bytes()).symbols(1, 5, "*.#")?;
/// let mut fire = gridkit::Frontier::new(&field, field.points_of('*'));
/// fire.spread(&mut field, gridkit::SIDES, '*', |&cell| cell == '.');
/// assert_eq!(field.cells(), ['*', '*', '.', '#', '.']);
/// assert!(!fire.is_empty() && fire.points().eq([(0, 1)]));
/// # Ok::<(), gridkit::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Frontier {
    rows: usize,
    cols: usize,
    /// Cells, by their indices in reading order.
    pub(super) today: Vec<u32>,
    tomorrow: Vec<u32>,
    has_spread: bool,
}

impl Frontier {
    /// A frontier of these points of `grid`, which must have fewer than 2^32 cells. A point that
    /// comes twice counts once.
    ///
    /// It never spreads back into them: the first [`spread`](Self::spread) marks those that are open.
    pub fn new<T>(grid: &Grid<T>, points: impl IntoIterator<Item = Point>) -> Self {
        let mut frontier = Self::empty(grid);
        let today = &mut frontier.today;
        points.into_iter().for_each(|(row, col)| {
            assert!(row < grid.rows && col < grid.cols, "a source is outside the grid");
            today.push((row * grid.cols + col) as u32);
        });
        // Points in reading order cannot repeat, and need no table of the grid's size.
        if today.windows(2).any(|pair| pair[0] >= pair[1]) {
            let mut seen = BitSet::new(grid.cells.len());
            today.retain(|&index| seen.insert(index as usize));
        }
        frontier
    }

    pub(super) fn empty<T>(grid: &Grid<T>) -> Self {
        assert!(u32::try_from(grid.cells.len()).is_ok(), "a search takes fewer than 2^32 cells");
        let (rows, cols) = grid.size();
        Self { rows, cols, today: Vec::new(), tomorrow: Vec::new(), has_spread: false }
    }

    /// An iterator of the frontier's points.
    #[inline]
    pub fn points(&self) -> Points<'_> {
        Points { indices: self.today.iter(), cols: self.cols as u32 }
    }

    /// Whether no point is left, so that it will never spread again.
    pub fn is_empty(&self) -> bool {
        self.today.is_empty()
    }

    /// Writes `mark` into the `open` cells that are one of `steps` away and do not hold it yet.
    /// They are the new frontier. The grid must have the size of the one that `new` got.
    #[inline(always)]
    pub fn spread<T: Clone + PartialEq>(
        &mut self,
        grid: &mut Grid<T>,
        steps: &[Step],
        mark: T,
        open: impl Fn(&T) -> bool,
    ) {
        assert!(grid.size() == (self.rows, self.cols), "the grid has another size");
        let cells = &mut grid.cells[..self.rows * self.cols];
        let mut enter = |index: usize| {
            let enters = cells[index] != mark && open(&cells[index]);
            if enters {
                cells[index] = mark.clone();
            }
            enters
        };
        if !std::mem::replace(&mut self.has_spread, true) {
            for &source in &self.today {
                enter(source as usize);
            }
        }
        self.next_day(steps, |_, to| enter(to));
    }

    /// Takes each step for which `enter(from, to)` says so. Both are indices in reading order.
    ///
    /// It is inlined so that the compiler sees the steps, and unrolls the loop over them.
    #[inline(always)]
    pub(super) fn next_day(&mut self, steps: &[Step], mut enter: impl FnMut(usize, usize) -> bool) {
        let cols = self.cols;
        let cell_count = self.rows * cols;
        for &index in &self.today {
            let (from, col) = (index as usize, index % cols as u32);
            for &(down, right) in steps {
                // A step past the top or the bottom leaves the indices too. One past a side does not.
                let offset = down.saturating_mul(cols as isize).wrapping_add(right);
                let to = from.wrapping_add_signed(offset);
                let to_col = (col as usize).wrapping_add_signed(right);
                if (right == 0 || to_col < cols) && to < cell_count && enter(from, to) {
                    self.tomorrow.push(to as u32);
                }
            }
        }
        self.today.clear();
        std::mem::swap(&mut self.today, &mut self.tomorrow);
    }
}

pub struct Points<'a> {
    indices: std::slice::Iter<'a, u32>,
    cols: u32,
}

impl Iterator for Points<'_> {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let index = self.indices.next()?;
        Some(((index / self.cols) as usize, (index % self.cols) as usize))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl ExactSizeIterator for Points<'_> {}
