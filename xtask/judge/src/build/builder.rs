//! Compiles each source once, and keeps the result in the store.

use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::built::Built;
use super::compile::{compile, CompileError, CompileOptions};
use super::source::SourceFile;
use super::tools;
use crate::language::{Family, Language};
use crate::run::Runner;
use crate::store::Store;
use crate::{files, show};

const HEADER_ENDINGS: [&str; 6] = [".h", ".hh", ".hpp", ".hxx", ".inc", ".inl"];
const RECORD: &str = "record.json";

#[derive(Clone)]
pub struct Builder<'a> {
    pub store: &'a Store,
    pub options: CompileOptions,
}

/// What is remembered of a build.
#[derive(Serialize, Deserialize)]
struct Record {
    /// The name of its folder.
    name: PathBuf,
    /// The hash of each other file that went into it, unless those are not all known.
    read: Option<Vec<(PathBuf, u64)>>,
    /// Those of them that are the user's.
    own_files: Vec<PathBuf>,
    notes: Vec<String>,
}

impl Builder<'_> {
    /// Compiles a source, or takes an executable as it is.
    pub fn build(
        &self,
        runner: &mut Runner,
        path: &Path,
        language: &'static Language,
    ) -> Result<Result<Built, CompileError>> {
        let mut built = if language.build.is_empty() {
            Built::executable(path)?
        } else {
            match self.compile(runner, SourceFile::read(path, language)?)? {
                Ok(built) => built,
                Err(error) => return Ok(Err(error)),
            }
        };
        if self.options.is_solution && !self.options.flags.is_empty() && !language.takes_flags() {
            built
                .notes
                .push("--flags has no effect, since no compiler builds this solution".into());
        }
        Ok(Ok(built))
    }

    pub(super) fn compile(
        &self,
        runner: &mut Runner,
        source: SourceFile,
    ) -> Result<Result<Built, CompileError>> {
        let (language, options) = (source.language, &self.options);
        let folders = options.folders(&source)?;
        let tool = tools::identity(language.compiler())?;
        let named = self.files_to_bring(&source)?;
        let data: Vec<u64> =
            named.iter().map(|name| files::hash_file(&folders[0].join(name))).try_collect()?;
        let text = files::hash_bytes(&source.bytes);
        let recipe = files::hash((text, data, language, options, options.wishes(language), tool));
        // The compiler lists the headers that it read, but not one that would now hide another.
        let headers = (language.family == Family::C).then(|| (&folders, headers_in(&folders)));
        let key = files::hash((recipe, headers));

        // Python compiles nothing worth keeping, and no compiler lists the libraries that it read.
        let is_kept = language.family != Family::Python && !options.link_other_files();
        let shelf = if is_kept { self.store.program(key)? } else { runner.scratch().into() };
        let record = match Record::fresh_in(&shelf) {
            Some(record) => record,
            None => match self.compile_anew(runner, &source, &shelf, &folders, &named)? {
                Ok(record) => record.kept_in(is_kept.then_some(&shelf), self.store),
                Err(error) => return Ok(Err(error)),
            },
        };

        // If not all that went into it is known, it counts as new every time.
        let moment = record.read.is_none().then(SystemTime::now);
        let read = record.read.iter().flatten().map(|(_, hash)| hash).collect_vec();
        let fingerprint = files::hash((recipe, read, moment));
        let mut notes = record.notes;
        if options.is_solution {
            notes.splice(..0, advice(&source, record.own_files)?);
        }
        let dir = shelf.join(record.name);
        let mut built = Built::compiled(source, &dir, options.debug)?;
        if !named.is_empty() {
            built = built.in_folder(&dir);
        }
        (built.fingerprint, built.notes) = (fingerprint, notes);
        Ok(Ok(built))
    }

    /// The files beside one of the problem's programs that it needs at its side. A right solution
    /// gets only its modules, since many would read an `input.txt` in place of their input.
    fn files_to_bring(&self, source: &SourceFile) -> Result<Vec<PathBuf>> {
        if self.options.is_solution {
            return Ok(Vec::new());
        }
        let is_needed = |name: &PathBuf| match source.language.family {
            Family::Node if Language::by_ending(name).is_some() => true,
            _ => self.options.reads_files && !is_header(&name.to_string_lossy()),
        };
        Ok(source.named_files()?.into_iter().filter(is_needed).collect())
    }

    /// Compiles in a new folder, since another run may be using an earlier build of the same source.
    fn compile_anew(
        &self,
        runner: &mut Runner,
        source: &SourceFile,
        shelf: &Path,
        folders: &[PathBuf],
        named: &[PathBuf],
    ) -> Result<Result<Record, CompileError>> {
        let draft = tempfile::Builder::new().prefix("build-").tempdir_in(shelf)?;
        let start = SystemTime::now();
        for name in named.iter().filter(|name| !name.components().contains(&Component::ParentDir)) {
            let copy = draft.path().join(name);
            fs_err::create_dir_all(copy.parent().unwrap_or(draft.path()))?;
            fs_err::write(copy, fs_err::read(folders[0].join(name))?)?;
        }
        let notes = match compile(runner, source, &self.options, self.store, draft.path())? {
            Ok(notes) => notes,
            Err(error) => return Ok(Err(error)),
        };

        let listing = files::read_text(&draft.path().join("Main.d")).unwrap_or_default();
        let mut paths = dependencies(&listing);
        // The short names are those of the copies in the draft.
        paths.retain(|path| path.has_root() && !path.starts_with(self.store.dir()));
        let with_hash = |path: &PathBuf| {
            let is_settled = path.metadata().ok()?.modified().ok()? < start;
            Some((path.clone(), files::hash_file(path).ok()?)).filter(|_| is_settled)
        };
        let read: Option<_> = paths.iter().map(with_hash).collect();
        // rustc also says if the source asked for an environment variable.
        let read = read.filter(|_| !listing.contains("# env-dep"));
        paths.retain(|path| folders.iter().any(|folder| path.starts_with(folder)));
        let name = draft.keep().file_name().context("a folder has a name")?.into();
        Ok(Ok(Record { name, read, own_files: paths, notes }))
    }
}

