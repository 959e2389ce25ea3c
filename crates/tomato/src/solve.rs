//! The plain search, changed in four steps. Ripening is a flood, so they are in gridkit's `flood`.
//!
//! 1. Only the last day matters. So no tomato keeps its day, and a cell is one bit: unripe or not.
//! 2. The queue holds words of 32 cells, and in a maze takes them without a branch to guess wrong.
//! 3. Where many tomatoes ripen side by side, there is no queue. Shifts ripen 256 at once.
//! 4. A straight corridor is not searched at all. It adds its length to the days.

use crate::parse::Tomatoes;

/// The days until no tomato is unripe, or -1 if that never happens.
pub fn days_until_ripe(tomatoes: Tomatoes) -> i32 {
    let flooded = tomatoes.flood.run();
    if flooded.unreached == 0 {
        flooded.days as i32
    } else {
        -1
    }
}
