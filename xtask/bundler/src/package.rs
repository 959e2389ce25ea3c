//! The crates that a bundle may hold, as plain data. In a list of them, the solution is first.

pub mod cargo;

use std::collections::BTreeMap;
use std::path::PathBuf;

use cargo_metadata::Edition;
use itertools::Itertools;

pub const SOLUTION: usize = 0;

#[derive(Clone, Default, Hash)]
pub struct Crate {
    pub package: String,
    pub version: String,
    pub licence: Option<String>,
    /// The package's folder.
    pub dir: PathBuf,
    /// Its `main.rs` or `lib.rs`, or the `plain.rs` that stands in for it.
    pub root_file: PathBuf,
    /// Whether that file is only a module in cargo's build.
    pub is_plain: bool,
    pub edition: Edition,
    pub is_solution: bool,
    /// Whether it belongs to the workspace.
    pub is_member: bool,
    /// Whether it comes from a registry or a repository, not from a path.
    pub is_downloaded: bool,
    pub is_proc_macro: bool,
    pub has_build_script: bool,
    /// The native library that it links.
    pub links: Option<String>,
    pub features: Vec<String>,
    /// What cargo tells `env!` about it.
    pub variables: BTreeMap<String, String>,
    pub dependencies: Vec<Dependency>,
    /// The names of the dependencies that are left out because only other platforms have them.
    pub other_platforms: Vec<String>,
    /// Its module in the bundle, once linking has named it. The solution has none.
    pub module: String,
}

#[derive(Clone, Hash)]
pub struct Dependency {
    /// The name that its user knows it by.
    pub name: String,
    pub index: usize,
    /// The `cfg` condition of the platforms that have it, unless all do.
    pub platforms: Option<String>,
}

impl Crate {
    pub fn has_feature(&self, name: &str) -> bool {
        self.features.iter().any(|feature| feature == name)
    }

    /// The names under which this crate knows a package.
    pub fn names_for(&self, package: &str, crates: &[Crate]) -> Vec<&str> {
        let matching =
            self.dependencies.iter().filter(|used| crates[used.index].package == package);
        matching.map(|used| used.name.as_str()).collect()
    }
}

/// The index of the library that has this module in the bundle.
pub fn library_named(crates: &[Crate], module: &str) -> Option<usize> {
    crates.iter().position(|krate| krate.module == module)
}

/// The `cfg` condition of the platforms on which cargo builds a crate, unless it does on all.
pub fn platforms(crates: &[Crate], index: usize) -> Option<String> {
    let mut ways = Vec::new();
    for (user, krate) in crates.iter().enumerate() {
        for used in krate.dependencies.iter().filter(|used| used.index == index) {
            let conditions = platforms(crates, user).into_iter().chain(used.platforms.clone());
            ways.push(combine("all", conditions)?);
        }
    }
    combine("any", ways)
}

/// Joins conditions with `all` or `any`, if there are any to join.
pub fn combine(operator: &str, conditions: impl IntoIterator<Item = String>) -> Option<String> {
    match &conditions.into_iter().unique().collect_vec()[..] {
        [] => None,
        [only] => Some(only.clone()),
        several => Some(format!("{operator}({})", several.join(", "))),
    }
}
