//! Baekjoon 2146: the shortest bridge between two islands. Each cell goes to its nearest island,
//! and a bridge crosses wherever the cells of two islands meet.

use gridkit::search::bfs;
use gridkit::{Grid, InputError, Scanner, SIDES};

pub fn parse(scanner: &mut Scanner) -> Result<Grid<u8>, InputError> {
    let side = scanner.number("N", 1..=100)?;
    scanner.integers(side, side, 0..=1)
}

pub fn solve(map: Grid<u8>) -> i64 {
    let (islands, _) = map.labels(SIDES, |&cell| cell == 1);
    let mut nearest = map.map(|_| (None, 0));
    for visit in bfs(map.size(), map.points_of(1), |at, _| map.neighbours(at, SIDES)) {
        nearest[visit.state] = (islands[visit.source()], visit.cost);
    }
    let bridge = |(here, there)| {
        let (island, distance) = nearest[here];
        let &(other, further) = nearest.get(there)?;
        (island != other).then_some(distance + further)
    };
    let pairs = map.points().flat_map(|at| [(at, (at.0 + 1, at.1)), (at, (at.0, at.1 + 1))]);
    pairs.filter_map(bridge).min().map_or(-1, i64::from)
}

pub fn main() {
    gridkit::run(parse, solve)
}
