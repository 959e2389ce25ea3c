//! The tools that stay on your machine. `main` does not reach them, so no bundle holds them.

mod explain;
mod extremes;
mod generate;
mod mistakes;
mod strict;
#[cfg(test)]
mod tests;

use gridkit::local::Problem;
use gridkit::SIDES;

use crate::{plain, Wall};

/// The solver with all its tools, ready to run as a command line.
pub fn problem() -> Problem<Wall, i32> {
    // The answer is signed, because a known mistake prints -1.
    let solve = |wall| crate::days_until_joined(wall) as i32;
    Problem::new("mold", env!("CARGO_PKG_VERSION"), crate::parse, solve)
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .numeric()
        .strict(strict::check)
        .plain(|text| Ok(plain::days_until_joined(plain::parse(text)?)))
        .explain(explain::explain)
        .clean(generate::text)
        .random(generate::random)
        .shapes(*strict::SIDE.end(), generate::SHAPES)
        .extremes(extremes::EXTREMES)
        .mistakes(mistakes::MISTAKES)
}

fn clumps(wall: &Wall) -> usize {
    wall.regions(SIDES, |&speed| speed > 0).len()
}
