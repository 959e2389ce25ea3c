//! Every search against the literal one, on seeded random grids and graphs.

use super::state::{Decoder, Numbered};
use crate::local::Rng;
use crate::{bfs, bfs01, costs, dijkstra, path, Frontier, Visit};
use crate::{literal, Grid, Layers, Point, Step, AROUND, KNIGHT, RIGHT, SIDES};

const ONE_WAY: &[Step] =
    &[(0, 0), (0, 3), (1, -4), (1, 0), (isize::MIN, 0), (isize::MAX / 2 + 1, 1)];

/// A small grid of 0, 1 and 2, which may have no cell, and up to three of its points.
fn small_grid(seed: u64) -> (Grid<usize>, Vec<Point>) {
    let mut rng = Rng::new(seed);
    let (rows, cols) = (rng.within(0..=6), rng.within(0..=6));
    let grid = Grid::from_fn(rows, cols, |_| rng.within(0..=2));
    let points = rng.sample(grid.points(), seed as usize % 4);
    (grid, points)
}

fn distances(open: &Grid<bool>, sources: &[Point], steps: &[Step]) -> Grid<Option<u64>> {
    // Each source comes twice.
    open.distances(sources.repeat(2), steps, |&is_open| is_open).map(|found| found.map(u64::from))
}

#[test]
fn distances_are_the_literal_ones() {
    for (grid, sources) in (0..150).map(small_grid) {
        let open = grid.map(|&cell| cell > 0);
        for steps in [SIDES, AROUND, KNIGHT, ONE_WAY, &[]] {
            let expected = literal::distances(open.size(), &sources, steps, &|_, to| open[to]);
            assert_eq!(distances(&open, &sources, steps), expected, "{open:?} {steps:?}");
        }
    }
}

#[test]
fn distances_in_a_word_and_across_tiles_are_the_literal_ones() {
    for seed in 0..45 {
        let mut rng = Rng::new(seed);
        let (rows, cols) = match seed % 3 {
            // These fill a word, or just overflow it.
            0 => rng.pick(&[(8, 8), (1, 64), (64, 1), (5, 13), (1, 65)]),
            _ => (rng.pick(&[8, 9, 16, 19]), rng.pick(&[8, 11, 16, 17])),
        };
        let share = rng.pick(&[0.6, 0.8, 1.0]);
        let open = Grid::from_fn(rows, cols, |_| rng.chance(share));
        let sources = rng.sample(open.points(), seed as usize % 5);
        let expected = literal::distances(open.size(), &sources, SIDES, &|_, to| open[to]);
        assert_eq!(distances(&open, &sources, SIDES), expected, "seed {seed}");
    }
}

#[test]
fn distances_follow_long_corridors() {
    // Two corridors wind away from one cell, and the longer one goes on alone.
    let (middle, cols) = (40, 500);
    let distance = |(row, col): Point| {
        let row = row.abs_diff(middle);
        let along = match (row % 4, col) {
            (0, _) => col,
            (2, _) => cols - 1 - col,
            (1, _) if col == cols - 1 => cols,
            (3, 0) => cols,
            _ => return None,
        };
        Some((row / 2 * (cols + 1) + along) as u64)
    };
    let expected = Grid::from_fn(middle + 301, cols, distance);
    assert!(expected.cells().iter().max().unwrap().unwrap() > u16::MAX.into());
    assert!(distances(&expected.map(Option::is_some), &[(middle, 0)], SIDES) == expected);
}

#[test]
fn distances_never_ask_whether_a_source_is_open() {
    for side in [3, 16] {
        let grid = Grid::from_fn(side, side, |at| if at == (1, 2) { 'S' } else { '1' });
        let distances = grid.distances([(1, 2)], SIDES, |cell| cell.to_digit(10).unwrap() > 0);
        assert_eq!(distances[(0, 0)], Some(3));
    }
}

#[test]
fn a_frontier_holds_the_cells_of_one_distance() {
    for (seed, steps) in (0..150).zip([SIDES, KNIGHT, ONE_WAY].into_iter().cycle()) {
        let (mut grid, sources) = small_grid(seed);
        let expected = literal::distances(grid.size(), &sources, steps, &|_, to| grid[to] > 0);
        // The mark counts as open too, and still no cell is entered twice.
        let before = grid.clone();
        let mut frontier = Frontier::new(&grid, sources.repeat(2));
        let mut days = expected.map(|_| None);
        for day in 0..grid.cells().len() as u64 {
            frontier.points().for_each(|at| assert_eq!(days[at].replace(day), None));
            frontier.spread(&mut grid, steps, 9, |&cell| cell > 0);
        }
        assert!(frontier.is_empty());
        assert_eq!(days, expected);
        // A source that is not open keeps what it holds.
        let mark = |at| if expected[at].is_some() && before[at] > 0 { 9 } else { before[at] };
        assert_eq!(grid, Grid::from_fn(grid.rows(), grid.cols(), mark));
    }
}

