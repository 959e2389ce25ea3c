use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let row = |line: &str| line.bytes().map(|digit| usize::from(digit - b'0')).collect();
    let mut wall: Vec<Vec<usize>> = text.lines().skip(1).map(row).collect();
    let (rows, cols, mut days) = (wall.len(), wall[0].len(), 0);
    let cells = || (0..rows).flat_map(|r| (0..cols).map(move |c| (r, c)));
    loop {
        let mut left = wall.clone();
        let clumps = cells().filter(|&(r, c)| erase(&mut left, r, c)).count();
        if clumps <= 1 {
            break;
        }
        let mut next = wall.clone();
        for (r, c) in cells() {
            let speed = wall[r][c];
            for y in r.saturating_sub(speed)..rows.min(r + speed + 1) {
                for x in c.saturating_sub(speed)..cols.min(c + speed + 1) {
                    next[y][x] = next[y][x].max(speed);
                }
            }
        }
        (wall, days) = (next, days + 1);
    }
    println!("{days}");
}

fn erase(wall: &mut [Vec<usize>], r: usize, c: usize) -> bool {
    if r >= wall.len() || c >= wall[0].len() || wall[r][c] == 0 {
        return false;
    }
    wall[r][c] = 0;
    for (dr, dc) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        erase(wall, r.wrapping_add_signed(dr), c.wrapping_add_signed(dc));
    }
    true
}
