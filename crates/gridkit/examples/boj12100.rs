//! Baekjoon 12100: the largest block that five moves of the game 2048 can make.

use gridkit::{Grid, InputError, Scanner, LEFT};

const EMPTY: u32 = 0;

pub fn parse(scanner: &mut Scanner) -> Result<Grid<u32>, InputError> {
    let side = scanner.number("N", 1..=20)?;
    scanner.integers(side, side, 0..=1024)
}

/// All blocks slide, and two equal ones that collide become one. No block merges twice.
fn move_left(board: &mut Grid<u32>) {
    board.slide(LEFT, EMPTY, |_| false);
    for row in board.iter_rows_mut() {
        for col in 1..row.len() {
            if row[col - 1] == row[col] {
                row[col - 1] *= 2;
                row[col] = EMPTY;
            }
        }
    }
    board.slide(LEFT, EMPTY, |_| false);
}

fn largest_block(mut board: Grid<u32>, moves: u32) -> u32 {
    if moves == 0 {
        return board.into_iter().fold(EMPTY, u32::max);
    }
    let mut largest = EMPTY;
    // A move to another side is a move to the left on a turned board.
    for _ in 0..4 {
        let turned = board.rotated_clockwise();
        move_left(&mut board);
        largest = largest.max(largest_block(board, moves - 1));
        board = turned;
    }
    largest
}

pub fn solve(board: Grid<u32>) -> u32 {
    largest_block(board, 5)
}

pub fn main() {
    gridkit::run(parse, solve)
}
