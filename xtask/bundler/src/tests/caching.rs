//! What is kept between runs is used only while it is right.

use super::case::cases;
use crate::cache::Cache;
use crate::files::Files;
use crate::link::{Keep, Linker};

#[test]
fn a_change_to_any_file_that_was_asked_for_is_noticed() {
    let dir = tempfile::tempdir().unwrap();
    let [present, missing] = ["present.rs", "missing.rs"].map(|name| dir.path().join(name));
    std::fs::write(&present, "1").unwrap();
    let files = Files::default();
    assert!(files.exists(&present) && !files.exists(&missing) && files.are_unchanged());
    std::fs::write(&present, "2").unwrap();
    assert!(!files.are_unchanged());
    std::fs::write(&present, "1").unwrap();
    assert!(files.are_unchanged());
    std::fs::write(&missing, "").unwrap();
    assert!(!files.are_unchanged());
}

#[test]
fn a_cached_library_keeps_its_places_and_follows_edits() {
    let dir = tempfile::tempdir().unwrap();
    let executable = dir.path().join("main");
    let link = |options: &str, value: &str| {
        let case = format!(
            "//= cached\n//- main\nfn main() {{ kit::get(); }}\n\
             //- kit {options}\nmod inner;\npub use inner::get;\n\
             //- kit/inner.rs\n\npub fn get() -> (u8, bool) {{ ({value}, cfg!(feature = \"on\")) }}\n"
        );
        let files = Files::default();
        let crates = cases(&case)[0].write(dir.path());
        let mut linker = Linker::new(crates, &files).unwrap();
        linker.cache = Some(Cache { executable: &executable, tools: 0 });
        (linker.link(Keep::Reached).unwrap(), files)
    };

    let (fresh, _) = link("", "1");
    assert!(dir.path().join("main.kit.json").exists());
    let (cached, files) = link("", "1");
    assert_eq!(cached.text, fresh.text);
    let place = cached.place(cached.text.find("(1, false)").unwrap());
    assert!(place.file.ends_with("inner.rs") && place.line == 2, "{place}");

    assert!(link("", "2").0.text.contains("(2, false)"));
    assert!(!files.are_unchanged());
    assert!(link("features=on", "2").0.text.contains("(2, true)"));
}
