//! The command line that all problems share, tried on this one.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

const BOX: &str = "3 2\n1 0 0\n0 -1 0\n";

fn tomato(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tomato"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn summary(output: Output) -> (Option<i32>, String, String) {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_file_gives_the_answer_or_an_error_with_its_name() {
    let dir = tempfile::tempdir().unwrap();
    let run = |text| {
        fs::write(dir.path().join("상자 1.txt"), text).unwrap();
        summary(tomato(&["상자 1.txt", "--strict"]).current_dir(&dir).output().unwrap())
    };
    assert_eq!(run(BOX), (Some(0), "3\n".into(), "".into()));
    let message = "error: 상자 1.txt, line 1, column 1: the input is empty\n";
    assert_eq!(run(""), (Some(1), "".into(), message.into()));
}

#[test]
fn wrong_calls_exit_with_2() {
    let calls: [&[&str]; 9] = [
        &["--fast"],
        &["a", "b"],
        &["no-such-file"],
        &["."],
        &["--svg"],
        &["--seed", "1"],
        &["--generate", "cube"],
        &["--generate", "--size", "0"],
        &["--generate", "--strict"],
    ];
    for call in calls {
        let (code, stdout, stderr) = summary(tomato(call).output().unwrap());
        assert_eq!((code, &*stdout), (Some(2), ""), "{call:?}");
        assert!(stderr.starts_with("error: "), "{stderr}");
    }
}

#[test]
fn help_and_a_seeded_input_stay_as_they_are() {
    let stdout = |args| summary(tomato(args).output().unwrap()).1;
    insta::assert_snapshot!(stdout(&["--help"]) + &stdout(&["--generate", "--seed", "4"]));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = tomato(&[]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(BOX.as_bytes()).unwrap();
    assert_eq!(summary(child.wait_with_output().unwrap()), (Some(0), "".into(), "".into()));
}

#[test]
fn svg_replaces_only_its_own_pictures() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("box"), BOX).unwrap();
    let draw =
        |path| tomato(&["box", "--svg", path]).current_dir(&dir).output().unwrap().status.code();
    assert_eq!([draw("a.svg"), draw("a.svg"), draw("./box")], [Some(0), Some(0), Some(2)]);
    assert_eq!(fs::read_to_string(dir.path().join("box")).unwrap(), BOX);
    assert!(fs::read_to_string(dir.path().join("a.svg")).unwrap().contains("The answer is 3"));
}

#[cfg(unix)]
#[test]
fn a_paste_is_answered_without_ctrl_d_and_its_extra_rows_are_seen() {
    let paste = |text: &str| {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut keyboard = fs::File::from(terminal.master);
        keyboard.write_all(text.as_bytes()).unwrap();
        summary(tomato(&[]).stdin(terminal.slave).output().unwrap())
    };
    let (code, stdout, stderr) = paste(BOX);
    assert_eq!((code, &*stdout), (Some(0), "3\n"));
    assert!(stderr.starts_with("Paste or type a case"));
    assert!(paste(&format!("{BOX}0 0 0\n"))
        .2
        .contains("line 4, column 1: the input should have ended"));
}
