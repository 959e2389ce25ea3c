//! Builds every case with cargo and as a bundle, and compares what the two print.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use cargo_metadata::Edition;
use itertools::Itertools;

use super::case::{self, cases, Case, Outcome, SETS};
use crate::check::compile::Compiler;
use crate::package::cargo::Program;
use crate::package::Crate;
use crate::pipeline::{bundle, Bundle, Form};
use crate::process;

/// Crates that need manifests of their own.
const WORKSPACES: [&str; 3] = [
    include_str!("workspaces/cargo.txt"),
    include_str!("workspaces/itertools.txt"),
    include_str!("workspaces/libraries.txt"),
];

/// One workspace with all cases. It stays in `target`, so that cargo builds each only once.
static WORKSPACE: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = std::env::current_exe().unwrap().ancestors().nth(3).unwrap().to_owned();
    let root = target.join("tmp/bundler 작업");
    let mut members = vec!["crates/*".to_string()];
    for case in SETS.iter().flat_map(|(_, set)| cases(set)) {
        let crates = case.write(&root.join("cases").join(case.name));
        crates.iter().for_each(|krate| write_manifest(krate, &crates));
        members.push(format!("cases/{}/main", case.name));
    }
    for file in WORKSPACES.into_iter().flat_map(case::files) {
        case::write(&root.join(&file.name), file.text);
    }
    let manifest =
        format!("[workspace]\nresolver = \"2\"\nmembers = {members:?}\nexclude = [\"vendor\"]\n");
    case::write(&root.join("Cargo.toml"), &manifest);
    std::fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../Cargo.lock"),
        root.join("Cargo.lock"),
    )
    .unwrap();
    std::fs::create_dir_all(root.join("bundles")).unwrap();
    root
});

fn write_manifest(krate: &Crate, crates: &[Crate]) {
    let Crate { package, version, edition, features, .. } = krate;
    let mut manifest =
        format!("[package]\nname = {package:?}\nversion = {version:?}\nedition = \"{edition}\"\n");
    if !krate.is_solution {
        let name = &krate.variables["CARGO_CRATE_NAME"];
        manifest += &format!("[lib]\nname = {name:?}\nproc-macro = {}\n", krate.is_proc_macro);
    }
    manifest += &format!("[features]\ndefault = {features:?}\n");
    manifest.extend(features.iter().map(|feature| format!("{feature} = []\n")));
    manifest += "[dependencies]\n";
    for used in &krate.dependencies {
        let name = &used.name;
        let package = &crates[used.index].package;
        manifest += &format!("{name} = {{ path = \"../{name}\", package = {package:?} }}\n");
    }
    case::write(&krate.dir.join("Cargo.toml"), &manifest);
    if krate.has_build_script {
        case::write(&krate.dir.join("build.rs"), "fn main() {}");
    }
}

/// The bundle of the package in `dir`, and what it prints.
fn bundle_and_run(dir: &Path, binary: &str, edition: Edition) -> anyhow::Result<(Bundle, String)> {
    let program = Program { manifest: &dir.join("Cargo.toml"), binary };
    let executable =
        WORKSPACE.join(format!("bundles/{binary}-{edition}{}", std::env::consts::EXE_SUFFIX));
    let made =
        bundle(program, Form::Portable, &Compiler { edition, ..Compiler::default() }, &executable)?;
    let printed = process::run(&mut Command::new(executable))?.stdout;
    Ok((made, String::from_utf8(printed)?))
}

fn cargo_run(dir: &Path) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--target-dir"]).arg(WORKSPACE.join("target")).current_dir(dir);
    let printed = process::stdout(&mut cargo).unwrap();
    assert!(printed.contains('\n'), "{} prints nothing", dir.display());
    printed
}

/// Checks that a bundle prints what cargo's build does, without a warning or `unreached` code.
fn same_as_cargo(dir: &Path, binary: &str, edition: Edition) -> String {
    let expected = cargo_run(dir);
    let (made, printed) = bundle_and_run(dir, binary, edition).unwrap();
    assert_eq!(made.warnings, [], "{binary}");
    assert_eq!(printed, expected, "{binary}");
    assert!(!made.text.to_lowercase().contains("unreached"), "{}", made.text);
    made.text
}

