//! `cargo xtask new`, as a user runs it.

use crate::sandbox::{Said, Sandbox};

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_new_problem_works_with_every_command() {
    let sandbox = Sandbox::new();
    sandbox.xtask(&["new", "wild-fire"]).expect(0, &["crates/wild-fire"]);
    let explain =
        ["run", "--quiet", "-p", "wild-fire", "--", "--explain", "fixtures/wild-fire/example-1.in"];
    assert_eq!(sandbox.run(env!("CARGO"), &explain).expect(0, &["The answer is 5"]).stderr, "");
    sandbox.xtask(&["test-all", "wild-fire"]).expect(0, &["2 passed, 0 failed"]);
    assert_eq!(sandbox.xtask(&["bundle", "wild-fire"]).expect(0, &["wild-fire.rs"]).stderr, "");
    let judged = sandbox.xtask(&["judge", "wild-fire", "--cases=50"]);
    judged.expect(0, &["Accepted: ", "2 fixtures, ", " random, 1 full-size"]);
}

#[test]
fn a_bare_problem_has_no_tools_to_remove() {
    let sandbox = Sandbox::new();
    sandbox.xtask(&["new", "plain", "--bare"]).expect(0, &[]);
    assert!(!sandbox.path("crates/plain/src/local.rs").exists());
    assert!(!sandbox.read("crates/plain/src/main.rs").contains("add_tools"));
    let manifest = sandbox.read("crates/plain/Cargo.toml");
    assert!(manifest.contains("dependencies]\ngridkit.workspace = true\n\n[lints]"), "{manifest}");
}

#[test]
fn a_bad_name_or_file_changes_nothing() {
    let sandbox = Sandbox::with("//- fixtures/kept/a.in\n1\n//- bad.json\n{\"name\": \"A\"}");
    for name in [
        "",
        "2178",
        "Maze",
        "../up",
        "a b",
        "곰팡이",
        "fn",
        "std",
        "local",
        "mold",
        "gridkit",
        "itertools",
        "kept",
    ] {
        sandbox.xtask(&["new", name]).expect(2, &["error: "]);
    }
    sandbox.xtask(&["new", "fine", "--from", "bad.json"]).expect(1, &["missing field `tests`"]);
    let entries = |dir| std::fs::read_dir(sandbox.path(dir)).unwrap().count();
    assert_eq!((entries("crates"), entries("fixtures"), entries("fixtures/kept")), (4, 1, 1));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_imported_problem_needs_only_a_parser_and_a_solver() {
    let sandbox = Sandbox::with(
        r#"//- problem.json as saved on Windows
{"name": "A \"+\" B\n[x] 더하기", "url": "https://example.com/a?b=\\", "timeLimit": 1500, "memoryLimit": 64, "interactive": false,
 "tests": [{"input": "1 2\n", "output": "3\n-1\n"}, {"input": "5 5\n", "output": "10\n0\n"}]}"#,
    );
    sandbox.xtask(&["new", "sums", "--from", "problem.json"]).expect(0, &[]);
    sandbox.write(
        "crates/sums/src/lib.rs",
        r#"pub fn parse(scanner: &mut gridkit::Scanner) -> Result<[i32; 2], gridkit::InputError> { scanner.numbers([("A", 0..=9), ("B", 0..=9)]) }
           pub fn solve([a, b]: [i32; 2]) -> String { format!("{}\n{}", a + b, a - b) }
           pub fn main() { gridkit::run(parse, solve) }"#,
    );
    let expected = ["Accepted: 2 of 2", "limit 1500.0 ms", "limit 64.0 MiB", "add `.random(...)`"];
    sandbox.xtask(&["judge", "sums"]).expect(0, &expected);
    sandbox.xtask(&["bench", "sums"]).expect(1, &["add `.shapes(...)`"]);
    let sums = crate::sandbox::target().join("release/sums");
    sandbox.run(&sums, &["--explain"]).expect(2, &["add `.explain(...)`"]);
    sandbox.run(&sums, &["--help"]).expect(0, &["A \"+\" B [x] 더하기"]);
}

#[test]
fn a_name_that_is_taken_on_any_platform_is_refused() {
    let sandbox = Sandbox::with(
        r#"//- crates/other/Cargo.toml
package = { name = "other", edition = "2021" }
//- crates/other/src/bin/helper.rs
fn main() {}"#,
    );
    for name in ["windows-sys", "windows_sys", "anstyle-wincon", "helper"] {
        sandbox.xtask(&["new", name]).expect(2, &["already has or uses a crate"]);
    }
}

/// Imports a problem called `name` whose JSON has these fields too.
fn import(sandbox: &Sandbox, name: &str, fields: &str) -> Said {
    sandbox.write("problem.json", format!(r#"{{"name": "A", {fields}}}"#));
    sandbox.xtask(&["new", name, "--from", "problem.json"])
}

#[test]
fn an_import_warns_of_what_no_command_can_judge() {
    let sandbox = Sandbox::new();
    let usual = r#""timeLimit": 1, "memoryLimit": 1, "tests": [{"input": "1", "output": ""}]"#;
    let import = |name, fields| import(&sandbox, name, &format!("{usual}, {fields}"));
    let streams =
        r#""interactive": false, "input": {"type": "stdin"}, "output": {"type": "stdout"}"#;
    import("plain", streams).expect(0, &["Its examples fail"]).without(&["warning"]);
    import("talks", r#""interactive": true"#).expect(0, &["warning: this problem is interactive"]);
    let files = r#""input": {"type": "regex", "pattern": "a.*"}, "output": {"type": "file", "fileName": "a\u001b.out"}"#;
    import("stored", files)
        .expect(0, &[r#"input is in a file whose name matches "a.*""#, "output goes to the file"])
        .without(&["\x1b", "interactive"]);
}

#[test]
fn an_import_without_limits_or_examples_says_so() {
    let sandbox = Sandbox::new();
    for (name, fields) in [
        ("zero", r#""timeLimit": 0, "memoryLimit": 0.0, "tests": []"#),
        ("null", r#""timeLimit": null, "tests": [{"input": "\n", "output": ""}]"#),
    ] {
        import(&sandbox, name, fields)
            .expect(0, &["gets 2000 ms", "gets 256 MiB", "without a case"])
            .without(&["example"]);
        let manifest = sandbox.read(&format!("crates/{name}/Cargo.toml"));
        assert!(manifest.ends_with("time-limit-ms = 2000\nmemory-limit-mb = 256\n"), "{manifest}");
        assert_eq!(sandbox.path(&format!("fixtures/{name}")).read_dir().unwrap().count(), 0);
    }
    import(&sandbox, "minus", r#""timeLimit": -1, "tests": []"#).expect(1, &["timeLimit is -1"]);
}
