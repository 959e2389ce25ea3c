//! Takes a small legal plan to the limits of the validator.

use std::collections::BTreeMap;

use crate::layout::PROBE;
use crate::oracle::Oracle;
use crate::pattern::{self, UNLIMITED};
use crate::plan::{Law, Plan, Shape, Source, ROUNDS};
use crate::rules::adapt;
use crate::trace::{find, Id, Kind, Site};

/// A word or an input that may be longer than this has no limit.
const LONGEST: i64 = 2_000_000;
/// The limit on the number of cases that validators give where the statement has none.
const MADE_UP_CASES: i64 = 100_000;
/// How many cases an input gets whose limit is made up or missing, and how many bytes in all.
const MODEST_CASES: i64 = 100;
const MODEST_BYTES: usize = 1 << 10;
/// How many bytes an input may have that is large only by its number of cases.
const MOST_BYTES_OF_CASES: usize = 16 << 20;

pub struct Sizes {
    /// The plan with the largest sizes.
    pub full: Plan,
    /// The plan with the most test cases, if that is another one.
    pub many: Option<Plan>,
    /// The limits that a rule sets, where they are below those of the reads.
    pub limits: BTreeMap<Id, i64>,
    /// The count of test cases, if the input is full whatever it is.
    pub loose: Option<Id>,
}

/// The greatest number or length that the read itself allows.
pub fn stated_limit(site: &Site) -> i64 {
    match site.kind {
        Kind::Word => {
            pattern::body(&pattern::parse(&site.pattern)).map_or(0, |(_, body)| body.most)
        }
        _ => site.high,
    }
}

/// Finds the greatest legal value of something from `low`, which `plan` has, up to `high`.
///
/// Limits are round numbers, so it bisects those with at most two digits before their zeros.
fn raise(
    oracle: &mut Oracle,
    plan: &mut Plan,
    [low, high]: [i64; 2],
    set: impl Fn(&Plan, i64) -> Plan,
) -> i64 {
    let mut allows =
        |value: i64| oracle.allows(set(plan, value)).map(|raised| *plan = raised).is_some();
    if let Some(value) = [high, high - 1].into_iter().find(|&value| value <= low || allows(value)) {
        return value.max(low);
    }
    let tens = (0..18).flat_map(|zeros| {
        [20, 25, 30, 40, 50, 60, 80, 100, 150]
            .map(|digits| 10_i64.pow(zeros).saturating_mul(digits))
    });
    let round: Vec<i64> =
        (1..20).chain(tens).filter(|&value| low < value && value < high).collect();
    let (mut legal, mut rest) = (low, &round[..]);
    while let Some(&middle) = rest.get(rest.len() / 2) {
        let (below, above) = (&rest[..rest.len() / 2], &rest[rest.len() / 2 + 1..]);
        (legal, rest) = if allows(middle) { (middle, above) } else { (legal, below) };
    }
    legal
}

impl Sizes {
    pub fn find(
        oracle: &mut Oracle,
        probe: &mut Plan,
        cases: Option<Id>,
        most_bytes: usize,
    ) -> Sizes {
        let lengths = free_lengths(oracle, probe);
        let is_inner = |id: &Id| probe.is_size(*id) && Some(*id) != cases;
        let inner: Vec<Id> = probe.sites.iter().map(|site| site.id).filter(is_inner).collect();
        let knobs = [&inner[..], &lengths[..]].concat();
        let single = oracle.allows(probe.with_extent(cases.as_slice(), 1)).unwrap_or(probe.clone());
        let mut sizes =
            Sizes { full: single.clone(), many: None, limits: BTreeMap::new(), loose: None };

        let probe_bytes = std::mem::replace(&mut oracle.most_bytes, most_bytes);
        let is_stated =
            |id: &Id| find(&probe.sites, *id).is_some_and(|site| stated_limit(site) < UNLIMITED);
        let stated: Vec<Id> = knobs.iter().copied().filter(is_stated).collect();
        match oracle.allows(single.with_extent(&stated, i64::MAX)) {
            Some(full) => sizes.full = full,
            None => sizes.approach(oracle, &inner),
        }
        knobs.iter().for_each(|&id| sizes.raise_site(oracle, id));
        sizes.raise_content(oracle, &single, &knobs);
        if let Some(cases) = cases {
            sizes.raise_cases(oracle, probe, cases, &knobs);
        }
        oracle.most_bytes = probe_bytes;
        sizes
    }

    /// Raises all sizes together, with small values if a rule limits what the values add up to.
    fn approach(&mut self, oracle: &mut Oracle, inner: &[Id]) {
        let small = |site: &Site, law: &Law| match (site.kind, law.source) {
            (Kind::Number, Source::Drawn) if site.count > 2 => {
                Law { shape: Shape::Random, extent: 1, ..law.clone() }
            }
            _ => law.clone(),
        };
        let gentle = adapt(oracle, &self.full, small);
        for plan in [&self.full, &gentle].map(|plan| plan.with_extent(inner, i64::MAX)) {
            if let Some(full) = oracle.allows(plan) {
                return self.full = full;
            }
        }
        let limits = inner.iter().filter_map(|&id| find(&self.full.sites, id)).map(stated_limit);
        let range = [PROBE * 2, limits.max().unwrap_or(0).min(LONGEST)];
        if inner.len() > 1 {
            raise(oracle, &mut self.full, range, |plan, cap| plan.with_extent(inner, cap));
        }
    }

