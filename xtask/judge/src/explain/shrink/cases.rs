//! Removes whole cases from an input of several.
//!
//! The cases follow a count, or run up to an end marker such as `0 0`, or to the end of the input.
//! To find where each starts, rules for a case's length are tried until one fits the whole input.

use itertools::{iproduct, Itertools};

use super::format::{Format, SHORT_LINE};
use super::input::{Candidate, Input, Number};
use super::stretches::stretches;
use super::table::Axis;

/// The most lines of a case that none of its numbers counts.
const MOST_FIXED_LINES: usize = 4;
/// A rule may fit by chance, so up to this many ways to split the input are tried.
const SPLITS: usize = 3;
/// If a header counts this many lines and they are all the rest, that is no chance.
const LONG_TABLE: usize = 100;

/// How many lines a case has beside its fixed ones. The fields are places among the words that
/// start the case.
#[derive(Clone, Copy)]
enum Rule {
    /// A grid or a list.
    Count(usize),
    /// Two grids or lists, both counted at the start.
    Sum(usize, usize),
    /// A layered grid.
    Product(usize, usize),
    /// A grid or a list, and then a list that has its count just above it.
    CountThenList(usize),
    Nothing,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Split {
    /// The first line of each case, and then the line after the last case.
    starts: Vec<usize>,
    counter: Option<Number>,
}

/// Candidates that lack half of the cases, then a quarter, and so on down to one.
pub fn remove(format: &Format) -> Vec<Candidate<'_>> {
    let input = &format.input;
    if input.lines.is_empty() || is_one_long_table(format) {
        return Vec::new();
    }
    let mut candidates: Vec<Candidate> = Vec::new();
    for Split { starts, counter } in splits(input) {
        let count = starts.len() - 1;
        let halve = |&length: &usize| (length > 1).then_some(length / 2);
        let lengths = std::iter::successors(Some(count.div_ceil(2)), halve);
        for cut in lengths.flat_map(|length| stretches(input, count, length)) {
            let all = starts[0]..starts[count];
            let lines = starts[cut.start]..starts[cut.end];
            let counter = counter.clone();
            candidates.push(Box::new(move || {
                let removal = input.remove_lines(all.clone(), lines.clone());
                input.edited(counter.iter().map(|count| count.lower_by(cut.len())).chain([removal]))
            }));
        }
    }
    candidates
}

fn is_one_long_table(format: &Format) -> bool {
    format.readings[0].tables.first().is_some_and(|table| {
        table.lines.len() >= LONG_TABLE
            && table.lines.end == format.input.lines.len()
            && table.is_counted(Axis::Rows)
    })
}

fn splits(input: &Input) -> impl Iterator<Item = Split> {
    let counted = rules(input, 1).filter_map(|(rule, fixed)| {
        let starts = starts(input, 1, rule, fixed)?;
        let counter = input.numbers(0).find(|number| number.counts(starts.len() - 1))?;
        Some(Split { starts, counter: Some(counter) })
    });
    let uncounted = rules(input, 0).filter_map(|(rule, fixed)| {
        Some(Split { starts: starts(input, 0, rule, fixed)?, counter: None })
    });
    counted.chain(uncounted).filter(|split| split.starts.len() > 2).unique().take(SPLITS)
}

/// The rules for cases that start like line `first`, each with a number of fixed lines.
fn rules(input: &Input, first: usize) -> impl Iterator<Item = (Rule, usize)> {
    // A case may have a header of two lines.
    let words = input.lines.iter().skip(first).take(2).map(Vec::len).sum::<usize>();
    let places = 0..words.min(SHORT_LINE / 2);
    let pairs = iproduct!(places.clone(), places.clone()).filter(|(a, b)| a <= b);
    let rules = (places.clone().map(Rule::Count))
        .chain(pairs.flat_map(|(a, b)| [Rule::Sum(a, b), Rule::Product(a, b)]))
        .chain(places.map(Rule::CountThenList))
        .chain([Rule::Nothing]);
    iproduct!(rules, 1..=MOST_FIXED_LINES)
}

/// Where the cases start, if by this rule they all start alike and leave at most an end marker.
fn starts(input: &Input, first: usize, rule: Rule, fixed: usize) -> Option<Vec<usize>> {
    let lines = &input.lines;
    let mut starts = vec![first];
    let mut line = first;
    while line < lines.len() {
        let is_alike = lines[line].len() == lines[first].len();
        let length = rule.length(input, line, fixed).filter(|_| is_alike);
        let is_last = line + 1 == lines.len();
        if is_last && (length != Some(1) || input.numbers(line).all(|number| number.value <= 0)) {
            break;
        }
        line = line.checked_add(length?).filter(|&end| end <= lines.len())?;
        starts.push(line);
    }
    Some(starts)
}

impl Rule {
    /// The number of lines of the case that starts at line `start`.
    fn length(self, input: &Input, start: usize, fixed: usize) -> Option<usize> {
        let count = |line: usize, place: usize| -> Option<usize> {
            let word = input.lines.get(line..)?.iter().flatten().nth(place)?;
            input.at(word).parse().ok().filter(|&count| count <= input.lines.len())
        };
        let counted = match self {
            Self::Count(place) => count(start, place)?,
            Self::Sum(a, b) => count(start, a)? + count(start, b)?,
            Self::Product(a, b) => count(start, a)? * count(start, b)?,
            Self::CountThenList(place) => {
                let first = count(start, place)?;
                first + 1 + count(start + fixed + first, 0)?
            }
            Self::Nothing => 0,
        };
        Some(fixed + counted)
    }
}
