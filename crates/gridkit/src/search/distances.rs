//! The distance of every cell from the nearest source.

use super::frontier::Frontier;
use super::tiles::{self, Tiles};
use crate::bits::set_bits;
use crate::word::Word;
use crate::{Grid, Point, Step, SIDES};

impl<T> Grid<T> {
    /// The fewest steps from any source to each cell, entering only cells that are `open`.
    ///
    /// A source is at 0 even if it is not open. `None` marks a cell that no way reaches.
    /// `open` may be asked about any cell but a source. The time is linear in the cells.
    ///
    /// ```
    /// let maze = gridkit::Scanner::new(".#.\n...".as_bytes()).symbols(2, 3, "#.")?;
    /// let steps = maze.distances([(0, 0)], gridkit::SIDES, |&cell| cell == '.');
    /// assert_eq!(steps.row(0), [Some(0), None, Some(4)]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Point>,
        steps: &[Step],
        open: impl Fn(&T) -> bool,
    ) -> Grid<Option<u32>> {
        if steps == SIDES && Word::fits(self) {
            return self.distances_in_word(sources, open);
        }
        // A thin grid would leave most of each tile empty.
        if steps == SIDES && self.rows.min(self.cols) >= tiles::SIDE {
            return Tiles::new(self, sources, open).distances();
        }
        let mut distances = self.map(|_| None);
        let mut frontier = Frontier::new(self, sources);
        frontier.points().for_each(|source| distances[source] = Some(0));
        let cells = &self.cells[..];
        let found = &mut distances.cells[..cells.len()];
        let mut day = 0;
        while !frontier.is_empty() {
            day += 1;
            frontier.next_day(steps, |_, to| {
                let enters = found[to].is_none() && open(&cells[to]);
                if enters {
                    found[to] = Some(day);
                }
                enters
            });
        }
        distances
    }

    #[inline]
    fn distances_in_word(
        &self,
        sources: impl IntoIterator<Item = Point>,
        open: impl Fn(&T) -> bool,
    ) -> Grid<Option<u32>> {
        let mut word = Word::new(self.size(), sources, |sources| {
            let is_open = |index: usize| sources >> index & 1 == 0 && open(&self.cells[index]);
            (0..self.cells.len()).fold(0, |bits, index| bits | u64::from(is_open(index)) << index)
        });
        let mut distances = self.map(|_| None);
        for day in 0.. {
            set_bits(word.frontier).for_each(|index| distances.cells[index] = Some(day));
            if !word.spread_once() {
                break;
            }
        }
        distances
    }
}
