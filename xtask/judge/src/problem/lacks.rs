//! Says what a problem has, what it lacks, and which option would supply that.

use anyhow::Result;
use itertools::Itertools;

use super::Problem;
use crate::error::problem_fault;
use crate::{show, wrong_call};

impl Problem {
    /// Refuses a problem that has no answers, or no inputs unless the user gives one.
    pub fn check_usable(&self, input_is_given: bool) -> Result<()> {
        let stored = self.stored.iter().map(|stored| &stored.answer);
        let has_answers =
            stored.chain(self.fixed.iter().map(|fixed| &fixed.answer)).flatten().count() > 0;
        let makers = self.stored.len() + self.generators.len() + self.fixed.len();
        let has_inputs = makers > 0 || self.validates() || input_is_given;

        let mut lacks = Vec::new();
        let mut help = String::new();
        if !has_answers && !self.solves() {
            lacks.push("no answers");
            help += "\nhelp: --against FILE takes them from a friend's solution or a brute force, \
                and an example is enough too, such as 1.in with 1.out";
        }
        if !has_inputs {
            lacks.push("no inputs");
            help += "\nhelp: --generator FILE makes random ones, and --input FILE gives one";
        }
        let (name, contents) = (&self.name, self.contents());
        match self.foreign_solutions.first() {
            _ if lacks.is_empty() => Ok(()),
            Some(foreign) if !self.solves() => problem_fault!(
                "{name} has {contents}, but its right solution {foreign} is in a language that \
                 cannot be built here{help}"
            ),
            _ => wrong_call!("{name} has {contents}, but {}{help}", lacks.join(" and ")),
        }
    }

    /// What it has, in words.
    fn contents(&self) -> String {
        let parts = [
            (self.stored.len(), "stored input"),
            (self.right_solutions.len(), "right solution"),
            (self.generators.len() + self.fixed.len(), "generator"),
            (self.validators.len(), "validator"),
            (self.checkers.len(), "checker"),
        ];
        let present = parts.iter().filter(|(number, _)| *number > 0);
        let contents = present.map(|&(number, noun)| show::count(number, noun)).join(", ");
        Some(contents)
            .filter(|text| !text.is_empty())
            .unwrap_or("no file that the judge knows".into())
    }
}
