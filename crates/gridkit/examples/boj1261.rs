//! Baekjoon 1261: the fewest walls to break between two corners. Only entering a wall costs.

use gridkit::search::bfs01;
use gridkit::{Grid, InputError, Scanner, SIDES};

pub fn parse(scanner: &mut Scanner) -> Result<Grid<u8>, InputError> {
    let [cols, rows] = scanner.numbers([("M", 1..=100), ("N", 1..=100)])?;
    scanner.digits(rows, cols, 1)
}

pub fn solve(walls: Grid<u8>) -> u32 {
    let exit = (walls.rows() - 1, walls.cols() - 1);
    let moves = |at, _| walls.neighbours(at, SIDES).map(|next| (next, walls[next] == 1));
    let mut search = bfs01(walls.size(), [(0, 0)], moves);
    search.find(|visit| visit.state == exit).expect("any wall can be broken").cost
}

pub fn main() {
    gridkit::run(parse, solve)
}
