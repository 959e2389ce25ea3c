//! Asks the validator about a plan, and mends the few choices that it refuses.

use std::collections::BTreeMap;

use crate::dice::Dice;
use crate::plan::{Plan, ROUNDS};
use crate::samples::Samples;
use crate::tape;
use crate::trace::{self, find, Failure, Id, Script, Site, Tape, Trace};

/// Runs the built stand-in with these bytes as standard input, and gives its standard output, or
/// `None` if it crashed or hung.
pub type StandIn<'a> = &'a mut dyn FnMut(&[u8]) -> Option<Vec<u8>>;

/// No input is longer than the first, and none that is meant to be small is longer than the second.
pub const MOST_BYTES: usize = 100 << 20;
pub const MOST_SMALL_BYTES: usize = 256 << 10;
/// Work is counted in bytes of input. Starting the stand-in takes about as long as this many.
const WORK_OF_A_RUN: usize = 50_000;
/// The work that one step of the study may take on small inputs.
const BUDGET: usize = 400 * WORK_OF_A_RUN;
/// A run that gives nothing may have hung, which takes far longer.
const WORK_OF_A_HANG: usize = MOST_BYTES / 2;
/// Each run shows the sizes that follow from the choices of the one before.
const MOST_SURVEYS: usize = 8;

pub struct Oracle<'a> {
    stand_in: StandIn<'a>,
    pub samples: &'a Samples,
    pub dice: Dice,
    pub most_bytes: usize,
    pub keeps_input: bool,
    /// The work that is left. With none, every plan is refused.
    pub budget: usize,
}

/// A way to replace the choices just before a broken rule.
#[derive(Clone, Copy, PartialEq)]
enum Mend {
    /// Repeat a line that broke no rule.
    Repeat,
    RedrawLast,
    RedrawLine,
}

/// Other choices cannot mend a wrong size, or a total that is too great from some read on.
fn is_mendable(plan: &Plan, trace: &Trace) -> bool {
    let Some(first) = trace.failures.first() else { return false };
    let count = find(&trace.sites, first.site).map_or(0, |site| site.count);
    let later = (count - first.reads.start) / first.reads.len().max(1);
    !plan.is_size(first.site)
        && (later < 10 || first.reads.start < 10 || trace.failures.len() < later)
}

impl<'a> Oracle<'a> {
    pub fn new(stand_in: StandIn<'a>, samples: &'a Samples, seed: u64) -> Self {
        let (dice, most_bytes) = (Dice(seed).fork(0), MOST_SMALL_BYTES);
        Oracle { stand_in, samples, dice, most_bytes, keeps_input: false, budget: BUDGET }
    }

    /// Begins a step on small inputs.
    pub fn refill(&mut self) -> &mut Self {
        (self.most_bytes, self.budget) = (MOST_SMALL_BYTES, BUDGET);
        self
    }

    /// Begins a step on inputs of full size.
    pub fn widen(&mut self) -> &mut Self {
        (self.most_bytes, self.budget) = (MOST_BYTES, MOST_BYTES);
        self
    }

    pub fn run(&mut self, tape: &Tape, script: &Script) -> Trace {
        if self.budget == 0 {
            return Trace::default();
        }
        let request = trace::request(tape, script, self.most_bytes, self.keeps_input);
        let trace = (self.stand_in)(&request).and_then(|reply| Trace::parse(&reply));
        let work = trace.as_ref().map_or(WORK_OF_A_HANG, |trace| WORK_OF_A_RUN + trace.bytes);
        self.budget = self.budget.saturating_sub(work);
        trace.unwrap_or_default()
    }

    pub fn write(&self, plan: &Plan) -> Tape {
        tape::write(plan, self.samples, self.most_bytes, self.dice)
    }

    /// Runs the tape with the plan's ending, whose rounds appear in the trace as the first size.
    pub fn play(&mut self, plan: &Plan, tape: &Tape) -> Trace {
        let Some(ending) = &plan.ending else { return self.run(tape, &Script::default()) };
        let rounds = plan.laws[&ROUNDS].extent.max(1);
        let mut trace = self.run(tape, &Script { rounds, ..ending.clone() });
        let name = "the number of cases".into();
        let size = Site { id: ROUNDS, count: 1, high: i64::MAX, name, ..Site::default() };
        trace.sites.insert(0, Site { greatest: rounds, ..size });
        trace
    }

