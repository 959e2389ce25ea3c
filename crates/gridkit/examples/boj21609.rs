//! Baekjoon 21609: the score of a game that removes the largest group of blocks while there is one.

use gridkit::{Grid, InputError, Point, Scanner, DOWN, SIDES};

const EMPTY: i8 = -2;
const BLACK: i8 = -1;
const RAINBOW: i8 = 0;

pub fn parse(scanner: &mut Scanner) -> Result<(Grid<i8>, i8), InputError> {
    // Numbers of different types on one line are read one by one.
    let side = scanner.number("N", 1..=20)?;
    let colours = scanner.number("M", 1..=5)?;
    Ok((scanner.integers(side, side, BLACK..=colours)?, colours))
}

/// A group is two or more connected blocks: some of one colour, and any number of rainbows.
/// The largest has the most blocks, then the most rainbows, then the latest first coloured block.
fn largest_group(board: &Grid<i8>, colours: i8) -> Option<Vec<Point>> {
    let regions = |colour| board.regions(SIDES, |&block| block == colour || block == RAINBOW);
    let rank = |group: &[Point]| {
        let rainbows = group.iter().filter(|&&at| board[at] == RAINBOW).count();
        let first_coloured = *group.iter().filter(|&&at| board[at] != RAINBOW).min()?;
        Some((group.len(), rainbows, first_coloured))
    };
    let groups = (1..=colours).flat_map(regions).filter(|region| region.len() >= 2);
    let (_, largest) = groups.filter_map(|group| Some((rank(&group)?, group))).max()?;
    Some(largest)
}

fn fall(board: &mut Grid<i8>) {
    board.slide(DOWN, EMPTY, |&block| block == BLACK);
}

pub fn solve((mut board, colours): (Grid<i8>, i8)) -> usize {
    let mut score = 0;
    while let Some(group) = largest_group(&board, colours) {
        score += group.len().pow(2);
        for at in group {
            board[at] = EMPTY;
        }
        fall(&mut board);
        board = board.rotated_anticlockwise();
        fall(&mut board);
    }
    score
}

pub fn main() {
    gridkit::run(parse, solve)
}
