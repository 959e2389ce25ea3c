//! One problem's measurements as a table: times, then ratios, then memory.

use std::time::Duration;

use itertools::Itertools;
use judge::show::MIB;

use super::measure::{Contestant, Cost, Role};
use crate::report;

/// Two lines of heading, a cell for each input, one for the mean and one for the slowest input.
type Column = Vec<String>;

/// `rows` holds each input's name and the contestants' costs. The freestanding bundle has a table
/// of its own, below the other.
pub fn render(problem: &str, contestants: &[Contestant], rows: &[(String, Vec<Cost>)]) -> String {
    let with_roles = |roles: &[Role]| {
        contestants.iter().positions(|one| roles.contains(&one.role)).collect_vec()
    };
    let groups = [
        with_roles(&[Role::Bundle, Role::Rival, Role::Floor]),
        with_roles(&[Role::Freestanding, Role::Bare]),
    ];
    let tables = groups.iter().filter(|group| !group.is_empty());
    tables.map(|group| table(problem, contestants, group, rows)).join("\n\n")
}

/// The table of the contestants at these indices, each compared with the first of them.
fn table(
    problem: &str,
    contestants: &[Contestant],
    group: &[usize],
    rows: &[(String, Vec<Cost>)],
) -> String {
    let column =
        |top: &str, unit: &str, cell: &dyn Fn(&[Cost]) -> String, ends: [String; 2]| -> Column {
            let cells = rows.iter().map(|(_, costs)| cell(costs));
            [top.into(), unit.into()].into_iter().chain(cells).chain(ends).collect()
        };
    let names = rows.iter().map(|(name, _)| name.as_str());
    // A judge reports a solution's slowest case.
    let slowest = |index: usize| {
        rows.iter().map(move |(_, costs)| costs[index].time).max().unwrap_or_default()
    };
    let ours = rows.iter().max_by_key(|(_, costs)| costs[group[0]].time);
    let last = format!("slowest ({})", ours.map_or("", |(name, _)| name));
    let names = [problem, ""].into_iter().chain(names).chain(["geometric mean", &last]);
    let mut columns: Vec<Column> = vec![names.map(String::from).collect()];

    for &index in group {
        let in_ms = |time: Duration| format!("{:.2}", time.as_secs_f64() * 1e3);
        let time = |costs: &[Cost]| in_ms(costs[index].time);
        columns.push(column(
            &contestants[index].name,
            "ms",
            &time,
            [String::new(), in_ms(slowest(index))],
        ));
    }
    for &index in &group[1..] {
        // A rival is slower than ours, and a floor faster, so that ratios are mostly above 1.
        let is_rival = contestants[index].role == Role::Rival;
        let (over, under) = if is_rival { (index, group[0]) } else { (group[0], index) };
        let ratio = |costs: &[Cost]| costs[over].time.div_duration_f64(costs[under].time);
        let logarithms: f64 = rows.iter().map(|(_, costs)| ratio(costs).ln()).sum();
        let mean = format!("{:.2}", (logarithms / rows.len() as f64).exp());
        let divisor = format!("÷ {}", contestants[under].name);
        columns.push(column(
            &contestants[over].name,
            &divisor,
            &|costs| format!("{:.2}", ratio(costs)),
            [mean, format!("{:.2}", slowest(over).div_duration_f64(slowest(under)))],
        ));
    }
    for &index in group {
        let in_mib = |bytes: u64| format!("{:.2}", bytes as f64 / MIB as f64);
        let memory = |costs: &[Cost]| costs[index].memory.map_or("?".into(), in_mib);
        columns.push(column(&contestants[index].name, "MiB", &memory, Default::default()));
    }

    let line = |row: usize| columns.iter().map(|column| column[row].clone()).collect();
    report::table((0..columns[0].len()).map(line).collect(), |column| column > 0)
}
