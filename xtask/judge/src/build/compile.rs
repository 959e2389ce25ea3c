//! Compiles a source as a judge does, or as nearly so as the compiler here allows.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, Result};

use super::prelude::Prelude;
use super::source::SourceFile;
use super::words;
use crate::language::{Family, Language};
use crate::run::{for_a_compiler, stack_flags, End, Limits, Run, Runner};
use crate::show;
use crate::store::Store;

const LIMITS: Limits = Limits::HELPER.within(Duration::from_secs(60));

/// From new to old. A compiler knows a standard by its provisional name first.
const CPP_STANDARDS: [&str; 8] = ["23", "2b", "20", "2a", "17", "1z", "14", "11"];

const SANITIZERS: [&str; 3] = [
    "-fsanitize=address,undefined -fno-sanitize-recover=all",
    // This needs no library, and MinGW has none.
    "-fsanitize=undefined -fsanitize-undefined-trap-on-error",
    "",
];

#[derive(Clone, Default, Hash)]
pub struct CompileOptions {
    /// Where headers are looked for after the source's own folder.
    pub include: Vec<PathBuf>,
    /// They come after the language's own.
    pub flags: Vec<String>,
    /// Whether to build with the language's checks, so that a crash names its line.
    pub debug: bool,
    /// In bytes. Where the linker sets the stack, that may be as large.
    pub memory_limit: u64,
    /// A judge gets one file, so a solution is offered the user's headers only if it needs them.
    pub is_solution: bool,
    /// Whether the program may read the files beside its source.
    pub reads_files: bool,
    /// The text of a header that comes before the source.
    pub header: Option<&'static str>,
    /// An object file to link with it.
    pub object: Option<PathBuf>,
}

/// What the compiler said of a source that it refused.
pub struct CompileError {
    pub said: String,
    /// The header that it could not find, if that was the cause.
    pub missing_header: Option<String>,
    notes: Vec<String>,
}

impl CompileOptions {
    /// The folders with the user's other files, as a compiler is told them.
    pub(super) fn folders(&self, source: &SourceFile) -> Result<Vec<PathBuf>> {
        let mut folders = vec![source.folder()?];
        for folder in &self.include {
            folders.push(std::path::absolute(folder)?);
        }
        Ok(folders.iter().map(|folder| for_a_compiler(folder)).collect())
    }

    /// Whether the flags name libraries or further sources.
    pub(super) fn link_other_files(&self) -> bool {
        let starts = ["-l", "-L", "@", "-cp", "-classpath", "--class-path", "--extern"];
        let names_one = |flag: &String| starts.iter().any(|start| flag.starts_with(start));
        self.flags.iter().any(|flag| names_one(flag) || Path::new(flag).is_file())
    }

    /// What not every compiler can do. For each wish, the ways to ask for it, the best first.
    pub(super) fn wishes(&self, language: &Language) -> Vec<Vec<String>> {
        let owned = |ways: &[&str]| ways.iter().map(|way| way.to_string()).collect();
        let [c_stack, rust_stack] = stack_flags(self.memory_limit);
        let mut wishes = Vec::new();
        if language.is("rust") {
            wishes.push(rust_stack.iter().map(|flag| format!("-Clink-arg={flag}")).collect());
        }
        if language.family == Family::C {
            let standard = language.standard;
            let older = CPP_STANDARDS.iter().map(|year| format!("gnu++{year}"));
            let older = older.skip_while(|name| name != standard).skip(1);
            let names = std::iter::once(standard.to_string()).chain(older);
            wishes.push(names.map(|name| format!("-std={name}")).collect());
            wishes.push(c_stack);
            // Sanitizers cannot be linked statically, and nothing can on macOS.
            if self.debug {
                wishes.push(owned(&SANITIZERS));
            } else if !cfg!(target_os = "macos") && !self.has_flag("-fsanitize") {
                wishes.push(owned(&["-static", ""]));
            }
        }
        wishes.retain(|ways: &Vec<String>| !ways.is_empty());
        wishes
    }

    fn has_flag(&self, start: &str) -> bool {
        self.flags.iter().any(|flag| flag.starts_with(start))
    }
}

impl CompileError {
    /// What the compiler said, indented, and the advice.
    pub fn report(&self) -> String {
        [vec![show::quote(&self.said)], self.advice()].concat().join("\n")
    }

    /// Lines that may explain the error, or mend it.
    pub fn advice(&self) -> Vec<String> {
        let help = self.missing_header.as_deref().map(|header| match header.split_once('/') {
            Some(("boost", _)) => {
                "install Boost (`apt install libboost-dev`, `brew install boost`), and if the \
                 compiler still misses it, name the folder above `boost` with --include DIR"
            }
            Some(("ext" | "bits" | "tr1" | "tr2", _)) => {
                "only GCC has that header: name a g++ with CXX"
            }
            _ => "if the header is in a folder of yours, name that with --include DIR",
        });
        let notes = self.notes.iter().map(|note| format!("note: {note}"));
        notes.chain(help.map(|help| format!("help: {help}"))).collect()
    }
}

