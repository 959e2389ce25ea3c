//! Compiles one of a folder's programs.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};

use super::layout::Layout;
use crate::error::problem_fault;
use crate::program::build::Builder;
use crate::program::language::{Family, JvmTuning};
use crate::program::source::SourceFile;
use crate::run::{Program, Runner};
use crate::show;

const TESTLIB: &str = "testlib.h";

pub struct Helper {
    pub name: String,
    pub program: Program,
    pub fingerprint: u64,
    pub notes: Vec<String>,
}

/// The copy of testlib in a checkout of testcase.ac that encloses the folder.
pub fn enclosing_testlib(dir: &Path) -> Option<PathBuf> {
    let dir = dunce::canonicalize(dir).ok()?;
    let mut copies = dir.ancestors().map(|above| above.join("third_party").join("testlib"));
    copies.find(|copy| copy.join(TESTLIB).is_file())
}

impl Helper {
    pub fn build(
        runner: &mut Runner,
        layout: &Layout,
        name: &str,
        builder: &Builder,
    ) -> Result<Self> {
        let language = layout.language(name).expect("the layout lists only sources");
        let path = layout.dir.join(name);
        let source = SourceFile::read(&path, language)?;
        let mut builder = builder.clone();
        if language.family == Family::C {
            let flags = &mut builder.options.flags;
            // Inputs have LF on every system, and on Windows testlib would demand CRLF.
            flags.push("-DFOR_LINUX".into());
            if source.text.contains(TESTLIB) {
                // With these, testlib compiles much sooner, and runs about as fast. The second
                // lets the compiler drop the many functions that a program does not call.
                flags.extend(["-O1".into(), "-fwhole-program".into()]);
            }
        }

        let shown = show::path(&path);
        match builder.build(runner, source)? {
            Ok(build) => Ok(Self {
                name: name.into(),
                program: build.program(JvmTuning::Judge)?,
                fingerprint: build.fingerprint,
                notes: build.notes,
            }),
            Err(error) if error.missing_header.as_deref() == Some(TESTLIB) => bail!(
                "{shown} needs {TESTLIB}, which is not beside it nor in an enclosing third_party/testlib\n\
                 help: get it from https://github.com/MikeMirzayanov/testlib, and put it there or name \
                 its folder with --include DIR"
            ),
            Err(error) => problem_fault!("{shown} does not compile:\n{}", error.report()),
        }
    }
}
