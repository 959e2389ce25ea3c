//! A solution is never blamed for the problem's fault or the machine's, and no case is lost in silence.

use super::with_add;
use crate::sandbox::has;

const EXAMPLE: &str = "//- p/1.in\n1 2\n//- p/1.out\n3\n//- three.py\nprint(3)\n";

#[test]
fn every_case_is_found_and_no_backup_is_one() {
    let files = format!(
        "{EXAMPLE}//- p/1.in~\n1 2\n//- p/1.out~\n4\n//- p/2.in.bak\n1\n//- p/2.out.bak\n5"
    );
    let Some(sandbox) = with_add(&files) else { return };
    let judge = || sandbox.xtask(&["judge", "p", "three.py"]);
    judge().expect(0, &["Accepted: 1 of 1 cases passed, but only examples were tried"]);
    sandbox.write("elsewhere/2.IN", "2 2");
    sandbox.write("elsewhere/2.OUT", "4");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../elsewhere", sandbox.path("p/Tests")).unwrap();
        judge().expect(1, &["Wrong answer on the stored input Tests/2.IN"]);
        std::fs::remove_dir_all(sandbox.path("elsewhere")).unwrap();
        judge().expect(1, &["p/Tests"]).without(&["Accepted"]);
    }
}

#[test]
fn only_a_validator_that_works_overrules_a_stored_case() {
    let Some(sandbox) = with_add(&format!("{EXAMPLE}//- p/2.in\n2 2\n//- p/2.out\n4")) else {
        return;
    };
    let cases = [
        ("assert '1' in input()", 0, "1 case left out"),
        ("exit('Usage')", 1, "Wrong answer"),
        ("print 1", 1, "Wrong answer"),
    ];
    for (validator, code, said) in cases {
        sandbox.write("p/validator.py", validator);
        sandbox.xtask(&["judge", "p", "three.py"]).expect(code, &[said]);
    }
}

#[test]
fn python_runs_as_it_did_at_the_judge() {
    let Some(sandbox) = with_add(EXAMPLE) else { return };
    sandbox.write("mine.py", b"# coding test \xB9\xAE\xC1\xA6\nprint(len(str(10**5000)) - 4998)");
    sandbox.xtask(&["judge", "p", "mine.py"]).expect(0, &["Accepted"]);
    sandbox.write("p/1.out", "3\u{A0}");
    sandbox.xtask(&["judge", "p", "mine.py"]).expect(1, &["no-break space"]);
}

