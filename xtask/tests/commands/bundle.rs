//! The command itself. What goes into a bundle is tested in the bundler.

use crate::sandbox::{repository, target, Sandbox};

#[test]
#[ignore = "slow: runs with test-all --full"]
fn the_problems_bundle_alike_everywhere_and_in_both_editions() {
    let [here, there] = [Sandbox::new(), Sandbox::new()];
    for name in ["mold", "tomato", "lab3"] {
        let bundle = here.xtask(&["bundle", name, "--stdout"]).expect(0, &["//! Baekjoon"]);
        assert_eq!(bundle.stderr, "");
        assert!(!bundle.stdout.contains(repository().to_str().unwrap()));
        let other = there.xtask(&["bundle", name, "--stdout", "--edition", "2024"]);
        assert_eq!(other.stderr, "");
        assert_eq!(other.stdout, bundle.stdout);
    }
    if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        let newer = there.xtask(&["bundle", "mold", "--freestanding", "--edition", "2024"]);
        assert_eq!(newer.expect(0, &["mold-freestanding.rs"]).stderr, "");
    }
}

#[test]
#[ignore = "slow: runs with test-all --full"]
fn an_edit_is_bundled_and_a_refusal_leaves_the_earlier_bundle() {
    let sandbox = Sandbox::new();
    let manifest = "[package]\nname = \"edited\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
    sandbox.write("crates/edited/Cargo.toml", manifest);
    let edit = |code: &str| {
        sandbox.write("crates/edited/src/main.rs", format!("fn main() {{\n{code}\n}}\n"))
    };
    let bundle = || std::fs::read_to_string(target().join("bundles/edited.rs")).unwrap();
    let printed = || sandbox.run(target().join("bundles/build/edited"), &[]).stdout;

    for number in ["1", "2"] {
        edit(&format!("let unused = 0; print!(\"{number}\");"));
        // The second run has nothing to do, but must warn again.
        for _ in 0..2 {
            sandbox.xtask(&["bundle", "edited"]).expect(0, &["edited.rs", "unused variable"]);
            assert_eq!(printed(), number);
        }
    }

    let earlier = bundle();
    edit("let _: u8 = \"text\";");
    sandbox.xtask(&["bundle", "edited"]).expect(1, &["edited/src/main.rs:2: error[E0308]"]);
    assert_eq!(bundle(), earlier);
    assert_eq!(printed(), "2");

    edit(&format!("println!(\"{}\");", "x".repeat(70_000)));
    sandbox.xtask(&["bundle", "edited"]).expect(0, &["many judges stop at 64 KiB"]);
    sandbox.xtask(&["bundle", "edited", "--freestanding"]).expect(1, &["a freestanding bundle"]);
    sandbox.xtask(&["bundle", "edited", "--edition", "2022"]).expect(2, &["2021, 2024"]);
    let missing = ["bundle", "edited", "--rustc", "no-such-rustc"];
    sandbox.xtask(&missing).expect(1, &["cannot run `no-such-rustc`"]);
}
