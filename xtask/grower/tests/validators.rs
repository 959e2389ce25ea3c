//! Grows inputs for the validators in `validators.cpp`, and reads them back by their statements.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use grower::{Grower, Loss, Style};

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| build("plain", &["-O1"]));

/// Builds the stand-in as C++14, with warnings as errors.
fn build(name: &str, flags: &[&str]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("grower").join(name);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("testlib.h"), grower::HEADER).unwrap();
    let source = [include_str!("validators.cpp"), grower::RUNTIME].concat();
    std::fs::write(folder.join("main.cpp"), source).unwrap();
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++14", "-Wall", "-Wextra", "-Werror", "main.cpp", "-o", "main.exe"]);
    assert!(compiler.args(flags).current_dir(&folder).status().expect("g++ is needed").success());
    folder.join("main.exe")
}

fn run(program: &Path, name: &str, request: &[u8]) -> Option<Vec<u8>> {
    let mut command = Command::new(program);
    command.arg(name).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(request).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(output.stdout)
}

fn stand_in(name: &str) -> impl FnMut(&[u8]) -> Option<Vec<u8>> {
    move |request| run(&PROGRAM, name, request)
}

struct Problem(&'static str, Grower);

impl Problem {
    fn new(name: &'static str, samples: &[&str]) -> Problem {
        let samples: Vec<Vec<u8>> = samples.iter().map(|&sample| sample.into()).collect();
        Problem(name, Grower::study(&mut stand_in(name), &samples).unwrap())
    }

    fn grow(&self, style: Style, seed: u64, divisor: u32) -> (String, bool) {
        assert!(self.1.styles().contains(&style), "{style} is not offered");
        let grown = self.1.grow(&mut stand_in(self.0), style, seed, divisor).unwrap();
        (String::from_utf8(grown.input.clone()).unwrap(), grown.is_full())
    }

    /// An input that must say that it is of full size.
    fn full(&self, style: Style) -> String {
        let (input, is_full) = self.grow(style, 1, 1);
        assert!(is_full);
        input
    }

    fn small(&self, seed: u64) -> String {
        String::from_utf8(self.1.small(&mut stand_in(self.0), seed).unwrap()).unwrap()
    }
}

fn numbers(input: &str) -> Vec<Vec<i64>> {
    input.lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_list_grows_in_each_style_and_at_each_scale() {
    let problem = Problem::new("prefix_sums", &[]);
    let list = |style| numbers(&problem.full(style)).remove(1);
    assert_eq!(list(Style::Greatest), [1_000_000; 200_000]);
    assert_eq!(list(Style::Least), [1; 200_000]);
    assert!(list(Style::Rising).is_sorted_by(|a, b| a < b));
    assert!(list(Style::Falling).is_sorted_by(|a, b| a > b));
    assert!(!problem.1.styles().contains(&Style::Maze));

    let (quarter, is_full) = problem.grow(Style::Random, 1, 4);
    assert_eq!((numbers(&quarter)[1].len(), is_full), (50_000, false));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn only_the_seed_changes_an_input() {
    let grow = |seed| Problem::new("any_long", &[]).grow(Style::Random, seed, 1).0;
    assert_eq!(grow(1), grow(1));
    assert_ne!(grow(1), grow(2));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_number_without_a_range_reaches_both_ends() {
    let problem = Problem::new("any_long", &[]);
    assert_eq!(numbers(&problem.full(Style::Extremes))[1..3], [[i64::MIN], [i64::MAX]]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_bounded_sum_gives_one_large_case_and_many_small_ones() {
    let problem = Problem::new("many_tests", &["2\n1\n1\n3\n1 3 2\n"]);
    assert_eq!(numbers(&problem.full(Style::Random))[..2], [[1], [200_000]]);
    assert!(!problem.1.has_made_up_cases());
    let many = numbers(&problem.grow(Style::ManyCases, 1, 1).0);
    assert_eq!((many[0][0], many.len()), (100_000, 200_001));
    assert!(many[1..].iter().step_by(2).map(|line| line[0]).sum::<i64>() <= 200_000);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_made_up_limit_on_cases_is_not_reached() {
    let problem = Problem::new("made_up_tests", &[]);
    assert_eq!(numbers(&problem.full(Style::Random))[0], [100]);
    assert!(problem.1.has_made_up_cases());
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_input_that_runs_to_its_end_reaches_the_limit_of_its_rule() {
    let problem = Problem::new("until_the_end", &["5\n7\n"]);
    assert_eq!(problem.full(Style::Random).lines().count(), 200_000);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_end_marker_comes_last_and_refused_lines_are_mended() {
    for samples in [&["\u{feff}4\r\n8\r\n0"][..], &[]] {
        let list = numbers(&Problem::new("until_a_marker", samples).full(Style::Random)).concat();
        assert_eq!((list.len(), list.iter().position(|&n| n == 0)), (5001, Some(5000)));
        assert!(list.iter().all(|n| n % 2 == 0));
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn queries_name_distinct_names() {
    let input = Problem::new("names_and_queries", &["2 1\nab\ncd\ncd\n"]).full(Style::Random);
    let lines: Vec<&str> = input.lines().skip(1).collect();
    let (names, queries) = (BTreeSet::from_iter(&lines[..100_000]), &lines[100_000..]);
    assert_eq!((names.len(), queries.len()), (100_000, 100_000));
    assert!(queries.iter().all(|query| names.contains(query)));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_sample_is_stretched_around_its_few_special_cells() {
    let rows = ["0", "7", "-1", "-1", "0", "3"].map(|first| format!("{first} 0 9 0 0 4 \r\n"));
    let problem = Problem::new("machine_in_a_room", &[&format!("6 6\n{}", rows.concat())]);
    let room = numbers(&problem.full(Style::Random)).split_off(1).concat();
    let machine: Vec<usize> = (0..room.len()).filter(|&at| room[at] == -1).collect();
    assert_eq!((room.len(), machine), (50 * 50, vec![2 * 50, 3 * 50]));
    assert!(BTreeSet::from_iter(room).len() > 500);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_maze_has_its_one_start_at_an_end_of_the_longest_corridor() {
    let input = Problem::new("one_start", &["2 3\n.#.\n..S\n"]).full(Style::Maze);
    let rows: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    assert_eq!((rows.len(), rows[0].len(), input.matches('S').count()), (300, 200, 1));
    assert_eq!(rows[0][0], b'S');
    let (mut seen, mut front, mut days) = (BTreeSet::from([(0, 0)]), vec![(0usize, 0usize)], 0);
    while !front.is_empty() {
        let steps = |(y, x): (usize, usize)| [(y + 1, x), (y, x + 1), (y, x.saturating_sub(1))];
        let is_open = |&(y, x): &(usize, usize)| y < 300 && x < 200 && rows[y][x] == b'.';
        front = front
            .into_iter()
            .flat_map(steps)
            .filter(is_open)
            .filter(|&at| seen.insert(at))
            .collect();
        days += 1;
    }
    assert!(days >= 300 * 200 / 2, "{days}");
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_tree_is_a_path_or_a_star() {
    let problem = Problem::new("tree", &[]);
    let greatest_degree = |style| {
        let mut ends = numbers(&problem.full(style))[1..].concat();
        ends.sort();
        assert_eq!((ends.len(), BTreeSet::from_iter(&ends).len()), (2 * 9999, 10_000));
        ends.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap()
    };
    assert_eq!([Style::Rising, Style::Least].map(greatest_degree), [2, 9999]);
    assert!(!problem.1.styles().contains(&Style::Parallel));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn parallel_edges_lead_into_one_vertex_and_out_of_it_ever_more_cheaply() {
    let roads = numbers(&Problem::new("roads", &[]).full(Style::Parallel)).split_off(1);
    let count = |ends: [i64; 2]| roads.iter().filter(|road| road[..2] == ends).count();
    assert!(count([1, 2]) > 4500 && count([2, 3]) > 4500 && count([999, 1000]) == 1);
    assert!(roads.is_sorted_by(|a, b| a[2] > b[2]));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn no_line_begins_or_ends_with_a_blank() {
    let problem = Problem::new("sentences", &[]);
    for style in [Style::Random, Style::Least, Style::Rising] {
        let input = problem.full(style);
        assert!(input.contains(' ') && input.lines().all(|line| line == line.trim()), "{style}");
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_name_repeats_only_if_it_does_in_a_sample() {
    let names = |sample| {
        let input = Problem::new("scores", &[sample]).full(Style::Greatest);
        BTreeSet::from_iter(input.lines().skip(1)).len()
    };
    assert_eq!([names("2\nann 1\nbob 1\n"), names("2\nann 1\nann 2\n")], [1000, 1]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_word_grows_to_the_limit_of_its_rule() {
    let problem = Problem::new("one_word", &["ABA\n"]);
    let input = problem.full(Style::Greatest);
    assert!(input == "Z".repeat(500_000) + "\n");
    let word = problem.full(Style::Palindrome).trim_end().to_string();
    assert!(word.len() == 500_000 && word.bytes().eq(word.bytes().rev()));
    assert_eq!(BTreeSet::from_iter(word.bytes()).len(), 26);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn sizes_that_limit_each_other_fill_their_product() {
    let input = Problem::new("bounded_area", &[]).full(Style::Random);
    assert_eq!(input.lines().skip(1).map(str::len).sum::<usize>(), 10_000);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_count_is_found_though_the_validator_gives_up_early() {
    let input = Problem::new("commands", &["2\n1\n2\n"]).full(Style::Random);
    assert_eq!(input.lines().count(), 5001);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_input_that_stays_small_says_so() {
    let (input, is_full) = Problem::new("stays_small", &["2\n1 2\n"]).grow(Style::Random, 1, 1);
    assert!(numbers(&input)[0][0] <= 5 && !is_full);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn small_inputs_are_small_legal_and_varied() {
    let problem = Problem::new("names_and_queries", &[]);
    let inputs = BTreeSet::from_iter((0..10).map(|seed| problem.small(seed)));
    assert_eq!(inputs.len(), 10);
    for input in inputs {
        let lines: Vec<&str> = input.lines().collect();
        let [n, m] = numbers(lines[0])[0][..] else { panic!("{input}") };
        let (names, queries) = lines[1..].split_at(n as usize);
        assert_eq!((BTreeSet::from_iter(names).len(), queries.len()), (n as usize, m as usize));
        assert!(n + m < 50 && queries.iter().all(|query| names.contains(query)), "{input}");
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_loss_says_why_there_is_no_input() {
    assert_eq!(Grower::study(&mut stand_in("impossible"), &[]).err(), Some(Loss::Refused));
    assert_eq!(Grower::study(&mut |_| None, &[]).err(), Some(Loss::NoRun));
    assert_eq!(Grower::study(&mut |_| Some(vec![7; 999]), &[]).err(), Some(Loss::NoRun));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
#[cfg(target_os = "linux")]
fn the_stand_in_passes_the_sanitizers() {
    let program = build("sanitized", &["-fsanitize=address,undefined", "-fno-sanitize-recover"]);
    let samples =
        [("any_long", "1\n-5\n"), ("one_start", "2 2\n.S\n#.\n"), ("bounded_area", "1 x")];
    for (name, sample) in samples {
        let stand_in = &mut |request: &[u8]| run(&program, name, request);
        let grower = Grower::study(stand_in, &[sample.into()]).unwrap();
        assert!(grower.grow(stand_in, Style::Random, 1, 1).unwrap().is_full());
    }
}