/// The labels and the sizes that go with these regions.
fn labels_of(regions: &[Vec<Point>], (rows, cols): Point) -> (Grid<Option<u32>>, Vec<usize>) {
    let label = |at| Some(regions.iter().position(|region| region.contains(&at))? as u32);
    (Grid::from_fn(rows, cols, label), regions.iter().map(Vec::len).collect())
}

#[test]
fn labels_and_regions_are_the_literal_ones() {
    for (seed, steps) in (0..150).zip([SIDES, AROUND, KNIGHT].into_iter().cycle()) {
        let (grid, _) = small_grid(seed);
        let alike =
            literal::regions(&grid.map(|_| true), steps, &|from, to| grid[from] == grid[to]);
        let (labels, sizes) = grid.labels_by(steps, |a, b| a == b);
        assert_eq!((labels.map(|&label| Some(label)), sizes), labels_of(&alike, grid.size()));

        let ones = literal::regions(&grid.map(|&cell| cell == 1), steps, &|_, _| true);
        let expected = labels_of(&ones, grid.size());
        assert_eq!(grid.labels(steps, |&cell| cell == 1), expected);
        assert_eq!(labels_of(&grid.regions(steps, |&cell| cell == 1), grid.size()), expected);
    }
}

type Node = (usize, Point, usize);
const BOUNDS: Node = (2, (3, 1), 4);
const NODES: usize = 2 * 3 * 4;

fn node(index: usize) -> Node {
    (index / 12, (index / 4 % 3, 0), index % 4)
}

fn index((first, (second, _), third): Node) -> usize {
    first * 12 + second * 4 + third
}

/// Gives the steps that can be taken from a node at a time, with their costs.
type Successors<'a> = &'a dyn Fn(Node, u64) -> Vec<(Node, u64)>;
type Search = fn(Vec<Node>, Successors) -> Vec<Visit<Node, u64>>;

fn widen(Visit { state, cost, index, parent, start, decoder }: Visit<Node>) -> Visit<Node, u64> {
    Visit { state, cost: cost.into(), index, parent, start, decoder }
}

/// Checks a search's order, costs, sources and paths on graphs whose steps have these costs.
fn check(costs: &[u64], search: Search) {
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let density = rng.pick(&[0.04, 0.08, 0.2]);
        // A step has a cost, and a last time at which it may be taken.
        let steps = Grid::from_fn(NODES, NODES, |_| {
            rng.chance(density).then(|| (rng.pick(costs), rng.pick(&[1, 4, u64::MAX, u64::MAX])))
        });
        let step =
            |from, to, time| steps[(from, to)].filter(|step| time <= step.1).map(|step| step.0);
        let successors = |from, time| {
            (0..NODES).filter_map(|to| Some((node(to), step(index(from), to, time)?))).collect()
        };
        let starts: Vec<usize> = (0..seed % 5).map(|_| rng.within(0..=NODES - 1)).collect();

        let visits = search(starts.iter().copied().map(node).collect(), &successors);
        assert!(visits.windows(2).all(|pair| pair[0].cost <= pair[1].cost), "seed {seed}");
        let mut found = vec![None; NODES];
        for visit in &visits {
            assert_eq!(found[index(visit.state)].replace(visit.cost), None, "seed {seed}");
            let way = path(visits.clone(), |state| state == visit.state).unwrap();
            let walk =
                |time, pair: &[Node]| time + step(index(pair[0]), index(pair[1]), time).unwrap();
            assert_eq!(way.windows(2).fold(0, walk), visit.cost, "seed {seed}");
            assert_eq!((way[0], way[way.len() - 1]), (visit.source(), visit.state));
            assert!(starts.contains(&index(way[0])));
        }
        assert_eq!(found, literal::costs(NODES, &starts, &step), "seed {seed}");
        let table = crate::costs(visits);
        assert!((0..NODES).all(|index| table[node(index)] == found[index]), "seed {seed}");
        assert_eq!(table[(0, (0, 1), 0)], None);
    }
}

#[test]
fn bfs_is_the_literal_search() {
    check(&[1], |starts, successors| {
        let moves = |node, time: u32| successors(node, time.into()).into_iter().map(|step| step.0);
        bfs(BOUNDS, starts, moves).map(widen).collect()
    });
}

