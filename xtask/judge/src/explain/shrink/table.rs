//! A table: lines that belong together, such as a grid, a stack of grids or a list.

use std::ops::Range;

use super::input::{Edit, Input, Number, Span};

/// Above this many cells, single cells are not worth a run each.
pub const FEW_CELLS: usize = 400;

#[derive(Clone)]
pub struct Table {
    pub lines: Range<usize>,
    /// How many grids of equal height the lines hold. Mostly 1.
    pub layers: usize,
    pub row: Row,
    /// The numbers above the table that may give its size, nearest line first.
    pub sizes: Vec<Number>,
}

/// What each line of a table holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Row {
    /// This many cells with blanks between them.
    Words(usize),
    /// This many cells of one byte, with nothing between them.
    Characters(usize),
    /// Any number of words.
    Ragged,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Layers,
    Rows,
    Columns,
}

impl Table {
    pub fn length(&self, axis: Axis) -> usize {
        match (axis, self.row) {
            (Axis::Layers, _) => self.layers,
            (Axis::Rows, _) => self.lines.len() / self.layers,
            (Axis::Columns, Row::Words(width) | Row::Characters(width)) => width,
            (Axis::Columns, Row::Ragged) => 0,
        }
    }

    /// The numbers that equal the length of an axis.
    pub fn counters(&self, axis: Axis) -> impl Iterator<Item = &Number> {
        self.sizes.iter().filter(move |number| number.counts(self.length(axis)))
    }

    pub fn is_counted(&self, axis: Axis) -> bool {
        self.counters(axis).next().is_some()
    }

    pub fn cell_count(&self, input: &Input) -> usize {
        match self.row {
            Row::Words(width) | Row::Characters(width) => self.lines.len() * width,
            Row::Ragged => input.lines[self.lines.clone()].iter().map(Vec::len).sum(),
        }
    }

    /// The cells, row by row.
    pub fn cells(&self, input: &Input) -> Vec<Span> {
        let words = input.lines[self.lines.clone()].iter().flatten().cloned();
        match self.row {
            Row::Characters(_) => words.flatten().map(|byte| byte..byte + 1).collect(),
            Row::Words(_) | Row::Ragged => words.collect(),
        }
    }

    /// Removes some layers, or the same rows of each layer, or the same columns of each row.
    pub fn remove(&self, input: &Input, axis: Axis, cut: &Range<usize>) -> Vec<Edit> {
        let height = self.length(Axis::Rows);
        match axis {
            Axis::Layers => {
                let top = |layer: usize| self.lines.start + layer * height;
                vec![input.remove_lines(self.lines.clone(), top(cut.start)..top(cut.end))]
            }
            Axis::Rows => {
                let tops = self.lines.clone().step_by(height);
                tops.map(|top| {
                    input.remove_lines(top..top + height, top + cut.start..top + cut.end)
                })
                .collect()
            }
            Axis::Columns => {
                let rows = input.lines[self.lines.clone()].iter();
                rows.map(|words| self.remove_columns(words, cut.clone())).collect()
            }
        }
    }

    fn remove_columns(&self, words: &[Span], cut: Range<usize>) -> Edit {
        match self.row {
            Row::Characters(_) => {
                let start = words[0].start;
                Edit::write(&(start + cut.start..start + cut.end), "")
            }
            Row::Words(_) | Row::Ragged => Edit::remove(cut, words.len(), |at| words[at].clone()),
        }
    }
}
