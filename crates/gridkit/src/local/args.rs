//! The flags that every problem shares.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use lexopt::prelude::*;

pub const OPTIONS: &str = "\
Reads FILE, or standard input, and prints the answer.

Options:
      --strict            Also enforce the judge's own limits and promises
      --plain             Run the plain solution, which has a parser of its own
      --reference         Solve literally, as the statement says (slow)
      --explain           Show why the answer is what it is
      --svg PICTURE       Draw that as an SVG file
      --clean             Print the input as the judge would write it
      --form              Print `rare` if a bundle cannot read it, or `plain`
      --mistake NAME      Print the answer that a known mistake gives
      --check OUT ANSWER  Ask the checker about the output in the file OUT
      --generate [SHAPE]  Print a small random input, or a full-size shape
        --seed S            Choose which one [default: 1]
        --size N            Size of a random input, 1 to 100 [default: 10]
        --scale N           Give a shape N times its cells, 1 to 100 [default: 1]
      --probes            Print small inputs that tell the known mistakes apart
      --describe          List this problem's optional tools and shapes
  -h, --help              Print this help
  -V, --version           Print the version

Exit status: 0 with an answer, 1 for refused input, 2 for a wrong call.";

/// Each flag that does something else than solve, with all the flags that may go with it.
const TASKS: [(&str, &[&str]); 5] = [
    ("--generate", &GENERATOR_FLAGS),
    ("--clean", &["--strict"]),
    ("--mistake", &["--strict"]),
    ("--check", &["--strict"]),
    ("--form", &[]),
];
const GENERATOR_FLAGS: [&str; 3] = ["--seed", "--size", "--scale"];

#[derive(Default)]
pub struct Args {
    pub flags: Vec<String>,
    /// The one argument that belongs to no flag: a shape when generating, and otherwise a file.
    pub word: Option<OsString>,
    pub svg: Option<PathBuf>,
    pub mistake: Option<String>,
    /// The files of an output to judge and of a right answer.
    pub check: Option<[PathBuf; 2]>,
    pub seed: Option<u64>,
    pub size: Option<u64>,
    pub scale: Option<u64>,
}

impl Args {
    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|given| given == flag)
    }

    pub fn parse(mut parser: lexopt::Parser) -> Result<Self, lexopt::Error> {
        let mut args = Self::default();
        while let Some(arg) = parser.next()? {
            let flag = match arg {
                Short('h') => "--help".into(),
                Short('V') => "--version".into(),
                Long(name) => format!("--{name}"),
                Value(word) if args.word.is_none() => {
                    args.word = Some(word);
                    continue;
                }
                _ => return Err(arg.unexpected()),
            };
            let mut value = |what| value(&mut parser, &flag, what);
            match &*flag {
                "--help" | "--version" | "--describe" | "--probes" => {
                    return Ok(Self { flags: vec![flag], ..Self::default() })
                }
                "--strict" | "--plain" | "--reference" | "--clean" | "--form" | "--explain" => {}
                "--svg" => args.svg = Some(value("a file name")?.into()),
                "--mistake" => args.mistake = Some(value("a name")?.string()?),
                "--check" => {
                    args.check = Some([value("two files")?.into(), value("two files")?.into()])
                }
                "--generate" => args.word = parser.optional_value().or(args.word),
                "--seed" => args.seed = Some(number(&mut parser, &flag, 0..=u64::MAX)?),
                "--size" => args.size = Some(number(&mut parser, &flag, 1..=100)?),
                "--scale" => args.scale = Some(number(&mut parser, &flag, 1..=100)?),
                _ => return Err(lexopt::Error::UnexpectedOption(flag)),
            }
            args.flags.push(flag);
        }

        for (task, allowed) in TASKS.into_iter().filter(|(task, _)| args.has(task)) {
            for flag in args.flags.iter().filter(|flag| *flag != task) {
                forbid(!allowed.contains(&&**flag), &format!("{task} does not go with {flag}"))?;
            }
        }
        let generates = GENERATOR_FLAGS.iter().any(|flag| args.has(flag));
        forbid(
            generates && !args.has("--generate"),
            "--seed, --size and --scale go with --generate",
        )?;
        let misplaced = if args.word.is_some() { args.size } else { args.scale };
        forbid(misplaced.is_some(), "a random input takes --size, and a shape takes --scale")?;
        Ok(args)
    }
}

/// A flag's value. One that starts with a dash is more likely the next flag, so it must be
/// attached, as in `--svg=-1.svg`.
fn value(parser: &mut lexopt::Parser, flag: &str, what: &str) -> Result<OsString, lexopt::Error> {
    if let Some(attached) = parser.optional_value() {
        return Ok(attached);
    }
    let word = parser.value()?;
    let is_flag = word.to_string_lossy().starts_with('-');
    forbid(is_flag, &format!("{flag} takes {what}, not {word:?}"))?;
    Ok(word)
}

fn number(
    parser: &mut lexopt::Parser,
    flag: &str,
    range: RangeInclusive<u64>,
) -> Result<u64, lexopt::Error> {
    let word = parser.value()?;
    let value = word.parse().ok().filter(|value| range.contains(value));
    let (low, high) = range.into_inner();
    value.ok_or_else(|| format!("{flag} takes a number from {low} to {high}, not {word:?}").into())
}

fn forbid(wrong: bool, message: &str) -> Result<(), lexopt::Error> {
    if wrong {
        return Err(message.into());
    }
    Ok(())
}
