//! The report on one solution. What a learner needs comes first: the verdict, the input and the
//! difference. The figures follow.

use itertools::Itertools;
use judge::problem::Kind;
use judge::report::{Coverage, Failure, Judged, Note, Outcome, Results, Verdict};
use judge::show::{self, count};

use crate::args::Args;
use crate::say;
use crate::terminal::{self, BAD, BOLD, GOOD};

pub fn print(judged: &Judged, args: &Args) {
    let results = match &judged.outcome {
        Outcome::Ran(results) => results,
        Outcome::CompileError(said) => {
            say!("{BAD}Compile error{BAD:#}\n{}", show::quote(said));
            return judged.notes.iter().for_each(|note| say!("{}", note.text));
        }
        Outcome::NotJudged(error) => return terminal::error(error),
    };
    let passed = results.counted().take_while(|tried| tried.passed()).count();
    match &results.failure {
        None => say!(
            "{GOOD}Accepted{GOOD:#}: {passed} of {passed} cases passed{}",
            reservation(results, ", but ")
        ),
        Some(failure) => {
            let place =
                if failure.shrunk_from.is_some() { "a shrunk input" } else { &failure.label };
            say!("{BAD}{}{BAD:#} on {place}, after {passed} passed", failure.trial.verdict);
            print_failure(failure);
            say!("");
        }
    }

    for Note { heading, text } in figures(results).iter().chain(&judged.notes) {
        say!("{heading:14}{text}");
    }
    if args.keep_going {
        say!("\n{}", verdicts_by_kind(results));
    }
    match (&results.failure, results.stderr()) {
        (Some(failure), _) => say!(
            "\nThe input is in {}. The seed was {}.",
            show::path(&failure.input_file),
            args.seed
        ),
        (None, Some(stderr)) => {
            say!("\n{BOLD}standard error{BOLD:#}\n{}", show::quote_both_ends(stderr))
        }
        (None, None) => {}
    }
}

/// What keeps an `Accepted` from being plain, after `start`.
pub fn reservation(results: &Results, start: &str) -> String {
    let coverage = match results.coverage {
        Coverage::Full | Coverage::Given => None,
        Coverage::Small => Some("only small cases were tried".into()),
        Coverage::Stored => Some("only stored tests were tried".into()),
        Coverage::Examples => Some("only examples were tried".into()),
    };
    let left_out =
        (results.left_out > 0).then(|| format!("{} left out", count(results.left_out, "case")));
    let all = coverage.into_iter().chain(left_out).join(", with ");
    match (results.coverage, all.is_empty()) {
        (_, true) => all,
        (Coverage::Full, _) => format!(", with {all}"),
        _ => format!("{start}{all}"),
    }
}

fn print_failure(failure: &Failure) {
    let (case, run) = (&failure.trial.case, &failure.trial.run);
    if failure.is_readable() {
        let input = show::decode(&case.input).replace('\t', " ");
        say!("\n{BOLD}input{BOLD:#}\n{}", input.trim_end().lines().map(show::escape).join("\n"));
    } else {
        let (size, file) = (show::size(case.input.len()), show::path(&failure.input_file));
        say!("\n{BOLD}input{BOLD:#} (the start of {size} in {file})\n{}", show::start(&case.input));
    }
    // A long output is shown where it differs.
    let difference = failure.difference();
    let is_brief = difference.is_some() || failure.trial.verdict.is_about_limits();
    let quote = |text: &[u8]| if is_brief { show::start(text) } else { show::quote(text) };
    say!("\n{BOLD}expected{BOLD:#}\n{}", quote(&case.answer));
    let ending = if run.succeeded() { String::new() } else { format!(" ({})", run.ending()) };
    say!("{BOLD}actual{BOLD:#}{ending}\n{}", quote(&run.stdout));
    if let Some((heading, text)) = difference {
        say!("{BOLD}{heading}{BOLD:#}\n{text}");
    }
    if !run.stderr.is_empty() {
        say!("{BOLD}standard error{BOLD:#}\n{}", show::quote_both_ends(&run.stderr));
    }

    for remark in &failure.remarks {
        say!("\n{remark}");
    }
    if let Some(diagnosis) = &failure.diagnosis {
        say!("\n{BOLD}likely mistake{BOLD:#}");
        say!(
            "    {}: it behaves like this mistake on all {} compared",
            diagnosis.name,
            count(diagnosis.cases, "case")
        );
        say!("{}", terminal::paragraph(&diagnosis.text, "    "));
    }
    if let Some(why) = &failure.why {
        say!("\n{BOLD}why{BOLD:#}\n{}", why.trim_end());
    }
}

fn figures(results: &Results) -> Vec<Note> {
    let time =
        format!("{} (limit {})", show::time(results.worst_time()), show::time(results.time_limit));
    let memory = format!(
        "{} (limit {})",
        show::memory(results.worst_memory()),
        show::memory(Some(results.memory_limit))
    );
    let mut lines = vec![Note::new("worst time", time), Note::new("worst memory", memory)];
    match &results.failure {
        Some(failure) => {
            lines.push(Note::new("expected", format!("is from {}", failure.expected_from)));
            if let Some(before) = failure.shrunk_from {
                let after = failure.trial.case.input.len();
                let gain = if after < before {
                    format!("from {before} to {after} bytes")
                } else {
                    "to simpler cells".into()
                };
                lines.extend([
                    Note::new("shrunk", gain),
                    Note::new("first failed", format!("on {}", failure.label)),
                ]);
            }
        }
        None if results.given.is_none() => {
            let kinds = results.counted().map(|tried| tried.kind).dedup_with_count();
            let mut kinds = kinds.map(|(number, kind)| match kind {
                Kind::Stored => count(number, "fixture"),
                kind => format!("{number} {}", kind.name()),
            });
            lines.push(Note::new("cases", kinds.join(", ")));
        }
        None => {}
    }
    lines
}

/// For each kind of case, how many got each verdict.
fn verdicts_by_kind(results: &Results) -> String {
    let verdicts = results.counted().map(|tried| tried.verdict).sorted().dedup().collect_vec();
    let mut rows = vec![["cases".into()]
        .into_iter()
        .chain(verdicts.iter().map(Verdict::to_string))
        .collect_vec()];
    let kinds = results.counted().map(|tried| Some(tried.kind)).dedup();
    for kind in kinds.chain([None]) {
        let of_kind = results.counted().filter(|tried| kind.is_none_or(|kind| tried.kind == kind));
        let tally = of_kind.counts_by(|tried| tried.verdict);
        let mut row = vec![kind.map_or("all", Kind::name).to_string()];
        row.extend(verdicts.iter().map(|verdict| tally.get(verdict).unwrap_or(&0).to_string()));
        rows.push(row);
    }
    terminal::table(rows, |column| column > 0)
}
