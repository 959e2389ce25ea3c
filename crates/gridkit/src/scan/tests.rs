//! The scanner's limits and messages, and its quick readers against the plain ones.

use std::fmt::{Debug, Display};
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::{iproduct, Itertools};

use super::{integer_in, integers, Scanner};
use crate::local::Rng;
use crate::InputError;

#[test]
fn an_endless_stream_is_refused_at_the_limit() {
    for (start, filler) in iproduct!(["", "1\n"], *b"\n 1\0") {
        let mut scanner = Scanner::new(start.as_bytes().chain(std::io::repeat(filler)));
        scanner.limit_lines(1);
        let error = scanner.whole(|scanner| scanner.numbers([("N", 1..=9)])).unwrap_err();
        assert!(error.to_string().ends_with("over the limit of 1 MiB"), "{error}");
    }
}

#[test]
fn each_reader_names_its_bad_cell() {
    let scanner = |text: &'static str| Scanner::new(text.as_bytes());
    let errors = [
        scanner("#.\n.곰").symbols(2, 2, "#.").err(),
        scanner("1 +2").integers(1, 2, 0..=9).err(),
        scanner("1 300").integers(1, 2, 0..=u8::MAX).err(),
        scanner("1 -0").integers(1, 2, -1..=1).err(),
        scanner("1:").digits(1, 2, 99).err(),
        scanner("1\r2\r").digits(2, 1, 9).err(),
    ];
    insta::assert_snapshot!(errors.map(|error| error.unwrap().to_string()).join("\n"));
}

#[test]
fn a_line_of_several_mebibytes_is_read_in_every_way() {
    let count = 1 << 18;
    let line = "123456789012 ".repeat(count);
    let scanner = || Scanner::new(line.as_bytes());
    let cells = vec![123_456_789_012; count];
    assert_eq!(scanner().text_line("the line").unwrap(), line.trim_end());
    assert_eq!(scanner().list(count, "A", 0..=i64::MAX).unwrap(), cells);
    assert_eq!(scanner().integers(1, count, 0..=i64::MAX).unwrap().cells(), cells);
}

#[test]
fn the_usual_limit_ends_an_endless_token() {
    let error = Scanner::new(std::io::repeat(b'1')).number("N", 1..=9).unwrap_err();
    assert!(error.to_string().ends_with("over the limit of 64 MiB"), "{error}");
}

#[test]
fn tokens_are_the_same_in_every_layout() {
    for (start, gap, end) in iproduct!(
        ["", "\u{FEFF}", "\n  "],
        [" ", "\n", "\r\n", " \t ", " \n\n\t"],
        ["", "\n", " \r\n\n"]
    ) {
        let text = format!("{start}{}{end}", ["2", "-40", "0", "곰", "ab", "7", "8"].join(gap));
        let parsed = Scanner::new(text.as_bytes()).whole(|scanner| {
            assert!(!scanner.at_end()? && !scanner.at_end()?);
            let count = scanner.number("N", 1..=9)?;
            let list = scanner.list(count, "A", -99..=99)?;
            assert!(!scanner.at_end()?);
            let words =
                [scanner.token("a word")?.to_string(), scanner.token("a word")?.to_string()];
            let last = scanner.list(2, "B", 7..=8)?;
            Ok((list, words, last, scanner.at_end()?))
        });
        assert_eq!(parsed.unwrap(), (vec![-40, 0], ["곰".into(), "ab".into()], vec![7, 8], true));
    }
}

#[test]
fn a_line_after_a_token_is_the_rest_of_its_line() {
    let mut scanner = Scanner::new("1  two words\n3 4 5\n6 7".as_bytes());
    assert_eq!(scanner.number("N", 0..=9).unwrap(), 1);
    assert_eq!(scanner.text_line("a name").unwrap(), "two words");
    assert_eq!(scanner.number("N", 0..=9).unwrap(), 3);
    assert_eq!(scanner.integers(2, 2, 0..=9).unwrap().cells(), [4, 5, 6, 7]);
}

