//! What the loader and libc would do for this program, on x86-64 Linux.
//!
//! Loading and starting libc takes longer than solving a small input. But `crate_type = "cdylib"`
//! makes rustc write a file that names no loader, and the kernel runs such a file directly, from
//! `_start`. This module starts the program, and supplies the few C functions that compiled Rust
//! calls. `system` talks to the kernel, `heap` allocates, and `bytes` has `memcpy` and its kind.
#![allow(unsafe_code)]
#![deny(unsafe_op_in_unsafe_fn)]

use std::arch::global_asm;
use std::io::Write;
use std::process::{ExitCode, Termination};

pub use system::{exit, stderr, stdin, stdout};

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
compile_error!("a freestanding bundle is for x86-64 Linux; submit the default bundle");

global_asm!(
    ".globl _start",
    "_start:",
    "lea rdi, [rip + __ehdr_start]", // The linker's name for the first byte of the file.
    "lea rsi, [rip + _DYNAMIC]",
    "call {relocate}",
    "call {start}",
    relocate = sym relocate,
    start = sym start,
);

/// Writes every address that the linker had to leave open. `dynamic` is the file's list of
/// (tag, value) pairs, which says where the tables of those addresses are.
unsafe extern "C" fn relocate(base: usize, dynamic: *const [usize; 2]) {
    const SYMBOLS: usize = 6;
    // The tags of each table's place, and of its size in bytes.
    const RELA: (usize, usize) = (7, 8);
    const PLT: (usize, usize) = (23, 2);
    const RELR: (usize, usize) = (36, 35);
    // SAFETY: the linker wrote these tables, and every place that they name is writable.
    unsafe {
        let value = |tag: usize| {
            let pairs = (0..).map(|index| *dynamic.add(index));
            let mut pairs = pairs.take_while(|&[own, _]| own != 0);
            pairs.find(|&[own, _]| own == tag).map_or(0, |[_, value]| value)
        };
        let table = |(place, size): (usize, usize)| {
            std::slice::from_raw_parts((base + value(place)) as *const usize, value(size) / 8)
        };
        let symbols = (base + value(SYMBOLS)) as *const [usize; 3];
        for tags in [RELA, PLT] {
            for entry in table(tags).chunks_exact(3) {
                let (place, symbol, addend) = (entry[0], entry[1] >> 32, entry[2]);
                let address = match *symbols.add(symbol) {
                    [_, 0, _] if symbol != 0 => missing_from_libc as *const () as usize,
                    [_, offset, _] => (base + offset).wrapping_add(addend),
                };
                ((base + place) as *mut usize).write_unaligned(address);
            }
        }
        // Some linkers pack the addresses that only lack `base`. An even entry is the place of one.
        // The other bits of an odd entry tell which of the next 63 words are such addresses too.
        let mut next = base as *mut usize;
        for &entry in table(RELR) {
            let (places, count) = if entry % 2 == 0 { (1, 1) } else { (entry >> 1, 63) };
            if entry % 2 == 0 {
                next = (base + entry) as *mut usize;
            }
            for index in (0..count).filter(|index| places >> index & 1 == 1) {
                next.add(index).write_unaligned(base + next.add(index).read_unaligned());
            }
            next = next.add(count);
        }
    }
}

#[allow(unreachable_code)]
extern "C" fn start() -> ! {
    heap::prepare();
    // SAFETY: on Linux an exit code is one byte, and the compiler checks the size.
    exit(unsafe { std::mem::transmute::<ExitCode, u8>(crate::main().report()) }.into())
}

/// Stands in for all the rest of libc. Bundling has checked that only a failure gets here.
extern "C" fn missing_from_libc() -> ! {
    let _ =
        stderr().write_all(b"error: a panic, or no memory left; the default bundle says more\n");
    exit(101)
}

// Arguments come in xmm0 and xmm1, and a `;` separates instructions.
global_asm!(
    ".macro function name; .globl \\name; .hidden \\name; \\name:; .endm",
    // The maths functions that have one exact result. The last operand is the rounding mode.
    "function floor; roundsd xmm0, xmm0, 9; ret",
    "function ceil; roundsd xmm0, xmm0, 10; ret",
    "function trunc; roundsd xmm0, xmm0, 11; ret",
    "function round; jmp {round}",
    // `fprem` sets bit 10 of the status word until the remainder is complete.
    "function fmod; movsd [rsp - 8], xmm1; fld qword ptr [rsp - 8]",
    "   movsd [rsp - 8], xmm0; fld qword ptr [rsp - 8]",
    "2: fprem; fnstsw ax; test ax, 1 << 10; jnz 2b",
    "   fstp qword ptr [rsp - 8]; fstp st(0); movsd xmm0, [rsp - 8]; ret",
    // Their `f32` forms widen the arguments and narrow the result.
    ".irp wide, floor, ceil, trunc, round, fmod; function \\wide\\()f",
    "   cvtss2sd xmm0, xmm0; cvtss2sd xmm1, xmm1; push rax; call \\wide; pop rax",
    "   cvtsd2ss xmm0, xmm0; ret",
    ".endr",
    // `std::process::exit` needs these two.
    "function exit; jmp {exit}",
    "function __errno_location; lea rax, [rip + {errno}]; ret",
    ".purgem function",
    round = sym round,
    exit = sym exit,
    errno = sym ERRNO,
);

static mut ERRNO: i32 = 0;

/// Adding a whole half would round up the largest number below a half, so this adds that number.
extern "C" fn round(value: f64) -> f64 {
    (value + (0.5 - f64::EPSILON / 4.0).copysign(value)).trunc()
}

mod bytes;
mod heap;
mod system;
