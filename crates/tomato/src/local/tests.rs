//! The solver against the reference, and the tools against the statement.

mod messages;

use gridkit::local::{Layout, Rng, Shape};
use gridkit::{Grid, Scanner};
use itertools::{iproduct, repeat_n, Itertools};

use super::{extremes, generate, problem};
use crate::plain;

#[test]
fn random_and_damaged_cases_agree_with_the_reference() {
    problem().assert_random_cases(2000);
}

#[test]
fn every_tiny_box_agrees_with_the_reference() {
    let problem = problem();
    for (rows, cols) in [(1, 6), (6, 1), (2, 4)] {
        for cells in repeat_n(-1..=1, rows * cols).multi_cartesian_product() {
            let cells = Grid::from_fn(rows, cols, |(row, col)| cells[row * cols + col]);
            problem.assert_agreement(&generate::text(&cells));
        }
    }
}

#[test]
fn sides_around_word_sizes_agree_with_the_reference() {
    let mut rng = Rng::new(1);
    let sides = [7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129];
    for (long, short, ripe) in iproduct!(sides, [1, 2, 5, 17], [1, 1, 2, 30]) {
        for (rows, cols) in [(long, short), (short, long)] {
            let open = Layout::draw_any(rows, cols, &mut rng);
            problem().assert_agreement(&generate::from_anywhere(open, ripe, &mut rng));
        }
    }
}

/// These boxes are large enough for the solver to change its strategy often.
#[test]
fn large_boxes_agree_with_the_reference() {
    let mut rng = Rng::new(2);
    for _ in 0..300 {
        let open = Layout::draw_any(rng.within(40..=200), rng.within(40..=200), &mut rng);
        let text = generate::from_anywhere(open, rng.pick(&[1, 1, 2, 5, 40, 400]), &mut rng);
        let tomatoes = crate::parse(&mut Scanner::new(text.as_bytes())).unwrap();
        let expected = plain::days_until_ripe(plain::parse(&text).unwrap());
        assert_eq!(crate::days_until_ripe(tomatoes), expected, "on\n{text}");
    }
}

#[test]
fn a_corridor_may_take_more_days_than_16_bits_hold() {
    let (_, snake) = generate::SHAPES.iter().find(|shape| shape.0 == "snake").unwrap();
    let tomatoes =
        crate::parse(&mut Scanner::new(snake(&mut Rng::new(1), 401).as_bytes())).unwrap();
    let (lanes, turns) = (201, 200);
    assert_eq!(crate::days_until_ripe(tomatoes), lanes * 401 + turns - 1);
}

#[test]
fn a_bending_corridor_is_one_path_through_half_the_box() {
    for name in ["waves", "winding"] {
        let (_, draw) = generate::SHAPES.iter().find(|shape| shape.0 == name).unwrap();
        let text = draw(&mut Rng::new(1), 103);
        let unripe = text.split_whitespace().filter(|&cell| cell == "0").count();
        assert_eq!(plain::days_until_ripe(plain::parse(&text).unwrap()), unripe as i32, "{name}");
        assert!(unripe > 103 * 103 * 45 / 100, "{name} has {unripe} cells");
    }
}

#[test]
fn the_known_mistakes_can_be_told_apart() {
    // The longest corridor of this side already takes more days than 16 bits hold.
    problem().shapes(330, &[]).assert_distinct_mistakes();
}

#[test]
fn the_extremes_take_the_days_that_they_are_made_for() {
    let days = |(_, draw): &Shape| -> i32 {
        let text = draw(&mut Rng::new(1), 100);
        problem().transcript(&["--strict"], &[&text]).trim().parse().unwrap()
    };
    let days = extremes::EXTREMES.iter().map(days).collect_vec();
    assert!(days[0] > 100 * 100 * 65 / 100, "the longest corridor takes {} days", days[0]);
    let to_an_edge = 3 * 99 + 49;
    assert_eq!(days[1..], [[to_an_edge; 4].as_slice(), &[-1; 4], &[3, 8, 1]].concat());
}
