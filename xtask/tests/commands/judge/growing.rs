//! Cases that are grown to the limits of a folder's validator.

use crate::sandbox::{has, Sandbox};

/// A sandbox with the folder `total`, whose own cases are tiny, and then these files.
fn with_total(files: &str) -> Option<Sandbox> {
    let total = include_str!("../folders/total.txt");
    (has("g++") && has("python3")).then(|| Sandbox::with(&format!("{total}{files}")))
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_fault_at_full_size_is_found_and_said_to_be_grown() {
    let endless = "//- slow.py\nn, *a = map(int, open(0))\nwhile n > 2000: pass\nprint(sum(a))";
    let Some(sandbox) = with_total(endless) else { return };
    let judge = |more: &[&str]| sandbox.xtask(&[&["judge", "total"], more].concat());
    judge(&[])
        .expect(0, &["2 fixtures, ", " grown", "largest case  39 KiB"])
        .without(&["full size"]);
    judge(&["overflow.py"]).expect(
        1,
        &["shrunk from", "a grown case (random values; first line `5000`)", "may allow more"],
    );
    let untried = "full size     was not tried, because --no-grow was given";
    judge(&["overflow.py", "--no-grow"]).expect(0, &["2 of 2", "largest case  8 bytes", untried]);
    judge(&["slow.py", "--time-limit=0.3"])
        .expect(1, &["Time limit exceeded on a grown case", "1/4 of the sizes"])
        .without(&["1/2 of the sizes"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_case_that_the_right_solutions_do_not_settle_is_dropped() {
    let Some(sandbox) = with_total("") else { return };
    sandbox.write("total/correct_too.py", sandbox.read("overflow.py"));
    let judge = || sandbox.xtask(&["judge", "total", "overflow.py"]);
    judge().expect(0, &["grown cases: the right solutions disagree"]);
    sandbox.write("total/correct_too.py", "assert int(input()) < 10");
    judge()
        .expect(0, &["not tried, because no grown case counts: a right solution or the checker"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_validator_that_cannot_run_backwards_is_no_refusal() {
    let Some(sandbox) = with_total("") else { return };
    let validator = sandbox.read("total/validator.cpp");
    sandbox.write("total/validator.cpp", validator.replace("inf.readEof();", "(&inf)->readEof();"));
    sandbox
        .xtask(&["judge", "total", "--json"])
        .expect(0, &["full size: was not tried, because validator.cpp cannot be built"]);
}

/// A walled grid with one start, a tree, and a sorted list, under a limit on the grid's area.
const DEMANDING: &str = r##"//- total/validator.cpp
#include "testlib.h"
int parent[1001];
int root(int vertex) { return parent[vertex] ? root(parent[vertex]) : vertex; }
int main() {
    registerValidation();
    int rows = inf.readInt(3, 1000, "R");
    inf.readSpace();
    int columns = inf.readInt(3, 1000, "C"), starts = 0;
    inf.readEoln();
    ensure(rows * columns <= 10000);
    for (int row = 0; row < rows; row++) {
        std::string cells = inf.readToken();
        inf.readEoln();
        ensure(int(cells.size()) == columns && cells[0] == '#' && cells.back() == '#');
        for (char cell : cells) starts += cell == 'S';
    }
    ensure(starts == 1);
    for (int edge = 1; edge < rows; edge++) {
        int from = root(inf.readInt(1, rows));
        inf.readSpace();
        int to = root(inf.readInt(1, rows));
        inf.readEoln();
        ensure(from != to);
        parent[from] = to;
    }
    for (int i = 0, last = 0; i < columns; i++) {
        int next = inf.readInt(1, 500);
        inf.readEoln();
        ensure(next > last);
        last = next;
    }
    inf.readEof();
}
//- total/generator.py
import random, sys
random.seed(sys.argv[1])
rows, columns = random.randint(3, 8), random.randint(3, 8)
inside = [random.choices(".#", k=columns - 2) for _ in range(rows - 2)]
random.choice(inside)[random.randrange(columns - 2)] = "S"
print(rows, columns)
print("#" * columns, *("#" + "".join(row) + "#" for row in inside), "#" * columns, sep="\n")
for vertex in range(2, rows + 1):
    print(vertex, random.randrange(1, vertex))
print(*sorted(random.sample(range(1, 30), columns)), sep="\n")
//- total/correct.py
print(input())
//- small.py
print(input().replace("100", "?"))
"##;

#[test]
#[ignore = "slow: runs with test-all --full"]
fn the_habits_of_the_samples_make_demanding_inputs_legal() {
    let Some(sandbox) = with_total(DEMANDING) else { return };
    for stored in ["total/1.in", "total/2.in"] {
        std::fs::remove_file(sandbox.path(stored)).unwrap();
    }
    sandbox.xtask(&["judge", "total", "--cases=1"]).expect(0, &[" grown"]).without(&["full size"]);
    sandbox
        .xtask(&["judge", "total", "small.py", "total/correct.py", "--cases=1"])
        .expect(1, &["fails on a grown case (random values; first line `100 100`)"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn small_numbers_come_before_a_great_one() {
    let files = "//- total/validator.cpp\n#include \"testlib.h\"\n\
        int main() { registerValidation(); inf.readInt(1, 999); inf.readEoln(); inf.readInt(1, 999); inf.readEoln(); }\n\
        //- total/1.in\n20\n50\n//- total/2.in\n70\n30\n\
        //- lopsided.py\nstep, goal = map(int, open(0)); print(goal if goal < 999 * step else 0)";
    let Some(sandbox) = with_total(files) else { return };
    sandbox.xtask(&["judge", "total", "lopsided.py"]).expect(1, &["values far apart"]);
}

/// Queries of a kind and a rectangle, and a solution that is wrong only if all cover the grid.
const RECTANGLES: &str = r#"//- total/validator.cpp
#include "testlib.h"
int main() {
    registerValidation();
    int queries = inf.readInt(1, 50);
    inf.readEoln();
    while (queries--) {
        inf.readInt(1, 2);
        inf.readSpace();
        int top = inf.readInt(1, 99);
        inf.readSpace();
        int left = inf.readInt(1, 99);
        inf.readSpace();
        inf.readInt(top, 99);
        inf.readSpace();
        inf.readInt(left, 99);
        inf.readEoln();
    }
}
//- total/1.in
2
2 1 5 2 6
1 7 1 9 3
//- total/2.in
3
1 3 4 3 8
2 6 2 7 2
2 1 1 4 5
//- total/correct.py
print(0)
//- whole.py
print(open(0).read().count(" 1 1 99 99") // 50)
"#;

#[test]
#[ignore = "slow: runs with test-all --full"]
fn queries_cover_the_whole_grid() {
    let Some(sandbox) = with_total(RECTANGLES) else { return };
    sandbox.xtask(&["judge", "total", "whole.py"]).expect(1, &["values far apart"]);
}
