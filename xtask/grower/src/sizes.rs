//! Takes a small legal plan to the limits of the validator, and says how near an input came.

use std::collections::BTreeMap;
use std::fmt;

use crate::oracle::{Oracle, MOST_BYTES};
use crate::pattern::{lengths, UNLIMITED};
use crate::plan::{Law, Plan, Source, PROBE, ROUNDS};
use crate::rules;
use crate::style::Style;
use crate::trace::{find, Id, Kind, Site};

/// A word or a list of cases that may be longer than this has no limit.
const LONGEST: i64 = 1_000_000;
/// The limit on the number of cases that validators give where the statement has none.
const MADE_UP_CASES: i64 = 100_000;
/// The most cases and bytes of an input whose limit on cases is made up or missing.
const MODEST: (i64, usize) = (100, 2 << 10);
/// The most bytes of an input that is large only by its number of cases.
const MOST_BYTES_OF_CASES: usize = 16 << 20;

/// How near one size of an input came to its limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Size {
    pub name: String,
    pub reached: u64,
    /// [`Size::UNKNOWN`] if the validator may have a limit that the grower could not find.
    pub limit: u64,
}

impl Size {
    pub const UNKNOWN: u64 = UNLIMITED as u64;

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

#[derive(Default)]
pub struct Sizes {
    /// The plan with the largest sizes.
    pub full: Plan,
    /// The plan with the most test cases, if that is another one.
    pub many: Option<Plan>,
    pub has_made_up_cases: bool,
    /// The limits that rules set, where they are below those of the reads.
    limits: BTreeMap<Id, i64>,
    /// The count of test cases, if an input is of full size whatever that count is.
    loose: Option<Id>,
}

/// The greatest number or length that the read itself allows.
fn stated_limit(site: &Site) -> i64 {
    if site.kind == Kind::Word {
        lengths(&site.pattern).1
    } else {
        site.high
    }
}

/// Raises something from `low`, which `plan` has, towards `high`, and gives how far it got.
///
/// Limits are round numbers, so it bisects only those.
fn raise(
    oracle: &mut Oracle,
    plan: &mut Plan,
    range: [i64; 2],
    set: impl Fn(&mut Plan, i64),
) -> i64 {
    let [mut low, high] = range.map(|end| end.max(0));
    let tens =
        |zeros| [20, 25, 30, 40, 50, 60, 80, 100, 150].map(|digits| digits * 10_i64.pow(zeros));
    let round = (1..20).chain((0..17).flat_map(tens)).filter(|&value| value < high - 1);
    let steps: Vec<i64> = round.chain([high - 1, high]).filter(|&value| value > low).collect();
    let mut steps = &steps[..];
    // Mostly the last step is legal. Trying it first pays unless a refusal would be very long.
    let is_cheap = plan.bytes as f64 * high as f64 / (low.max(1) as f64) < MOST_BYTES as f64 / 4.0;
    let mut at = if is_cheap { steps.len().saturating_sub(1) } else { steps.len() / 2 };
    while let Some(&value) = steps.get(at) {
        let mut raised = plan.clone();
        set(&mut raised, value);
        match oracle.allows(raised) {
            Some(raised) => (*plan, low, steps) = (raised, value, &steps[at + 1..]),
            None => steps = &steps[..at],
        }
        at = steps.len() / 2;
    }
    low
}

fn extents(ids: &[Id]) -> impl Fn(&mut Plan, i64) {
    move |plan, extent| *plan = plan.with_extent(ids, extent)
}

impl Sizes {
    /// `repeating` are the sites that may have few different values.
    pub fn find(
        oracle: &mut Oracle,
        probe: &mut Plan,
        cases: Option<Id>,
        repeating: &[Id],
    ) -> Sizes {
        let words = free_words(oracle, probe);
        let is_inner = |site: &&Site| probe.is_size(site.id) && Some(site.id) != cases;
        let inner: Vec<Id> = probe.sites.iter().filter(is_inner).map(|site| site.id).collect();
        let knobs = [&inner[..], &words[..]].concat();
        let limit = |id: &Id| find(&probe.sites, *id).map_or(0, stated_limit);
        let stated: Vec<Id> = knobs.iter().copied().filter(|id| limit(id) < UNLIMITED).collect();

        let one = oracle.allows(probe.with_extent(cases.as_slice(), 1)).unwrap_or(probe.clone());
        let is_number = |id: &Id| {
            find(&one.sites, *id).is_some_and(|site| site.kind == Kind::Number && site.count > 2)
        };
        let gentle =
            Style::Few.apply(&one, &Vec::from_iter(repeating.iter().copied().filter(is_number)));
        // A rule may limit what the lengths or the values add up to, and the sizes matter more.
        let mut attempts = vec![one.with_extent(&stated, i64::MAX)];
        attempts.extend([&one, &gentle].map(|plan| plan.with_extent(&inner, i64::MAX)));
        attempts.dedup_by(|a, b| a.laws == b.laws);
        oracle.widen();
        let full = attempts.into_iter().find_map(|plan| oracle.allows(plan)).or_else(|| {
            // The laws may have passed by luck, which a larger input shows.
            let laws = rules::obey(oracle.refill(), one.with_extent(&inner, 8 * PROBE));
            let is_new =
                |laws: &Plan| laws.with_extent(&inner, 0).laws != one.with_extent(&inner, 0).laws;
            oracle.widen().allows(laws.filter(is_new)?.with_extent(&inner, i64::MAX))
        });
        let mut sizes = Sizes { full: full.clone().unwrap_or(one), ..Sizes::default() };
        if full.is_none() && inner.len() > 1 {
            let cap = inner.iter().map(limit).max().unwrap_or(0).min(LONGEST);
            raise(oracle, &mut sizes.full, [2 * PROBE, cap], extents(&inner));
        }
        knobs.iter().for_each(|&id| _ = sizes.raise_size(oracle, id));
        sizes.full.sites.clone().iter().for_each(|site| sizes.raise_content(oracle, site));
        cases.inspect(|&cases| sizes.raise_cases(oracle.widen(), probe, cases, &knobs));
        sizes
    }

