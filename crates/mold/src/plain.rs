//! Baekjoon 1888, mold, the plain way: simulate each day, and count the clumps.
//!
//! Each day, mold of speed `k` covers the square of radius `k` around it, and the fastest takes a
//! contested cell. A breadth-first search along the sides of cells finds each clump.

use std::collections::VecDeque;
use std::error::Error;
use std::io;

/// The speed of the mold on each cell, with 0 for bare wall.
pub type Wall = Vec<Vec<u8>>;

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

/// Reads `ROWS COLUMNS`, then a line of digits for each row.
pub fn parse(text: &str) -> Result<Wall, &'static str> {
    let text = text.trim_start_matches('\u{FEFF}');
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let header: Vec<_> = lines.next().unwrap_or("").split_whitespace().map(str::parse).collect();
    let [Ok(rows @ 1..=2_000), Ok(cols @ 1..=2_000)] = header[..] else {
        return Err("the first line should be `ROWS COLUMNS`, each from 1 to 2000");
    };
    let speed = |letter| match letter {
        '0'..='5' => Ok(letter as u8 - b'0'),
        _ => Err("a cell is from 0 to 5"),
    };
    let row = |line: &str| line.split_whitespace().flat_map(str::chars).map(speed).collect();
    let wall: Wall = lines.map(row).collect::<Result<_, _>>()?;
    if wall.len() != rows || wall.iter().any(|row| row.len() != cols) {
        return Err("the wall is not of the size that the first line gives");
    }
    Ok(wall)
}

pub fn main() -> Result<(), Box<dyn Error>> {
    let wall = parse(&io::read_to_string(io::stdin())?)?;
    println!("{}", days_until_joined(wall));
    Ok(())
}
