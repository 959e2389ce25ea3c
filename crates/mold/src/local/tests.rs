//! The solver against the reference, and the tools against the statement.

mod messages;

use gridkit::local::{Layout, Rng, Shape};
use gridkit::{Grid, Scanner};
use itertools::{iproduct, repeat_n, Itertools};

use super::{explain, extremes, generate, problem};
use crate::plain;

#[test]
fn random_and_damaged_cases_agree_with_the_reference() {
    problem().assert_random_cases(2000);
}

#[test]
fn every_tiny_wall_agrees_with_the_reference() {
    let problem = problem();
    for (rows, cols) in [(1, 7), (7, 1), (2, 3)] {
        for speeds in repeat_n(0..=2, rows * cols).multi_cartesian_product() {
            let wall = Grid::from_fn(rows, cols, |(row, col)| speeds[row * cols + col]);
            problem.assert_agreement(&generate::text(&wall));
        }
    }
}

#[test]
fn sides_around_word_sizes_agree_with_the_reference() {
    let mut rng = Rng::new(1);
    let sides = [7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129, 300];
    for (long, short, spores) in iproduct!(sides, [1, 2, 9], [2, 2, 3, 8, 0]) {
        for (rows, cols) in [(long, short), (short, long)] {
            let mut wall =
                Layout::draw_any(rows, cols, &mut rng).map(|&open| u8::from(open && spores == 0));
            for point in rng.sample(wall.points(), spores) {
                wall[point] = rng.pick(&[1, 1, 1, 2, 3, 5]);
            }
            problem().assert_agreement(&generate::text(&wall));
        }
    }
}

#[test]
fn the_pictured_days_are_the_simulated_days() {
    for seed in 0..200 {
        let text = generate::random(&mut Rng::new(seed), 12);
        let history =
            explain::History::of(&crate::parse(&mut Scanner::new(text.as_bytes())).unwrap());
        let mut wall = plain::parse(&text).unwrap();
        for day in 0..5 {
            assert_eq!(history.wall_after(day).cells(), wall.concat(), "day {day} of\n{text}");
            wall = plain::next_day(&wall);
        }
    }
}

#[test]
fn the_known_mistakes_can_be_told_apart() {
    problem().assert_distinct_mistakes();
}

#[test]
fn the_extremes_are_legal_and_take_the_days_that_they_are_made_for() {
    let days = |(_, draw): &Shape| {
        problem().transcript(&["--strict"], &[&draw(&mut Rng::new(1), 100)]).trim().to_string()
    };
    assert_eq!(extremes::EXTREMES.iter().map(days).join(" "), "2 2 2 2 2 2 2 2 0 2 3");
}
