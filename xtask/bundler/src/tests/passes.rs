//! What linking makes of each case, without cargo or rustc.

use std::fmt::Write;

use itertools::Itertools;

use super::case::{cases, Case, Outcome, SETS};
use crate::check::differences;
use crate::files::Files;
use crate::link::{Keep, Layout, Linker};

/// The bundle followed by its warnings, or the refusal.
fn link(case: &Case) -> String {
    let dir = tempfile::tempdir().unwrap();
    let files = Files::default();
    let attempt = || {
        let mut linker = Linker::new(case.write(dir.path()), &files)?;
        let source = linker.link(Keep::Reached)?;
        let warnings = differences::find(&Layout::of(&source, &linker.crates)?);
        let warnings = warnings.iter().map(|warning| format!("warning: {warning}\n")).join("");
        anyhow::Ok(source.text.clone() + &warnings)
    };
    let said = attempt().unwrap_or_else(|error| format!("error: {error:#}\n"));
    let folder = format!("{}{}", dir.path().display(), std::path::MAIN_SEPARATOR);
    said.replace(&folder, "").replace("\\src\\", "/src/")
}

#[test]
fn each_case_links_as_its_snapshot_shows() {
    for (name, set) in SETS {
        let mut all = String::new();
        for case in cases(set) {
            let linked = link(&case);
            match case.outcome {
                Outcome::Same => {
                    assert!(
                        !linked.contains("error: ") && !linked.contains("warning: "),
                        "{linked}"
                    );
                    assert!(!linked.to_lowercase().contains("unreached"), "{linked}");
                    assert!(!linked.contains('\r'), "{linked:?}");
                }
                Outcome::Refused(text) => assert!(linked.contains(text), "{linked}"),
                _ => {}
            }
            let is_telling = |line: &&str| {
                !line.trim().is_empty()
                    && !line.contains("Pruning can leave")
                    && !line.starts_with("#![allow(dead_code")
            };
            writeln!(all, "//= {}\n{}\n", case.name, linked.lines().filter(is_telling).join("\n"))
                .unwrap();
        }
        insta::assert_snapshot!(name, all);
    }
}
