//! Each search against its statement, solved literally, on seeded random inputs. A simulation is
//! its own statement, so it gets small cases that each turn on one rule.

// Nothing here calls an example's `main`.
#![allow(dead_code)]

#[path = "../examples/boj12100.rs"]
mod boj12100;
#[path = "../examples/boj1261.rs"]
mod boj1261;
#[path = "../examples/boj13913.rs"]
mod boj13913;
#[path = "../examples/boj17144.rs"]
mod boj17144;
#[path = "../examples/boj20056.rs"]
mod boj20056;
#[path = "../examples/boj2146.rs"]
mod boj2146;
#[path = "../examples/boj21609.rs"]
mod boj21609;
#[path = "../examples/boj2206.rs"]
mod boj2206;
#[path = "../examples/boj4179.rs"]
mod boj4179;
#[path = "../examples/boj4485.rs"]
mod boj4485;
#[path = "../examples/boj4963.rs"]
mod boj4963;
#[path = "../examples/boj7569.rs"]
mod boj7569;

use crate::literal::{self, where_true};
use crate::local::Rng;
use crate::{Grid, Point, Scanner, AROUND, SIDES};

/// An example as a function from its input to its output.
macro_rules! program {
    ($example:ident) => {
        |text: &str| {
            let input = Scanner::new(text.as_bytes()).whole($example::parse).unwrap();
            $example::solve(input).to_string()
        }
    };
}

/// `case` makes an input of about the given size, and its answer.
fn check(program: fn(&str) -> String, case: fn(&mut Rng, Point) -> (String, String)) {
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let size = (rng.within(2..=6), rng.within(2..=6));
        let (text, expected) = case(&mut rng, size);
        assert_eq!(program(&text), expected, "{text}");
    }
}

/// A grid of characters. In a grid of numbers, `-` stands for -1.
type Map = Grid<char>;

fn draw(rng: &mut Rng, (rows, cols): Point, cells: &str) -> Map {
    Grid::from_fn(rows, cols, |_| rng.pick(cells.as_bytes()).into())
}

fn lines(map: &Map, gap: &str) -> String {
    let mut text = String::new();
    for at in map.points() {
        text.push(map[at]);
        text += if at.1 + 1 == map.cols() { "\n" } else { gap };
    }
    text.replace('-', "-1")
}

fn cells_of(map: &Map, wanted: char) -> Grid<bool> {
    map.map(|&cell| cell == wanted)
}

fn or_minus_one(answer: Option<u64>) -> String {
    answer.map_or("-1".into(), |answer| answer.to_string())
}

/// Walls (1), except in the first and the last cell.
fn maze(rng: &mut Rng, (rows, cols): Point) -> Map {
    let mut walls = draw(rng, (rows, cols), "01");
    walls[(0, 0)] = '0';
    walls[(rows - 1, cols - 1)] = '0';
    walls
}

/// The least sum of the digits on a way from the first cell to the last.
fn least_sum(map: &Map) -> u64 {
    let digit = |at: Point| u64::from(map[at]) - u64::from('0');
    let step = |from, to| literal::is_step(SIDES, from, to).then(|| digit(to));
    let sums = literal::grid_costs(map.size(), &[(0, 0)], &step);
    digit((0, 0)) + sums[(map.rows() - 1, map.cols() - 1)].unwrap()
}

/// The days until no tomato is unripe, in layers of `rows` rows that follow each other.
fn ripening(tomatoes: &Map, rows: usize) -> String {
    let ripe = where_true(&cells_of(tomatoes, '1'));
    let days = literal::grid_costs(tomatoes.size(), &ripe, &|from, to| {
        let layers = (from.0 / rows).abs_diff(to.0 / rows);
        let apart = layers + (from.0 % rows).abs_diff(to.0 % rows) + from.1.abs_diff(to.1);
        (apart == 1 && tomatoes[to] != '-').then_some(1)
    });
    let unripe = where_true(&cells_of(tomatoes, '0'));
    or_minus_one(unripe.iter().try_fold(0, |last, &at| Some(days[at]?.max(last))))
}

#[test]
fn tomatoes_in_a_stack() {
    check(program!(boj7569), |rng, (rows, cols)| {
        let layers = rng.within(1..=3);
        let tomatoes = draw(rng, (layers * rows, cols), "--000001");
        (format!("{cols} {rows} {layers}\n{}", lines(&tomatoes, " ")), ripening(&tomatoes, rows))
    });
}

#[test]
fn one_wall_may_be_broken() {
    check(program!(boj2206), |rng, size @ (rows, cols)| {
        let walls = maze(rng, size);
        let without = |broken| {
            let is_open = |_, to| walls[to] == '0' || to == broken;
            Some(literal::distances(size, &[(0, 0)], SIDES, &is_open)[(rows - 1, cols - 1)]? + 1)
        };
        let shortest = walls.points().filter_map(without).min();
        (format!("{rows} {cols}\n{}", lines(&walls, "")), or_minus_one(shortest))
    });
}

#[test]
fn the_fewest_walls_are_broken() {
    check(program!(boj1261), |rng, (rows, cols)| {
        let walls = maze(rng, (rows, cols));
        (format!("{cols} {rows}\n{}", lines(&walls, "")), least_sum(&walls).to_string())
    });
}

#[test]
fn the_shortest_bridge_is_found() {
    check(program!(boj2146), |rng, (rows, cols)| {
        let side = rows + cols;
        let map = draw(rng, (side, side), "0000000000000001");
        let land = cells_of(&map, '1');
        let mut bridges = Vec::new();
        for island in literal::regions(&land, SIDES, &|_, _| true) {
            for far in where_true(&land).iter().filter(|at| !island.contains(at)) {
                let length = |at: &Point| (at.0.abs_diff(far.0) + at.1.abs_diff(far.1) - 1) as u64;
                bridges.extend(island.iter().map(length));
            }
        }
        (format!("{side}\n{}", lines(&map, " ")), or_minus_one(bridges.into_iter().min()))
    });
}

