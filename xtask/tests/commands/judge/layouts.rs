//! Problems that lack a piece, contests' packages, and repositories of solved problems.

use super::with_add;

const THREE: &str = "//- three.py\nprint(3)\n";

#[test]
fn a_friend_and_a_generator_stand_in_for_what_a_folder_lacks() {
    let Some(sandbox) = with_add(&format!("{THREE}//- empty/.keep\n")) else { return };
    let judge = |more: &[&str]| {
        sandbox.xtask(&[&["judge", "empty", "three.py", "--cases=3"], more].concat())
    };
    judge(&[]).expect(2, &["no answers and no inputs", "--against FILE", "--generator FILE"]);
    judge(&["--generator=add/generator.py"]).expect(2, &["has 1 generator, but no answers"]);
    judge(&["--generator=add/generator.py", "--against=right.py"])
        .expect(1, &["Wrong answer", "that of right.py", "either may be the wrong one"]);
}

#[test]
fn a_friends_scratch_file_is_not_its_input() {
    let friend = "import os\nprint(eval((open('input.txt') if os.path.exists('input.txt') else open(0)).read().replace(' ', '+')))";
    let Some(sandbox) = with_add(&format!("//- input.txt\n1 1\n//- friend.py\n{friend}")) else {
        return;
    };
    sandbox
        .xtask(&["judge", "add", "right.py", "--against=friend.py", "--cases=2"])
        .expect(0, &["2 of 2 came from friend.py"]);
}

#[test]
fn a_legacy_package_has_its_own_comparison_and_limits() {
    let files = "//- p/problem.yaml as saved on Windows\nvalidator_flags: float_tolerance 1e-2\nlimits:\n  memory: 999\n\
        //- p/.timelimit\n7\n//- p/data/sample/1.in\n3\n//- p/data/sample/1.ans\nThird 1.000\n\
        //- p/data/secret/strict/1.in\n1\n//- p/data/secret/strict/1.ans\nThird 0.333\n\
        //- mine.py\nprint('THIRD\\n', int(input()) / 3)";
    let Some(sandbox) = with_add(files) else { return };
    let judge = || sandbox.xtask(&["judge", "p", "mine.py"]);
    judge()
        .expect(0, &["Accepted: 2 of 2 cases passed\n", "limit 7000.0 ms", "limit 999.0 MiB"])
        .without(&["example"]);
    sandbox.write("p/data/secret/strict/testdata.yaml", "output_validator_flags: case_sensitive");
    judge().expect(1, &["Wrong answer on the test secret/strict/1"]);
    for (line, named) in [
        ("validation: custom interactive", "\"interactive\""),
        ("type: scoring", "\"scoring\""),
        ("validation: custom", "without its output validator"),
    ] {
        sandbox.write("p/problem.yaml", line);
        judge().expect(2, &[named, "cannot be judged here"]);
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_new_package_has_validators_and_derives_its_time_limit() {
    let files = r#"//- p/problem.yaml
problem_format_version: 2025-09
limits: {time_resolution: 3}
//- p/output_validator/parts.py
import sys
assert sys.argv[4:] == ["two words"]
if sum(map(int, sys.stdin.read().split())) != int(open(sys.argv[1]).read()):
    print("the parts do not add up", file=open(sys.argv[3] + "judgemessage.txt", "w"), flush=True)
    sys.exit(43)
sys.exit(42)
//- p/input_validators/range.py
exit(42 if 4 <= int(input()) <= 99 else 43)
//- p/submissions/accepted/one.py
print(1, int(input()) - 1)
//- p/data/secret/test_group.yaml
output_validator_args: [two words]
//- p/data/secret/1.in
50
//- p/data/secret/1.ans
1 49
//- p/data/invalid_input/1.in
0
//- halves.py
n = int(input()); print(n // 2, n - n // 2)
"#;
    let Some(sandbox) = with_add(&format!("{files}{THREE}")) else { return };
    sandbox.xtask(&["judge", "p", "halves.py"]).expect(0, &["1 of 1", "limit 3000.0 ms"]);
    sandbox.xtask(&["judge", "p", "three.py"]).expect(1, &["do not add up", "input\n4\n"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_package_from_polygon_has_its_limits_and_its_checker() {
    let files = r#"//- p/problem.xml
<problem><judging input-file="" output-file=""><testset><time-limit>1234</time-limit><test-count>1</test-count></testset></judging>
<assets><checker><source path="files/odd.py"/></checker></assets></problem>
//- p/files/odd.py
import sys; sys.exit(1 - int(open(sys.argv[2]).read()) % 2)
//- p/tests/01
1 1
//- p/tests/01.a
5
"#;
    let Some(sandbox) = with_add(&format!("{files}{THREE}")) else { return };
    let judge = |file| sandbox.xtask(&["judge", "p", file]);
    judge("three.py").expect(0, &["cases passed\n", "limit 1234.0 ms"]);
    judge("right.py").expect(1, &["Wrong answer on the stored input tests/01"]);
    sandbox.write("p/problem.xml", "<problem><interactor/></problem>");
    judge("three.py").expect(2, &["interactive"]);
    std::fs::remove_file(sandbox.path("p/problem.xml")).unwrap();
    judge("three.py").expect(1, &["expected\n    5"]);
}

#[test]
fn a_repository_is_judged_by_the_numbers_in_its_paths() {
    let files = "//- ac/boj/1000/input1.txt\n1 2\n//- ac/boj/1000/output1.txt\n3\n\
        //- ac/boj/1001/in/a.txt\n3 2\n//- ac/boj/1001/out/a.txt\n1";
    let Some(sandbox) = with_add(files) else { return };
    for folder in
        ["백준/1000.\u{2005}더하기", "백준/1001.\u{2005}빼기", "백준/1002", "프로그래머스/1000"]
    {
        sandbox.write(&format!("mine/{folder}/a.py"), sandbox.read("right.py"));
    }
    sandbox
        .xtask(&["judge", "mine/백준/1000.\u{2005}더하기/a.py", "--problems=ac"])
        .expect(0, &["1 of 1"]);
    let rows = [
        "Accepted, only examples",
        "Wrong answer",
        "no problem \"1002\" in ac",
        "a problem of 프로그래머스",
    ];
    sandbox
        .xtask(&["judge", "mine", "--problems=ac"])
        .expect(1, &rows)
        .expect(1, &["1 of 4 accepted, and 2 not judged"]);
}

#[test]
fn a_saved_case_belongs_to_its_own_folder() {
    let files = "//- a/p/correct.py\nprint(1)\n//- b/p/1.in\n1 2\n//- b/p/1.out\n3\n";
    let Some(sandbox) = with_add(&format!("{files}{THREE}")) else { return };
    sandbox.xtask(&["judge", "a/p", "--input=b/p/1.in", "--save=kept"]).expect(0, &["Saved"]);
    sandbox.xtask(&["judge", "a/p", "three.py"]).expect(1, &["the fixture kept"]);
    sandbox.xtask(&["judge", "b/p", "three.py"]).expect(0, &["1 of 1"]);
}
