//! The judge's own limits and promises.

use std::ops::RangeInclusive;

use gridkit::local::check_limit;

use super::{cells, NO_TOMATO};
use crate::Tomatoes;

pub const SIDE: RangeInclusive<usize> = 2..=1000;

pub fn check(tomatoes: &Tomatoes) -> Result<(), String> {
    check_limit("COLUMNS", tomatoes.cols, SIDE)?;
    check_limit("ROWS", tomatoes.rows, SIDE)?;
    if cells(tomatoes).cells().iter().all(|&cell| cell == NO_TOMATO) {
        return Err("the box must hold at least one tomato".into());
    }
    Ok(())
}
