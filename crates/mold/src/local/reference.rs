//! The statement, one day at a time.

use gridkit::SIDES;
use itertools::iproduct;
use mold::Wall;

pub fn days_until_joined(wall: &Wall) -> usize {
    let days = std::iter::successors(Some(wall.clone()), |wall| Some(next_day(wall)));
    days.take_while(|wall| clumps(wall) > 1).count()
}

pub fn clumps(wall: &Wall) -> usize {
    wall.regions(SIDES, |&speed| speed > 0).len()
}

/// Every cell spreads from today's wall, so one that is overrun today still spreads today.
pub fn next_day(today: &Wall) -> Wall {
    let mut tomorrow = today.clone();
    for (row, col) in today.points() {
        let speed = today[(row, col)];
        let span = |at: usize, length: usize| {
            at.saturating_sub(speed.into())..length.min(at + usize::from(speed) + 1)
        };
        for point in iproduct!(span(row, today.rows()), span(col, today.cols())) {
            tomorrow[point] = speed.max(tomorrow[point]);
        }
    }
    tomorrow
}
