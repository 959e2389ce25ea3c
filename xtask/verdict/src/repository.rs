//! Judges solutions whose paths have their problems' Baekjoon numbers: one, or a repository of them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use judge::problem::Problem;
use judge::report::{Judged, Outcome, Report};
use judge::run::Runner;
use judge::{show, wrong_call, Options};

use crate::find::{sources_in, Finder, Place};
use crate::terminal;

/// The folders in which repositories keep other judges' problems, whose numbers mean something else.
const OTHER_JUDGES: &str = "프로그래머스 programmers swea goorm 구름 softeer jungol 정올 codeup \
    leetcode codeforces atcoder cses uva codetree";

pub struct Row {
    pub file: PathBuf,
    pub place: Result<Place>,
}

/// The rows, if the one argument is a solution or a folder of them, and not a problem.
pub fn solved_problems(finder: &Finder) -> Result<Option<Vec<Row>>> {
    let (args, path) = (finder.args, &finder.args.problem);
    if !args.solutions.is_empty() || args.run.is_some() || finder.is_a_crate(path) || !path.exists()
    {
        return Ok(None);
    }
    let row = |file: PathBuf| Row { place: place_of(finder, &file), file };
    if !path.is_dir() {
        return Ok(Some(vec![row(path.clone())]));
    }
    let is_a_problem = |problem: Problem| {
        let programs = problem.generators.len() + problem.fixed.len() + problem.checkers.len();
        programs > 0 || problem.solves() || problem.validates() || problem.is_complete
    };
    if Problem::from_folder(path).is_ok_and(is_a_problem) {
        return Ok(None);
    }
    let files = sources_in(path)?;
    let has_numbers = files.iter().any(|file| number_in(file).is_ok());
    Ok(has_numbers.then(|| files.into_iter().map(row).collect()))
}

pub fn judge_all(
    finder: &Finder,
    rows: Vec<Row>,
    options: &Options,
    runner: &mut Runner,
) -> Report {
    let bar = terminal::progress(rows.len());
    let mut report = Report::default();
    for Row { file, place } in bar.wrap_iter(rows.into_iter()) {
        bar.set_message(show::path(&file));
        let found =
            place.and_then(|place| finder.open(&place, std::slice::from_ref(&file), runner));
        match found.and_then(|found| {
            judge::judge(&found.problem, &found.solutions, options, &|_| bar.tick())
        }) {
            Ok(row) => report.solutions.extend(row.solutions),
            Err(error) => report.solutions.push(Judged {
                file: Some(file),
                outcome: Outcome::NotJudged(error),
                notes: Vec::new(),
            }),
        }
    }
    report
}

/// The problem with the file's number, or else the examples beside the file.
fn place_of(finder: &Finder, file: &Path) -> Result<Place> {
    finder.numbered_place(number_in(file)?).or_else(|error| {
        let folder = std::path::absolute(file)?.with_file_name("");
        let is_its_own = numbers(&folder.file_name().unwrap_or_default().to_string_lossy())
            == [number_in(file)?];
        let has_examples =
            Problem::from_folder(&folder).is_ok_and(|problem| !problem.stored.is_empty());
        if is_its_own && has_examples {
            Ok(Place::Folder(folder))
        } else {
            Err(error)
        }
    })
}

/// The number in the name of the file, or else of one of the two folders above it.
fn number_in(file: &Path) -> Result<u64> {
    let path = std::path::absolute(file)?;
    let names = path.iter().rev().map(|name| name.to_string_lossy().to_lowercase()).collect_vec();
    let is_another_judge = |name: &&String| OTHER_JUDGES.split(' ').any(|judge| judge == *name);
    if let Some(judge) = names.iter().take(5).find(is_another_judge) {
        wrong_call!("it is a problem of {judge}, and only Baekjoon's numbers are known\nhelp: name the problem's folder before the solution");
    }
    // BaekjoonHub writes `12100. 2048 (Easy)/2048 (Easy).cc`, so a title may have a number too.
    let of_the_hub = names.get(1).and_then(|folder| {
        let (number, title) = folder.split_once('.')?;
        number.parse().ok().filter(|_| title.starts_with(char::is_whitespace))
    });
    let nearest =
        names.iter().take(3).map(|name| numbers(name)).find(|numbers| !numbers.is_empty());
    match (of_the_hub, nearest.as_deref()) {
        (Some(number), _) | (None, Some(&[number])) => Ok(number),
        (None, Some([first, second, ..])) => {
            wrong_call!("{} has the numbers {first} and {second}\nhelp: name the problem before the solution", show::path(file))
        }
        _ => wrong_call!(
            "{} has no problem's number in its path\nhelp: name the problem before the solution",
            show::path(file)
        ),
    }
}

/// Baekjoon's numbers have four or five digits.
fn numbers(name: &str) -> Vec<u64> {
    let runs = name.split(|letter: char| !letter.is_ascii_digit()).filter(|run| run.len() <= 5);
    runs.filter_map(|run| run.parse().ok()).filter(|&number| number >= 1000).unique().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_number_counts_unless_it_is_in_a_title() {
        let number = |path: &str| number_in(&Path::new("/").join(path)).ok();
        assert_eq!(number("백준/Gold/12100.\u{2005}2048 (Easy)/2048 (Easy).cc"), Some(12100));
        assert_eq!(number("2024/boj_1888_v2.py"), Some(1888));
        assert_eq!(number("7576/src/20240105.java"), Some(7576));
        for unclear in
            ["프로그래머스/1/12906.\u{2005}같은/같은.py", "2024_1888.py", "1888/a/b/c.py"]
        {
            assert_eq!(number(unclear), None, "{unclear}");
        }
    }
}
