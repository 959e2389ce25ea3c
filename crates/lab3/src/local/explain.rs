//! The best choice, and the second at which it reaches each cell.

use gridkit::local::{Mark, Picture};
use gridkit::{Grid, Point, SIDES};
use itertools::Itertools;

use crate::{Cell, Lab};

pub fn explain(lab: &Lab) -> (i32, Picture) {
    let cells = &lab.cells;
    let widest = widest_choice(lab);
    let reached = spread(lab, &widest);
    let left = cells.points_of(Cell::Empty).filter(|&point| reached[point].is_none()).count();
    let choice = if left == 0 { fastest_choice(lab) } else { widest };
    let seconds = spread(lab, &choice);
    let time = cells.points_of(Cell::Empty).filter_map(|point| seconds[point]).max().unwrap_or(0);
    let marks =
        Grid::from_fn(cells.rows(), cells.cols(), |point| match (cells[point], seconds[point]) {
            (Cell::Wall, _) => Mark::Wall,
            (Cell::Virus, Some(0)) => Mark::Source,
            (Cell::Virus, _) => Mark::Idle,
            (Cell::Empty, None) => Mark::Never,
            (Cell::Empty, Some(second)) if left == 0 && second == time => Mark::Last(second),
            (Cell::Empty, Some(second)) => Mark::Level(second),
        });

    let sentence = match (left, marks.points_of(Mark::Last(time)).next()) {
        (0, None) => "The answer is 0: no cell is empty at the start.".into(),
        (0, Some((row, col))) => format!(
            "The answer is {time}: the best choice fills its last empty cell, at row {}, column {}, in second {time}.",
            row + 1,
            col + 1
        ),
        (1, _) => "The answer is -1: even the best choice leaves 1 cell empty.".into(),
        _ => format!("The answer is -1: even the best choice leaves {left} cells empty."),
    };
    let places =
        choice.iter().sorted().map(|(row, col)| format!("({}, {})", row + 1, col + 1)).join(", ");
    let picture = Picture::new(sentence)
        .frame("the second at which each cell is reached", marks)
        .key(Mark::Source, "virus to activate")
        .key(Mark::Idle, "other virus: takes a second to cross, need not be reached")
        .key(Mark::Level(1), "second of arrival")
        .key(Mark::Last(1), "filled last")
        .key(Mark::Never, "stays empty")
        .key(Mark::Wall, "wall")
        .note(format!("Activate, by row and column: {places}."));
    (if left == 0 { time as i32 } else { -1 }, picture)
}

fn spread(lab: &Lab, choice: &[Point]) -> Grid<Option<u32>> {
    lab.cells.distances(choice.iter().copied(), SIDES, |&cell| cell != Cell::Wall)
}

/// A choice that leaves the fewest cells empty: one virus in each of the regions that have the
/// most empty cells.
fn widest_choice(lab: &Lab) -> Vec<Point> {
    let having = |room: &[Point], cell: Cell| {
        room.iter().copied().filter(|&point| lab.cells[point] == cell).collect_vec()
    };
    let mut rooms = lab.cells.regions(SIDES, |&cell| cell != Cell::Wall);
    rooms.sort_by_cached_key(|room| std::cmp::Reverse(having(room, Cell::Empty).len()));
    let firsts = rooms.iter().filter_map(|room| having(room, Cell::Virus).pop());
    firsts.chain(lab.cells.points_of(Cell::Virus)).unique().take(lab.active).collect()
}

fn fastest_choice(lab: &Lab) -> Vec<Point> {
    let viruses =
        lab.cells.points_of(Cell::Virus).map(|virus| (virus, spread(lab, &[virus]))).collect_vec();
    let mut empties = lab.cells.points_of(Cell::Empty).collect_vec();
    let mut best = Vec::new();
    let mut best_time = u32::MAX;
    for choice in viruses.iter().combinations(lab.active) {
        let arrival = |&point: &Point| {
            choice.iter().filter_map(|virus| virus.1[point]).min().unwrap_or(u32::MAX)
        };
        // A cell that rules out one choice is likely to rule out the next, so it goes first.
        if let Some(late) = empties.iter().position(|point| arrival(point) >= best_time) {
            empties[..=late].rotate_right(1);
        } else {
            best_time = empties.iter().map(arrival).max().unwrap_or(0);
            best = choice.iter().map(|virus| virus.0).collect();
        }
    }
    best
}
