//! The kinds of input that tell solutions apart.

use std::fmt;

use crate::oracle::Oracle;
use crate::plan::{Law, Plan, Shape, Source};
use crate::tape::values;
use crate::trace::{Id, Kind, Site};
use Style::*;

/// What a grown input is like, apart from its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Random,
    Greatest,
    Rising,
    Maze,
    ManyCases,
    Extremes,
    Falling,
    Least,
    Open,
    InverseMaze,
    Few,
    Palindrome,
    Parallel,
}

/// Each style in a learner's words, the most telling first.
pub const STYLES: [(Style, &str); 13] = [
    (Random, "random values"),
    (Greatest, "the greatest values, or one repeated letter"),
    (Rising, "rising values, or a path"),
    (Maze, "one long winding corridor"),
    (ManyCases, "many test cases"),
    (Extremes, "values far apart, or the widest ranges"),
    (Falling, "falling values"),
    (Least, "the least values, or a star"),
    (Open, "an open grid"),
    (InverseMaze, "one long winding corridor of the other symbol"),
    (Few, "few different values"),
    (Palindrome, "palindromes"),
    (Parallel, "many edges between the same vertices"),
];

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(STYLES[*self as usize].1)
    }
}

impl Style {
    /// The plan with this style at the given sites.
    pub(crate) fn apply(self, plan: &Plan, ids: &[Id]) -> Plan {
        let sites = plan.sites.iter().filter(|site| ids.contains(&site.id));
        let mut styled = plan.clone();
        styled.laws.extend(sites.filter_map(|site| Some((site.id, self.law(plan, site)?))));
        styled
    }

    /// The sites where the validator allows this style, and a small input that has it there.
    pub(crate) fn allowed_sites(self, oracle: &mut Oracle, plan: &Plan) -> (Vec<Id>, Vec<u8>) {
        // A word beside other fields may be a key, and validators often forget to check that.
        let is_key = |site: &Site| {
            let is_followed = plan.sites.iter().any(|next| next.before == Some(site.id));
            site.kind == Kind::Word && is_followed && oracle.samples.at(site.id).never_repeats()
        };
        let sites = plan.sites.iter().filter(|site| site.kind != Kind::End && !is_key(site));
        let ids = sites.map(|site| site.id);
        let ids: Vec<Id> = ids.filter(|&id| self.apply(plan, &[id]).laws != plan.laws).collect();
        let mut attempt = |ids: Vec<Id>| {
            let run = if plan.needs_mending { Oracle::insist } else { Oracle::ask };
            let trace = run(oracle, &mut self.apply(plan, &ids));
            trace.is_legal().then_some((ids, trace.input))
        };
        let together = (ids.len() > 1).then(|| attempt(ids.clone())).flatten();
        let add = |best: (Vec<Id>, _), id| attempt([&best.0[..], &[id]].concat()).unwrap_or(best);
        together.unwrap_or_else(|| ids.into_iter().fold(Default::default(), add))
    }

    /// The law that this style would like a site to have, if it has a wish.
    fn law(self, plan: &Plan, site: &Site) -> Option<Law> {
        let law = plan.laws[&site.id].clone();
        let is_single = site.kind == Kind::Number && site.count == plan.lists(site);
        let is_graph = graph(plan).is_some_and(|graph| graph.id == site.id);
        let (source, shape) = match (law.source, self) {
            (Source::Size | Source::Replay | Source::Lookalike, _) => return None,
            (_, Parallel) if is_graph => (law.source, Shape::Parallel),
            (_, Parallel) if is_single => (Source::Drawn, Rising.single(plan, site)?),
            // Each edge is cheaper than the one before, so each improves a distance.
            (_, Parallel) if site.before == Some(graph(plan)?.id) => (law.source, Shape::Falling),
            (_, Parallel) => return None,
            (Source::Vocabulary, Few) => {
                return Some(Law { extent: 1, shape: Shape::Rising, ..law })
            }
            (Source::Edge(_), Greatest) if is_graph => (law.source, Shape::Random),
            (Source::Edge(_), Random) => (law.source, Shape::Random),
            (Source::Edge(_), Rising | Falling | Least) if is_graph => {
                (law.source, self.list(plan, site)?)
            }
            (Source::Edge(_) | Source::Cell(_), Rising | Least) => return None,
            (Source::Row(_) | Source::Among(_) | Source::Vocabulary, _) => {
                (law.source, self.list(plan, site)?)
            }
            _ if is_single => (Source::Drawn, self.single(plan, site)?),
            _ => (Source::Drawn, self.list(plan, site)?),
        };
        let is_narrow = self == Few && site.kind == Kind::Number && !is_single;
        Some(Law {
            source,
            shape,
            extent: if is_narrow { law.extent.min(9) } else { law.extent },
            ..law
        })
    }

