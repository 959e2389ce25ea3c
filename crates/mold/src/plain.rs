//! Baekjoon 1888, mold, the plain way: simulate each day, and count the clumps.
//!
//! Each day, mold of speed `k` covers the square of radius `k` around it, and the fastest takes a
//! contested cell. A breadth-first search along the sides of cells finds each clump.

use std::collections::VecDeque;
use std::{io, process};

use thiserror::Error;

const MAX_SIDE: usize = 2_000;

/// The speed of the mold on each cell, with 0 for bare wall.
pub type Wall = Vec<Vec<u8>>;

#[derive(Debug, Error)]
pub enum InputError {
    #[error("cannot read the input: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the input should start with `ROWS COLUMNS`, each from 1 to {MAX_SIDE}")]
    Header,
    #[error("line {line}: a cell is from 0 to 5, not {letter:?}")]
    Cell { line: usize, letter: char },
    #[error("line {line}: COLUMNS is {cols}, but this row's length is {found}")]
    RowLength { line: usize, cols: usize, found: usize },
    #[error("ROWS is {rows}, but the number of rows is {found}")]
    RowCount { rows: usize, found: usize },
}

/// The days until at most one clump is left.
pub fn days_until_joined(mut wall: Wall) -> i32 {
    let mut days = 0;
    while count_clumps(wall.clone()) > 1 {
        wall = next_day(&wall);
        days += 1;
    }
    days
}

/// Every cell spreads from today's wall, so one that is overrun today still spreads today.
pub fn next_day(today: &Wall) -> Wall {
    let mut tomorrow = today.clone();
    for (row, speeds) in today.iter().enumerate() {
        for (col, &speed) in speeds.iter().enumerate() {
            let radius = usize::from(speed);
            let around =
                |at: usize, end: usize| at.saturating_sub(radius)..end.min(at + radius + 1);
            for cells in &mut tomorrow[around(row, today.len())] {
                for cell in &mut cells[around(col, speeds.len())] {
                    *cell = speed.max(*cell);
                }
            }
        }
    }
    tomorrow
}

/// Wipes off one clump after another.
fn count_clumps(mut wall: Wall) -> usize {
    let mut clumps = 0;
    let mut queue = VecDeque::new();
    for row in 0..wall.len() {
        for col in 0..wall[row].len() {
            if wall[row][col] > 0 {
                clumps += 1;
                wall[row][col] = 0;
                queue.push_back((row, col));
            }
            while let Some((row, col)) = queue.pop_front() {
                // A step back from 0 wraps around to a huge index, which is off the wall too.
                let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
                for (row, col) in [(up, col), (row + 1, col), (row, left), (row, col + 1)] {
                    if row < wall.len() && col < wall[row].len() && wall[row][col] > 0 {
                        wall[row][col] = 0;
                        queue.push_back((row, col));
                    }
                }
            }
        }
    }
    clumps
}

/// Reads `ROWS COLUMNS`, then the rows. A byte-order mark and blank lines are skipped.
pub fn parse(text: &str) -> Result<Wall, InputError> {
    let lines = text.trim_start_matches('\u{FEFF}').lines().zip(1..);
    let mut lines = lines.filter(|(text, _)| !text.trim().is_empty());

    let (header, _) = lines.next().ok_or(InputError::Header)?;
    let numbers: Vec<_> = header.split_whitespace().map(str::parse).collect();
    let [Ok(rows @ 1..=MAX_SIDE), Ok(cols @ 1..=MAX_SIDE)] = numbers[..] else {
        return Err(InputError::Header);
    };

    let mut wall = Wall::new();
    for (text, line) in lines {
        let letters = text.chars().filter(|letter| !letter.is_whitespace());
        let speeds = letters.map(|letter| match letter {
            '0'..='5' => Ok(letter as u8 - b'0'),
            _ => Err(InputError::Cell { line, letter }),
        });
        let speeds: Vec<u8> = speeds.collect::<Result<_, _>>()?;
        if speeds.len() != cols {
            return Err(InputError::RowLength { line, cols, found: speeds.len() });
        }
        wall.push(speeds);
    }
    if wall.len() != rows {
        return Err(InputError::RowCount { rows, found: wall.len() });
    }
    Ok(wall)
}

/// The plain bundle starts here.
pub fn main() {
    let text = io::read_to_string(io::stdin()).map_err(InputError::from);
    match text.and_then(|text| parse(&text)) {
        Ok(wall) => println!("{}", days_until_joined(wall)),
        Err(error) => {
            eprintln!("error: {error}");
            process::exit(1);
        }
    }
}
