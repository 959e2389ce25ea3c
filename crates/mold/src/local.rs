//! The tools that stay on your machine.

mod explain;
mod extremes;
mod generate;
mod mistakes;
mod strict;
#[cfg(test)]
mod tests;

use gridkit::local::Problem;
use gridkit::SIDES;
use mold::{plain, Wall};

pub fn problem() -> Problem<Wall, i32> {
    // The answer is signed, because a known mistake prints -1.
    let solve = |wall| mold::days_until_joined(wall) as i32;
    Problem::new("mold", env!("CARGO_PKG_VERSION"), mold::parse, solve)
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
