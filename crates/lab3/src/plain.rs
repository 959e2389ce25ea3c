//! Baekjoon 17142, lab3, the plain way: a breadth-first search for each choice of viruses.
//!
//! Each second an active virus enters every neighbour that is no wall. A queue hands out the cells
//! in the order in which they are entered, and a choice is done when no empty cell is left.

use std::collections::VecDeque;
use std::{io, process};

use itertools::Itertools;
use thiserror::Error;

const MAX_SIDE: usize = 250;
const MAX_VIRUSES: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Empty,
    Wall,
    Inactive,
    Active,
}

pub struct Lab {
    grid: Vec<Vec<Cell>>,
    viruses: Vec<(usize, usize)>,
    /// How many viruses to activate.
    active: usize,
}

#[derive(Debug, Error)]
pub enum InputError {
    #[error("cannot read the input: {0}")]
    Unreadable(#[from] io::Error),
    #[error(
        "the input should start with `N M`: N from 1 to {MAX_SIDE}, M from 1 to {MAX_VIRUSES}"
    )]
    Header,
    #[error("line {line}: a cell is 0, 1 or 2, not {word:?}")]
    Cell { line: usize, word: String },
    #[error("line {line}: N is {side}, but this row's length is {found}")]
    RowLength { line: usize, side: usize, found: usize },
    #[error("N is {side}, but the number of rows is {found}")]
    RowCount { side: usize, found: usize },
    #[error("the number of viruses is {found}, but must be from M = {active} to {MAX_VIRUSES}")]
    VirusCount { active: usize, found: usize },
}

/// The least seconds in which some choice leaves no cell empty, or -1 if none does.
pub fn least_time(lab: &Lab) -> i32 {
    let choices = lab.viruses.iter().copied().combinations(lab.active);
    choices.filter_map(|choice| time_to_fill(lab.grid.clone(), choice)).min().unwrap_or(-1)
}

fn time_to_fill(mut grid: Vec<Vec<Cell>>, choice: Vec<(usize, usize)>) -> Option<i32> {
    let mut queue = VecDeque::new();
    for (row, col) in choice {
        grid[row][col] = Cell::Active;
        queue.push_back((row, col, 0));
    }

    let mut last_fill = 0;
    while let Some((row, col, time)) = queue.pop_front() {
        // A step back from 0 wraps around to a huge index, which is outside the lab too.
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for (row, col) in [(up, col), (row + 1, col), (row, left), (row, col + 1)] {
            match grid.get(row).and_then(|cells| cells.get(col)) {
                Some(Cell::Empty) => last_fill = time + 1,
                // Crossing an inactive virus takes a second, but nothing waits for it.
                Some(Cell::Inactive) => {}
                Some(Cell::Wall | Cell::Active) | None => continue,
            }
            grid[row][col] = Cell::Active;
            queue.push_back((row, col, time + 1));
        }
    }

    let is_full = grid.iter().all(|cells| !cells.contains(&Cell::Empty));
    is_full.then_some(last_fill)
}

/// Reads `N M`, then the rows. A byte-order mark and blank lines are skipped.
pub fn parse(text: &str) -> Result<Lab, InputError> {
    let lines = text.trim_start_matches('\u{FEFF}').lines().zip(1..);
    let mut lines = lines.filter(|(text, _)| !text.trim().is_empty());

    let (header, _) = lines.next().ok_or(InputError::Header)?;
    let numbers: Vec<_> = header.split_whitespace().map(str::parse).collect();
    let [Ok(side @ 1..=MAX_SIDE), Ok(active @ 1..=MAX_VIRUSES)] = numbers[..] else {
        return Err(InputError::Header);
    };

    let mut grid = Vec::new();
    let mut viruses = Vec::new();
    for (text, line) in lines {
        let cells = text.split_ascii_whitespace().map(|word| match word {
            "0" => Ok(Cell::Empty),
            "1" => Ok(Cell::Wall),
            "2" => Ok(Cell::Inactive),
            _ => Err(InputError::Cell { line, word: word.into() }),
        });
        let cells: Vec<Cell> = cells.collect::<Result<_, _>>()?;
        if cells.len() != side {
            return Err(InputError::RowLength { line, side, found: cells.len() });
        }
        let cols = (0..side).filter(|&col| cells[col] == Cell::Inactive);
        viruses.extend(cols.map(|col| (grid.len(), col)));
        grid.push(cells);
    }
    if grid.len() != side {
        return Err(InputError::RowCount { side, found: grid.len() });
    }
    if !(active..=MAX_VIRUSES).contains(&viruses.len()) {
        return Err(InputError::VirusCount { active, found: viruses.len() });
    }
    Ok(Lab { grid, viruses, active })
}

/// The plain bundle starts here.
pub fn main() {
    let text = io::read_to_string(io::stdin()).map_err(InputError::from);
    match text.and_then(|text| parse(&text)) {
        Ok(lab) => println!("{}", least_time(&lab)),
        Err(error) => {
            eprintln!("error: {error}");
            process::exit(1);
        }
    }
}
