//! Fills one list or grid, or the two columns of a list of pairs.

use std::collections::HashSet;

use crate::dice::Dice;
use crate::plan::{Frame, Law, Shape};
use crate::samples::Table;

/// A pool with more values than this holds quantities, not symbols.
pub const MOST_SYMBOLS: u64 = 12;

/// The values to choose from, by their index from 0 to `last()`.
pub enum Values {
    Range(i64, i64),
    List(Vec<i64>),
}

impl Values {
    pub fn last(&self) -> u64 {
        match self {
            Values::Range(low, high) => high.abs_diff(*low),
            Values::List(list) => list.len() as u64 - 1,
        }
    }

    pub fn get(&self, index: u64) -> i64 {
        match self {
            Values::Range(low, _) => low.wrapping_add_unsigned(index),
            Values::List(list) => list[index as usize],
        }
    }

    /// All values, if they are few enough to be symbols.
    pub fn symbols(&self) -> Vec<i64> {
        let count = if self.last() < MOST_SYMBOLS { self.last() + 1 } else { 0 };
        (0..count).map(|index| self.get(index)).collect()
    }
}

/// The cells of a table, row by row.
pub fn fill(law: &Law, values: &Values, size: [usize; 2], seen: &[Table], dice: Dice) -> Vec<i64> {
    let [rows, columns] = size;
    let (count, last) = ((rows * columns) as u64, values.last());
    let rising = |at: u64| (u128::from(at) * (u128::from(last) + 1) / u128::from(count)) as u64;
    let cell = |at: u64| match law.shape {
        Shape::Shuffled if count / 2 <= last => values.get(dice.deal(at, last)),
        Shape::Shuffled | Shape::Random | Shape::Parallel => values.get(dice.roll(at, last)),
        Shape::Least => values.get(0),
        Shape::Middle => values.get(last / 2),
        Shape::High => values.get(last - dice.roll(at, last / 16)),
        Shape::Greatest => values.get(last),
        Shape::Rising => values.get(rising(at)),
        Shape::Falling => values.get(last - rising(at)),
        Shape::Alternating => values.get(at % 2 * last),
        Shape::Palindrome => {
            let column = at % columns as u64;
            values.get(dice.roll(at - column + column.min(columns as u64 - 1 - column), last))
        }
        Shape::Earlier => values.get(dice.roll(at, at.saturating_sub(1).min(last))),
        Shape::Mostly(_) if dice.roll(!at, 7) == 0 => values.get(dice.roll(at, last)),
        Shape::Mostly(value) => value,
        Shape::Maze { open, wall } => {
            let (row, column) = (at as usize / columns, at as usize % columns);
            let door = if row % 4 == 1 { columns - 1 } else { 0 };
            if row % 2 == 0 || column == door || row == rows - 1 {
                open
            } else {
                wall
            }
        }
    };
    let mut cells: Vec<i64> = (0..count).map(cell).collect();
    if !cells.is_empty() {
        mark(&mut cells, law, values, dice);
        frame(&mut cells, law.frame, size, seen);
    }
    cells
}

/// Puts the rare symbols in. In a maze the first two are at its ends.
fn mark(cells: &mut [i64], law: &Law, values: &Values, dice: Dice) {
    let copies = |&(symbol, count): &(i64, i64)| std::iter::repeat_n(symbol, count as usize);
    let mut marks: Vec<i64> = law.marks.iter().flat_map(copies).take(cells.len()).collect();
    let last = cells.len() as u64 - 1;
    let mut places: Vec<u64> = Vec::new();
    if let Shape::Maze { open, wall } = law.shape {
        marks.extend(values.symbols().iter().filter(|&&symbol| symbol != open && symbol != wall));
        places = vec![0, last];
    }
    let others = (0..=last).map(|at| dice.fork(0).deal(at, last)).filter(|at| !places.contains(at));
    for (symbol, at) in marks.into_iter().zip(places.iter().copied().chain(others)) {
        cells[at as usize] = symbol;
    }
}

