use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    let (cols, rows) = (numbers.next().unwrap(), numbers.next().unwrap());
    let mut cells: Vec<i32> = numbers.collect();
    let ripe = (0..rows * cols).filter(|&at| cells[at as usize] == 1);
    let mut queue: VecDeque<(i32, u32)> = ripe.map(|at| (at, 0)).collect();
    let mut days = 0;
    while let Some((at, day)) = queue.pop_front() {
        days = days.max(day);
        let (r, c) = (at / cols, at % cols);
        for (r, c) in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)] {
            let next = r * cols + c;
            if (0..rows).contains(&r) && (0..cols).contains(&c) && cells[next as usize] == 0 {
                cells[next as usize] = 1;
                queue.push_back((next, day + 1));
            }
        }
    }
    println!("{}", if cells.contains(&0) { -1 } else { i64::from(days) });
}
