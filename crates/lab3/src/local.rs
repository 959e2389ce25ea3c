//! The tools that stay on your machine.

mod explain;
mod extremes;
mod generate;
mod mistakes;
mod strict;
#[cfg(test)]
mod tests;

use gridkit::local::Problem;
use lab3::{plain, Lab};

pub fn problem() -> Problem<Lab, i32> {
    Problem::new("lab3", env!("CARGO_PKG_VERSION"), lab3::parse, lab3::least_time)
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
