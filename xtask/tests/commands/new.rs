use crate::sandbox::Sandbox;

#[test]
fn a_new_problem_works_with_every_command() {
    let sandbox = Sandbox::new();
    sandbox.xtask(&["new", "wild-fire"]).expect(0, &["crates/wild-fire"]);
    let explain =
        ["run", "--quiet", "-p", "wild-fire", "--", "--explain", "fixtures/wild-fire/example-1.in"];
    assert_eq!(sandbox.run(env!("CARGO"), &explain).expect(0, &["The answer is 5"]).stderr, "");
    sandbox.xtask(&["test-all", "wild-fire"]).expect(0, &["2 passed, 0 failed"]);
    assert_eq!(sandbox.xtask(&["bundle", "wild-fire"]).expect(0, &["wild-fire.rs"]).stderr, "");
    sandbox.xtask(&["judge", "wild-fire", "--cases=50"]).expect(0, &["Accepted: 53 of 53"]);
}

#[test]
fn a_bare_problem_has_no_tools_to_remove() {
    let sandbox = Sandbox::new();
    sandbox.xtask(&["new", "plain", "--bare"]).expect(0, &[]);
    assert!(!sandbox.path("crates/plain/src/local.rs").exists());
    assert!(!sandbox.read("crates/plain/src/main.rs").contains("add_tools"));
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
