//! Baekjoon 17142, lab3, the plain way: a breadth-first search for each choice of viruses.
//!
//! Each second an active virus enters every neighbour that is no wall. A queue hands out the cells
//! in the order in which they are entered, and a choice is done when no empty cell is left.

use std::collections::VecDeque;
use std::error::Error;
use std::io;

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
    active: usize,
}

/// The least seconds in which some choice leaves no cell empty, or -1 if none does.
pub fn least_time(lab: &Lab) -> i32 {
    // A choice is a number, in which bit `v` is set if virus `v` is active.
    let all = 0..1_u32 << lab.viruses.len();
    let choices = all.filter(|choice| choice.count_ones() as usize == lab.active);
    choices.filter_map(|choice| time_to_fill(lab, choice)).min().unwrap_or(-1)
}

fn time_to_fill(lab: &Lab, choice: u32) -> Option<i32> {
    let mut grid = lab.grid.clone();
    let mut queue = VecDeque::new();
    for (virus, &(row, col)) in lab.viruses.iter().enumerate() {
        if choice & (1 << virus) != 0 {
            grid[row][col] = Cell::Active;
            queue.push_back((row, col, 0));
        }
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
    grid.iter().all(|cells| !cells.contains(&Cell::Empty)).then_some(last_fill)
}

/// Reads `N M`, then a line for each row. M viruses are to be activated.
pub fn parse(text: &str) -> Result<Lab, &'static str> {
    let text = text.trim_start_matches('\u{FEFF}');
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let header: Vec<_> = lines.next().unwrap_or("").split_whitespace().map(str::parse).collect();
    let [Ok(side @ 1..=250), Ok(active @ 1..=20)] = header[..] else {
        return Err("the first line should be `N M`: N from 1 to 250, M from 1 to 20");
    };
    let cell = |word: &str| match word {
        "0" => Ok(Cell::Empty),
        "1" => Ok(Cell::Wall),
        "2" => Ok(Cell::Inactive),
        _ => Err("a cell is 0, 1 or 2"),
    };
    let row = |line: &str| line.split_ascii_whitespace().map(cell).collect();
    let grid: Vec<Vec<Cell>> = lines.map(row).collect::<Result<_, _>>()?;
    if grid.len() != side || grid.iter().any(|row| row.len() != side) {
        return Err("the lab should have N rows of N cells");
    }
    let points = (0..side).flat_map(|row| (0..side).map(move |col| (row, col)));
    let viruses: Vec<_> = points.filter(|&(row, col)| grid[row][col] == Cell::Inactive).collect();
    if !(active..=20).contains(&viruses.len()) {
        return Err("the lab should have from M to 20 viruses");
    }
    Ok(Lab { grid, viruses, active })
}

pub fn main() -> Result<(), Box<dyn Error>> {
    let lab = parse(&io::read_to_string(io::stdin())?)?;
    println!("{}", least_time(&lab));
    Ok(())
}