#[test]
fn bfs01_is_the_literal_search() {
    check(&[0, 1, 1], |starts, successors| {
        let moves = |node, time: u32| {
            successors(node, time.into()).into_iter().map(|(next, cost)| (next, cost == 1))
        };
        bfs01(BOUNDS, starts, moves).map(widen).collect()
    });
}

#[test]
fn dijkstra_is_the_literal_search() {
    // Costs that cross from place to place of the heap, and ones that an `f32` cannot tell apart.
    let rounded = [0, 1, 2, (1 << 24) - 1, 1 << 24, 1 << 59];
    for costs in [&[0, 1, 2, 7, 1 << 40][..], &[0, 1, 30, 63, 64, 4095], &rounded] {
        check(costs, |starts, successors| dijkstra(BOUNDS, starts, successors).collect());
    }
}

#[test]
fn bfs_gives_the_first_of_the_nearest_starts() {
    for (grid, starts) in (0..150).map(small_grid) {
        for visit in bfs(grid.size(), starts.clone(), |at, _| grid.neighbours(at, SIDES)) {
            let (row, col) = visit.state;
            let nearest = starts.iter().min_by_key(|at| at.0.abs_diff(row) + at.1.abs_diff(col));
            assert_eq!(Some(&visit.source()), nearest);
        }
    }
}

/// Counts from 0 and never stops, though only the states below `bound` are within the bounds.
fn counting(bound: usize) -> impl Iterator<Item = Visit<Point>> {
    bfs((2, bound), [(0, 0)], |(row, col), _| [(row, col + 1)])
}

#[test]
fn a_search_stops_before_the_successors_of_its_goal() {
    assert_eq!(counting(3).nth(2).unwrap().cost, 2);
    // The successor of 2 is outside the bounds.
    assert_eq!(bfs01(3, [0], |at, _| [(at + 1, false)]).nth(2).unwrap().cost, 0);
    assert_eq!(dijkstra(3, [0], |at, _| [(at + 1, 5)]).nth(2).unwrap().cost, 10);
    assert_eq!(path(counting(3).take(3), |at| at == (1, 0)), None);
}

#[test]
fn a_cost_that_overflows_is_no_way() {
    assert_eq!(dijkstra(3, [0], |at, _| [(at + 1, 1 << 63)]).count(), 2);
}

#[test]
#[should_panic(expected = "the state (0, 3) is not within the bounds (2, 3)")]
fn a_state_outside_the_bounds_never_stands_for_another() {
    counting(3).nth(3);
}

#[test]
#[should_panic(expected = "hold 2^32 states or more")]
fn bounds_that_overflow_are_refused() {
    counting(usize::MAX / 2 + 1).next();
}

#[test]
#[should_panic(expected = "hold 2^32 states or more")]
fn a_range_whose_count_overflows_is_refused() {
    bfs(..=u64::MAX, [], |at, _| [at]).next();
}

#[test]
#[should_panic(expected = "needs every visit")]
fn a_path_is_never_cut_short() {
    path(counting(3).skip(1), |at| at == (0, 2));
}

#[test]
fn an_index_gives_its_state_back_up_to_the_greatest_bounds() {
    let rng = &mut Rng::new(1);
    for _ in 0..10_000 {
        let most = u32::MAX as usize;
        let [first, second] = [(); 2].map(|()| rng.pick(&[1, 2, 3, 1000, 65_535]));
        let room = most / first / second;
        let last = (first - 1, second - 1, rng.pick(&[0, room / 3, room - 1]));
        let some = (rng.within(0..=last.0), rng.within(0..=last.1), rng.within(0..=last.2));
        for state in [(0, 0, 0), some, (some.0, last.1, last.2), (some.0, 0, 0), last] {
            let index = state.append_to(0, last) as u32;
            assert_eq!(Decoder::new(last).state(index), state, "up to {last:?}");
        }
    }
}

#[test]
fn a_search_takes_the_steps_of_a_standard_chain_in_their_order() {
    let grid = &Grid::new(3, 3, ());
    let moves = |at, _| [(2, 2), (0, 0)].into_iter().chain(grid.neighbours(at, SIDES));
    let visited = bfs(grid.size(), [(1, 1)], moves).map(|visit| visit.state);
    assert!(visited.eq([(1, 1), (2, 2), (0, 0), (0, 1), (1, 0), (1, 2), (2, 1), (0, 2), (2, 0)]));
}

