//! Problems that are folders of programs, and the flags that work on any problem.

use super::with_sum;

/// A solution of `sum` that is wrong as soon as a number is 50 or more.
fn wrong_sum() -> String {
    let right = include_str!("../folders/sum.txt").split("//- ").nth(2).unwrap();
    format!(
        "//- {}",
        right.replace("sum/correct.rs", "group/wrong.rs").replace("unwrap());", "unwrap() % 50);")
    )
}

#[test]
fn a_failure_is_shrunk_kept_and_tried_first_whatever_the_jobs() {
    let sandbox = with_sum(&wrong_sum());
    let judge = |more: &[&str]| {
        sandbox.xtask(&[&["judge", "sum", "group/wrong.rs", "--cases=20"], more].concat())
    };
    let report = [
        "Wrong answer on a shrunk input, after 1 passed",
        "limit 1500.0 ms",
        "limit 128.0 MiB",
        "first failed  on a random case (generator.rs 1000000)",
        "input\n1\n50\n",
    ];
    judge(&["--jobs=1", "--save=fifty"]).expect(1, &report);
    assert_eq!(sandbox.read("fixtures/folders/sum/fifty.out"), "50\n");
    judge(&["--keep-going"]).expect(1, &["Wrong answer on the fixture fifty, after 1 passed"]);
    std::fs::remove_dir_all(sandbox.path("fixtures")).unwrap();
    judge(&[]).expect(1, &report);
    judge(&[]).expect(1, &["Wrong answer on the last failing input, after 0 passed"]);
    judge(&["--jobs=4", "--keep-going"]).expect(1, &report).expect(1, &["Accepted  Wrong answer"]);
    assert_eq!(sandbox.path("sum").read_dir().unwrap().count(), 6, "the folder is only read");
}

#[test]
fn one_input_is_judged_and_saved() {
    let sandbox = with_sum("//- mine.txt as saved on Windows\n2\n\n5\t6 \n//- illegal.txt\n3\n5 6");
    sandbox
        .xtask(&["judge", "sum", "--input=mine.txt", "--save=mine"])
        .expect(0, &["Accepted: 1 of 1"]);
    assert_eq!(sandbox.read("fixtures/folders/sum/mine.in"), "2\n5 6\n");
    sandbox
        .xtask(&["judge", "sum", "--input=illegal.txt"])
        .expect(1, &["illegal.txt is no input of this problem", "the count is wrong"]);
}

#[test]
fn a_group_gets_one_table_from_its_own_folder() {
    let sandbox = with_sum(&format!(
        "{}//- group/broken.rs\nfn main() {{ env!(\"CARGO_PKG_NAME\"); }}",
        wrong_sum()
    ));
    let said =
        sandbox.xtask(&["judge", "sum", "group", "absent.py", "sum/correct.rs", "--cases=5"]);
    let verdicts = [
        "group/broken.rs  Compile error",
        "group/wrong.rs   Wrong answer",
        "absent.py        not judged",
        "sum/correct.rs   Accepted",
        "1 of 4 accepted",
        "-row2.in\n        1\n        50\n",
    ];
    said.expect(1, &verdicts);

    let elsewhere = tempfile::tempdir().unwrap();
    let mut command = sandbox.command(env!("CARGO_BIN_EXE_xtask"), &["judge", "mould"]);
    let stderr = command.current_dir(&elsewhere).output().unwrap().stderr;
    assert!(String::from_utf8(stderr).unwrap().contains("the problems are"));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_broken_helper_is_the_problems_fault() {
    let cases = [
        ("generator.rs", "fn main( {", "generator.rs does not compile"),
        ("generator.rs", "fn main() { panic!(\"oops\") }", "oops"),
        ("generator.rs", "fn main() { println!(\"2\\n1\") }", "is illegal"),
        ("correct.rs", "fn main() { std::process::abort() }", "correct.rs failed"),
        ("checker.rs", "fn main() { std::process::exit(3) }", "the checker failed"),
        ("sample_1.out", "4", "correct.rs disagrees with the stored answer"),
    ];
    for (file, text, cause) in cases {
        let sandbox = with_sum("");
        sandbox.write("right.rs", sandbox.read("sum/correct.rs"));
        sandbox.write(&format!("sum/{file}"), text);
        sandbox
            .xtask(&["judge", "sum", "right.rs"])
            .expect(1, &[cause, "the problem's fault"])
            .without(&["Wrong answer", "Runtime error", "Compile error", "Accepted"]);
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_rare_fault_of_a_generator_costs_only_its_case() {
    let on_the_sixth_seed = |statement: &str| {
        with_sum(&format!(
            r#"//- sum/generator.rs
            fn main() {{
                let seed = std::env::args().nth(1).unwrap();
                if seed.ends_with("05") {{ {statement} }}
                println!("1\n{{seed}}");
            }}"#
        ))
    };
    for (statement, cause) in
        [("panic!()", "failed"), ("loop {}", "out of time"), (r#"print!("2")"#, "illegal")]
    {
        on_the_sixth_seed(statement).xtask(&["judge", "sum", "--cases=9"]).expect(
            0,
            &["Accepted: 9 of 9", "with 1 case left out", "(generator.rs 1000005)", cause],
        );
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_checker_decides_and_without_a_validator_nothing_is_shrunk() {
    let sandbox = with_sum(&format!(
        "{}//- sum/checker.rs\nfn main() {{
            let number = |index| std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap().trim().parse::<u32>().unwrap();
            if number(2) % 50 != number(3) % 50 {{ eprintln!(\"another remainder\"); std::process::exit(1) }}
        }}\n//- one.rs\nfn main() {{ println!(\"3\") }}",
        wrong_sum()
    ));
    std::fs::remove_file(sandbox.path("sum/validator.rs")).unwrap();
    sandbox.xtask(&["judge", "sum", "group/wrong.rs", "--cases=20"]).expect(0, &["21 of 21"]);
    sandbox
        .xtask(&["judge", "sum", "one.rs"])
        .expect(1, &["another remainder", "Nothing is shrunk"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn testlib_is_found_or_asked_for() {
    if !crate::sandbox::has("g++") {
        return;
    }
    let sandbox = with_sum(
        "//- sum/singlegen.cpp\n#include \"testlib.h\"\n#include <cstdio>\nint main() { printf(\"1\\n%d\\n\", NUMBER); }\n\
         //- sum/singlegen.cpp.out\n7\n//- headers/testlib.h\n#define NUMBER 7",
    );
    let judge = |more: &[&str]| sandbox.xtask(&[&["judge", "sum", "--cases=0"], more].concat());
    judge(&[])
        .expect(0, &["1 case left out", "needs testlib.h", "MikeMirzayanov/testlib", "--include"]);
    judge(&["--include", "headers"]).expect(0, &["2 of 2"]);
    sandbox.write("third_party/testlib/testlib.h", "#define NUMBER 8");
    judge(&[]).expect(1, &["disagrees with the stored answer"]);
}
