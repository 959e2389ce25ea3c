//! What the command line prints, as snapshots.

use super::problem;

#[test]
fn parsed_input() {
    let tomatoes =
        crate::parse(&mut gridkit::Scanner::new("3 2\n1 0 -1\n-1 0 0\n".as_bytes())).unwrap();
    let cells = gridkit::Grid::from_fn(tomatoes.rows, tomatoes.cols, |point| tomatoes.cell(point));
    insta::assert_snapshot!(format!("{cells:?}"));
}

#[test]
fn refusals() {
    let inputs = [
        " \n\n",
        "2 2 2",
        "10001 2",
        "2 -2",
        "99999999999999999999999999999 2",
        "2 1\n0 2",
        "2 1\n0 10",
        "2 1\n0 --1",
        "2 1\n1-1",
        "2 1\n00 1",
        "2 1\n0 -",
        "2 1\n0 - 1",
        "3 2\n0 0 0\n1",
        "4 6\n0 0 0 0 0 1",
        "2 2\n0 1",
        "1 1\n1\n1",
    ];
    insta::assert_snapshot!(problem().transcript(&[], &inputs));
}

#[test]
fn plain_refusals() {
    let inputs = ["", "2 10001", "2 1\n0 2", "3 2\n\n0 0 0\n1", "2 2\n0 1", "1 1\n1\n1"];
    insta::assert_snapshot!(problem().transcript(&["--plain"], &inputs));
}

#[test]
fn strict_refusals() {
    let inputs = ["1 2\n1\n0", &format!("2 1001\n{}", "1 0\n".repeat(1001)), "2 2\n-1 -1\n-1 -1"];
    insta::assert_snapshot!(problem().transcript(&["--strict"], &inputs));
}

#[test]
fn explanations() {
    let inputs = [
        "7 5\n1 0 0 -1 0 0 0\n0 0 0 -1 0 -1 0\n0 -1 0 0 0 -1 0\n0 -1 -1 -1 0 0 0\n0 0 0 -1 0 0 0",
        "5 3\n0 -1 0 0 0\n-1 -1 0 1 1\n0 0 0 1 1",
        "3 2\n1 -1 1\n1 1 -1",
    ];
    insta::assert_snapshot!(problem().transcript(&["--explain"], &inputs));
}
