//! The rest of a report: the failing case, and what was found about it.

use anyhow::Result;
use judge::cause::Findings;
use judge::show;
use judge::trial::session::Session;
use judge::trial::Trial;

use crate::report::{self, count, say, BOLD};

pub fn print(session: &mut Session, trial: &Trial, findings: &Findings) -> Result<()> {
    let Trial { case, run, mismatch, .. } = trial;
    for remark in &findings.remarks {
        say!("\n{remark}");
    }

    let input = show::decode(&case.input);
    let is_readable = input.lines().count() <= 40 && input.lines().all(|line| line.len() <= 120);
    if is_readable {
        say!("\n{BOLD}input{BOLD:#}");
        input
            .trim_end()
            .lines()
            .for_each(|line| say!("{}", show::escape(&line.replace('\t', " "))));
    } else {
        say!("\n{BOLD}input{BOLD:#}\n    (too large to print: {} bytes)", case.input.len());
    }
    say!("\n{BOLD}expected{BOLD:#}\n{}", report::quote(&case.answer));
    let ending = if run.succeeded() { String::new() } else { format!(" ({})", run.ending()) };
    say!("{BOLD}actual{BOLD:#}{ending}\n{}", report::quote(&run.stdout));
    if let Some((heading, text)) =
        mismatch.as_ref().and_then(|mismatch| mismatch.details(&run.stdout, &case.answer))
    {
        say!("{BOLD}{heading}{BOLD:#}\n{text}");
    }
    if !run.stderr.is_empty() {
        say!("{BOLD}standard error{BOLD:#}\n{}", show::quote_both_ends(&run.stderr));
    }

    if let Some(diagnosis) = &findings.diagnosis {
        say!("\n{BOLD}likely mistake{BOLD:#}");
        say!(
            "    {}: it behaves like this mistake on all {} compared",
            diagnosis.name,
            count(diagnosis.cases, "case")
        );
        say!("{}", report::paragraph(&diagnosis.text, "    "));
    }
    if is_readable
        && !findings.is_unrelated_to_input
        && let Some(explanation) = session.problem.explain(session.pool.runner(), &case.input)?
    {
        say!("\n{BOLD}why{BOLD:#}\n{}", explanation.trim_end());
    }
    Ok(())
}
