//! The names of a folder's stored inputs and answers.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use walkdir::WalkDir;

use crate::{files, show, wrong_call};

/// Where judging tools and problem packages keep their cases.
const USUAL_FOLDERS: [&str; 9] =
    ["test", "tests", "testcase", "testcases", "sample", "samples", "example", "examples", "data"];

/// Whether a part of the name after a dot is one of these words, alone or before a number.
fn has_part(name: &str, words: &[&str]) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    let mut parts = file.split('.').skip(1);
    parts.any(|part| {
        words.contains(&part.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or(part))
    })
}

/// `1.in` and `case.in.txt` are inputs, and `limits.inc` is none.
pub fn is_input(name: &str) -> bool {
    has_part(name, &["in", "inp", "input"])
}

pub fn is_answer(name: &str) -> bool {
    has_part(name, &["out", "output", "ans"])
}

/// The names that the answer to an input or to a single generator may have.
pub fn answer_names(name: &str) -> Vec<String> {
    if name.starts_with("singlegen") {
        return vec![format!("{name}.out")];
    }
    let places = [".in", ".inp"].into_iter().flat_map(|ending| name.match_indices(ending));
    let swap = |((start, ending), answer): ((usize, &str), &str)| {
        format!("{}{answer}{}", &name[..start], &name[start + ending.len()..])
    };
    places.cartesian_product([".out", ".ans"]).map(swap).collect()
}

/// The inputs and answers in the usual subfolders, each as `test/1.in`. A problem that has nothing
/// else may keep them in one subfolder of any name.
pub fn in_subfolders(dir: &Path, has_nothing_else: bool) -> Result<Vec<String>> {
    let entries =
        WalkDir::new(dir).min_depth(1).max_depth(1).follow_links(true).sort_by_file_name();
    let folders = entries.into_iter().flatten().filter(|entry| entry.file_type().is_dir());
    let names = folders.map(|entry| entry.file_name().display().to_string());
    let (usual, others): (Vec<_>, Vec<_>) = names
        .filter(|name| !name.starts_with('.'))
        .partition(|name| USUAL_FOLDERS.contains(&name.to_lowercase().as_str()));

    let mut cases = Vec::new();
    for name in usual {
        for entry in WalkDir::new(dir.join(name)).sort_by_file_name() {
            let entry = entry?;
            if entry.path().is_dir() {
                let parts = entry.path().strip_prefix(dir)?.iter();
                cases.extend(cases_in(dir, &parts.map(|part| part.display()).join("/"))?);
            }
        }
    }
    if !cases.is_empty() || !has_nothing_else {
        return Ok(cases);
    }
    let candidates = others.iter().filter_map(|name| Some((name, cases_in(dir, name).ok()?)));
    match &candidates.filter(|(_, cases)| cases.iter().any(|case| is_input(case))).collect_vec()[..]
    {
        [] => Ok(Vec::new()),
        [(_, cases)] => Ok(cases.clone()),
        // They may well be different problems.
        [(first, _), (second, _), ..] => wrong_call!(
            "{} is no problem folder: it has no right solution, such as correct.py\n\
             help: {first:?} and {second:?} in it both have examples, so name one of them",
            show::path(dir)
        ),
    }
}

fn cases_in(dir: &Path, subfolder: &str) -> Result<Vec<String>> {
    let names = files::names_in(&dir.join(subfolder))?.into_iter();
    let cases = names.filter(|name| is_input(name) || is_answer(name));
    Ok(cases.map(|name| format!("{subfolder}/{name}")).collect())
}
