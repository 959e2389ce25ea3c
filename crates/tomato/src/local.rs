//! The tools that stay on your machine. `main` does not reach them, so no bundle holds them.

mod explain;
mod extremes;
mod generate;
mod mistakes;
mod strict;
#[cfg(test)]
mod tests;

use gridkit::local::Problem;

use crate::{plain, Tomatoes};

/// The solver with all its tools, ready to run as a command line.
pub fn problem() -> Problem<Tomatoes, i32> {
    Problem::new("tomato", env!("CARGO_PKG_VERSION"), crate::parse, crate::days_until_ripe)
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .numeric()
        .strict(strict::check)
        .plain(|text| Ok(plain::days_until_ripe(plain::parse(text)?)))
        .explain(explain::explain)
        .clean(|tomatoes| generate::text(&cells(tomatoes)))
        .random(generate::random)
        .shapes(*strict::SIDE.end(), generate::SHAPES)
        .extremes(extremes::EXTREMES)
        .mistakes(mistakes::MISTAKES)
}

const RIPE: i8 = 1;
const UNRIPE: i8 = 0;
const NO_TOMATO: i8 = -1;

fn cells(tomatoes: &Tomatoes) -> gridkit::Grid<i8> {
    gridkit::Grid::from_fn(tomatoes.rows, tomatoes.cols, |point| tomatoes.cell(point))
}
