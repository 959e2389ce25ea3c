//! The statement, one day at a time.

use gridkit::{Point, SIDES};
use tomato::Tomatoes;

use super::{cells, RIPE, UNRIPE};

pub fn days_until_ripe(tomatoes: &Tomatoes) -> i32 {
    let (mut cells, mut days) = (cells(tomatoes), 0);
    while cells.cells().contains(&UNRIPE) {
        let touches_ripe =
            |&point: &Point| cells.neighbours(point, SIDES).any(|next| cells[next] == RIPE);
        let ripening: Vec<Point> = cells.points_of(UNRIPE).filter(touches_ripe).collect();
        if ripening.is_empty() {
            return -1;
        }
        ripening.into_iter().for_each(|point| cells[point] = RIPE);
        days += 1;
    }
    days
}
