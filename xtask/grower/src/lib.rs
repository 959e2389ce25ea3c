//! Makes legal inputs of full size from a problem's testlib validator.
//!
//! The validator is built with a stand-in for testlib, which answers each read with a given choice
//! and reports which rules were broken. The search for choices that break none is in this crate. It
//! starts no process and reads no clock, so equal arguments give equal bytes.

mod dice;
mod layout;
mod oracle;
mod pattern;
mod plan;
mod rules;
mod samples;
mod sizes;
mod style;
mod table;
mod tape;
mod trace;

use std::collections::BTreeMap;
use std::fmt;

use dice::Dice;
pub use oracle::StandIn;
use oracle::{Oracle, WORK_OF_A_RUN};
use plan::{Law, Plan, Shape, Source};
use samples::Seen;
use sizes::{stated_limit, Sizes};
pub use style::Style;
use trace::{find, Id, Kind, Script, Site, Tape, Trace};

/// Goes to the validator's compile with `-include`, and makes `testlib.h` an empty header.
pub const HEADER: &str = include_str!("stand_in.h");
/// A C++ source to compile with `-include` [`HEADER`] too, and to link with the validator.
pub const RUNTIME: &str = include_str!("stand_in.cpp");

/// No input is longer than this, and none that is meant to be small is longer than that.
const MOST_BYTES: usize = 100 << 20;
const MOST_SMALL_BYTES: usize = 1 << 18;
/// How many samples are studied.
const MOST_SAMPLES: usize = 12;
/// The work that each step may take: finding laws, sizes or styles, or making one input.
const BUDGET: usize = 400 * WORK_OF_A_RUN;
const BUDGET_OF_SIZES: usize = MOST_BYTES;

/// Why there is no input.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Loss {
    #[error("the validator does not run with the stand-in for testlib")]
    NoRun,
    #[error("the validator has a rule that the grower cannot keep")]
    Refused,
    #[error("the input would be longer than {} MiB", MOST_BYTES >> 20)]
    TooLarge,
}

/// How near one size of an input came to its limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Size {
    pub name: String,
    pub reached: u64,
    /// [`Size::UNKNOWN`] if the validator may have a limit that the grower could not find.
    pub limit: u64,
}

impl Size {
    pub const UNKNOWN: u64 = pattern::UNLIMITED as u64;

