use crate::sandbox::{repository, target, Sandbox};

/// Bundles a crate, and checks that it prints what cargo's build does and has no `UNREACHED`.
fn bundle_like_cargo(name: &str, files: &str) -> String {
    let sandbox = Sandbox::with(files);
    let expected =
        sandbox.run(env!("CARGO"), &["run", "--quiet", "--package", name]).expect(0, &["\n"]);
    let bundle = sandbox.xtask(&["bundle", name, "--stdout"]).expect(0, &[]);
    assert_eq!(bundle.stderr, "");
    assert_eq!(sandbox.run(target().join("bundles/build").join(name), &[]).stdout, expected.stdout);
    assert!(!bundle.stdout.to_uppercase().contains("UNREACHED"), "{}", bundle.stdout);
    bundle.stdout
}

#[test]
fn modules_are_found_wherever_rust_finds_them() {
    let bundle = bundle_like_cargo("modules", include_str!("crates/modules.txt"));
    assert!(
        bundle.contains("// 한글 주석") && bundle.contains("aarch64") && !bundle.contains('\r')
    );
}

#[test]
fn libraries_keep_their_names_features_and_macros() {
    bundle_like_cargo("libraries", include_str!("crates/libraries.txt"));
}

#[test]
fn thiserror_prints_the_same_messages() {
    let bundle = bundle_like_cargo("errors", include_str!("crates/errors.txt"));
    assert!(!bundle.contains("thiserror"));
}

#[test]
fn itertools_is_inlined_with_its_licence() {
    let bundle = bundle_like_cargo("choices", include_str!("crates/choices.txt"));
    assert!(bundle.len() < 64 << 10, "{} bytes", bundle.len());
    assert!(bundle.contains("Permission is hereby granted") && !bundle.contains("fn permutations"));
}

#[test]
fn the_problems_bundle_small_and_alike_everywhere() {
    let [here, there] = [Sandbox::new(), Sandbox::new()];
    for name in ["mold", "tomato", "lab3"] {
        let bundle = here.xtask(&["bundle", name, "--stdout"]).expect(0, &["//! Baekjoon"]);
        assert_eq!(bundle.stderr, "");
        assert!(bundle.stdout.len() < 32 << 10, "{name}: {} bytes", bundle.stdout.len());
        assert!(!bundle.stdout.contains("mod local") && !bundle.stdout.contains("#[test]"));
        assert!(!bundle.stdout.contains(repository().to_str().unwrap()));
        assert_eq!(bundle.stdout, there.xtask(&["bundle", name, "--stdout"]).stdout);
    }
}

#[test]
fn what_cannot_be_inlined_is_refused_and_the_earlier_bundle_stays() {
    let sandbox = Sandbox::with(include_str!("crates/refused.txt"));
    sandbox.xtask(&["bundle", "refused"]).expect(0, &["refused.rs"]);
    let bundle = || std::fs::read_to_string(target().join("bundles/refused.rs")).unwrap();
    let earlier = bundle();
    let cases = [
        (
            "#[derive(magic::Magic)] struct S; let _ = S;",
            "refused/src/main.rs:2: `magic` is a procedural macro",
        ),
        (
            "scripted::generated();",
            "scripted/src/lib.rs:2: `env!(\"OUT_DIR\")` depends on the build script of `scripted`",
        ),
        (
            "scripted::probed();",
            "scripted/src/lib.rs:3: the condition `has_fast` depends on the build script",
        ),
        (
            "scripted::native::call();",
            "scripted/src/lib.rs:4: the C code behind this `extern` block",
        ),
        (
            "let _ = env!(\"CARGO_MANIFEST_DIR\");",
            "main.rs:2: `env!(\"CARGO_MANIFEST_DIR\")` needs a file or variable",
        ),
        ("scripted::generated();", "refused/src/main.rs:2: this line leads there"),
        ("let _: u8 = \"text\";", "refused/src/main.rs:2: error[E0308]"),
        ("let = ;", "refused/src/main.rs:2: expected"),
        ("mod absent;", "main.rs:2: `mod absent` has no file"),
    ];
    for (code, message) in cases {
        sandbox.write("crates/refused/src/main.rs", format!("fn main() {{\n{code}\n}}\n"));
        sandbox.xtask(&["bundle", "refused"]).expect(1, &[message]);
        assert_eq!(bundle(), earlier);
    }
    sandbox.write(
        "crates/refused/src/main.rs",
        format!("fn main() {{ println!(\"{}\"); }}", "x".repeat(70_000)),
    );
    sandbox.xtask(&["bundle", "refused"]).expect(0, &["many judges stop at 64 KiB"]);
    sandbox
        .xtask(&["bundle", "refused", "--rustc", "no-such-rustc"])
        .expect(1, &["cannot find `no-such-rustc`"]);
}
