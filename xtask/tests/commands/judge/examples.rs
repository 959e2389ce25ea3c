//! Folders that have only examples, and the ways to name a problem and a solution.

use super::{with_add, with_sum};

#[test]
#[ignore = "slow: runs with test-all --full"]
fn examples_alone_give_a_verdict_that_says_so() {
    let files = "//- p/1.in\n1 2\n//- p/1.out\n3\n//- p/test/sample-2.in\n5 7\n//- p/test/sample-2.ans\n12\n\
        //- p/3.in\n0 0\n//- three.py\nimport sys; print(3); print('thinking', file=sys.stderr)";
    let Some(sandbox) = with_add(files) else { return };
    let judge = |more: &[&str]| sandbox.xtask(&[&["judge", "p"], more].concat());
    judge(&["right.py"]).expect(
        0,
        &["2 of 2", "were all the cases", "only examples", "--generator", "3.in: it has no answer"],
    );
    judge(&["three.py"]).expect(1, &["Wrong answer on the stored input test/sample-2.in"]);
    judge(&["three.py", "--input=p/1.in"]).expect(0, &["standard error\n    thinking"]);
    judge(&["three.py", "--input=p/3.in"]).expect(1, &["no right solution to answer it"]);
    judge(&[]).expect(2, &["name a solution"]);
    sandbox.write("p/1.out", "4");
    judge(&["three.py", "--input=p/1.in"]).expect(1, &["expected\n    4"]);
    sandbox.write("p/1.out", "3");

    sandbox.write("p/1.in", "\n1 2\n");
    judge(&["right.py"]).expect(1, &["Line 1 of the input is empty"]);
    sandbox.write("p/1.ans", "4");
    judge(&["right.py"]).expect(1, &["1.ans and p/1.out differ"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn the_examples_of_two_problems_are_never_mixed() {
    let Some(sandbox) = with_add("//- p/a/1.in\n1 2\n//- p/a/1.out\n3\n//- none/1.in\n1 2") else {
        return;
    };
    sandbox.xtask(&["judge", "p", "right.py"]).expect(0, &["1 of 1"]);
    sandbox.write("p/b/1.in", "x");
    sandbox.xtask(&["judge", "p", "right.py"]).expect(2, &["name one of them"]);
    sandbox
        .xtask(&["judge", "none", "right.py"])
        .expect(2, &["none has 1 stored input, but no answers"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_number_finds_a_folder_in_a_checkout() {
    let Some(sandbox) =
        with_add("//- ac/testcase/boj/1000/1.in\n1 2\n//- ac/testcase/boj/1000/1.out\n3")
    else {
        return;
    };
    sandbox.xtask(&["judge", "1000", "right.py", "--problems=ac"]).expect(0, &["1 of 1"]);
    sandbox
        .xtask_with("JUDGE_PROBLEMS", "ac", &["judge", "1000", "right.py"])
        .expect(0, &["1 of 1"]);
    sandbox
        .xtask(&["judge", "1000", "right.py"])
        .expect(2, &["there is no problem \"1000\"", "--problems"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_crate_is_found_by_its_number_and_judged_on_a_folder() {
    let sandbox = with_sum("//- p/1.in\n2 2\n1 0\n0 0\n//- p/1.out\n2").apart();
    sandbox.xtask(&["judge", "p", "tomato"]).expect(0, &["1 of 1"]);
    sandbox.xtask(&["judge", "p", "tomato", "mold"]).expect(1, &["1 of 2 accepted"]);
    std::fs::rename(sandbox.path("p"), sandbox.path("tomato")).unwrap();
    sandbox.xtask(&["judge", "./tomato", "tomato"]).expect(0, &["1 of 1 accepted"]);
    sandbox.xtask(&["judge", "7576", "--input=tomato/1.in"]).expect(0, &["limit 1000.0 ms"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_tolerance_is_suggested_and_heeded() {
    let Some(sandbox) =
        with_add("//- p/1.in\n1\n//- p/1.out\n0.333333333\n//- third.py\nprint(0.3333333)")
    else {
        return;
    };
    let judge = |more: &[&str]| sandbox.xtask(&[&["judge", "p", "third.py"], more].concat());
    judge(&[]).expect(1, &["give it with --tolerance"]);
    judge(&["--tolerance=1e-6"]).expect(0, &["Accepted"]);
    judge(&["--tolerance=1e-9"]).expect(1, &["Wrong answer"]);
    judge(&["--tolerance=nan"]).expect(2, &["below 1"]);
    judge(&["--tolerance=1e6"]).expect(2, &["below 1"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn json_is_one_document_whatever_happens() {
    let Some(sandbox) = with_add("//- zero.py\nprint(0)\n//- broken.py\nprint(") else { return };
    let json = |code, more: &[&str]| -> serde_json::Value {
        let said = sandbox.xtask(&[&["judge", "add", "--json", "--cases=2"], more].concat());
        serde_json::from_str(&said.expect(code, &[]).stdout).unwrap()
    };
    let all = &json(1, &["right.py", "zero.py", "broken.py", "absent.py"])["solutions"];
    let verdicts = [0, 1, 2, 3].map(|index| all[index]["verdict"].as_str().unwrap());
    assert_eq!(verdicts, ["Accepted", "Wrong answer", "Compile error", "not judged"]);
    assert_eq!(all[0]["passed"], 2);

    let failure = &json(1, &["zero.py", "--save=kept"])["solutions"][0]["failure"];
    assert_eq!(
        [&failure["input"], &failure["expected"], &failure["actual"]],
        ["0 -7\n", "-7\n", "0\n"]
    );
    assert_eq!(json(2, &["absent.py"])["error"], "there is no file absent.py");
}