    /// Raises one size or length, and notes its limit if a rule plainly sets one.
    fn raise_size(&mut self, oracle: &mut Oracle, id: Id) -> Option<()> {
        let site = find(&self.full.sites, id)?.clone();
        let high = Some(stated_limit(&site)).filter(|&high| high < UNLIMITED).unwrap_or(LONGEST);
        let reached = raise(oracle, &mut self.full, [site.greatest, high], extents(&[id]));
        if PROBE < reached && reached < stated_limit(&site) {
            // A refusal that comes after other reads may be about the content.
            let trace =
                oracle.ask(&mut self.full.with_extent(&[id], reached.saturating_add(reached / 10)));
            let blamed = trace.failures.first().filter(|failure| failure.rule > 0)?.site;
            self.limits
                .extend((blamed == id || self.full.is_size(blamed)).then_some((id, reached)));
        }
        Some(())
    }

    /// Widens numbers that were held small, and makes rare symbols as many as they may be.
    fn raise_content(&mut self, oracle: &mut Oracle, site: &Site) {
        let law = self.full.law(site.id).clone();
        if site.kind == Kind::Number && law.source == Source::Drawn {
            let reached =
                raise(oracle, &mut self.full, [law.extent, site.high], extents(&[site.id]));
            // A total that only just fits with one seed may not with another.
            if reached < site.high {
                self.full.law(site.id).extent = law.extent.max(reached / 4 * 3);
            }
        }
        for (place, &(_, count)) in law.marks.iter().enumerate() {
            let set = |plan: &mut Plan, count| plan.law(site.id).marks[place].1 = count;
            if raise(oracle, &mut self.full, [count, count + 1], set) > count {
                raise(oracle, &mut self.full, [count + 1, PROBE * PROBE], set);
            }
        }
    }

