//! What a failed run shows besides its verdict, in sentences for the solution's author.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::scaling::Growth;
use crate::check::{self, Checker};
use crate::language::Family;
use crate::problem::Comparison;
use crate::run::{End, Run, Runner};
use crate::show;
use crate::trial::{Submission, Trial, Verdict, LONG_LOG};

/// No method needs long for an input of this many bytes.
const TINY_INPUT: usize = 256;

/// How languages open a file by its name.
const OPENS_A_FILE: [&str; 9] = [
    "open(",
    "Open(",
    "ifstream",
    "File(",
    "FileInputStream(",
    "FileReader(",
    "readFileSync(",
    "fs::read",
    "freopen_s(",
];

/// How runtimes say that a file is missing.
const MISSING_FILE: [&str; 4] =
    ["FileNotFound", "NoSuchFileException", "ENOENT", "No such file or directory"];

/// How loaders and runtimes say that they never reached the program's own code.
const NEVER_STARTED: [&str; 5] = [
    "error while loading shared libraries",
    "Could not find or load main class",
    "Main method not found",
    "no main manifest attribute",
    "UnsupportedClassVersionError",
];

/// A cause of failure that has nothing to do with the input, which is then not worth shrinking.
pub fn fault_of_the_setup(submission: &Submission, trial: &Trial) -> Option<String> {
    let run = &trial.run;
    if cannot_start(run) {
        return Some("The program cannot start, so no input was judged. If it has a `#!` line, check that its interpreter is installed and that the line does not end in CRLF.".into());
    }
    if !trial.case.input.is_empty() && reads_a_file(submission, run) {
        return Some("The program reads a file in place of standard input. A judge gives it no file, so read standard input.".into());
    }
    let file =
        run.usage.created_file.as_ref().filter(|_| run.succeeded() && run.stdout.is_empty())?;
    Some(format!("The program writes the file {} in place of standard output.", show::escape(file)))
}

fn cannot_start(run: &Run) -> bool {
    // With these exit codes, `env` and the loader say that they cannot run or find a program.
    let loader_failed = matches!(run.end, End::Exit(126 | 127)) && !run.usage.read_stdin;
    let says_so = NEVER_STARTED.iter().any(|sign| run.stderr.contains(sign));
    matches!(run.end, End::NotStarted(_)) || loader_failed || says_so
}

fn reads_a_file(submission: &Submission, run: &Run) -> bool {
    if run.usage.read_stdin {
        return false;
    }
    if MISSING_FILE.iter().any(|sign| run.stderr.contains(sign)) {
        return true;
    }
    // C and C++ go on in silence when a file is missing, so only the source can tell.
    let source = submission.built.source().map_or("", |source| &source.text);
    let code = source
        .lines()
        .map(str::trim_start)
        .filter(|line| !line.starts_with("//") && !line.starts_with('#'));
    let opens_a_file = |line: &str| {
        line.contains(['"', '\'']) && OPENS_A_FILE.iter().any(|call| line.contains(call))
    };
    let reads_unseen = ["/dev/stdin", "mmap"].iter().any(|way| source.contains(way));
    !reads_unseen && code.into_iter().any(opens_a_file)
}

/// Says so if the solution does something else when it gets the same input again.
pub fn differs_on_a_rerun(
    runner: &mut Runner,
    submission: &Submission,
    trial: &Trial,
    checker: &Checker,
) -> Result<Option<String>> {
    const MOST_RERUNS: usize = 8;
    let deadline = Instant::now() + Duration::from_millis(150);
    for _ in 0..MOST_RERUNS {
        let again = submission.try_case(runner, &trial.case, checker)?;
        let is_comparable =
            again.verdict != Verdict::TimeLimitExceeded && again.run.end != End::OverOutput;
        let is_same =
            again.verdict == trial.verdict && check::same(&again.run.stdout, &trial.run.stdout);
        if is_comparable && !is_same {
            return Ok(Some(format!(
                "The program answers differently on a rerun of the same input. Look for uninitialised memory, an index out of range, randomness or threads. The rerun ({}) printed:\n{}",
                again.run.ending(),
                show::quote(&again.run.stdout)
            )));
        }
        if Instant::now() > deadline {
            break;
        }
    }
    Ok(None)
}