    /// Whether it came within a tenth of its limit.
    pub fn is_reached(&self) -> bool {
        self.reached >= self.limit - self.limit / 10
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} reached {}", self.name, self.reached)?;
        if self.limit == Size::UNKNOWN {
            Ok(())
        } else {
            write!(f, " of {}", self.limit)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Grown {
    pub input: Vec<u8>,
    pub sizes: Vec<Size>,
}

impl Grown {
    pub fn is_full(&self) -> bool {
        self.sizes.iter().all(Size::is_reached)
    }
}

/// What has been learnt about one validator.
pub struct Grower {
    seen: BTreeMap<Id, Seen>,
    /// A plan for a small legal input.
    probe: Plan,
    sizes: Sizes,
    /// The small plan in each style.
    styles: Vec<(Style, Plan)>,
}

fn oracle<'a>(stand_in: StandIn<'a>, seen: &'a BTreeMap<Id, Seen>, seed: u64) -> Oracle<'a> {
    let dice = Dice(seed).fork(0);
    Oracle {
        stand_in,
        seen,
        dice,
        most_bytes: MOST_SMALL_BYTES,
        keeps_input: false,
        budget: BUDGET,
    }
}

impl Grower {
    /// Learns the layout, rules and limits of the input. `samples` are legal inputs, or none.
    pub fn study(stand_in: StandIn, samples: &[Vec<u8>]) -> Result<Grower, Loss> {
        let (mut seen, nothing) = (BTreeMap::new(), BTreeMap::new());
        let mut plan = Plan::default();
        let mut reader = oracle(stand_in, &nothing, 0);
        let texts = samples.iter().filter(|text| text.len() < MOST_SMALL_BYTES).take(MOST_SAMPLES);
        let read = |text: Vec<u8>| {
            (reader.run(&Tape::new(), &Script { text: text.clone(), ..Script::default() }), text)
        };
        let traces: Vec<_> = texts
            .map(|text| samples::clean(text))
            .map(read)
            .filter(|(trace, _)| trace.is_legal())
            .collect();
        for (trace, text) in &traces {
            samples::gather(&mut seen, text, trace);
            let new: Vec<Site> = trace
                .sites
                .iter()
                .filter(|site| find(&plan.sites, site.id).is_none())
                .cloned()
                .collect();
            plan.sites.extend(new);
        }
        let last_line = |(trace, text): &(Trace, Vec<u8>)| {
            let line = trace.reads.last()?.line;
            let first = trace.reads.iter().find(|read| read.line == line)?;
            Some(Script { head: first.site, rounds: 0, text: text[first.bytes.start..].to_vec() })
        };
        let marker = traces.first().and_then(last_line);
        let marker =
            marker.filter(|marker| traces.iter().all(|(_, text)| text.ends_with(&marker.text)));
        // An end marker is no sample of the lines before it.
        let mut unmarked = BTreeMap::new();
        for (trace, text) in &traces {
            samples::gather(
                &mut unmarked,
                &text[..text.len() - marker.as_ref().map_or(0, |marker| marker.text.len())],
                trace,
            );
        }
        let is_looped = |id: &Id| {
            traces
                .iter()
                .any(|(trace, _)| find(&trace.sites, *id).is_some_and(|site| site.lines > 1))
        };
        if marker.as_ref().is_some_and(|marker| is_looped(&marker.head)) {
            seen.extend(unmarked);
        }

        let mut oracle = oracle(stand_in, &seen, 0);
        layout::find_ending(&mut oracle, &mut plan, marker);
        if plan.sites.is_empty() {
            return Err(Loss::NoRun);
        }
        let indices = layout::find_sizes(&mut oracle, &mut plan);
        let cases = layout::find_cases(&plan, oracle.ask(&mut plan.with_extent(&[], 0)).cases > 0);
        layout::begin(&mut oracle, &mut plan, &indices, cases);
        let probe = rules::obey(&mut oracle, plan).ok_or(Loss::Refused)?;
        oracle.budget = BUDGET;
        let mut probe = rules::free_marks(&mut oracle, probe);
        oracle.budget = BUDGET_OF_SIZES;
        let sizes = Sizes::find(&mut oracle, &mut probe, cases, MOST_BYTES);

        (oracle.budget, oracle.keeps_input) = (BUDGET, true);
        let (mut styles, mut inputs) = (Vec::new(), Vec::new());
        for style in Style::ALL {
            let mut plan =
                rules::adapt(&mut oracle, &probe, |site, law| style.law(&probe, site, law));
            let input = oracle.insist(&mut plan).input;
            let is_new =
                style == Style::Random || (plan.laws != probe.laws && !inputs.contains(&input));
            if if style == Style::ManyCases { sizes.many.is_some() } else { is_new } {
                inputs.push(input);
                styles.push((style, plan));
            }
        }
        Ok(Grower { seen, probe, sizes, styles })
    }

    /// The styles that give different inputs here, the most telling first.
    pub fn styles(&self) -> Vec<Style> {
        self.styles.iter().map(|(style, _)| *style).collect()
    }

    /// An input in which each size is its largest divided by `divisor`.
    pub fn grow(
        &self,
        stand_in: StandIn,
        style: Style,
        seed: u64,
        divisor: u32,
    ) -> Result<Grown, Loss> {
        let mut oracle = Oracle {
            most_bytes: MOST_BYTES,
            keeps_input: true,
            budget: 2 * BUDGET_OF_SIZES,
            ..oracle(stand_in, &self.seen, seed)
        };
        oracle.dice = oracle.dice.fork(style as u64);
        let many = self.sizes.many.as_ref().filter(|_| style == Style::ManyCases);
        let mut base = many.unwrap_or(&self.sizes.full).clone();
        if divisor > 1 {
            for site in self.measured(&base) {
                base.law(site.id).extent = (site.greatest / i64::from(divisor)).max(1);
            }
        }
        let mut plan = base.clone();
        let styled = self
            .styles
            .iter()
            .filter(|(other, _)| *other == style)
            .flat_map(|(_, plan)| &plan.laws);
        for (id, law) in styled.filter(|(id, law)| self.probe.laws.get(id) != Some(law)) {
            let Law { extent, marks, .. } = base.law(*id).clone();
            let is_narrowed = self.probe.laws.get(id).is_some_and(|old| law.extent < old.extent);
            plan.laws.insert(
                *id,
                Law {
                    extent: if is_narrowed { extent.min(law.extent) } else { extent },
                    marks,
                    ..law.clone()
                },
            );
        }
        loop {
            let trace = oracle.insist(&mut plan);
            if trace.is_legal() {
                plan.sites = trace.sites;
                return Ok(Grown { input: trace.input, sizes: self.report(&plan) });
            }
            // A style that was legal at a small size may not be at full size, so it gives way.
            let blamed = trace.failures.first().map(|failure| failure.site);
            let styled = plan.laws.keys().filter(|id| plan.laws.get(id) != base.laws.get(id));
            match styled.max_by_key(|&&id| Some(id) <= blamed) {
                Some(&id) if oracle.budget > 0 => *plan.law(id) = base.law(id).clone(),
                _ => return Err(if trace.is_too_large { Loss::TooLarge } else { Loss::Refused }),
            }
        }
    }

    /// A small random input.
    pub fn small(&self, stand_in: StandIn, seed: u64) -> Result<Vec<u8>, Loss> {
        const ATTEMPTS: u64 = 8;
        let mut oracle = Oracle { keeps_input: true, ..oracle(stand_in, &self.seen, seed) };
        for attempt in 0..=ATTEMPTS {
            let dice = oracle.dice.fork(attempt);
            oracle.dice = dice.fork(0);
            let is_styled = dice.roll(1, 3) == 0;
            let mut plan =
                if is_styled { dice.choose(2, &self.styles).1.clone() } else { self.probe.clone() };
            for site in self.probe.sites.iter().filter(|_| attempt < ATTEMPTS) {
                let (law, dice) = (plan.law(site.id), dice.fork(3 + site.id as u64 % 1000));
                if law.source == Source::Size
                    || (site.kind == Kind::Word && law.source == Source::Drawn)
                {
                    law.extent = site
                        .low
                        .clamp(1, if site.kind == Kind::Word { 1 } else { i64::MAX })
                        .saturating_add(dice.roll(0, 7) as i64);
                } else if law.source == Source::Drawn {
                    law.extent = law.extent.min(*dice.choose(0, &[5, 20, 20, 100, 1000]));
                }
                if law.shape == Shape::Shuffled && attempt < ATTEMPTS / 2 && dice.roll(1, 3) > 0 {
                    law.shape = Shape::Random;
                }
            }
            let trace = oracle.insist(&mut plan);
            if trace.is_legal() {
                return Ok(trace.input);
            }
        }
        let mut oracle = Oracle { dice: Dice(0).fork(0), budget: BUDGET, ..oracle };
        let trace = oracle.insist(&mut self.probe.clone());
        if trace.is_legal() {
            Ok(trace.input)
        } else {
            Err(Loss::Refused)
        }
    }

    /// The sites that say how large an input is. Without sizes or long words, its numbers do.
    fn measured(&self, plan: &Plan) -> Vec<Site> {
        let is_measure =
            |site: &&Site| match (site.kind, plan.laws.get(&site.id).map(|law| law.source)) {
                (Kind::Word, Some(Source::Drawn)) => pattern::body(&pattern::parse(&site.pattern))
                    .is_some_and(|(_, body)| body.least < body.most),
                (Kind::Word, Some(Source::Row(_) | Source::Among(_))) => false,
                (Kind::Word, _) => {
                    site.count == plan.lists(site) && stated_limit(site) > layout::PROBE
                }
                _ => plan.is_size(site.id) && Some(site.id) != self.sizes.loose,
            };
        let measured: Vec<Site> = plan.sites.iter().filter(is_measure).cloned().collect();
        let is_number = |site: &&Site| site.kind == Kind::Number && !plan.is_size(site.id);
        if measured.is_empty() {
            plan.sites.iter().filter(is_number).cloned().collect()
        } else {
            measured
        }
    }

    fn report(&self, plan: &Plan) -> Vec<Size> {
        let size = |site: Site| {
            let limit = self.sizes.limits.get(&site.id).copied().unwrap_or(stated_limit(&site));
            let name = if site.name.is_empty() { "a value" } else { &site.name };
            let name =
                if site.kind == Kind::Word { format!("the length of {name}") } else { name.into() };
            Size { name, reached: site.greatest.max(0) as u64, limit: limit.max(0) as u64 }
        };
        self.measured(plan).into_iter().map(size).collect()
    }
}
