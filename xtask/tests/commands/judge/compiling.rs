//! Compilers, their flags, and what is compiled only once.

#![cfg(unix)]

use super::with_add;
use crate::sandbox::{has, Sandbox};

const ADD_IN_C: &str = "#include <stdio.h>\n/* the rule */ #include \"op.h\"\n\
    int main(void) { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", a OP b); }";

fn with_gcc(files: &str) -> Option<Sandbox> {
    with_add(files).filter(|_| has("gcc") && has("g++"))
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_source_is_compiled_again_only_after_an_edit() {
    let Some(sandbox) = with_gcc(&format!("//- mine.c\n{ADD_IN_C}\n//- op.h\n#define OP +")) else {
        return;
    };
    sandbox.write_executable(
        "my cc",
        "#!/bin/sh\necho >> \"$(dirname \"$0\")/calls\"; exec gcc \"$@\"",
    );
    let judge = || sandbox.xtask_with("CC", "./my cc", &["judge", "add", "mine.c", "--cases=1"]);
    judge().expect(0, &["paste in op.h"]);
    let calls = sandbox.read("calls");
    judge().expect(0, &["paste in op.h"]);
    assert_eq!(sandbox.read("calls"), calls);

    sandbox.write("op.h", "#define OP -");
    judge().expect(1, &["Wrong answer"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn flags_reach_the_compiler_and_an_edited_header_reaches_the_answers() {
    let files = format!("//- mine.c\n{ADD_IN_C}\n//- lib/op.h\n\n//- add/correct.c\n{ADD_IN_C}\n//- add/op.h\n#define OP +");
    let Some(sandbox) = with_gcc(&files) else { return };
    let judge = |flags| sandbox.xtask(&["judge", "add", "mine.c", "--cases=1", "--flags", flags]);
    judge("-DOP=+").expect(1, &["Compile error", "--include DIR"]);
    judge("-Ilib -DOP=+").expect(0, &["Accepted"]);
    judge("-Ilib -DOP=-").expect(1, &["Wrong answer"]);
    sandbox.write("add/op.h", "#define OP -");
    judge("-Ilib -DOP=-").expect(0, &["Accepted"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn with_debug_a_crash_names_its_line() {
    let files =
        "//- index.cpp\n#include <vector>\nint main() {\n    return std::vector<int>(2)[2];\n}\n\
        //- sum.c\nint main(int count, char **words) {\n    return 2147483647 + count;\n}\n\
        //- sum.rs\nfn main() {\n    println!(\"{}\", usize::MAX + std::env::args().count());\n}";
    let Some(sandbox) = with_gcc(files) else { return };
    for place in ["index.cpp:3", "sum.c:2", "sum.rs:2"] {
        let (file, _) = place.split_once(':').unwrap();
        sandbox
            .xtask(&["judge", "add", file, "--debug"])
            .expect(1, &["Runtime error", &format!("It crashed at {place}")]);
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_old_compiler_gets_its_newest_standard_and_a_missing_one_is_no_compile_error() {
    let files = "//- mine.cpp\n#include <cstdio>\nint main() { puts(\"-7\"); }\n\
        //- big.cpp\n#include <boost/no/such/header.hpp>\n//- Main.java\nclass Main {}";
    let Some(sandbox) = with_gcc(files) else { return };
    sandbox.write_executable(
        "old",
        "#!/bin/sh\ncase \"$*\" in *gnu++2*|*-static*) exit 1; esac; exec g++ \"$@\"",
    );
    let judge =
        |compiler, file| sandbox.xtask_with("CXX", compiler, &["judge", "add", file, "--cases=1"]);
    judge("./old", "mine.cpp")
        .expect(0, &["does not know -std=gnu++20, so it got its newest, -std=gnu++17"]);
    judge("no-such-g++", "mine.cpp").expect(1, &["CXX is set: cannot find `no-such-g++`"]);
    judge("", "big.cpp").expect(1, &["Compile error", "install Boost"]);

    sandbox.write_executable(
        "stubs/javac",
        "#!/bin/sh\necho 'Unable to locate a Java Runtime.' >&2; exit 1",
    );
    let path = format!("{}:{}", sandbox.path("stubs").display(), std::env::var("PATH").unwrap());
    sandbox
        .xtask_with("PATH", &path, &["judge", "add", "Main.java"])
        .expect(1, &["cannot run `javac`", "Unable to locate"])
        .without(&["Compile error"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn clang_with_its_own_library_takes_what_gcc_does() {
    let source = "#include <bits/stdc++.h>\nusing namespace std;\n\
        int main() { int a, b; cin >> a >> b; cout << a + b + __gcd(4, 6) - __lg(4); }";
    let Some(sandbox) = with_add(&format!("//- mine.cpp\n{source}")).filter(|_| has("clang++"))
    else {
        return;
    };
    sandbox
        .xtask_with("CXX", "clang++ -stdlib=libc++", &["judge", "add", "mine.cpp", "--cases=2"])
        .expect(0, &["2 of 2"]);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_compiler_that_does_not_end_is_stopped() {
    let Some(sandbox) = with_add("//- mine.c\nint main(void) {}") else { return };
    sandbox.write_executable("stuck", "#!/bin/sh\nsleep 1000");
    sandbox
        .xtask_with("CC", "./stuck", &["judge", "add", "mine.c"])
        .expect(1, &["Compile error", "the compiler did not end, and was stopped"]);
}