fn frame(cells: &mut [i64], frame: Frame, [rows, columns]: [usize; 2], seen: &[Table]) {
    if frame == Frame::None {
        return;
    }
    // The place in a sample's row or column that a place of the stretched one shows.
    let origin = |at: usize, length: usize, in_sample: usize| {
        let last = in_sample.checked_sub(1)?;
        if at == length - 1 {
            Some(last)
        } else {
            Some(at).filter(|&at| at < last.max(1))
        }
    };
    for at in 0..cells.len() {
        let (row, column) = (at / columns, at % columns);
        let stretched = |table: &Table| {
            let line = &table[origin(row, rows, table.len())?];
            Some(line[origin(column, columns, line.len())?])
        };
        let is_border = row == 0 || column == 0 || row == rows - 1 || column == columns - 1;
        let fixed = match frame {
            Frame::Corners(table) if at == 0 || at == cells.len() - 1 => stretched(&seen[table]),
            Frame::Border(table) if is_border => seen[table][0].first().copied(),
            Frame::Stretched(table) => stretched(&seen[table]),
            Frame::Hollow | Frame::Symmetric if row == column => Some(0),
            Frame::Symmetric if column < row && rows == columns => Some(cells[column * rows + row]),
            _ => None,
        };
        cells[at] = fixed.unwrap_or(cells[at]);
    }
}

/// `count` edges between the vertices from 0 to `last`, of which the first make a tree.
///
/// The lesser end comes first, and only a parallel graph repeats an edge early. A rising graph is
/// a path, an alternating one a ring, the least one a star, and a random one has edges both ways.
pub fn edges(shape: Shape, count: usize, last: u64, dice: Dice) -> Vec<(u64, u64)> {
    let parent = |child: u64| match shape {
        Shape::Rising | Shape::Falling | Shape::Alternating | Shape::Parallel => child - 1,
        Shape::Least => 0,
        _ => dice.roll(child, child - 1),
    };
    // Too few random edges for a tree must not all lie among the first vertices.
    let is_sparse = (count as u64) < last && matches!(shape, Shape::Shuffled | Shape::Random);
    let mut edges: Vec<_> = (1..=last)
        .take(if is_sparse { 0 } else { count })
        .map(|child| (parent(child), child))
        .collect();
    match shape {
        Shape::Falling => edges.reverse(),
        Shape::Alternating => edges.push((last, 0)),
        Shape::Parallel if last >= 2 => {
            let (spare, first_two) = (count - edges.len(), [(0, 1), (1, 2)]);
            edges.extend((0..spare).map(|at| first_two[2 * at / spare]));
        }
        _ => {}
    }
    let cells = || cells([last, last], dice);
    let is_new = |&(from, to): &(u64, u64)| {
        from < to && parent(to) != from && (shape != Shape::Alternating || (from, to) != (0, last))
    };
    let turn = |(from, to): (u64, u64)| {
        let is_turned = shape == Shape::Random && dice.fork(from).roll(to, 1) == 1;
        if is_turned {
            (to, from)
        } else {
            (from, to)
        }
    };
    edges.extend(cells().filter(is_new).map(turn).take(count.saturating_sub(edges.len())));
    if edges.len() < count {
        let taken: HashSet<_> = edges.iter().copied().collect();
        edges.extend(cells().filter(|edge| edge.0 != edge.1 && !taken.contains(edge)));
        edges.extend((0..=last).map(|vertex| (vertex, vertex)));
    }
    edges.into_iter().cycle().take(count).collect()
}

/// Each cell of a grid once, in random order. `last` is its last row and column.
pub fn cells(last: [u64; 2], dice: Dice) -> impl Iterator<Item = (u64, u64)> + Clone {
    let [rows, columns] = last.map(|last| last.min(u64::from(u32::MAX) - 1) + 1);
    let dealt = (0..rows * columns).map(move |at| dice.deal(at, rows * columns - 1));
    dealt.map(move |cell| (cell / columns, cell % columns))
}

#[test]
fn no_edge_comes_twice_before_the_graph_is_complete() {
    for shape in [Shape::Shuffled, Shape::Random, Shape::Rising, Shape::Alternating, Shape::Least] {
        let edges = edges(shape, 10 * 10, 9, Dice(1).fork(0));
        let simple = edges[..45].iter().filter(|(a, b)| a != b).map(|&(a, b)| (a.min(b), a.max(b)));
        assert_eq!(simple.collect::<HashSet<_>>().len(), 45, "{shape:?}");
        assert_eq!(edges.iter().collect::<HashSet<_>>().len(), 100, "{shape:?}");
    }
}
