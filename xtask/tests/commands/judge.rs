use itertools::Itertools;

use crate::sandbox::{repository, Sandbox};

const ACCEPTED: &str = "Accepted";

/// Without fixtures, the generated cases alone must catch each mistake.
fn catches_every_mistake(problem: &str, right: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("my 풀이.rs", right);
    sandbox
        .xtask(&["judge", problem, "my 풀이.rs", "--cases=100", "--time-limit=30"])
        .expect(0, &[ACCEPTED]);

    let blocks = include_str!("solutions/mistakes.txt").split("\n\n");
    let mistakes = blocks.filter_map(|block| block.strip_prefix(problem)).collect_vec();
    assert!(mistakes.len() >= 5);
    for mistake in mistakes {
        let (heading, edits) = mistake.trim().split_once('\n').unwrap();
        let (name, verdict, most_cells) =
            heading.split([':', ',']).map(str::trim).collect_tuple().unwrap();
        let edits = edits.lines().map(|edit| edit.split_once(" => ").unwrap());
        let wrong = edits.fold(right.to_string(), |code, (old, new)| {
            assert!(code.contains(old), "{name}: no {old:?}");
            code.replace(old, new)
        });
        sandbox.write("wrong.rs", wrong);
        let limit =
            if verdict.starts_with("Time") { "--time-limit=0.3" } else { "--time-limit=30" };
        sandbox
            .xtask(&["judge", problem, "wrong.rs", limit, "--save", name])
            .expect(1, &[verdict, "The seed was 1."]);

        let saved = format!("fixtures/{problem}/{name}.in");
        let cells =
            sandbox.read(&saved).split_once('\n').unwrap().1.matches(char::is_numeric).count();
        assert!(cells <= most_cells.parse().unwrap(), "{name} was shrunk to {cells} cells");
        std::fs::remove_file(sandbox.path(&saved)).unwrap();
    }
}

#[test]
fn mold_mistakes_are_caught() {
    catches_every_mistake("mold", include_str!("solutions/mold.rs"));
}

#[test]
fn tomato_mistakes_are_caught() {
    catches_every_mistake("tomato", include_str!("solutions/tomato.rs"));
}

#[test]
fn lab3_mistakes_are_caught() {
    catches_every_mistake("lab3", include_str!("solutions/lab3.rs"));
}

#[test]
fn fixtures_reach_a_solution_only_as_the_judge_would_write_them() {
    let sandbox = Sandbox::with(
        "//- fixtures/mold/spaced.in as saved on Windows\n1,4\n1 0 0 1\n//- fixtures/mold/spaced.out\n1\n\
         //- fixtures/mold/mixed.in\n1 2\n12\n//- fixtures/mold/mixed.out\nnever asked",
    );
    let right = repository().join("xtask/tests/commands/solutions/mold.rs");
    let judge = |more: &[&str]| {
        sandbox.xtask(&[&["judge", "mold", right.to_str().unwrap(), "--cases=0"], more].concat())
    };
    judge(&[]).expect(0, &["10 of 10"]);
    judge(&["--save", "spaced"]).expect(2, &["spaced.in exists already"]);
    judge(&["--save", "../up"]).expect(2, &["cannot name a fixture"]);
}

#[test]
fn a_failure_comes_with_its_explanation() {
    let sandbox = Sandbox::with("//- zero.rs\nfn main() { eprintln!(\"thinking\"); println!(\"0\") }\n//- broken.rs\nfn main() {");
    sandbox
        .xtask(&["judge", "tomato", "zero.rs"])
        .expect(1, &["input\n2 2\n", "actual\n    0", "thinking", "why\n", "The answer is"]);
    sandbox
        .xtask(&["judge", "tomato", "broken.rs"])
        .expect(1, &["Compile error", "unclosed delimiter"]);
    sandbox.xtask(&["judge", "tomato", "absent.cpp"]).expect(2, &["there is no file absent.cpp"]);
}

#[cfg(target_os = "linux")]
mod unruly {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::time::Duration;

    use nix::sys::signal::{killpg, Signal};

    use crate::sandbox::Sandbox;

    fn with_script(script: &str) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write("script", format!("#!/bin/sh\nhere=$(dirname \"$0\")\n{script}\n"));
        std::fs::set_permissions(sandbox.path("script"), PermissionsExt::from_mode(0o755)).unwrap();
        sandbox
    }

    fn eventually(holds: impl Fn() -> bool) {
        assert!((0..30_000)
            .any(|_| holds() || (std::thread::sleep(Duration::from_millis(10)), false).1));
    }

    fn children_are_gone(sandbox: &Sandbox) -> bool {
        sandbox.read("pids").lines().all(|pid| !Path::new("/proc").join(pid).exists())
    }

    #[test]
    fn each_gets_its_verdict() {
        let cases = [
            ("sleep 100", "0.2", "Time limit exceeded"),
            ("kill -SEGV $$", "30", "Runtime error"),
            ("tail /dev/zero | cat", "30", "Memory limit exceeded"),
            ("yes", "30", "flooding its output"),
        ];
        for (script, limit, verdict) in cases {
            with_script(script)
                .xtask(&["judge", "mold", "script", "--time-limit", limit])
                .expect(1, &[verdict]);
        }
    }

    #[test]
    fn children_left_behind_are_killed() {
        let sandbox = with_script("setsid sleep 1000 & echo $! >> \"$here/pids\"; echo wrong");
        sandbox.xtask(&["judge", "mold", "script"]).expect(1, &["Wrong answer"]);
        assert!(children_are_gone(&sandbox));
    }

    #[test]
    fn ctrl_c_leaves_nothing_running() {
        let sandbox = with_script("trap '' INT; setsid sleep 1000 & printf '%s\\n' $! $$ > \"$here/new\"; mv \"$here/new\" \"$here/pids\"; wait");
        let mut command = sandbox.command(
            env!("CARGO_BIN_EXE_xtask"),
            &["judge", "mold", "script", "--time-limit=1000"],
        );
        let mut judge = command.process_group(0).spawn().unwrap();
        eventually(|| sandbox.path("pids").exists());
        killpg(nix::unistd::Pid::from_raw(judge.id() as i32), Signal::SIGINT).unwrap();
        assert!(!judge.wait().unwrap().success());
        eventually(|| children_are_gone(&sandbox));
    }
}
