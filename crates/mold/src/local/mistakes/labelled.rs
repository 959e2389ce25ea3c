//! Mistakes of solutions that label the starting clumps, and merge them with a union-find.

use std::cmp::Reverse;

use gridkit::{Grid, Point, SIDES};
use itertools::Itertools;

use super::spread::{moldy, square};
use crate::Wall;

/// Merges two clumps only when one spreads onto the other.
pub fn until_all_overlap(wall: &Wall) -> i32 {
    let mut clumps = Clumps::of(wall);
    let mut days = 0;
    while clumps.groups > 1 {
        clumps.spread(false, Clumps::merge);
        days += 1;
    }
    days
}

/// Merges two clumps only when they lie side by side at the end of a day. If some clump never
/// merges, the error is the last day on which the wall changed.
pub fn until_all_touch(wall: &Wall, fastest_first: bool) -> Result<i32, i32> {
    let mut clumps = Clumps::of(wall);
    let mut days = 0;
    while clumps.groups > 1 {
        let before = clumps.speeds.clone();
        clumps.spread(fastest_first, |_, _, _| {});
        if clumps.speeds == before {
            return Err(days);
        }
        clumps.merge_neighbours();
        days += 1;
    }
    Ok(days)
}

struct Clumps {
    speeds: Wall,
    /// For each cell of mold, the starting clump that it grew from.
    labels: Grid<usize>,
    /// For each starting clump, another of its group, or itself if it is the group's root.
    parents: Vec<usize>,
    groups: usize,
}

impl Clumps {
    fn of(wall: &Wall) -> Self {
        let (labels, sizes) = wall.labels(SIDES, |&speed| speed > 0);
        let labels = labels.map(|label| label.unwrap_or(0) as usize);
        let groups = sizes.len();
        Self { speeds: wall.clone(), labels, parents: (0..groups).collect(), groups }
    }

    /// One day. With `fastest_first`, a cell that is overrun no longer spreads. `on_overlap` gets
    /// the labels of a clump and of the mold that it spreads onto.
    fn spread(&mut self, fastest_first: bool, on_overlap: fn(&mut Self, usize, usize)) {
        let speeds = self.speeds.clone();
        let labels = self.labels.clone();
        for from in moldy(&speeds).sorted_by_key(|&point| Reverse(speeds[point])) {
            if fastest_first && self.speeds[from] > speeds[from] {
                continue;
            }
            for to in square(&speeds, from, speeds[from]) {
                if self.speeds[to] > 0 {
                    on_overlap(self, labels[from], self.labels[to]);
                }
                if self.speeds[to] < speeds[from] {
                    self.speeds[to] = speeds[from];
                    self.labels[to] = labels[from];
                }
            }
        }
    }

    fn merge_neighbours(&mut self) {
        let points: Vec<Point> = moldy(&self.speeds).collect();
        for point in points {
            for next in self.speeds.neighbours(point, SIDES) {
                if self.speeds[next] > 0 {
                    self.merge(self.labels[point], self.labels[next]);
                }
            }
        }
    }

    fn merge(&mut self, first: usize, second: usize) {
        let first = self.root(first);
        let second = self.root(second);
        if first != second {
            self.parents[first] = second;
            self.groups -= 1;
        }
    }

    fn root(&mut self, mut label: usize) -> usize {
        while self.parents[label] != label {
            // Skipping a link on the way keeps the chains short.
            self.parents[label] = self.parents[self.parents[label]];
            label = self.parents[label];
        }
        label
    }
}