#[test]
fn a_forked_python_changes_no_verdict() {
    let Some(sandbox) = with_add("") else { return };
    let cases = [
        ("open(1, 'w').write(str(sum(map(int, open(0).read().split())))); exit()", "Accepted: 4 of 4"),
        ("import threading; threading.Timer(0.01, print, [eval(input().replace(' ', '+'))]).start()", "Accepted: 4 of 4"),
        ("import atexit; print(eval(input().replace(' ', '+'))); atexit.register(print, 1)", "Wrong answer"),
        ("print(eval(input().replace(' ', '+'))); exit(3)", "Runtime error"),
    ];
    for (source, verdict) in cases {
        sandbox.write("mine.py", source);
        let code = i32::from(!verdict.starts_with("Accepted"));
        sandbox.xtask(&["judge", "add", "mine.py", "--cases=4"]).expect(code, &[verdict]);
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn the_next_right_solution_answers_and_one_that_cannot_run_is_named() {
    let Some(sandbox) =
        with_add(&format!("{EXAMPLE}//- add/correct.a.py\nprint(\n//- p/correct.cs\nclass A {{}}"))
    else {
        return;
    };
    sandbox
        .xtask(&["judge", "add", "right.py", "--cases=3"])
        .expect(0, &["3 of 3", "only small cases"]);
    sandbox.xtask(&["judge", "add", "three.py"]).expect(1, &["Wrong answer", "is from correct.py"]);
    sandbox
        .xtask(&["judge", "p", "right.py"])
        .expect(0, &["correct.cs is in a language that cannot be built"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_stray_index_that_does_no_harm_saves_no_wrong_solution() {
    let files = "//- add/1.in\n1 2\n//- add/1.out\n3\n//- add/correct.c\n#include <stdio.h>\nint table[4], spare[99];\n\
        int main(void) { int a, b; scanf(\"%d%d\", &a, &b); volatile int unused = table[b < 0 ? 4 : 0]; printf(\"%d\", a + b); }";
    let Some(sandbox) = with_add(&format!("{EXAMPLE}{files}")).filter(|_| has("gcc")) else {
        return;
    };
    sandbox
        .xtask(&["judge", "add", "three.py", "--cases=3"])
        .expect(1, &["Wrong answer on a random case"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_illegal_case_is_noticed_when_a_solution_fails_on_it() {
    let files = "//- add/generator.py\nimport sys; n = int(sys.argv[1]) % 1000; print(n, -1 if n == 120 else 1)\n\
        //- add/validator.py\nassert '-' not in input()\n//- unsigned.py\nprint(eval(input().replace('-', '').replace(' ', '+')))";
    let Some(sandbox) = with_add(files) else { return };
    sandbox
        .xtask(&["judge", "add", "unsigned.py", "--cases=130"])
        .expect(0, &["129 of 129", "1 case left out", "illegal"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_program_finds_the_files_beside_it() {
    let files = r#"//- add/words.txt
1 2
//- add/generator.py
import pathlib; print((pathlib.Path(__file__).parent / "words.txt").read_text().strip())
//- lib/add.js
module.exports = text => eval(text.replace(" ", "+"));
//- mine/mine.js
const name = process.platform === "linux" ? "dev/stdin" : "input.txt";
console.log(require("../lib/add")(require("fs").readFileSync(name, "utf8")));
//- three.py
print(3)"#;
    let Some(sandbox) = with_add(files).filter(|_| has("node")) else { return };
    let judge = |file| sandbox.xtask(&["judge", "add", file, "--cases=1"]);
    judge("mine/mine.js").expect(0, &["paste in lib/add.js"]);
    judge("three.py").expect(0, &["Accepted"]);
    sandbox.write("add/words.txt", "2 2");
    judge("three.py").expect(1, &["Wrong answer"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_idle_runtime_is_not_the_solutions_memory() {
    let files = "//- p/metadata.yaml\nmemoryLimitMb: 4\n//- idle.js\nconsole.log(3)\n\
        //- greedy.js\nconsole.log(new Float64Array(2e7).fill(3)[7])\n\
        //- Main.java\npublic class Main { public static void main(String[] args) { System.out.println(3); } }";
    let Some(sandbox) =
        with_add(&format!("{EXAMPLE}{files}")).filter(|_| has("node") && has("javac"))
    else {
        return;
    };
    sandbox.xtask(&["judge", "p", "idle.js", "Main.java"]).expect(0, &["2 of 2 accepted"]);
    sandbox.xtask(&["judge", "p", "greedy.js"]).expect(1, &["Memory limit exceeded"]);
    sandbox
        .xtask(&["judge", "p", "greedy.js", "--memory-limit=256"])
        .expect(0, &["limit 256.0 MiB"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
#[cfg(unix)]
fn a_stated_limit_has_a_margin_and_all_threads_count() {
    let burn = |threads: u32, seconds: f64| {
        format!(
        "#include <ctime>\n#include <cstdio>\n#include <thread>\nint main() {{ auto burn = [] {{ while (clock() < {seconds} * CLOCKS_PER_SEC); }};\n\
         std::thread other([&] {{ if ({threads} > 1) burn(); }}); burn(); other.join(); puts(\"3\"); }}")
    };
    let Some(sandbox) =
        with_add(&format!("{EXAMPLE}//- p/metadata.yaml\ntimeLimitMs: 500")).filter(|_| has("g++"))
    else {
        return;
    };
    let judge = |more: &[&str]| {
        sandbox.xtask(&[&["judge", "p", "mine.cpp", "--flags=-pthread"], more].concat())
    };
    sandbox.write("mine.cpp", burn(1, 0.6));
    judge(&[]).expect(0, &["times the time limit here"]);
    judge(&["--time-limit=0.5"]).expect(1, &["Time limit exceeded"]);
    sandbox.write("mine.cpp", burn(2, 0.9));
    judge(&[]).expect(1, &["Time limit exceeded"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
#[cfg(target_os = "linux")]
fn reads_and_writes_cost_what_they_did_at_baekjoon() {
    let files = r#"//- p/metadata.yaml
timeLimitMs: 1000
externalLink: https://www.acmicpc.net/problem/1
//- flushing.cpp
#include <iostream>
int main() { for (int n; std::cin >> n;) std::cout << n << std::endl; }
//- buffered.cpp
#include <cstdio>
int main() { for (int n; scanf("%d", &n) > 0;) printf("%d\n", n); }
//- asking.py
print(*[input() for _ in range(150_000)], sep="\n")
//- reading.py
for line in open(0): print(int(line))"#;
    let Some(sandbox) = with_add(files).filter(|_| has("g++")) else { return };
    sandbox.write("p/1.in", "7\n".repeat(150_000));
    sandbox.write("p/1.out", "7\n".repeat(150_000));
    let judge = |more: &[&str]| {
        sandbox.xtask_with("PYTHONUNBUFFERED", "1", &[&["judge", "p"], more].concat())
    };
    judge(&["flushing.cpp"]).expect(1, &["Time limit exceeded", "but its 150", "`endl`"]);
    judge(&["asking.py"]).expect(1, &["Time limit exceeded", "sys.stdin.readline"]);
    judge(&["buffered.cpp", "reading.py"]).expect(0, &["2 of 2 accepted"]);
    judge(&["asking.py", "--time-limit=5"]).expect(0, &["Accepted"]);

    // An input on which an accepted solution would have failed too was not Baekjoon's.
    sandbox.write("p/correct.py", sandbox.read("asking.py"));
    judge(&["asking.py"]).expect(1, &["correct.py too reads and writes"]).without(&["Time limit"]);
    sandbox.write("p/metadata.yaml", "timeLimitMs: 1000");
    judge(&["asking.py"]).expect(0, &["Accepted"]);
}
