//! Shrinks inputs of many formats, with closures for the validator and the wrong solution.

use itertools::{iproduct, Itertools};

use super::shrink;

/// Reads an input as strictly as testlib does: single blanks, and a newline after every line.
struct Validator<'a>(&'a str);

impl<'a> Validator<'a> {
    fn line(&mut self) -> Option<&'a str> {
        let (line, rest) = self.0.split_once('\n')?;
        self.0 = rest;
        Some(line)
    }

    fn list(&mut self, count: usize) -> Option<Vec<usize>> {
        let numbers: Option<Vec<usize>> = self.line()?.split(' ').map(|n| n.parse().ok()).collect();
        numbers.filter(|numbers| numbers.len() == count)
    }

    fn numbers<const N: usize>(&mut self) -> Option<[usize; N]> {
        self.list(N)?.try_into().ok()
    }

    fn grid(&mut self, rows: usize, columns: usize) -> Option<Vec<Vec<usize>>> {
        (0..rows).map(|_| self.list(columns)).collect()
    }

    fn picture(&mut self, rows: usize, columns: usize) -> Option<Vec<&'a str>> {
        (0..rows).map(|_| self.line().filter(|row| row.len() == columns)).collect()
    }
}

/// The last input that the shrinker got accepted, and how many it offered.
fn shrunk(input: &str, still_fails: impl Fn(&str) -> bool) -> (String, usize) {
    assert!(still_fails(input), "the test's own input must be legal and fail");
    let mut smallest = input.to_string();
    let mut offers = 0;
    shrink(
        input,
        || false,
        |text| {
            offers += 1;
            let accepted = still_fails(text);
            if accepted {
                smallest = text.into();
            }
            Ok(accepted)
        },
    )
    .unwrap();
    (smallest, offers)
}

/// Shrinks an input whose lines are written with ` / ` between them. `fails` reads all of a legal
/// input and says whether the solution fails on it; for an illegal one it returns `None`.
fn smallest(input: &str, fails: impl Fn(&mut Validator) -> Option<bool>) -> String {
    let (text, _) = shrunk(&(input.replace(" / ", "\n") + "\n"), |text| {
        let mut validator = Validator(text);
        fails(&mut validator) == Some(true) && validator.0.is_empty()
    });
    text.lines().join(" / ")
}

/// Whether two cells of land touch at a corner only, which a search along sides misses.
fn has_diagonal(grid: &[Vec<usize>]) -> bool {
    grid.iter().tuple_windows().any(|(upper, lower)| {
        let mut squares = upper.windows(2).zip(lower.windows(2));
        squares.any(|square| matches!(square, ([0, 1], [1, 0]) | ([1, 0], [0, 1])))
    })
}

fn island_case(input: &mut Validator) -> Option<bool> {
    let [columns, rows] = input.numbers()?;
    (rows > 0).then_some(has_diagonal(&input.grid(rows, columns)?))
}

const ISLANDS: &str = "2 2 / 1 1 / 0 1 / 5 4 / 1 0 0 0 0 / 1 0 0 1 1 / 1 0 1 0 1 / 1 0 0 0 1 / \
                       1 1 / 0 / 3 2 / 1 1 1 / 1 0 1";

#[test]
fn cases_before_an_end_marker_shrink_to_the_one_that_fails() {
    let result = smallest(&format!("{ISLANDS} / 0 0"), |input| {
        let mut fails = false;
        while !input.0.starts_with("0 0\n") {
            fails |= island_case(input)?;
        }
        input.line().map(|_| fails)
    });
    assert_eq!(result, "2 2 / 0 1 / 1 0 / 0 0");
}

#[test]
fn cases_after_a_count_shrink_to_the_one_that_fails() {
    let result = smallest(&format!("4 / {ISLANDS}"), |input| {
        let [count] = input.numbers()?;
        (0..count).try_fold(false, |fails, _| Some(fails | island_case(input)?))
    });
    assert_eq!(result, "1 / 2 2 / 0 1 / 1 0");
}

