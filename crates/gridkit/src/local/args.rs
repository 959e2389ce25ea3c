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

pub enum Request {
    Help,
    Version,
    Describe,
    Probes,
    Generate(Generate),
    Solve(Solve),
}

#[derive(Default)]
pub struct Generate {
    pub shape: Option<String>,
    pub seed: Option<u64>,
    pub size: Option<usize>,
    pub scale: Option<usize>,
}

#[derive(Default)]
pub struct Solve {
    pub file: Option<PathBuf>,
    pub strict: bool,
    pub plain: bool,
    pub reference: bool,
    pub clean: bool,
    pub form: bool,
    pub explain: bool,
    pub svg: Option<PathBuf>,
    pub mistake: Option<String>,
    /// The files of an output to judge and of a right answer.
    pub check: Option<[PathBuf; 2]>,
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Request, lexopt::Error> {
    let mut solve = Solve::default();
    let mut generate = Generate::default();
    let mut generating = false;
    // The one argument that belongs to no flag: a shape when generating, and otherwise a file.
    let mut word: Option<OsString> = None;
    while let Some(arg) = parser.next()? {
        match arg {
            Short('h') | Long("help") => return Ok(Request::Help),
            Short('V') | Long("version") => return Ok(Request::Version),
            Long("describe") => return Ok(Request::Describe),
            Long("probes") => return Ok(Request::Probes),
            Long("strict") => solve.strict = true,
            Long("plain") => solve.plain = true,
            Long("reference") => solve.reference = true,
            Long("clean") => solve.clean = true,
            Long("form") => solve.form = true,
            Long("explain") => solve.explain = true,
            Long("svg") => solve.svg = Some(value(&mut parser, "--svg", "a file name")?.into()),
            Long("mistake") => {
                solve.mistake = Some(value(&mut parser, "--mistake", "a name")?.string()?)
            }
            Long("check") => {
                let output = value(&mut parser, "--check", "two file names")?;
                let answer = value(&mut parser, "--check", "two file names")?;
                solve.check = Some([output.into(), answer.into()]);
            }
            Long("generate") => {
                generating = true;
                word = parser.optional_value().or(word);
            }
            Long("seed") => generate.seed = Some(number(&mut parser, "--seed", 0..=u64::MAX)?),
            Long("size") => generate.size = Some(number(&mut parser, "--size", 1..=100)? as usize),
            Long("scale") => {
                generate.scale = Some(number(&mut parser, "--scale", 1..=100)? as usize)
            }
            Value(value) if word.is_none() => word = Some(value),
            _ => return Err(arg.unexpected()),
        }
    }

    let draws = solve.explain || solve.svg.is_some();
    let solves = draws || solve.plain || solve.reference;
    let compares = solve.mistake.is_some() || solve.check.is_some();
    if generating {
        generate.shape = word.map(|word| word.string()).transpose()?;
        let is_shape = generate.shape.is_some();
        forbid(
            solve.strict || solve.clean || solve.form || solves || compares,
            "--generate reads and solves nothing",
        )?;
        forbid(
            is_shape && generate.size.is_some(),
            "--size is for random inputs; a shape takes --scale",
        )?;
        forbid(
            !is_shape && generate.scale.is_some(),
            "--scale is for shapes; a random input takes --size",
        )?;
        return Ok(Request::Generate(generate));
    }
    let generates = generate.seed.is_some() || generate.size.or(generate.scale).is_some();
    forbid(generates, "--seed, --size and --scale go with --generate")?;
    forbid(solve.clean && (solves || compares), "--clean prints the input and solves nothing")?;
    forbid(
        solve.mistake.is_some() && (solves || solve.check.is_some()),
        "--mistake prints the mistaken answer and nothing else",
    )?;
    forbid(solve.check.is_some() && solves, "--check judges an output and solves nothing")?;
    forbid(
        solve.form && (solve.strict || solve.clean || solves || compares),
        "--form looks at the input's form and nothing else",
    )?;
    solve.file = word.filter(|word| word != "-").map(PathBuf::from);
    Ok(Request::Solve(solve))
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
