//! Baekjoon 4485: for each cave, the least sum of the cells on a way between two corners.

use gridkit::search::dijkstra;
use gridkit::{Grid, InputError, Scanner, SIDES};

/// Reads tokens, so it does not matter where the lines break. A side of 0 ends the caves.
pub fn parse(scanner: &mut Scanner) -> Result<Vec<Grid<u8>>, InputError> {
    let mut caves = Vec::new();
    while let side @ 1.. = scanner.number("N", 0..=125)? {
        caves.push(Grid::from_vec(side, side, scanner.list(side * side, "cell", 0..=9)?));
    }
    Ok(caves)
}

fn least_loss(cave: &Grid<u8>) -> u64 {
    let exit = (cave.rows() - 1, cave.cols() - 1);
    let moves = |at, _| cave.neighbours(at, SIDES).map(|next| (next, u64::from(cave[next])));
    let way = dijkstra(cave.size(), [(0, 0)], moves).find(|visit| visit.state == exit);
    u64::from(cave[(0, 0)]) + way.expect("a cave has no walls").cost
}

pub fn solve(caves: Vec<Grid<u8>>) -> String {
    let line = |(number, cave)| format!("Problem {number}: {}", least_loss(cave));
    (1..).zip(&caves).map(line).collect::<Vec<_>>().join("\n")
}

pub fn main() {
    gridkit::run(parse, solve)
}
