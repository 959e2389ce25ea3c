//! The languages, each a row of data: how Baekjoon builds and runs it, and what it allows it.

use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use crate::files;
use crate::show::MIB;

/// `build` and `run` start with a tool's name. After it, these words stand for others:
///
/// | Word | Stands for |
/// |---|---|
/// | `{file}` | the copy of the source |
/// | `{binary}` | the executable that the compiler writes |
/// | `{jar}`, `{dir}` | the Java archive, and the folder that holds all three |
/// | `{home}` | the folder of the source itself |
/// | `{beside}` | the first of the files beside the copy |
/// | `{class}` | the Java class that has `main` |
/// | `{flags}` | what the build and the user add, or in `run` the flags of a [`JvmTuning`] |
///
/// A build lists the other files that it read in `Main.d`.
#[derive(Clone, Copy, Hash)]
pub struct Language {
    /// For `--lang`. The names after the first are testcase.ac's and other usual spellings.
    pub names: &'static [&'static str],
    pub endings: &'static [&'static str],
    pub family: Family,
    /// The source's name at the judge.
    pub file: &'static str,
    pub build: &'static str,
    pub run: &'static str,
    /// The version of the language that the compiler is asked for.
    pub standard: &'static str,
    /// The flags of `--debug`.
    pub debug: &'static str,
    /// A source that any working compiler takes.
    pub empty: &'static str,
    /// The names and texts of the files that are put beside the copy.
    pub beside: &'static [(&'static str, &'static str)],
    /// In seconds.
    pub time: Allowance,
    /// In MiB.
    pub memory: Allowance,
    /// The MiB that its runtime takes when idle, where the allowance does not cover them.
    pub idle_memory: u64,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Family {
    C,
    Python,
    Jvm,
    Node,
    Other,
}

/// The heap, the garbage collector and the compilers of the Java virtual machine.
#[derive(Clone, Copy)]
pub enum JvmTuning {
    Judge,
    /// As at the judge, but garbage must be collected within so many bytes.
    SmallHeap(u64),
    /// Starts in about 0.7 of the time, but runs long loops more slowly.
    QuickStart,
}

/// A language's limit is the problem's, `times` over, `plus` some more.
#[derive(Clone, Copy, Hash)]
pub struct Allowance {
    pub times: u32,
    pub plus: u32,
}

/// The limits that a problem states.
#[derive(Clone, Copy, Hash)]
pub struct StatedLimits {
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
    /// In place of the usual allowance, for PyPy too.
    pub python_time: Option<Duration>,
    /// In place of the usual allowance, for Kotlin too.
    pub java_time: Option<Duration>,
    /// Whether they hold as they are, with no allowance for a language or for this machine.
    pub are_exact: bool,
    /// What the judge's sandbox adds to each call that reads or writes.
    pub io_call: Duration,
}

const NO_ALLOWANCE: Allowance = Allowance { times: 1, plus: 0 };

/// A program that is ready to run.
pub const EXECUTABLE: Language = Language {
    names: &[],
    endings: &[],
    family: Family::Other,
    file: "",
    build: "",
    run: "{binary}",
    standard: "",
    debug: "",
    empty: "",
    beside: &[],
    time: NO_ALLOWANCE,
    memory: NO_ALLOWANCE,
    idle_memory: 0,
};

const RUST: Language = Language {
    names: &["rust", "rust2021"],
    endings: &["rs"],
    file: "Main.rs",
    build: "rustc -O --emit=link,dep-info=Main.d -o {binary} {file} {flags}",
    standard: "2021",
    debug: "-g -Cdebug-assertions=on -Coverflow-checks=on",
    empty: "fn main() {}",
    ..EXECUTABLE
};

/// A version of C or C++.
macro_rules! gnu {
    ($compiler:literal, $standard:literal, $file:literal, $names:expr, $endings:expr) => {
        Language {
            names: &$names,
            endings: &$endings,
            family: Family::C,
            file: $file,
            build: concat!(
                $compiler,
                " {file} -o {binary} -O2 -lm -DONLINE_JUDGE -DBOJ",
                " -MD -MT Main -MF Main.d -idirafter spare {flags}"
            ),
            standard: $standard,
            debug: "-g -O1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS",
            empty: "int main(void) { return 0; }",
            beside: &[("spare/bits/stdc++.h", include_str!("language/stdc++.h"))],
            ..EXECUTABLE
        }
    };
}