#[test]
fn cases_up_to_the_end_of_input_shrink_to_the_one_that_fails() {
    let result = smallest(ISLANDS, |input| {
        let mut fails = false;
        while !input.0.is_empty() {
            fails |= island_case(input)?;
        }
        Some(fails)
    });
    assert_eq!(result, "2 2 / 0 1 / 1 0");
}

#[test]
fn a_fault_that_needs_two_cases_keeps_two_and_shrinks_both() {
    let input = "4 / 1 3 / ... / 2 3 / .#. / ... / 1 2 / .. / 3 4 / .... / ..*. / ....";
    let result = smallest(input, |input| {
        let [count] = input.numbers()?;
        let mut wall_is_left_over = false;
        let mut fails = false;
        for _ in 0..count {
            let [rows, columns] = input.numbers()?;
            let cells = input.picture(rows, columns)?.concat();
            fails |= wall_is_left_over && cells.contains('*');
            wall_is_left_over |= cells.contains('#');
        }
        Some(fails)
    });
    assert_eq!(result, "2 / 1 1 / # / 1 1 / *");
}

#[test]
fn a_layered_grid_loses_layers_rows_and_columns() {
    let input = "3 2 4 / 0 1 0 / 0 0 0 / 1 0 0 / 0 0 2 / 0 1 0 / 1 0 2 / 0 0 0 / 1 1 0";
    let result = smallest(input, |input| {
        let [columns, rows, layers] = input.numbers()?;
        let cells = input.grid(layers * rows, columns)?.concat();
        let above = cells.iter().skip(rows * columns);
        Some(cells.iter().zip(above).any(|pair| pair == (&2, &2)))
    });
    assert_eq!(result, "1 1 2 / 2 / 2");
}

#[test]
fn blank_lines_after_layers_stay() {
    let input = "1 1 2 / .. /  / 3 2 3 / ... / .#. /  / ... / ..S /  / #.. / ..E /  / 0 0 0";
    let result = smallest(input, |input| {
        let mut fails = false;
        loop {
            let [layers, rows, columns] = input.numbers()?;
            if layers == 0 {
                return Some(fails);
            }
            let mut layer_of_start = None;
            for layer in 0..layers {
                let cells = input.picture(rows, columns)?.concat();
                input.line().filter(|line| line.is_empty())?;
                fails |= layer_of_start.is_some() && cells.contains('E');
                layer_of_start = layer_of_start.or(cells.contains('S').then_some(layer));
            }
        }
    });
    assert_eq!(result, "2 1 1 / S /  / E /  / 0 0 0");
}

#[test]
fn a_list_shrinks_on_one_line_on_many_and_beside_its_count() {
    let fails = |list: &[usize]| list.iter().tuple_windows().any(|(a, b)| *b >= 70 && a > b);
    let on_one_line = smallest("6 / 5 12 907 333 4 18", |input| {
        let [count] = input.numbers()?;
        Some(fails(&input.list(count)?))
    });
    assert_eq!(on_one_line, "2 / 71 70");
    let on_many = smallest("6 / 5 / 12 / 907 / 333 / 4 / 18", |input| {
        let [count] = input.numbers()?;
        Some(fails(&input.grid(count, 1)?.concat()))
    });
    assert_eq!(on_many, "2 / 71 / 70");
    let beside = smallest("6 5 12 907 333 4 18", |input| {
        let count: usize = input.0.split(' ').next()?.parse().ok()?;
        Some(fails(&input.list(count + 1)?[1..]))
    });
    assert_eq!(beside, "2 71 70");
}

#[test]
fn two_lists_with_one_count_lose_the_same_items() {
    let result = smallest("5 / 1 2 3 4 5 / 9 8 3 7 6", |input| {
        let [count] = input.numbers()?;
        let lists = input.grid(2, count)?;
        Some(lists[0].iter().zip(&lists[1]).any(|pair| pair == (&3, &3)))
    });
    assert_eq!(result, "1 / 3 / 3");
}

