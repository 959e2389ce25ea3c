//! One problem's measurements as a table.

use itertools::Itertools;

use super::{Contestant, Cost, Role};
use crate::report::{BOLD, MIB};

/// Two lines of heading, a cell for each input, and a last one for the mean.
type Column = Vec<String>;

/// `rows` holds each input's name and the contestants' costs, the bundle's first.
pub fn render(problem: &str, contestants: &[Contestant], rows: &[(String, Vec<Cost>)]) -> String {
    let column =
        |top: &str, name: &str, cell: &dyn Fn(&[Cost]) -> String, last: String| -> Column {
            [top.into(), name.into()]
                .into_iter()
                .chain(rows.iter().map(|row| cell(&row.1)))
                .chain([last])
                .collect()
        };
    let (mut times, mut ratios, mut memories) = (Vec::new(), Vec::new(), Vec::new());
    for (index, Contestant { name, role, .. }) in contestants.iter().enumerate() {
        let time = |costs: &[Cost]| format!("{:.2}", costs[index].time.as_secs_f64() * 1e3);
        let memory = |costs: &[Cost]| {
            costs[index]
                .memory
                .map_or("?".into(), |bytes| format!("{:.2}", bytes as f64 / MIB as f64))
        };
        times.push(column(name, "ms", &time, String::new()));
        memories.push(column(name, "MiB", &memory, String::new()));

        let (over, under) = match role {
            Role::Bundle => continue,
            Role::Rival => (index, 0),
            Role::Floor => (0, index),
        };
        let ratio = |costs: &[Cost]| costs[over].time.div_duration_f64(costs[under].time);
        let mean =
            (rows.iter().map(|row| ratio(&row.1).ln()).sum::<f64>() / rows.len() as f64).exp();
        let divisor = format!("÷ {}", contestants[under].name);
        ratios.push(column(
            &contestants[over].name,
            &divisor,
            &|costs| format!("{:.2}", ratio(costs)),
            format!("{mean:.2}"),
        ));
    }

    let names = [problem, ""]
        .into_iter()
        .chain(rows.iter().map(|row| row.0.as_str()))
        .chain(["geometric mean"]);
    let name_width = names.clone().map(|name| name.chars().count()).max().unwrap_or(0);
    let line = |(row, name): (usize, &str)| {
        let cell = |column: &Column| {
            let width = column.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
            format!("{:>width$}", column[row])
        };
        let groups = [&times, &ratios, &memories].map(|group| group.iter().map(cell).join("  "));
        let line = format!("{name:name_width$}  {}", groups.join("    "));
        if row == 0 {
            format!("{BOLD}{line}{BOLD:#}")
        } else {
            line.trim_end().into()
        }
    };
    names.enumerate().map(line).join("\n")
}
