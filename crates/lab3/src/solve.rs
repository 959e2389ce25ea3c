//! Timing a choice takes a pass over its maps, but few choices need one.
//!
//! Each pass finds the cell that the choice reaches last. Only the viruses that reach that cell
//! in less than the best time so far can improve on it, so every later choice without one of them
//! is dropped after a single `&`.

use crate::{Cell, Lab};

const NEVER: u16 = u16::MAX;

/// For each cell, the second at which a virus enters it, or 0 if it need not be filled.
type Map = Vec<u16>;

pub fn least_time(lab: Lab) -> i32 {
    let maps = map_each_virus(&lab);
    let (mut best, mut needs) = (NEVER, Vec::new());
    let mut arrival = Map::new();
    for choice in choices(maps.len(), lab.active.min(maps.len())) {
        if needs.iter().any(|need| choice & need == 0) {
            continue;
        }
        arrival.clone_from(&maps[choice.trailing_zeros() as usize]);
        for virus in (0..maps.len()).filter(|virus| choice >> virus & 1 == 1).skip(1) {
            arrival.iter_mut().zip(&maps[virus]).for_each(|(time, &own)| *time = own.min(*time));
        }
        let time = arrival.iter().copied().fold(0, u16::max);
        let last = arrival.iter().position(|&second| second == time).unwrap_or(0);
        best = best.min(time);
        needs.push(maps.iter().rfold(0, |need, map| need << 1 | u32::from(map[last] < best)));
    }
    if best == NEVER {
        -1
    } else {
        best.into()
    }
}

/// Every number of `total` bits that has `chosen` ones, by Gosper's hack.
fn choices(total: usize, chosen: usize) -> impl Iterator<Item = u32> {
    let next = |&choice: &u32| {
        let carried = choice + (1 << choice.trailing_zeros());
        Some(carried | (carried ^ choice) >> (choice.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << chosen) - 1), next)
        .take_while(move |choice| choice >> total == 0)
}

fn map_each_virus(lab: &Lab) -> Vec<Map> {
    // A wall goes above, below and between the rows, so no step needs to ask where the edge is.
    let (side, stride) = (lab.cells.rows(), lab.cells.cols() + 1);
    let (mut blank, mut viruses) = (vec![0; (side + 2) * stride], Vec::new());
    for row in 0..side {
        for (at, &cell) in ((row + 1) * stride..).zip(lab.cells.row(row)) {
            blank[at] = if cell == Cell::Wall { 0 } else { NEVER };
            if cell == Cell::Virus {
                viruses.push(at);
            }
        }
    }
    let mut queue = vec![0; blank.len()];
    let map_from = |starts: &[usize]| {
        let mut map = blank.clone();
        search(&mut map, stride, starts, &mut queue);
        // Crossing an inactive virus took time, but no choice has to wait until it is reached.
        viruses.iter().for_each(|&at| map[at] = 0);
        map
    };
    // With nothing to choose, all viruses share one search.
    viruses.chunks(if lab.active == viruses.len() { lab.active } else { 1 }).map(map_from).collect()
}

/// A breadth-first search through the cells that are at `NEVER`.
fn search(map: &mut [u16], stride: usize, starts: &[usize], queue: &mut [u16]) {
    for (slot, &start) in queue.iter_mut().zip(starts) {
        (map[start], *slot) = (0, start as u16);
    }
    let (mut head, mut tail) = (0, starts.len());
    while head < tail {
        let at = usize::from(queue[head]);
        let second = map[at] + 1;
        for next in [at + stride, at + 1, at - 1, at - stride] {
            if map[next] == NEVER {
                (map[next], queue[tail]) = (second, next as u16);
                tail += 1;
            }
        }
        head += 1;
    }
}
