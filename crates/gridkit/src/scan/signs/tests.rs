//! Each quick reader against the one that reads word by word.

use std::io::Read;

use itertools::iproduct;

use crate::local::{input_text, Rng};
use crate::{Grid, Scanner};

/// Delivers its bytes in reads of random length.
struct Trickle<'a>(&'a [u8], Rng, usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.1.within(1..=self.2).min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

fn random_row(cols: usize, rng: &mut Rng) -> (Vec<i8>, String) {
    let cells: Vec<i8> = (0..cols).map(|_| rng.pick(&[-1, 0, 1])).collect();
    let text = cells
        .iter()
        .map(|cell| cell.to_string() + rng.pick(&[" ", " ", " ", "  ", "\t"]))
        .collect();
    (cells, text)
}

#[test]
fn signs_survive_every_block_and_read_boundary() {
    let mut rng = Rng::new(1);
    for (cols, longest_read) in iproduct!((1..=140).chain([1000, 20_000]), [1, 70, 1 << 16]) {
        let rows: Vec<_> = (0..4).map(|_| random_row(cols, &mut rng)).collect();
        let text: String =
            rows.iter().map(|row| row.1.clone() + rng.pick(&["\n", "\r\n", "\n\n"])).collect();
        let mut read = Vec::new();
        let collect = |_, zeros: &[u64], ones: &[u64]| {
            let bit = |bits: &[u64], col: usize| (bits[col / 64] >> (col % 64) & 1) as i8;
            assert!((cols..64 * zeros.len()).all(|col| bit(zeros, col) + bit(ones, col) == 0));
            read.push(
                (0..cols).map(|col| bit(zeros, col) + 2 * bit(ones, col) - 1).collect::<Vec<_>>(),
            );
        };
        Scanner::new(Trickle(text.as_bytes(), Rng::new(2), longest_read))
            .sign_rows(4, cols, collect)
            .unwrap();
        assert!(read.iter().eq(rows.iter().map(|row| &row.0)), "{cols} columns");
    }
}

#[test]
fn a_row_is_one_line_and_errors_keep_their_place() {
    let error = |text: &str| {
        let mut scanner = Scanner::new(text.as_bytes());
        scanner.numbers([("N", 1..=9)]).unwrap();
        scanner.whole(|scanner| scanner.sign_rows(2, 3, |_, _, _| ())).unwrap_err().to_string()
    };
    let short = "line 2, column 4: this row has 2 cells, but the header says 3 columns";
    assert_eq!(error("1\n0 0\n0\n0 0 0\n"), short);
    assert_eq!(error("1\n0 0\n\n\n0 0 0\n"), short);
    assert!(error("1\n0 0 0\r\n\n0 2 0\n").starts_with("line 4, column 3: bad cell `2`"));
    assert!(error("1\n0 0 0 \n0 -1 0\n1\n").starts_with("line 4, column 1: the input should"));
}

#[test]
fn signs_put_each_cell_in_its_place() {
    let mut rng = Rng::new(4);
    for (rows, cols) in iproduct!([1, 40, 64, 65, 200], [1, 31, 32, 65]) {
        let cells = Grid::from_fn(rows, cols, |_| rng.pick(&[-1, 0, 1]));
        let text = input_text([], &cells, " ");
        let flood = Scanner::new(text.as_bytes()).signs(rows, cols).unwrap();
        let read =
            |point| i32::from(flood.is_open(point)) + 2 * i32::from(flood.is_source(point)) - 1;
        assert_eq!(Grid::from_fn(rows, cols, read), cells);
    }
}

#[test]
fn a_header_that_promises_too_much_is_an_ordinary_error() {
    let error = |text: &str, rows, cols| {
        Scanner::new(text.as_bytes()).signs(rows, cols).err().unwrap().to_string()
    };
    for (rows, cols) in iproduct!([1, 1_000_000, usize::MAX], [1_000_000, usize::MAX]) {
        assert!(error("", rows, cols).contains("empty"));
        assert!(error("0 1\n", rows, cols).contains("this row has 2 cells"));
    }
    assert!(error("0 1\n", usize::MAX, 2).contains("row 2 of"));
}

type Reader = fn(&[u8], &mut [u64], &mut [u64]) -> Option<usize>;

/// Rows of these cells and blanks. Some have a byte or two damaged.
fn damaged_rows(cells: &[&str], blanks: &[&str]) -> Vec<(usize, Vec<u8>)> {
    let mut rng = Rng::new(3);
    let row = |_| {
        let cols = if rng.chance(0.05) { rng.within(400..=1100) } else { rng.within(1..=130) };
        let words = (0..cols).map(|_| [rng.pick(cells), rng.pick(blanks)].concat());
        let mut line = words.collect::<String>().trim_end().as_bytes().to_vec();
        for _ in 0..rng.within(0..=2) {
            let anywhere = rng.within(0..=line.len());
            let at = rng.pick(&[0, 62, 63, 64, 127, 128, 1023, 1024, 9999, anywhere, anywhere]);
            let (at, any_byte) = (at.min(line.len() - 1), rng.within(0..=255) as u8);
            line[at] = if rng.chance(0.3) { any_byte } else { rng.pick(b"01- 2\0\xB1") };
        }
        (cols, line)
    };
    (0..4_000).map(row).collect()
}

/// A quick reader never accepts a bad row, and reads each good one whose bytes are all `quick`.
fn assert_reads_exactly(read: Reader, rows: &[(usize, Vec<u8>)], quick: &[u8]) {
    let mut accepted = 0;
    for (cols, line) in rows {
        let mut scanner = Scanner::new(&line[..]);
        if !scanner.advance().unwrap() || scanner.bytes().len() != line.len() {
            continue;
        }
        let words = cols.div_ceil(64);
        let (mut zeros, mut ones) = (vec![0; words + 2], vec![0; words + 2]);
        let is_good = scanner.read_signs(0, *cols, &mut zeros, &mut ones).is_ok();
        let is_quick = line.iter().all(|byte| quick.contains(byte));
        let expected = (is_good && is_quick).then_some((&zeros[..words], &ones[..words]));

        let (mut zeros, mut ones) = (vec![7; words + 2], vec![7; words + 2]);
        let is_read = read(line, &mut zeros, &mut ones) == Some(*cols);
        let found = is_read.then_some((&zeros[..words], &ones[..words]));
        assert_eq!(found, expected, "{}", line.escape_ascii());
        accepted += usize::from(is_read);
    }
    assert!((800..3_200).contains(&accepted), "{accepted}");
}

#[test]
fn the_portable_reader_accepts_exactly_the_good_rows_with_spaces() {
    let rows = damaged_rows(&["-1", "0", "1"], &[" ", " ", " ", "  "]);
    assert_reads_exactly(super::portable::read_row, &rows, b"01- ");
}

#[cfg(target_arch = "x86_64")]
#[test]
#[allow(unsafe_code)]
fn the_avx2_reader_accepts_exactly_the_good_rows() {
    if !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2")) {
        return println!("skipped: this processor lacks AVX2 or BMI2");
    }
    // SAFETY: the processor has both features.
    let read: Reader = |line, zeros, ones| unsafe { super::avx2::read_row(line, zeros, ones) };
    let rows = damaged_rows(&["-1", "0", "1"], &[" ", " ", " ", "  ", "\t"]);
    assert_reads_exactly(read, &rows, b"01- \t");
    assert_reads_exactly(read, &damaged_rows(&["0", "1"], &[" "]), b"01 ");
}
