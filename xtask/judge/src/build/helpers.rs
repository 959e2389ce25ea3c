//! Builds each of a problem's own programs when it is first needed.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{anyhow, Result};
use itertools::Itertools;

use super::builder::Builder;
use super::built::Built;
use super::compile::CompileError;
use super::prelude::TESTLIB;
use super::source::SourceFile;
use crate::language::{Family, Language};
use crate::problem::{Code, Helper, Problem};
use crate::run::{for_a_compiler, Pool, Runner};
use crate::{files, show};

/// The forms in which one program may be built.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variant {
    Plain,
    /// With sanitizers, or with overflow checks.
    Checked,
    /// A validator with the grower's stand-in for testlib.
    StandIn,
}

/// A program, or why it cannot be built.
pub type BuildResult = Result<Arc<Built>, String>;

/// The first to ask for a program builds it, and the others wait.
type Slot = Arc<OnceLock<BuildResult>>;

pub struct Helpers<'a> {
    builder: Builder<'a>,
    /// Their names.
    right_solutions: Vec<&'a String>,
    slots: Mutex<HashMap<(Variant, String), Slot>>,
}

impl<'a> Helpers<'a> {
    pub fn new(builder: Builder<'a>, problem: &'a Problem) -> Self {
        let right_solutions =
            problem.right_solutions.iter().map(|right| &right.helper.name).collect();
        Self { builder, right_solutions, slots: Mutex::default() }
    }

    pub fn get(&self, runner: &mut Runner, helper: &Helper, variant: Variant) -> BuildResult {
        let key = (variant, helper.name.clone());
        let slot = self.slots.lock().expect("no holder panics").entry(key).or_default().clone();
        let mut build =
            || self.build(runner, helper, variant).map_err(|error| format!("{error:#}"));
        slot.get_or_init(|| build().map(Arc::new)).clone()
    }

    /// Builds these programs and does `work` on each of `items`, all side by side.
    pub fn build_beside<I: Sync, T: Send>(
        &self,
        pool: &mut Pool,
        wanted: &[(&Helper, Variant)],
        items: &[I],
        work: impl Fn(&mut Runner, &I) -> T + Sync,
    ) -> Vec<T> {
        let results = pool.map_until(wanted.len() + items.len(), |runner, index| {
            ControlFlow::Continue(match wanted.get(index) {
                // Whoever needs the program hears of an error.
                Some((helper, variant)) => self.get(runner, helper, *variant).ok().and(None),
                None => Some(work(runner, &items[index - wanted.len()])),
            })
        });
        results.into_iter().flatten().collect()
    }

    /// Where a compiler could not do as a judge's does.
    pub fn notes(&self) -> Vec<String> {
        let slots = self.slots.lock().expect("no holder panics");
        let built = slots.values().filter_map(|slot| slot.get()?.as_ref().ok());
        let notes = built.flat_map(|built| &built.notes).sorted().dedup();
        notes.map(|note| format!("for the problem's programs, {note}")).collect()
    }

    fn build(&self, runner: &mut Runner, helper: &Helper, variant: Variant) -> Result<Built> {
        let (path, language, more_sources) = match &helper.code {
            Code::Ready { program, fingerprint } => {
                return Ok(Built::ready(program.clone(), *fingerprint))
            }
            Code::File { path, language, more_sources } => (path, *language, more_sources),
        };
        let mut builder = self.builder.clone();
        builder.options.debug = variant == Variant::Checked;
        let is_a_solution = self.right_solutions.contains(&&helper.name);
        builder.options.reads_files = !is_a_solution;
        let flags = &mut builder.options.flags;
        flags.extend(more_sources.iter().map(|path| as_flag(path)));
        if variant == Variant::Checked && language.family == Family::C {
            flags.extend(["-fsanitize-recover=all".into(), "-U_GLIBCXX_ASSERTIONS".into()]);
        }
        // A right solution shares its precompiled header with the user's, so it has their flags.
        if language.family == Family::C
            && (!is_a_solution || files::read_text(path)?.contains(TESTLIB))
        {
            // Inputs have LF on every system, and on Windows testlib would demand CRLF.
            flags.push("-DFOR_LINUX".into());
        }
        let built = match variant {
            Variant::StandIn => self.with_stand_in(runner, path, language)?,
            _ => builder.build(runner, path, language)?,
        };
        built.map_err(|error| match error.missing_header.as_deref() {
            Some(TESTLIB) => anyhow!(
                "{} needs {TESTLIB}, which is not beside it nor in a checkout's third_party/testlib\n\
                 help: get it from https://github.com/MikeMirzayanov/testlib, and put it there or name \
                 its folder with --include DIR",
                show::path(path)
            ),
            _ => anyhow!("{} does not compile:\n{}", show::path(path), error.report()),
        })
    }

    /// Builds a validator with the grower's header, and links it with the grower's runtime.
    fn with_stand_in(
        &self,
        runner: &mut Runner,
        path: &Path,
        language: &'static Language,
    ) -> Result<Result<Built, CompileError>> {
        let mut builder = self.builder.clone();
        builder.options.header = Some(grower::HEADER);
        let mut library = builder.clone();
        library.options.include.clear();
        library.options.flags.push("-c".into());
        library.options.memory_limit = 0;
        let mut runtime = SourceFile::from_text("runtime.cpp", language, grower::RUNTIME);
        runtime.path = builder.store.dir().join(&runtime.path);
        let runtime = match library.compile(runner, runtime)? {
            Ok(runtime) => runtime,
            Err(error) => return Ok(Err(error)),
        };
        builder.options.object = Some(for_a_compiler(runtime.program.path()));
        builder.build(runner, path, language)
    }
}

fn as_flag(path: &Path) -> String {
    for_a_compiler(path).display().to_string()
}
