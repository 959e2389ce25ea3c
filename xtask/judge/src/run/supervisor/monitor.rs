//! Checks a running program against its limits.

use std::fs::File;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::run::job::{End, Limits, Usage};
use crate::run::system;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Adding up the memory of a compiler's processes takes a few milliseconds.
const HELPER_POLL_INTERVAL: Duration = Duration::from_millis(200);

/// A program that gets one part in this many of a processor is working on a busy machine, and the
/// wall limit, which is for sleepers, never stops it.
const BUSIEST_MACHINE: u32 = 20;

/// A program with more busy threads than this is stopped a little late.
const MOST_THREADS: u32 = 2;

pub struct Monitor<'a> {
    /// The program's process, or 0 until it has started.
    pub pid: &'a AtomicU32,
    pub limits: &'a Limits,
    pub stdout: &'a File,
    /// The CPU time of the programs before this one.
    pub cpu_before: Duration,
    /// Whether nobody waits for the result any more.
    pub abandoned: &'a AtomicBool,
}

impl Monitor<'_> {
    /// Kills the program when it exceeds a limit. Gives that limit and the most memory seen.
    pub fn poll_until(&self, finished: Receiver<()>) -> (Option<End>, u64) {
        let start = Instant::now();
        let mut peak = 0;
        let mut previous = 0;
        let interval = if self.limits.is_helper { HELPER_POLL_INTERVAL } else { POLL_INTERVAL };
        while finished.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
            let pid @ 1.. = self.pid.load(SeqCst) else { continue };
            if self.limits.memory.is_some() {
                // A process that is just starting or ending can be counted twice for an instant,
                // so only memory that two polls in a row see counts.
                let current = system::memory_in_use();
                peak = peak.max(current.min(previous));
                previous = current;
            }
            let wall = start.elapsed();
            // Several threads use time faster than the clock runs.
            let may_be_over = wall * MOST_THREADS > self.limits.time;
            let cpu = if may_be_over { self.cpu().unwrap_or(wall) } else { Duration::ZERO };

            let usage = Usage { wall, cpu, memory: Some(peak), ..Usage::default() };
            let sleeps = wall > self.limits.wall + cpu * BUSIEST_MACHINE;
            let exceeded = self.exceeded_limit(&usage).or(sleeps.then_some(End::OverTime));
            if exceeded.is_some() || self.abandoned.load(SeqCst) {
                system::kill(pid);
                return (exceeded, peak);
            }
        }
        (None, peak)
    }

    /// The program's CPU time so far, if the system tells.
    pub fn cpu(&self) -> Option<Duration> {
        Some(system::cpu_so_far()?.saturating_sub(self.cpu_before))
    }

    pub fn exceeded_limit(&self, usage: &Usage) -> Option<End> {
        let printed = self.stdout.metadata().map_or(0, |file| file.len());
        if self.limits.memory.is_some_and(|limit| usage.memory > Some(limit)) {
            Some(End::OverMemory)
        } else if printed > self.limits.output {
            Some(End::OverOutput)
        } else {
            (usage.cpu > self.limits.time).then_some(End::OverTime)
        }
    }
}
