//! What the command line prints, as snapshots.

use super::problem;

#[test]
fn parsed_input() {
    let wall = crate::parse(&mut gridkit::Scanner::new("2 3\n102\n005\n".as_bytes())).unwrap();
    insta::assert_snapshot!(format!("{wall:?}"));
}

#[test]
fn refusals() {
    let inputs = [
        "",
        "예제\n1 1\n1",
        "2\n1\n1",
        "0 3",
        "3 2001",
        "1 3\n1a1",
        "1 3\n1-1",
        "1 3\n1 0 6",
        "2 3\n101\n1010",
        "3 2\n101\n010",
        "2 2\n10",
        "1 2\n10\n01",
    ];
    insta::assert_snapshot!(problem().transcript(&[], &inputs));
}

#[test]
fn plain_refusals() {
    let inputs = ["", "3 2001", "1 3\n106", "2 3\n\n101\n1010", "2 2\n10", "1 2\n10\n01"];
    insta::assert_snapshot!(problem().transcript(&["--plain"], &inputs));
}

#[test]
fn strict_refusals() {
    let inputs = [&format!("101 1\n{}", "1\n".repeat(101)), "2 2\n10\n12", "2 2\n00\n00"];
    insta::assert_snapshot!(problem().transcript(&["--strict"], &inputs));
}

#[test]
fn explanations() {
    let inputs = [
        "5 15\n002000000000011\n022000000011111\n020000000010000\n000000011110111\n000000011110111",
        "2 3\n000\n000",
        "1 18\n100000000000000001",
    ];
    insta::assert_snapshot!(problem().transcript(&["--explain"], &inputs));
}
