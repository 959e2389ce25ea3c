//! What a search over states yields, and the paths and tables that are made of it.

use std::ops::Index;

use super::state::{Decoder, Numbered};

/// A state that a [search](super) has reached by a cheapest way.
#[derive(Clone, Copy, Debug)]
pub struct Visit<S, C = u32> {
    /// Where the search is.
    pub state: S,
    /// The least total cost from any start.
    pub cost: C,
    /// The indices of this state, of the one before it, and of its start. A start is its own parent.
    pub(super) index: u32,
    pub(super) parent: u32,
    pub(super) start: u32,
    pub(super) decoder: Decoder<S>,
}

impl<S: Numbered, C> Visit<S, C> {
    /// The nearest start, in constant time. Of equally near ones, `bfs` gives the one listed first.
    ///
    /// ```
    /// let mut search = gridkit::bfs(10, [0, 9], |at, _| [(at + 1) % 10, (at + 9) % 10]);
    /// assert_eq!(search.find(|visit| visit.state == 6).unwrap().source(), 9);
    /// ```
    pub fn source(&self) -> S {
        self.decoder.state(self.start)
    }
}

/// Runs a fresh search until it visits a `goal`, and gives a cheapest way there, with both ends.
///
/// It adds constant time to each visit, and keeps eight bytes of it.
/// It panics if the search left out a visit that is on the way.
///
/// ```
/// let moves = |at, _| [at + 1, at * 3].into_iter().filter(|&to| to < 20);
/// let search = gridkit::bfs(20, [1], moves);
/// assert_eq!(gridkit::path(search, |at| at == 10), Some(vec![1, 3, 9, 10]));
/// ```
pub fn path<S: Numbered, C>(
    search: impl IntoIterator<Item = Visit<S, C>>,
    mut goal: impl FnMut(S) -> bool,
) -> Option<Vec<S>> {
    let mut visited = Vec::new();
    let end = search.into_iter().find(|visit| {
        visited.push((visit.index, visit.parent));
        goal(visit.state)
    })?;

    // A parent was visited before its child, so one pass backwards meets the whole way.
    let mut way = Vec::new();
    let mut wanted = end.index;
    for (index, parent) in visited.into_iter().rev() {
        if index == wanted {
            way.push(end.decoder.state(index));
            if wanted == parent {
                way.reverse();
                return Some(way);
            }
            wanted = parent;
        }
    }
    panic!("`path` needs every visit of a search, from its first")
}

/// Runs a search to its end, and gives the cost of each state that it visits.
///
/// ```
/// let search = gridkit::bfs(10, [1], |at, _| Some(at * 2).filter(|&to| to < 10));
/// let doublings = gridkit::costs(search);
/// assert_eq!((doublings[8], doublings[7]), (Some(3), None));
/// ```
pub fn costs<S: Numbered, C: Copy>(search: impl IntoIterator<Item = Visit<S, C>>) -> Costs<S, C> {
    let mut table = Vec::new();
    let mut last = None;
    for visit in search {
        if last.replace(visit.decoder.last).is_none() {
            table = vec![None; visit.decoder.last.count()];
        }
        table[visit.index as usize] = Some(visit.cost);
    }
    Costs { table, last }
}

/// What [`costs`] gives. `table[state]` is the state's cost, or `None` if it was not visited.
///
/// It takes an `Option` of a cost for each state within the search's bounds.
#[derive(Clone, Debug)]
pub struct Costs<S, C = u32> {
    table: Vec<Option<C>>,
    last: Option<S>,
}

impl<S: Numbered, C> Index<S> for Costs<S, C> {
    type Output = Option<C>;

    #[inline]
    fn index(&self, state: S) -> &Option<C> {
        let last = self.last.filter(|&last| state.is_within(last));
        last.map_or(&None, |last| &self.table[state.append_to(0, last)])
    }
}