    /// Chooses the number of test cases. `knobs` are the sizes and lengths within a case.
    fn raise_cases(&mut self, oracle: &mut Oracle, probe: &Plan, cases: Id, knobs: &[Id]) {
        let (id, bytes) = ([cases], self.full.bytes.max(1));
        let least = |extent| oracle.allows(probe.with_extent(knobs, extent));
        let mut many = [1, 2, 4].into_iter().find_map(least).unwrap_or(probe.clone());
        let mut limit = find(&probe.sites, cases).map_or(1, |site| site.high);
        if cases == ROUNDS {
            let mut refuses = |count: &i64| {
                !oracle.insist(&mut many.with_extent(&id, count + 1)).failures.is_empty()
            };
            let counts = if knobs.is_empty() {
                &[MADE_UP_CASES, LONGEST][..]
            } else {
                &[MADE_UP_CASES / 10]
            };
            if let Some(high) = counts.iter().copied().find(|count| refuses(count)) {
                limit = raise(oracle, &mut many.clone(), [1, high], extents(&id));
                self.limits.extend((limit >= PROBE && oracle.budget > 0).then_some((cases, limit)));
            }
        }
        // A limit is real, whatever it is, if a rule bounds the sizes of all cases together.
        let twice = oracle.insist(&mut self.full.with_extent(&id, limit.min(3)));
        let has_total = !knobs.is_empty() && !twice.failures.is_empty();
        let is_made_up = !has_total && (limit == MADE_UP_CASES || limit == UNLIMITED);
        self.has_made_up_cases = is_made_up;
        let (most, room) = if is_made_up { MODEST } else { (limit, MOST_BYTES_OF_CASES) };
        let count = if has_total { 1 } else { most.min((room / bytes) as i64) };
        let count = raise(oracle, &mut self.full, [1, count], extents(&id));
        self.loose = (is_made_up || !knobs.is_empty()).then_some(cases);
        if count < most && !knobs.is_empty() {
            oracle.most_bytes = MOST_BYTES_OF_CASES / 8;
            let count = raise(oracle, &mut many, [1, most.min(LONGEST)], extents(&id));
            let share = (oracle.most_bytes as i64 / count / 8).min(if is_made_up {
                PROBE
            } else {
                LONGEST
            });
            raise(oracle, &mut many, [1, share], extents(knobs));
            self.many = Some(many);
        }
    }

    pub fn plan(&self, has_many_cases: bool, divisor: u32) -> Plan {
        let mut plan = self.many.as_ref().filter(|_| has_many_cases).unwrap_or(&self.full).clone();
        for site in self.measures(&plan).iter().filter(|_| divisor > 1) {
            plan.law(site.id).extent = (site.greatest / i64::from(divisor)).max(1);
        }
        plan
    }

    /// The sites that say how large an input is. Without sizes or long words, its numbers do.
    fn measures(&self, plan: &Plan) -> Vec<Site> {
        let is_measure = |site: &Site| {
            let (least, most) = lengths(&site.pattern);
            match plan.laws[&site.id].source {
                Source::Size => Some(site.id) != self.loose,
                Source::Row(_) | Source::Among(_) => false,
                Source::Drawn => least < most,
                _ => least < most && most > PROBE && site.count == plan.lists(site),
            }
        };
        let is_number = |site: &Site| site.kind == Kind::Number && !plan.is_size(site.id);
        let has_measure = plan.sites.iter().any(is_measure);
        let is_chosen = |site: &&Site| if has_measure { is_measure(site) } else { is_number(site) };
        plan.sites.iter().filter(is_chosen).cloned().collect()
    }

    pub fn report(&self, plan: &Plan) -> Vec<Size> {
        let size = |site: Site| {
            let limit = self.limits.get(&site.id).copied().unwrap_or(stated_limit(&site));
            let what = if site.kind == Kind::Word { "the length of " } else { "" };
            let name =
                format!("{what}{}", if site.name.is_empty() { "a value" } else { &site.name });
            Size { name, reached: site.greatest.max(0) as u64, limit: limit.max(0) as u64 }
        };
        self.measures(plan).into_iter().map(size).collect()
    }
}

/// The words whose length can grow. One that has no limit at all is left to the samples.
fn free_words(oracle: &mut Oracle, probe: &mut Plan) -> Vec<Id> {
    let mut words = Vec::new();
    oracle.most_bytes = LONGEST as usize + 1;
    for Site { id, pattern, .. } in probe.sites.clone() {
        let (least, most) = lengths(&pattern);
        if least == most || probe.law(id).source != Source::Drawn {
            continue;
        }

        if most < UNLIMITED || !oracle.ask(&mut probe.with_extent(&[id], most)).failures.is_empty()
        {
            words.push(id);
        } else if let Some(plan) = oracle.allows(probe.with(id, Law::of(Source::Vocabulary))) {
            *probe = plan;
        }
    }
    words
}
