//! `cargo xtask new`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use serde::Deserialize;

use crate::report::{self, say, wrong_call};
use crate::workspace::{Manifest, Workspace};
use crate::{files, fixtures};

const MANIFEST: &str = include_str!("../template/manifest.toml");
const LIBRARY: &str = include_str!("../template/lib.rs");
const MAIN: &str = include_str!("../template/main.rs");
const LOCAL: &str = include_str!("../template/local.rs");

/// Names that Rust, cargo, Windows or the template need for themselves.
const RESERVED: &str =
    "std core alloc test proc_macro gen build deps examples incremental local con prn aux nul";

#[derive(clap::Args)]
pub struct Args {
    /// The crate's name: lowercase letters, digits, `-` and `_`
    name: String,
    /// Take the examples and limits from Competitive Companion's JSON
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Leave out the example's optional tools, as --from does
    #[arg(long)]
    bare: bool,
}

/// A problem as the Competitive Companion browser extension describes it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Statement {
    name: String,
    url: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Example>,
}

#[derive(Deserialize)]
struct Example {
    input: String,
    output: String,
}

pub fn run(Args { name, from, bare }: Args) -> Result<()> {
    let workspace = Workspace::load()?;
    let dirs = ["crates", "fixtures"].map(|dir| workspace.root().join(dir).join(&name));
    check_name(&name, &workspace, &dirs)?;
    let statement =
        from.as_deref().map_or_else(|| Ok(Statement::of_the_template()), Statement::read)?;
    let files = files(&name, &statement, from.is_none() && !bare)?;
    if let Err(error) = write(&dirs, &files, &statement.tests) {
        dirs.iter().for_each(|dir| drop(fs::remove_dir_all(dir)));
        return Err(error);
    }

    let [krate, examples] = dirs.map(|dir| report::path(&dir));
    say!("Created {krate} and {examples}.");
    match from {
        None => {
            say!("It solves a small example. Put your problem in {krate}/src/lib.rs, then run:")
        }
        Some(_) => {
            say!("Its examples fail until you solve the problem in {krate}/src/lib.rs. Then run:")
        }
    }
    say!("    cargo xtask test-all {name}");
    Ok(())
}

fn check_name(name: &str, workspace: &Workspace, dirs: &[PathBuf]) -> Result<()> {
    let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    if !name.starts_with(|letter: char| letter.is_ascii_lowercase())
        || !name.chars().all(is_plain)
        || name.len() > 64
    {
        wrong_call!("{name:?} cannot name a crate: start with a lowercase letter, then use those, digits, `-` and `_`, as in `p2178`");
    }
    let identifier = name.replace('-', "_");
    if syn::parse_str::<syn::Ident>(&identifier).is_err()
        || RESERVED.split(' ').any(|word| word == identifier)
    {
        wrong_call!("`{name}` is a reserved word; choose another name");
    }
    files::check_free(dirs)?;
    if workspace
        .metadata
        .packages
        .iter()
        .any(|package| package.name.replace('-', "_") == identifier)
    {
        wrong_call!(
            "the workspace already has or uses a crate called `{name}`; choose another name"
        );
    }
    Ok(())
}

/// The crate's files. The example's optional tools would misjudge an imported problem, so that
/// gets none.
fn files(
    name: &str,
    statement: &Statement,
    with_tools: bool,
) -> Result<Vec<(&'static str, String)>> {
    let limit = |value: Option<f64>, key: &str, default: u32| {
        let value = value.unwrap_or(default.into());
        ensure!((1.0..=1e7).contains(&value), "{key} is {value}, but must be from 1 to 10000000");
        Ok(value.round())
    };
    let usual = Manifest::default();
    let time = limit(statement.time_limit, "timeLimit", usual.time_limit_ms)?;
    let memory = limit(statement.memory_limit, "memoryLimit", usual.memory_limit_mb)?;
    // Without control characters, a JSON string is a TOML string too.
    let string = |text: &str| serde_json::json!(text.replace(char::is_control, " ")).to_string();
    let url =
        statement.url.iter().map(|url| format!("url = {}\n", string(url))).collect::<String>();
    let manifest = format!(
        "[package]\nname = \"{name}\"\ndescription = {}\n{MANIFEST}\n[package.metadata.judge]\n{url}time-limit-ms = {time}\nmemory-limit-mb = {memory}\n",
        string(&statement.name)
    );

    let rename = |template: &str| template.replace("template_crate", &name.replace('-', "_"));
    let mut files = vec![("Cargo.toml", manifest), ("src/lib.rs", rename(LIBRARY))];
    if with_tools {
        files.extend([("src/main.rs", rename(MAIN)), ("src/local.rs", rename(LOCAL))]);
    } else {
        let bare =
            MAIN.replace("mod local;\n\n", "").replace("local::add_tools(problem)", "problem");
        files.push(("src/main.rs", rename(&bare)));
    }
    Ok(files)
}

fn write(
    [krate, examples]: &[PathBuf; 2],
    files: &[(&str, String)],
    tests: &[Example],
) -> Result<()> {
    for dir in [&krate.join("src"), examples] {
        files::create_dir(dir)?;
    }
    for (name, text) in files {
        fs::write(krate.join(name), text).with_context(|| format!("cannot write {name}"))?;
    }
    let mut numbered = (1..).zip(tests);
    numbered.try_for_each(|(number, test)| {
        fixtures::save(examples, &format!("example-{number}"), &test.input, &test.output)
    })
}

impl Statement {
    fn read(path: &Path) -> Result<Self> {
        let parsed = serde_json::from_str(&files::read_text(path)?);
        parsed.with_context(|| {
            format!("{} is not a problem from Competitive Companion", path.display())
        })
    }

    fn of_the_template() -> Self {
        let example =
            |input: &str, output: &str| Example { input: input.into(), output: output.into() };
        Self {
            name: "Minutes until a fire stops spreading".into(),
            url: None,
            time_limit: None,
            memory_limit: None,
            tests: vec![example("2 4\n*.#.\n....\n", "5\n"), example("1 3\n*#.\n", "0\n")],
        }
    }
}