#[test]
fn tokens_take_all_of_i64() {
    let text = format!("{} {}", i64::MIN, i64::MAX);
    let list = Scanner::new(text.as_bytes()).list(2, "A", i64::MIN..=i64::MAX);
    assert_eq!(list.unwrap(), [i64::MIN, i64::MAX]);
}

#[test]
fn errors_in_tokens_and_layers_give_their_place() {
    type Parser = fn(&mut Scanner) -> Result<(), InputError>;
    let list: Parser = |scanner| scanner.list(3, "height", 0..=99).map(drop);
    let layers: Parser = |scanner| scanner.layers(2, |scanner| scanner.digits(2, 2, 1)).map(drop);
    let uneven: Parser = |scanner| {
        let layer = |scanner: &mut Scanner| {
            let cols = scanner.number("N", 1..=9)?;
            scanner.digits(1, cols, 1)
        };
        scanner.layers(2, layer).map(drop)
    };
    let word_and_row: Parser = |scanner| {
        scanner.token("a name")?;
        scanner.integers(1, 2, 0..=1).map(drop)
    };
    let own: Parser = |scanner| {
        scanner.list(2, "A", 0..=9)?;
        Err(scanner.refuse("this one is even"))
    };
    let past_the_end: Parser = |scanner| {
        scanner.number("N", 0..=9)?;
        assert!(scanner.at_end()? && scanner.at_end()?);
        scanner.number("M", 0..=9).map(drop)
    };
    let cases: [(&[u8], Parser); 14] = [
        (b"", list),
        (b"1\n2", list),
        (b"1\n\n 2  100", list),
        (b"1 2 99999999999999999999", list),
        (b"1 07 3", list),
        (b"1 2x 3", list),
        (b"1 \xFF 3", list),
        (b"1 2 3 4", list),
        (b"00\n00\n00\n02", layers),
        (b"00\n00\n00", layers),
        ("곰팡이 1 2".as_bytes(), word_and_row),
        (b"1 2 3", own),
        (b"1 0\n2 00", uneven),
        (b"1\n", past_the_end),
    ];
    let errors = cases.map(|(text, parse)| Scanner::new(text).whole(parse).unwrap_err());
    insta::assert_snapshot!(errors.iter().join("\n"));
}

/// Checks that `integers` gives what `words` gives with the plain conversion, errors included.
fn assert_reads_as_words<T>(line: &str, cols: usize, range: RangeInclusive<T>)
where
    T: Clone + Debug + Display + PartialOrd + FromStr + TryFrom<i64>,
{
    let reason = || format!("a cell is from {} to {}", range.start(), range.end());
    // The longer row leaves values in the quick reader's scratch space.
    let text = format!("{}\n{line}", vec!["1"; cols].join("  "));
    let quick = Scanner::new(text.as_bytes()).integers(2, cols, range.clone());
    let plain = Scanner::new(text.as_bytes())
        .words(2, cols, |word| integer_in(word, &range).ok_or_else(reason));
    let shown = |error: InputError| error.to_string();
    assert_eq!(quick.map_err(shown), plain.map_err(shown), "{line:?}");
}

#[test]
fn integers_read_every_short_line_as_words_do() {
    const LETTERS: [char; 5] = ['0', '9', '-', ' ', ':'];
    for length in 1..=5 {
        for code in 0..LETTERS.len().pow(length) {
            let letter = |place| LETTERS[code / LETTERS.len().pow(place) % LETTERS.len()];
            let line: String = (0..length).map(letter).collect();
            (1..=3).for_each(|cols| assert_reads_as_words(&line, cols, i8::MIN..=i8::MAX));
        }
    }
}

