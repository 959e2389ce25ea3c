//! Reads an ICPC or Kattis problem package, in the version `legacy` or `2025-09`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::Deserialize;
use yaml_serde::Value;

use super::metadata::{read_yaml, unknown_time_limit, UNKNOWN_TIME_LIMIT};
use super::{
    pairs, Code, Comparison, ExitCode, Helper, Problem, RightSolution, Stored, TimeRule, Validator,
};
use crate::language::{Family, Language, StatedLimits};
use crate::show::{self, MIB};
use crate::{files, wrong_call};

pub const DESCRIPTION: &str = "problem.yaml";
/// In MiB. The specification calls it typical.
const USUAL_MEMORY: u32 = 2048;
const LEGAL_INPUT: ExitCode = ExitCode::LegalIf(42);

/// `problem.yaml`
#[derive(Default, Deserialize)]
#[serde(default)]
struct ProblemKeys {
    problem_format_version: Option<String>,
    r#type: Value,
    validation: Value,
    validator_flags: Value,
    limits: Option<LimitKeys>,
    constants: Option<BTreeMap<String, Value>>,
}

#[derive(Default, Deserialize)]
struct LimitKeys {
    memory: Option<u32>,
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<BTreeMap<String, f64>>,
}

/// The settings of a group of tests, or of one test. A key that is missing is inherited.
#[derive(Clone, Default, Deserialize)]
struct GroupKeys {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Value>,
    args: Option<Value>,
    grading: Option<Value>,
}

