//! Baekjoon 7576, tomato, the plain way: a breadth-first search from all ripe tomatoes at once.
//!
//! Each day a ripe tomato ripens the unripe ones beside it. A queue hands out the tomatoes in the
//! order in which they ripen, so each is visited once, and the last one tells the number of days.

use std::collections::VecDeque;
use std::{io, process};

use thiserror::Error;

const MAX_SIDE: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Ripe,
    Unripe,
    Empty,
}

#[derive(Debug, Error)]
pub enum InputError {
    #[error("cannot read the input: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the input should start with `COLUMNS ROWS`, each from 1 to {MAX_SIDE}")]
    Header,
    #[error("line {line}: a cell is -1, 0 or 1, not {word:?}")]
    Cell { line: usize, word: String },
    #[error("line {line}: COLUMNS is {cols}, but this row's length is {found}")]
    RowLength { line: usize, cols: usize, found: usize },
    #[error("ROWS is {rows}, but the number of rows is {found}")]
    RowCount { rows: usize, found: usize },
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

/// Reads `COLUMNS ROWS`, then the rows. A byte-order mark and blank lines are skipped.
pub fn parse(text: &str) -> Result<Vec<Vec<Cell>>, InputError> {
    let lines = text.trim_start_matches('\u{FEFF}').lines().zip(1..);
    let mut lines = lines.filter(|(text, _)| !text.trim().is_empty());

    let (header, _) = lines.next().ok_or(InputError::Header)?;
    let numbers: Vec<_> = header.split_whitespace().map(str::parse).collect();
    let [Ok(cols @ 1..=MAX_SIDE), Ok(rows @ 1..=MAX_SIDE)] = numbers[..] else {
        return Err(InputError::Header);
    };

    let mut grid = Vec::new();
    for (text, line) in lines {
        let cells = text.split_ascii_whitespace().map(|word| match word {
            "1" => Ok(Cell::Ripe),
            "0" => Ok(Cell::Unripe),
            "-1" => Ok(Cell::Empty),
            _ => Err(InputError::Cell { line, word: word.into() }),
        });
        let cells: Vec<Cell> = cells.collect::<Result<_, _>>()?;
        if cells.len() != cols {
            return Err(InputError::RowLength { line, cols, found: cells.len() });
        }
        grid.push(cells);
    }
    if grid.len() != rows {
        return Err(InputError::RowCount { rows, found: grid.len() });
    }
    Ok(grid)
}

/// The plain bundle starts here.
pub fn main() {
    let text = io::read_to_string(io::stdin()).map_err(InputError::from);
    match text.and_then(|text| parse(&text)) {
        Ok(grid) => println!("{}", days_until_ripe(grid)),
        Err(error) => {
            eprintln!("error: {error}");
            process::exit(1);
        }
    }
}
