//! Baekjoon 20056: the mass that is left after K moves of fireballs, on a grid whose edges are
//! joined. Fireballs that meet merge, and split into four.

use gridkit::{Grid, InputError, Point, Scanner, Step};

/// Clockwise from the top.
const DIRECTIONS: [Step; 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

#[derive(Clone)]
pub struct Fireball {
    mass: u32,
    speed: isize,
    direction: usize,
}

type Field = Grid<Vec<Fireball>>;

pub fn parse(scanner: &mut Scanner) -> Result<(Field, usize), InputError> {
    let [side, count, moves] =
        scanner.numbers([("N", 4..=50), ("M", 0..=2500), ("K", 1..=1000)])?;
    let mut field = Grid::new(side, side, Vec::new());
    for _ in 0..count {
        let at = scanner.point("a fireball", field.size())?;
        let mass = scanner.number("the mass", 1..=1000)?;
        let speed = scanner.number("the speed", 1..=1000)?;
        let direction = scanner.number("the direction", 0..=7)?;
        field[at].push(Fireball { mass, speed, direction });
    }
    Ok((field, moves))
}

fn landing(field: &Field, at: Point, ball: &Fireball) -> Point {
    let (down, right) = DIRECTIONS[ball.direction];
    field.step_wrapping(at, (down * ball.speed, right * ball.speed))
}

/// The four fly straight if all that met flew straight or all diagonally, and else diagonally.
fn split(met: &[Fireball]) -> Vec<Fireball> {
    let mass = met.iter().map(|ball| ball.mass).sum::<u32>() / 5;
    let speed = met.iter().map(|ball| ball.speed).sum::<isize>() / met.len() as isize;
    let are_alike = met.iter().all(|ball| ball.direction % 2 == met[0].direction % 2);
    let directions = if are_alike { [0, 2, 4, 6] } else { [1, 3, 5, 7] };
    let four = directions.map(|direction| Fireball { mass, speed, direction });
    four.into_iter().filter(|ball| ball.mass > 0).collect()
}

pub fn solve((mut field, moves): (Field, usize)) -> u32 {
    for _ in 0..moves {
        let mut landed = field.map(|_| Vec::new());
        for at in field.points() {
            for ball in &field[at] {
                landed[landing(&field, at, ball)].push(ball.clone());
            }
        }
        field = landed.map(|met| if met.len() > 1 { split(met) } else { met.clone() });
    }
    field.into_iter().flatten().map(|ball| ball.mass).sum()
}

pub fn main() {
    gridkit::run(parse, solve)
}