/// What a wrong output or a crash shows by itself.
pub fn of_wrong_run(
    submission: &Submission,
    trial: &Trial,
    comparison: Comparison,
) -> Option<String> {
    let (output, answer) = (&trial.run.stdout, &trial.case.answer);
    if trial.verdict == Verdict::RuntimeError {
        return of_crash(submission, &trial.run);
    }
    let plain = |text: &[u8]| String::from_utf8_lossy(text).replace('\u{A0}', " ");
    if check::same(plain(output).as_bytes(), plain(answer).as_bytes())
        && plain(answer).as_bytes() != answer
    {
        return Some("The answer has a no-break space, as text that is pasted from a web page does. Replace it with a plain space.".into());
    }
    // A source's letters that are not UTF-8 reach its compiler as this one.
    let is_utf8 = |text| str::from_utf8(text).is_ok_and(|text| !text.contains('\u{FFFD}'));
    let remark = match (comparison, is_utf8(output), is_utf8(answer)) {
        (_, false, true) => "The output is not UTF-8, but the answer is. Check how the source is saved.",
        (_, true, false) => "The answer is not UTF-8, but the output is. Check how the problem's files are saved.",
        (Comparison::Text(rule), ..) if rule.lacks_a_tolerance(output, answer) => {
            "The numbers differ only slightly. If the statement allows an error, give it with --tolerance."
        }
        _ => return None,
    };
    Some(remark.into())
}

/// Where a program crashed, or how to find that out.
fn of_crash(submission: &Submission, run: &Run) -> Option<String> {
    let built = &submission.built;
    if run.stderr.contains("RecursionError") {
        return Some("Python stops at 1000 nested calls. If the recursion is meant to go deeper, begin with `import sys; sys.setrecursionlimit(10**6)`.".into());
    }
    if !built.is_checked {
        let can_help = built.language.family == Family::C;
        return can_help
            .then(|| "To see the line at which it crashes, judge it again with --debug.".into());
    }
    let source = built.source()?;
    let place = format!("{}:", show::path(&source.path));
    let line = run.stderr.split(&place).skip(1).find_map(|rest| {
        rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<usize>().ok()
    })?;
    let code = source.text.lines().nth(line.checked_sub(1)?)?.trim();
    Some(format!("It crashed at {place}{line}\n{}", show::quote(code)))
}

/// Only a validator can tell blanks that an editor added from those that belong to an input.
pub fn of_stray_blanks(input: &[u8]) -> Option<String> {
    let text = show::decode(input);
    let is_stray = |line: &str| line.is_empty() || line.ends_with(' ') || line.contains('\t');
    let number = 1 + text.lines().position(is_stray)?;
    Some(format!("Line {number} of the input is empty, ends in a blank or has a tab, and the solution got it so. If that is not in the statement, remove it."))
}

/// For a run that is too slow only by what its reads and writes would have cost.
pub fn of_many_io_calls(submission: &Submission, Run { usage, .. }: &Run) -> Vec<String> {
    let ratio = submission.judged_time(usage).div_duration_f64(submission.time_limit);
    let (time, cost) = (show::time(usage.cpu), submission.io_cost(usage));
    let advice = match submission.built.language.family {
        Family::Python => "Each `input()` is such a call, and makes one more to flush what was printed. Use `sys.stdin.readline`.",
        Family::C => "Each `endl` or flush is such a call. Print `'\\n'`, and begin with `cin.tie(nullptr)`.",
        _ => "Each `println!` is such a call. Write to a `BufWriter`.",
    };
    vec![
        format!(
            "It works for {time} here, but {cost}. Together that is {ratio:.2} times the limit."
        ),
        advice.into(),
    ]
}

/// How far over the time limit a run is, and what may help.
pub fn of_slow_run(submission: &Submission, trial: &Trial, growth: Option<Growth>) -> Vec<String> {
    let run = &trial.run;
    let time = show::time(run.usage.cpu);
    if run.usage.cpu <= submission.time_limit {
        let wall = show::time(run.usage.wall);
        return vec![format!("It was stopped after {wall}, of which it worked for {time}: it sleeps or waits for something.")];
    }

    let ratio = run.usage.cpu.div_duration_f64(submission.time_limit);
    let never_ended = run.end == End::OverTime;
    let mut sentences = vec![if never_ended {
        format!("It was still running after {time}, which is {ratio:.1} times the limit.")
    } else {
        format!("It needs {time}, which is {ratio:.2} times the limit.")
    }];
    let may_loop = never_ended && trial.case.input.len() <= TINY_INPUT && growth.is_none();
    if may_loop {
        sentences.push("The input is tiny, so look for an endless loop.".into());
    } else if run.usage.stderr_bytes > LONG_LOG {
        let logged = show::memory(Some(run.usage.stderr_bytes));
        sentences.push(format!("It wrote at least {logged} to standard error, which takes time."));
    }
    let needs_another_method = may_loop || growth.as_ref().is_some_and(|growth| growth.is_steep);
    let needs_numpy = submission.built.source().is_some_and(|source| source.text.contains("numpy"));
    sentences.extend(growth.map(|growth| growth.text));
    if submission.built.language.is("python") && !needs_another_method && !needs_numpy {
        sentences.push("Many Python solutions pass only as PyPy: try `--lang pypy`. To check the answers alone, raise `--time-limit`.".into());
    }
    sentences
}
