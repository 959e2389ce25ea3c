//! An example to replace with your problem: minutes until a fire stops spreading.
//!
//! Each minute, fire (`*`) spreads to the grass (`.`) beside it, but never to a rock (`#`).

use gridkit::{Grid, InputError, Scanner, SIDES};

pub type Input = Grid<char>;

/// Reads `ROWS COLUMNS`, then the rows.
pub fn parse(scanner: &mut Scanner) -> Result<Input, InputError> {
    let [rows, cols] = scanner.numbers([("ROWS", 1..=1000), ("COLUMNS", 1..=1000)])?;
    scanner.symbols(rows, cols, "*.#")
}

/// The answer may be anything that prints, such as a `String` of several lines.
pub fn solve(field: Input) -> u32 {
    let minutes = field.distances(field.points_of('*'), SIDES, |&cell| cell == '.');
    minutes.cells().iter().flatten().copied().max().unwrap_or(0)
}

/// The bundle starts here.
pub fn main() {
    gridkit::run(parse, solve)
}
