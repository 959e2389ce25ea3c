//! Finds laws that keep the validator's rules, by trying them on a small input.

use std::collections::BTreeSet;

use crate::layout::{first_law, PROBE};
use crate::oracle::Oracle;
use crate::plan::{Frame, Law, Plan, Pool, Shape, Source};
use crate::samples::Seen;
use crate::table::MOST_SYMBOLS;
use crate::tape::values;
use crate::trace::{find, Failure, Kind, Site, Trace};

/// How many seeds must give a legal input before the laws are trusted.
const PASSES: usize = 4;

/// How far an input is from legal: first by how early the validator gave up, then by the number of
/// rules that it broke, and then by how many digits the number of failures has.
fn distance(trace: &Trace) -> (usize, usize, u32) {
    let unread = if trace.is_finished { 0 } else { usize::MAX - trace.sites.len() };
    let rules: BTreeSet<i64> = trace.failures.iter().map(|failure| failure.rule).collect();
    (unread, rules.len(), trace.failures.len().max(1).ilog(4))
}

/// Changes one law at a time, as long as that brings the input nearer to a legal one.
pub fn obey(oracle: &mut Oracle, mut plan: Plan) -> Option<Plan> {
    let mut passes = 0;
    'nearer: loop {
        let trace = oracle.ask(&mut plan);
        let lawless = plan.sites.iter().find(|site| !plan.laws.contains_key(&site.id));
        if let Some(site) = lawless {
            plan.laws.insert(site.id, first_law(site, oracle.seen.get(&site.id)));
            continue;
        }
        // A rule that is checked after a whole list can be mended only by luck.
        let is_last = |at: &Failure| {
            find(&trace.sites, at.site)
                .is_some_and(|site| site.count > 2 && site.count == at.reads.end)
        };
        let is_local = !trace.failures.iter().all(is_last);
        if trace.is_legal() || (is_local && oracle.allows(plan.clone()).is_some()) {
            plan.needs_mending |= !trace.is_legal();
            passes += 1;
            if passes == PASSES {
                return Some(plan);
            }
            oracle.dice = oracle.dice.fork(0);
            continue;
        }
        // The site that was read last before the first failure is the likeliest cause.
        let blamed = trace.failures.first().map(|failure| failure.site);
        let mut suspects: Vec<&Site> =
            trace.sites.iter().filter(|site| site.kind != Kind::End).collect();
        let place = suspects.iter().position(|site| Some(site.id) == blamed);
        suspects[..place.map_or(0, |place| place + 1)].reverse();
        for options in [varied_laws, plain_laws] {
            for site in &suspects {
                let seen = oracle.seen.get(&site.id).cloned().unwrap_or_default();
                let mut best = (distance(&trace), None);
                for law in options(&plan, site, &seen)
                    .into_iter()
                    .filter(|law| *law != plan.laws[&site.id])
                {
                    let mut next = plan.with(site.id, law);
                    let distance = distance(&oracle.ask(&mut next));
                    if distance < best.0 {
                        best = (distance, Some(next));
                    }
                    if distance == (0, 0, 0) {
                        break;
                    }
                }
                if let Some(next) = best.1 {
                    (plan, passes) = (next, 0);
                    continue 'nearer;
                }
            }
        }
        plan.needs_mending = true;
        return oracle.allows(plan);
    }
}

/// The laws that leave a site's values varied.
fn varied_laws(plan: &Plan, site: &Site, seen: &Seen) -> Vec<Law> {
    let law = &plan.laws[&site.id];
    if law.source == Source::Size {
        let sampled = seen.numbers().filter(|&size| size <= 4 * PROBE).max();
        let sizes = [law.extent - 1, law.extent / 2, law.extent * 2].into_iter().chain(sampled);
        return sizes.map(|extent| Law { extent, ..law.clone() }).collect();
    }
    let earlier = plan.sites.iter().take_while(|other| other.id != site.id);
    let earlier: Vec<&Site> = earlier.filter(|other| other.kind != Kind::End).collect();
    let is_list = site.count > plan.lists(site);
    let (mut sources, mut shapes) = (Vec::new(), Vec::new());
    for other in earlier.iter().rev().take(4) {
        match (site.kind, other.kind) {
            (Kind::Word, Kind::Number) => sources.push(Source::Row(other.id)),
            (Kind::Word, _) => sources.push(Source::Among(other.id)),
            (_, Kind::Number) => {
                if is_list && site.before == Some(other.id) && site.count == other.count {
                    sources.extend([Source::Drawn, Source::Edge(other.id), Source::Cell(other.id)]);
                }
                sources.extend([Source::Above(other.id), Source::Below(other.id)]);
                sources.extend((other.count > 1).then_some(Source::Among(other.id)));
            }
            _ => {}
        }
    }
    if is_list || site.kind == Kind::Word {
        shapes.extend([Shape::Rising, Shape::Falling, Shape::Alternating, Shape::Earlier]);
    }
    let mut laws = Vec::new();
    laws.extend(sources.into_iter().map(|source| Law { source, ..law.clone() }));
    laws.extend(pools(site, seen).into_iter().map(|pool| Law { pool, ..law.clone() }));
    let is_row = matches!(law.source, Source::Row(_)) || !values(site, law).symbols().is_empty();
    if site.kind == Kind::Word && !is_row && !seen.tokens.is_empty() {
        laws.push(Law { source: Source::Lookalike { letters: true }, ..law.clone() });
    } else if site.count > site.lines || site.kind == Kind::Word {
        laws.extend(grid_laws(site, law, seen));
    }
    laws.extend(shapes.into_iter().map(|shape| Law { shape, ..law.clone() }));
    laws.extend([PROBE * PROBE, PROBE / 2].map(|extent| Law { extent, ..law.clone() }));
    laws
}

