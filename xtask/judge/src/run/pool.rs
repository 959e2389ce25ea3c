//! Shares numbered pieces of work among several runners.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;

use anyhow::Result;
use itertools::Itertools;

use crate::run::Runner;

pub struct Pool {
    runners: Vec<Runner>,
}

impl Pool {
    /// A pool that runs `jobs` programs at once, or one on each core.
    pub fn start(supervisor: &Path, jobs: Option<NonZero<usize>>) -> Result<Self> {
        let jobs = jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
        Ok(Self { runners: (0..jobs).map(|_| Runner::start(supervisor)).try_collect()? })
    }

    /// A runner for work that is not shared.
    pub fn runner(&mut self) -> &mut Runner {
        &mut self.runners[0]
    }

    /// The results of `work` for the numbers below `count`, in order, up to and including the
    /// first that breaks. That is what one runner would find, however many there are.
    pub fn map_until<T: Send>(
        &mut self,
        count: usize,
        work: impl Fn(&mut Runner, usize) -> ControlFlow<T, T> + Sync,
    ) -> Vec<T> {
        let next = AtomicUsize::new(0);
        let end = AtomicUsize::new(count);
        let take_work = |runner: &mut Runner| {
            let mut results = Vec::new();
            loop {
                let index = next.fetch_add(1, SeqCst);
                if index >= end.load(SeqCst) {
                    return results;
                }
                match work(runner, index) {
                    ControlFlow::Continue(result) => results.push((index, result)),
                    ControlFlow::Break(result) => {
                        end.fetch_min(index + 1, SeqCst);
                        results.push((index, result));
                    }
                }
            }
        };
        let mut results: Vec<(usize, T)> = thread::scope(|scope| {
            let start = |runner| scope.spawn(|| take_work(runner));
            let workers = self.runners.iter_mut().map(start).collect_vec();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("no worker panics"))
                .collect()
        });
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().take(end.into_inner()).map(|(_, result)| result).collect()
    }

    /// The results of `work` for each item, in order, or the first error.
    pub fn try_map<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        work: impl Fn(&mut Runner, &I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let results =
            self.map_until(items.len(), |runner, index| match work(runner, &items[index]) {
                Ok(result) => ControlFlow::Continue(Ok(result)),
                Err(error) => ControlFlow::Break(Err(error)),
            });
        results.into_iter().collect()
    }
}
