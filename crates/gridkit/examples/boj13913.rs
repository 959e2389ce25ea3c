//! Baekjoon 13913: a quickest way from N to K, by steps of one and by doubling. A state is a number.

use gridkit::search::{bfs, path};
use gridkit::{InputError, Scanner};

const LAST: usize = 100_000;

pub fn parse(scanner: &mut Scanner) -> Result<[usize; 2], InputError> {
    scanner.numbers([("N", 0..=LAST), ("K", 0..=LAST)])
}

pub fn solve([start, goal]: [usize; 2]) -> String {
    let moves =
        |at: usize, _| [at.wrapping_sub(1), at + 1, 2 * at].into_iter().filter(|&to| to <= LAST);
    let way = path(bfs(LAST + 1, [start], moves), |at| at == goal).expect("steps of one get there");
    let places: Vec<String> = way.iter().map(usize::to_string).collect();
    format!("{}\n{}", way.len() - 1, places.join(" "))
}

pub fn main() {
    gridkit::run(parse, solve)
}