fn pools(site: &Site, seen: &Seen) -> Vec<Pool> {
    let symbols = Vec::from_iter(BTreeSet::from_iter(seen.symbols()));
    let is_small = site.kind == Kind::Word || symbols.len() as u64 <= MOST_SYMBOLS;
    let sampled = (is_small && !symbols.is_empty()).then_some(Pool::Only(symbols));
    (site.kind == Kind::Number).then_some(Pool::Trimmed).into_iter().chain(sampled).collect()
}

/// The laws for a grid with a rule about a few of its cells.
fn grid_laws(site: &Site, law: &Law, seen: &Seen) -> Vec<Law> {
    let mut laws = Vec::new();
    let tables = 0..seen.tables.len().min(2);
    let mut frames: Vec<Frame> = tables
        .clone()
        .take(1)
        .flat_map(|table| [Frame::Corners(table), Frame::Border(table)])
        .collect();
    if site.kind == Kind::Number && site.count == site.lines * site.lines {
        frames.extend([Frame::Hollow, Frame::Symmetric]);
    }
    laws.extend(frames.into_iter().map(|frame| Law { frame, ..law.clone() }));

    // One symbol fills the grid, and the others are as rare as in a sample, or occur once or twice.
    let stated = values(site, law).symbols();
    let sampled = seen.symbols();
    let symbols = if sampled.is_empty() { &stated } else { &sampled };
    for &filler in symbols.iter().take(if stated.is_empty() { 0 } else { 3 }) {
        let rare = || symbols.iter().filter(move |&&symbol| symbol != filler);
        let marked = |marks| Law { pool: Pool::Only(vec![filler]), marks, ..law.clone() };
        for table in &seen.tables[tables.clone()] {
            let count = |symbol| table.iter().flatten().filter(|&cell| cell == symbol).count();
            laws.push(marked(rare().map(|symbol| (*symbol, count(symbol) as i64)).collect()));
        }
        laws.extend([1, 2].map(|count| marked(rare().map(|&symbol| (symbol, count)).collect())));
    }
    let fillers = sampled.iter().take(2).map(|&filler| Pool::Only(vec![filler]));
    for pool in [law.pool.clone(), Pool::Trimmed].into_iter().chain(fillers) {
        let stretched =
            |table| Law { frame: Frame::Stretched(table), pool: pool.clone(), ..law.clone() };
        laws.extend(tables.clone().map(stretched));
    }
    laws
}

/// The laws of last resort, which repeat the samples or one value.
fn plain_laws(plan: &Plan, site: &Site, seen: &Seen) -> Vec<Law> {
    let law = &plan.laws[&site.id];
    if law.source == Source::Size {
        return [9, 4, 3, 2, 1].map(|extent| Law { extent, ..law.clone() }).to_vec();
    }
    let mut sources = vec![Source::Replay];
    if site.kind == Kind::Word {
        let lookalikes = [true, false].map(|letters| Source::Lookalike { letters });
        sources.splice(..0, lookalikes.into_iter().chain([Source::Vocabulary]));
    }
    let sources = sources.into_iter().filter(|_| !seen.tokens.is_empty());
    let sampled = sources.map(|source| Law { source, extent: i64::MAX, ..Law::default() });
    let source = if let Source::Row(_) = law.source { law.source } else { Source::Drawn };
    let mostly = values(site, law).symbols().into_iter().take(3).map(Shape::Mostly);
    let shapes = mostly.chain([Shape::Greatest, Shape::Least]);
    let shaped = shapes.map(|shape| Law { source, shape, ..law.clone() });
    if site.kind == Kind::Word {
        sampled.chain(shaped).collect()
    } else {
        shaped.chain(sampled).collect()
    }
}

/// Lets each rare symbol occur freely if the validator does not count it.
pub fn free_marks(oracle: &mut Oracle, mut plan: Plan) -> Plan {
    for (id, law) in plan.laws.clone() {
        for (symbol, _) in law.marks {
            let mut freed = plan.clone();
            let law = freed.law(id);
            law.marks.retain(|mark| mark.0 != symbol);
            if let Pool::Only(symbols) = &mut law.pool {
                symbols.push(symbol);
            }
            if oracle.ask(&mut freed).is_legal() {
                plan = freed;
            }
        }
    }
    plan
}

/// Applies `change` to every law if the validator allows it, and otherwise to each one that it can.
pub fn adapt(oracle: &mut Oracle, plan: &Plan, change: impl Fn(&Site, &Law) -> Law) -> Plan {
    let laws = plan.sites.iter().filter_map(|site| Some((site, plan.laws.get(&site.id)?)));
    let changes = laws.map(|(site, law)| (site.id, change(site, law)));
    let changes: Vec<_> = changes.filter(|(id, law)| *law != plan.laws[id]).collect();
    let mut all = plan.clone();
    all.laws.extend(changes.clone());
    let mut allows = |mut plan: Plan| {
        let trace =
            if plan.needs_mending { oracle.insist(&mut plan) } else { oracle.ask(&mut plan) };
        trace.is_legal().then_some(plan)
    };
    let together = (changes.len() > 1).then(|| allows(all)).flatten();
    together.unwrap_or_else(|| {
        let step = |plan: Plan, (id, law)| allows(plan.with(id, law)).unwrap_or(plan);
        changes.into_iter().fold(plan.clone(), step)
    })
}
