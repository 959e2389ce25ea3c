//! The solver against the reference, and the tools against the statement.

mod messages;

use gridkit::local::{Layout, Rng};
use gridkit::{Point, Scanner, SIDES};
use itertools::{iproduct, Itertools};

use super::{extremes, generate, problem};
use crate::Cell;

#[test]
fn random_and_damaged_cases_agree_with_the_reference() {
    problem().assert_random_cases(1500);
}

#[test]
fn sides_around_word_sizes_agree_with_the_reference() {
    let mut rng = Rng::new(1);
    for (side, count) in
        iproduct!([1, 2, 3, 7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129], [1, 2, 4])
    {
        let open = Layout::draw_any(side, side, &mut rng);
        let viruses = rng.sample(open.points_of(true), count);
        problem().assert_agreement(&generate::lab(&open, &viruses, rng.within(1..=viruses.len())));
    }
}

#[test]
fn twenty_viruses_agree_with_the_reference() {
    let mut rng = Rng::new(2);
    for active in [1, 2, 3, 17, 19, 20] {
        let open = Layout::Rubble(0.2).draw(8, 8, &mut rng);
        problem().assert_agreement(&generate::lab(&open, &rng.sample(open.points(), 20), active));
    }
}

#[test]
fn the_largest_lab_fits_its_16_bit_counters() {
    let open = Layout::Stairs.draw(250, 250, &mut Rng::new(1));
    let text = generate::lab(&open, &[(0, 0)], 1);
    let lab = crate::parse(&mut Scanner::new(text.as_bytes())).unwrap();
    let expected = super::explain::explain(&lab).0;
    assert!(expected > i16::MAX.into());
    assert_eq!(crate::least_time(lab), expected);
}

#[test]
fn the_known_mistakes_can_be_told_apart() {
    problem().assert_distinct_mistakes();
}

/// The time of each choice of `active` viruses in an extreme, or -1, found without the solver.
fn times(name: &str, active: usize) -> Vec<i32> {
    let (_, draw) = extremes::EXTREMES.iter().find(|extreme| extreme.0 == name).unwrap();
    let cells =
        crate::parse(&mut Scanner::new(draw(&mut Rng::new(1), 50).as_bytes())).unwrap().cells;
    let time = |choice: Vec<Point>| {
        let seconds = cells.distances(choice, SIDES, |&cell| cell != Cell::Wall);
        let fills: Option<Vec<u32>> = cells.points_of(Cell::Empty).map(|at| seconds[at]).collect();
        fills.map_or(-1, |fills| fills.into_iter().max().unwrap() as i32)
    };
    cells.points_of(Cell::Virus).combinations(active).map(time).collect()
}

#[test]
fn the_extremes_are_legal_and_solved() {
    for (name, draw) in extremes::EXTREMES {
        let text = draw(&mut Rng::new(1), 50);
        let answer = |flag: &str| problem().transcript(&[flag], &[&text]);
        assert_eq!(answer("--strict"), answer("--plain"), "{name}");
    }
}

#[test]
fn each_corridor_takes_the_time_that_it_is_made_for() {
    assert_eq!(times("longest", 1), [1603]);
    for edge in ["top", "right", "bottom", "left"] {
        assert_eq!(times(&format!("last-on-{edge}"), 1), [3 * 49 + 24]);
    }
    for corner in ["top-left", "top-right", "bottom-right", "bottom-left"] {
        assert_eq!(times(&format!("sealed-{corner}"), 1), [-1]);
    }
}

#[test]
fn the_widest_frontier_needs_every_virus() {
    let [all] = times("widest-frontier", 10)[..] else { panic!("there are not ten viruses") };
    assert!(all > 0 && !times("widest-frontier", 9).contains(&all));
}

#[test]
fn one_choice_wins_in_each_comb() {
    for (place, winner) in [("first", 0..=0), ("middle", 1..=250), ("last", 251..=251)] {
        let times = times(&format!("{place}-choice-wins"), 5);
        let best = times.iter().positions(|&time| time <= 49).collect_vec();
        assert!(matches!(best[..], [only] if winner.contains(&only)), "{place}: {best:?}");
        assert_eq!(times[best[0]], 49, "the length of a dead end");
    }
}