const PYTHON: Language = Language {
    names: &["python", "python3"],
    endings: &["py"],
    family: Family::Python,
    file: "Main.py",
    build: "python3 -I -S -X utf8 -W ignore check-and-gather.py {file} {home}",
    run: "python3 -W ignore {file}",
    beside: &[
        ("check-and-gather.py", include_str!("language/check-and-gather.py")),
        ("at-start/sitecustomize.py", include_str!("language/sitecustomize.py")),
    ],
    time: Allowance { times: 3, plus: 2 },
    memory: Allowance { times: 2, plus: 32 },
    ..EXECUTABLE
};

const PYPY: Language = Language {
    names: &["pypy", "pypy3"],
    endings: &[],
    build: "pypy3 -I -S -X utf8 -W ignore check-and-gather.py {file} {home}",
    run: "pypy3 -W ignore {file}",
    memory: Allowance { times: 2, plus: 128 },
    ..PYTHON
};

/// The command that starts the Java virtual machine.
macro_rules! java {
    ($program:literal) => {
        concat!(
            "java {flags} -Xss512m -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1 ",
            // Not the judge's flags. One spares each start a file of statistics in /tmp, and
            // without the other, Java 19 prints in the code page of Windows.
            "-XX:-UsePerfData -Dstdout.encoding=UTF-8 ",
            $program
        )
    };
}

const JAVA: Language = Language {
    names: &["java"],
    endings: &["java"],
    family: Family::Jvm,
    file: "Main.java",
    // The first flag only makes the compiler itself start sooner.
    build: "javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -cp {dir} -d {dir} {flags} {file}",
    run: java!("-cp {dir} {class}"),
    time: Allowance { times: 2, plus: 1 },
    memory: Allowance { times: 2, plus: 16 },
    idle_memory: 48,
    ..EXECUTABLE
};

const KOTLIN: Language = Language {
    names: &["kotlin"],
    endings: &["kt"],
    file: "Main.kt",
    build: "kotlinc-jvm -include-runtime -d {jar} {flags} {file}",
    run: java!("-jar {jar}"),
    ..JAVA
};

const JAVASCRIPT: Language = Language {
    names: &["javascript", "nodejs", "node", "js"],
    endings: &["js", "cjs"],
    family: Family::Node,
    file: "Main.js",
    build: "node --check {file}",
    run: "node --stack-size=65536 --require {beside} {file}",
    beside: &[
        ("as-at-the-judge.cjs", include_str!("language/as-at-the-judge.cjs")),
        // The `package.json` of an enclosing folder could turn the copy into a module.
        ("package.json", "{}"),
    ],
    time: Allowance { times: 3, plus: 2 },
    memory: Allowance { times: 2, plus: 0 },
    idle_memory: 48,
    ..EXECUTABLE
};

const GO: Language = Language {
    names: &["go", "golang"],
    endings: &["go"],
    file: "Main.go",
    build: "go build -o {binary} {flags} {file}",
    empty: "package main; func main() {}",
    time: Allowance { times: 1, plus: 2 },
    memory: Allowance { times: 1, plus: 512 },
    ..EXECUTABLE
};

static LANGUAGES: [Language; 13] = [
    RUST,
    gnu!("gcc", "gnu11", "Main.c", ["c", "c11"], ["c"]),
    gnu!("gcc", "gnu99", "Main.c", ["c99"], []),
    gnu!("g++", "gnu++20", "Main.cc", ["cpp", "cpp20", "c++"], ["cpp", "cc", "cxx", "c++"]),
    gnu!("g++", "gnu++14", "Main.cc", ["cpp14"], []),
    gnu!("g++", "gnu++17", "Main.cc", ["cpp17"], []),
    gnu!("g++", "gnu++23", "Main.cc", ["cpp23"], []),
    PYTHON,
    PYPY,
    JAVA,
    KOTLIN,
    JAVASCRIPT,
    GO,
];