#[test]
fn the_runner_stays_ahead_of_the_fire() {
    check(program!(boj4179), |rng, (rows, cols)| {
        let (rows, cols) = (rows + 2, cols + 2);
        let mut maze = draw(rng, (rows, cols), "F####.............");
        maze[(rows / 2, cols / 2)] = 'J';
        let text = format!("{rows} {cols}\n{}", lines(&maze, ""));
        for minute in 1..=rows * cols {
            let runners = where_true(&cells_of(&maze, 'J'));
            if runners.iter().any(|&at| maze.neighbours(at, SIDES).count() < 4) {
                return (text, minute.to_string());
            }
            let is_near = |at, cell| maze.neighbours(at, SIDES).any(|next| maze[next] == cell);
            maze = Grid::from_fn(rows, cols, |at| match maze[at] {
                '.' | 'J' if is_near(at, 'F') => 'F',
                '.' if is_near(at, 'J') => 'J',
                cell => cell,
            });
        }
        (text, "IMPOSSIBLE".into())
    });
}

#[test]
fn islands_are_counted_on_each_map() {
    check(program!(boj4963), |rng, size @ (rows, cols)| {
        let maps = [draw(rng, size, "001"), draw(rng, size, "01")];
        let text = |map| format!("{cols} {rows}\n{}", lines(map, " "));
        let count = |map| literal::regions(&cells_of(map, '1'), AROUND, &|_, _| true).len();
        let input = text(&maps[0]) + &text(&maps[1]) + rng.pick(&["0 0", ""]);
        (input, format!("{}\n{}", count(&maps[0]), count(&maps[1])))
    });
}

#[test]
fn each_cave_has_its_least_loss() {
    check(program!(boj4485), |rng, (small, large)| {
        let (first, second) =
            (draw(rng, (small, small), "0149"), draw(rng, (large, large), "0149"));
        let input = format!("{small}\n{}{large}\n{}0", lines(&first, " "), lines(&second, " "));
        (input, format!("Problem 1: {}\nProblem 2: {}", least_sum(&first), least_sum(&second)))
    });
}

#[test]
fn the_way_along_the_line_is_legal_and_shortest() {
    let is_move = |from: usize, to: usize| from.abs_diff(to) == 1 || to == 2 * from;
    for start in 0..12 {
        let times = literal::costs(100, &[start], &|from, to, _| is_move(from, to).then_some(1));
        for (goal, time) in times[..40].iter().enumerate() {
            let answer = program!(boj13913)(&format!("{start} {goal}"));
            let (steps, way) = answer.split_once('\n').unwrap();
            let way: Vec<usize> = way.split(' ').map(|place| place.parse().unwrap()).collect();
            assert_eq!(steps, or_minus_one(*time));
            assert_eq!((way[0], &way[time.unwrap() as usize..]), (start, &[goal][..]));
            assert!(way.windows(2).all(|pair| is_move(pair[0], pair[1])));
        }
    }
}

#[test]
fn blocks_slide_and_merge() {
    let solve = program!(boj12100);
    // Two moves merge a square.
    assert_eq!(solve("2\n2 2\n2 2"), "8");
    // Only equal blocks merge.
    assert_eq!(solve("2\n2 4\n4 2"), "4");
    // A block merges once a move, so five moves are too few for 128.
    assert_eq!(solve(&format!("7\n2 2 4 8 16 32 64\n{}", "0 0 0 0 0 0 0\n".repeat(6))), "64");
}

#[test]
fn the_purifier_takes_what_the_wind_brings() {
    let dust_left = |at, dust, seconds| {
        let mut room = Grid::new(6, 6, 0);
        (room[(2, 0)], room[(3, 0)], room[at]) = (-1, -1, dust);
        program!(boj17144)(&format!("6 6 {seconds}\n{}", room.to_text(" ")))
    };
    // Too little to spread goes round either half, which has 13 cells beside the purifier.
    for at in [(2, 1), (3, 1)] {
        assert_eq!([dust_left(at, 4, 12), dust_left(at, 4, 13)], ["4", "0"]);
    }
    // Two neighbours get 10 each, and the other 30 are blown in.
    assert_eq!(dust_left((1, 0), 50, 1), "20");
}

#[test]
fn fireballs_meet_across_the_edge_and_split() {
    let solve = program!(boj20056);
    // Two that meet have 12 together, which gives four of 2.
    assert_eq!(solve("4 2 1\n1 1 5 2 2\n1 4 7 1 6"), "8");
    // One flies up over the edge, the other down, and both land in the last row.
    assert_eq!(solve("4 2 1\n1 1 5 1 0\n2 1 7 6 4"), "8");
    // A lone one keeps its mass, and two that have less than 5 vanish.
    assert_eq!(solve("4 3 1\n1 1 2 1 2\n1 3 2 1 6\n4 4 9 1 0"), "9");
}

#[test]
fn the_largest_group_goes_first() {
    let solve = program!(boj21609);
    // Rainbows alone are no group, and nor is one block.
    assert_eq!(solve("2 1\n0 0\n-1 -1"), "0");
    assert_eq!(solve("2 2\n1 2\n2 1"), "0");
    // A rainbow goes to the larger group.
    assert_eq!(solve("3 2\n1 0 2\n1 -1 -1\n-1 -1 -1"), "9");
    // Blocks that fall meet new ones.
    assert_eq!(solve("3 3\n1 3 -1\n2 2 -1\n1 -1 -1"), "8");
}
