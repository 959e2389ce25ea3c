//! A hint that makes a large table quicker to fill. It changes no value, so its portable form is
//! to do nothing.

/// Asks Linux to give `table` pages of 2 MiB. The first write to a page costs a fault, and with
/// the usual 4 KiB a table of a million distances has 2,000 of them.
#[cfg(all(target_arch = "x86_64", target_os = "linux", target_pointer_width = "64"))]
pub fn use_huge_pages<T>(table: &[T]) {
    const HUGE_PAGE: usize = 2 << 20;
    const MADVISE: usize = 28;
    const MADV_HUGEPAGE: usize = 14;
    let addresses = table.as_ptr_range();
    let start = (addresses.start as usize).next_multiple_of(HUGE_PAGE);
    let end = addresses.end as usize / HUGE_PAGE * HUGE_PAGE;
    if start < end {
        // SAFETY: the pages lie within `table`, and this advice changes none of their bytes. The
        // instruction overwrites `rax`, `rcx` and `r11`. A refusal costs only time.
        unsafe {
            std::arch::asm!("syscall", inout("rax") MADVISE => _, out("rcx") _, out("r11") _,
                in("rdi") start, in("rsi") end - start, in("rdx") MADV_HUGEPAGE, options(nostack));
        }
    }
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux", target_pointer_width = "64")))]
pub fn use_huge_pages<T>(_table: &[T]) {}

#[cfg(all(test, target_arch = "x86_64", target_os = "linux", target_pointer_width = "64"))]
#[test]
fn huge_pages_are_asked_for_within_the_table_alone() {
    if !std::path::Path::new("/sys/kernel/mm/transparent_hugepage").exists() {
        return println!("skipped: this kernel has no huge pages");
    }
    const MIB: usize = 1 << 20;
    // So large a block is mapped afresh, and has no advice from an earlier table.
    let memory = vec![0_u8; 64 * MIB];
    let aligned = &memory[memory.as_ptr().align_offset(2 * MIB)..];
    // Of three huge pages, the table holds the second and half of the other two.
    use_huge_pages(&aligned[MIB..5 * MIB]);

    // The kernel lists the advised pages as a mapping of their own, with the flag `hg`.
    let second = aligned[2 * MIB..4 * MIB].as_ptr_range();
    let heading = format!("{:x}-{:x} ", second.start as usize, second.end as usize);
    let mappings = std::fs::read_to_string("/proc/self/smaps").unwrap();
    let mut lines = mappings.lines().skip_while(|line| !line.starts_with(&heading));
    assert!(lines.find(|line| line.starts_with("VmFlags:")).unwrap().contains(" hg"));
}
