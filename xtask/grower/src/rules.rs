//! Finds laws that keep the validator's rules, by trying them on a small input.

use std::collections::BTreeSet;

use crate::oracle::Oracle;
use crate::plan::{Frame, Law, Plan, Pool, Shape, Source, PROBE};
use crate::samples::Seen;
use crate::tape::values;
use crate::trace::{find, Failure, Kind, Site, Trace};

/// How many seeds must give a legal input before the laws are trusted.
const PASSES: usize = 4;
/// A number that may be greater than this is no vertex of a graph.
const MOST_VERTICES: i64 = 1_000_000;

/// Changes one law at a time, as long as that brings the input nearer to a legal one.
pub fn obey(oracle: &mut Oracle, mut plan: Plan) -> Option<Plan> {
    let (mut passes, first) = (0, plan.clone());
    while passes < PASSES {
        let trace = oracle.ask(&mut plan);
        // A rule that is checked after a whole list can be mended only by luck.
        let is_local = |failure: &Failure| {
            find(&trace.sites, failure.site)
                .is_some_and(|site| site.count <= 2 || failure.reads.end < site.count)
        };
        let is_mended =
            trace.failures.iter().any(is_local) && oracle.allows(plan.clone()).is_some();
        plan.needs_mending |= is_mended;
        if trace.is_legal() || is_mended {
            (passes, oracle.dice) = (passes + 1, oracle.dice.fork(0));
        } else if let Some(nearer) = improve(oracle, &plan, &trace) {
            (passes, plan) = (0, nearer);
        } else {
            break;
        }
    }
    if passes < PASSES {
        return last_resort(oracle.refill(), plan, first);
    }
    Some(free_marks(oracle.refill(), plan))
}

/// Mends the best plan, or else makes all numbers small and takes all words from the samples,
/// since several sites may be wrong in a way that no single change helps.
fn last_resort(oracle: &mut Oracle, best: Plan, mut tame: Plan) -> Option<Plan> {
    for Site { id, kind, .. } in tame.sites.clone() {
        let law = tame.law(id);
        match (kind, law.source) {
            (Kind::Word, Source::Drawn) => *law = Law::of(Source::Vocabulary),
            (Kind::Number, Source::Drawn) => law.extent = PROBE / 2,
            _ => {}
        }
    }
    [best, tame].into_iter().find_map(|plan| oracle.allows(Plan { needs_mending: true, ..plan }))
}

/// How far an input is from legal: first by how early the validator gave up, then by the number of
/// rules that it broke, and then roughly by the number of failures.
fn distance(trace: &Trace) -> (usize, usize, u32) {
    let unread = if trace.is_finished { 0 } else { usize::MAX - trace.sites.len() };
    let rules: BTreeSet<i64> = trace.failures.iter().map(|failure| failure.rule).collect();
    (unread, rules.len(), trace.failures.len().max(1).ilog(4))
}

/// The plan with the best other law at the first site where one helps.
fn improve(oracle: &mut Oracle, plan: &Plan, trace: &Trace) -> Option<Plan> {
    // The site that was read last before the first failure is the likeliest cause.
    let blamed = trace.failures.first().map(|failure| failure.site);
    let mut suspects: Vec<_> = trace.sites.iter().filter(|site| site.kind != Kind::End).collect();
    let place = suspects.iter().position(|site| Some(site.id) == blamed);
    suspects[..place.map_or(0, |place| place + 1)].reverse();
    let lists = [varied_laws, plain_laws].into_iter();
    lists.flat_map(|list| suspects.iter().map(move |site| (list, site))).find_map(|(list, site)| {
        let mut best = (distance(trace), None);
        for law in list(plan, site, oracle.samples.at(site.id)) {
            if best.0 > (0, 0, 0) && law != plan.laws[&site.id] {
                let mut next = plan.with(site.id, law);
                let distance = distance(&oracle.ask(&mut next));
                best = if distance < best.0 { (distance, Some(next)) } else { best };
            }
        }
        best.1
    })
}

