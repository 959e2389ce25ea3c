//! Reads words and numbers one by one, wherever the lines break.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::integers::leading_integer;
use super::{describe, integer_in, is_integer, narrow, Scanner};
use crate::error::{quote, InputError};

impl Scanner<'_> {
    /// Reads the next token as a whole number within `range` and within `i64`.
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
    pub fn number<T: Display + PartialOrd + TryFrom<i64>>(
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
    pub fn list<T: Display + PartialOrd + TryFrom<i64>>(
        &mut self,
        count: usize,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>, InputError> {
        let mut values = Vec::new();
        for index in 0..count {
            let name = || format!("{name} {} of {count}", index + 1);
            values.push(self.named_number(name, &range)?);
        }
        Ok(values)
    }

    /// Reads the next token as text, in time linear in its length.
    ///
    /// ```
    /// let mut scanner = gridkit::Scanner::new("left 3".as_bytes());
    /// assert_eq!(scanner.token("a direction")?, "left");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn token(&mut self, what: &str) -> Result<&str, InputError> {
        self.lines.demand_word(|| what.to_string())?;
        self.lines.text()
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
        Ok(!self.lines.has_more()?)
    }

    /// The name is a function, so that only an error pays for writing it.
    fn named_number<T: Display + PartialOrd + TryFrom<i64>>(
        &mut self,
        name: impl Fn() -> String,
        range: &RangeInclusive<T>,
    ) -> Result<T, InputError> {
        self.lines.demand_word(&name)?;
        let token = self.lines.line();
        let whole = leading_integer(token).filter(|&(_, length)| length == token.len());
        if let Some(value) = whole.and_then(|(value, _)| narrow(value, range)) {
            return Ok(value);
        }
        let token = self.lines.text()?;
        integer_in(token, range).ok_or_else(|| {
            let (name, shown) = (name(), quote(token));
            self.refuse(match is_integer(token) {
                true => format!("{name} is {shown}, but must be from {}", describe(range)),
                false => format!("{name} should be a whole number, not `{shown}`"),
            })
        })
    }
}