    /// Raises one size or length, and notes its limit if a rule plainly sets one.
    fn raise_site(&mut self, oracle: &mut Oracle, id: Id) {
        let Some(site) = find(&self.full.sites, id).cloned() else { return };
        let high = if stated_limit(&site) == UNLIMITED { LONGEST } else { stated_limit(&site) };
        let set = |plan: &Plan, value| plan.with_extent(&[id], value);
        let reached = raise(oracle, &mut self.full, [site.greatest, high], set);
        if reached < high {
            // A refusal that comes after other reads may be about the content.
            let trace = oracle.ask(&mut set(&self.full, reached + 1));
            let is_plain = |at: Id| self.full.is_size(at) || (at == id && reached > PROBE);
            if trace
                .failures
                .first()
                .is_some_and(|failure| failure.rule > 0 && is_plain(failure.site))
                && reached > site.greatest.min(PROBE)
            {
                self.limits.insert(id, reached);
            }
        }
    }

    /// Widens the numbers that were held small, and makes the rare symbols as many as they may be.
    fn raise_content(&mut self, oracle: &mut Oracle, probe: &Plan, knobs: &[Id]) {
        for site in self.full.sites.clone().iter().filter(|site| !knobs.contains(&site.id)) {
            let Some(law) = self.full.laws.get(&site.id).cloned() else { continue };
            if site.kind == Kind::Number && law.source == Source::Drawn && law.extent < site.high {
                let shape = probe.laws.get(&site.id).map_or(law.shape, |law| law.shape);
                let set =
                    |plan: &Plan, extent| plan.with(site.id, Law { extent, shape, ..law.clone() });
                raise(oracle, &mut self.full, [law.extent, site.high], set);
            }
            for (place, &(_, count)) in law.marks.iter().enumerate() {
                let set = |plan: &Plan, count| {
                    let mut plan = plan.clone();
                    plan.law(site.id).marks[place].1 = count;
                    plan
                };
                if oracle.allows(set(&self.full, count + 1)).is_some() {
                    raise(oracle, &mut self.full, [count, PROBE * PROBE], set);
                }
            }
        }
    }

    /// Chooses the number of test cases.
    fn raise_cases(&mut self, oracle: &mut Oracle, probe: &Plan, cases: Id, knobs: &[Id]) {
        let set = |plan: &Plan, count| plan.with_extent(&[cases], count);
        let mut many = oracle.allows(probe.with_extent(knobs, 1)).unwrap_or(probe.clone());
        let mut limit = find(&probe.sites, cases).map_or(1, |site| site.high);
        if cases == ROUNDS {
            let mut allows = |count: i64| oracle.allows(set(&many, count + 1)).is_some();
            limit = [MADE_UP_CASES, LONGEST / 2]
                .into_iter()
                .find(|&count| !allows(count))
                .unwrap_or(UNLIMITED);
            if limit < UNLIMITED {
                limit = raise(oracle, &mut many.clone(), [1, limit], set);
            }
            self.limits.insert(cases, if oracle.budget > 0 { limit } else { UNLIMITED });
        }
        let bytes = oracle.ask(&mut self.full).bytes.max(1);
        let has_total = !knobs.is_empty() && limit > 1 && {
            let enough = (MOST_BYTES_OF_CASES / 8 / bytes).clamp(2, MODEST_CASES as usize) as i64;
            let trace = oracle.insist(&mut set(&self.full, enough.min(limit)));
            !trace.failures.is_empty()
        };
        let is_made_up = !has_total && (limit == MADE_UP_CASES || limit == UNLIMITED);
        let (most, room) =
            if is_made_up { (MODEST_CASES, MODEST_BYTES) } else { (limit, MOST_BYTES_OF_CASES) };
        let count = most.min((room / bytes).max(1) as i64);
        let count = raise(oracle, &mut self.full, [1, count], set);
        self.loose = (is_made_up || !knobs.is_empty()).then_some(cases);
        if count < most && !knobs.is_empty() {
            raise(oracle, &mut many, [1, most], set);
            let room = std::mem::replace(&mut oracle.most_bytes, MOST_BYTES_OF_CASES / 8);
            let high = if is_made_up { PROBE } else { PROBE * PROBE };
            raise(oracle, &mut many, [1, high], |plan, cap| plan.with_extent(knobs, cap));
            oracle.most_bytes = room;
            self.many = Some(many);
        }
    }
}

/// The words whose length can grow. One that has no limit at all is left to the samples.
fn free_lengths(oracle: &mut Oracle, probe: &mut Plan) -> Vec<Id> {
    let mut lengths = Vec::new();
    for site in probe.sites.clone().iter().filter(|site| site.kind == Kind::Word) {
        let alternatives = pattern::parse(&site.pattern);
        let is_free = pattern::body(&alternatives).is_some_and(|(_, body)| body.least < body.most);
        if !is_free || probe.laws.get(&site.id).is_none_or(|law| law.source != Source::Drawn) {
            continue;
        }
        let most_bytes = std::mem::replace(&mut oracle.most_bytes, LONGEST as usize);
        let is_limited = stated_limit(site) < UNLIMITED
            || !oracle.ask(&mut probe.with_extent(&[site.id], LONGEST)).failures.is_empty();
        oracle.most_bytes = most_bytes;
        let sampled = Law { source: Source::Vocabulary, extent: i64::MAX, ..Law::default() };
        if is_limited {
            lengths.push(site.id);
        } else if let Some(plan) = oracle.allows(probe.with(site.id, sampled)) {
            *probe = plan;
        }
    }
    lengths
}
