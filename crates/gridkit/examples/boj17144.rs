//! Baekjoon 17144: the dust that is left after T seconds. Each second the dust spreads, and then a
//! purifier of two cells blows it round the two halves of the room.

use gridkit::{turn_left, turn_right, Grid, InputError, Point, Scanner, Step, RIGHT, SIDES};

const PURIFIER: i32 = -1;

pub struct Room {
    dust: Grid<i32>,
    purifier: [Point; 2],
    seconds: usize,
}

pub fn parse(scanner: &mut Scanner) -> Result<Room, InputError> {
    let [rows, cols, seconds] = scanner.numbers([("R", 6..=50), ("C", 6..=50), ("T", 1..=1000)])?;
    let dust = scanner.integers(rows, cols, PURIFIER..=1000)?;
    match dust.points_of(PURIFIER).collect::<Vec<_>>()[..] {
        [upper @ (row, 0), lower] if lower == (row + 1, 0) => {
            Ok(Room { dust, purifier: [upper, lower], seconds })
        }
        _ => Err(scanner.refuse("the purifier must be two cells that touch, in the first column")),
    }
}

/// All at once, each cell gives a fifth of its dust to each neighbour but the purifier.
fn spread(dust: &Grid<i32>) -> Grid<i32> {
    let fifths = dust.map(|&cell| (cell != PURIFIER).then_some(cell / 5));
    Grid::from_fn(dust.rows(), dust.cols(), |at| {
        let Some(given) = fifths[at] else { return PURIFIER };
        let gifts = fifths.neighbours(at, SIDES).filter_map(|next| fifths[next]);
        dust[at] + gifts.map(|gift| gift - given).sum::<i32>()
    })
}

/// Clean air leaves to the right, turns at each wall, and carries dust one cell onwards.
fn blow(dust: &mut Grid<i32>, mut at: Point, turn: fn(Step) -> Step) {
    let mut wind = RIGHT;
    let mut carried = 0;
    loop {
        for next in dust.ray(at, wind) {
            if dust[next] == PURIFIER {
                return;
            }
            std::mem::swap(&mut dust[next], &mut carried);
            at = next;
        }
        wind = turn(wind);
    }
}

pub fn solve(Room { mut dust, purifier: [upper, lower], seconds }: Room) -> i32 {
    for _ in 0..seconds {
        dust = spread(&dust);
        blow(&mut dust, upper, turn_left);
        blow(&mut dust, lower, turn_right);
    }
    dust.into_iter().filter(|&cell| cell != PURIFIER).sum()
}

pub fn main() {
    gridkit::run(parse, solve)
}
