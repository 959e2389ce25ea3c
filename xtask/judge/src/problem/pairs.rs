//! Finds a folder's stored inputs, and pairs each with its answer.
//!
//! A word in a file's path says whether it is an input or an answer, and the two of a pair differ
//! only in such words:
//!
//! ```text
//! 1.in    1.out     input1.txt  output1.txt     in/a.txt  out/a.txt     I.1  O.1
//! ```
//!
//! An input may also have no such word, as `tests/01` beside `tests/01.a`.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::{bail, Result};
use gridkit::local::compare::Rule;
use itertools::Itertools;
use walkdir::WalkDir;

use super::{Problem, Stored};
use crate::{files, show, wrong_call};

/// Where judging tools keep their cases, besides the folders that a role's word names.
const USUAL_FOLDERS: &str =
    "test tests testcase testcases testdata sample samples example examples data";
const INPUT_WORDS: &str = "in inp input inputs";
const ANSWER_WORDS: &str = "out output outputs ans answer answers expected sol";

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Answer,
}

/// What a path says of its file.
struct Reading {
    role: Option<Role>,
    /// The path without its role's words. The files of a pair have the same.
    key: String,
    /// Whether the role is in an ending, as in `1.in.txt`, where no other file would have it.
    is_certain: bool,
}

#[derive(Default)]
struct Group {
    inputs: Vec<String>,
    answers: Vec<String>,
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn read(path: &str) -> Reading {
    let path = path.to_lowercase();
    let file_start = path.rfind('/').map_or(0, |slash| slash + 1);
    let mut reading = Reading { role: None, key: String::new(), is_certain: false };
    let mut start = 0;
    for (_, letters) in &path.chars().chunk_by(|letter| letter.is_alphabetic()) {
        let word: String = letters.collect();
        let (before, after) = (&path[..start], &path[start + word.len()..]);
        let is_an_ending = start > file_start && before.ends_with('.');
        let is_numbered = after.strip_prefix('.').is_some_and(|rest| rest.parse::<u32>().is_ok());
        let role = match word.as_str() {
            "i" if start == file_start && is_numbered => Some(Role::Input),
            "o" if start == file_start && is_numbered => Some(Role::Answer),
            "a" if is_an_ending && after.is_empty() => Some(Role::Answer),
            word if is_among(word, INPUT_WORDS) => Some(Role::Input),
            word if is_among(word, ANSWER_WORDS) => Some(Role::Answer),
            _ => None,
        };
        if role.is_some() && (is_an_ending || !reading.is_certain) {
            (reading.role, reading.is_certain) = (role, is_an_ending);
        }
        reading.key += if role.is_some() { "*" } else { &word };
        start += word.len();
    }
    reading
}

/// Whether a file is an input or an answer, whatever else the folder has.
pub fn is_a_case(path: &str) -> bool {
    read(path).is_certain || path.to_lowercase().starts_with("testcase")
}

pub fn unused(path: &str, cause: &str) -> String {
    format!("{} is not used: {cause}", show::escape(path))
}

/// Adds the cases among `paths` and in the usual subfolders. A problem that has nothing else may keep
/// them in one subfolder of any name.
pub fn add_to(problem: &mut Problem, dir: &Path, mut paths: Vec<String>) -> Result<()> {
    let mut others = Vec::new();
    for entry in fs_err::read_dir(dir)? {
        let name = entry?.file_name().display().to_string();
        let is_usual = is_among(&name.to_lowercase(), USUAL_FOLDERS) || read(&name).key == "*";
        match dir.join(&name) {
            path if is_usual && (path.is_dir() || !path.exists()) => {
                paths.extend(files_below(dir, &name, usize::MAX)?)
            }
            path if path.is_dir() && !files::is_clutter(&name) => others.push(name),
            _ => {}
        }
    }
    add(problem, dir, &paths)?;
    if problem.solves() || !problem.stored.is_empty() {
        return Ok(());
    }

    let listed =
        others.iter().sorted().map(|name| (name, files_below(dir, name, 1).unwrap_or_default()));
    let is_input = |path: &String| read(path).role == Some(Role::Input) && read(path).is_certain;
    match &listed.filter(|(_, paths)| paths.iter().any(is_input)).take(2).collect_vec()[..] {
        [] => Ok(()),
        [(_, paths)] => add(problem, dir, paths),
        // They may well be different problems.
        [(first, _), (second, _), ..] => wrong_call!(
            "{} has no case of its own\nhelp: {first:?} and {second:?} in it both have some, so name one of them",
            show::path(dir)
        ),
    }
}

/// The files in a subfolder, each as `test/1.in`.
pub fn files_below(dir: &Path, subfolder: &str, depth: usize) -> Result<Vec<String>> {
    let walk =
        WalkDir::new(dir.join(subfolder)).max_depth(depth).follow_links(true).sort_by_file_name();
    let mut paths = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| !files::is_clutter(&entry.file_name().to_string_lossy()))
    {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            paths.push(entry.path().strip_prefix(dir)?.iter().map(|part| part.display()).join("/"));
        }
    }
    Ok(paths)
}

