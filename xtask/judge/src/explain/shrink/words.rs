//! Shortens single lines: a list that starts with its own count, a sentence, a word.

use super::format::Format;
use super::input::{Candidate, Edit, Input, Number, Span};
use super::stretches::stretches;
use super::table::Axis;

/// Above this many lines, single lines are not worth a run each.
const FEW_LINES: usize = 40;
/// Above this many words in a line, single words are not worth a run each.
const FEW_WORDS: usize = 20;

/// Candidates that lack `length` words of one line, or `length` characters of one word.
pub fn remove(format: &Format, length: usize) -> Vec<Candidate<'_>> {
    let input = &format.input;
    if input.lines.len() > FEW_LINES {
        return Vec::new();
    }
    let tables = &format.readings[0].tables;
    let mut candidates = Vec::new();
    for (line, words) in input.lines.iter().enumerate() {
        if let Some(counter) = input.number(&words[0]).filter(|n| n.counts(words.len() - 1)) {
            candidates.extend(remove_items(input, &words[1..], Some(counter), length));
        }
        let mut grids = tables.iter().filter(|table| table.is_counted(Axis::Columns));
        if grids.any(|grid| grid.lines.contains(&line) && grid.length(Axis::Columns) > 1) {
            continue;
        }
        let is_text = |word: &&Span| input.number(word).is_none();
        if words.iter().take(FEW_WORDS).any(|word| is_text(&word)) {
            candidates.extend(remove_items(input, words, None, length));
        }
        for word in words.iter().take(FEW_WORDS).filter(is_text) {
            candidates.extend(remove_characters(input, word, length));
        }
    }
    candidates
}

fn remove_items<'a>(
    input: &'a Input,
    items: &'a [Span],
    counter: Option<Number>,
    length: usize,
) -> Vec<Candidate<'a>> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for cut in stretches(input, items.len(), length) {
        let counter = counter.clone();
        candidates.push(Box::new(move || {
            let removal = Edit::remove(cut.clone(), items.len(), |at| items[at].clone());
            input.edited(counter.iter().map(|count| count.lower_by(length)).chain([removal]))
        }));
    }
    candidates
}

fn remove_characters<'a>(input: &'a Input, word: &Span, length: usize) -> Vec<Candidate<'a>> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for cut in stretches(input, word.len(), length) {
        let start = input.text().floor_char_boundary(word.start + cut.start);
        let end = input.text().floor_char_boundary(word.start + cut.end);
        if end - start < word.len() {
            candidates.push(Box::new(move || input.edited([Edit::write(&(start..end), "")])));
        }
    }
    candidates
}
