//! Floods a 3-D grid as a flat one.
//!
//! The layers lie one below the other, with a closed row after each. A step to the next layer is
//! then a long step down, and the closed row keeps a short step within its layer:
//!
//! ```text
//! . a .    layer 0
//! . . .
//! # # #
//! . b .    layer 1: b is on top of a, three rows down
//! . . .
//! # # #
//! ```

use super::frontier::Frontier;
use crate::{Flooded, Grid, Layers, Point};

impl<T> Layers<T> {
    /// Like [`Grid::flood`], through a cell's six faces each day.
    ///
    /// The time is linear in the cells, and it takes one byte for each.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("1020\n\n2022".as_bytes());
    /// let stack = scanner.layers(2, |scanner| scanner.digits(1, 4, 2))?;
    /// let flooded = stack.flood(stack.points_of(1), |&cell| cell == 0);
    /// assert_eq!((flooded.days, flooded.unreached), (2, 1));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn flood(
        &self,
        sources: impl IntoIterator<Item = (usize, Point)>,
        open: impl Fn(&T) -> bool,
    ) -> Flooded {
        let (count, (rows, cols)) = self.size();
        let height = rows + 1;
        let mut cells = Vec::with_capacity(count * height * cols);
        for grid in &self.grids {
            cells.extend(grid.cells.iter().map(&open));
            cells.resize(cells.len() + cols, false);
        }
        let mut unreached = Grid::from_vec(count * height, cols, cells);

        let flatten = |(layer, (row, col))| {
            assert!(layer < count && row < rows, "a source is outside the grid");
            (layer * height + row, col)
        };
        let mut frontier = Frontier::new(&unreached, sources.into_iter().map(flatten));

        let far = height as isize;
        let steps = [(-far, 0), (-1, 0), (0, -1), (0, 1), (1, 0), (far, 0)];
        let mut days = 0;
        loop {
            frontier.spread(&mut unreached, &steps, false, |&is_open| is_open);
            if frontier.is_empty() {
                return Flooded {
                    days,
                    unreached: unreached.cells.iter().filter(|&&left| left).count(),
                };
            }
            days += 1;
        }
    }
}
