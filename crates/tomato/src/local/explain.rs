//! The day on which each tomato ripens.

use gridkit::local::{Mark, Picture};
use gridkit::{Grid, SIDES};

use super::{cells, NO_TOMATO, RIPE, UNRIPE};
use crate::Tomatoes;

pub fn explain(tomatoes: &Tomatoes) -> (i32, Picture) {
    let cells = cells(tomatoes);
    let days = cells.distances(cells.points_of(RIPE), SIDES, |&cell| cell == UNRIPE);
    let all_ripen = cells.points_of(UNRIPE).all(|point| days[point].is_some());
    let last_day = days.cells().iter().flatten().copied().max().unwrap_or(0);
    let marks =
        Grid::from_fn(cells.rows(), cells.cols(), |point| match (cells[point], days[point]) {
            (NO_TOMATO, _) => Mark::Wall,
            (RIPE, _) => Mark::Source,
            (_, None) => Mark::Never,
            (_, Some(day)) if all_ripen && day == last_day => Mark::Last(day),
            (_, Some(day)) => Mark::Level(day),
        });

    let (answer, deciding) =
        if all_ripen { (last_day as i32, Mark::Last(last_day)) } else { (-1, Mark::Never) };
    let place = marks
        .points_of(deciding)
        .next()
        .map(|(row, col)| format!("row {}, column {}", row + 1, col + 1));
    let reason = match (place, marks.points_of(deciding).count(), all_ripen) {
        (None, ..) => "no tomato is unripe at the start".into(),
        (Some(place), 1, true) => format!("the last tomato, at {place}, ripens on day {answer}"),
        (Some(place), count, true) => {
            format!("the last {count} tomatoes ripen on day {answer}, one of them at {place}")
        }
        (Some(place), 1, false) => format!("no ripening reaches the tomato at {place}"),
        (Some(place), count, false) => {
            format!("no ripening reaches {count} tomatoes, one of them at {place}")
        }
    };
    let picture = Picture::new(format!("The answer is {answer}: {reason}."))
        .frame("the day on which each tomato ripens", marks)
        .key(Mark::Source, "ripe at the start")
        .key(Mark::Level(1), "day of ripening")
        .key(Mark::Last(1), "ripens last")
        .key(Mark::Never, "never ripens")
        .key(Mark::Wall, "no tomato");
    (answer, picture)
}
