//! Reads a package from Polygon, which `problem.xml` describes.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use roxmltree::{Document, Node};

use super::{pairs, Comparison, Helper, Problem, RightSolution, Validator};
use crate::language::Language;
use crate::{files, show, wrong_call};

pub const DESCRIPTION: &str = "problem.xml";

pub fn read(dir: &Path) -> Result<Problem> {
    let place = show::path(&dir.join(DESCRIPTION));
    let text = files::read_text(&dir.join(DESCRIPTION))?;
    let document = Document::parse(&text).with_context(|| format!("in {place}"))?;
    let all = |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
    let number = |tag| all(tag).next()?.text()?.trim().parse::<u64>().ok();
    let names_a_file =
        |node: Node, key| !matches!(node.attribute(key), None | Some("" | "stdin" | "stdout"));

    if all("interactor").next().is_some() {
        wrong_call!("{place} describes an interactive problem, which cannot be judged here");
    }
    if all("test")
        .any(|test| test.attribute("points").and_then(|points| points.parse().ok()) > Some(0.0))
    {
        wrong_call!("{place} describes a problem with a score, which cannot be judged here");
    }
    if all("judging")
        .any(|node| names_a_file(node, "input-file") || names_a_file(node, "output-file"))
    {
        wrong_call!("{place} describes input or output in files, which cannot be judged here");
    }

    let mut problem = Problem { include: vec![dir.join("files")], ..Problem::default() };
    problem.limits.time = number("time-limit").map_or(problem.limits.time, Duration::from_millis);
    problem.limits.memory = number("memory-limit").unwrap_or(problem.limits.memory);
    problem.limits.are_exact = true;

    let helper = |node: Node| {
        let name = node.children().find(|child| child.has_tag_name("source"))?.attribute("path")?;
        let path = Some(dir.join(name)).filter(|path| path.is_file())?;
        Some(Helper::file(show::escape(name), path, Language::by_ending(name.as_ref())?))
    };
    if let Some(checker) = all("checker").next() {
        let Some(checker) = helper(checker) else {
            wrong_call!("the checker that {place} names is missing, or in a language that cannot be built here")
        };
        (problem.comparison, problem.checkers) = (Comparison::TestlibChecker, vec![checker]);
    }
    problem.validators = all("validator").filter_map(helper).map(Validator::usual).collect();
    let main = all("solution").filter(|node| node.attribute("tag") == Some("main"));
    problem.right_solutions = main.filter_map(helper).map(RightSolution::trusted).collect();

    pairs::add_to(&mut problem, dir, Vec::new())?;
    let (found, stated) = (problem.stored.len() as u64, number("test-count").unwrap_or(0));
    problem.is_complete = found > 0 && found >= stated;
    if found < stated {
        problem
            .warnings
            .push(format!("{place} has {stated} tests, but only {found} are here with answers"));
    }
    Ok(problem)
}
