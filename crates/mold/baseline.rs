//! The usual solution: simulate each day, spreading only from cells that changed, and flood-fill to count clumps.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut number = || words.next().unwrap().parse::<usize>().unwrap();
    let (rows, cols) = (number(), number());
    let mut wall: Vec<u8> = words.flat_map(str::bytes).map(|digit| digit - b'0').collect();
    let mut fresh: Vec<usize> = (0..wall.len()).filter(|&at| wall[at] > 0).collect();
    let mut days = 0;
    while !is_one_clump(&wall, cols) {
        let mut next = wall.clone();
        for &at in &fresh {
            let (row, col, speed) = (at / cols, at % cols, usize::from(wall[at]));
            for y in row.saturating_sub(speed)..rows.min(row + speed + 1) {
                for cell in
                    &mut next[y * cols..][col.saturating_sub(speed)..cols.min(col + speed + 1)]
                {
                    *cell = wall[at].max(*cell);
                }
            }
        }
        fresh = (0..wall.len()).filter(|&at| next[at] != wall[at]).collect();
        (wall, days) = (next, days + 1);
    }
    println!("{days}");
}

fn is_one_clump(wall: &[u8], cols: usize) -> bool {
    let mut left = wall.to_vec();
    let mut todo: Vec<usize> = left.iter().position(|&speed| speed > 0).into_iter().collect();
    while let Some(at) = todo.pop() {
        left[at] = 0;
        let beside = [(at % cols > 0, at.wrapping_sub(1)), (at % cols + 1 < cols, at + 1)];
        for (inside, next) in beside
            .into_iter()
            .chain([(at >= cols, at.wrapping_sub(cols)), (at + cols < wall.len(), at + cols)])
        {
            if inside && left[next] > 0 {
                left[next] = 0;
                todo.push(next);
            }
        }
    }
    left.iter().all(|&speed| speed == 0)
}