/// Compiles a copy of the source in `dir`. It gives a note for each loss that the user should know of.
pub(super) fn compile(
    runner: &mut Runner,
    source: &SourceFile,
    options: &CompileOptions,
    store: &Store,
    dir: &Path,
) -> Result<Result<Vec<String>, CompileError>> {
    let language = source.language;
    let wishes = options.wishes(language);
    let mut ways: Vec<&str> = wishes.iter().map(|ways| ways[0].as_str()).collect();
    let mut has_asked = false;
    let mut offers_headers = language.family == Family::C && !options.is_solution;
    let mut notes = Vec::new();
    let mut prelude = Prelude::of(source, &options.folders(source)?, options.is_solution)?;
    loop {
        let mut flags = split(&ways.join(" "));
        if language.is("rust") && !options.has_flag("--edition") {
            flags.push(format!("--edition={}", language.standard).into());
        }
        if options.debug {
            flags.extend(split(language.debug));
        }
        let own_flags = options.flags.iter().map(|flag| words::anchor(flag));
        let header = options.header.map(Prelude::given);
        let shortcut = prelude.take().filter(|_| header.is_none());
        if let Some(prelude) = header.as_ref().or(shortcut.as_ref()) {
            // GCC refuses a precompiled header if an earlier flag named another standard.
            flags.retain(|flag| {
                !(prelude.flags.contains("-std=") && flag.to_string_lossy().starts_with("-std="))
            });
            flags.extend(split(prelude.flags));
            let flags_of_header = flags.iter().cloned().chain(own_flags.clone()).collect();
            let build = |header: &SourceFile, flags: &[OsString], dir: &Path| {
                Ok(call(runner, header, &header.bytes, flags, dir)?.succeeded())
            };
            flags.extend(prelude.precompile(source.language, flags_of_header, store, build)?);
        }
        for folder in options.folders(source)?.iter().filter(|_| offers_headers) {
            // These never hide a header of the system that is included in angle brackets.
            flags.extend(["-iquote".into(), folder.into(), "-idirafter".into(), folder.into()]);
        }
        flags.extend(own_flags.chain(options.object.iter().map(Into::into)));

        let run = call(runner, source, &source.bytes, &flags, dir)?;
        let mut said = run.said() + &run.stderr;
        let missing_header = missing_header(&said);
        match run.end {
            End::Exit(0) => return Ok(Ok(notes)),
            End::OverTime | End::OverMemory | End::OverOutput => {
                said = format!(
                    "error: the compiler did not end, and was stopped: {}\n{said}",
                    run.ending()
                );
            }
            // Only a compile without the shortcut can refuse a source.
            _ if shortcut.is_some() => continue,
            _ if missing_header.is_some() && !offers_headers && language.family == Family::C => {
                offers_headers = true;
                continue;
            }
            // A complaint that does not name the source may be about our flags, or the compiler.
            _ if !has_asked && !said.contains(&source.file) => {
                has_asked = true;
                let taken = ways_taken(runner, source, &wishes, dir)?;
                if taken != ways {
                    notes =
                        ways.iter().zip(&taken).filter_map(|(best, way)| loss(best, way)).collect();
                    ways = taken;
                    continue;
                }
            }
            _ => {}
        }
        // On a full disk, the source is not to blame.
        if said.contains("No space left on device") {
            bail!("cannot compile {}:\n{}", show::path(&source.path), show::quote(&said));
        }
        let said = source.with_own_name(&said, dir);
        return Ok(Err(CompileError { said, missing_header, notes }));
    }
}

/// For each wish, the first way with which the compiler builds an empty program.
fn ways_taken<'a>(
    runner: &mut Runner,
    source: &SourceFile,
    wishes: &'a [Vec<String>],
    dir: &Path,
) -> Result<Vec<&'a str>> {
    let empty = source.language.empty.as_bytes();
    let plain = call(runner, source, empty, &[], dir)?;
    // Such as the `javac` of a Mac without Java.
    if !plain.succeeded() {
        let said = format!("{}{}{}", plain.said(), plain.stderr, plain.ending());
        bail!("cannot run `{}`:\n{}", source.language.compiler(), show::quote(&said));
    }
    let mut takes = |way: &&String| {
        call(runner, source, empty, &split(way), dir).is_ok_and(|run| run.succeeded())
    };
    Ok(wishes.iter().map(|ways| ways.iter().find(&mut takes).map_or("", String::as_str)).collect())
}

fn loss(best: &str, taken: &str) -> Option<String> {
    if best == taken {
        None
    } else if best.starts_with("-std") {
        Some(format!("the compiler does not know {best}, so it got its newest, {taken}"))
    } else {
        (best == SANITIZERS[0])
            .then(|| "the compiler has no sanitizers, so a crash may not name its line".into())
    }
}

fn call(
    runner: &mut Runner,
    source: &SourceFile,
    bytes: &[u8],
    flags: &[OsString],
    dir: &Path,
) -> Result<Run> {
    fs_err::write(dir.join(&source.file), bytes)?;
    for (name, text) in source.language.beside {
        let path = dir.join(name);
        fs_err::create_dir_all(path.parent().unwrap_or(dir))?;
        fs_err::write(path, text)?;
    }
    // The compiler runs in `dir`, so it gets short names, which are what its messages show.
    let compiler = source.command(source.language.build, Path::new(""), flags)?;
    let compiler = compiler.with_variable("TMPDIR", runner.scratch()).in_draft(dir);
    runner.run_on_text(&compiler, b"", LIMITS)
}

fn split(flags: &str) -> Vec<OsString> {
    flags.split_whitespace().map(OsString::from).collect()
}

/// The header that GCC or clang could not find.
fn missing_header(said: &str) -> Option<String> {
    said.lines().find_map(|line| {
        let (_, error) = line.split_once("error: ")?;
        let (name, _) =
            error.split_once(": No such file").or(error.split_once("' file not found"))?;
        Some(name.trim_start_matches('\'').into())
    })
}
