//! The bundles of the workspace's own three problems.

use std::path::Path;

use itertools::Itertools;

use crate::check::differences;
use crate::emit::squeeze;
use crate::files::Files;
use crate::link::{Keep, Layout, Linker};
use crate::load::entry;
use crate::package::cargo::{self, Platforms, Program};

#[test]
fn each_problem_is_small_and_holds_no_local_tools() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    for name in ["mold", "tomato", "lab3"] {
        let manifest = &root.join("crates").join(name).join("Cargo.toml");
        let view = cargo::view(Program { manifest, binary: name }, Platforms::Host).unwrap();
        let (files, mut warnings) = (Files::default(), Vec::new());
        let crates = entry::choose(&view, &files, &mut warnings).unwrap();
        let mut linker = Linker::new(crates, &files).unwrap();
        let source = linker.link(Keep::Reached).unwrap();
        let layout = Layout::of(&source, &linker.crates).unwrap();
        warnings.extend(differences::find(&layout));
        assert_eq!(warnings, []);

        assert_eq!(layout.present().map(|krate| &krate.package).collect_vec(), [name, "gridkit"]);
        for token in layout.tokens.all() {
            let place = source.place(layout.tokens.start(token));
            let is_local = |part: &std::ffi::OsStr| part == "local" || part == "local.rs";
            assert!(!place.file.strip_prefix(root).unwrap().iter().any(is_local), "{place}");
        }

        let text = squeeze(source.clone(), &linker.crates).unwrap().text;
        assert!(text.len() <= 48 << 10 && text.starts_with("//! Baekjoon"), "{text}");
        assert!(!text.contains("mod local") && !text.contains("#[test]"));
        assert!(!text.contains(root.to_str().unwrap()));
    }
}
