//! The optional tools, tried on a toy problem: the sum of the numbers from 1 to N.

use std::panic::{self, AssertUnwindSafe};

use super::{check, check_limit, Mistake, Picture, Problem};
use crate::Scanner;

type Input = [usize; 1];

const STOPS_EARLY: Mistake<Input, usize> =
    Mistake::new("stops-early", "The sum includes N.\n    Add it.", |&[n]| (1..n).sum());

fn unsolved<A>(solve: fn(Input) -> A) -> Problem<Input, A> {
    Problem::new("sum", "1", |scanner: &mut Scanner| scanner.numbers([("N", 0..=1000)]), solve)
        .random(|rng, size| format!("{}\n", rng.within(1..=8 * size)))
}

fn sum() -> Problem<Input, usize> {
    unsolved(|[n]| n * (n + 1) / 2)
        .reference(|&[n]| (1..=n).sum())
        .strict(|&[n]| check_limit("N", n, 1..=500))
        .shapes(500, &[("largest", |_, side| format!("{side}\n"))])
}

/// Any number above N is right.
fn larger(solve: fn(Input) -> usize) -> Problem<Input, usize> {
    unsolved(solve)
        .reference(|&[n]| n + 1)
        .explain(|&[n]| (n + 2, Picture::new("Two more is more.")))
        .checker(|&[n], output, _| match output.parse::<usize>() {
            Ok(number) if number > n => Ok(()),
            _ => Err(format!("{output:?} is not\nabove {n}")),
        })
}

fn run<A: std::fmt::Display>(problem: &Problem<Input, A>, call: &str, input: &str) -> String {
    problem.transcript(&call.split(' ').collect::<Vec<_>>(), &[input])
}

fn panic_message(test: impl FnOnce()) -> String {
    *panic::catch_unwind(AssertUnwindSafe(test)).unwrap_err().downcast().unwrap()
}

#[test]
fn the_command_line_lists_and_runs_every_tool() {
    let ahead = Mistake::with_variants("ahead", "Add less.", 2, |&[n]: &Input, extra| n + extra);
    let problem = sum()
        .extremes(&[("almost", |_, side| format!("{}\n", side - 1))])
        .mistakes(&[STOPS_EARLY, ahead])
        .checker(|_, _, _| Ok(()));
    let calls = [
        "--describe",
        "--generate almost",
        "--generate largest --scale 4",
        "--generate largest --scale 5",
        "--generate cube",
        "--mistake stops-early",
        "--mistake ahead",
        "--mistake ahead/1",
        "--mistake behind",
        "--mistake ahead --explain",
        "--mistake --strict",
        "--svg --explain",
        "--svg -",
        "--check out --strict",
        "--check out answer --reference",
    ];
    let transcript = calls.map(|call| format!("$ sum {call}\n{}", run(&problem, call, "4")));
    insta::assert_snapshot!(transcript.join("\n"));
}

#[test]
fn a_missing_tool_is_named() {
    for (call, method) in [
        ("--plain", "plain"),
        ("--probes", "mistakes"),
        ("--mistake a", "mistakes"),
        ("--check a b", "checker"),
    ] {
        assert!(run(&sum(), call, "4").contains(&format!("help: add `.{method}(...)`")), "{call}");
    }
}

#[test]
fn the_plain_solution_reads_the_text_itself_and_is_the_reference() {
    // This parser loses 1, and only the plain one reads `+4`.
    let parse = |scanner: &mut Scanner| scanner.numbers([("N", 1..=9)]).map(|[n]| [n - 1]);
    let problem = Problem::new("echo", "1", parse, |[n]: Input| n)
        .numeric()
        .strict(|&[n]| check_limit("N", n, 0..=5))
        .plain(|text| Ok(text.trim().parse()?));
    assert_eq!(run(&problem, "--describe", ""), "tool strict\ntool plain\ntool reference\n");
    assert_eq!(run(&problem, "--strict", "4"), "3\n");
    for call in ["--plain", "--reference", "--plain --strict", "--strict --reference"] {
        assert_eq!(run(&problem, call, "\u{FEFF}4,\r"), "4\n", "{call}");
    }
    assert_eq!(run(&problem, "--plain", "+4"), "4\n");
    assert_eq!(run(&problem, "--plain", "x"), "error: invalid digit found in string\n");
    assert!(run(&problem, "--reference", "+4").starts_with("error: line 1, column 1: "));
    assert!(run(&problem, "--plain --strict", "9").contains("outside the judge's rules"));
    assert!(panic_message(|| problem.assert_agreement("4")).contains("and the reference 4"));

    let fussy = problem.plain(|text| Ok(text.parse()?));
    assert!(run(&fussy, "--reference", "4\n").contains("but the plain solution says: invalid"));
}

#[test]
fn a_strict_parser_counts_as_strict() {
    let problem = unsolved(|[n]| n).strict_parser();
    assert!(run(&problem, "--describe", "").contains("tool strict\n"));
    assert_eq!(run(&problem, "--strict", "1000"), "1000\n");
}

