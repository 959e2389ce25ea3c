//! Points, and the steps between them.

use std::slice;

use crate::moves::{Moves, Stage};
use crate::Grid;

/// A cell's row and column, counted from 0.
pub type Point = (usize, usize);

/// A move, in rows down and columns to the right.
pub type Step = (isize, isize);

/// The step to the row before.
pub const UP: Step = (-1, 0);

/// The step to the next row.
pub const DOWN: Step = (1, 0);

/// The step to the column before.
pub const LEFT: Step = (0, -1);

/// The step to the next column.
pub const RIGHT: Step = (0, 1);

/// The steps to the 4 cells that share a side.
pub const SIDES: &[Step] = &[(-1, 0), (0, -1), (0, 1), (1, 0)];

/// The steps to the 8 cells that share a side or a corner.
pub const AROUND: &[Step] = &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The 8 jumps of a knight in chess.
pub const KNIGHT: &[Step] =
    &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// A step after a quarter turn anticlockwise.
///
/// ```
/// assert_eq!(gridkit::turn_left(gridkit::UP), gridkit::LEFT);
/// ```
pub const fn turn_left((down, right): Step) -> Step {
    (-right, down)
}

/// A step after a quarter turn clockwise.
///
/// ```
/// assert_eq!(gridkit::turn_right(gridkit::UP), gridkit::RIGHT);
/// ```
pub const fn turn_right((down, right): Step) -> Step {
    (right, -down)
}

impl<T> Grid<T> {
    /// The point that is one `step` away from `point`, or `None` if that is outside the grid.
    ///
    /// ```
    /// let grid = gridkit::Grid::new(2, 2, 0);
    /// assert_eq!(grid.step((0, 1), gridkit::DOWN), Some((1, 1)));
    /// assert_eq!(grid.step((0, 1), gridkit::RIGHT), None);
    /// ```
    #[inline]
    pub fn step(&self, point: Point, step: Step) -> Option<Point> {
        step_within(self.size(), point, step)
    }

    /// The same on a grid whose opposite edges are joined. The step may be of any length.
    ///
    /// ```
    /// let grid = gridkit::Grid::new(2, 5, 0);
    /// assert_eq!(grid.step_wrapping((0, 1), gridkit::UP), (1, 1));
    /// assert_eq!(grid.step_wrapping((0, 1), (4, -13)), (0, 3));
    /// ```
    pub fn step_wrapping(&self, (row, col): Point, (down, right): Step) -> Point {
        let wrap = |at: usize, by: isize, length: usize| {
            (at + by.rem_euclid(length as isize) as usize) % length
        };
        (wrap(row, down, self.rows), wrap(col, right, self.cols))
    }

    /// An iterator of the points that one `step` after another leads to, from the one after `point`
    /// up to the edge. The grid may be changed meanwhile. With the step `(0, 0)` it never ends.
    ///
    /// ```
    /// let grid = gridkit::Grid::new(3, 4, 0);
    /// assert!(grid.ray((0, 1), (1, 1)).eq([(1, 2), (2, 3)]));
    /// ```
    #[inline]
    pub fn ray(&self, point: Point, step: Step) -> impl Iterator<Item = Point> {
        let size = self.size();
        let next = move |&point: &Point| step_within(size, point, step);
        std::iter::successors(next(&point), next)
    }

    /// An iterator of the points of the grid that are one of `steps` away from `point`. The grid
    /// may be changed meanwhile.
    ///
    /// ```
    /// use gridkit::{Grid, AROUND, SIDES};
    ///
    /// let grid = Grid::new(3, 3, 0);
    /// assert!(grid.neighbours((0, 0), SIDES).eq([(0, 1), (1, 0)]));
    /// assert_eq!(grid.neighbours((1, 1), AROUND).count(), 8);
    /// ```
    #[inline]
    pub fn neighbours<'a>(
        &self,
        point: Point,
        steps: &'a [Step],
    ) -> Moves<slice::Iter<'a, Step>, StepFrom> {
        Moves { inner: steps.iter(), stage: StepFrom { point, size: self.size() } }
    }
}

/// Turns a step into the point that it leads to, within a grid of this size.
#[derive(Clone)]
pub struct StepFrom {
    pub(crate) point: Point,
    pub(crate) size: (usize, usize),
}

impl Stage<&Step> for StepFrom {
    type Output = Point;

    #[inline(always)]
    fn pass(&mut self, &step: &Step) -> Option<Point> {
        step_within(self.size, self.point, step)
    }
}

#[inline(always)]
fn step_within(size: (usize, usize), point: Point, step: Step) -> Option<Point> {
    let row = Some(point.0.wrapping_add_signed(step.0)).filter(|&row| row < size.0)?;
    let col = Some(point.1.wrapping_add_signed(step.1)).filter(|&col| col < size.1)?;
    Some((row, col))
}
