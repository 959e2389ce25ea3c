//! The flood against a literal search, with AVX2 and without.

use itertools::iproduct;

use super::{Flood, Flooded};
use crate::avx2::tests::IS_HIDDEN;
use crate::local::{Layout, Rng};
use crate::{Grid, Point, SIDES};

/// The statement: each day's cells are the open neighbours of the day before.
fn literal(open: &Grid<bool>, sources: &[Point]) -> Flooded {
    let mut open = open.clone();
    sources.iter().for_each(|&source| open[source] = false);
    let mut today = sources.to_vec();
    let mut days = 0;
    loop {
        let near: Vec<_> = today.iter().flat_map(|&point| open.neighbours(point, SIDES)).collect();
        today = near.into_iter().filter(|&point| std::mem::take(&mut open[point])).collect();
        if today.is_empty() {
            return Flooded { days, unreached: open.points_of(true).count() };
        }
        days += 1;
    }
}

fn assert_agrees(open: &Grid<bool>, sources: &[Point]) {
    let expected = literal(open, sources);
    for is_portable in [true, false] {
        IS_HIDDEN.set(is_portable);
        let flooded = open.flood(sources.iter().copied(), |&open| open);
        assert_eq!(flooded, expected, "portable: {is_portable}, from {sources:?} in {open:?}");
    }
}

#[test]
fn any_layout_agrees_with_a_literal_search() {
    let mut rng = Rng::new(1);
    let sides = [1, 2, 7, 8, 15, 16, 31, 32, 33, 64, 65, 130];
    let thin = iproduct!([1, 7, 8, 33], [2500]).flat_map(|(a, b)| [(a, b), (b, a)]);
    let sizes = iproduct!(sides, sides).chain(thin);
    for ((rows, cols), sources) in iproduct!(sizes, [0, 1, 1, 2, 3, 8, 60]) {
        let open = Layout::draw_any(rows, cols, &mut rng);
        // A source may be a wall, and may be named twice.
        let mut anywhere = || (rng.within(0..=rows - 1), rng.within(0..=cols - 1));
        assert_agrees(&open, &(0..sources).map(|_| anywhere()).collect::<Vec<_>>());
    }
    for (rows, cols) in [(0, 0), (0, 99), (99, 0)] {
        assert_agrees(&Grid::new(rows, cols, true), &[]);
    }
}

#[test]
fn frontiers_that_meet_in_corridors_agree_with_a_literal_search() {
    use Layout::*;
    let mut rng = Rng::new(2);
    let layouts = [Snake, UprightSnake, Spiral, Stairs, Waves, Winding];
    for (layout, sources, _) in iproduct!(layouts, 1..=4, 0..25) {
        let open = layout.draw(rng.within(1..=110), rng.within(1..=110), &mut rng);
        assert_agrees(&open, &rng.sample(open.points_of(true), sources));
    }
}

#[test]
fn a_frontier_that_widens_and_narrows_agrees_with_a_literal_search() {
    let mut rng = Rng::new(3);
    for _ in 0..20 {
        let mut open = Layout::Snake.draw(200, 250, &mut rng);
        for _ in 0..3 {
            let (top, left) = (rng.within(0..=110), rng.within(0..=160));
            let room = iproduct!(top..top + rng.within(5..=90), left..left + 90);
            room.for_each(|point| open[point] = !rng.chance(0.1));
        }
        assert_agrees(&open, &[(0, 0), (198, 249)]);
    }
}

#[test]
fn a_corridor_longer_than_one_dash_agrees_with_a_literal_search() {
    let mut rng = Rng::new(4);
    for (layout, rows, cols) in [(Layout::Snake, 33, 4500), (Layout::UprightSnake, 4500, 33)] {
        let open = layout.draw(rows, cols, &mut rng);
        assert_agrees(&open, &[(0, 0)]);
        assert_agrees(&open, &rng.sample(open.points_of(true), 3));
    }
}

#[test]
fn one_row_or_column_takes_six_bits_a_cell() {
    for (rows, cols) in [(50_000_000, 1), (1, 50_000_000)] {
        assert_eq!(32 * Flood::new(rows, cols).words.len() / (rows * cols), 6);
    }
}

#[test]
fn what_is_outside_the_grid_is_refused() {
    let calls: [fn(); 4] = [
        || _ = Grid::new(20, 30, true).flood([(20, 0)], |&open| open),
        || _ = Flood::new(2, 3).is_open((0, 3)),
        || Flood::new(2, 3).add_row(0, &[0b1000], &[]),
        || _ = Flood::new(1 << 16, 1 << 16),
    ];
    assert!(calls.into_iter().all(|call| std::panic::catch_unwind(call).is_err()));
}