#[test]
fn probes_are_legal_and_show_even_a_rare_mistake_several_times() {
    let rare = Mistake::new("rare", "", |&[n]: &Input| if n % 11 == 0 { 0 } else { (1..=n).sum() });
    let problem = sum().mistakes(&[STOPS_EARLY.examples(&["500\n"]), rare]);
    let probes = run(&problem, "--probes", "");
    let number = |probe: &str| probe.trim().parse().unwrap();
    let numbers: Vec<usize> = probes.split_terminator('\0').map(number).collect();
    assert_eq!((numbers.len(), numbers[0]), (48, 500));
    assert!(numbers.iter().filter(|&n| n % 11 == 0).count() >= 5, "{numbers:?}");
    problem.assert_distinct_mistakes();

    let illegal = sum().mistakes(&[STOPS_EARLY.examples(&["501\n"])]);
    assert!(run(&illegal, "--probes", "").contains("a probe is refused: outside the judge's"));
}

#[test]
fn mistakes_that_no_input_tells_apart_fail_the_test() {
    let narrow = Mistake::new("narrow", "", |&[n]: &Input| (1..=n).sum::<usize>() % (1 << 16));
    sum().mistakes(&[narrow]).assert_distinct_mistakes();

    let twin = Mistake::new("twin", "", |&[n]: &Input| n * (n - 1) / 2);
    let right = Mistake::new("right", "", |&[n]: &Input| (0..=n).sum());
    let message =
        panic_message(|| sum().mistakes(&[STOPS_EARLY, twin, right]).assert_distinct_mistakes());
    assert!(message.contains("stops-early from twin, or right from the solver"), "{message}");
}

#[test]
fn check_prints_the_checkers_verdict_on_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("output");
    let check = |output: &[u8]| {
        std::fs::write(&file, output).unwrap();
        let path = file.to_str().unwrap();
        larger(|[n]| n + 1).transcript(&["--check", path, path], &["4"])
    };
    assert_eq!(check(b"9 \r\n"), "right\n");
    assert_eq!(check(b"4\n"), "wrong: \"4\" is not above 4\n");
    assert_eq!(check(b"\xFF"), "wrong: the output or the answer is not UTF-8\n");
}

#[test]
fn the_checker_decides_whether_methods_agree() {
    larger(|[n]| n + 3).assert_random_cases(20);
    assert!(run(&larger(|[n]| n + 3), "--explain", "4").ends_with("Two more is more.\n"));

    let message = panic_message(|| larger(|[n]| n).assert_random_cases(20));
    assert!(message.contains("the checker says"), "{message}");
    assert!(run(&larger(|[n]| n), "--explain", "4").contains("the checker says"));
}

#[test]
fn real_answers_agree_within_the_manifests_tolerance() {
    let tenths = || {
        unsolved(|[n]| n as f64 / 10.0)
            .reference(|&[n]| (0..n).map(|_| 0.1).fold(0.0, |sum, tenth| sum + tenth))
            .explain(|&[n]| (n as f64 * 0.1, Picture::new("Tenths.")))
    };
    let manifest = "[package.metadata.judge]\r\nnumber = 1\r\ntolerance = 1e-6 # as stated\r\n";
    tenths().tolerance_from(manifest).assert_random_cases(20);
    assert!(run(&tenths().tolerance_from(manifest), "--explain", "3").ends_with("Tenths.\n"));
    assert!(run(&tenths(), "--explain", "3").contains("help: for real numbers"));

    assert_eq!(check::tolerance_in("[package.metadata.judge]\n[other]\ntolerance = 1"), None);
    for table in [
        "[package.metadata]\njudge = { tolerance = 1e-3 }",
        "[package]\nmetadata.judge.'tolerance' = 0.001",
    ] {
        assert_eq!(check::tolerance_in(table), Some(1e-3), "{table}");
    }
}

#[test]
fn the_reference_never_gets_an_input_that_strict_refuses() {
    let only_legal = |&[n]: &Input| {
        assert!((1..=500).contains(&n));
        (1..=n).sum()
    };
    sum().reference(only_legal).assert_random_cases(300);
}

#[test]
fn every_failure_shows_its_input() {
    let seven = || sum().random(|_, _| "7\n".into());
    let broken = [
        seven().reference(|_| 0),
        seven().reference(|_| panic!("no reference")),
        seven().strict(|_| Err("never legal".into())),
        seven().clean(|_| "8\n".into()),
        seven().explain(|&[n]| (n / (n - 7), Picture::new(""))),
    ];
    for problem in broken {
        let message = panic_message(|| problem.assert_random_cases(1));
        assert!(message.ends_with("on this input:\n7\n"), "{message}");
    }
    let message = panic_message(|| sum().random(|_, _| panic!("none")).assert_random_cases(1));
    assert_eq!(message, "none\nin `--generate --seed 0 --size 1`");
}
