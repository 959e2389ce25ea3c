//! A plan says how to choose at each site, at any size and for any seed.

use std::collections::BTreeMap;

use crate::pattern;
use crate::samples::{Samples, Seen};
use crate::trace::{find, Id, Kind, Script, Site};

/// Rules are learnt on inputs of about this size: cheap to run, yet seldom legal by luck.
pub const PROBE: i64 = 20;

/// Stands for the number of rounds in an input that runs to its end or to a marker.
pub const ROUNDS: Id = -2;

#[derive(Clone, Default)]
pub struct Plan {
    pub laws: BTreeMap<Id, Law>,
    /// How an input ends that does not say its length. The law of [`ROUNDS`] says when.
    pub ending: Option<Script>,
    /// What the validator asked for when the plan last ran.
    pub sites: Vec<Site>,
    pub bytes: usize,
    /// Whether the laws alone break a rule now and then.
    pub needs_mending: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Law {
    pub source: Source,
    pub shape: Shape,
    pub pool: Pool,
    pub frame: Frame,
    /// The value of a size, the length of a word, or how far from zero other numbers may go.
    pub extent: i64,
    /// Symbols that occur only so many times, such as the start of a maze.
    pub marks: Vec<(i64, i64)>,
}

/// Where a site's choices come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Source {
    /// From the pool, or spelled by the pattern.
    #[default]
    Drawn,
    /// A number that says how much input follows, or how far other numbers go.
    Size,
    /// A word whose length is the value of that size.
    Row(Id),
    /// Whole tokens of the samples, or the alternatives of the pattern.
    Vocabulary,
    /// The longest token of the samples, with other digits and other letters of the same case.
    Lookalike,
    /// The tokens of the samples in their order, over and over.
    Replay,
    /// Some of that site's choices, as a query names one of the names.
    Among(Id),
    /// More than that site's number.
    Above(Id),
    /// Less than that site's number.
    Below(Id),
    /// With that site, the edges of a connected graph with no edge twice.
    Edge(Id),
    /// With that site, cells of a grid with no cell twice.
    Cell(Id),
}

/// How the values lie in a list or a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    /// Random, and distinct if the pool is large enough.
    #[default]
    Shuffled,
    Random,
    Least,
    Middle,
    /// Random among the greatest values.
    High,
    Greatest,
    Rising,
    Falling,
    Alternating,
    /// Each row is random, and reads the same backwards.
    Palindrome,
    /// Each is at most its place in the list, as the parents in a tree are.
    Earlier,
    /// Of edges: a path, whose first two edges then come again and again.
    Parallel,
    /// This value, with others here and there.
    Mostly(i64),
    /// One corridor that winds through all rows, with each other symbol once.
    Maze {
        open: i64,
        wall: i64,
    },
}

/// The numbers or characters to choose from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Pool {
    #[default]
    Stated,
    /// Without the least number, which often means something else. Of a word, only digits but 0.
    Trimmed,
    Only(Vec<i64>),
}

/// The cells of a list or grid that are not free. The index is that of a table in the samples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Frame {
    #[default]
    None,
    /// The first and the last cell are the table's.
    Corners(usize),
    /// The border is the table's first cell.
    Border(usize),
    /// The whole table, stretched by new rows and columns before its last ones.
    Stretched(usize),
    /// The diagonal is zero.
    Hollow,
    /// The diagonal is zero, and the two halves are equal.
    Symmetric,
}

impl Pool {
    pub fn only(mut symbols: Vec<i64>) -> Pool {
        symbols.sort_unstable();
        Pool::Only(symbols)
    }
}

impl Law {
    pub fn of(source: Source) -> Law {
        Law { source, extent: i64::MAX, ..Law::default() }
    }

    /// The law to try first at a site.
    fn first(site: &Site, seen: &Seen) -> Law {
        let law = Law::of(Source::Drawn);
        match pattern::body(&pattern::parse(&site.pattern)) {
            _ if site.kind != Kind::Word => law,
            None => Law::of(Source::Vocabulary),
            Some((_, body)) => {
                let symbols =
                    Some(seen.symbols()).filter(|symbols| body.is_vague && !symbols.is_empty());
                let size = seen.lengths.last().filter(|_| body.least < body.most);
                let source = size.map_or(Source::Drawn, |&size| Source::Row(size));
                Law { source, pool: symbols.map_or(Pool::Stated, Pool::only), extent: PROBE, ..law }
            }
        }
    }
}

impl Plan {
    /// Takes note of what the validator asked for, and gives each new site a law.
    pub fn meet(&mut self, sites: &[Site], samples: &Samples) {
        let unread = self.sites.iter().filter(|old| find(sites, old.id).is_none());
        self.sites = sites.iter().chain(unread).cloned().collect();
        for site in sites {
            self.laws.entry(site.id).or_insert_with(|| Law::first(site, samples.at(site.id)));
        }
    }

    pub fn law(&mut self, id: Id) -> &mut Law {
        self.laws.entry(id).or_default()
    }

    pub fn with(&self, id: Id, law: Law) -> Plan {
        let mut plan = self.clone();
        plan.laws.insert(id, law);
        plan
    }

    pub fn with_extent(&self, ids: &[Id], extent: i64) -> Plan {
        let mut plan = self.clone();
        ids.iter().for_each(|&id| plan.law(id).extent = extent);
        plan
    }

    pub fn is_size(&self, id: Id) -> bool {
        self.laws.get(&id).is_some_and(|law| law.source == Source::Size)
    }

    /// How many lists a site reads: one for each read of the last size before it.
    pub fn lists(&self, site: &Site) -> usize {
        let earlier = self.sites.iter().take_while(|other| other.id != site.id);
        let sizes = earlier.filter(|other| self.is_size(other.id) && other.count <= site.count);
        sizes.last().map_or(1, |size| size.count)
    }
}