    /// Runs the plan until its choices were made for the reads that the validator makes of them.
    fn survey(&mut self, plan: &mut Plan) -> (Tape, Trace) {
        let mut surveys = 0;
        loop {
            let tape = self.write(plan);
            let trace = self.play(plan, &tape);
            let fits = |site: &Site| {
                find(&plan.sites, site.id).is_some_and(|old| {
                    let is_same_size = !plan.is_size(site.id) || old.greatest == site.greatest;
                    // Counts and ranges that depend on other choices never settle.
                    let is_settled = (old.count, old.high) == (site.count, site.high);
                    let is_settled = is_settled || (surveys > 0 && site.count <= 2 * old.count);
                    old.pattern == site.pattern && is_same_size && is_settled
                })
            };
            // To learn that a large input can be legal, choices that repeat are enough.
            let is_enough = !self.keeps_input && trace.is_legal() && trace.bytes > WORK_OF_A_RUN;
            let is_final = trace.sites.iter().all(fits) || trace.is_too_large || is_enough;
            plan.meet(&trace.sites, self.samples);
            plan.bytes = trace.bytes;
            surveys += 1;
            if is_final || surveys == MOST_SURVEYS {
                return (tape, trace);
            }
        }
    }

    pub fn ask(&mut self, plan: &mut Plan) -> Trace {
        self.survey(plan).1
    }

    /// Runs the plan, and mends what is refused for as long as that helps.
    pub fn insist(&mut self, plan: &mut Plan) -> Trace {
        let (mut tape, mut trace) = self.survey(plan);
        let mends = [Mend::Repeat, Mend::RedrawLast, Mend::RedrawLine];
        let (mut turn, mut misses, mut dice) = (0, 0, self.dice);
        // A few failures in a small input are cheap to try again, and luck decides them.
        let rounds =
            [(64, 20), (WORK_OF_A_RUN, 3)].into_iter().find(|(bytes, _)| trace.bytes < *bytes);
        let patience = mends.len() * rounds.map_or(1, |(_, rounds)| rounds);
        while misses < patience && is_mendable(plan, &trace) {
            dice = dice.fork(0);
            let mended = self.mend(plan, &tape, &trace, mends[turn % mends.len()], dice);
            let next = mended.as_ref().map(|tape| self.play(plan, tape)).unwrap_or_default();
            let (before, after) = (trace.failures.len(), next.failures.len());
            if !next.is_finished || after * 4 > before * 3 {
                (turn, misses) = (turn + 1, misses + 1);
            }
            if let Some(mended) = mended.filter(|_| next.is_finished && after <= before) {
                (tape, trace) = (mended, next);
            }
        }
        trace
    }

    /// The plan, if it gives a legal input.
    pub fn allows(&mut self, mut plan: Plan) -> Option<Plan> {
        self.insist(&mut plan).is_legal().then_some(plan)
    }

    /// The tape with other choices before each failure, if there are others.
    fn mend(&self, plan: &Plan, old: &Tape, trace: &Trace, mend: Mend, dice: Dice) -> Option<Tape> {
        let mut refused: BTreeMap<Id, BTreeMap<usize, usize>> = BTreeMap::new();
        for Failure { site, reads, .. } in &trace.failures {
            refused.entry(*site).or_default().insert(reads.start, reads.len());
        }
        let fresh = || tape::write(plan, self.samples, self.most_bytes, dice);
        let (mut tape, sources) = (old.clone(), if mend == Mend::Repeat { old } else { &fresh() });
        for (id, calls) in refused {
            let last = find(&trace.sites, id)?;
            let starts = (0..last.count).step_by(*calls.values().max()?.max(&1));
            let legal: Vec<usize> = starts.filter(|start| !calls.contains_key(start)).collect();
            let repeats = mend == Mend::Repeat && !legal.is_empty();
            let line = std::iter::successors(Some(last), |site| find(&trace.sites, site.before?));
            let line = line.take(if mend == Mend::RedrawLast { 1 } else { trace.sites.len() });
            for site in line.filter(|site| site.count == last.count && !plan.is_size(site.id)) {
                let (column, source) = (tape.get_mut(&site.id)?, sources.get(&site.id)?);
                column.picks = column.picks.iter().copied().cycle().take(site.count).collect();
                for (&start, &width) in &calls {
                    let from = if repeats { *dice.choose(start as u64, &legal) } else { start };
                    (0..width).for_each(|step| column.copy(start + step, source, from + step));
                }
            }
        }
        (tape != *old).then_some(tape)
    }
}
