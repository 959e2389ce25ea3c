//! Judges several solutions, and gives one table.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use judge::cause::{investigate, Findings};
use judge::problem::Case;
use judge::program::language::Language;
use judge::program::solution::Solution;
use judge::run::Pool;
use judge::show;
use judge::trial::session::Session;
use judge::trial::Submission;
use walkdir::{DirEntry, WalkDir};

use crate::report::{self, say, wrong_call};
use crate::setup::{self, Judged};
use crate::subject::Subject;
use crate::{json, summary, Args};

const HEADINGS: [&str; 5] = ["solution", "verdict", "time", "memory", "likely mistake"];

#[derive(Default)]
struct Row {
    accepted: bool,
    verdict: String,
    time: String,
    memory: String,
    mistake: String,
    /// Lines on this solution, for below the table.
    details: Vec<String>,
    /// Lines on the problem, which other rows may have too.
    caveats: Vec<String>,
}

pub fn judge(subject: &Subject) -> Result<bool> {
    let args = subject.args;
    if args.save.is_some() {
        wrong_call!("--save keeps one input, so name one solution");
    }
    let files: Vec<PathBuf> =
        args.solutions.iter().map(|path| sources_in(path, subject)).flatten_ok().try_collect()?;
    let spinner = report::spinner("compiling");
    let mut session = subject.open(Pool::start(args.jobs)?)?;
    let built =
        session.pool.try_map(&files, |runner, file| Ok(subject.solution(runner, Some(file))))?;
    spinner.finish_and_clear();
    let given = setup::given_case(&mut session, args)?;

    let mut rows = Vec::new();
    let mut entries = Vec::new();
    for (file, solution) in files.iter().zip(built) {
        let (row, entry) = match solution {
            Ok(Ok(solution)) => {
                let judged = judge_one(&mut session, solution, given.as_ref(), args)?;
                (row(&judged, args), json::judged(Some(file), &judged, None))
            }
            Ok(Err(error)) => {
                let first_error =
                    error.said.lines().find(|line| line.to_lowercase().contains("error"));
                let mut row = unjudged("Compile error", first_error.unwrap_or(&error.said));
                row.details.extend(error.advice());
                (row, json::compile_error(Some(file), &error))
            }
            Err(error) => {
                (unjudged("not judged", &format!("{error:#}")), json::not_judged(file, &error))
            }
        };
        rows.push(row);
        entries.push(entry);
    }
    if args.json {
        json::print(entries);
    } else {
        print(&files, &rows);
    }
    Ok(rows.iter().all(|row| row.accepted))
}

fn judge_one(
    session: &mut Session,
    solution: Solution,
    given: Option<&Case>,
    args: &Args,
) -> Result<Judged> {
    let mut plan = setup::plan(session, solution.language, given, args)?;
    let submission = Submission::new(solution, &session.problem.limits(), args.time_limit);
    let results = setup::run(session, &submission, &mut plan, args)?;
    let findings = match &results.failure {
        Some(failure) => investigate(session, &submission, failure, None)?,
        None => Findings::default(),
    };
    Ok(Judged { submission, plan, results, findings })
}

/// A file itself, or the sources anywhere in a folder.
fn sources_in(path: &Path, subject: &Subject) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_kept = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules")
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_kept);
    let mut files: Vec<PathBuf> = entries.map_ok(DirEntry::into_path).try_collect()?;
    files.retain(|file| !file.is_dir() && Language::by_ending(file).is_some());
    // A problem's folder and its crate may well have one name.
    match (files.is_empty(), subject.is_a_crate(path)) {
        (true, true) => files.push(path.into()),
        (true, false) => wrong_call!("there is no source file in {}", path.display()),
        (false, true) => report::warn(format!(
            "the sources in the folder {} are judged, and not the crate",
            path.display()
        )),
        (false, false) => {}
    }
    Ok(files)
}

fn unjudged(verdict: &str, cause: &str) -> Row {
    let cause = show::escape(cause.lines().next().unwrap_or_default());
    Row { verdict: verdict.into(), details: vec![cause], ..Row::default() }
}

fn row(Judged { submission, plan, results, findings }: &Judged, args: &Args) -> Row {
    let mut row = Row {
        accepted: results.failure.is_none(),
        verdict: "Accepted".into(),
        time: report::time(results.worst_time()),
        memory: report::memory(results.worst_memory()),
        details: submission.solution.notes.clone(),
        caveats: plan.warnings.clone(),
        ..Row::default()
    };
    let Some(failure) = &results.failure else {
        let caveats = summary::caveats(plan, results).into_iter();
        let headed = caveats.filter(|(heading, _)| !heading.is_empty());
        row.caveats.extend(headed.map(|(heading, line)| format!("{heading}: {line}")));
        return row;
    };

    row.verdict = failure.trial.verdict.to_string();
    row.details.push(format!("fails on {}", failure.label));
    if args.keep_going {
        let failed = results.counted().filter(|tried| !tried.passed()).count();
        row.details.push(format!("fails {failed} of {} cases", results.counted().count()));
    }
    row.details.extend(
        findings.remarks.iter().filter_map(|remark| remark.lines().next()).map(String::from),
    );
    row.mistake = findings.diagnosis.iter().map(|diagnosis| diagnosis.name.as_str()).collect();
    row
}

fn print(files: &[PathBuf], rows: &[Row]) {
    let mut table = vec![HEADINGS.map(String::from).to_vec()];
    for (file, row) in files.iter().zip(rows) {
        let cells = [&report::path(file), &row.verdict, &row.time, &row.memory, &row.mistake];
        table.push(cells.map(String::clone).to_vec());
    }
    say!("{}", report::table(table, |column| matches!(HEADINGS[column], "time" | "memory")));

    for (file, row) in files.iter().zip(rows).filter(|(_, row)| !row.details.is_empty()) {
        say!("\n{}\n    {}", report::path(file), row.details.join("\n    "));
    }
    say!("");
    rows.iter().flat_map(|row| &row.caveats).unique().for_each(|caveat| say!("{caveat}"));
    say!("{} of {} accepted", rows.iter().filter(|row| row.accepted).count(), rows.len());
}
