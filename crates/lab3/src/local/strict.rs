//! The judge's own limits and promises.

use std::ops::RangeInclusive;

use gridkit::local::check_limit;

use crate::{Cell, Lab};

pub const SIDE: RangeInclusive<usize> = 4..=50;
pub const VIRUSES: RangeInclusive<usize> = 1..=10;

pub fn check(lab: &Lab) -> Result<(), String> {
    check_limit("N", lab.cells.rows(), SIDE)?;
    check_limit("the number of viruses", lab.cells.points_of(Cell::Virus).count(), VIRUSES)
}
