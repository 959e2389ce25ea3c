//! A 3-D grid: layers of rows of cells.

use std::ops::{Index, IndexMut};
use std::slice;

use crate::grid::PointsOf;
use crate::moves::{Moves, Stage};
use crate::steps::StepFrom;
use crate::{Grid, Point, Step};

/// The steps through a cell's faces: to another layer, and within its own.
const FACES: &[(isize, Step)] =
    &[(0, (-1, 0)), (0, (0, -1)), (0, (0, 1)), (0, (1, 0)), (-1, (0, 0)), (1, (0, 0))];

/// Grids of one size on top of each other, indexed by `(layer, (row, column))`.
///
/// [`Scanner::layers`](crate::Scanner::layers) reads them. `map` and `points_of` take time linear
/// in the cells, and the other ways to look at them constant time.
///
/// ```
/// let mut scanner = gridkit::Scanner::new("S.\n\n#E".as_bytes());
/// let tower = scanner.layers(2, |scanner| scanner.symbols(1, 2, "S.#E"))?;
/// let moves = |at, _| tower.neighbours(at).filter(|&next| tower[next] != '#');
/// let mut search = gridkit::search::bfs(tower.size(), tower.points_of('S'), moves);
/// assert_eq!(search.find(|visit| tower[visit.state] == 'E').unwrap().cost, 2);
/// # Ok::<(), gridkit::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layers<T> {
    pub(crate) grids: Vec<Grid<T>>,
}

impl<T> Layers<T> {
    /// `count` layers with `cell` everywhere.
    ///
    /// ```
    /// let mut tower = gridkit::Layers::new(2, 1, 3, 0);
    /// tower[(1, (0, 2))] = 7;
    /// assert!(tower.map(|&cell| cell > 0).points_of(true).eq([(1, (0, 2))]));
    /// ```
    pub fn new(count: usize, rows: usize, cols: usize, cell: T) -> Self
    where
        T: Clone,
    {
        Self { grids: vec![Grid::new(rows, cols, cell); count] }
    }

    /// These grids as layers. Panics unless they have one size.
    pub fn from_grids(grids: Vec<Grid<T>>) -> Self {
        let is_even = grids.iter().all(|grid| grid.size() == grids[0].size());
        assert!(is_even, "layers must have one size");
        Self { grids }
    }

    /// Each layer as a grid, in their order.
    ///
    /// ```
    /// let tower = gridkit::Layers::new(2, 1, 3, '.');
    /// assert_eq!(tower.grids()[1].to_text(""), "...");
    /// ```
    pub fn grids(&self) -> &[Grid<T>] {
        &self.grids
    }

    /// Layers of the same size, with each cell converted.
    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Layers<U> {
        Layers { grids: self.grids.iter().map(|grid| grid.map(&mut convert)).collect() }
    }

    /// The layers and the size of each, which are the bounds of a search over the points.
    pub fn size(&self) -> (usize, (usize, usize)) {
        (self.grids.len(), self.grids.first().map_or((0, 0), Grid::size))
    }

    /// An iterator of the points that hold `cell`, in reading order.
    pub fn points_of(&self, cell: T) -> PlacesOf<'_, T>
    where
        T: Clone + PartialEq,
    {
        let points = self.grids.first().map(|grid| grid.points_of(cell.clone()));
        PlacesOf { grids: &self.grids, cell, layer: 0, points }
    }

    /// An iterator of the points that share a face with this one: up to four in its layer, and two
    /// in the next.
    #[inline]
    pub fn neighbours(
        &self,
        (layer, point): (usize, Point),
    ) -> Moves<slice::Iter<'static, (isize, Step)>, FaceOf> {
        let within = StepFrom { point, size: self.grids[layer].size() };
        Moves { inner: FACES.iter(), stage: FaceOf { layer, count: self.grids.len(), within } }
    }
}

/// Turns one of `FACES` into the point behind it, within `count` layers.
#[derive(Clone)]
pub struct FaceOf {
    layer: usize,
    count: usize,
    within: StepFrom,
}

impl Stage<&(isize, Step)> for FaceOf {
    type Output = (usize, Point);

    #[inline(always)]
    fn pass(&mut self, (up, step): &(isize, Step)) -> Option<Self::Output> {
        let layer = Some(self.layer.wrapping_add_signed(*up)).filter(|&next| next < self.count)?;
        Some((layer, self.within.pass(step)?))
    }
}

/// Goes through the `points` of one `layer` after another.
pub struct PlacesOf<'a, T> {
    grids: &'a [Grid<T>],
    cell: T,
    layer: usize,
    points: Option<PointsOf<'a, T>>,
}

impl<T: Clone + PartialEq> Iterator for PlacesOf<'_, T> {
    type Item = (usize, Point);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(point) = self.points.as_mut()?.next() {
                return Some((self.layer, point));
            }
            self.layer += 1;
            self.points = self.grids.get(self.layer).map(|grid| grid.points_of(self.cell.clone()));
        }
    }
}

impl<T> Index<(usize, Point)> for Layers<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, (layer, at): (usize, Point)) -> &T {
        &self.grids[layer][at]
    }
}

impl<T> IndexMut<(usize, Point)> for Layers<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, (layer, at): (usize, Point)) -> &mut T {
        &mut self.grids[layer][at]
    }
}
