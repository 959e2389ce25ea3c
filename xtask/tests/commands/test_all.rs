use crate::sandbox::Sandbox;

#[test]
fn every_kind_of_failure_counts() {
    let sandbox = Sandbox::with(include_str!("crates/moody.txt"));
    let said = sandbox.xtask(&["test-all", "moody", "--fixtures", "cases"]).expect(
        1,
        &[
            "WRONG",
            "expected:\n    8\n  actual, from the binary (exit code 0):\n    7",
            "CRASH",
            "HANG",
            "alone.in has no expectation",
        ],
    );
    assert!(
        said.stdout.ends_with("\n2 passed, 4 failed\n") && !said.stdout.contains('\x1b'),
        "{}",
        said.stdout
    );
}

#[test]
fn no_case_is_a_failure() {
    let sandbox = Sandbox::with("//- cases/other/a.in");
    sandbox
        .xtask(&["test-all", "--fixtures", "cases"])
        .expect(1, &["no case at all", "0 passed, 1 failed"]);
    sandbox.xtask(&["test-all", "mold", "--fixtures", "cases"]).expect(1, &["mold has no cases"]);
    sandbox.xtask(&["test-all", "mould"]).expect(2, &["the problems are lab3, mold, tomato"]);
}

#[test]
fn a_bundle_may_refuse_a_rare_form_and_a_broken_problem_stops_no_other() {
    let sandbox = Sandbox::with(
        "//- cases/tomato/commas.in\n2,1\n1,0\n//- cases/tomato/commas.out\n1\n//- cases/half/a.in\n\
         //- crates/half/Cargo.toml\n[package]\nname = \"half\"\nedition = \"2021\"\n//- crates/half/src/main.rs\nfn mai",
    );
    sandbox
        .xtask(&["test-all", "--fixtures", "cases"])
        .expect(1, &["half does not build", "refused", "1 passed, 1 failed"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_shown_is_the_solvers_own() {
    let sandbox = Sandbox::with("//- cases/mold/a.in\n1 1\n1");
    // This makes xtask itself large.
    sandbox.write("cases/mold/a.out", format!("0{}", "\n".repeat(30 << 20)));
    let said = sandbox.xtask(&["test-all", "mold", "--fixtures", "cases"]).expect(0, &[]);
    let words: Vec<&str> = said.stdout.split_whitespace().collect();
    let sizes: Vec<f64> = words
        .windows(2)
        .filter(|pair| pair[1] == "MiB")
        .map(|pair| pair[0].parse().unwrap())
        .collect();
    assert!(sizes.len() == 2 && sizes.iter().all(|size| (0.5..8.0).contains(size)), "{sizes:?}");
}
