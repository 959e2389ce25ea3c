//! The bundles of the workspace's own three problems.

use std::path::Path;

use cargo_metadata::Edition;
use plumbing::Files;

use crate::cargo::{self, Platforms, Program};
use crate::layout::Layout;
use crate::link::Linker;
use crate::prune::Keep;
use crate::{differences, entry, format};

fn is_small_and_holds_no_local_tools(name: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    let manifest = root.join("crates").join(name).join("Cargo.toml");
    let view = cargo::view(Program { manifest: &manifest, binary: name }, Platforms::Host).unwrap();
    let files = Files::default();
    let mut warnings = Vec::new();
    let crates = entry::choose(&view, &files, &mut warnings).unwrap();
    let mut linker = Linker::new(crates, Edition::E2021, &files).unwrap();
    let source = linker.link(Keep::Reached).unwrap();
    let layout = Layout::of(&source, &linker.crates).unwrap();
    warnings.extend(differences::find(&layout));
    assert_eq!(warnings, []);

    let present: Vec<_> =
        layout.present().iter().map(|&index| &linker.crates[index].package).collect();
    assert_eq!(present, [name, "gridkit"]);
    for token in layout.tokens.all() {
        let place = source.place(layout.tokens.start(token));
        let is_local = |part: &std::ffi::OsStr| part == "local" || part == "local.rs";
        assert!(!place.file.strip_prefix(root).unwrap().iter().any(is_local), "{place}");
    }

    let text = format::format(&source, Edition::E2021, root).unwrap_or_else(|| source.text.clone());
    assert!(text.len() <= 65_535, "{} bytes", text.len());
    assert!(text.starts_with("//! Baekjoon"));
    assert!(!text.contains("mod local") && !text.contains("#[test]"));
    assert!(!text.contains(root.to_str().unwrap()));
}

#[test]
fn mold_is_small_and_holds_no_local_tools() {
    is_small_and_holds_no_local_tools("mold");
}

#[test]
fn tomato_is_small_and_holds_no_local_tools() {
    is_small_and_holds_no_local_tools("tomato");
}

#[test]
fn lab3_is_small_and_holds_no_local_tools() {
    is_small_and_holds_no_local_tools("lab3");
}
