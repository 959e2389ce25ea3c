//! Learns how an input is laid out: how it ends, and which of its numbers are sizes.

use std::collections::BTreeMap;

use crate::oracle::{Oracle, StandIn, MOST_SMALL_BYTES};
use crate::plan::{Law, Plan, Source, PROBE, ROUNDS};
use crate::samples::Samples;
use crate::trace::{find, Column, Id, Kind, Script, Site, Tape, Trace};

/// The end markers to try where no sample shows one.
const MARKERS: [&str; 5] = ["0\n", "0 0\n", "0 0 0\n", "-1\n", "#\n"];
const MOST_SAMPLES: usize = 12;

/// Follows the validator through the samples.
pub fn read(stand_in: StandIn, texts: &[Vec<u8>]) -> Samples {
    let (mut samples, none) = (Samples::default(), Samples::default());
    let mut oracle = Oracle::new(stand_in, &none, 0);
    for text in texts.iter().filter(|text| text.len() < MOST_SMALL_BYTES).take(MOST_SAMPLES) {
        let plain = String::from_utf8_lossy(text).replace("\r\n", "\n").replace('\r', "\n");
        let plain = plain.trim_start_matches('\u{feff}');
        let trimmed = plain.trim_end().lines().map(|line| line.trim_end().to_owned() + "\n");
        // Blanks at the end of a line are mostly a slip, but some inputs must have them.
        [plain.to_owned(), trimmed.collect()].into_iter().find_map(|text| {
            let script = Script { text: text.into(), ..Script::default() };
            let trace = Some(oracle.run(&Tape::new(), &script)).filter(Trace::is_legal)?;
            samples.add(&script.text, &trace)
        });
    }
    samples
}

/// Gives a first plan, and the size that counts the test cases.
pub fn learn(oracle: &mut Oracle) -> Option<(Plan, Option<Id>)> {
    let mut plan = Plan::default();
    plan.meet(&oracle.samples.sites, oracle.samples);
    let mut base = sketch(oracle, &mut plan, None);
    if let Some(looped) = (!base.is_finished).then(|| with_ending(oracle, &plan, &base)).flatten() {
        plan = looped;
        base = sketch(oracle, &mut plan, None);
    }
    let indices = find_sizes(oracle, &mut plan, &base);
    let first = base.sites.first()?;
    let name = first.name.to_lowercase();
    let is_named = ["t", "tc"].contains(&&*name) || name.contains("test") || name.contains("case");
    let cases = (plan.is_size(first.id) && (base.cases > 0 || is_named)).then_some(first.id);

    // Sizes differ, so that a wrong guess at which one a word's length follows is refused.
    let has_words = base.sites.iter().any(|site| site.kind == Kind::Word);
    let sizes: Vec<&Site> = base.sites.iter().filter(|site| plan.is_size(site.id)).collect();
    for size in &sizes {
        let is_twin =
            |other: &&Site| other.id == size.id || (other.high == size.high && !has_words);
        let is_outer = Some(size.id) == cases && sizes.len() > 1;
        let place = sizes.iter().position(is_twin)? as i64;
        plan.law(size.id).extent = if is_outer { 2 } else { PROBE + 2 * place };
    }
    oracle.ask(&mut plan);
    for site in plan.sites.clone() {
        let Some(first) = site.before.and_then(|id| find(&plan.sites, id)) else { continue };
        let is_index = |site: &Site| {
            indices.contains_key(&site.id) && plan.laws[&site.id].source == Source::Drawn
        };
        if is_index(first) && is_index(&site) && site.count == first.count && site.count > 2 {
            let is_graph = indices[&site.id] == indices[&first.id];
            plan.law(site.id).source = if is_graph { Source::Edge } else { Source::Cell }(first.id);
        }
    }
    Some((plan, cases))
}

/// Runs the plan with every number as near to 2 as it can be, but one step further at `changed`.
fn sketch(oracle: &mut Oracle, plan: &mut Plan, changed: Option<&Site>) -> Trace {
    let mut tape = oracle.write(plan);
    tape.retain(|_, column| !column.words.is_empty());
    if let Some(site) = changed {
        let picks = vec![site.greatest + if site.greatest < site.high { 1 } else { -1 }];
        tape.insert(site.id, Column { picks, ..Column::default() });
    }
    let (trace, known) = (oracle.play(plan, &tape), plan.sites.len());
    let is_short =
        |site: &Site| find(&plan.sites, site.id).is_some_and(|old| old.pattern != site.pattern);
    let is_stale = changed.is_none() && trace.sites.iter().any(is_short);
    plan.meet(&trace.sites, oracle.samples);
    if is_stale || plan.sites.len() > known {
        sketch(oracle, plan, changed)
    } else {
        trace
    }
}

/// The plan with the ending that stops an input which does not say its length.
fn with_ending(oracle: &mut Oracle, plan: &Plan, endless: &Trace) -> Option<Plan> {
    let asks = plan.sites.iter().filter(|site| site.kind == Kind::End);
    let at_end = asks.map(|site| Script { head: site.id, ..Script::default() });
    let repeated = endless.sites.iter().find(|site| site.count > 1);
    let marker = |text: &str| Some(Script { head: repeated?.id, rounds: 0, text: text.into() });
    let sampled = oracle.samples.last_line.clone();
    at_end.chain(sampled).chain(MARKERS.into_iter().filter_map(marker)).find_map(|ending| {
        let mut plan = Plan { ending: Some(ending), ..plan.clone() };
        let ends = [3, 2].into_iter().all(|extent| {
            plan.laws.insert(ROUNDS, Law { source: Source::Size, extent, ..Law::default() });
            sketch(oracle, &mut plan, None).is_finished
        });
        ends.then_some(plan)
    })
}

/// Finds the sizes by changing one number at a time, and gives the size that limits each index.
fn find_sizes(oracle: &mut Oracle, plan: &mut Plan, base: &Trace) -> BTreeMap<Id, Id> {
    let mut indices = BTreeMap::new();
    for site in base.sites.iter().filter(|site| site.id != ROUNDS && site.low < site.high) {
        let trace = sketch(oracle, plan, Some(site));
        let mut is_size = plan.laws.values().any(|law| law.source == Source::Row(site.id));
        for new in trace.sites.iter().filter(|new| new.id != site.id) {
            let Some(old) = find(&base.sites, new.id) else {
                // A count of N - 2 is 0 at first. A choice between commands is read many times.
                is_size |= site.count == 1 && site.high > PROBE;
                continue;
            };
            indices.extend((old.high != new.high).then_some((new.id, site.id)));
            is_size |= old.high != new.high && new.count > site.count;
            is_size |= old.count != new.count && trace.is_finished == base.is_finished;
            is_size |= old.pattern != new.pattern;
        }
        // A sketch that stops early hides counts, so the numbers on the first line are taken as sizes.
        let count = find(&trace.sites, site.id).map_or(0, |new| new.count);
        let is_in_header = base.sites[1..]
            .iter()
            .take_while(|next| next.id <= site.id)
            .all(|next| next.before.is_some());
        is_size |= if base.is_finished { count > site.count } else { is_in_header };
        if is_size {
            plan.law(site.id).source = Source::Size;
        }
    }
    indices
}