fn case_dir(name: &str) -> PathBuf {
    WORKSPACE.join("cases").join(name).join("main")
}

fn crate_dir(name: &str) -> PathBuf {
    WORKSPACE.join("crates").join(name)
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn each_case_is_the_same_or_says_why_not() {
    let all = SETS.iter().flat_map(|(_, set)| cases(set));
    let failed = all.filter(|case| std::panic::catch_unwind(|| check(case)).is_err());
    assert_eq!(failed.map(|case| case.name).join(" "), "");
}

fn check(case: &Case) {
    let dir = case_dir(case.name);
    let attempt = || bundle_and_run(&dir, case.name, Edition::E2021);
    let (said, expected) = match case.outcome {
        Outcome::Same => return drop(same_as_cargo(&dir, case.name, Edition::E2021)),
        Outcome::Warns(text) => (attempt().unwrap().0.warnings.iter().join("\n"), text),
        Outcome::Refused(_) => return,
        Outcome::Fails(text) => (format!("{:#}", attempt().err().expect(case.name)), text),
    };
    assert!(said.replace('\\', "/").contains(expected), "{}: {said}", case.name);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_judge_of_edition_2024_gets_its_own_checks() {
    same_as_cargo(&case_dir("borrow-in-2024"), "borrow-in-2024", Edition::E2024);
    // The solution does not compile in the edition that its library is checked in.
    let (made, _) = bundle_and_run(&case_dir("let-chain"), "let-chain", Edition::E2024).unwrap();
    let said = made.warnings.iter().join("\n").replace('\\', "/");
    assert!(said.contains("kit/src/lib.rs:3: this is written for edition 2021"), "{said}");
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_unpruned_bundle_stands_in_for_one_that_does_not_compile() {
    let (made, printed) =
        bundle_and_run(&case_dir("fallback"), "fallback", Edition::E2024).unwrap();
    assert_eq!(printed, cargo_run(&case_dir("fallback")));
    assert!(made.text.contains("fn never_called"));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn a_library_with_a_main_is_the_solution() {
    same_as_cargo(&crate_dir("library-main"), "library-main", Edition::E2021);
    let (made, printed) =
        bundle_and_run(&crate_dir("two-mains"), "two-mains", Edition::E2021).unwrap();
    assert_eq!(printed, "library\n");
    assert!(made.warnings[0].to_string().contains("lib.rs:1: the bundle starts at this `main`"));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn libraries_keep_their_names_features_and_macros() {
    same_as_cargo(&crate_dir("libraries"), "libraries", Edition::E2021);
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn itertools_is_inlined_with_its_licence_and_squeezed_to_fit() {
    let text = same_as_cargo(&crate_dir("choices"), "choices", Edition::E2021);
    assert!(
        text.len() <= crate::SIZE_LIMIT && text.contains("pub mod itertools {#["),
        "{} bytes",
        text.len()
    );
    assert!(text.find("fn main()") < text.find("pub mod itertools"), "the solution comes first");
    assert!(text.contains("Permission is hereby granted") && !text.contains("fn kmerge"));
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn binaries_features_and_platforms_are_those_of_cargo() {
    same_as_cargo(&crate_dir("default-run"), "solve", Edition::E2021);
    same_as_cargo(&crate_dir("host-features"), "host-features", Edition::E2021);

    let text =
        same_as_cargo(&crate_dir("windows-dependency"), "windows-dependency", Edition::E2021);
    assert!(text.contains("#[cfg(windows)]\npub mod console_mode {"), "{text}");
    assert!(text.contains("#[cfg(unix)]\npub mod word {"), "{text}");
    assert!(text.contains("crate::console_mode::mode()"), "{text}");

    let (made, _) =
        bundle_and_run(&crate_dir("windows-macro"), "windows-macro", Edition::E2021).unwrap();
    let said = made.warnings.iter().join("\n");
    assert!(said.contains("main.rs:3: the bundle will not compile on the platform"), "{said}");
}
