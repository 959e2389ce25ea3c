//! Programs that sleep, crash, flood, fork and leave things behind.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::time::Duration;

use nix::sys::signal::{kill, killpg, Signal};

use super::with_sum;
use crate::sandbox::{Said, Sandbox};

/// The end of a script that solves `sum`.
const SOLVE: &str = "read count; read list; echo $(( $(echo $list | tr ' ' +) ))";

fn with_script(script: &str) -> Sandbox {
    let sandbox = with_sum("");
    sandbox.write_executable("script", &format!("#!/bin/sh\nhere=$(dirname \"$0\")\n{script}\n"));
    sandbox
}

fn judge(sandbox: &Sandbox, more: &[&str]) -> Said {
    sandbox.xtask(&[&["judge", "sum", "script", "--jobs=1"], more].concat())
}

fn eventually(holds: impl Fn() -> bool) {
    let sleep = |_| std::thread::sleep(Duration::from_millis(10));
    assert!((0..30_000).map(sleep).any(|()| holds()));
}

fn children_are_gone(sandbox: &Sandbox) -> bool {
    sandbox.read("pids").lines().all(|pid| !Path::new("/proc").join(pid).exists())
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn each_gets_its_verdict() {
    let cases = [
        ("sleep 100", "0.2", ["Time limit exceeded", "it sleeps or waits"]),
        ("while :; do :; done", "0.2", ["Time limit exceeded", "times the limit"]),
        ("kill -SEGV $$", "30", ["Runtime error", "SIGSEGV"]),
        ("tail /dev/zero | cat", "30", ["Memory limit exceeded", "out of memory"]),
        ("yes", "30", ["Wrong answer", "flooding its output"]),
        ("echo 3 > output.txt", "30", ["Wrong answer", "writes the file output.txt"]),
    ];
    for (script, limit, said) in cases {
        judge(&with_script(script), &["--time-limit", limit, "--input=sum/sample_1.in"])
            .expect(1, &said);
    }
}

#[test]
fn waiting_and_logging_are_free_and_each_case_has_an_empty_folder() {
    let sandbox = with_script(&format!(
        "sleep 0.6; head -c 2000000 /dev/zero >&2; ls -A; touch left; {SOLVE}"
    ));
    judge(&sandbox, &["--cases=1", "--time-limit=0.5"]).expect(0, &["Accepted", "of CPU time"]);
}

#[test]
fn no_shell_runs_a_command_or_a_file_without_a_first_line() {
    let sandbox = with_script(SOLVE);
    let run = |command: &str| sandbox.xtask(&["judge", "sum", "--cases=1", "--run", command]);
    run("sh 'script'").expect(0, &["Accepted"]);
    run("echo $((1+2)); true").expect(1, &["actual\n    $((1+2)); true"]);

    sandbox.write_executable("script", SOLVE);
    judge(&sandbox, &[]).expect(2, &["does not begin with a `#!` line"]);
    sandbox.write_executable("script", "#!/no/such/interpreter\n");
    judge(&sandbox, &[]).expect(1, &["The program cannot start"]).without(&["shrunk"]);
}

#[test]
fn children_left_behind_are_killed() {
    let sandbox = with_script("setsid sleep 1000 & echo $! >> \"$here/pids\"; echo wrong");
    judge(&sandbox, &[]).expect(1, &["Wrong answer"]);
    assert!(children_are_gone(&sandbox));
}

#[test]
fn a_second_run_has_its_own_input_file_and_ctrl_c_leaves_nothing_running() {
    let sandbox = with_script("trap '' INT; setsid sleep 1000 & printf '%s\\n' $! $$ > \"$here/new\"; mv \"$here/new\" \"$here/pids\"; wait");
    let args = ["judge", "sum", "script", "--time-limit=1000", "--jobs=1"];
    let mut first =
        sandbox.command(env!("CARGO_BIN_EXE_xtask"), &args).process_group(0).spawn().unwrap();
    eventually(|| sandbox.path("pids").exists());
    let second = sandbox.xtask(&["judge", "sum", "--run", "true"]);

    // Ctrl-C ends the group as abruptly, but a test that runs in the background ignores SIGINT.
    killpg(nix::unistd::Pid::from_raw(first.id() as i32), Signal::SIGKILL).unwrap();
    assert!(!first.wait().unwrap().success());
    eventually(|| children_are_gone(&sandbox));
    second.expect(1, &[".2.in"]);
}

#[test]
fn sigterm_leaves_no_compiler_and_no_temporary_folder() {
    let sandbox = with_script("pwd > \"$here/draft\"; echo $$ > \"$here/new\"; mv \"$here/new\" \"$here/pids\"; sleep 1000");
    sandbox.write("mine.c", "");
    sandbox.write("tmp/kept", "");
    let mut command = sandbox.command(env!("CARGO_BIN_EXE_xtask"), &["judge", "sum", "mine.c"]);
    let mut judge =
        command.env("CC", "./script").env("TMPDIR", sandbox.path("tmp")).spawn().unwrap();
    eventually(|| sandbox.path("pids").exists());

    kill(nix::unistd::Pid::from_raw(judge.id() as i32), Signal::SIGTERM).unwrap();
    assert!(!judge.wait().unwrap().success());
    eventually(|| children_are_gone(&sandbox));
    eventually(|| sandbox.path("tmp").read_dir().unwrap().count() == 1);
    assert!(!Path::new(sandbox.read("draft").trim_end()).exists());
}
