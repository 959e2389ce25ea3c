//! Quick ways to read a well-formed row of integers. They only give up on any other row, and
//! leave it to the reader that explains errors.

use std::ops::RangeInclusive;

use super::tokens::{leading_integer, narrow};

/// Stands for a byte that ends no number. It is below every number, so `max` drops it.
const GAP: i8 = i8::MIN;

/// Stands for a byte that no row of one-digit numbers has. It is above them, so `max` keeps it.
const BAD: i8 = i8::MAX;

/// Adds the row's `cols` cells to `cells`, or gives `None`, perhaps after adding some.
pub fn read_row<T: PartialOrd + TryFrom<i64>>(
    line: &[u8],
    cols: usize,
    range: &RangeInclusive<T>,
    scratch: &mut Vec<i8>,
    cells: &mut Vec<T>,
) -> Option<()> {
    // A one-digit number takes at most three bytes: a sign, the digit and a blank.
    if line.len() / 3 < cols {
        let is_shortest = line.len() + 1 == cols.saturating_mul(2);
        let values =
            if is_shortest { spaced_digits(line, scratch) } else { signed_digits(line, scratch) };
        let is_cell = |value: i8| (-9..=9).contains(&value) & narrow(value.into(), range).is_some();
        // Without an early exit, both loops compile to vector instructions.
        if values.len() == cols && values.iter().fold(true, |all, &value| all & is_cell(value)) {
            let convert = |&value: &i8| T::try_from(value.into()).ok().expect("a checked cell");
            cells.extend(values.iter().map(convert));
            return Some(());
        }
    }
    let before = cells.len();
    any_numbers(line, range, cells).filter(|()| cells.len() - before == cols)
}

/// The numbers of a line such as `1 0 7`, with a value above 9 wherever it is not of that form.
fn spaced_digits<'a>(line: &[u8], scratch: &'a mut Vec<i8>) -> &'a [i8] {
    let value = |digit, blank| {
        let above_zero =
            u16::from_le_bytes([digit, blank]).wrapping_sub(u16::from_le_bytes(*b"0 "));
        above_zero.min(BAD as u16) as i8
    };
    scratch.clear();
    scratch.extend(line.chunks_exact(2).map(|pair| value(pair[0], pair[1])));
    scratch.push(value(line[line.len() - 1], b' '));
    scratch
}

/// The numbers of a line such as `1 -1 0`, with a value above 9 if it is not of that form.
///
/// A branch for each minus sign would often be mispredicted. So each byte gets a value, and since
/// no two digits touch, each pair of bytes holds at most one number:
///
/// ```text
/// line     1  ·  -  1  ·  -  1  ·  0      · is a blank
/// bytes    1  _  _ -1  _  _ -1  _  0      _ is GAP
/// pairs    1    -1     _    -1     0
/// numbers  1 -1 -1  0
/// ```
fn signed_digits<'a>(line: &[u8], scratch: &'a mut Vec<i8>) -> &'a [i8] {
    let pair_count = line.len().div_ceil(2);
    scratch.resize(3 * pair_count, GAP);
    let (bytes, pairs) = scratch.split_at_mut(2 * pair_count);

    bytes[2 * pair_count - 1] = GAP;
    bytes[0] = byte_value(b' ', line[0]);
    for ((value, &before), &byte) in bytes[1..].iter_mut().zip(line).zip(&line[1..]) {
        *value = byte_value(before, byte);
    }
    if line.ends_with(b"-") {
        return &[BAD];
    }
    for (pair, values) in pairs.iter_mut().zip(bytes.chunks_exact(2)) {
        *pair = values[0].max(values[1]);
    }
    let mut kept = 0;
    for &value in pairs.iter() {
        // A gap is written too, and then overwritten.
        bytes[kept] = value;
        kept += usize::from(value != GAP);
    }
    &bytes[..kept]
}

/// The number that ends at `byte`, or `GAP` or `BAD`. `&` and `|` keep it free of branches.
#[inline]
fn byte_value(before: u8, byte: u8) -> i8 {
    let digit = byte.wrapping_sub(b'0');
    let is_plain = (digit <= 9) & (before == b' ');
    let is_negative = (digit <= 9) & (digit != 0) & (before == b'-');
    let is_gap = (byte == b' ') & (before != b'-') | (byte == b'-') & (before == b' ');
    let other = if is_gap { GAP } else { BAD };
    let unsigned = if is_plain { digit as i8 } else { other };
    if is_negative {
        (digit as i8).wrapping_neg()
    } else {
        unsigned
    }
}

/// Adds a line's numbers to `cells`, if nothing but spaces and tabs is between them.
fn any_numbers<T: PartialOrd + TryFrom<i64>>(
    mut line: &[u8],
    range: &RangeInclusive<T>,
    cells: &mut Vec<T>,
) -> Option<()> {
    loop {
        while let [b' ' | b'\t', rest @ ..] = line {
            line = rest;
        }
        let (value, length) = leading_integer(line)?;
        cells.push(narrow(value, range)?);
        match &line[length..] {
            [] => return Some(()),
            [b' ' | b'\t', rest @ ..] => line = rest,
            _ => return None,
        }
    }
}
