//! Folders and machines on which a careless judge gives a false verdict.

use super::with_add;
use crate::sandbox::{Said, Sandbox};

fn judge(sandbox: &Sandbox, file: &str) -> Said {
    sandbox.xtask(&["judge", "add", file, "--cases=3"])
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn bytes_that_are_not_utf8_stay_as_they_are() {
    let echo = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())";
    let files = format!("//- p/mine.py\n{echo}");
    let Some(sandbox) = with_add(&files) else { return };
    sandbox.write("p/1.in", b"\xB0\xA1\n");
    sandbox.write("p/1.out", b"\xB0\xA1\n");
    sandbox.xtask(&["judge", "p", "p/mine.py"]).expect(0, &["Accepted"]);
    sandbox.write("p/1.out", b"\xB0\xA2\n");
    sandbox
        .xtask(&["judge", "p", "p/mine.py"])
        .expect(1, &["expected\n    /xB0/xA2", "actual\n    /xB0/xA1"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn the_last_failing_input_ends_with_its_generator() {
    let Some(sandbox) =
        with_add("//- unsigned.py\nprint(sum(abs(int(word)) for word in input().split()))")
    else {
        return;
    };
    judge(&sandbox, "unsigned.py").expect(1, &["on a random case"]);
    judge(&sandbox, "unsigned.py").expect(1, &["on the last failing input"]);
    sandbox.write("add/generator.py", sandbox.read("add/generator.py").replace("-7", "7"));
    judge(&sandbox, "unsigned.py").expect(0, &["3 of 3"]);

    sandbox.write("illegal.txt", "-1 -1");
    sandbox.xtask(&["judge", "add", "unsigned.py", "--input=illegal.txt"]).expect(1, &[]);
    judge(&sandbox, "unsigned.py").expect(0, &["3 of 3"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_checker_that_crashes_or_gives_points_is_understood() {
    let Some(sandbox) = with_add("//- zero.py\nprint(0)") else { return };
    let cases = [
        ("1 / 0", "the checker failed", "the checker failed"),
        ("sys.exit('no licence')", "rejects the right answer too", "rejects the right answer too"),
        ("assert right", "Accepted", "Wrong answer"),
        ("right or print('partially correct (0)', file=sys.stderr)", "Accepted", "Wrong answer"),
        (
            "print('points', 100 if right else 40, file=sys.stderr); sys.exit(7)",
            "Accepted",
            "the right answer gets 100",
        ),
    ];
    for (ending, of_right, of_wrong) in cases {
        let start = "import sys; right = open(sys.argv[2]).read() == open(sys.argv[3]).read()";
        sandbox.write("add/checker.py", format!("{start}\n{ending}"));
        let judge = |file| sandbox.xtask(&["judge", "add", file, "--cases=1"]);
        judge("right.py").expect(i32::from(of_right != "Accepted"), &[of_right]);
        judge("zero.py").expect(1, &[of_wrong]);
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn the_output_limit_follows_the_answer() {
    let Some(sandbox) = with_add("//- long/1.in\n1\n//- long/correct.py\nprint('7' * (65 << 20))")
    else {
        return;
    };
    sandbox.xtask(&["judge", "long"]).expect(0, &["Accepted"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_input_runs_and_counts_once() {
    let files = "//- add/generator.py\nimport sys; print(int(sys.argv[1]) % 2, 1)\n\
        //- counting.py\nimport os; open(os.environ['LOG'], 'a').write('x'); print(int(input()[0]) + 1)";
    let Some(sandbox) = with_add(files) else { return };
    let log = sandbox.path("log");
    sandbox
        .xtask_with(
            "LOG",
            log.to_str().unwrap(),
            &["judge", "add", "counting.py", "--cases=9", "-j3"],
        )
        .expect(0, &["Accepted: 2 of 2", "7 random inputs had come before"]);
    assert_eq!(sandbox.read("log"), "xx");
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn python_imports_its_neighbours_but_none_that_hides_the_library() {
    let files = "//- add/limits.inc\nconst int N = 9;\n//- add/heapq.py\nraise SystemExit(1)\n\
        //- add/lib/sizes.py\nLAST = 5\n//- add/limits.py\nfrom lib.sizes import LAST\n\
        //- add/generator.py\nimport heapq, limits, sys; print(sys.argv[1], limits.LAST)\n\
        //- five.py\nprint(int(input().split()[0]) + 5)";
    let Some(sandbox) = with_add(files) else { return };
    judge(&sandbox, "five.py").expect(0, &["3 of 3"]);
    sandbox.write("add/lib/sizes.py", "LAST = 6");
    judge(&sandbox, "five.py").expect(1, &["Wrong answer"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn no_key_of_the_metadata_is_ignored_in_silence() {
    let Some(sandbox) = with_add("//- add/metadata.yaml\ntitle: Add\ntimeLimit: 5\ntimeLimitMs: 0")
    else {
        return;
    };
    judge(&sandbox, "right.py")
        .expect(
            0,
            &["\"timeLimit\" in metadata.yaml is ignored", "timeLimitMs is 0", "limit 62000.0 ms"],
        )
        .without(&["\"title\""]);
}

/// A limit on the size of files stands in for a full disk.
#[test]
#[ignore = "slow: runs with test-all --full"]
#[cfg(unix)]
fn an_answer_that_the_disk_cuts_off_is_an_error_and_is_not_kept() {
    let careless = "import os\ntry: os.write(1, b'7' * 3_000_000)\nexcept OSError: pass";
    let Some(sandbox) = with_add(&format!("//- add/correct.py\n{careless}")) else { return };
    let script = "trap '' XFSZ; ulimit -f 1024; exec \"$0\" judge add --cases=1";
    sandbox
        .run("sh", &["-c", script, env!("CARGO_BIN_EXE_xtask")])
        .expect(1, &["cannot write a program's output"]);
    sandbox.xtask(&["judge", "add", "--cases=1"]).expect(0, &["Accepted"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_copy_of_a_built_checkout_works_on_itself() {
    let Some(sandbox) = with_add("") else { return };
    let elsewhere = tempfile::tempdir().unwrap();
    std::fs::write(elsewhere.path().join("given"), "1 2").unwrap();
    let add = sandbox.path("add");
    let args = ["judge", add.to_str().unwrap(), "--input=given", "--save=mine"];
    let mut command = sandbox.command(env!("CARGO_BIN_EXE_xtask"), &args);
    // This is all that `cargo run --manifest-path` changes.
    command.current_dir(&elsewhere).env("CARGO_MANIFEST_DIR", sandbox.path("xtask"));
    Said::by(&mut command).expect(0, &[]);
    assert_eq!(sandbox.read("fixtures/folders/add/mine.out"), "3\n");
}
