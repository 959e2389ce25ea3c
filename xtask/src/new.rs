//! `cargo xtask new`: writes a problem's crate and fixtures from the template.

mod name;
mod statement;

use std::path::PathBuf;

use anyhow::Result;
use fs_err as fs;
use judge::problem::fixtures;

use crate::report::{self, say};
use crate::workspace::Workspace;
use statement::{Example, Statement};

const MANIFEST: &str = include_str!("../template/manifest.toml");
const LIBRARY: &str = include_str!("../template/lib.rs");
const MAIN: &str = include_str!("../template/main.rs");
const LOCAL: &str = include_str!("../template/local.rs");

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

pub fn run(Args { name, from, bare }: Args) -> Result<()> {
    let workspace = Workspace::load(&[])?;
    let dirs = ["crates", "fixtures"].map(|dir| workspace.root().join(dir).join(&name));
    name::check(&name, &workspace, &dirs)?;
    let statement =
        from.as_deref().map_or_else(|| Ok(Statement::of_the_template()), Statement::read)?;
    let files = files(&name, &statement, from.is_none() && !bare)?;
    if let Err(error) = write(&dirs, &files, &statement.tests) {
        dirs.iter().for_each(|dir| drop(fs::remove_dir_all(dir)));
        return Err(error);
    }

    let [krate, examples] = dirs.map(|dir| report::path(&dir));
    say!("Created {krate} and {examples}.");
    if from.is_none() {
        say!("It solves a small example. Put your problem in {krate}/src/lib.rs, then run:");
    } else {
        statement.warnings().into_iter().for_each(report::warn);
        if statement.tests.is_empty() {
            say!("The problem came without a case. Put yours in {examples}, as NAME.in and NAME.out.");
            say!("Solve the problem in {krate}/src/lib.rs. Then run:");
        } else {
            say!("Its examples fail until you solve the problem in {krate}/src/lib.rs. Then run:");
        }
    }
    say!("    cargo xtask test-all {name}");
    Ok(())
}

/// The crate's files. The example's optional tools would misjudge an imported problem, so that
/// gets none.
fn files(
    name: &str,
    statement: &Statement,
    with_tools: bool,
) -> Result<Vec<(&'static str, String)>> {
    let (time, memory) = statement.limits()?;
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
        fs::create_dir_all(dir)?;
    }
    for (name, text) in files {
        fs::write(krate.join(name), text)?;
    }
    let mut numbered = (1..).zip(tests);
    numbered.try_for_each(|(number, test)| {
        fixtures::save(
            examples,
            &format!("example-{number}"),
            test.input.as_bytes(),
            test.output.as_bytes(),
        )
    })
}
