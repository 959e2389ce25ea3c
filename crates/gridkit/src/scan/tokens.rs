//! Reads words and numbers one by one, wherever the lines break.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{integer_in, is_integer, out_of_range, quote, InputError, Scanner};
use crate::Point;

/// Any number of this many digits fits in an `i64`.
const SAFE_DIGITS: usize = i64::MAX.ilog10() as usize;

impl Scanner<'_> {
    /// Reads the next token as a whole number within `range`.
    ///
    /// A reader of lines or grids that follows takes the rest of the token's line as its first
    /// line. The time is linear in the token's length.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("6\n4 2".as_bytes());
    /// assert_eq!(scanner.number("M", 1..=9)?, 6);
    /// assert_eq!(scanner.number("N", 1..=9)?, 4);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn number<T: Display + PartialOrd + FromStr + TryFrom<i64>>(
        &mut self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<T, InputError> {
        self.named_number(|| name.to_string(), &range)
    }

    /// Reads the next `count` tokens as whole numbers within `range`, in linear time.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("5 -1\n7".as_bytes());
    /// assert_eq!(scanner.list(3, "height", -9..=9)?, [5, -1, 7]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn list<T: Display + PartialOrd + FromStr + TryFrom<i64>>(
        &mut self,
        count: usize,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>, InputError> {
        let mut values = Vec::new();
        for index in 1..=count {
            values.push(self.named_number(|| format!("{name} {index} of {count}"), &range)?);
        }
        Ok(values)
    }

    /// Reads a row and a column that count from 1, within a grid of this `size`, and gives their
    /// point, which counts from 0.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("1 3\n3 1".as_bytes());
    /// assert_eq!(scanner.point("the start", (2, 5))?, (0, 2));
    /// let error = scanner.point("the exit", (2, 5)).unwrap_err();
    /// assert!(error.to_string().ends_with("the row of the exit is 3, but must be from 1 to 2"));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn point(&mut self, name: &str, size: (usize, usize)) -> Result<Point, InputError> {
        let row = self.named_number(|| format!("the row of {name}"), &(1..=size.0))?;
        let col = self.named_number(|| format!("the column of {name}"), &(1..=size.1))?;
        Ok((row - 1, col - 1))
    }

    /// Reads the next token as text, in time linear in its length.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("left 3".as_bytes());
    /// assert_eq!(scanner.token("a direction")?, "left");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn token(&mut self, what: &str) -> Result<&str, InputError> {
        self.demand_word(|| what.to_string())?;
        self.text()
    }

    /// Whether only blanks are left. It takes nothing away, and `refuse` keeps its place.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("1 2\n3\n\n".as_bytes());
    /// let mut sum = 0;
    /// while !scanner.at_end()? {
    ///     sum += scanner.number("a term", 0..=9)?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool, InputError> {
        let next_byte = self.buffer[self.unread.clone()].first();
        if self.rest < self.line.len() || next_byte.is_some_and(u8::is_ascii_graphic) {
            return Ok(false);
        }
        let place = self.refuse("");
        let has_more = self.advance()?;
        self.held = Some(place);
        // The next reader finds this line again, or counts the missing one again.
        self.rest = 0;
        self.line_number -= usize::from(!has_more);
        Ok(!has_more)
    }

    /// Moves to the next word, and leaves the rest of its line unread. If it is a short integer, this
    /// gives its value, which saves a second pass over its digits.
    fn demand_word(&mut self, what: impl Fn() -> String) -> Result<Option<i64>, InputError> {
        self.held = None;
        if self.rest == self.line.len() {
            self.demand(what)?;
            self.rest = 0;
        }
        let skip = |from: usize, blank: bool| {
            let bytes = self.line[from..].iter();
            from + bytes.take_while(|byte| byte.is_ascii_whitespace() == blank).count()
        };
        let start = skip(self.rest, true);
        let (value, length) = leading_integer(&self.line[start..]).unwrap_or_default();
        let end = skip(start + length, false);
        self.rest = skip(end, true);
        self.current = start..end;
        Ok((end == start + length).then_some(value))
    }

    /// The name is a function, so that only an error pays for writing it.
    fn named_number<T: Display + PartialOrd + FromStr + TryFrom<i64>>(
        &mut self,
        name: impl Fn() -> String,
        range: &RangeInclusive<T>,
    ) -> Result<T, InputError> {
        if let Some(value) = self.demand_word(&name)?.and_then(|value| narrow(value, range)) {
            return Ok(value);
        }
        let token = self.text()?;
        if !is_integer(token) {
            let cause = format!("{} should be a whole number, not `{}`", name(), quote(token));
            return Err(self.error(0, cause));
        }
        integer_in(token, range).ok_or_else(|| self.error(0, out_of_range(&name(), token, range)))
    }
}

/// A value as a `T`, if it is within `range`.
#[inline]
pub fn narrow<T: PartialOrd + TryFrom<i64>>(value: i64, range: &RangeInclusive<T>) -> Option<T> {
    T::try_from(value).ok().filter(|value| range.contains(value))
}

/// The integer at the start of `bytes` and its length, unless it is long or has a leading zero.
#[inline]
pub fn leading_integer(bytes: &[u8]) -> Option<(i64, usize)> {
    let is_negative = *bytes.first()? == b'-';
    let start = usize::from(is_negative);
    let mut end = start;
    let mut value: i64 = 0;
    while end < bytes.len() && bytes[end].is_ascii_digit() {
        value = value.wrapping_mul(10).wrapping_add(i64::from(bytes[end] - b'0'));
        end += 1;
    }
    // Only `0` starts with a zero.
    if !(1..=SAFE_DIGITS).contains(&(end - start)) || (bytes[start] == b'0') & (end > 1) {
        return None;
    }
    Some((if is_negative { -value } else { value }, end))
}
