//! Asks cargo which crates a program is built from, and with which features.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, NodeDep, Package, Target};
use itertools::Itertools;

use crate::package::{combine, Crate, Dependency, SOLUTION};
use crate::process;

/// The program to bundle.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    /// Its package's `Cargo.toml`.
    pub manifest: &'a Path,
    /// Which of the package's binaries it is.
    pub binary: &'a str,
}

/// Whose dependencies to list. Listing those of all platforms makes cargo download them.
#[derive(Clone, Copy, PartialEq)]
pub enum Platforms {
    Host,
    All,
}

/// What cargo knows about a program.
#[derive(Hash)]
pub struct View {
    /// The binary, then its package's library if there is one, then all that these depend on.
    pub crates: Vec<Crate>,
    pub has_library: bool,
    pub is_default_run: bool,
}

/// The enabled features of each package that is built, by its name and version.
type Features = HashMap<String, Vec<String>>;

pub fn view(program: Program, platforms: Platforms) -> Result<View> {
    let manifest = &std::path::absolute(program.manifest)?;
    let (metadata, features) =
        process::both(|| metadata(manifest, platforms), || features(manifest, platforms));
    let graph = Graph { metadata: metadata?, features: features? };
    let package = graph.metadata.root_package().context("the manifest has no package")?;
    let binary = (package.targets.iter())
        .find(|target| target.is_bin() && target.name == program.binary)
        .with_context(|| format!("there is no binary `{}`", program.binary))?;

    let mut crates = graph.crates(package, binary)?;
    crates[SOLUTION].is_solution = true;
    if let Some(library) = library(package) {
        let own = Dependency { name: library.name.clone(), index: 1, platforms: None };
        crates[SOLUTION].dependencies.insert(0, own);
    }
    Ok(View {
        crates,
        has_library: library(package).is_some(),
        is_default_run: package.default_run.as_deref() == Some(program.binary),
    })
}

fn cargo(subcommand: &str, manifest: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(manifest.parent().unwrap_or(manifest));
    cargo.args([subcommand, "--color=never", "--manifest-path"]).arg(manifest);
    cargo
}

fn metadata(manifest: &Path, platforms: Platforms) -> Result<Metadata> {
    let mut command = cargo("metadata", manifest);
    command.arg("--format-version=1");
    command.args((platforms == Platforms::Host).then_some("--filter-platform=host-tuple"));
    Ok(MetadataCommand::parse(process::stdout(&mut command)?)?)
}

/// `cargo metadata` merges features across the workspace, and with those that procedural macros
/// ask for. `cargo tree` has them as this package's build does.
fn features(manifest: &Path, platforms: Platforms) -> Result<Features> {
    let mut tree = cargo("tree", manifest);
    tree.args(["--edges=normal,no-proc-macro", "--prefix=none", "--format={f} {p}"]);
    tree.args((platforms == Platforms::All).then_some("--target=all"));
    let entry = |line: &str| {
        let (features, name, version) = line.split(' ').next_tuple()?;
        let features = features.split_terminator(',').map(String::from).collect();
        Some((format!("{name} {version}"), features))
    };
    let mut listed: Features = process::stdout(&mut tree)?.lines().filter_map(entry).collect();
    if platforms == Platforms::All {
        // What is built here as well keeps the features that it has here.
        listed.extend(features(manifest, Platforms::Host)?);
    }
    Ok(listed)
}

struct Graph {
    metadata: Metadata,
    features: Features,
}

impl Graph {
    fn crates(&self, package: &Package, binary: &Target) -> Result<Vec<Crate>> {
        let mut targets = vec![(package, binary)];
        targets.extend(library(package).map(|library| (package, library)));
        let mut crates = Vec::new();
        while let Some(&(package, target)) = targets.get(crates.len()) {
            let mut krate = self.describe(package, target);
            for edge in self.edges(package).filter(|_| !target.is_proc_macro()) {
                let used = &self.metadata[&edge.pkg];
                let Some(library) = library(used) else { continue };
                if self.features_of(used).is_none() && !library.is_proc_macro() {
                    continue;
                }
                let known = targets.iter().position(|known| std::ptr::eq(known.1, library));
                let index = known.unwrap_or(targets.len());
                targets.extend(known.is_none().then_some((used, library)));
                let name = edge.name.clone();
                krate.dependencies.push(Dependency { name, index, platforms: platforms(edge)? });
            }
            krate.other_platforms = (package.dependencies.iter())
                .filter(|used| used.kind == DependencyKind::Normal && used.target.is_some())
                .map(|used| used.rename.as_ref().unwrap_or(&used.name).replace('-', "_"))
                .filter(|name| krate.dependencies.iter().all(|used| used.name != *name))
                .collect();
            crates.push(krate);
        }
        Ok(crates)
    }

