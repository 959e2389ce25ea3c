//! Small programs of several crates, written as one text.
//!
//! ```text
//! //= NAME                   starts a case, whose bundle must behave as cargo's build does
//! //= NAME warns TEXT        ... whose bundle must come with this warning
//! //= NAME refused TEXT      ... that linking must refuse like this
//! //= NAME fails TEXT        ... that rustc must refuse like this
//! //- main OPTIONS           the solution, which uses all other crates unless it says `uses=`
//! //- LIBRARY OPTIONS
//! //- CRATE/FILE             another file in its `src`
//! ```
//!
//! The options are `edition=YEAR`, `features=A,B`, `uses=A,B`, `proc-macro`, `build-script`,
//! `outside` (no member of the workspace) and `windows` (saved with CRLF and a byte-order mark).

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::package::{Crate, Dependency};

/// Each file of cases, by its name.
pub const SETS: [(&str, &str); 6] = [
    ("differences", include_str!("cases/differences.txt")),
    ("editions", include_str!("cases/editions.txt")),
    ("macros", include_str!("cases/macros.txt")),
    ("modules", include_str!("cases/modules.txt")),
    ("pruning", include_str!("cases/pruning.txt")),
    ("refusals", include_str!("cases/refusals.txt")),
];

pub struct Case<'a> {
    pub name: &'a str,
    pub outcome: Outcome<'a>,
    files: Vec<File<'a>>,
}

#[derive(Clone, Copy)]
pub enum Outcome<'a> {
    Same,
    Warns(&'a str),
    Refused(&'a str),
    Fails(&'a str),
}

pub struct File<'a> {
    pub name: String,
    options: Vec<&'a str>,
    pub text: &'a str,
}

pub fn cases(set: &str) -> Vec<Case<'_>> {
    let case = |(heading, files)| {
        let (name, outcome) = match str::splitn(heading, 3, ' ').collect_vec()[..] {
            [name] => (name, Outcome::Same),
            [name, "warns", text] => (name, Outcome::Warns(text)),
            [name, "refused", text] => (name, Outcome::Refused(text)),
            [name, "fails", text] => (name, Outcome::Fails(text)),
            _ => panic!("{heading:?} is no heading"),
        };
        Case { name, outcome, files: self::files(files) }
    };
    sections(set, "//= ").map(case).collect()
}

/// The files of a text in which each starts at a line `//- NAME`.
pub fn files(text: &str) -> Vec<File<'_>> {
    let file = |(heading, text)| {
        let mut words = str::split(heading, ' ');
        let name = words.next().unwrap().replace("%20", " ");
        File { name, options: words.collect(), text }
    };
    sections(text, "//- ").map(file).collect()
}

fn sections<'a>(text: &'a str, mark: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
    text.split(mark).skip(1).map(|section| section.split_once('\n').unwrap())
}

/// Leaves a file alone if it has this text already, so that cargo need not build it again.
pub fn write(path: &Path, text: &str) {
    if fs::read_to_string(path).ok().as_deref() != Some(text) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

impl File<'_> {
    fn has(&self, option: &str) -> bool {
        self.options.contains(&option)
    }

    fn list(&self, key: &str) -> Option<Vec<&str>> {
        let value =
            self.options.iter().find_map(|option| option.strip_prefix(key)?.strip_prefix('='));
        Some(value?.split_terminator(',').collect())
    }
}

impl Case<'_> {
    /// Writes the source files into `dir`, and describes their crates as cargo would.
    pub fn write(&self, dir: &Path) -> Vec<Crate> {
        let path = |file: &File| -> PathBuf {
            let root = if file.name == "main" { "main.rs" } else { "lib.rs" };
            let (krate, inside) = file.name.split_once('/').unwrap_or((&file.name, root));
            dir.join(krate).join("src").join(inside)
        };
        for file in &self.files {
            let saved = format!("\u{FEFF}{}", file.text.trim_end().replace('\n', "\r\n"));
            write(&path(file), if file.has("windows") { &saved } else { file.text });
        }

        let roots = self.files.iter().filter(|file| !file.name.contains('/')).collect_vec();
        let names = roots.iter().map(|root| root.name.as_str()).collect_vec();
        let describe = |root: &&File| {
            let is_solution = root.name == "main";
            let uses = root.list("uses").unwrap_or(if is_solution {
                names[1..].to_vec()
            } else {
                Vec::new()
            });
            let dependency = |name: &str| Dependency {
                name: name.into(),
                index: names.iter().position(|known| *known == name).unwrap(),
                platforms: None,
            };
            let edition = root.list("edition").map_or("2021", |years| years[0]);
            Crate {
                package: if is_solution {
                    self.name.into()
                } else {
                    format!("{}-{}", self.name, root.name)
                },
                version: "0.3.0".into(),
                dir: dir.join(&root.name),
                root_file: path(root),
                edition: serde_json::from_value(edition.into()).unwrap(),
                is_solution,
                is_member: !root.has("outside"),
                is_proc_macro: root.has("proc-macro"),
                has_build_script: root.has("build-script"),
                features: root.list("features").into_iter().flatten().map(String::from).collect(),
                variables: [("CARGO_PKG_VERSION", "0.3.0"), ("CARGO_CRATE_NAME", &root.name)]
                    .map(|(name, value)| (name.into(), value.into()))
                    .into(),
                dependencies: uses.into_iter().map(dependency).collect(),
                ..Crate::default()
            }
        };
        roots.iter().map(describe).collect()
    }
}
