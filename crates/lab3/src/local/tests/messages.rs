//! What the command line prints, as snapshots.

use super::problem;

#[test]
fn parsed_input() {
    let lab = crate::parse(&mut gridkit::Scanner::new("2 1\n2 0\n1 2\n".as_bytes())).unwrap();
    insta::assert_snapshot!(format!("{} active in {:?}", lab.active, lab.cells));
}

#[test]
fn refusals() {
    let inputs = [
        "251 1",
        "2 0",
        "5 50",
        "2 2\n2 0\n0 0",
        "2 1\n2 3\n0 0",
        "2 1\n20\n00",
        "2 1\n2 0",
        &format!("5 1\n{}", "2 2 2 2 2\n".repeat(5)),
    ];
    insta::assert_snapshot!(problem().transcript(&[], &inputs));
}

#[test]
fn plain_refusals() {
    let inputs = [
        "",
        "251 1",
        "2 1\n2 3\n0 0",
        "2 1\n\n2 0\n0",
        "2 1\n2 0",
        "2 2\n2 0\n0 0",
        &format!("5 1\n{}", "2 2 2 2 2\n".repeat(5)),
    ];
    insta::assert_snapshot!(problem().transcript(&["--plain"], &inputs));
}

#[test]
fn strict_refusals() {
    let inputs = ["1 1\n2", &format!("4 1\n{}", "2 2 2 0\n".repeat(4))];
    insta::assert_snapshot!(problem().transcript(&["--strict"], &inputs));
}

#[test]
fn explanations() {
    let inputs = [
        "6 2\n2 0 0 1 0 2\n0 1 0 1 0 0\n0 1 2 0 0 1\n0 0 0 1 0 0\n1 1 0 1 1 0\n2 0 0 1 2 0",
        "4 1\n2 0 1 1\n1 1 1 1\n1 1 1 1\n1 0 0 2",
        "4 1\n2 1 1 1\n1 2 1 1\n1 1 1 1\n1 1 2 2",
    ];
    insta::assert_snapshot!(problem().transcript(&["--explain"], &inputs));
}