fn groups(paths: &[String]) -> Vec<Group> {
    let readings = paths.iter().map(|path| (path, read(path))).collect_vec();
    let answers = readings.iter().filter(|(_, reading)| reading.role == Some(Role::Answer));
    let answered: HashSet<&String> = answers.map(|(_, reading)| &reading.key).collect();
    let inputs = readings.iter().filter(|(_, reading)| reading.role == Some(Role::Input));
    let asked: HashSet<&String> = inputs.map(|(_, reading)| &reading.key).collect();

    let mut groups = BTreeMap::<String, Group>::new();
    for (path, Reading { role, key, is_certain }) in &readings {
        let stem = key.strip_suffix(".txt").or(key.strip_suffix(".dat")).unwrap_or(key);
        let bare_key = [key, stem].map(|start| format!("{start}.*")).into_iter();
        let mut bare_key = bare_key.filter(|key| answered.contains(key) && !asked.contains(key));
        let is_bare_number =
            path.rsplit_once('/').is_some_and(|(_, name)| name.parse::<u32>().is_ok());
        let (key, role) = match (role, bare_key.next()) {
            // `a.out` is what a compiler calls its output.
            _ if *path == "a.out" && !asked.contains(key) => continue,
            (Some(role), _) if *is_certain || asked.contains(key) => (key.clone(), *role),
            // The program `main` may lie beside `main.out`.
            (None, Some(key)) if stem.contains(|letter: char| letter.is_ascii_digit()) => {
                (key, Role::Input)
            }
            _ if is_bare_number || !path.contains('/') && is_a_case(path) => {
                (key.clone(), Role::Input)
            }
            _ => continue,
        };
        let group = groups.entry(key).or_default();
        if role == Role::Input { &mut group.inputs } else { &mut group.answers }
            .push(path.to_string());
    }
    groups
        .into_values()
        .sorted_by_key(|group| group.inputs.first().map(|path| (path.contains('/'), path.clone())))
        .collect()
}

fn add(problem: &mut Problem, dir: &Path, paths: &[String]) -> Result<()> {
    // Many solutions keep a scratch `input.txt`, and their last output in `output.txt`.
    let is_scratch = |path: &String| {
        !is_a_case(path) && !path.contains(|letter: char| letter.is_ascii_digit() || letter == '/')
    };
    let groups = groups(paths);
    let has_more = problem.solves()
        || groups.iter().flat_map(|group| &group.inputs).any(|path| !is_scratch(path));
    for Group { inputs, answers } in &groups {
        if inputs.is_empty() {
            problem
                .warnings
                .extend(answers.iter().map(|path| unused(path, "it is the answer to no input")));
        }
        for input in inputs {
            if is_scratch(input) && (has_more || answers.is_empty()) {
                problem
                    .warnings
                    .push(unused(input, "it has no number, so it may be a scratch file"));
            } else if answers.is_empty() && !is_a_case(input) {
                problem.warnings.push(unused(input, "it has no answer"));
            } else {
                let answer = one_answer(problem, dir, answers)?.map(|answer| dir.join(answer));
                let is_a_contests = |path: &String| {
                    path.ends_with(".a") || path.ends_with(".sol") || path.contains("O.")
                };
                problem.stores_tests |= answers.iter().any(is_a_contests);
                let label = format!("the stored input {}", show::escape(input));
                problem.stored.push(Stored {
                    label,
                    input: Some(dir.join(input)),
                    answer,
                    ..Stored::default()
                });
            }
        }
    }
    Ok(())
}

/// Some tools keep the answer in `1.ans` and the last output in `1.out`, and others the reverse.
fn one_answer<'a>(
    problem: &mut Problem,
    dir: &Path,
    answers: &'a [String],
) -> Result<Option<&'a String>> {
    for (first, second) in answers.iter().map(|path| dir.join(path)).tuple_windows() {
        let texts = (files::read_decoded(&first)?, files::read_decoded(&second)?);
        if Rule::default().first_difference(&texts.0, &texts.1).is_some() {
            let (first, second) = (show::path(&first), show::path(&second));
            let doubt =
                format!("{first} and {second} differ: remove the one that is not the answer");
            if !problem.solves() {
                bail!(doubt);
            }
            problem.warnings.push(doubt);
            return Ok(None);
        }
    }
    Ok(answers.first())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(paths: &str) -> String {
        let groups = groups(&paths.split(' ').map(String::from).collect_vec());
        groups
            .iter()
            .map(|group| format!("{}>{}", group.inputs.join("+"), group.answers.join("+")))
            .join(" ")
    }

    #[test]
    fn each_layout_is_paired() {
        let pairs = "1.in>1.out 2.IN>2.Ans t.in.txt>t.out.txt input1.txt>output1.txt in/a.txt>out/a.txt \
            input/input07.txt>output/output07.txt I.1>O.1 f.1-2.in>f.1-2.sol f.in.3>f.out.3 tests/01>tests/01.a \
            3.txt>3.ans way-out.in>way-out.out in/1.in>out/1.out sample-in-1>sample-out-1 a.in>a.out";
        for pair in pairs.split_whitespace() {
            assert_eq!(paired(&pair.replace('>', " ")), pair);
        }
    }

    #[test]
    fn other_files_are_no_cases() {
        assert_eq!(paired("a.out limits.inc README.md no-answer.txt o.txt"), "");
        assert_eq!(paired("testcase_wrong_answer.txt 9.ans"), ">9.ans testcase_wrong_answer.txt>");
        assert_eq!(paired("1.in 1.out 1.ans 1.txt"), "1.in>1.out+1.ans");
    }
}
