//! Connected regions, as lists of points or as a label on each cell.

use super::frontier::Frontier;
use crate::{Grid, Point, Step};

impl<T> Grid<T> {
    /// The points of each group of `inside` cells that `steps` join.
    ///
    /// Regions come in the reading order of their first points. The time is linear in the cells.
    ///
    /// ```
    /// let map = gridkit::Scanner::new("10\n01".as_bytes()).digits(2, 2, 1)?;
    /// assert_eq!(map.regions(gridkit::SIDES, |&cell| cell == 1), [[(0, 0)], [(1, 1)]]);
    /// assert_eq!(map.regions(gridkit::AROUND, |&cell| cell == 1).len(), 1);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    pub fn regions(&self, steps: &[Step], inside: impl Fn(&T) -> bool) -> Vec<Vec<Point>> {
        let mut regions: Vec<Vec<Point>> = Vec::new();
        let add = |index, label| {
            let point = (index / self.cols, index % self.cols);
            match regions.get_mut(label as usize) {
                Some(region) => region.push(point),
                None => regions.push(vec![point]),
            }
        };
        self.walk_regions(steps, inside, |_, _| true, add);
        regions
    }

    /// The number of each `inside` cell's region, and the size of each region.
    ///
    /// Regions are numbered from 0 in the order of [`Grid::regions`]. The time is linear in the
    /// cells, and the labels take eight bytes each.
    ///
    /// ```
    /// let map = gridkit::Scanner::new("1101".as_bytes()).digits(1, 4, 1)?;
    /// let (labels, sizes) = map.labels(gridkit::SIDES, |&cell| cell == 1);
    /// assert_eq!(labels.cells(), [Some(0), Some(0), None, Some(1)]);
    /// assert_eq!(sizes, [2, 1]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    pub fn labels(
        &self,
        steps: &[Step],
        inside: impl Fn(&T) -> bool,
    ) -> (Grid<Option<u32>>, Vec<usize>) {
        let mut labels = self.map(|_| None);
        let write = |index, label| labels.cells[index] = Some(label);
        let sizes = self.walk_regions(steps, inside, |_, _| true, write);
        (labels, sizes)
    }

    /// The number of every cell's region, and the size of each region, where a step stays in a
    /// region if its two cells are `joined`. That must not depend on their order.
    ///
    /// Regions are numbered from 0 in the reading order of their first points. The time is linear
    /// in the cells, and the labels take four bytes each.
    ///
    /// ```
    /// let colours = gridkit::Scanner::new("RRGR".as_bytes()).symbols(1, 4, "RG")?;
    /// let (labels, sizes) = colours.labels_by(gridkit::SIDES, |a, b| a == b);
    /// assert_eq!(labels.cells(), [0, 0, 1, 2]);
    /// assert_eq!(sizes, [2, 1, 1]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    pub fn labels_by(
        &self,
        steps: &[Step],
        joined: impl Fn(&T, &T) -> bool,
    ) -> (Grid<u32>, Vec<usize>) {
        let mut labels = self.map(|_| 0);
        let sizes =
            self.walk_regions(steps, |_| true, joined, |index, label| labels.cells[index] = label);
        (labels, sizes)
    }

    /// Hands `found` the index and the region of each `inside` cell, and gives the regions' sizes.
    #[inline(always)]
    fn walk_regions(
        &self,
        steps: &[Step],
        inside: impl Fn(&T) -> bool,
        joined: impl Fn(&T, &T) -> bool,
        mut found: impl FnMut(usize, u32),
    ) -> Vec<usize> {
        let mut unseen = self.map(inside);
        let mut sizes = Vec::new();
        let mut frontier = Frontier::empty(self);
        for first in 0..self.cells.len() {
            if !std::mem::take(&mut unseen.cells[first]) {
                continue;
            }
            let mut size = 0;
            frontier.today.push(first as u32);
            while !frontier.is_empty() {
                size += frontier.today.len();
                frontier.today.iter().for_each(|&index| found(index as usize, sizes.len() as u32));
                frontier.next_day(steps, |from, to| {
                    let enters = unseen.cells[to] && joined(&self.cells[from], &self.cells[to]);
                    enters && std::mem::take(&mut unseen.cells[to])
                });
            }
            sizes.push(size);
        }
        sizes
    }
}
