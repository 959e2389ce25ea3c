//! A source file, and the commands that build and start its copy.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::language::{Family, Language};
use super::{java, tools};
use crate::run::Program;
use crate::{files, show};

pub struct SourceFile {
    pub path: PathBuf,
    pub language: &'static Language,
    pub text: String,
    /// What the compiler gets.
    pub(super) bytes: Vec<u8>,
    /// The name of the copy that is compiled.
    pub(super) file: String,
    java: java::Outline,
}

impl SourceFile {
    pub fn read(path: &Path, language: &'static Language) -> Result<Self> {
        let stored = files::read_decoded(path)?;
        let text = String::from_utf8_lossy(&stored).into_owned();
        // A comment in another encoding is no error once it is pasted at a judge. Python may
        // declare its encoding in the first two lines, and C takes any bytes.
        let declares_encoding = text.lines().take(2).any(|line| line.contains("coding"));
        let keeps_bytes = match language.family {
            Family::Python => declares_encoding,
            family => family == Family::C,
        };
        let bytes = if keeps_bytes { stored } else { text.clone().into_bytes() };

        let java = match language.family {
            Family::Jvm => java::Outline::of(&text),
            _ => java::Outline::default(),
        };
        let file = match &java.public_class {
            Some(class) if language.is("java") => format!("{class}.java"),
            _ => language.file.into(),
        };
        Ok(Self { path: path.into(), language, text, bytes, file, java })
    }

    pub(super) fn folder(&self) -> Result<PathBuf> {
        let mut path = std::path::absolute(&self.path)?;
        path.pop();
        Ok(path)
    }

    /// What a judge would want changed in the names of a Java or Kotlin source.
    pub fn naming_advice(&self) -> Option<String> {
        let mut changes = Vec::new();
        if self.java.package.is_some() {
            changes.push("no `package` line");
        }
        let classes = [&self.java.public_class, &self.java.main_class];
        if self.language.is("java") && classes.into_iter().flatten().any(|class| class != "Main") {
            changes.push("the class to be named `Main`");
        }
        (!changes.is_empty()).then(|| format!("a real judge wants {}", changes.join(", and ")))
    }

    /// A compiler's or runtime's message, with the user's file in place of the copy in `dir`.
    pub fn with_own_name(&self, message: &str, dir: &Path) -> String {
        let own = show::path(&self.path);
        let copy = dir.join(&self.file).display().to_string();
        let dotted = format!("./{}", self.file);
        let rename = |part: &str| part.replace(&dotted, &self.file).replace(&self.file, &own);
        message.split(&copy).map(rename).join(&own)
    }

    /// One of the language's commands, for the copy in `dir`.
    pub(super) fn command(
        &self,
        template: &str,
        dir: &Path,
        flags: &[OsString],
    ) -> Result<Program> {
        let binary = dir.join(format!("Main{EXE_SUFFIX}"));
        let Some((tool, arguments)) = template.split_once(' ') else {
            return Ok(Program::new(binary));
        };
        let mut words: Vec<OsString> = Vec::new();
        for word in arguments.split(' ') {
            match word {
                "{file}" => words.push(dir.join(&self.file).into()),
                "{binary}" => words.push(binary.clone().into()),
                "{jar}" => words.push(dir.join("Main.jar").into()),
                "{dir}" => words.push(dir.join(".").into()),
                "{home}" => words.push(self.folder()?.into()),
                "{class}" => words.push(self.java.qualified_main_class().into()),
                "{flags}" => words.extend_from_slice(flags),
                plain => words.push(plain.into()),
            }
        }
        Ok(tools::find(tool)?.with(words))
    }
}
