//! The tools that stay on your machine. `main` does not reach them, so no bundle holds them.

mod explain;
mod extremes;
mod generate;
mod mistakes;
mod strict;
#[cfg(test)]
mod tests;

use gridkit::local::Problem;

use crate::{plain, Lab};

/// The solver with all its tools, ready to run as a command line.
pub fn problem() -> Problem<Lab, i32> {
    Problem::new("lab3", env!("CARGO_PKG_VERSION"), crate::parse, crate::least_time)
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .numeric()
        .strict(strict::check)
        .plain(|text| Ok(plain::least_time(&plain::parse(text)?)))
        .explain(explain::explain)
        .clean(generate::text)
        .random(generate::random)
        .shapes(*strict::SIDE.end(), generate::SHAPES)
        .extremes(extremes::EXTREMES)
        .mistakes(mistakes::MISTAKES)
}
