//! Precompiles `bits/stdc++.h` and testlib, which are most of the work of compiling a short program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::source::SourceFile;
use super::tools;
use crate::files;
use crate::language::Language;
use crate::run::for_a_compiler;
use crate::store::Store;

pub const TESTLIB: &str = "testlib.h";
const WHOLE_LIBRARY: &str = "bits/stdc++.h";

/// With these, testlib compiles in less than half the time. The last lets the compiler drop the many
/// functions that a program does not call.
const QUICK_TESTLIB: &str = "-std=gnu++17 -Og -fwhole-program";
/// Most solutions have this standard, so a problem's own programs share their header.
const USUAL_STANDARD: &str = "-std=gnu++20";

/// The headers with which a source begins.
pub struct Prelude {
    text: String,
    /// For the header and the source alike.
    pub flags: &'static str,
}

impl Prelude {
    pub fn given(text: &str) -> Self {
        Self { text: text.into(), flags: "-O1" }
    }

    /// The prelude of a source, if one is worth precompiling. `folders` may have testlib.
    pub fn of(source: &SourceFile, folders: &[PathBuf], is_solution: bool) -> Result<Option<Self>> {
        let headers = first_headers(&source.text).collect_vec();
        let text = format!("#include <{WHOLE_LIBRARY}>\n");
        let testlib = folders.iter().map(|folder| folder.join(TESTLIB)).find(|path| path.is_file());
        Ok(match testlib.filter(|_| headers.contains(&TESTLIB)) {
            _ if source.language.compiler() != "g++" => None,
            // The compiler must see of a solution exactly what a judge's would.
            _ if is_solution => {
                (headers.first() == Some(&WHOLE_LIBRARY)).then_some(Self { text, flags: "" })
            }
            Some(path) => {
                Some(Self { text: files::read_text(&path)? + "\n" + &text, flags: QUICK_TESTLIB })
            }
            None => {
                headers.contains(&WHOLE_LIBRARY).then_some(Self { text, flags: USUAL_STANDARD })
            }
        })
    }

    /// The flags with which a compiler starts from the precompiled header. If `build` fails, it
    /// reads the header as usual.
    pub fn precompile(
        &self,
        language: &'static Language,
        mut flags: Vec<OsString>,
        store: &Store,
        build: impl FnOnce(&SourceFile, &[OsString], &Path) -> Result<bool>,
    ) -> Result<Vec<OsString>> {
        const NAME: &str = "prelude.hpp";
        let is_for_the_linker =
            |flag: &str| flag == "-static" || flag == "-c" || flag.starts_with("-Wl,");
        flags.retain(|flag| !is_for_the_linker(&flag.to_string_lossy()));
        flags.push("-c".into());

        let text = files::hash_bytes(self.text.as_bytes());
        let tool = tools::identity(language.compiler())?;
        let dir = store.program(files::hash((text, &flags, language.build, tool)))?;
        // Programs that are built side by side wait for the one that makes the header.
        let lock = fs_err::File::create(dir.join("lock"))?.into_file();
        lock.lock()?;
        let precompiled = dir.join(format!("{NAME}.gch"));
        let header = SourceFile::from_text(NAME, language, &self.text);
        if !precompiled.exists() && build(&header, &flags, &dir)? {
            fs_err::rename(SourceFile::binary_in(&dir), &precompiled)?;
            store.count(&precompiled);
        }
        Ok(vec!["-include".into(), for_a_compiler(&dir).join(NAME).into()])
    }
}

/// The headers that a source includes before anything else but comments.
fn first_headers(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || loop {
        rest = rest.trim_start();
        if let Some(comment) = rest.strip_prefix("/*") {
            (_, rest) = comment.split_once("*/")?;
        } else if rest.starts_with("//") {
            (_, rest) = rest.split_once('\n')?;
        } else {
            let bracketed = rest.strip_prefix("#include")?.trim_start();
            let (name, after) = bracketed.strip_prefix(['<', '"'])?.split_once(['>', '"'])?;
            rest = after;
            return Some(name);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prelude_ends_where_anything_could_change_a_header() {
        let headers = |text| first_headers(text).collect_vec();
        let source = "/* 1 */ // 2\r\n#include<a.h> // 3\n#include \"b\"\n#define c\n#include <d>";
        assert_eq!(headers(source), ["a.h", "b"]);
        assert!(headers("#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>").is_empty());
    }
}
