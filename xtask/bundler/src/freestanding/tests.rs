//! Builds small solutions around gridkit's real `run`, and runs them or reads their refusal.

use std::fs;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use itertools::Itertools;

use super::{check, convert};
use crate::text::Source;

/// `run` as it is, with a scanner that only hands over the whole input.
const GRIDKIT: &str = concat!(
    "#[allow(unused_imports)]\nmod gridkit {\npub use run::run;\nmod run {\n",
    include_str!("../../../../crates/gridkit/src/run.rs"),
    "}
    pub type InputError = std::io::Error;
    pub struct Scanner(Box<dyn std::io::Read>);
    impl Scanner {
        pub fn new(source: impl std::io::Read + 'static) -> Self { Self(Box::new(source)) }
        pub fn whole<I>(&mut self, parse: impl FnOnce(&mut Self) -> I) -> I { parse(self) }
        pub fn text(&mut self) -> Result<String, InputError> { std::io::read_to_string(&mut self.0) }
    }}"
);

fn default_bundle(name: &str) -> Source {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/freestanding/tests").join(name);
    Source::of_file(&path, &fs::read_to_string(&path).unwrap())
        .then(GRIDKIT.replace("use crate::", "use crate::gridkit::"))
}

/// The judge's command. Set `JUDGE_RUSTC` to test with another compiler.
fn rustc() -> Command {
    let mut command = Command::new(std::env::var_os("JUDGE_RUSTC").unwrap_or("rustc".into()));
    command.args(["--edition", "2021", "-O"]);
    command
}

fn build(bundle: &Source, dir: &Path, flags: &[&str]) -> PathBuf {
    fs::create_dir(dir).unwrap();
    fs::write(dir.join("Main.rs"), &bundle.text).unwrap();
    let output =
        rustc().args(flags).args(["-o", "Main", "Main.rs"]).current_dir(dir).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    dir.join("Main")
}

/// Runs a program in 256 MiB of address space.
fn run(program: &Path, input: &str) -> Output {
    let script = r#"ulimit -v 262144; printf %s "$1" | "$0""#;
    Command::new("sh").args(["-c", script]).arg(program).arg(input).output().unwrap()
}

#[test]
fn a_solution_without_run_is_refused() {
    let error = convert(&"fn main() { println!(\"1\") }".into()).err().unwrap();
    assert!(error.to_string().contains("`gridkit::run`, which this solution does not call"));
}

#[test]
fn only_the_streams_of_run_are_replaced() {
    let own = format!("//! Docs.\nmod own {{ {} }}\n", super::FROM_STD);
    let text = convert(&Source::from(own).then(GRIDKIT)).unwrap().text;
    assert!(text.starts_with("//! Docs.\n\n//"));
    assert_eq!(text.matches(super::FROM_STD).count(), 1);
    assert!(text.find(super::FROM_STD).unwrap() < text.find(super::FROM_RUNTIME).unwrap());
}

/// A comment `// needs NAME` marks each line that must be refused, and no other may be.
#[test]
#[ignore = "slow: runs with test-all --full"]
fn whatever_reaches_libc_is_refused_by_name_at_its_line() {
    for name in ["common_needs.rs", "hidden_needs.rs"] {
        let bundle = convert(&default_bundle(name)).unwrap();
        let scratch = tempfile::tempdir().unwrap();
        let refusal = check(&bundle, rustc(), scratch.path()).unwrap_err().to_string();
        let text = default_bundle(name).text;
        let marks = text.lines().zip(1..).filter_map(|(line, number)| {
            Some((format!("{name}:{number}: "), line.split_once("// needs ")?.1))
        });
        for cause in refusal.lines().skip(1).zip_longest(marks) {
            let (said, (place, need)) = cause.both().expect(&refusal);
            let placed = said.contains(&place) || need.starts_with(".init");
            assert!(placed && said.contains(need), "no {place}{need} in {refusal}");
        }
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_freestanding_program_does_what_the_default_one_does() {
    let scratch = tempfile::tempdir().unwrap();
    let bundle = default_bundle("works.rs");
    let converted = convert(&bundle).unwrap();
    check(&converted, rustc(), scratch.path()).unwrap();
    let default = build(&bundle, &scratch.path().join("default"), &[]);
    let freestanding = build(&converted, &scratch.path().join("freestanding"), &[]);

    let tasks = "collections bytes vectors heap floats recursion long churn locks".split(' ');
    let statuses = tasks.map(|task| (task, 0)).chain([("exit", 7), ("panic", 101)]);
    for (task, status) in statuses {
        let (expected, found) = (run(&default, task), run(&freestanding, task));
        assert_eq!(expected.status.code(), Some(status), "{task}");
        assert_eq!(found.status.code(), Some(status), "{task}");
        assert!(found.stdout == expected.stdout, "{task} prints something else");
    }
    assert_eq!(run(&freestanding, "too much").status.code(), Some(101));

    let packed = "-Clink-arg=-Wl,-z,pack-relative-relocs";
    let packed = build(&converted, &scratch.path().join("packed"), &[packed]);
    assert!(run(&packed, "collections").stdout == run(&default, "collections").stdout);
    short_writes_lose_nothing(&freestanding, &run(&default, "long").stdout);
}

/// A write that waits for a full socket returns early when its process is stopped, and a read that
/// has a time limit fails as interrupted.
fn short_writes_lose_nothing(program: &Path, expected: &[u8]) {
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    theirs.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    let stream = || Stdio::from(OwnedFd::from(theirs.try_clone().unwrap()));
    let mut child = Command::new(program).stdin(stream()).stdout(stream()).spawn().unwrap();
    drop(theirs);
    let interrupt = || {
        let script = "sleep 0.2; kill -STOP $0; sleep 0.05; kill -CONT $0";
        let status = Command::new("sh").args(["-c", script, &child.id().to_string()]).status();
        assert!(status.unwrap().success());
    };
    interrupt();
    ours.write_all(b"long").unwrap();
    ours.shutdown(std::net::Shutdown::Write).unwrap();
    interrupt();
    let mut found = Vec::new();
    ours.read_to_end(&mut found).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(found == expected);
}
