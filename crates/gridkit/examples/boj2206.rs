//! Baekjoon 2206: the cells on the shortest way between two corners, if one wall may be broken.
//! A state is whether one was broken, and a cell.

use gridkit::search::bfs;
use gridkit::{Grid, InputError, Point, Scanner, SIDES};

pub fn parse(scanner: &mut Scanner) -> Result<Grid<u8>, InputError> {
    let [rows, cols] = scanner.numbers([("N", 1..=1000), ("M", 1..=1000)])?;
    scanner.digits(rows, cols, 1)
}

pub fn solve(walls: Grid<u8>) -> i64 {
    let walls = &walls;
    let exit = (walls.rows() - 1, walls.cols() - 1);
    let moves = |(broken, at): (bool, Point), _| {
        let can_enter = move |&next: &Point| !broken || walls[next] == 0;
        let enter = move |next| (broken || walls[next] == 1, next);
        walls.neighbours(at, SIDES).filter(can_enter).map(enter)
    };
    let mut search = bfs((..=true, walls.size()), [(false, (0, 0))], moves);
    search.find(|visit| visit.state.1 == exit).map_or(-1, |visit| i64::from(visit.cost) + 1)
}

pub fn main() {
    gridkit::run(parse, solve)
}