    /// A package's dependencies, without those for its tests and its build script.
    fn edges(&self, package: &Package) -> impl Iterator<Item = &NodeDep> {
        let nodes = self.metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let edges = nodes.filter(|node| node.id == package.id).flat_map(|node| &node.deps);
        edges.filter(|edge| edge.dep_kinds.iter().any(|kind| kind.kind == DependencyKind::Normal))
    }

    fn features_of(&self, package: &Package) -> Option<&Vec<String>> {
        self.features.get(&format!("{} v{}", package.name, package.version))
    }

    fn describe(&self, package: &Package, target: &Target) -> Crate {
        Crate {
            package: package.name.to_string(),
            version: package.version.to_string(),
            licence: package.license.clone(),
            dir: package.manifest_path.parent().expect("a manifest is in a folder").into(),
            root_file: target.src_path.clone().into(),
            edition: target.edition,
            is_member: self.metadata.workspace_members.contains(&package.id),
            is_downloaded: package.source.is_some(),
            is_proc_macro: target.is_proc_macro(),
            has_build_script: package.targets.iter().any(Target::is_custom_build),
            links: package.links.clone(),
            features: self.features_of(package).cloned().unwrap_or_default(),
            variables: variables(package, target),
            ..Crate::default()
        }
    }
}

fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| {
        target.is_lib() || target.is_rlib() || target.is_dylib() || target.is_proc_macro()
    })
}

/// The `cfg` condition of the platforms that have a dependency, unless all do.
fn platforms(edge: &NodeDep) -> Result<Option<String>> {
    let mut conditions = Vec::new();
    for kind in edge.dep_kinds.iter().filter(|kind| kind.kind == DependencyKind::Normal) {
        let Some(platform) = kind.target.as_ref().map(ToString::to_string) else {
            return Ok(None);
        };
        match platform.strip_prefix("cfg(").and_then(|rest| rest.strip_suffix(')')) {
            Some(condition) => conditions.push(condition.to_string()),
            None => conditions.extend(condition_of_target(&platform)?),
        }
    }
    Ok(combine("any", conditions))
}

/// The `cfg` condition that holds on a target such as `x86_64-pc-windows-gnu`.
fn condition_of_target(target: &str) -> Result<Option<String>> {
    let all = process::stdout(Command::new("rustc").args(["--print=cfg", "--target", target]))?;
    let keys = ["target_arch=", "target_os=", "target_env="];
    let wanted = all.lines().filter(|line| keys.iter().any(|key| line.starts_with(key)));
    Ok(combine("all", wanted.map(String::from)))
}

/// Cargo's variables, without those that name a folder of this machine.
fn variables(package: &Package, target: &Target) -> BTreeMap<String, String> {
    let text = |value: &Option<String>| value.clone().unwrap_or_default();
    let always = [
        ("CARGO_CRATE_NAME", target.name.replace('-', "_")),
        ("CARGO_PKG_NAME", package.name.to_string()),
        ("CARGO_PKG_VERSION", package.version.to_string()),
        ("CARGO_PKG_VERSION_MAJOR", package.version.major.to_string()),
        ("CARGO_PKG_VERSION_MINOR", package.version.minor.to_string()),
        ("CARGO_PKG_VERSION_PATCH", package.version.patch.to_string()),
        ("CARGO_PKG_VERSION_PRE", package.version.pre.to_string()),
        ("CARGO_PKG_AUTHORS", package.authors.join(":")),
        ("CARGO_PKG_DESCRIPTION", text(&package.description)),
        ("CARGO_PKG_HOMEPAGE", text(&package.homepage)),
        ("CARGO_PKG_REPOSITORY", text(&package.repository)),
        ("CARGO_PKG_LICENSE", text(&package.license)),
    ];
    let binary = target.is_bin().then(|| ("CARGO_BIN_NAME", target.name.clone()));
    always.into_iter().chain(binary).map(|(name, value)| (name.into(), value)).collect()
}
