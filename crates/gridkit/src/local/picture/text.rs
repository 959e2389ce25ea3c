//! A picture for the terminal. Colour only repeats what the characters say.

use anstyle::{Ansi256Color, Style};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{is_dark, scale_note, Mark, Picture};
use crate::Grid;

const MAX_WIDTH: usize = 100;
const MAX_HEIGHT: usize = 64;
const GUTTER: usize = 3;

/// How cells are written.
#[derive(Clone, Copy)]
struct Pen {
    /// The room for a number, or `None` where each cell gets a single character.
    digits: Option<usize>,
    scale: usize,
    top: u32,
    coloured: bool,
}

impl Picture {
    pub(in crate::local) fn text(&self, coloured: bool) -> String {
        let pen = self.choose_pen(coloured);
        let (width, across) = self.arrange(pen);
        let mut lines = Vec::new();
        for band in self.frames.chunks(across) {
            let grids = band.iter().map(|frame| frame.scaled(pen.scale)).collect_vec();
            let mut titles =
                band.iter().map(|frame| pad(frame.title.clone(), frame.title.width(), width));
            lines.push(titles.join(""));
            for row in 0..grids.iter().map(Grid::rows).max().unwrap_or(0) {
                lines.push(grids.iter().map(|grid| pen.row(grid, row, width)).join(""));
            }
            lines.push(String::new());
        }
        lines.extend(self.legend().map(|(low, high, meaning)| pen.key(low, high, meaning)));
        lines.extend(scale_note(pen.scale, "character"));
        lines.extend(self.notes.iter().cloned());
        lines.extend([String::new(), self.sentence.clone()]);
        lines.iter().map(|line| line.trim_end()).join("\n") + "\n"
    }

    /// The most detailed way to write the cells that fits a terminal.
    fn choose_pen(&self, coloured: bool) -> Pen {
        let top = self.top();
        let only_digits = top <= 9 && self.marks().all(|mark| matches!(mark, Mark::Level(_)));
        let spaced = Pen { digits: Some(top.to_string().len()), scale: 1, top, coloured };
        let (rows, cols) = self.size();
        let packed = (1..rows.max(cols)).map(|scale| Pen { digits: None, scale, ..spaced });
        let fits = |&pen: &Pen| {
            let bands = self.frames.len().div_ceil(self.arrange(pen).1);
            pen.width(cols.div_ceil(pen.scale)) <= MAX_WIDTH
                && bands * rows.div_ceil(pen.scale) <= MAX_HEIGHT
        };
        let smallest = Pen { digits: None, scale: rows.max(cols), ..spaced };
        (!only_digits).then_some(spaced).into_iter().chain(packed).find(fits).unwrap_or(smallest)
    }

    /// A frame's width, and how many stand side by side.
    fn arrange(&self, pen: Pen) -> (usize, usize) {
        let titles = self.frames.iter().map(|frame| frame.title.width());
        let width = titles.fold(pen.width(self.size().1.div_ceil(pen.scale)), usize::max) + GUTTER;
        (width, ((MAX_WIDTH + GUTTER) / width).clamp(1, 3))
    }
}

impl Pen {
    fn width(self, cells: usize) -> usize {
        cells * self.digits.map_or(1, |digits| digits + 2)
    }

    fn row(self, grid: &Grid<Mark>, row: usize, width: usize) -> String {
        let marks = if row < grid.rows() { grid.row(row) } else { &[] };
        pad(marks.iter().map(|&mark| self.cell(mark)).collect(), self.width(marks.len()), width)
    }

    fn cell(self, mark: Mark) -> String {
        let label = mark.label();
        let text = match (self.digits, mark) {
            (Some(digits), Mark::Last(_)) => format!("[{label:>digits$}]"),
            (Some(digits), _) => format!(" {label:>digits$} "),
            (None, Mark::Last(_)) => "*".into(),
            (None, Mark::Level(level)) if self.top > 9 => {
                (level.saturating_sub(1) / self.top.div_ceil(10)).to_string()
            }
            (None, _) => label,
        };
        if !self.coloured {
            return text;
        }
        let colour = mark.colour(self.top);
        // The nearest of the 6 × 6 × 6 colours that every terminal has.
        let [r, g, b] = colour.as_array().map(|value| value.saturating_sub(35) / 40);
        let ink = Ansi256Color(if is_dark(colour) { 231 } else { 16 });
        let style: Style = ink.on(Ansi256Color(16 + 36 * r + 6 * g + b));
        format!("{style}{text}{style:#}")
    }

    fn key(self, low: Mark, high: Mark, meaning: &str) -> String {
        let ends = [low, high].into_iter().map(|mark| self.cell(mark).trim().to_string());
        let sample = ends.dedup().join(" to ");
        let in_tenths = self.digits.is_none() && self.top > 9 && matches!(high, Mark::Level(1..));
        let step = self.top.div_ceil(10);
        let steps =
            in_tenths.then(|| format!(": 0 is up to {step}, 1 is up to {}, and so on", 2 * step));
        let used = anstream::adapter::strip_str(&sample).to_string().width();
        format!(
            "{}{meaning}{}",
            pad(sample, used, 2 * self.width(1) + 6),
            steps.unwrap_or_default()
        )
    }
}

fn pad(text: String, used: usize, width: usize) -> String {
    text + &" ".repeat(width.saturating_sub(used))
}
