//! What macOS and the other Unix systems tell of running processes.

use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Without it, the limits are checked only after a run.
static SYSTEM: LazyLock<Option<Mutex<System>>> =
    LazyLock::new(|| System::new().ok().map(Mutex::new));

/// The CPU time of the running program and of all that it started.
pub fn cpu_in_use() -> Duration {
    Duration::from_millis(of_descendants(Process::accumulated_cpu_time).into_iter().sum())
}

/// The resident bytes of the running program and of all that it started.
pub fn memory_in_use() -> u64 {
    of_descendants(Process::memory).into_iter().sum()
}

/// These systems count no reads and writes.
pub fn count_io_calls<T>(_child: u32, reap: impl FnOnce() -> T) -> (T, u64) {
    (reap(), 0)
}

/// All that this process started, and all that those did.
pub fn descendants() -> Vec<u32> {
    of_descendants(|process| process.pid().as_u32())
}

fn of_descendants<T>(figure: impl Fn(&Process) -> T) -> Vec<T> {
    let Some(system) = &*SYSTEM else { return Vec::new() };
    let mut system = system.lock().expect("no holder panics");
    let only_parents = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, only_parents);
    let pids = below(&system, Pid::from_u32(std::process::id()));

    let costs = only_parents.with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, costs);
    pids.into_iter().filter_map(|pid| system.process(pid)).map(figure).collect()
}

fn below(system: &System, pid: Pid) -> Vec<Pid> {
    let children = system.processes().values().filter(|process| process.parent() == Some(pid));
    children.flat_map(|child| [vec![child.pid()], below(system, child.pid())].concat()).collect()
}