impl Language {
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_lowercase();
        LANGUAGES.iter().find(|language| language.names.contains(&name.as_str()))
    }

    pub fn by_ending(path: &Path) -> Option<&'static Self> {
        let ending = path.extension()?.to_str()?.to_lowercase();
        LANGUAGES.iter().find(|language| language.endings.contains(&ending.as_str()))
    }

    /// The language of a file by its `#!` line or its ending.
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let language = Self::by_ending(path);
        if language.is_some_and(|language| language.family != Family::Python) {
            return language;
        }
        let start = files::start_of(path).unwrap_or_default();
        let start = String::from_utf8_lossy(&start);
        let first_line = start.trim_start_matches('\u{FEFF}').lines().next().unwrap_or_default();
        let asks_for_pypy = first_line.starts_with("#!") && first_line.contains("pypy");
        Self::named("pypy").filter(|_| asks_for_pypy).or(language)
    }

    /// The first name of each language.
    pub fn all_names() -> String {
        LANGUAGES.iter().map(|language| language.names[0]).join(", ")
    }

    pub fn compiler(&self) -> &'static str {
        self.build.split(' ').next().unwrap_or_default()
    }

    pub fn takes_flags(&self) -> bool {
        self.build.contains("{flags}")
    }

    pub fn is(&self, name: &str) -> bool {
        self.names.contains(&name)
    }

    /// Whether every run begins by loading an interpreter or a virtual machine.
    pub fn starts_slowly(&self) -> bool {
        matches!(self.family, Family::Python | Family::Jvm | Family::Node)
    }

    pub fn time_limit(&self, stated: &StatedLimits) -> Duration {
        let own = match self.family {
            _ if stated.are_exact => Some(stated.time),
            Family::Python => stated.python_time,
            Family::Jvm => stated.java_time,
            _ => None,
        };
        own.unwrap_or(stated.time * self.time.times + Duration::from_secs(self.time.plus.into()))
    }

    /// What each read and write adds to the time. Java paid far less than Python did, and nothing is
    /// known of the other languages with threads of their own.
    pub fn io_call(&self, stated: &StatedLimits) -> Duration {
        let pays = matches!(self.family, Family::C | Family::Python) || self.is("rust");
        if pays {
            stated.io_call
        } else {
            Duration::ZERO
        }
    }

    /// In bytes.
    pub fn memory_limit(&self, stated: &StatedLimits) -> u64 {
        if stated.are_exact {
            return stated.memory;
        }
        stated.memory * u64::from(self.memory.times) + u64::from(self.memory.plus) * MIB
    }
}

impl JvmTuning {
    pub fn flags(self) -> String {
        match self {
            Self::Judge => "-Xms1024m -Xmx1920m -XX:+UseSerialGC".into(),
            Self::SmallHeap(bytes) => format!("-Xmx{}m -XX:+UseSerialGC", bytes / MIB),
            // Up to Java 17, only G1 can map the objects that the JDK keeps ready-made.
            Self::QuickStart => "-Xms16m -Xmx1920m -XX:+UseG1GC -XX:TieredStopAtLevel=1".into(),
        }
    }
}

impl Default for StatedLimits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: 256 * MIB,
            python_time: None,
            java_time: None,
            are_exact: false,
            io_call: Duration::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slower_languages_get_the_judges_allowance() {
        let usual = StatedLimits { time: Duration::from_secs(1), ..StatedLimits::default() };
        let special = StatedLimits {
            python_time: Some(Duration::from_millis(1500)),
            java_time: Some(Duration::from_secs(1)),
            ..usual
        };
        let allowed = |stated| {
            ["cpp", "python", "java", "kotlin", "javascript"].map(|name| {
                let language = Language::named(name).unwrap();
                (language.time_limit(stated).as_millis(), language.memory_limit(stated) / MIB)
            })
        };
        assert_eq!(
            allowed(&usual),
            [(1000, 256), (5000, 544), (3000, 528), (3000, 528), (5000, 512)]
        );
        assert_eq!(
            allowed(&special),
            [(1000, 256), (1500, 544), (1000, 528), (1000, 528), (5000, 512)]
        );
    }
}