#[test]
fn integers_read_long_and_damaged_rows_as_words_do() {
    let kinds: [&[&str]; 4] = [
        &["0", "1"],
        &["-1", "0", "1"],
        &["-9", "9", "10", "255"],
        &["-1234567", "999999999999999999", "-9223372036854775808", "9223372036854775807"],
    ];
    let damage = ["-", "0", " ", "\t", "\r", "\x0C", "+", "2", "/", "é", " 18446744073709551617 "];
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let (cols, words) = (rng.within(1..=70), rng.pick(&kinds));
        let mut line = (0..cols).map(|_| rng.pick(words)).join(" ");
        if rng.chance(0.5) {
            let at = rng.within(0..=line.len() - 1);
            line.replace_range(at..at + rng.within(0..=1), rng.pick(&damage));
        } else if words != kinds[3] {
            let quick =
                integers::read_row(line.as_bytes(), cols, &(-9..=255), &mut vec![], &mut vec![]);
            assert!(quick.is_some(), "{line}");
        }
        assert_reads_as_words(&line, cols, -1..=1_i8);
        assert_reads_as_words(&line, cols, 0..=u8::MAX);
        assert_reads_as_words(&line, cols, i64::MIN..=i64::MAX);
    }
}

#[test]
fn symbols_are_never_blanks_or_parts_of_a_letter() {
    let read = |text: &str, cols| Scanner::new(text.as_bytes()).symbols(1, cols, "a é").ok();
    assert_eq!(read("a a", 3), None);
    assert_eq!(read("aé", 3), None);
    assert_eq!(read("a é", 2).unwrap().cells(), ['a', 'é']);
    let grid = Scanner::new("ab\nb a".as_bytes()).ascii(2, 2, "ab");
    assert_eq!(grid.unwrap().cells(), b"abba");
}

#[test]
fn a_huge_header_without_rows_is_an_ordinary_error() {
    for (side, text) in iproduct!([1_000_000, usize::MAX], ["", "1"]) {
        let scanner = || Scanner::new(text.as_bytes());
        let errors = [
            scanner().digits(side, side, 1).err(),
            scanner().symbols(side, side, "1").err(),
            scanner().integers(side, side, 0..=1).err(),
            scanner().words(side, side, str::parse::<f64>).err(),
        ];
        let cause = if text.is_empty() { "the input is empty" } else { "this row has 1 cell" };
        assert!(errors.into_iter().all(|error| error.unwrap().cause.starts_with(cause)));
    }
}

#[test]
fn a_number_may_be_as_large_as_its_type() {
    let scanner = || Scanner::new("18446744073709551615".as_bytes());
    assert_eq!(scanner().number("N", 0..=u64::MAX).unwrap(), u64::MAX);
    assert_eq!(scanner().numbers([("N", 0..=u64::MAX)]).unwrap(), [u64::MAX]);
    assert_eq!(scanner().integers(1, 1, 0..=i128::MAX).unwrap().cells(), [u64::MAX.into()]);
    let error = scanner().number("N", 0..=i64::MAX).unwrap_err();
    assert!(error.cause.ends_with("from 0 to 9223372036854775807"), "{error}");
}

#[test]
fn looking_for_the_end_moves_no_error() {
    let long_gap = format!("1 2{}3", "\n".repeat(100_000));
    for text in ["1 2 3", "1 2\n3 4", " 1\n\n 2\n\n\t3", "1\r\n2\r\n\r\n", "1 2", &long_gap] {
        let [mut looking, mut plain] = [text; 2].map(|text| Scanner::new(text.as_bytes()));
        for _ in text.split_whitespace() {
            assert_eq!(looking.token("a word").unwrap(), plain.token("a word").unwrap());
            for _ in 0..3 {
                let [found, expected] = [&looking, &plain].map(|scanner| scanner.refuse("no"));
                assert_eq!(found.to_string(), expected.to_string());
                assert_eq!(found.text, expected.text);
                looking.at_end().unwrap();
            }
        }
        assert!(looking.at_end().unwrap());
    }
}
