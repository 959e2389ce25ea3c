//! Reads, writes, maps memory and exits, with system calls.

use std::arch::asm;
use std::io::{self, BufWriter, Read, Write};

pub const PAGE: usize = 4096;

const READ: usize = 0;
const WRITE: usize = 1;
const MMAP: usize = 9;
const MUNMAP: usize = 11;
const IOCTL: usize = 16;
const MREMAP: usize = 25;
const EXIT_GROUP: usize = 231;

/// Calls the kernel, which reports a failure as a negative error number.
unsafe fn system_call(number: usize, arguments: [usize; 4]) -> io::Result<usize> {
    let result: isize;
    // SAFETY: the caller vouches for the arguments. Only `mmap` reads two more: no file, offset 0.
    unsafe {
        asm!("syscall", inlateout("rax") number => result, in("rdi") arguments[0],
            in("rsi") arguments[1], in("rdx") arguments[2], in("r10") arguments[3],
            in("r8") -1isize, in("r9") 0usize, out("rcx") _, out("r11") _, options(nostack));
    }
    // Only the kind of an error is kept, because the text for its number is in libc.
    usize::try_from(result).map_err(|_| io::Error::from_raw_os_error(-result as i32).kind().into())
}

/// A file descriptor. As in `std`, callers repeat a call that was short or interrupted.
pub struct Stream(usize);

pub fn stdin() -> Stream {
    Stream(0)
}

pub fn stdout() -> Stream {
    Stream(1)
}

pub fn stderr() -> Stream {
    Stream(2)
}

impl Stream {
    pub fn is_terminal(&self) -> bool {
        const GET_SETTINGS: usize = 0x5401;
        let mut settings = [0u8; 64];
        // SAFETY: a terminal's settings take 36 bytes.
        unsafe { system_call(IOCTL, [self.0, GET_SETTINGS, settings.as_mut_ptr() as usize, 0]) }
            .is_ok()
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the kernel writes only within the buffer.
        unsafe { system_call(READ, [self.0, buffer.as_mut_ptr() as usize, buffer.len(), 0]) }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the kernel only reads the bytes.
        unsafe { system_call(WRITE, [self.0, bytes.as_ptr() as usize, bytes.len(), 0]) }
    }

    /// Gathers the pieces of formatted text, to spare a system call for each.
    fn write_fmt(&mut self, text: std::fmt::Arguments) -> io::Result<()> {
        let mut buffer = BufWriter::new(&mut *self);
        buffer.write_fmt(text)?;
        // `flush` lies in a far page of the program, which takes time to load.
        let rest = buffer.into_parts().1.unwrap_or_default();
        self.write_all(&rest)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub extern "C" fn exit(code: i32) -> ! {
    loop {
        // SAFETY: this call takes no pointer.
        let _ = unsafe { system_call(EXIT_GROUP, [code as usize, 0, 0, 0]) };
    }
}

/// Zeroed pages, at the address `wish` if that is free.
pub fn map(wish: usize, length: usize) -> Option<usize> {
    const READ_WRITE: usize = 0x3;
    const PRIVATE_ANONYMOUS: usize = 0x22;
    // SAFETY: the pages are new.
    unsafe { system_call(MMAP, [wish, length, READ_WRITE, PRIVATE_ANONYMOUS]) }.ok()
}

/// Where the pages are at their new length.
pub(super) fn remap(start: usize, old_length: usize, length: usize) -> Option<usize> {
    const MAY_MOVE: usize = 1;
    // SAFETY: only the heap calls this, for the pages of a block that is being resized.
    unsafe { system_call(MREMAP, [start, old_length, length, MAY_MOVE]) }.ok()
}

pub(super) fn unmap(start: usize, length: usize) {
    // SAFETY: only the heap calls this, for pages that hold no block in use.
    let _ = unsafe { system_call(MUNMAP, [start, length, 0, 0]) };
}
