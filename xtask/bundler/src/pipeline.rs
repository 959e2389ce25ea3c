//! Takes a program through every step, from cargo's view of it to a compiled bundle.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use fs_err as fs;
use serde::{Deserialize, Serialize};

use crate::cache::{Cache, Entry};
use crate::check::compile::{Compiler, DoesNotCompile};
use crate::check::{differences, edition};
use crate::emit::SourceMap;
use crate::files::{hash, Files};
use crate::link::{Keep, Layout, Linker};
use crate::load::entry;
use crate::package::cargo::{self, Platforms, Program, View};
use crate::package::Crate;
use crate::process;
use crate::text::Source;
use crate::warning::Warning;
use crate::{emit, freestanding};

/// Which kind of bundle to make.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Form {
    /// An ordinary Rust program.
    Portable,
    /// The same, but made from the package's `src/plain.rs`.
    Plain,
    /// One for x86-64 Linux that needs neither a loader nor libc.
    Freestanding,
}

/// A program as one file that compiles.
#[derive(Serialize, Deserialize)]
pub struct Bundle {
    pub text: String,
    pub warnings: Vec<Warning>,
    /// The executable names places in `Main.rs`. This leads from those to the user's files.
    pub source_map: SourceMap,
}

/// The error for a solution or a platform that has no freestanding bundle, with the reason.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotFreestanding(String);

/// The name of the finished bundle's entry in the cache. No library's module can have it.
const FINISHED: &str = "the-bundle";

/// Bundles a program, and compiles the result to `executable`, whose folder must exist.
///
/// The cache is kept in that folder too. A failure leaves the executable as it was.
pub fn bundle(
    program: Program,
    form: Form,
    compiler: &Compiler,
    executable: &Path,
) -> Result<Bundle> {
    if form == Form::Freestanding && !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        let reason = "a freestanding bundle can be made and checked only on x86-64 Linux";
        bail!(NotFreestanding(reason.into()));
    }
    let (view, version) =
        process::both(|| cargo::view(program, Platforms::Host), || compiler.version());
    let view = view?;
    // If cargo has just replaced this executable, no earlier bundle is trusted.
    let bundler_built = std::env::current_exe().and_then(|path| path.metadata()?.modified());
    let bundler_built = bundler_built.unwrap_or_else(|_| std::time::SystemTime::now());
    let tools = hash((bundler_built, version?, compiler.edition, form));
    let cache = Cache { executable, tools };

    let earlier = match cache.read(FINISHED).filter(|_| executable.exists()) {
        Some(entry) if entry.is_fresh(hash(&view)) => return Ok(entry.value),
        stale => stale.map(|entry| entry.value),
    };
    let scratch = tempfile::tempdir_in(executable.parent().unwrap_or(executable))?;
    let job = Job { program, form, compiler, view: &view, cache, scratch: scratch.path(), earlier };
    let entry = job.run()?;
    if job.output().exists() {
        // The old entry must never stand beside the new executable.
        cache.remove(FINISHED);
        fs::rename(job.output(), executable)?;
    }
    cache.write(FINISHED, &entry)?;
    Ok(entry.value)
}

struct Job<'a> {
    program: Program<'a>,
    form: Form,
    compiler: &'a Compiler,
    view: &'a View,
    cache: Cache<'a>,
    /// An empty folder to compile in.
    scratch: &'a Path,
    /// The bundle of the executable that is there already, if the same tools made it.
    earlier: Option<Bundle>,
}