#[test]
fn queries_follow_the_cell_that_they_point_at() {
    let input = "4 5 / ..... / .#... / ...*. / ..... / 3 / 1 1 / 3 4 / 4 5";
    let result = smallest(input, |input| {
        let [rows, columns] = input.numbers()?;
        let picture = input.picture(rows, columns)?;
        let [count] = input.numbers()?;
        input.grid(count, 2)?.iter().try_fold(false, |fails, query| {
            let row = picture.get(query[0].checked_sub(1)?)?;
            Some(fails | (row.chars().nth(query[1].checked_sub(1)?)? == '*'))
        })
    });
    assert_eq!(result, "1 1 / * / 1 / 1 1");
}

#[test]
fn points_that_touch_move_to_the_corner_together() {
    let result = smallest("40 50 4 / 3 7 / 31 44 / 20 20 / 32 45", |input| {
        let [rows, columns, count] = input.numbers()?;
        let points = input.grid(count, 2)?;
        let is_inside = points.iter().all(|point| point[0] < rows && point[1] < columns);
        let mut pairs = iproduct!(&points, &points);
        is_inside.then(|| pairs.any(|(a, b)| a[0] + 1 == b[0] && a[1] + 1 == b[1]))
    });
    assert_eq!(result, "2 2 2 / 0 0 / 1 1");
}

#[test]
fn a_width_and_a_coordinate_on_the_edge_are_lowered_together() {
    let result = smallest("90 2 / 5 / 90", |input| {
        let [width @ (3..), count] = input.numbers()? else { return None };
        let points = input.grid(count, 1)?.concat();
        Some(points.iter().max() == Some(&width))
    });
    assert_eq!(result, "3 1 / 3");
}

#[test]
fn a_header_may_take_several_lines() {
    let result = smallest("25 / 3 / 4 / 0 0 0 0 / 0 1 0 1 / 0 0 1 1", |input| {
        let [jumps] = input.numbers()?;
        let [rows] = input.numbers()?;
        let [columns] = input.numbers()?;
        Some(has_diagonal(&input.grid(rows, columns)?) && jumps >= 7)
    });
    assert_eq!(result, "7 / 2 / 2 / 1 0 / 0 1");
}

#[test]
fn strings_lose_characters_and_words() {
    let has = |part: &'static str| move |input: &mut Validator| Some(input.line()?.contains(part));
    assert_eq!(smallest("(()())((())())", has("(((")), "(((");
    assert_eq!(smallest("the quick brown fox", has("k b")), "k b");
    assert_eq!(smallest("곰팡이와토마토", has("이와")), "이와");
}

#[test]
fn commands_of_different_lengths_are_a_list() {
    let result = smallest("5 / push 10 / top / push 25 / pop / size", |input| {
        let [count] = input.numbers()?;
        let lines: Vec<&str> = (0..count).map(|_| input.line()).collect::<Option<_>>()?;
        Some(lines.contains(&"pop"))
    });
    assert_eq!(result, "1 / pop");
}

#[test]
fn numbers_go_to_the_least_that_fails() {
    let number = |text: &str| text.trim().parse::<i64>().ok();
    assert_eq!(shrunk("987654321\n", |text| number(text) > Some(46_340)).0, "46341\n");
    let is_low = |text: &str| number(text).is_some_and(|value| value < -128);
    assert_eq!(shrunk("-9223372036854775808\n", is_low).0, "-129\n");
}

#[test]
fn it_finds_out_which_number_counts_what() {
    let result = smallest("4 4 / 1234 / 5678 / 9123 / 4597", |input| {
        let [columns, rows] = input.numbers()?;
        Some(input.picture(rows, columns)?.iter().any(|row| row.contains("67")))
    });
    assert_eq!(result, "2 1 / 67");
}

