const NEVER: usize = 1_000_000;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, m, lab) = (numbers[0], numbers[1], &numbers[2..]);
    let viruses: Vec<usize> = (0..n * n).filter(|&at| lab[at] == 2).collect();
    let mut best = NEVER;
    for choice in (0..1_usize << viruses.len()).filter(|choice| choice.count_ones() as usize == m) {
        let chosen = (0..viruses.len()).filter(|bit| choice >> bit & 1 == 1);
        let mut queue: std::collections::VecDeque<usize> = chosen.map(|bit| viruses[bit]).collect();
        let mut time = vec![NEVER; n * n];
        queue.iter().for_each(|&at| time[at] = 0);
        while let Some(at) = queue.pop_front() {
            let (r, c) = (at / n, at % n);
            for (r, c) in [(r + 1, c), (r.wrapping_sub(1), c), (r, c + 1), (r, c.wrapping_sub(1))] {
                let next = r.wrapping_mul(n).wrapping_add(c);
                if r < n && c < n && lab[next] != 1 && time[next] == NEVER {
                    time[next] = time[at] + 1;
                    queue.push_back(next);
                }
            }
        }
        let last = (0..n * n).filter(|&at| lab[at] == 0).map(|at| time[at]).max().unwrap_or(0);
        best = best.min(last);
    }
    println!("{}", if best == NEVER { -1 } else { best as i64 });
}
