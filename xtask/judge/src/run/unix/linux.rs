//! What Linux tells of running processes, in `/proc`.

use std::fs;
use std::time::Duration;

use nix::sys::wait::{waitid, Id, WaitPidFlag};
use nix::unistd::{sysconf, Pid, SysconfVar};

/// The CPU time of the running program and of all that it started.
pub fn cpu_in_use() -> Duration {
    let ticks = |pid: u32| -> Option<u64> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        // The process's name is field 2 and ends with `)`. Fields 14 to 17 are the user and system
        // time of the process and of the children that it has waited for.
        let from_field_3 = stat.rsplit_once(')')?.1.split_whitespace();
        from_field_3.skip(14 - 3).take(4).map(|field| field.parse::<u64>().ok()).sum()
    };
    let total: u64 = descendants().into_iter().filter_map(ticks).sum();
    let ticks_per_second = sysconf(SysconfVar::CLK_TCK).ok().flatten().unwrap_or(100);
    Duration::from_secs(total) / ticks_per_second as u32
}

/// The resident bytes of the running program and of all that it started.
pub fn memory_in_use() -> u64 {
    let processes = descendants();
    // `Pss` divides each page among the processes that share it, so the sum counts it once. It
    // takes the kernel a while, and one process needs no such care.
    let (file, key) =
        if processes.len() > 1 { ("smaps_rollup", "\nPss:") } else { ("status", "\nVmRSS:") };
    let resident = |pid: u32| -> Option<u64> {
        let report = fs::read_to_string(format!("/proc/{pid}/{file}")).ok()?;
        let kib = report.split_once(key)?.1.split_whitespace().next()?;
        Some(kib.parse::<u64>().ok()? << 10)
    };
    processes.into_iter().filter_map(resident).sum()
}

/// Waits for a child to end and then calls `reap`. Also gives the reads and writes of the child and
/// its children, which the kernel adds to ours at that moment.
pub fn count_io_calls<T>(child: u32, reap: impl FnOnce() -> T) -> (T, u64) {
    let so_far = || -> u64 {
        let report = fs::read_to_string("/proc/self/io").unwrap_or_default();
        let calls = report.lines().filter(|line| line.starts_with("sysc"));
        calls.filter_map(|line| line.split_once(' ')?.1.parse::<u64>().ok()).sum()
    };
    let without_reaping = WaitPidFlag::WEXITED | WaitPidFlag::WNOWAIT;
    let _ = waitid(Id::Pid(Pid::from_raw(child as i32)), without_reaping);
    let before = so_far();
    (reap(), so_far().saturating_sub(before))
}

/// All that this process started, and all that those did.
pub fn descendants() -> Vec<u32> {
    below(std::process::id())
}

fn below(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let children = lists.split_whitespace().filter_map(|child| child.parse().ok());
    children.flat_map(|child| std::iter::once(child).chain(below(child))).collect()
}