    /// The shape of a number that stands alone. Without sizes, such numbers are all that grows.
    fn single(self, plan: &Plan, site: &Site) -> Option<Shape> {
        let has_sizes = plan.sites.iter().any(|site| plan.is_size(site.id));
        let is_vertex = graph(plan).is_some_and(|graph| graph.high == site.high);
        Some(match self {
            // All of a graph can be reached from its first vertex, and the last is farthest from it.
            Greatest | Rising | Least if is_vertex && is_start(plan, site) == Some(false) => {
                Shape::Greatest
            }
            Greatest | Rising | Least if is_vertex => Shape::Least,
            Random | Falling | Few if !has_sizes => Shape::High,
            Least if has_sizes => Shape::Greatest,
            Random | Greatest | ManyCases => Shape::Greatest,
            Rising => Shape::Middle,
            Least | Few => Shape::Least,
            Extremes if is_start(plan, site)? => Shape::Least,
            Extremes => Shape::Greatest,
            _ => return None,
        })
    }

    fn list(self, plan: &Plan, site: &Site) -> Option<Shape> {
        Some(match (self, is_start(plan, site)) {
            (Greatest, _) | (Extremes, Some(false)) => Shape::Greatest,
            (Least, _) | (Extremes, Some(true)) => Shape::Least,
            // Rising has two columns that agree, so Falling has two that disagree.
            (Rising, _) | (Falling, Some(true)) => Shape::Rising,
            (Falling, _) => Shape::Falling,
            (Extremes, None) => Shape::Alternating,
            (Few, _) => Shape::Random,
            (Palindrome, _) if is_text(plan, site) => Shape::Palindrome,
            (Maze | InverseMaze | Open, _) => self.maze(plan, site)?,
            _ => return None,
        })
    }

    fn maze(self, plan: &Plan, site: &Site) -> Option<Shape> {
        let symbols = values(site, &plan.laws[&site.id]).symbols();
        let choose = |usual: &[i64], taken: Option<i64>| {
            let mut choices = usual.iter().chain(&symbols).copied();
            choices.find(|symbol| symbols.contains(symbol) && Some(*symbol) != taken)
        };
        let open = choose(&[b'.'.into(), b'0'.into(), 0], None)?;
        let wall = choose(&[b'#'.into(), b'X'.into(), b'*'.into(), -1], Some(open)).unwrap_or(open);
        let is_wide = site.count > site.lines || (site.kind == Kind::Word && site.greatest > 2);
        let is_grid = is_wide && site.lines > plan.lists(site) && !is_text(plan, site);
        is_grid.then_some(match self {
            Maze => Shape::Maze { open, wall },
            InverseMaze => Shape::Maze { open: wall, wall: open },
            _ => Shape::Maze { open, wall: open },
        })
    }
}

/// The first list of edges. A later one holds queries, which must not follow the graph.
pub(crate) fn graph(plan: &Plan) -> Option<&Site> {
    plan.sites.iter().find(|site| matches!(plan.laws[&site.id].source, Source::Edge(_)))
}

/// Whether a site reads words whose length is their own affair, unlike the rows of a grid.
fn is_text(plan: &Plan, site: &Site) -> bool {
    let (least, most) = crate::pattern::lengths(&site.pattern);
    let is_row =
        matches!(plan.laws[&site.id].source, Source::Row(_)) && site.count > plan.lists(site);
    least < most && !is_row
}

/// Whether a number is in the first half of several that are alike, as the start of a range is.
fn is_start(plan: &Plan, site: &Site) -> Option<bool> {
    let key = |site: &Site| (site.kind, site.count, site.lines, site.high, plan.is_size(site.id));
    let alike: Vec<_> = plan.sites.iter().filter(|other| key(other) == key(site)).collect();
    let mut lines = alike.chunk_by(|a, b| b.before == Some(a.id) || a.count <= 2);
    let alike = lines.find(|line| line.iter().any(|other| other.id == site.id))?;
    let place = alike.iter().position(|other| other.id == site.id)?;
    (site.kind == Kind::Number && alike.len() > 1).then_some(place < alike.len() / 2)
}