pub fn read(dir: &Path) -> Result<Problem> {
    let description: ProblemKeys = read_yaml(&dir.join(DESCRIPTION))?;
    let is_legacy = match description.problem_format_version.as_deref() {
        None | Some("legacy" | "legacy-icpc") => true,
        Some("2025-09" | "2023-07" | "2023-07-draft") => false,
        Some(other) => return refuse(dir, &format!("the format version {other:?}")),
    };
    let (kinds, validation) = (words(&description.r#type), words(&description.validation));
    let is_usual = |word: &&String| ["pass-fail", "default", "custom"].contains(&word.as_str());
    if let Some(kind) = kinds.iter().chain(&validation).find(|word| !is_usual(word)) {
        return refuse(dir, &format!("the type {kind:?}"));
    }
    if dir.join("include").is_dir() {
        return refuse(dir, "code to include in every solution");
    }

    let mut problem = Problem { comparison: Comparison::Tokens(None), ..Problem::default() };
    problem.prefers_pypy = which::which("pypy3").is_ok();
    let constants = description.constants.unwrap_or_default().into_keys().collect_vec();
    let program = |path: &PathBuf| program(dir, path, &constants);

    let checkers = if is_legacy {
        entries(&dir.join("output_validators"))?
    } else {
        vec![dir.join("output_validator")]
    };
    let checkers = checkers.into_iter().filter(|path| path.exists()).collect_vec();
    if if is_legacy { validation.iter().any(|word| word == "custom") } else { !checkers.is_empty() }
    {
        problem.comparison = Comparison::IcpcChecker;
        problem.checkers = match checkers.iter().map(program).try_collect() {
            _ if checkers.is_empty() => {
                return refuse(dir, "custom validation without its output validator")
            }
            Ok(checkers) => checkers,
            Err(cause) => return refuse(dir, &format!("an output validator that {cause}")),
        };
    }
    for path in entries(&dir.join("submissions").join("accepted"))? {
        match program(&path) {
            Ok(mut helper) => {
                if let Code::File { path, language, .. } = &mut helper.code {
                    *language = problem.language_of(path).unwrap_or(language);
                }
                problem.right_solutions.push(RightSolution::trusted(helper))
            }
            Err(_) => problem.foreign_solutions.push(show::path(&path)),
        }
    }
    // The quickest give the answers, and they are the likeliest to be in a dialect that we know.
    problem.right_solutions.sort_by_key(|right| matches!(right.helper.code, Code::File { language, .. } if language.starts_slowly()));

    set_limits(&mut problem, dir, description.limits.unwrap_or_default(), is_legacy)?;

    let flags = |settings: &GroupKeys| {
        [words(&description.validator_flags), args_for(&settings.output_validator_args, "")]
            .concat()
    };
    add_tests(&mut problem, dir, &flags)?;
    let secret = settings_of(dir, Path::new("data/secret"))?;
    problem.checker_flags = flags(&secret);
    let validators =
        [entries(&dir.join("input_validators"))?, entries(&dir.join("input_format_validators"))?];
    let validator = |path: &PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let args = args_for(&secret.input_validator_args, &name);
        Some(Validator { helper: program(path).ok()?, args, verdict: LEGAL_INPUT })
    };
    // If one of them cannot run, no input is known to be legal.
    problem.validators =
        validators.iter().flatten().map(validator).collect::<Option<_>>().unwrap_or_default();
    Ok(problem)
}

fn refuse<T>(dir: &Path, feature: &str) -> Result<T> {
    wrong_call!(
        "{} is a problem package with {feature}, which cannot be judged here",
        show::path(dir)
    )
}

fn set_limits(problem: &mut Problem, dir: &Path, limits: LimitKeys, is_legacy: bool) -> Result<()> {
    let seconds = |count: f64| {
        let time =
            Duration::try_from_secs_f64(count).ok().filter(|_| (0.001..=3600.0).contains(&count));
        time.with_context(|| {
            format!("{} has the time {count}, and not 0.001 to 3600 seconds", show::path(dir))
        })
    };
    let memory = u64::from(limits.memory.unwrap_or(USUAL_MEMORY)) * MIB;
    problem.limits = StatedLimits { memory, are_exact: true, ..StatedLimits::default() };

    // Kattis and DOMjudge keep the limit of a legacy package in this file.
    let file = dir.join(".timelimit");
    let in_file = file.exists().then(|| files::read_text(&file)).transpose()?;
    let in_file = in_file.map(|text| text.trim().parse::<f64>()).transpose();
    match limits.time_limit.or(in_file.with_context(|| format!("in {}", show::path(&file)))?) {
        Some(count) => problem.limits.time = seconds(count)?,
        None if !problem.solves() => {
            problem.limits.time = UNKNOWN_TIME_LIMIT;
            problem.warnings.push(unknown_time_limit(
                "the package has no time limit, and no accepted submission to derive one from",
            ));
        }
        None => {
            let stated =
                limits.time_multipliers.and_then(|all| all.get("ac_to_time_limit").copied());
            let multiplier =
                stated.or(limits.time_multiplier).unwrap_or(if is_legacy { 5.0 } else { 2.0 });
            let step = seconds(limits.time_resolution.unwrap_or(1.0))?;
            problem.time_rule = Some(TimeRule { multiplier: multiplier.clamp(1.0, 1000.0), step });
        }
    }
    Ok(())
}

fn add_tests(
    problem: &mut Problem,
    dir: &Path,
    flags: &dyn Fn(&GroupKeys) -> Vec<String>,
) -> Result<()> {
    for group in ["data/sample", "data/secret"].into_iter().filter(|group| dir.join(group).exists())
    {
        let paths = pairs::files_below(dir, group, usize::MAX)?;
        if paths.iter().any(|path| path.contains(".files/")) {
            return refuse(dir, "files for a solution to read");
        }
        for path in paths.iter().filter(|path| path.to_lowercase().ends_with(".in")) {
            let name = &path[..path.len() - ".in".len()];
            let settings = settings_of(dir, Path::new(name))?;
            if settings.args.iter().any(|args| !words(args).is_empty()) {
                return refuse(dir, "arguments for the solution");
            }
            if settings.grading.iter().any(|grading| grading == "custom") {
                return refuse(dir, "a grader of its own");
            }
            let mut answers =
                ["ans", "ANS"].into_iter().map(|ending| dir.join(format!("{name}.{ending}")));
            problem.is_complete |= group == "data/secret";
            problem.stored.push(Stored {
                label: format!("the test {}", show::escape(&name["data/".len()..])),
                input: Some(dir.join(path)),
                answer: answers.find(|answer| answer.exists()),
                checker_flags: Some(flags(&settings)),
                skipped: None,
            });
        }
    }
    Ok(())
}

/// The settings of a test or a group, such as `data/secret/large/1`, with those that it inherits.
fn settings_of(dir: &Path, name: &Path) -> Result<GroupKeys> {
    let groups = name.ancestors().take_while(|group| group.starts_with("data"));
    let of_groups =
        groups.flat_map(|group| [group.join("test_group.yaml"), group.join("testdata.yaml")]);
    let mut all = GroupKeys::default();
    for file in std::iter::once(name.with_added_extension("yaml")).chain(of_groups) {
        let more: GroupKeys = read_yaml(&dir.join(file))?;
        all.output_validator_args = all.output_validator_args.or(more.output_validator_args);
        all.input_validator_args = all.input_validator_args.or(more.input_validator_args);
        all.args = all.args.or(more.args);
        all.grading = all.grading.or(more.grading);
    }
    Ok(all)
}

/// The arguments for the program of this name, where a map gives each its own.
fn args_for(args: &Option<Value>, name: &str) -> Vec<String> {
    match args {
        Some(map @ Value::Mapping(_)) if name.is_empty() || map["name"] == name => {
            words(&map["flags"])
        }
        Some(map @ Value::Mapping(_)) => words(&map[name]),
        args => args.iter().flat_map(words).collect(),
    }
}

/// The format writes a list as a sequence, or as one text with spaces.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(String::from).collect(),
        Value::Number(number) => vec![number.to_string()],
        Value::Sequence(items) => {
            let word =
                |item: &Value| item.as_str().map_or_else(|| words(item), |text| vec![text.into()]);
            items.iter().flat_map(word).collect()
        }
        _ => Vec::new(),
    }
}