/// The laws that leave a site's values varied.
fn varied_laws(plan: &Plan, site: &Site, seen: &Seen) -> Vec<Law> {
    let law = &plan.laws[&site.id];
    let sized = |extent| Law { extent, ..law.clone() };
    if law.source == Source::Size {
        let sampled = seen.symbols().into_iter().filter(|&size| size <= 4 * PROBE).max();
        let sizes = [law.extent - 1, law.extent / 2, law.extent * 2].into_iter().chain(sampled);
        return sizes.map(sized).collect();
    }
    let mut sources = Vec::new();
    let earlier: Vec<_> = plan.sites.iter().take_while(|other| other.id != site.id).collect();
    for &&Site { id, kind, count, .. } in earlier.iter().rev().take(4) {
        let is_pair = site.before == Some(id) && site.count == count;
        let are_numbers = site.kind == Kind::Number && kind == Kind::Number;
        if are_numbers && is_pair && count > 2 && site.high <= MOST_VERTICES {
            sources.extend([Source::Drawn, Source::Edge(id), Source::Cell(id)]);
        }
        if are_numbers && (is_pair || (count <= 2 && site.count == site.lines)) {
            sources.extend([Source::Above(id), Source::Below(id)]);
        }
        sources.extend((site.kind == kind && count > 2).then_some(Source::Among(id)));
        sources.extend((site.kind == Kind::Word && plan.is_size(id)).then_some(Source::Row(id)));
    }
    let is_row = matches!(law.source, Source::Row(_)) || !values(site, law).symbols().is_empty();
    let is_grid = if site.kind == Kind::Word { is_row } else { site.count > site.lines };
    if site.kind == Kind::Word && !is_grid && site.count > 2 && !seen.tokens.is_empty() {
        sources.extend([Source::Lookalike, Source::Vocabulary]);
    }
    let mut laws: Vec<Law> =
        sources.into_iter().map(|source| Law { source, ..law.clone() }).collect();
    let sampled = Some(seen.symbols()).filter(|symbols| (1..100).contains(&symbols.len()));
    let pools = [Pool::Trimmed].into_iter().chain(sampled.map(Pool::only));
    laws.extend(pools.map(|pool| Law { pool, ..law.clone() }));
    let place = laws.len();
    let shapes = [Shape::Rising, Shape::Falling, Shape::Alternating, Shape::Earlier];
    laws.extend(shapes.map(|shape| Law { shape, ..law.clone() }));
    // One row is more likely to have a rule about its order than about a few cells.
    let place = if site.lines > plan.lists(site) { place } else { laws.len() };
    laws.splice(place..place, if is_grid { grid_laws(site, law, seen) } else { Vec::new() });
    laws.extend([PROBE * PROBE, PROBE / 2].map(sized));
    laws
}

/// The laws for a grid with a rule about a few of its cells.
fn grid_laws(site: &Site, law: &Law, seen: &Seen) -> Vec<Law> {
    // A sample must fit into the small input, and the first is often a made-up example.
    let fits = |at: &usize| seen.tables[*at].len().max(seen.tables[*at][0].len()) <= PROBE as usize;
    let tables: Vec<usize> = (0..seen.tables.len()).rev().filter(fits).take(3).collect();
    let edges =
        tables.iter().take(1).flat_map(|&table| [Frame::Corners(table), Frame::Border(table)]);
    let diagonals =
        [Frame::Hollow, Frame::Symmetric].into_iter().filter(|_| site.count == site.lines.pow(2));
    let mut laws: Vec<Law> =
        edges.chain(diagonals).map(|frame| Law { frame, ..law.clone() }).collect();

    // One symbol fills the grid, and the others occur once, twice, or as often as in a sample.
    let stated = values(site, &Law { pool: Pool::Stated, ..law.clone() }).symbols();
    let symbols = Some(seen.symbols()).filter(|symbols| !symbols.is_empty()).unwrap_or(stated);
    for &filler in symbols.iter().take(if symbols.len() <= 12 { 2 } else { 0 }) {
        let marked = |count: &dyn Fn(&i64) -> usize| {
            let rare = symbols.iter().filter(|&&symbol| symbol != filler);
            let marks = rare.map(|symbol| (*symbol, count(symbol) as i64)).collect();
            Law { pool: Pool::Only(vec![filler]), marks, ..law.clone() }
        };
        laws.extend([marked(&|_| 1), marked(&|_| 2)]);
        for table in tables.iter().map(|&at| &seen.tables[at]) {
            laws.push(marked(&|symbol| {
                table.iter().flatten().filter(|&cell| cell == symbol).count()
            }));
        }
    }
    let fillers = symbols.iter().take(2).map(|&filler| Pool::Only(vec![filler]));
    for pool in [Pool::Trimmed, law.pool.clone()].into_iter().chain(fillers) {
        let law = Law { pool, marks: Vec::new(), ..law.clone() };
        laws.extend(
            tables.iter().map(|&table| Law { frame: Frame::Stretched(table), ..law.clone() }),
        );
    }
    laws
}

/// The laws of last resort, which repeat the samples or one value.
fn plain_laws(plan: &Plan, site: &Site, seen: &Seen) -> Vec<Law> {
    let law = &plan.laws[&site.id];
    if law.source == Source::Size {
        return [9, 4, 3, 2, 1].map(|extent| Law { extent, ..law.clone() }).to_vec();
    }
    let source = if let Source::Row(_) = law.source { law.source } else { Source::Drawn };
    let mostly = values(site, law).symbols().into_iter().take(3).map(Shape::Mostly);
    let shapes = mostly.chain([Shape::Greatest, Shape::Least]);
    let mut laws: Vec<Law> = shapes.map(|shape| Law { source, shape, ..law.clone() }).collect();

    if !seen.tokens.is_empty() {
        laws.extend((site.kind == Kind::Word).then(|| Law::of(Source::Vocabulary)));
        laws.push(Law::of(Source::Replay));
    }
    laws
}

/// Lets each rare symbol occur freely if the validator does not count it.
fn free_marks(oracle: &mut Oracle, mut plan: Plan) -> Plan {
    for (id, Law { marks, .. }) in plan.laws.clone() {
        for (symbol, _) in marks {
            let mut law = plan.laws[&id].clone();
            law.marks.retain(|mark| mark.0 != symbol);
            if let Pool::Only(symbols) = &mut law.pool {
                symbols.push(symbol);
            }
            let freed = plan.with(id, law);
            let passes = |_| {
                oracle.dice = oracle.dice.fork(0);
                oracle.ask(&mut freed.clone()).is_legal()
            };
            plan = if (0..PASSES).all(passes) { freed } else { plan };
        }
    }
    plan
}
