//! The report on several solutions: one table, and below it what each row needs.

use itertools::Itertools;
use judge::report::{Judged, Note, Outcome, Report};
use judge::show;

use crate::args::Args;
use crate::text::reservation;
use crate::{say, terminal};

const HEADINGS: [&str; 5] = ["solution", "verdict", "time", "memory", "likely mistake"];
/// The figures that a table has no room for.
const LEFT_TO_ONE_SOLUTION: [&str; 4] = ["largest case", "examples", "repeated", "longest run"];

pub fn print(report: &Report, args: &Args) {
    let rows =
        [HEADINGS.map(String::from).to_vec()].into_iter().chain(report.solutions.iter().map(row));
    say!(
        "{}",
        terminal::table(rows.collect(), |column| matches!(HEADINGS[column], "time" | "memory"))
    );

    // What holds for every solution that ran is said once.
    let ran = report.solutions.iter().filter(|judged| judged.results().is_some()).collect_vec();
    let is_common =
        |note: &Note| ran.len() > 1 && ran.iter().all(|judged| judged.notes.contains(note));
    let is_shown = |note: &&Note| !LEFT_TO_ONE_SOLUTION.contains(&note.heading);
    for judged in &report.solutions {
        let own = judged.notes.iter().filter(is_shown).filter(|note| !is_common(note));
        let lines = details(judged, args).into_iter().chain(own.map(Note::to_string)).join("\n");
        if !lines.is_empty() {
            say!("\n{}\n    {}", name(judged), lines.replace('\n', "\n    "));
        }
    }
    say!("");
    let common = ran.iter().take(1).flat_map(|judged| &judged.notes).filter(is_shown);
    common.filter(|note| is_common(note)).for_each(|note| say!("{note}"));
    let unjudged = report
        .solutions
        .iter()
        .filter(|judged| matches!(judged.outcome, Outcome::NotJudged(_)))
        .count();
    let rest = if unjudged > 0 { format!(", and {unjudged} not judged") } else { String::new() };
    say!("{} of {} accepted{rest}", report.accepted(), report.solutions.len());
}

fn name(judged: &Judged) -> String {
    judged.file.as_deref().map(show::path).unwrap_or_default()
}

fn row(judged: &Judged) -> Vec<String> {
    let mut cells = vec![name(judged), judged.verdict()];
    if let Some(results) = judged.results() {
        if results.failure.is_none() {
            cells[1] += &reservation(results, ", ").replace(" were tried", "");
        }
        cells.extend([show::time(results.worst_time()), show::memory(results.worst_memory())]);
        cells.extend(
            results
                .failure
                .iter()
                .flat_map(|failure| &failure.diagnosis)
                .map(|mistake| mistake.name.clone()),
        );
    }
    cells
}

fn details(judged: &Judged, args: &Args) -> Vec<String> {
    let results = match &judged.outcome {
        Outcome::Ran(results) => results,
        Outcome::NotJudged(error) => {
            return format!("{error:#}").lines().take(6).map(show::escape).collect()
        }
        Outcome::CompileError(said) => {
            let first_error = said.lines().find(|line| line.to_lowercase().contains("error"));
            return first_error.or(said.lines().next()).into_iter().map(show::escape).collect();
        }
    };
    let Some(failure) = &results.failure else { return Vec::new() };
    let (case, run) = (&failure.trial.case, &failure.trial.run);
    let shrunk = if failure.shrunk_from.is_some() { "shrunk " } else { "" };
    let mut lines = vec![format!("fails on {}", failure.label)];
    if args.keep_going {
        let failed = results.counted().filter(|tried| !tried.passed()).count();
        lines.push(format!("fails {failed} of {} cases", results.counted().count()));
    }
    lines.push(format!(
        "{shrunk}input, in {}\n{}",
        show::path(&failure.input_file),
        show::start(&case.input)
    ));
    match failure.difference() {
        Some((heading, text)) => lines.push(format!("{heading}\n{text}")),
        None if run.succeeded() && failure.trial.mismatch.is_some() => lines.push(format!(
            "expected\n{}\nactual\n{}",
            show::start(&case.answer),
            show::start(&run.stdout)
        )),
        None => lines.extend(
            [run.ending()]
                .into_iter()
                .chain(run.stderr.trim_end().lines().last().map(show::escape)),
        ),
    }
    lines.extend(failure.remarks.iter().cloned());
    lines
}
