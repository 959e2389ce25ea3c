//! Makes legal inputs of full size from a problem's testlib validator.
//!
//! The validator is built with a stand-in for testlib, which answers each read with a given choice
//! and reports which rules were broken. This crate searches for choices that break none. It starts
//! no process and reads no clock, so equal arguments give equal bytes.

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

pub use oracle::StandIn;
use oracle::{Oracle, MOST_BYTES};
use plan::{Plan, Source};
use samples::Samples;
pub use sizes::Size;
use sizes::Sizes;
pub use style::Style;
use trace::{Id, Kind};

/// Goes to the validator's compile with `-include`, and makes `testlib.h` an empty header.
pub const HEADER: &str = include_str!("stand_in.h");
/// A C++ source to compile with `-include` [`HEADER`] too, and to link with the validator.
pub const RUNTIME: &str = include_str!("stand_in.cpp");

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
    samples: Samples,
    /// The plan of a small legal input.
    probe: Plan,
    sizes: Sizes,
    /// Each style, and the sites where the validator allows it.
    styles: Vec<(Style, Vec<Id>)>,
    /// The sites where it allows few different values.
    repeating: Vec<Id>,
}

impl Grower {
    /// Learns the layout, rules and limits of the input. `samples` are legal inputs, or none.
    pub fn study(stand_in: StandIn, samples: &[Vec<u8>]) -> Result<Grower, Loss> {
        let samples = layout::read(stand_in, samples);
        let oracle = &mut Oracle::new(stand_in, &samples, 0);
        let (plan, cases) = layout::learn(oracle).ok_or(Loss::NoRun)?;
        let mut probe = rules::obey(oracle, plan).ok_or(Loss::Refused)?;
        let repeating = Style::Few.allowed_sites(oracle.refill(), &probe).0;
        let sizes = Sizes::find(oracle, &mut probe, cases, &repeating);

        oracle.refill().keeps_input = true;
        let (mut styles, mut inputs) = (Vec::new(), Vec::new());
        for (style, _) in style::STYLES {
            let (sites, input) = style.allowed_sites(oracle, &probe);
            let is_new = match style {
                Style::Random => true,
                Style::ManyCases => sizes.many.is_some(),
                Style::Parallel => style::graph(&probe).is_some_and(|graph| {
                    graph.count as i64 >= graph.high && sites.contains(&graph.id)
                }),
                _ => !sites.is_empty() && !inputs.contains(&input),
            };
            styles.extend(is_new.then_some((style, sites)));
            inputs.push(input);
        }
        // Very long inputs take long to try, so they get only the most telling styles.
        styles.truncate((MOST_BYTES / sizes.full.bytes.max(1)).max(3));
        Ok(Grower { samples, probe, sizes, styles, repeating })
    }

    /// The styles that give different inputs here, the most telling first.
    pub fn styles(&self) -> Vec<Style> {
        self.styles.iter().map(|(style, _)| *style).collect()
    }

    /// Whether the statement seems to give no limit on the number of cases.
    pub fn has_made_up_cases(&self) -> bool {
        self.sizes.has_made_up_cases
    }

    /// An input in which each size is its largest divided by `divisor`.
    pub fn grow(&self, run: StandIn, style: Style, seed: u64, divisor: u32) -> Result<Grown, Loss> {
        let mut oracle = Oracle::new(run, &self.samples, seed);
        oracle.widen().keeps_input = true;
        let plan = self.sizes.plan(style == Style::ManyCases, divisor);
        let allowed = self.styles.iter().filter(|(other, _)| *other == style);
        let mut sites: Vec<Id> = allowed.flat_map(|(_, sites)| sites.clone()).collect();
        let mut retries = 0..3;
        loop {
            oracle.dice = oracle.dice.fork(style as u64);
            let mut plan = style.apply(&plan, &sites);
            let trace = oracle.insist(&mut plan);
            if trace.is_legal() {
                plan.sites = trace.sites;
                return Ok(Grown { input: trace.input, sizes: self.sizes.report(&plan) });
            }
            // A style that is legal in a small input may not be in a large one, so it gives way.
            let blamed = trace.failures.first().map(|failure| failure.site);
            match sites.iter().copied().max_by_key(|&id| Some(id) <= blamed) {
                Some(id) => sites.retain(|&other| other != id),
                None if trace.is_too_large => return Err(Loss::TooLarge),
                None => _ = retries.next().ok_or(Loss::Refused)?,
            }
        }
    }

    /// A small random input.
    pub fn small(&self, stand_in: StandIn, seed: u64) -> Result<Vec<u8>, Loss> {
        let mut oracle = Oracle::new(stand_in, &self.samples, seed);
        oracle.keeps_input = true;
        // The last attempts keep the sizes and values of the probe, which are known to work.
        for is_varied in [true, true, true, true, true, true, false, false] {
            let dice = oracle.dice.fork(0);
            let (style, sites) = dice.choose(0, &self.styles);
            let mut plan = match dice.roll(1, 3) {
                0 => style.apply(&self.probe, sites),
                _ => self.probe.clone(),
            };
            for site in self.probe.sites.iter().filter(|_| is_varied) {
                let (law, dice) = (plan.law(site.id), dice.fork(2).fork(site.id as u64));
                if law.source == Source::Size {
                    law.extent = site.low.max(1).saturating_add(dice.roll(0, 7) as i64);
                } else if law.source == Source::Drawn && site.kind == Kind::Word {
                    law.extent = 1 + dice.roll(0, 7) as i64;
                } else if law.source == Source::Drawn {
                    law.extent = law.extent.min(*dice.choose(0, &[8, 8, 20, 100, 1000]));
                }
                if law.shape == plan::Shape::Shuffled && self.repeating.contains(&site.id) {
                    law.shape = plan::Shape::Random;
                }
            }
            oracle.dice = dice.fork(3);
            let trace = oracle.insist(&mut plan);
            if trace.is_legal() {
                return Ok(trace.input);
            }
        }
        Err(Loss::Refused)
    }
}
