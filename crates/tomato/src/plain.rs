//! Baekjoon 7576, tomato, the plain way: a breadth-first search from all ripe tomatoes at once.
//!
//! Each day a ripe tomato ripens the unripe ones beside it. A queue hands out the tomatoes in the
//! order in which they ripen, so each is visited once, and the last one tells the number of days.

use std::collections::VecDeque;
use std::error::Error;
use std::io;

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Ripe,
    Unripe,
    Empty,
}

/// The days until no tomato is unripe, or -1 if that never happens.
pub fn days_until_ripe(mut grid: Vec<Vec<Cell>>) -> i32 {
    let mut queue = VecDeque::new();
    for (row, cells) in grid.iter().enumerate() {
        for (col, &cell) in cells.iter().enumerate() {
            if cell == Cell::Ripe {
                queue.push_back((row, col, 0));
            }
        }
    }

    let mut last_day = 0;
    while let Some((row, col, day)) = queue.pop_front() {
        last_day = day;
        // A step back from 0 wraps around to a huge index, which is outside the box too.
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for (row, col) in [(up, col), (row + 1, col), (row, left), (row, col + 1)] {
            if row < grid.len() && col < grid[row].len() && grid[row][col] == Cell::Unripe {
                grid[row][col] = Cell::Ripe;
                queue.push_back((row, col, day + 1));
            }
        }
    }

    if grid.iter().any(|cells| cells.contains(&Cell::Unripe)) {
        return -1;
    }
    last_day
}

/// Reads `COLUMNS ROWS`, then a line for each row.
pub fn parse(text: &str) -> Result<Vec<Vec<Cell>>, &'static str> {
    let text = text.trim_start_matches('\u{FEFF}');
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let header: Vec<_> = lines.next().unwrap_or("").split_whitespace().map(str::parse).collect();
    let [Ok(cols @ 1..=10_000), Ok(rows @ 1..=10_000)] = header[..] else {
        return Err("the first line should be `COLUMNS ROWS`, each from 1 to 10000");
    };
    let cell = |word: &str| match word {
        "1" => Ok(Cell::Ripe),
        "0" => Ok(Cell::Unripe),
        "-1" => Ok(Cell::Empty),
        _ => Err("a cell is -1, 0 or 1"),
    };
    let row = |line: &str| line.split_ascii_whitespace().map(cell).collect();
    let grid: Vec<Vec<Cell>> = lines.map(row).collect::<Result<_, _>>()?;
    if grid.len() != rows || grid.iter().any(|row| row.len() != cols) {
        return Err("the box is not of the size that the first line gives");
    }
    Ok(grid)
}

pub fn main() -> Result<(), Box<dyn Error>> {
    let grid = parse(&io::read_to_string(io::stdin())?)?;
    println!("{}", days_until_ripe(grid));
    Ok(())
}
