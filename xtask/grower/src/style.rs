//! The kinds of input that tell solutions apart.

use std::fmt;

use crate::plan::{Law, Plan, Shape, Source};
use crate::tape::values;
use crate::trace::{find, Kind, Site};

/// What a grown input is like, apart from its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Random,
    Greatest,
    Rising,
    Maze,
    ManyCases,
    Least,
    Falling,
    Extremes,
    Open,
    InverseMaze,
    Few,
    Sparse,
}

impl Style {
    /// The most telling first.
    pub(crate) const ALL: [Style; 12] = {
        use Style::*;
        [
            Random,
            Greatest,
            Rising,
            Maze,
            ManyCases,
            Least,
            Falling,
            Extremes,
            Open,
            InverseMaze,
            Few,
            Sparse,
        ]
    };

    /// The law that this style would like a site to have.
    pub(crate) fn law(self, plan: &Plan, site: &Site, law: &Law) -> Law {
        let shaped = |shape| Law { shape, ..law.clone() };
        let is_single = site.kind == Kind::Number && site.count == plan.lists(site);
        match law.source {
            Source::Size | Source::Replay | Source::Lookalike { .. } => law.clone(),
            Source::Edge(_) | Source::Cell(_) | Source::Above(_) | Source::Below(_) => {
                self.second_of_pair(plan, site, law)
            }
            _ if is_single => self.single(plan).map_or(law.clone(), shaped),
            Source::Vocabulary if self == Style::Few => Law { extent: 1, ..shaped(Shape::Rising) },
            _ if self == Style::Few && site.kind == Kind::Number => {
                Law { extent: law.extent.min(9), ..shaped(Shape::Random) }
            }
            _ => self.list(plan, site, law).map_or(law.clone(), shaped),
        }
    }

    /// The shape of a number that stands alone. Without sizes, such numbers are all that grows.
    fn single(self, plan: &Plan) -> Option<Shape> {
        let has_sizes = plan.sites.iter().any(|site| plan.is_size(site.id));
        match self {
            Style::Random | Style::Falling | Style::Few if !has_sizes => Some(Shape::High),
            Style::Random | Style::Greatest | Style::ManyCases => Some(Shape::Greatest),
            Style::Least if has_sizes => Some(Shape::Greatest),
            Style::Rising => Some(Shape::Middle),
            Style::Least | Style::Few => Some(Shape::Least),
            _ => None,
        }
    }

    fn list(self, plan: &Plan, site: &Site, law: &Law) -> Option<Shape> {
        match self {
            Style::Random | Style::ManyCases => None,
            Style::Greatest => Some(Shape::Greatest),
            Style::Least => Some(Shape::Least),
            Style::Rising => Some(Shape::Rising),
            Style::Falling => Some(Shape::Falling),
            Style::Few => Some(Shape::Random),
            Style::Extremes => {
                // The first half of a line is least and the second greatest, for the widest range.
                let is_alike = |other: &&Site| {
                    (other.count, other.kind) == (site.count, Kind::Number) && other.high > 9
                };
                let line = |site| {
                    std::iter::successors(Some(site), |site: &&Site| {
                        find(&plan.sites, site.before?)
                    })
                };
                let place = line(site).filter(is_alike).count();
                let lines =
                    plan.sites.iter().filter(|last| line(last).any(|other| other.id == site.id));
                let width = lines.map(|last| line(last).filter(is_alike).count()).max()?;
                Some(match place {
                    _ if width < 2 || !is_alike(&site) => Shape::Alternating,
                    place if place <= width / 2 => Shape::Least,
                    _ => Shape::Greatest,
                })
            }
            Style::Maze | Style::InverseMaze | Style::Open | Style::Sparse => {
                self.grid(plan, site, law)
            }
        }
    }

    fn grid(self, plan: &Plan, site: &Site, law: &Law) -> Option<Shape> {
        let is_wide = if site.kind == Kind::Word {
            site.greatest > 2 && law.source != Source::Vocabulary
        } else {
            site.count > site.lines
        };
        let symbols = values(site, law).symbols();
        let usual = |usual: &[i64], other: Option<i64>| {
            let mut known = usual.iter().chain(&symbols).copied();
            known.find(|symbol| symbols.contains(symbol) && Some(*symbol) != other)
        };
        let open = usual(&[b'.'.into(), b'0'.into(), 0], None)?;
        let wall = usual(&[b'#'.into(), b'X'.into(), b'*'.into(), -1], Some(open)).unwrap_or(open);
        (is_wide && site.lines > plan.lists(site)).then_some(match self {
            Style::Maze => Shape::Maze { open, wall },
            Style::InverseMaze => Shape::Maze { open: wall, wall: open },
            Style::Open => Shape::Maze { open, wall: open },
            _ => Shape::Mostly(open),
        })
    }

    /// The first list of edges takes the style's form. Later ones are queries, and stay random.
    fn second_of_pair(self, plan: &Plan, site: &Site, law: &Law) -> Law {
        let is_graph = |other: &&Site| {
            matches!(plan.laws.get(&other.id), Some(Law { source: Source::Edge(_), .. }))
        };
        let is_first = plan.sites.iter().find(is_graph).is_some_and(|first| first.id == site.id);
        let drawn = |shape| Law { source: Source::Drawn, shape, ..law.clone() };
        let shape = match self {
            Style::Extremes | Style::Greatest => {
                return drawn(self.list(plan, site, law).unwrap_or_default())
            }
            Style::Few => return drawn(Shape::Random),
            Style::Rising if is_first => Shape::Rising,
            Style::Falling if is_first => Shape::Falling,
            Style::Least if is_first => Shape::Least,
            Style::Random => Shape::Random,
            _ => law.shape,
        };
        Law { shape, ..law.clone() }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Style::Random => "random values",
            Style::Greatest => "the greatest values, or one repeated letter",
            Style::Rising => "rising values, or a path",
            Style::Maze => "one long winding corridor",
            Style::ManyCases => "many test cases",
            Style::Least => "the least values, or a star",
            Style::Falling => "falling values",
            Style::Extremes => "values far apart, or the widest ranges",
            Style::Open => "an open grid",
            Style::InverseMaze => "one long winding corridor of the other symbol",
            Style::Few => "few different values",
            Style::Sparse => "a mostly open grid",
        })
    }
}
