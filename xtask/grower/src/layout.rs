//! Learns how an input is laid out: how it ends, and which of its numbers are sizes.

use std::collections::BTreeSet;

use crate::oracle::Oracle;
use crate::pattern;
use crate::plan::{Law, Plan, Pool, Source, ROUNDS};
use crate::samples::Seen;
use crate::trace::{find, Column, Id, Kind, Script, Site, Trace};

/// Rules are learnt on inputs of about this size: cheap to run, yet seldom legal by luck.
pub const PROBE: i64 = 20;
/// The end markers to try where no sample shows one.
const MARKERS: [&str; 5] = ["0\n", "0 0\n", "0 0 0\n", "-1\n", "#\n"];

/// The law to try first at a site.
pub fn first_law(site: &Site, seen: Option<&Seen>) -> Law {
    let law = Law { extent: i64::MAX, ..Law::default() };
    let alternatives = pattern::parse(&site.pattern);
    match pattern::body(&alternatives) {
        _ if site.kind != Kind::Word => law,
        None => Law { source: Source::Vocabulary, ..law },
        Some((_, body)) => {
            let symbols = BTreeSet::from_iter(seen.map(Seen::symbols).unwrap_or_default());
            let is_vague = body.is_vague && !symbols.is_empty();
            let pool = if is_vague { Pool::Only(Vec::from_iter(symbols)) } else { Pool::Stated };
            let size = seen.and_then(|seen| seen.lengths.last()).filter(|_| body.least < body.most);
            let source = size.map_or(Source::Drawn, |&size| Source::Row(size));
            Law { source, pool, extent: PROBE, ..law }
        }
    }
}

/// Runs the plan with every number at 2, except `raised`, which is one more than it was.
fn sketch(oracle: &mut Oracle, plan: &Plan, raised: Option<&Site>) -> Trace {
    let mut tape = oracle.write(plan);
    tape.retain(|_, column| !column.words.is_empty());
    if let Some(site) = raised {
        let picks = vec![site.greatest + if site.greatest < site.high { 1 } else { -1 }];
        tape.insert(site.id, Column { picks, ..Column::default() });
    }
    oracle.play(plan, &tape)
}

/// Sketches the plan until each site that it meets has a law, and gives the last trace.
fn explore(oracle: &mut Oracle, plan: &mut Plan) -> Trace {
    loop {
        let mut is_new = false;
        for site in &plan.sites {
            plan.laws.entry(site.id).or_insert_with(|| first_law(site, oracle.seen.get(&site.id)));
        }
        let trace = sketch(oracle, plan, None);
        for site in &trace.sites {
            match plan.sites.iter_mut().find(|old| old.id == site.id) {
                Some(old) => is_new |= std::mem::replace(old, site.clone()).pattern != site.pattern,
                None => (plan.sites.push(site.clone()), is_new = true).1,
            }
        }
        if !is_new {
            return trace;
        }
    }
}

/// Finds how the input ends, if it does not say its length. `last_line` is that of a sample.
pub fn find_ending(oracle: &mut Oracle, plan: &mut Plan, last_line: Option<Script>) {
    let endless = explore(oracle, plan);
    if endless.is_finished {
        return;
    }
    let asks = plan.sites.iter().filter(|site| site.kind == Kind::End);
    let at_end = asks.map(|site| Script { head: site.id, ..Script::default() });
    let repeated = endless.sites.iter().find(|site| site.count > 1);
    let marker = |text: &str| Some(Script { head: repeated?.id, rounds: 0, text: text.into() });
    let endings = last_line.into_iter().chain(at_end).chain(MARKERS.into_iter().filter_map(marker));
    let ends = |ending: &Script| {
        let mut looped = plan.with(ROUNDS, Law { source: Source::Size, ..Law::default() });
        looped.ending = Some(ending.clone());
        let mut ends_after = |rounds| sketch(oracle, &looped.with_extent(&[ROUNDS], rounds), None);
        ends_after(2).is_finished && ends_after(3).is_finished
    };
    if let Some(ending) = endings.collect::<Vec<_>>().into_iter().find(ends) {
        plan.ending = Some(ending);
        plan.laws.insert(ROUNDS, Law { source: Source::Size, extent: 2, ..Law::default() });
    }
}

/// Finds the sizes by changing one number at a time, and gives the sites whose range they limit.
pub fn find_sizes(oracle: &mut Oracle, plan: &mut Plan) -> BTreeSet<Id> {
    let base = explore(oracle, plan);
    let mut indices = BTreeSet::new();
    let is_free = |site: &&Site| site.kind == Kind::Number && site.low < site.high;
    for site in base.sites.iter().filter(is_free).filter(|site| site.id != ROUNDS) {
        let trace = sketch(oracle, plan, Some(site));
        let mut is_size = plan.laws.values().any(|law| law.source == Source::Row(site.id));
        for new in &trace.sites {
            let Some(old) = find(&base.sites, new.id) else {
                // A count of N - 2 is 0 at first. A choice between commands is read many times.
                is_size |= site.count == 1 && site.high > PROBE;
                plan.laws.entry(new.id).or_insert_with(|| first_law(new, oracle.seen.get(&new.id)));
                continue;
            };
            let is_index = old.high != new.high && new.id != site.id;
            indices.extend(is_index.then_some(new.id));
            let is_longer = old.count != new.count && trace.is_finished == base.is_finished;
            let limits_a_list =
                is_index && (new.count > site.count || site.count == 1 && new.lines > 1);
            is_size |= is_longer || old.pattern != new.pattern || limits_a_list;
        }
        if is_size {
            plan.law(site.id).source = Source::Size;
        }
    }
    indices
}

/// The size that counts the test cases.
pub fn find_cases(plan: &Plan, has_cases: bool) -> Option<Id> {
    let first = plan.sites.iter().find(|site| site.id == ROUNDS).or(plan.sites.first())?;
    let name = first.name.to_lowercase();
    let is_named = ["t", "tc"].contains(&&*name) || name.contains("test") || name.contains("case");
    (plan.is_size(first.id) && (has_cases || is_named)).then_some(first.id)
}

/// Gives each size another small value, and pairs up neighbouring indices as edges or cells.
pub fn begin(oracle: &mut Oracle, plan: &mut Plan, indices: &BTreeSet<Id>, cases: Option<Id>) {
    let sizes: Vec<Id> = plan.laws.keys().copied().filter(|&id| plan.is_size(id)).collect();
    for (place, &id) in (0..).zip(&sizes) {
        plan.law(id).extent =
            if Some(id) == cases && sizes.len() > 1 { 2 } else { PROBE + 2 * place };
    }
    oracle.ask(plan);
    for site in plan.sites.clone() {
        plan.laws.entry(site.id).or_insert_with(|| first_law(&site, oracle.seen.get(&site.id)));
        let Some(first) = site.before.and_then(|id| find(&plan.sites, id)) else { continue };
        let is_index = |site: &Site| {
            let is_drawn = plan.laws.get(&site.id).is_some_and(|law| law.source == Source::Drawn);
            is_drawn && indices.contains(&site.id) && site.count == site.lines
        };
        if is_index(first) && is_index(&site) && site.count == first.count && site.count > 2 {
            let is_graph = site.high.abs_diff(first.high) <= 1;
            plan.law(site.id).source = if is_graph { Source::Edge } else { Source::Cell }(first.id);
        }
    }
}
