//! The judge as a function: a folder and sources in, a report out.

use judge::problem::Problem;
use judge::report::{Coverage, Outcome};
use judge::{Options, Solution};

use super::with_sum;

#[test]
fn each_verdict_is_a_value_in_the_report() {
    let sandbox = with_sum("");
    let right = sandbox.read("sum/correct.rs");
    let cases = [
        ("Accepted", ""),
        ("Wrong answer", r#"if input.contains("50") { print!("-") }"#),
        ("Time limit exceeded", "while !input.is_empty() {}"),
        ("Memory limit exceeded", "std::hint::black_box(vec![1u8; 40 << 20]);"),
        ("Runtime error", "assert!(input.is_empty());"),
        ("Compile error", "let"),
    ];
    let solutions = cases.map(|(verdict, statement)| {
        let file = format!("{verdict}.rs");
        sandbox.write(&file, right.replace("let numbers", &format!("{statement} let numbers")));
        Solution::file(sandbox.path(&file), None)
    });
    let options = Options {
        store: crate::sandbox::target().join("judge"),
        supervisor: env!("CARGO_BIN_EXE_xtask").into(),
        cases: Some(20),
        seed: 1,
        time_limit: Some(std::time::Duration::from_millis(500)),
        memory_limit: Some(32 << 20),
        ..Options::default()
    };
    let problem = Problem::from_folder(&sandbox.path("sum")).unwrap();
    let report = judge::judge(&problem, &solutions, &options, &|_| {}).unwrap();

    for (judged, (verdict, _)) in report.solutions.iter().zip(cases) {
        assert_eq!(judged.verdict(), verdict);
    }
    let accepted = report.solutions[0].results().unwrap();
    assert_eq!((accepted.tried.len(), accepted.coverage), (21, Coverage::Small));
    let failure = report.solutions[1].results().unwrap().failure.as_ref().unwrap();
    assert_eq!(failure.trial.case.input, b"1\n50\n");
    assert_eq!(std::fs::read(&failure.input_file).unwrap(), b"1\n50\n");
    assert_eq!(failure.expected_from, "correct.rs");
    assert!(
        matches!(&report.solutions[5].outcome, Outcome::CompileError(said) if said.contains("error.rs:3"))
    );
}
