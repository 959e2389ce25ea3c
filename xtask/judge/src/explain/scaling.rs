//! Times a slow solution on smaller inputs of the kind that it failed on.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::cases::Cases;
use crate::error::usable;
use crate::run::{End, Runner};
use crate::show;
use crate::trial::Submission;

/// No run takes longer, since the smaller ones show the growth as well.
const LONGEST_RUN: Duration = Duration::from_secs(1);
/// Time that grows faster than this power of the input calls for another method.
const NEARLY_LINEAR: f64 = 1.5;
/// The sizes are halved up to this many times.
const HALVINGS: u32 = 12;
const SHOWN: usize = 3;
/// A time says something of growth only if it is this much more than the time to start.
const NOTICEABLE: Duration = Duration::from_millis(5);

struct Point {
    /// How many times smaller its sizes are than those of the case that failed.
    divisor: u32,
    bytes: usize,
    time: Duration,
}

pub struct Growth {
    /// The times at a few smaller sizes, and the growth that they suggest.
    pub text: String,
    /// Whether a faster language could not make up for it.
    pub is_steep: bool,
}

pub fn of(
    cases: &Cases,
    runner: &mut Runner,
    submission: &Submission,
    style: usize,
) -> Result<Option<Growth>> {
    let mut points = Vec::new();
    for divisor in (1..=HALVINGS).rev().map(|halvings| 1 << halvings) {
        let Ok(grown) = usable(cases.growing.input(runner, style, divisor))? else { continue };
        let run = submission.run(runner, &grown.input, submission.time_limit.min(LONGEST_RUN))?;
        if run.end == End::OverTime {
            break;
        }
        if run.succeeded() {
            points.push(Point { divisor, bytes: grown.input.len(), time: run.usage.cpu });
        }
    }
    Ok(describe(&points))
}

fn describe(points: &[Point]) -> Option<Growth> {
    let start = points.iter().map(|point| point.time).min()?;
    let shown = &points[points.len().saturating_sub(SHOWN)..];
    let line = |Point { divisor, bytes, time }: &Point| {
        format!("    1/{divisor} of the sizes, {}: {}", show::size(*bytes), show::time(*time))
    };
    let times = shown.iter().map(line).join("\n");
    let (growth, is_steep) =
        match shown.iter().filter(|point| point.time > start + NOTICEABLE).collect_vec()[..] {
            [small, .., large] => {
                let slower = (large.time - start).div_duration_f64(small.time - start);
                // An input of a few numbers hardly grows with them.
                let (larger, what) = match large.bytes as f64 / small.bytes as f64 {
                    ..1.5 => ((small.divisor / large.divisor) as f64, "the numbers take"),
                    longer => (longer, "the input takes"),
                };
                (
                    format!("{larger:.0} times {what} {slower:.0} times as long."),
                    slower > larger.powf(NEARLY_LINEAR),
                )
            }
            _ => ("Its time jumps from almost none to over the limit.".into(), true),
        };
    Some(Growth {
        text: format!("{growth} On smaller inputs of the same kind:\n{times}"),
        is_steep,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(points: &[(u32, usize, u64)]) -> String {
        let point =
            |&(divisor, bytes, time)| Point { divisor, bytes, time: Duration::from_millis(time) };
        let text = describe(&points.iter().map(point).collect_vec()).unwrap().text;
        text.split_once(" On smaller").unwrap().0.into()
    }

    #[test]
    fn growth_is_reckoned_without_the_time_to_start() {
        let squares = [(64, 100, 20), (8, 800, 30), (4, 1600, 60), (2, 3200, 180)];
        assert_eq!(summary(&squares), "4 times the input takes 16 times as long.");
        let one_number = [(64, 8, 1), (4, 9, 101), (2, 10, 201)];
        assert_eq!(summary(&one_number), "2 times the numbers take 2 times as long.");
        let sudden = [(8, 8, 1), (4, 9, 2)];
        assert_eq!(summary(&sudden), "Its time jumps from almost none to over the limit.");
    }
}
