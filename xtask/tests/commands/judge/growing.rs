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
    let judge = |more: &[&str]| sandbox.xtask(&[&["judge", "total", "--cases=0"], more].concat());
    judge(&[])
        .expect(0, &["cases passed\n", "2 fixtures, ", " grown", "largest case  39 KiB"])
        .without(&["full size"]);
    judge(&["overflow.py"]).expect(1, &["a shrunk input", "a grown case (", "may allow more"]);
    let untried = "full size     was not tried, because --no-grow was given";
    judge(&["overflow.py", "--no-grow"])
        .expect(0, &["2 of 2", "only examples", "largest case  8 bytes", untried]);
    judge(&["slow.py", "--time-limit=0.3"])
        .expect(1, &["Time limit exceeded on a grown case", "1/4 of the sizes"])
        .without(&["1/2 of the sizes"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_case_that_the_right_solutions_do_not_settle_is_dropped() {
    let Some(sandbox) = with_total("") else { return };
    sandbox.write("total/correct_too.py", sandbox.read("overflow.py"));
    let judge = || sandbox.xtask(&["judge", "total", "overflow.py", "--cases=0"]);
    judge().expect(0, &["left out", "the right solutions disagree"]);
    sandbox.write("total/correct.py", "n, *a = map(int, open(0)); assert n < 10; print(sum(a))");
    judge().expect(0, &["only examples", "correct.py failed"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_validator_that_cannot_run_backwards_is_no_refusal() {
    let Some(sandbox) = with_total("") else { return };
    let validator = sandbox.read("total/validator.cpp");
    sandbox.write("total/validator.cpp", validator.replace("inf.readEof();", "(&inf)->readEof();"));
    sandbox
        .xtask(&["judge", "total", "--json"])
        .expect(0, &["full size: was not tried, because validator.cpp uses a part of testlib"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn without_a_generator_the_validator_makes_the_random_cases() {
    let Some(sandbox) =
        with_total("//- lone.py\nn, *a = map(int, open(0)); print(sum(a) * (n > 1))")
    else {
        return;
    };
    sandbox
        .xtask(&["judge", "total", "lone.py"])
        .expect(1, &["a random case (from the validator", "input\n1\n1\n"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_right_solution_that_overflows_fails_nobody() {
    let sum = |kind: &str| {
        format!(
            "#include <cstdio>\nint main() {{ {kind} sum = 0; int n, a; scanf(\"%d\", &n); \
        while (n--) scanf(\"%d\", &a), sum += a; printf(\"%lld\", (long long)sum); }}"
        )
    };
    let Some(sandbox) = with_total(&format!("//- total/correct.cpp\n{}", sum("int"))) else {
        return;
    };
    std::fs::rename(sandbox.path("total/correct.py"), sandbox.path("exact.py")).unwrap();
    let judge = |file| sandbox.xtask(&["judge", "total", file, "--cases=0"]);
    judge("exact.py").expect(0, &["left out", "correct.cpp goes wrong on it", "overflow"]);

    // A right solution that overflows on the examples too does so without harm.
    sandbox
        .write("total/correct.cpp", sum("volatile int big = 2147483647; big = big + 1; long long"));
    judge("overflow.py").expect(1, &["Wrong answer"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
#[cfg(target_os = "linux")]
fn a_made_up_number_of_cases_makes_nobody_read_too_often() {
    let files = "//- total/metadata.yaml\ntimeLimitMs: 100\nexternalLink: https://www.acmicpc.net/problem/1\n\
        //- total/singlegen.py\nprint(100000, *[1] * 100000, sep='\\n')\n\
        //- asking.py\nprint(sum(int(input()) for _ in range(int(input()))))";
    let Some(sandbox) = with_total(files) else { return };
    let validator = sandbox.read("total/validator.cpp");
    let judge = |limit| {
        sandbox.write("total/validator.cpp", validator.replace(r#"5000, "N""#, limit));
        sandbox.xtask(&["judge", "total", "asking.py", "--cases=0"])
    };
    judge(r#"100000, "T""#).expect(0, &["1 case left out", "seems to set no number of cases"]);
    judge(r#"200000, "T""#).expect(1, &["Time limit exceeded", "calls to read and write"]);
}
