//! Compiles one of a folder's programs, once for each version of its source.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};

use super::layout::Layout;
use crate::error::problem_fault;
use crate::program::language::{Family, JvmTuning};
use crate::program::source::{CompileError, SourceFile};
use crate::run::Program;
use crate::show;

const TESTLIB: &str = "testlib.h";

pub struct Helper {
    pub name: String,
    pub program: Program,
    pub fingerprint: u64,
}

/// Where headers are looked for after the folder itself: the given folders, and then the copy of
/// testlib in an enclosing checkout.
pub fn include_path(dir: &Path, given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let dir = fs_err::canonicalize(dir)?;
    let mut copies = dir.ancestors().map(|above| above.join("third_party/testlib"));
    let checkout = copies.find(|copy| copy.join(TESTLIB).is_file());
    Ok(given.iter().cloned().chain(checkout).collect())
}

impl Helper {
    pub fn build(
        layout: &Layout,
        name: &str,
        include: &[PathBuf],
        programs_dir: &Path,
    ) -> Result<Self> {
        let language = layout.language(name).expect("the layout lists only sources");
        let source = SourceFile::read(&layout.dir.join(name), language, include)?;
        let fingerprint = source.fingerprint();
        let dir = programs_dir.join(format!("{fingerprint:016x}"));
        if !dir.exists() {
            // Another run may build the same program, so the folder appears only when it is whole.
            let draft = tempfile::tempdir_in(programs_dir)?;
            compile(&source, draft.path())?;
            if let Err(error) = fs_err::rename(draft.path(), &dir)
                && !dir.exists()
            {
                return Err(error.into());
            }
        }
        Ok(Self {
            name: name.into(),
            program: source.program(&dir, JvmTuning::Judge)?,
            fingerprint,
        })
    }
}

fn compile(source: &SourceFile, dir: &Path) -> Result<()> {
    let mut flags = Vec::new();
    if source.language.family == Family::C {
        flags = source.headers.flags();
    }
    if source.headers.paths.iter().any(|header| header.ends_with(TESTLIB)) {
        // With these, testlib compiles much sooner, and runs about as fast. The second
        // lets the compiler drop the many functions that a program does not call.
        flags.extend(["-O1".into(), "-fwhole-program".into()]);
    }
    let Err(CompileError(said)) = source.compile(dir, &flags)? else { return Ok(()) };
    let name = show::path(&source.path);
    if source.headers.not_found.iter().any(|header| header == TESTLIB) && said.contains(TESTLIB) {
        bail!(
            "{name} needs {TESTLIB}, which is not beside it nor in an enclosing third_party/testlib\n\
             help: get it from https://github.com/MikeMirzayanov/testlib, and put it there or name \
             its folder with --include DIR"
        );
    }
    problem_fault!("{name} does not compile:\n{}", show::quote(&said))
}
