//! Inputs within the judge's rules.

use gridkit::local::{input_text, Layout, Rng, Shape};
use gridkit::{Grid, Point, SIDES};
use itertools::iproduct;

use super::strict::SIDE;
use crate::{Wall, MAX_SPEED};

pub const SHAPES: &[Shape] = &[
    ("corners", |_, side| text(&spores(side, side, [((0, 0), 1), ((side - 1, side - 1), 1)]))),
    ("straggler", |rng, side| {
        let third = (0..side / 3).step_by(2);
        let crowd = iproduct!(third.clone(), third).map(|point| (point, any_speed(rng)));
        text(&spores(side, side, crowd.chain([((side - 1, side - 1), 1)])))
    }),
    ("checkers", |_, side| {
        text(&Grid::from_fn(side, side, |(row, col)| MAX_SPEED * u8::from((row + col) % 2 == 0)))
    }),
    ("dust", |rng, side| text(&with_speeds(&Layout::Scatter(0.997).draw(side, side, rng), rng))),
    ("patches", |rng, side| text(&with_speeds(&Layout::Scatter(0.45).draw(side, side, rng), rng))),
    ("maze", |rng, side| text(&with_speeds(&Layout::Maze.draw(side, side, rng), rng))),
    ("solid", |_, side| text(&Grid::new(side, side, MAX_SPEED))),
    ("row", |_, side| text(&spores(1, side, [((0, 0), 1), ((0, side - 1), 1)]))),
    ("column", |_, side| text(&spores(side, 1, [((0, 0), 2), ((side - 1, 0), 1)]))),
];

pub fn text(wall: &Wall) -> String {
    input_text([wall.rows(), wall.cols()], wall, "")
}

pub fn random(rng: &mut Rng, size: usize) -> String {
    // Fast mold fills a small wall in a day, so one side gets extra room.
    let long = rng.within(1..=(2 * size + 12).min(*SIDE.end()));
    let short = if rng.chance(0.3) { rng.within(1..=2) } else { rng.within(1..=size) };
    let (rows, cols) = if rng.chance(0.5) { (long, short) } else { (short, long) };
    let wall = match rng.within(0..=9) {
        0 => with_speeds(&Layout::draw_any(rows, cols, rng), rng),
        1 | 2 => {
            let bare = rng.pick(&[0.5, 0.7, 0.85, 0.95, 1.0]);
            with_speeds(&Layout::Scatter(bare).draw(rows, cols, rng), rng)
        }
        3 | 4 => distant_spores(rows, cols, rng),
        _ => race(short.min(6), rng),
    };
    // The statement promises some mold.
    let is_bare = wall.cells().iter().all(|&speed| speed == 0);
    let wall = if is_bare { distant_spores(rows, cols, rng) } else { wall };
    text(&one_speed_each(wall))
}

fn distant_spores(rows: usize, cols: usize, rng: &mut Rng) -> Wall {
    let count = rng.within(2..=6);
    let fastest = rng.within(1..=MAX_SPEED.into());
    let points = rng.sample(iproduct!(0..rows, 0..cols), count);
    spores(rows, cols, points.into_iter().map(|point| (point, rng.within(1..=fastest) as u8)))
}

/// Three spores in a line: a fast one, a slow one that it overruns, and a third. If the third is
/// near, the slow mold reaches it first. If it is far, the fast mold overtakes and reaches it.
fn race(width: usize, rng: &mut Rng) -> Wall {
    let fast = rng.within(2..=MAX_SPEED.into());
    let slow = rng.within(1..=fast - 1);
    let third = rng.pick(&[1, slow, fast]);
    let head_start = rng.within(2..=fast + 2);
    let days = rng.pick(&[1, 1, 2, 4, 7]);
    let goal = head_start + rng.within(2..=days * (slow + third) + 2);
    let length = goal + 1;
    let upright = rng.chance(0.5);
    let backwards = rng.chance(0.5);
    let place = |(along, speed): (usize, usize)| {
        let along = if backwards { goal - along } else { along };
        let across = rng.within(0..=width - 1);
        (if upright { (along, across) } else { (across, along) }, speed as u8)
    };
    let (rows, cols) = if upright { (length, width) } else { (width, length) };
    spores(rows, cols, [(0, fast), (head_start, slow), (goal, third)].map(place))
}

fn spores(rows: usize, cols: usize, spores: impl IntoIterator<Item = (Point, u8)>) -> Wall {
    let mut wall = Grid::new(rows, cols, 0);
    spores.into_iter().for_each(|(point, speed)| wall[point] = speed);
    wall
}

/// Gives each clump a random speed.
fn with_speeds(moldy: &Grid<bool>, rng: &mut Rng) -> Wall {
    one_speed_each(Grid::from_fn(moldy.rows(), moldy.cols(), |point| {
        u8::from(moldy[point]) * any_speed(rng)
    }))
}

fn one_speed_each(mut wall: Wall) -> Wall {
    for clump in wall.regions(SIDES, |&speed| speed > 0) {
        clump.iter().for_each(|&point| wall[point] = wall[clump[0]]);
    }
    wall
}

fn any_speed(rng: &mut Rng) -> u8 {
    rng.within(1..=MAX_SPEED.into()) as u8
}
