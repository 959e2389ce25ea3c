//! Uses what a freestanding bundle must support. The input names the task.

use std::alloc::{alloc_zeroed, dealloc, realloc, Layout};
use std::collections::hash_map::DefaultHasher;
use std::collections::{BTreeMap, BinaryHeap, HashMap, VecDeque};
use std::hash::{BuildHasherDefault, Hasher};
use std::hint::black_box;
use std::io::{BufRead, Write};
use std::sync::{Mutex, OnceLock, RwLock};

fn main() {
    gridkit::run(gridkit::Scanner::text, |task| match task.as_str() {
        "collections" => collections(),
        "bytes" => bytes(),
        "vectors" => vectors(),
        "heap" => heap(),
        "floats" => floats(),
        "recursion" => depth(black_box(50_000)).to_string(),
        "long" => (0..300_000).map(|line| format!("{line}\n")).collect(),
        "churn" => churn().to_string(),
        "locks" => locks(),
        "exit" => std::process::exit(7),
        "too much" => black_box(vec![1u8; 1 << 40]).len().to_string(),
        _ => panic!("no task {task}"),
    })
}

fn numbers() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(black_box(1u64)), |last| Some(last * 48_271 % 0x7FFF_FFFF))
}

fn collections() -> String {
    let mut tree = BTreeMap::new();
    let mut table = HashMap::<_, _, BuildHasherDefault<DefaultHasher>>::default();
    let mut heap = BinaryHeap::new();
    let mut queue = VecDeque::new();
    for number in numbers().take(100_000) {
        *tree.entry(format!("key {}", number % 5_000)).or_insert(0u128) += u128::from(number) << 70;
        table.insert(number % 777, number);
        heap.push(number);
        queue.push_front(number);
        if number % 3 == 0 {
            tree.pop_first();
            queue.pop_back();
        }
    }
    queue.make_contiguous().sort();
    let shares: Vec<u128> = tree.values().map(|sum| sum / black_box(12_345)).collect();
    let vectors = is_x86_feature_detected!("avx2");
    format!("{tree:?} {table:?} {:?} {queue:?} {shares:?} {vectors}", heap.into_sorted_vec())
}

/// Every short copy, fill and comparison, at every overlap.
fn bytes() -> String {
    let mut output = Vec::new();
    let start: Vec<u8> = numbers().take(80).map(|number| number as u8).collect();
    for length in (0..40).map(black_box) {
        for offset in (0..40).map(black_box) {
            let mut bytes = start.clone();
            bytes.copy_within(20..20 + length, offset);
            let order = bytes[..length].cmp(&start[..length]);
            bytes[offset..][..length / 8].fill(200);
            let zero = std::ffi::CString::new(&bytes[..length]).map(|text| {
                unsafe { std::ffi::CStr::from_ptr(black_box(text.as_ptr())) }.to_bytes().len()
            });
            let found = (&start[offset..]).read_until(start[2 * length], &mut Vec::new()).unwrap();
            writeln!(output, "{bytes:?} {order:?} {} {zero:?} {found}", bytes == start).unwrap();
        }
    }
    output.lines().map(Result::unwrap).collect()
}

/// The same for every length that has a path of its own, first with narrow and then with wide vectors.
fn vectors() -> String {
    let start: Vec<u8> = numbers().take(8192).map(|number| number as u8).collect();
    let mut output = String::new();
    for step in [7, 1] {
        for length in (0..1200).chain(2040..2060).step_by(step).map(black_box) {
            let mut hasher = DefaultHasher::new();
            for shift in [0, 1, 15, 33, 64, 255, 2100].into_iter().take(2 + 5 / step) {
                for (from, to) in [(length % 67, length % 67 + shift), (shift + 9, 9)] {
                    let mut bytes = start[..length + shift + 140].to_vec();
                    bytes.copy_within(from..from + length, to);
                    hasher.write(&bytes);
                    bytes[to..to + length].fill(!shift as u8);
                    hasher.write(&bytes);
                }
            }
            // Some of these end right at the end of a page.
            let page = 4096 - start.as_ptr() as usize % 4096;
            let at_end = page.checked_sub(length).filter(|_| length % 2 == 0);
            let own = &start[at_end.unwrap_or(length % 61)..][..length];
            let mut other = own.to_vec();
            assert!(own.cmp(black_box(&other)).is_eq());
            for at in (0..length).rev().step_by(step * step) {
                other[at] ^= 0x81;
                assert_eq!(own.cmp(black_box(&other)), own[at].cmp(&other[at]));
            }
            output += &format!("{length} {}\n", hasher.finish());
        }
    }
    output
}

