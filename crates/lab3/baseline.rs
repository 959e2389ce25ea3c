//! The usual solution: one breadth-first search for each choice of viruses, cut off at the best time so far.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<usize>().unwrap());
    let (size, active) = (numbers.next().unwrap(), numbers.next().unwrap());
    let stride = size + 1;
    let mut lab = vec![1u8; (size + 2) * stride];
    for (index, cell) in numbers.enumerate() {
        lab[(index / size + 1) * stride + index % size] = cell as u8;
    }
    let viruses: Vec<usize> = (0..lab.len()).filter(|&at| lab[at] == 2).collect();
    let empty = lab.iter().filter(|&&cell| cell == 0).count();
    let (mut best, mut queue) = (i32::MAX, Vec::with_capacity(lab.len()));
    for choice in (0u32..1 << viruses.len()).filter(|choice| choice.count_ones() as usize == active)
    {
        let (mut cells, mut left, mut time, mut head) = (lab.clone(), empty, 0, 0);
        queue.clear();
        for (_, &at) in viruses.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 1) {
            cells[at] = 1;
            queue.push(at);
        }
        while left > 0 && head < queue.len() && time + 1 < best {
            let end = queue.len();
            for index in head..end {
                let at = queue[index];
                for next in [at - stride, at - 1, at + 1, at + stride] {
                    if cells[next] != 1 {
                        left -= usize::from(cells[next] == 0);
                        cells[next] = 1;
                        queue.push(next);
                    }
                }
            }
            (head, time) = (end, time + 1);
        }
        if left == 0 {
            best = time;
        }
    }
    println!("{}", if best == i32::MAX { -1 } else { best });
}