#[test]
fn a_cell_and_a_length_that_depend_on_each_other_shrink_together() {
    let result = smallest("1 4 / 4000", |input| {
        let [1, columns] = input.numbers()? else { return None };
        Some(input.picture(1, columns)?[0].starts_with(&columns.to_string()))
    });
    assert_eq!(result, "1 1 / 1");
}

#[test]
fn a_square_stays_square_and_its_cells_get_simple() {
    let result = smallest("3 3 / 5 -1 5 / 4 4 4 / 3 3 22", |input| {
        let [side @ (2..), _] = input.numbers()? else { return None };
        let rows: Vec<&str> = (0..side).map(|_| input.line()).collect::<Option<_>>()?;
        let is_square = rows.iter().all(|row| row.split(' ').count() == side);
        is_square.then(|| rows.iter().any(|row| row.contains("22")))
    });
    assert_eq!(result, "2 0 / 22 0 / 0 0");
}

#[test]
fn the_layout_stays_as_it_was_saved() {
    let fails = |text: &str| {
        let words = text.trim_start_matches('\u{feff}').split_whitespace();
        let numbers: Vec<usize> = words.map(|word| word.parse().unwrap()).collect();
        matches!(numbers[..], [rows, columns, ref cells @ ..]
            if rows * columns == cells.len() && cells.ends_with(&[7, 8]) && columns > 1)
    };
    let saved = "\u{feff}2 3 \r\n\r\n1\t2\t3 \r\n\r\n4\t7\t8";
    assert_eq!(shrunk(saved, fails).0, "\u{feff}1 2 \r\n\r\n7\t8");
}

#[test]
fn a_large_grid_takes_few_runs() {
    let mut rows = vec![".".repeat(1000); 1000];
    rows[617].replace_range(402..404, "#*");
    let (result, offers) = shrunk(&format!("1000 1000\n{}\n", rows.join("\n")), |text| {
        let mut input = Validator(text);
        let picture = input.numbers().and_then(|[rows, columns]| input.picture(rows, columns));
        input.0.is_empty() && picture.is_some() && text.contains("#*")
    });
    assert_eq!(result, "1 2\n#*\n");
    assert!(offers < 150, "{offers} runs");
}

#[test]
fn a_fault_that_needs_a_long_way_ends_in_a_thin_grid() {
    let result =
        smallest(&format!("40 40{}", format!(" / {}", ".".repeat(40)).repeat(40)), |input| {
            let [rows, columns] = input.numbers()?;
            input.picture(rows, columns).map(|_| rows + columns > 30)
        });
    assert_eq!(result, format!("1 30 / {}", ".".repeat(30)));
}

#[test]
fn a_grid_that_no_cut_helps_is_tried_as_one_row() {
    let result = smallest("3 3 / #.. / ... / ..#", |input| {
        let [rows, columns] = input.numbers()?;
        let cells = input.picture(rows, columns)?.concat();
        let is_marked = cells.starts_with('#') && cells.ends_with('#');
        Some(is_marked && rows + columns >= 6)
    });
    assert_eq!(result, "1 5 / #...#");
}

#[test]
fn any_text_shrinks_to_an_end_whatever_is_accepted() {
    let extreme = "9223372036854775807 -9223372036854775808\n9223372036854775807 1\n";
    for input in ["", "\n\n", "0", "1\n1\n1\n1\n", "2 2\né.\n.é\n", "3\n1 2\n\nx\n", extreme] {
        for modulus in 1..=3 {
            let (result, _) = shrunk(input, |text| text.len() % modulus == input.len() % modulus);
            assert!(result.len() <= input.len(), "{input:?} grew to {result:?}");
        }
    }
}

#[test]
fn the_deadline_and_an_error_stop_the_search() {
    let input = "3\n1 2 3\n";
    shrink(input, || true, |_| panic!("offered after the deadline")).unwrap();
    let error = shrink(input, || false, |_| anyhow::bail!("the validator crashed")).unwrap_err();
    assert_eq!(error.to_string(), "the validator crashed");
}
