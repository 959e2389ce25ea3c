//! The one search that several stages need.

/// The `starts`, their successors, the successors of those and so on, each once.
pub fn reachable<T: PartialEq, Next: IntoIterator<Item = T>>(
    starts: Vec<T>,
    mut successors: impl FnMut(&T) -> Next,
) -> Vec<T> {
    let mut found = starts;
    let mut visited = 0;
    while let Some(next) = found.get(visited) {
        for successor in successors(next) {
            found.extend((!found.contains(&successor)).then_some(successor));
        }
        visited += 1;
    }
    found
}