impl Job<'_> {
    /// Where the new executable is. There is none if the earlier one will do.
    fn output(&self) -> PathBuf {
        self.scratch.join("Main")
    }

    fn run(&self) -> Result<Entry<Bundle>> {
        let files = Files::default();
        let mut warnings = Vec::new();
        let crates = self.crates(self.view, &files, &mut warnings)?;
        let mut linker = Linker::new(crates, &files)?;
        linker.cache = Some(self.cache);
        let mut source = linker.link(Keep::Reached)?;

        let foreign = other_platform_use(&Layout::of(&source, &linker.crates)?);
        if let Some(offset) = foreign {
            match self.link_for_all_platforms(&files) {
                Ok(wider) => (linker, source) = wider,
                Err(error) => warnings.push(Warning::OtherPlatform {
                    place: source.place(offset),
                    reason: format!("{error:#}"),
                }),
            }
        }

        let mut bundle = match self.finish(&source, &linker.crates) {
            Err(error) => {
                let DoesNotCompile(errors) = error.downcast()?;
                let unpruned = linker.link(Keep::Everything).ok();
                let unpruned = unpruned.filter(|all| {
                    all.text != source.text && self.compiler.accepts(&all.text, self.scratch)
                });
                let Some(unpruned) = unpruned else { bail!(DoesNotCompile(errors)) };
                warnings.push(Warning::Unpruned { errors });
                self.finish(&unpruned, &linker.crates)?
            }
            Ok(finished) => finished,
        };
        bundle.warnings.splice(..0, warnings);
        // A change among other platforms' crates shows in no input.
        let key = foreign.is_none().then(|| hash(self.view));
        Ok(Entry { key, files, value: bundle })
    }

    fn crates(
        &self,
        view: &View,
        files: &Files,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Crate>> {
        match self.form {
            Form::Plain => entry::choose_plain(view, files),
            Form::Portable | Form::Freestanding => entry::choose(view, files, warnings),
        }
    }

    fn link_for_all_platforms<'f>(&self, files: &'f Files) -> Result<(Linker<'f>, Source)> {
        let view = cargo::view(self.program, Platforms::All)?;
        let crates = self.crates(&view, files, &mut Vec::new())?;
        let mut linker = Linker::new(crates, files)?;
        let source = linker.link(Keep::Reached)?;
        Ok((linker, source))
    }

    /// Lays out, compiles and checks a linked bundle.
    fn finish(&self, linked: &Source, crates: &[Crate]) -> Result<Bundle> {
        let Self { compiler, scratch, .. } = *self;
        let not_freestanding = |error| NotFreestanding(format!("{error:#}"));
        let layout = Layout::of(linked, crates)?;
        let source = match self.form {
            Form::Portable | Form::Plain => linked.clone(),
            Form::Freestanding => freestanding::convert(linked).map_err(not_freestanding)?,
        };
        let source = emit::squeeze(source, crates)?;
        let source_map = SourceMap::new(&source);
        let text = source.text.clone();
        // An edit that does not reach the bundle, such as one to a local tool, needs no build.
        let is_same = |earlier: &Bundle| earlier.text == text && earlier.warnings.is_empty();
        let is_built = self.earlier.as_ref().is_some_and(is_same);

        let check = || {
            let dir = tempfile::tempdir_in(scratch)?;
            if self.form == Form::Freestanding && !is_built {
                freestanding::check(&source, compiler.command()?, dir.path())
                    .map_err(not_freestanding)?;
            }
            edition::check(&layout, compiler.edition, dir.path())
        };
        let build = || match is_built {
            true => Ok(String::new()),
            false => compiler.build(&text, &source_map, scratch),
        };
        let (checked, built) = process::both(check, build);
        let said = built.map_err(|error| match error.downcast() {
            Ok(DoesNotCompile(errors)) => {
                let advice = edition::advice(&layout, compiler.edition, &errors);
                DoesNotCompile(errors + &advice).into()
            }
            Err(other) => other,
        })?;
        let mut warnings = differences::find(&layout);
        warnings.extend(checked?);
        warnings.extend((!said.is_empty()).then_some(Warning::Rustc(said)));
        Ok(Bundle { text, warnings, source_map })
    }
}

/// The offset of the first use of a dependency that only other platforms have.
fn other_platform_use(layout: &Layout) -> Option<usize> {
    let tokens = &layout.tokens;
    let is_crate =
        |at: usize| tokens.at(at + 1) == "::" || matches!(tokens.before(at, 1), "use" | "crate");
    let mut uses = tokens.all().filter(|&at| is_crate(at));
    let found = uses
        .find(|&at| layout.crate_at(at).other_platforms.iter().any(|name| name == tokens.at(at)));
    found.map(|at| tokens.start(at))
}
