//! Reads a folder in testcase.ac's format, or any folder of tests. The files' names give their roles.

use std::path::Path;

use anyhow::Result;

use super::metadata::Metadata;
use super::{
    pairs, Comparison, Fixed, Generator, Helper, Kind, Problem, RightSolution, Stored, Validator,
};
use crate::{files, show};

pub fn read(dir: &Path) -> Result<Problem> {
    let metadata = Metadata::read(dir)?;
    let mut problem = Problem { limits: metadata.limits(), ..Problem::default() };
    problem.warnings = metadata.warnings(dir);

    let mut others = Vec::new();
    for name in files::names_in(dir)? {
        let path = dir.join(&name);
        match metadata.language(&name) {
            Some(language) => {
                problem.languages.push((path.clone(), language));
                add_program(&mut problem, Helper::file(show::escape(&name), path, language))?
            }
            None if name.ends_with(".h") || name.ends_with(".hpp") => {}
            None if name.starts_with("singlegen") && name.ends_with(".out") => {}
            None if pairs::is_a_case(&name) => others.push(name),
            None => match role_of(&name) {
                Some("correct") => problem.foreign_solutions.push(show::escape(&name)),
                Some(_) => problem.warnings.push(pairs::unused(&name, "its language is unknown")),
                None => others.push(name),
            },
        }
    }
    pairs::add_to(&mut problem, dir, others)?;

    if !problem.checkers.is_empty() {
        problem.comparison = Comparison::TestlibChecker;
    } else if metadata.is_special_judge == Some(true) {
        problem.comparison = Comparison::MissingChecker;
    }
    if metadata.output_only == Some(true) {
        problem.is_complete = true;
        if problem.solves() {
            problem.stored.push(Stored { label: "the empty input".into(), ..Stored::default() });
        }
    }
    Ok(problem)
}

fn role_of(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
    let of_several = ["correct", "generator", "singlegen"].into_iter();
    let mut of_one = ["validator", "checker"].into_iter();
    of_several.into_iter().find(|role| name.starts_with(role)).or(of_one.find(|role| stem == *role))
}

fn add_program(problem: &mut Problem, helper: Helper) -> Result<()> {
    let path = helper.path().expect("it is a file");
    match role_of(&helper.name) {
        Some("correct") => problem.right_solutions.push(RightSolution::trusted(helper)),
        Some("generator") => problem.generators.push(Generator { helper, takes_a_size: false }),
        Some("singlegen") => {
            let answer = Some(path.with_added_extension("out")).filter(|answer| answer.exists());
            problem.fixed.push(Fixed { helper, kind: Kind::Fixed, shape: None, answer });
        }
        Some("validator") => problem.validators.push(Validator::usual(helper)),
        Some(_) => problem.checkers = vec![helper],
        // Polygon's name for a checker is too plain to go by alone.
        None if helper.name.starts_with("check.")
            && files::read_text(path)?.contains("testlib") =>
        {
            problem.checkers = vec![helper]
        }
        None => {}
    }
    Ok(())
}
