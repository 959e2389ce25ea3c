//! The judge's own limits and promises.

use std::ops::RangeInclusive;

use gridkit::local::check_limit;
use gridkit::SIDES;

use crate::Wall;

pub const SIDE: RangeInclusive<usize> = 1..=100;

pub fn check(wall: &Wall) -> Result<(), String> {
    check_limit("ROWS", wall.rows(), SIDE)?;
    check_limit("COLUMNS", wall.cols(), SIDE)?;
    if wall.cells().iter().all(|&speed| speed == 0) {
        return Err("the wall must have some mold".into());
    }
    for clump in wall.regions(SIDES, |&speed| speed > 0) {
        let speed = wall[clump[0]];
        if let Some(&(row, col)) = clump.iter().find(|&&point| wall[point] != speed) {
            return Err(format!(
                "each starting clump must have one speed, but row {}, column {} has {} in a clump of speed {speed}",
                row + 1,
                col + 1,
                wall[(row, col)]
            ));
        }
    }
    Ok(())
}
