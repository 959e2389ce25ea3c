//! `cargo xtask test-all`

use crate::sandbox::Sandbox;

#[test]
#[ignore = "slow: runs with test-all --full"]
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
        said.stdout.starts_with("FAILED")
            && said.stdout.ends_with("\n2 passed, 4 failed\n")
            && !said.stdout.contains('\x1b'),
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
    sandbox.write("cases/mold/a.IN", "");
    sandbox
        .xtask(&["test-all", "mold", "--fixtures", "cases", "--case", "a"])
        .expect(1, &["a.IN is not used", "no fixture's name contains"]);
    sandbox.xtask(&["test-all", "mould"]).expect(2, &["the problems are lab3, mold, tomato"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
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
#[ignore = "slow: runs with test-all --full"]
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
    assert!(sizes.len() == 3 && sizes.iter().all(|size| (0.5..8.0).contains(size)), "{sizes:?}");
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_bundle_that_alone_refuses_a_comma_is_wrong() {
    let sandbox = Sandbox::with(
        "//- cases/picky/a.in\n1,2\n//- cases/picky/a.out\n3\n\
         //- crates/picky/Cargo.toml\n[package]\nname = \"picky\"\nedition = \"2021\"\n\
         //- crates/picky/src/lib.rs\npub fn main() { eprintln!(\"error: no\"); std::process::exit(1) }\n\
         //- crates/picky/src/main.rs\nfn main() { println!(\"3\") }",
    );
    sandbox
        .xtask(&["test-all", "picky", "--fixtures", "cases"])
        .expect(1, &["actual, from the bundle"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn tests_run_and_failures_lead_although_one_crate_does_not_compile() {
    let manifest = |name| {
        format!("//- crates/{name}/Cargo.toml\n[package]\nname = \"{name}\"\nedition = \"2021\"\n")
    };
    let sandbox = Sandbox::with(&format!(
        "{}//- crates/unfinished/src/main.rs\nfn mai\n{}//- crates/tested/src/main.rs\nfn main() {{}}\n\
         #[test] fn passes() {{ println!(\"skipped: nothing\"); println!(\"chatter\") }}\n#[test] fn fails() {{ panic!(\"on purpose\") }}",
        manifest("unfinished"),
        manifest("tested")
    ));
    for problem in ["mold", "tomato", "lab3"] {
        std::fs::remove_dir_all(sandbox.path("crates").join(problem)).unwrap();
    }
    // An empty gridkit keeps this a workbench, and spares the test a run of gridkit's own.
    sandbox.write("crates/gridkit/src/lib.rs", "");
    for folder in ["examples", "tests"] {
        let _ = std::fs::remove_dir_all(sandbox.path("crates/gridkit").join(folder));
    }
    sandbox.write("crates/gridkit/Cargo.toml", "[package]\nname = \"gridkit\"\nedition = \"2021\"");
    let said = sandbox
        .xtask(&["test-all"])
        .expect(
            1,
            &["could not compile `unfinished`", "on purpose", "1 test passed", "skipped: nothing"],
        )
        .without(&["running 0 tests", "chatter"]);
    assert!(said.stdout.starts_with("FAILED"), "{}", said.stdout);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn one_case_runs_alone() {
    let sandbox = Sandbox::with(include_str!("crates/moody.txt"));
    sandbox
        .xtask(&["test-all", "moody", "--fixtures", "cases", "--case", "right"])
        .expect(0, &["1 passed, 0 failed"])
        .without(&["hang", "cargo test"]);
}
