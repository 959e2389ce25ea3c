//! Verdicts, reports and diagnoses on the three problems.

use itertools::Itertools;

use crate::sandbox::{repository, Sandbox};

/// Without fixtures, the generated cases alone must catch each mistake.
fn catches_every_mistake(problem: &str, right: &str) {
    let sandbox = Sandbox::new().apart();
    sandbox.write("my 풀이.rs", right);
    sandbox
        .xtask(&["judge", problem, "my 풀이.rs", "--cases=100", "--time-limit=30"])
        .expect(0, &["Accepted"])
        .without(&["tuned solver"]);

    let blocks = include_str!("../solutions/mistakes.txt").split("\n\n");
    let mistakes = blocks.filter_map(|block| block.strip_prefix(problem)).collect_vec();
    assert!(mistakes.len() >= 5);
    for mistake in mistakes {
        let (heading, edits) = mistake.trim().split_once('\n').unwrap();
        let (name, verdict, most_cells, diagnosis) =
            heading.split([':', ',']).map(str::trim).collect_tuple().unwrap();
        let edits = edits.lines().map(|edit| edit.split_once(" => ").unwrap());
        let wrong = edits.fold(right.to_string(), |code, (old, new)| {
            assert!(code.contains(old), "{name}: no {old:?}");
            code.replace(old, new)
        });
        sandbox.write("wrong.rs", wrong);
        let limit =
            if verdict.starts_with("Time") { "--time-limit=0.3" } else { "--time-limit=30" };
        let said = sandbox
            .xtask(&["judge", problem, "wrong.rs", limit, "--save", name])
            .expect(1, &[verdict, "The seed was 1."]);

        let section = said.stdout.split_once("likely mistake\n").map(|(_, section)| section);
        let named = section.map_or("none", |section| section.split_once(':').unwrap().0.trim());
        assert_eq!(named, diagnosis, "{name}:\n{}", said.stdout);

        let saved = format!("fixtures/{problem}/{name}.in");
        let cells =
            sandbox.read(&saved).split_once('\n').unwrap().1.matches(char::is_numeric).count();
        assert!(cells <= most_cells.parse().unwrap(), "{name} was shrunk to {cells} cells");
        for file in [saved, format!("target/judge/{problem}.in")] {
            std::fs::remove_file(sandbox.path(&file)).unwrap();
        }
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn mold_mistakes_are_caught() {
    catches_every_mistake("mold", include_str!("../solutions/mold.rs"));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn tomato_mistakes_are_caught() {
    catches_every_mistake("tomato", include_str!("../solutions/tomato.rs"));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn lab3_mistakes_are_caught() {
    catches_every_mistake("lab3", include_str!("../solutions/lab3.rs"));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn fixtures_reach_a_solution_only_as_the_judge_would_write_them() {
    let sandbox = Sandbox::with(
        "//- fixtures/mold/spaced.in as saved on Windows\n1,4\n1 0 0 1\n//- fixtures/mold/spaced.out\n1\n\
         //- fixtures/mold/mixed.in\n1 2\n12\n//- fixtures/mold/mixed.out\nnever asked",
    )
    .apart();
    let right = repository().join("xtask/tests/commands/solutions/mold.rs");
    let judge = |more: &[&str]| {
        sandbox.xtask(&[&["judge", "mold", right.to_str().unwrap(), "--cases=0"], more].concat())
    };
    judge(&[]).expect(
        0,
        &["1 fixture, 9 full-size", "skipped       1 fixture", "mixed: outside the judge's rules"],
    );
    judge(&["--save", "spaced"]).expect(2, &["spaced.in exists already"]);
    judge(&["--save", "../up"]).expect(2, &["cannot name a fixture"]);

    sandbox.write("fixtures/mold/mixed.in", "1 2\n1O");
    judge(&[]).expect(1, &["mixed.in does not parse", "line 2, column 2"]).without(&["Accepted"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_failure_comes_with_its_explanation() {
    let sandbox = Sandbox::with("//- zero.rs\nfn main() { eprintln!(\"thinking\"); println!(\"0\") }\n//- broken.rs\nfn main() {").apart();
    sandbox
        .xtask(&["judge", "tomato", "zero.rs"])
        .expect(
            1,
            &[
                "input\n2 2\n",
                "actual\n    0",
                "thinking",
                "why\n",
                "The answer is",
                "judge/tomato.in",
            ],
        )
        .without(&["likely mistake"]);
    sandbox
        .xtask(&["judge", "tomato", "broken.rs"])
        .expect(1, &["Compile error", "unclosed delimiter", "broken.rs:1"]);
    sandbox.xtask(&["judge", "tomato", "absent.cpp"]).expect(2, &["there is no file absent.cpp"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_edited_problem_meets_no_stale_case() {
    let main = |answer: u8| {
        format!(
            "fn main() {{ match std::env::args().nth(1).as_deref() {{
                Some(\"--describe\") => println!(\"tool random\"),
                Some(\"--generate\") => println!(\"1\"),
                _ => println!(\"{answer}\"),
            }} }}"
        )
    };
    let sandbox = Sandbox::with(
        "//- crates/edited/Cargo.toml\n[package]\nname = \"edited\"\nedition = \"2021\"",
    )
    .apart();
    sandbox.write("crates/edited/src/main.rs", main(1));
    sandbox.write("one.rs", main(1));
    let judge = || sandbox.xtask(&["judge", "edited", "one.rs", "--cases=3"]);
    judge().expect(0, &["1 of 1 came from the tuned solver"]);
    sandbox.write("crates/edited/src/main.rs", main(2));
    judge().expect(1, &["expected\n    2"]);

    sandbox.write("crates/edited/src/main.rs", "fn main() { println!(\"tool random\"); panic!() }");
    judge().expect(1, &["`edited --describe` failed"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_freestanding_bundle_is_accepted() {
    let sandbox = Sandbox::new().apart();
    sandbox.xtask(&["judge", "lab3", "--freestanding", "--cases=20"]).expect(0, &["Accepted"]);
    let file = "target/bundles/lab3-freestanding.rs";
    sandbox.xtask(&["judge", "lab3", file, "--cases=20"]).expect(0, &["Accepted"]);
}
