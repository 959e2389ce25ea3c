use std::collections::VecDeque;

use crate::{Grid, Point, Step};

impl<T> Grid<T> {
    /// The fewest steps from any source to each cell, entering only cells that are `open`.
    ///
    /// A source is at 0 even if it is not open. `None` marks a cell that no way reaches.
    /// The time is linear in the cells.
    ///
    /// ```
    /// let maze = gridkit::Scanner::new(".#.\n...".as_bytes()).symbols(2, 3, "#.")?;
    /// let steps = maze.distances([(0, 0)], gridkit::SIDES, |&cell| cell == '.');
    /// assert_eq!(steps.row(0), [Some(0), None, Some(4)]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Point>,
        steps: &[Step],
        open: impl Fn(&T) -> bool,
    ) -> Grid<Option<u32>> {
        let mut distances = self.map(|_| None);
        let mut queue = VecDeque::new();
        for source in sources {
            distances[source] = Some(0);
            queue.push_back((source, 0));
        }
        while let Some((point, distance)) = queue.pop_front() {
            for next in self.neighbours(point, steps) {
                if distances[next].is_none() && open(&self[next]) {
                    distances[next] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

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
    pub fn regions(&self, steps: &[Step], inside: impl Fn(&T) -> bool) -> Vec<Vec<Point>> {
        let mut unseen = self.map(inside);
        let mut regions = Vec::new();
        for first in self.points() {
            if !std::mem::take(&mut unseen[first]) {
                continue;
            }
            let (mut region, mut done) = (vec![first], 0);
            while let Some(&point) = region.get(done) {
                let beside = self.neighbours(point, steps);
                region.extend(beside.filter(|&next| std::mem::take(&mut unseen[next])));
                done += 1;
            }
            regions.push(region);
        }
        regions
    }
}
