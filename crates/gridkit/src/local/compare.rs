//! The one rule by which two outputs are compared, here and in the judge.

use itertools::Itertools;

/// Bytes must be equal, but for the kind of line end and for ASCII blanks at the ends of lines.
#[derive(Clone, Copy, Default)]
pub struct Rule {
    /// Lines are compared word by word, and numbers may differ by this absolute or relative error.
    pub tolerance: Option<f64>,
    /// A line end may stand for a space.
    pub joins_lines: bool,
}

impl Rule {
    /// The first line that differs, counted from 1.
    pub fn first_difference(self, output: &[u8], answer: &[u8]) -> Option<usize> {
        if output.trim_ascii_end() == answer.trim_ascii_end() {
            return None;
        }
        let mut pairs = lines(output).zip_longest(lines(answer));
        let index = pairs.position(|pair| !pair.both().is_some_and(|(a, b)| self.agree(a, b)))?;
        let joined = |text| lines(text).collect_vec().join(&b' ');
        let agree_when_joined = self.joins_lines && self.agree(&joined(output), &joined(answer));
        (!agree_when_joined).then_some(index + 1)
    }

    /// Whether two outputs that differ under this rule probably do so only by rounding.
    pub fn lacks_a_tolerance(self, output: &[u8], answer: &[u8]) -> bool {
        let lenient = Self { tolerance: Some(1e-4), ..self };
        let is_real = self.tolerance.is_none() && answer.contains(&b'.');
        is_real && lenient.first_difference(output, answer).is_none()
    }

    fn agree(self, output: &[u8], answer: &[u8]) -> bool {
        let Some(tolerance) = self.tolerance else { return output == answer };
        let mut pairs = words(output).zip_longest(words(answer));
        pairs.all(|pair| pair.both().is_some_and(|(a, b)| are_close(a, b, tolerance)))
    }
}

/// The lines of a text, without trailing ASCII blanks and without blank lines at its end.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    // On Windows, a program that prints CRLF writes CR CR LF, which is one line end too.
    let trimmed = lines.map(<[u8]>::trim_ascii_end);
    trimmed.flat_map(|line| line.split(|&byte| byte == b'\r')).map(<[u8]>::trim_ascii_end)
}

/// The parts of a line between ASCII blanks.
pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn are_close(output: &[u8], answer: &[u8], tolerance: f64) -> bool {
    let number = |word| str::from_utf8(word).ok()?.parse().ok().filter(|n: &f64| n.is_finite());
    let (Some(actual), Some(expected)) = (number(output), number(answer)) else {
        return output == answer;
    };
    let allowed = tolerance * expected.abs().max(1.0);
    // Reading decimals rounds them, which must not fail an error of exactly `allowed`.
    let rounding = f64::EPSILON * expected.abs().max(allowed);
    (actual - expected).abs() <= allowed + rounding
}
