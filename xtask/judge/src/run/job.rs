//! What a runner and its supervisor tell each other.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::time::Duration;

use fs_err::File;
use serde::{Deserialize, Serialize};

use crate::show::MIB;

/// A command line, which no shell ever sees.
#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Program {
    pub(super) path: Word,
    pub(super) args: Vec<Word>,
    pub(super) variables: Vec<(String, Word)>,
    /// Where it runs, if not in an empty folder.
    pub(super) folder: Option<Word>,
    /// Whether that folder is removed if the command is interrupted.
    pub(super) is_draft: bool,
    pub(super) is_forked: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// For the CPU time of all threads and children together.
    pub time: Duration,
    /// For the wall clock, which stops a program that sleeps or waits.
    pub wall: Duration,
    /// In bytes. Without a limit memory is not measured, and the program starts sooner.
    pub memory: Option<u64>,
    /// For standard output, in bytes. Standard error has no limit.
    pub output: u64,
    /// Whether standard error is thrown away, which is quicker for a program that logs much.
    pub discards_stderr: bool,
    /// Whether it is a compiler or one of the problem's programs. Its output must be whole.
    pub is_helper: bool,
    /// Whether a peak of a few MiB may go unmeasured, which lets the program start sooner.
    pub is_rough: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    Exit(i32),
    Signal(String),
    NotStarted(String),
    OverTime,
    OverMemory,
    OverOutput,
}

/// What a program and all of its children used.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Usage {
    pub wall: Duration,
    pub cpu: Duration,
    /// The peak, in bytes.
    pub memory: Option<u64>,
    pub stderr_bytes: u64,
    /// How often it called the system to read or write. Only Linux tells.
    pub io_calls: u64,
    /// Whether it read from the standard input that it was given. Mapping that file, or opening
    /// it again as `/dev/stdin`, does not count.
    pub read_stdin: bool,
    /// A file that it left in its folder.
    pub created_file: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub program: Program,
    pub input: Word,
    pub limits: Limits,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub end: End,
    pub usage: Usage,
    pub stderr: String,
}

/// A path or an argument. Nearly all are text, which is much quicker to send than single bytes are.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Word {
    Text(String),
    Other(OsString),
}

impl Usage {
    /// What its reads and writes take if each takes this long.
    pub fn io_time(&self, each: Duration) -> Duration {
        each.mul_f64(self.io_calls as f64)
    }
}

impl Word {
    pub fn new(word: impl Into<OsString>) -> Self {
        word.into().into_string().map_or_else(Self::Other, Self::Text)
    }
}

impl AsRef<OsStr> for Word {
    fn as_ref(&self) -> &OsStr {
        match self {
            Self::Text(text) => text.as_ref(),
            Self::Other(other) => other,
        }
    }
}

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self {
            path: Word::new(path),
            args: Vec::new(),
            variables: Vec::new(),
            folder: None,
            is_draft: false,
            is_forked: false,
        }
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.path)
    }

    /// The same program with more arguments.
    pub fn with(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.args.extend(args.into_iter().map(Word::new));
        program
    }

    /// The same program with one more environment variable.
    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.into(), Word::new(value)));
        self
    }

    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(Word::new(folder)), ..self }
    }

    /// The same program, run in a folder that is removed if the command is interrupted.
    pub fn in_draft(self, folder: &Path) -> Self {
        Self { is_draft: true, ..self.in_folder(folder) }
    }

    /// The same Python, which forks for each run in place of starting anew. Its first argument must
    /// be a script. Such a run may fail where a real start would not, so only a success counts.
    pub fn forked(self) -> Self {
        Self { is_forked: true, ..self }
    }
}

impl Limits {
    /// For a problem's own programs. These limits only end a runaway.
    pub const HELPER: Self = Self {
        output: 1024 * MIB,
        is_helper: true,
        is_rough: true,
        ..Self::new(Duration::from_secs(20), Some(4096 * MIB))
    };

    pub const fn new(time: Duration, memory: Option<u64>) -> Self {
        Self {
            time,
            wall: time,
            memory,
            output: 64 * MIB,
            discards_stderr: false,
            is_helper: false,
            is_rough: false,
        }
    }

    /// The same limits for another time.
    pub const fn within(self, time: Duration) -> Self {
        Self { time, wall: time, ..self }
    }

    /// The same limits with room for this answer, also with CRLF and a blank after every digit.
    pub fn with_room_for(self, answer: &[u8]) -> Self {
        Self { output: self.output.max(2 * answer.len() as u64 + MIB), ..self }
    }
}

/// Some file systems flush a file that is truncated and written again; a new one is quicker.
pub fn fresh_file(path: &Path) -> io::Result<File> {
    let _ = std::fs::remove_file(path);
    File::create(path)
}
