//! Compiles each source once, and again only when something that went into it has changed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use plumbing::cache::{Cache, Entry};
use plumbing::Files;
use serde::{Deserialize, Serialize};

use super::compile::{compile, CompileError, Options};
use super::language::{Family, JvmTuning};
use super::source::SourceFile;
use super::tools;
use crate::run::{Program, Runner};
use crate::{files, store};

const HEADER_ENDINGS: [&str; 6] = [".h", ".hh", ".hpp", ".hxx", ".inc", ".inl"];

#[derive(Clone)]
pub struct Builder {
    /// Where the programs are kept.
    pub programs: PathBuf,
    pub options: Options,
}

/// A source that is compiled.
pub struct Build {
    pub source: SourceFile,
    pub dir: PathBuf,
    /// A number that changes with the source, the files that it includes, and its compiler.
    pub fingerprint: u64,
    /// The user's other files that it needs.
    pub own_files: Vec<PathBuf>,
    /// Where the compiler could not do as a judge's does.
    pub notes: Vec<String>,
}

/// What is remembered of a build.
#[derive(Serialize, Deserialize)]
struct Record {
    /// The name of its folder.
    name: PathBuf,
    own_files: Vec<PathBuf>,
    notes: Vec<String>,
}

impl Builder {
    pub fn build(
        &self,
        runner: &mut Runner,
        source: SourceFile,
    ) -> Result<Result<Build, CompileError>> {
        let language = source.language;
        let folders = self.options.folders(&source)?;
        let tool = tools::identity(language.compiler())?;
        let wishes = self.options.wishes(language);
        let recipe = plumbing::hash((&source.bytes, language, &self.options, wishes, tool));
        // The compiler lists the headers that it read, but not one that would now hide another.
        let headers = (language.family == Family::C).then(|| (&folders, headers_in(&folders)));
        let key = plumbing::hash((recipe, headers));

        // Python compiles nothing worth keeping, and no compiler lists the libraries that it read.
        let is_kept = language.family != Family::Python && !self.options.link_other_files();
        let shelf =
            if is_kept { &self.programs } else { runner.scratch() }.join(format!("{key:016x}"));
        store::touch(&shelf)?;
        let cache = Cache { executable: &shelf.join("Main"), tools: tool };
        let is_usable = |entry: &Entry<Record>| {
            is_kept && entry.is_fresh(key) && shelf.join(&entry.value.name).is_dir()
        };

        let entry = match cache.read("build").filter(is_usable) {
            Some(entry) => entry,
            None => match self.build_anew(runner, &source, &shelf, &folders, key)? {
                Ok(entry) => {
                    // If this fails, the source is only compiled again next time.
                    let _ = cache.write("build", &entry);
                    entry
                }
                Err(error) => return Ok(Err(error)),
            },
        };
        let Record { name, own_files, notes } = entry.value;
        // If not all that went into it is known, it counts as new every time.
        let moment = entry.key.is_none().then(SystemTime::now);
        let fingerprint = plumbing::hash((recipe, entry.files.fingerprint(), moment));
        Ok(Ok(Build { source, dir: shelf.join(name), fingerprint, own_files, notes }))
    }

    /// Compiles in a new folder, since another run may be using an earlier build of the same source.
    fn build_anew(
        &self,
        runner: &mut Runner,
        source: &SourceFile,
        shelf: &Path,
        folders: &[PathBuf],
        key: u64,
    ) -> Result<Result<Entry<Record>, CompileError>> {
        let draft = tempfile::Builder::new().prefix("build-").tempdir_in(shelf)?;
        let start = SystemTime::now();
        let notes = match compile(runner, source, &self.options, draft.path())? {
            Ok(notes) => notes,
            Err(error) => return Ok(Err(error)),
        };

        let listing = files::read_text(&draft.path().join("Main.d")).unwrap_or_default();
        let files = Files::default();
        let mut own_files = Vec::new();
        // rustc also says if the source asked for an environment variable.
        let mut is_known = !listing.contains("# env-dep");
        // The short names are those of the copies in the draft.
        for path in dependencies(&listing).into_iter().filter(|path| path.has_root()) {
            let changed = path.metadata().and_then(|file| file.modified());
            is_known &= files.exists(&path) && changed.is_ok_and(|changed| changed < start);
            if folders.iter().any(|folder| path.starts_with(folder)) {
                own_files.push(dunce::canonicalize(&path).unwrap_or(path));
            }
        }
        let name = draft.keep().file_name().context("a folder has a name")?.into();
        let value = Record { name, own_files, notes };
        Ok(Ok(Entry { key: is_known.then_some(key), files, value }))
    }
}

impl Build {
    /// Only Java and Kotlin heed `tuning`.
    pub fn program(&self, tuning: JvmTuning) -> Result<Program> {
        let flags = tuning.flags().split(' ').map(Into::into).collect::<Vec<_>>();
        self.source.command(self.source.language.run, &self.dir, &flags)
    }
}

fn headers_in(folders: &[PathBuf]) -> Vec<String> {
    let names = folders.iter().flat_map(|folder| files::names_in(folder)).flatten();
    names.filter(|name| HEADER_ENDINGS.iter().any(|ending| name.ends_with(ending))).collect()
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
