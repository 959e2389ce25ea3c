//! Every usual form of an input, and the refusals of the others.

use std::io::Read;

use super::InputStream;

const CLEAN: &str = "3 2\n1 -1 0\n0 0 1\n";

struct ByteByByte<'a>(&'a [u8]);

impl Read for ByteByByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn parse(source: impl Read) -> Result<Vec<i8>, String> {
    InputStream::new(source).parse(true, |scanner| {
        scanner.limit_lines(1);
        let [cols, rows] = scanner.numbers([("COLUMNS", 1..=999), ("ROWS", 1..=999)])?;
        Ok(scanner.integers(rows, cols, -1..=1)?.cells().to_vec())
    })
}

fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{FEFF}{text}");
    [
        text.into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn every_form_in_every_encoding_reads_as_the_clean_one() {
    let line_ends = ["\n", "\r\n", "\r", "\r\r\n", " \t\n", "\n\n \n", "\n  ", ",,\n", "\n,,\n"];
    let gaps = [" ", "   ", "\t", ",", ", ", ";", "\u{A0}", "\u{3000}", " \u{200B}"];
    for (end, gap, minus) in itertools::iproduct!(line_ends, gaps, ["-", "\u{2212}"]) {
        let text = CLEAN.replace(' ', gap).replace('\n', end).replace('-', minus);
        for bytes in encodings(&text).into_iter().chain(encodings(text.trim_end())) {
            assert_eq!(parse(&bytes[..]), Ok(vec![1, -1, 0, 0, 0, 1]), "{}", bytes.escape_ascii());
            assert_eq!(parse(ByteByByte(&bytes)), parse(&bytes[..]), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn line_numbers_hold_deep_in_a_large_file() {
    for (end, gap) in itertools::iproduct!(["\n", "\r\n", "\r"], [" ", ","]) {
        let row = vec!["0"; 99].join(gap);
        let text = format!("99 999{end}{}0{gap}7{end}", (row + end).repeat(400));
        for bytes in encodings(&text) {
            let error = parse(&bytes[..]).unwrap_err();
            assert!(error.starts_with("line 402, column 3: bad cell `7`"), "{error}");
            assert!(error.contains(&format!("402 | 0{gap}7\n")), "{error}");
        }
    }
}

#[test]
fn refusals_show_the_line_as_it_was_written() {
    let long = format!("99 1\n{}x{}", "0 ".repeat(50), " 0".repeat(48));
    let inputs: [&[u8]; 7] = [
        b"2 1\n1,,0\n",
        b"2 1\n1 \x1b[31m\x07\n",
        b"2 1\n1\t0\t0\n",
        "예제 입력 1\n2 1\n".as_bytes(),
        b"2 1\n1 \xFF\n",
        b"\xFF\xFE2\0 \x001",
        long.as_bytes(),
    ];
    insta::assert_snapshot!(inputs.map(|input| parse(input).unwrap_err()).join("\n\n"));
}

#[test]
fn without_a_byte_order_mark_nothing_is_taken_for_utf16() {
    let little: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let inputs: [&[u8]; 4] =
        [&little, &big, b"3\0 2\n1 -1 0\n0 0 1\n", b"\x003 2\n1 -1 0\n0 0 1\n"];
    insta::assert_snapshot!(inputs.map(|input| parse(input).unwrap_err()).join("\n\n"));
}

#[test]
fn a_long_line_reads_like_a_short_one() {
    let sum = |text: &str| {
        InputStream::new(text.as_bytes()).parse(true, |scanner| {
            Ok(scanner.integers(1, 140_000, -999..=999_i32)?.cells().iter().sum::<i32>())
        })
    };
    let line = "\u{2212}100, ".repeat(140_000);
    assert_eq!(sum(&format!("{line}\r")), Ok(-14_000_000));
    assert_eq!(sum(&format!("{line},,")), Ok(-14_000_000));
    let empty_cell = format!("{}1,,5{}", " ".repeat((1 << 20) - 3), ",1".repeat(139_998));
    assert!(sum(&format!("{empty_cell}\n")).unwrap_err().contains("bad cell `,5`"));
}

#[test]
fn a_form_is_rare_only_if_the_scanner_alone_would_refuse_it() {
    let is_rare = |numeric: bool, bytes: &[u8]| {
        InputStream::new(bytes).has_rare_form(numeric, |scanner| scanner.integers(2, 2, 0..=1_i8))
    };
    let [plain, marked, little, big] = encodings("0 1\r\n1 0\r\n");
    for bytes in [&plain[..], &marked, b"", b"0 1\n1 7\n"] {
        assert!(!is_rare(true, bytes), "{}", bytes.escape_ascii());
    }
    for bytes in [&little[..], &big, b"0 1\r1 0\r", b"0,1\n1,0\n", b"0,1\n1,7\n"] {
        assert!(is_rare(true, bytes), "{}", bytes.escape_ascii());
    }
    assert!(!is_rare(false, b"0,1\n1,0\n"));
}

#[test]
fn endless_utf16_is_refused() {
    let error = parse(b"\xFF\xFE".chain(std::io::repeat(b'1'))).unwrap_err();
    assert!(error.contains("over the limit of 1 MiB"), "{error}");
}

#[test]
fn endless_rare_forms_are_refused() {
    for filler in *b",\r\xFF\x1A" {
        let error = parse(CLEAN.as_bytes().chain(std::io::repeat(filler))).unwrap_err();
        assert!(error.contains("over the limit of 1 MiB") && error.len() < 400, "{error}");
    }
}

#[test]
fn commas_are_left_alone_unless_the_input_is_numeric() {
    let line = InputStream::new("a,b\r".as_bytes())
        .parse(false, |scanner| Ok(scanner.text_line("text")?.to_string()));
    assert_eq!(line.unwrap(), "a,b");
}
