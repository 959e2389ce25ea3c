//! The wall day by day.

use gridkit::local::{Mark, Picture};
use gridkit::{Grid, AROUND};
use itertools::Itertools;

use super::clumps;
use crate::{Wall, MAX_SPEED};

/// A long run shows this many days from each end.
const SHOWN: usize = 3;

pub fn explain(wall: &Wall) -> (i32, Picture) {
    let history = History::of(wall);
    let all_days = (0..wall.rows().max(wall.cols())).collect_vec();
    let days = all_days.partition_point(|&day| clumps(&history.wall_after(day)) > 1);
    let sentence = match (days, clumps(&history.wall_after(days.saturating_sub(1)))) {
        (0, 0) => "The answer is 0: there is no mold.".into(),
        (0, _) => "The answer is 0: the mold is one clump from the start.".into(),
        (_, before) => {
            format!("The answer is {days}: the last {before} clumps become one on day {days}.")
        }
    };

    let mut picture = Picture::new(sentence)
        .key(Mark::Level(0), "bare wall")
        .key(Mark::Level(1), "mold of that speed");
    for day in (0..=days).filter(|&day| day < SHOWN || days - day < SHOWN) {
        let wall = history.wall_after(day);
        let title = match clumps(&wall) {
            1 => format!("day {day}: 1 clump"),
            count => format!("day {day}: {count} clumps"),
        };
        picture = picture.frame(title, wall.map(|&speed| Mark::Level(speed.into())));
    }
    let picture = match days.saturating_sub(SHOWN) {
        last if last < SHOWN => picture,
        SHOWN => picture.note(format!("Day {SHOWN} is skipped.")),
        last => picture.note(format!("Days {SHOWN} to {last} are skipped.")),
    };
    (days as i32, picture)
}

/// For each speed, from 1, how many king's moves each cell is from a starting cell of that speed.
pub struct History(Vec<Grid<Option<u32>>>);

impl History {
    pub fn of(wall: &Wall) -> Self {
        Self(
            (1..=MAX_SPEED)
                .map(|speed| wall.distances(wall.points_of(speed), AROUND, |_| true))
                .collect(),
        )
    }

    pub fn wall_after(&self, days: usize) -> Wall {
        Grid::from_fn(self.0[0].rows(), self.0[0].cols(), |point| {
            let arrived = |speed: usize| {
                self.0[speed - 1][point].is_some_and(|moves| moves as usize <= speed * days)
            };
            (1..=MAX_SPEED).rfind(|&speed| arrived(speed.into())).unwrap_or(0)
        })
    }
}
