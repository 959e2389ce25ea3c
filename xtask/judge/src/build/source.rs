//! A source file, and the commands that build and start its copy.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::{java, tools};
use crate::language::{Family, Language};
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
        let declares_encoding = text.lines().take(2).any(declares_a_legacy_encoding);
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

    /// A source of our own, which is compiled under this name.
    pub(super) fn from_text(name: &str, language: &'static Language, text: &str) -> Self {
        let java = java::Outline::default();
        let (path, file) = (name.into(), name.into());
        Self { path, language, text: text.into(), bytes: text.into(), file, java }
    }

    /// What a compiler writes in this folder.
    pub(super) fn binary_in(dir: &Path) -> PathBuf {
        dir.join(format!("Main{EXE_SUFFIX}"))
    }

    pub(super) fn folder(&self) -> Result<PathBuf> {
        let mut path = std::path::absolute(&self.path)?;
        path.pop();
        Ok(path)
    }

    /// The files in its folder whose names it has in quotes: a module, or a list of words.
    pub(super) fn named_files(&self) -> Result<Vec<PathBuf>> {
        let folder = self.folder()?;
        let is_name = |text: &&str| text.len() < 100 && !text.contains(['\n', '\\', ':']);
        let quoted = self.text.split(['"', '\'']).filter(is_name).unique();
        let names = quoted.flat_map(|name| match self.language.family {
            Family::Node if name.starts_with('.') => vec![name.into(), format!("{name}.js")],
            _ => vec![name.into()],
        });
        let relative = names.map(PathBuf::from).filter(|name| !name.has_root());
        Ok(relative.filter(|name| folder.join(name).is_file()).collect())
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
        let binary = Self::binary_in(dir);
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
                "{beside}" => words.push(dir.join(self.language.beside[0].0).into()),
                "{class}" => words.push(self.java.qualified_main_class().into()),
                "{flags}" => words.extend_from_slice(flags),
                plain => words.push(plain.into()),
            }
        }
        Ok(tools::find(tool)?.with(words))
    }
}

/// Whether a line of Python is a comment such as `# -*- coding: cp949 -*-`.
fn declares_a_legacy_encoding(line: &str) -> bool {
    let declared = line.split_once("coding:").or(line.split_once("coding="));
    let is_legacy = |name: &str| {
        let name = name.trim_start().to_lowercase();
        name.starts_with(|letter: char| letter.is_ascii_alphabetic()) && !name.starts_with("utf")
    };
    line.trim_start().starts_with('#') && declared.is_some_and(|(_, name)| is_legacy(name))
}