/// The files and folders in a folder that may be missing.
fn entries(dir: &Path) -> Result<Vec<PathBuf>> {
    if !dir.is_dir() {
        return Ok(Vec::new());
    }
    let paths: Vec<PathBuf> = fs_err::read_dir(dir)?.map_ok(|entry| entry.path()).try_collect()?;
    let is_kept = |path: &PathBuf| {
        !files::is_clutter(&path.file_name().unwrap_or_default().to_string_lossy())
    };
    Ok(paths.into_iter().filter(is_kept).sorted().collect())
}

/// The program that a file or a folder is, or what keeps it from being built.
fn program(dir: &Path, path: &Path, constants: &[String]) -> Result<Helper, &'static str> {
    if path.join("build").is_file() || path.join("run").is_file() {
        return Err("has a script to build or run it");
    }
    let mut sources =
        if path.is_dir() { entries(path).unwrap_or_default() } else { vec![path.into()] };
    sources.retain(|source| Language::by_ending(source).is_some());
    sources.sort_by_key(|source| {
        !source.file_stem().is_some_and(|stem| stem == "__main__" || stem == "main")
    });
    let (main, others) = sources.split_first().ok_or("is in an unknown language")?;
    let language = Language::of_file(main).ok_or("is in an unknown language")?;
    let text = files::read_text(main).unwrap_or_default();
    if text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2")) {
        return Err("is in Python 2");
    }
    if constants.iter().any(|name| text.contains(&format!("{{{{{name}"))) {
        return Err("uses the package's constants");
    }
    // Python finds its own modules.
    let more_sources = if language.family == Family::Python { Vec::new() } else { others.to_vec() };
    let name = show::path(path.strip_prefix(dir).unwrap_or(path));
    Ok(Helper { name, code: Code::File { path: main.clone(), language, more_sources } })
}
