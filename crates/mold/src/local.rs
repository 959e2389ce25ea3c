//! The tools that stay on your machine.

mod explain;
mod generate;
mod reference;
mod strict;
#[cfg(test)]
mod tests;

use gridkit::local::Problem;
use mold::Wall;

pub fn problem() -> Problem<Wall, usize> {
    Problem::new("mold", env!("CARGO_PKG_VERSION"), mold::parse, mold::days_until_joined)
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .numeric()
        .strict(strict::check)
        .reference(reference::days_until_joined)
        .explain(explain::explain)
        .clean(generate::text)
        .random(generate::random)
        .shapes(*strict::SIDE.end(), generate::SHAPES)
}