#[test]
fn a_state_may_hold_any_unsigned_type() {
    let start = (false, (254_u8, 0_u16), (7_u32, 0_u64, 0_u128));
    let end = (true, (255, 300), (7, 1, 2));
    let bounds = (..=true, (..=255, ..=300), (..=7, ..=1, ..=2));
    assert_eq!(path(bfs(bounds, [start], |_, _| [end]), |at| at == end), Some(vec![start, end]));
}

#[test]
#[should_panic(expected = "the state 4294967296 is not within the bounds ..=9")]
fn a_wide_state_is_checked_before_it_is_numbered() {
    bfs(..=9, [1_u64], |_, _| [1 << 32]).nth(1);
}

#[test]
#[should_panic(expected = "the state 0 is not within the bounds 0")]
fn a_bound_of_zero_holds_no_state() {
    bfs(0, [0], |at, _| [at]).next();
}

#[test]
fn a_plain_bound_says_that_the_state_is_usize() {
    assert_eq!(bfs(10, [3], |at, _| at.checked_sub(1)).count(), 4);
}

#[test]
fn an_iterator_may_be_the_last_expression_and_borrow_locals() {
    let row = || Grid::from_vec(1, 3, vec![0, 0, 1]);
    let cases: [&dyn Fn() -> Option<Point>; 7] = [
        &|| {
            let grid = row();
            let moves = |at, _| grid.neighbours(at, SIDES);
            bfs(grid.size(), grid.points_of(0), moves).nth(2).map(|visit| visit.state)
        },
        &|| {
            let grid = &row();
            let moves = |at, _| grid.neighbours(at, SIDES).map(|next| (next, grid[next] == 1));
            bfs01(grid.size(), [(0, 0)], moves).nth(2).map(|visit| visit.state)
        },
        &|| {
            let grid = row();
            let moves = |at, _| grid.neighbours(at, SIDES).map(|next| (next, grid[next]));
            dijkstra(grid.size(), [(0, 0)], moves).nth(2).map(|visit| visit.state)
        },
        &|| {
            let grid = row();
            grid.points_of(1).next()
        },
        &|| {
            let (grid, step) = (row(), RIGHT);
            grid.neighbours((0, 1), &[step]).next()
        },
        &|| {
            let frontier = Frontier::new(&row(), [(0, 2)]);
            frontier.points().next()
        },
        &|| {
            let layers = Layers::from_grids(vec![Grid::new(1, 3, 0), row()]);
            layers.points_of(1).next().map(|place| place.1)
        },
    ];
    assert_eq!(cases.map(|case| case()), [Some((0, 2)); 7]);
}

#[test]
fn neighbours_adapt_as_the_standard_iterators_do() {
    let grid = Grid::from_fn(4, 5, |(row, col)| row * col % 3);
    for at in grid.points() {
        macro_rules! adapted {
            ($neighbours:expr) => {{
                let jumps = $neighbours(KNIGHT).filter_map(|next| grid[next].checked_sub(1));
                let walks = $neighbours(SIDES).map(|next| grid[next]);
                // This would go on after its end, if it were asked.
                let resuming = [7, 0, 8].into_iter().map_while(|cell| (cell > 0).then_some(cell));
                walks.chain(jumps).filter(|&cell| cell != 1).chain(resuming).chain([9, 9])
            }};
        }
        let standard = |steps: &'static [Step]| {
            let points = steps.iter().map(move |step| {
                (at.0.wrapping_add_signed(step.0), at.1.wrapping_add_signed(step.1))
            });
            points.filter(|&next| grid.get(next).is_some())
        };
        let expected: Vec<usize> = adapted!(standard).collect();
        let moves = adapted!(|steps| grid.neighbours(at, steps));
        assert!(moves.clone().eq(expected.clone()));
        let (mut own, mut standard) = (moves.clone(), expected.iter().copied());
        for wanted in [0, 2, 7, 9, 9, 9] {
            assert_eq!(own.find(|&cell| cell == wanted), standard.find(|&cell| cell == wanted));
        }
        let mut folded = Vec::new();
        moves.for_each(|cell| folded.push(cell));
        assert_eq!(folded, expected);
    }
}

#[test]
fn layers_have_six_faces() {
    let tower = Layers::new(3, 3, 4, ());
    let moves = |at, _| tower.neighbours(at);
    let steps = costs(bfs(tower.size(), [(1, (1, 1))], moves));
    assert_eq!(tower.points_of(()).count(), 3 * 3 * 4);
    for at @ (layer, (row, col)) in tower.points_of(()) {
        let apart = layer.abs_diff(1) + row.abs_diff(1) + col.abs_diff(1);
        assert_eq!(steps[at], Some(apart as u32));
    }
}