impl Record {
    /// The record on a shelf, if every file that went into its build is as it was.
    fn fresh_in(shelf: &Path) -> Option<Self> {
        let record: Self = serde_json::from_slice(&std::fs::read(shelf.join(RECORD)).ok()?).ok()?;
        let is_unchanged =
            |(path, hash): &(PathBuf, u64)| files::hash_file(path).ok() == Some(*hash);
        let is_fresh = record.read.as_ref()?.iter().all(is_unchanged);
        (is_fresh && shelf.join(&record.name).is_dir()).then_some(record)
    }

    fn kept_in(self, shelf: Option<&PathBuf>, store: &Store) -> Self {
        if let Some((shelf, text)) = shelf.zip(serde_json::to_vec(&self).ok()) {
            store.count(&shelf.join(&self.name));
            // If this fails, the source is only compiled again next time.
            let _ = files::replace(&shelf.join(RECORD), text);
        }
        self
    }
}

/// What a real judge would want changed in a solution.
fn advice(source: &SourceFile, mut own_files: Vec<PathBuf>) -> Result<Vec<String>> {
    if source.language.family == Family::Node {
        let home = source.folder()?;
        let named = source.named_files()?.into_iter().map(|name| home.join(name));
        own_files.extend(named.filter(|path| Language::by_ending(path).is_some()));
    }
    let shown = |file: PathBuf| show::path(&dunce::canonicalize(&file).unwrap_or(file));
    let names = own_files.into_iter().map(shown).unique().join(", ");
    let pasting = format!("a real judge takes one file, so paste in {names}");
    Ok(source.naming_advice().into_iter().chain((!names.is_empty()).then_some(pasting)).collect())
}

fn headers_in(folders: &[PathBuf]) -> Vec<String> {
    let names = folders.iter().flat_map(|folder| files::names_in(folder)).flatten();
    names.filter(|name| is_header(name)).collect()
}

fn is_header(name: &str) -> bool {
    HEADER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// The files in the first rule of a makefile, which is how a compiler lists what it read.
fn dependencies(listing: &str) -> Vec<PathBuf> {
    let joined = listing.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = joined.lines().next().unwrap_or_default();
    // No path has a NUL, so that can stand in for a space in one.
    let names = rule.split_once(": ").unwrap_or_default().1.replace("\\ ", "\0");
    let unescape = |name: &str| name.replace('\0', " ").replace("\\#", "#").replace("$$", "$");
    names.split_ascii_whitespace().map(|name| unescape(name).into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compilers_list_is_read_with_its_escapes() {
        let listing = "Main: Main.cc /my\\ 풀이/a\\#$$.h \\\r\n C:\\lib\\b.h\r\n\nMain.cc:\n";
        let paths = ["Main.cc", "/my 풀이/a#$.h", "C:\\lib\\b.h"];
        assert_eq!(dependencies(listing), paths.map(PathBuf::from));
    }
}
