//! Builds a source file as the judge does, and says how to start the result.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{bail, Result};
use itertools::Itertools;

use super::{headers::Headers, java};
use crate::program::language::{Family, JvmTuning, Language};
use crate::run::{command, Program};
use crate::{files, show};
use plumbing::process::run as call;

/// What the compiler said of a source that it refused.
pub struct CompileError(pub String);

pub struct SourceFile {
    pub path: PathBuf,
    pub language: &'static Language,
    pub text: String,
    /// The headers of its own that a C or C++ source includes.
    pub headers: Headers,
    /// What the compiler gets.
    bytes: Vec<u8>,
    /// The name of the copy that is compiled.
    file: String,
    java: java::Outline,
}

impl SourceFile {
    /// Reads a source. Its headers are looked for beside it, and then in `include`.
    pub fn read(path: &Path, language: &'static Language, include: &[PathBuf]) -> Result<Self> {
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

        let headers = match language.family {
            Family::C => Headers::of(path, &text, include)?,
            _ => Headers::default(),
        };
        let java = match language.family {
            Family::Jvm => java::Outline::of(&text),
            _ => java::Outline::default(),
        };
        let file = match &java.public_class {
            Some(class) if language.is("java") => format!("{class}.java"),
            _ => language.file.into(),
        };
        Ok(Self { path: path.into(), language, text, headers, bytes, file, java })
    }

    /// A number that changes with the source, its headers and the way it is built.
    pub fn fingerprint(&self) -> u64 {
        plumbing::hash((&self.bytes, &self.headers.texts, self.language.build))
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

    /// Compiles a copy in `dir`. `flags` come after the language's own.
    pub fn compile(&self, dir: &Path, flags: &[OsString]) -> Result<Result<(), CompileError>> {
        fs_err::write(dir.join(&self.file), &self.bytes)?;
        // The compiler runs in `dir`, so it gets short names, which are what its messages show.
        let words = self.expand(self.language.build, Path::new(""), JvmTuning::Judge)?;
        let output = call(command(&words[0]).args(&words[1..]).args(flags).current_dir(dir))?;
        if output.status.success() {
            return Ok(Ok(()));
        }
        let said = [output.stdout, output.stderr].concat();
        let said = String::from_utf8_lossy(&said);
        // With these exit codes, a wrapper script says that the compiler itself is missing.
        if matches!(output.status.code(), Some(126 | 127)) {
            bail!("cannot run `{}`:\n{}", words[0].display(), show::quote(&said));
        }
        Ok(Err(CompileError(self.with_own_name(&said, dir))))
    }

    /// The program that was compiled in `dir`. Only Java and Kotlin heed `tuning`.
    pub fn program(&self, dir: &Path, tuning: JvmTuning) -> Result<Program> {
        let words = self.expand(self.language.run, dir, tuning)?;
        Ok(Program::new(&words[0]).with(&words[1..]))
    }

    /// A compiler's or runtime's message, with the user's file in place of the copy in `dir`.
    pub fn with_own_name(&self, message: &str, dir: &Path) -> String {
        let own = show::path(&self.path);
        let copy = dir.join(&self.file).display().to_string();
        let dotted = format!("./{}", self.file);
        let rename = |part: &str| part.replace(&dotted, &self.file).replace(&self.file, &own);
        message.split(&copy).map(rename).join(&own)
    }

    /// The words of one of the language's commands.
    fn expand(&self, template: &str, dir: &Path, tuning: JvmTuning) -> Result<Vec<OsString>> {
        let mut words: Vec<OsString> = Vec::new();
        for word in template.split(' ') {
            match word {
                "{file}" => words.push(dir.join(&self.file).into()),
                "{binary}" => words.push(dir.join(format!("Main{EXE_SUFFIX}")).into()),
                "{jar}" => words.push(dir.join("Main.jar").into()),
                "{dir}" => words.push(dir.join(".").into()),
                "{class}" => words.push(self.java.qualified_main_class().into()),
                "{tuning}" => words.extend(tuning.flags().split(' ').map(OsString::from)),
                "{static}" => words.extend(links_statically(&words[0])?.then(|| "-static".into())),
                "{python3}" => {
                    static PATH: OnceLock<String> = OnceLock::new();
                    let name = if cfg!(windows) { "python" } else { "python3" };
                    words.push(interpreter(name, &PATH)?.into());
                }
                "{pypy3}" => {
                    static PATH: OnceLock<String> = OnceLock::new();
                    words.push(interpreter("pypy3", &PATH)?.into());
                }
                plain => words.push(plain.into()),
            }
        }
        Ok(words)
    }
}

/// Whether the compiler has the libraries that `-static` needs. macOS never has them, and some
/// Linux distributions package them apart.
fn links_statically(compiler: &OsString) -> Result<bool> {
    let libraries: &[&str] =
        if compiler == "g++" { &["libc.a", "libstdc++.a"] } else { &["libc.a"] };
    for library in libraries {
        let output = call(command(compiler).arg(format!("-print-file-name={library}")))?;
        if !Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_absolute() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The path of a Python interpreter, which is asked only once.
fn interpreter<'a>(name: &str, known: &'a OnceLock<String>) -> Result<&'a str> {
    if let Some(path) = known.get() {
        return Ok(path);
    }
    let output =
        call(command(name).args(["-X", "utf8", "-c", "import sys; print(sys.executable)"]))?;
    let path = String::from_utf8_lossy(&output.stdout).trim().to_string();
    Ok(known.get_or_init(|| if Path::new(&path).is_file() { path } else { name.into() }))
}
