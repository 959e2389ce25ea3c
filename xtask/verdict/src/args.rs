//! The arguments of `judge`.

use std::io::{self, IsTerminal, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{ensure, Result};
use itertools::Itertools;
use judge::build::words;
use judge::language::Language;
use judge::problem::settings::{is_a_tolerance, TOLERANCES};
use judge::show::{self, MIB};
use judge::{wrong_call, Input, Options};

/// The most bytes that `--input` takes, which also ends an endless stream.
const LARGEST_INPUT: u64 = 256 * MIB;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name or number, or its folder. Alone, also a solution or a folder of them whose paths have the numbers
    pub problem: PathBuf,
    /// A source file, an executable, a folder of sources or a crate's name [default: the problem's own]
    #[arg(value_name = "SOLUTION")]
    pub solutions: Vec<PathBuf>,
    /// The solution's language, where its ending does not tell: pypy, cpp17, ...
    #[arg(long, value_name = "NAME", value_parser = language)]
    pub lang: Option<&'static Language>,
    /// Judge this command in place of a file. No shell runs it
    #[arg(long, value_name = "COMMAND", conflicts_with = "solutions")]
    pub run: Option<String>,
    /// Take the answers from this program: a friend's solution, or a brute force
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
    /// Take the random cases from this program, whose first argument is the seed
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    pub generator: Option<PathBuf>,
    /// Judge the problem's freestanding bundle
    #[arg(long, conflicts_with_all = ["solutions", "run", "lang"])]
    pub freestanding: bool,
    /// How many random cases to try [default: 1000, or 400 for Python, Java, Kotlin and JavaScript]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub cases: Option<u32>,
    /// Chooses the random cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Judge only this input, or with `-` a pasted one
    #[arg(long, value_name = "FILE", conflicts_with = "cases")]
    pub input: Option<PathBuf>,
    /// Leave out the cases that are grown to the limits of a folder's validator
    #[arg(long)]
    pub no_grow: bool,
    /// Run every case, and sum up the verdicts
    #[arg(long)]
    pub keep_going: bool,
    /// The time limit for one case, in place of the judge's
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The memory limit, in place of the judge's
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    pub memory_limit: Option<u64>,
    /// Keep the failing input, or that of --input, as fixtures/PROBLEM/NAME.in
    #[arg(long, value_name = "NAME")]
    pub save: Option<String>,
    /// How many cases to run at once [default: one on each core]
    #[arg(long, short, value_name = "N", value_parser = jobs)]
    pub jobs: Option<NonZero<usize>>,
    /// Another folder with C or C++ headers, such as testlib.h
    #[arg(long, value_name = "DIR")]
    pub include: Vec<PathBuf>,
    /// A checkout of testcase.ac, in which a problem is found by its number
    #[arg(long, value_name = "DIR", env = "JUDGE_PROBLEMS")]
    pub problems: Option<PathBuf>,
    /// Accept numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    /// More flags for the solution's compiler. CC and CXX choose the one for C and C++
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, conflicts_with = "run")]
    pub flags: Vec<String>,
    /// Build with sanitizers and overflow checks, so that a crash names its line
    #[arg(long, conflicts_with = "run")]
    pub debug: bool,
    /// Print the report as one JSON document
    #[arg(long)]
    pub json: bool,
}

impl Args {
    /// Whether it names several solutions, or a folder of them.
    pub fn is_group(&self) -> bool {
        self.solutions.len() > 1 || self.solutions.iter().any(|path| path.is_dir())
    }

    /// `store` is the folder that keeps programs and cases.
    pub(crate) fn options(&self, store: PathBuf) -> Result<Options> {
        if let Some(missing) = self.include.iter().find(|dir| !dir.is_dir()) {
            wrong_call!("{} is not a folder", show::path(missing));
        }
        let flags = self.flags.iter().map(|line| words::split(line, "--flags"));
        Ok(Options {
            store,
            supervisor: std::env::current_exe()?,
            jobs: self.jobs,
            cases: self.cases,
            seed: self.seed,
            input: self.input.as_deref().map(read_input).transpose()?,
            no_grow: self.no_grow,
            keep_going: self.keep_going,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit.map(|count| count * MIB),
            include: self.include.clone(),
            flags: flags.flatten_ok().try_collect()?,
            debug: self.debug,
        })
    }
}

fn read_input(path: &Path) -> Result<Input> {
    let (name, source): (String, Box<dyn Read>) = if path.as_os_str() == "-" {
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Enter, Ctrl-Z and Enter" } else { "Enter and Ctrl-D" };
            eprintln!("Paste the input, then press {keys}.");
        }
        ("the pasted input".into(), Box::new(io::stdin()))
    } else if !path.exists() || path.is_dir() {
        wrong_call!("there is no file {}", show::path(path));
    } else {
        (show::path(path), Box::new(fs_err::File::open(path)?))
    };
    let mut text = Vec::new();
    let length = source.take(LARGEST_INPUT + 1).read_to_end(&mut text)? as u64;
    ensure!(length <= LARGEST_INPUT, "{name} is over the limit of {} MiB", LARGEST_INPUT / MIB);
    Ok(Input { name, text })
}

fn language(name: &str) -> Result<&'static Language, String> {
    Language::named(name).ok_or_else(|| format!("the languages are {}", Language::all_names()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 3600")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&error| is_a_tolerance(error)).ok_or(TOLERANCES)
}

fn jobs(text: &str) -> Result<NonZero<usize>, &'static str> {
    let jobs = text.parse().ok().filter(|jobs: &NonZero<usize>| jobs.get() <= 256);
    jobs.ok_or("give a number from 1 to 256")
}
