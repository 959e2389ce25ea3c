//! The installed `verdict`

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use crate::sandbox::{repository, target, Said, Sandbox};

#[test]
#[ignore = "slow: runs with test-all --full"]
fn one_file_judges_the_built_in_problems_and_folders() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--package=verdict"]).current_dir(repository());
    let built = target().parent().unwrap().parent().unwrap().to_path_buf();
    Said::by(cargo.env("CARGO_TARGET_DIR", &built)).expect(0, &[]);

    let sandbox = Sandbox::with("//- home/p/1.in\n1 4\n1001\n//- home/p/1.out\n1");
    let name = format!("verdict{EXE_SUFFIX}");
    std::fs::copy(built.join("debug").join(&name), sandbox.path(&name)).unwrap();
    std::fs::remove_dir_all(sandbox.path("crates")).unwrap();
    let verdict = |args: &[&str]| {
        let mut command = sandbox.command(sandbox.path(&name), args);
        Said::by(command.current_dir(sandbox.path("home")).env("VERDICT_CACHE", "cache"))
    };

    let right = include_str!("solutions/tomato.rs");
    sandbox.write("home/wrong.rs", right.replace("pop_front", "pop_back"));
    verdict(&["--version"]).expect(0, &["verdict 1."]);
    verdict(&["p", "mold"]).expect(0, &["1 of 1"]);
    verdict(&["1888", "--cases=5"]).expect(0, &["Accepted", "fixtures, 5 random"]);
    verdict(&["tomato", "wrong.rs", "--save=mine"])
        .expect(1, &["likely mistake", "cache/verdict/tomato.in"]);
    assert!(sandbox.path("home/fixtures/tomato/mine.out").exists());
}