/// Takes, resizes and frees blocks at random, and checks that each keeps its bytes.
fn heap() -> String {
    let mut numbers = numbers().map(|number| number as usize);
    let mut below = |end: usize| numbers.next().unwrap() % end;
    let mut blocks = vec![Vec::new(); 600];
    for round in 0..150_000 {
        let index = below(blocks.len());
        let bits = below(if round % 50 == 0 { 23 } else { 14 });
        let length = below(1 << bits);
        let block = &mut blocks[index];
        assert!(block.iter().fold(true, |same, &byte| same & (byte == index as u8)));
        match below(4) {
            0 => *block = Vec::new(),
            1 => {
                *block = black_box(vec![0; length]);
                assert_eq!(block.iter().fold(0, |all, byte| all | byte), 0);
                block.fill(index as u8);
            }
            _ => {
                block.resize(length, index as u8);
                block.shrink_to_fit();
            }
        }
        if round % 10_000 == 9_999 {
            blocks.fill(Vec::new());
        }
    }
    // In the address space that the test allows, each table needs the memory of the one before.
    let table = |width: usize| black_box(vec![vec![1u8; width]; 100_000_000 / width]).len();
    format!("{:?}", [500, 2100, 70_000, 50_000_000].map(table))
}

fn floats() -> String {
    let halves = [0.0, 0.49999999999999994, 0.5, 1.5, 2.5, 8388607.5, 4503599627370497.0];
    let others = [0.1, 7.25, 1e300, 5e-324, f64::INFINITY, f64::NAN];
    let values: Vec<f64> = halves.iter().chain(&others).flat_map(|&value| [value, -value]).collect();
    let mut output = String::new();
    macro_rules! results {
        ($a:expr, $b:expr) => {{
            let (a, b) = black_box(($a, $b));
            let rounded = [a.floor(), a.ceil(), a.trunc(), a.round(), a.fract()];
            let rest = [a % b, a.rem_euclid(b), a.sqrt(), a.abs(), a.powi(b as i32 % 9)];
            output += &format!("{rounded:?} {rest:?} {:.3} {}\n", a.abs().max(b.abs()), a as i128);
        }};
    }
    for &a in &values {
        for &b in &values {
            results!(a, b);
            results!(a as f32, b as f32);
        }
    }
    output + &format!("{:?}", black_box("2.5e-3").parse::<f64>())
}

fn depth(levels: u64) -> u64 {
    let frame = black_box([levels; 4]);
    if levels == 0 {
        return 0;
    }
    depth(levels - 1) + black_box(frame)[3]
}

/// Allocates gigabytes in all, of growing sizes and at every alignment.
fn churn() -> usize {
    let mut total = 0;
    for round in 0..20_000 {
        let size = 1 + round * 53;
        let align = 1 << (round % 23);
        let new_size = [size / 3 + 1, size + 1, size * 2][round % 3];
        let layout = |size: usize| Layout::from_size_align(size, align).unwrap();
        unsafe {
            let block = black_box(alloc_zeroed(layout(size)));
            assert_eq!((block as usize % align, *block, *block.add(size - 1)), (0, 0, 0));
            *block.add(size - 1) = 1;
            *block = 2;
            // Growing a large block of a large alignment is a copy, which is too slow for every round.
            let new_size = if size < 9_000 || round % 97 == 0 { new_size } else { size };
            let block = if new_size == size { block } else { realloc(block, layout(size), new_size) };
            assert_eq!((black_box(block) as usize % align, *block), (0, 2));
            dealloc(block, layout(new_size));
        }
        total += new_size;
    }
    total + (0..10_000_000).map(|number| *black_box(Box::new([number % 2; 4])).last().unwrap()).sum::<usize>()
}

fn locks() -> String {
    static TABLE: OnceLock<Vec<u64>> = OnceLock::new();
    static COUNT: Mutex<u64> = Mutex::new(0);
    static SUM: RwLock<u64> = RwLock::new(0);
    for &number in TABLE.get_or_init(|| numbers().take(9).collect()) {
        *COUNT.lock().unwrap() += 1;
        *SUM.write().unwrap() += number;
    }
    format!("{} {}", COUNT.lock().unwrap(), SUM.read().unwrap())
}
