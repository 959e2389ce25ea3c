//! A real solution in each language. A missing compiler skips its test.

use super::with_sum;
use crate::sandbox::has;

fn accepts(compiler: &str, file: &str, said: &[&str]) {
    if has(compiler) {
        let sandbox = with_sum(include_str!("../languages/sum.txt"));
        sandbox
            .xtask(&["judge", "sum", file, "--cases=2"])
            .expect(0, &["Accepted: 3 of 3"])
            .expect(0, said);
    }
}

macro_rules! languages {
    ($($test:ident: $compiler:literal, $file:literal, $said:expr;)*) => {$(
        #[test]
        #[ignore = "slow: runs with test-all --full"]
        fn $test() {
            accepts($compiler, $file, &$said);
        }
    )*};
}

languages! {
    c: "gcc", "sum.c", ["limit 1500.0 ms"];
    cpp_with_a_header: "g++", "sum.cpp", ["a real judge takes one file, so paste in lib/read.h"];
    python: "python3", "sum.py", ["limit 6500.0 ms", "limit 288.0 MiB"];
    pypy_by_its_first_line: "pypy3", "fast.py", ["limit 384.0 MiB"];
    java_as_an_ide_keeps_it: "javac", "my solution.java", ["no `package` line, and the class to be named `Main`"];
    kotlin: "kotlinc-jvm", "sum.kt", ["limit 4000.0 ms", "no `package` line"];
    javascript: "node", "sum.js", ["limit 256.0 MiB"];
    go: "go", "sum.go", ["limit 3500.0 ms"];
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_quick_start_of_java_changes_no_verdict() {
    if !has("javac") {
        return;
    }
    // The sample has two numbers, and each random case has more.
    let cases = [
        ("if (Runtime.getRuntime().totalMemory() < 900 << 20) sum = -1;", 0, "Accepted: 3 of 3"),
        ("if (count > 2) sum++;", 1, "Wrong answer on a shrunk input, after 1 passed"),
        ("if (count > 2) kept = new long[40 << 20];", 1, "Memory limit exceeded on a random case"),
    ];
    for (statement, code, verdict) in cases {
        let sandbox = with_sum(&format!(
            "//- Main.java
            public class Main {{
                static long[] kept;
                public static void main(String[] args) {{
                    java.util.Scanner in = new java.util.Scanner(System.in);
                    int count = in.nextInt(), sum = 0;
                    for (int i = 0; i < count; i++) sum += in.nextInt();
                    {statement}
                    System.out.println(sum);
                }}
            }}"
        ));
        sandbox.xtask(&["judge", "sum", "Main.java", "--cases=2"]).expect(code, &[verdict]);
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn python_is_told_what_went_wrong() {
    if !has("python3") {
        return;
    }
    let cases = [
        ("1 / 0", "File \"mine.py\", line 1"),
        ("print(", "File \"mine.py\", line 1"),
        ("import sys; sys.stdin = open('input.txt')", "reads a file in place of standard input"),
        ("import os; input(); print(os.urandom(8).hex())", "answers differently on a rerun"),
        ("while True: pass", "endless loop"),
        ("def f(): f()\nf()", "setrecursionlimit"),
        ("import time\nwhile time.process_time() < 0.7: pass", "--lang pypy"),
    ];
    for (code, told) in cases {
        let sandbox = with_sum(&format!("//- mine.py\n{code}"));
        sandbox
            .xtask(&["judge", "sum", "mine.py", "--time-limit=0.5"])
            .expect(1, &[told])
            .without(&["Main.py"]);
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
#[cfg(target_os = "linux")]
fn pages_shared_after_a_fork_count_once() {
    if has("python3") {
        // 200 MiB in each of three processes would be over Python's 288.
        let sandbox = with_sum(
            "//- forks.py\nimport os, time\nkept = b'x' * (200 << 20)\nfor _ in range(2):\n    if os.fork() == 0: time.sleep(9)\n\
             time.sleep(0.3)\nprint(3)",
        );
        sandbox.xtask(&["judge", "sum", "forks.py", "--cases=0"]).expect(0, &["Accepted"]);
    }
}
