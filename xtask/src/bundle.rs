//! `cargo xtask bundle`
//!
//! Every pass edits text at places that a parser finds, so comments survive.
//!
//! | For each | Pass | What it does |
//! |---|---|---|
//! | file | [`cfg`] | settles features and drops tests |
//! | | [`include`] | pastes `include_str!` and its kin |
//! | | [`modules`] | pastes the files of `mod` items |
//! | crate | [`derive`] | writes out what thiserror would |
//! | | [`docs`] | drops examples and crate-wide settings |
//! | | [`paths`] | makes paths work from inside a module |
//! | | [`macros`] | keeps exported macros reachable |
//! | bundle | [`link`] | joins the crates that are reached, using [`prune`] |
//! | | [`refuse`] | names what cannot be inlined |
//! | | [`compile`] | formats the result and proves that it builds |

mod cfg;
mod compile;
mod crates;
mod derive;
mod docs;
mod imports;
mod include;
mod link;
mod macros;
mod modules;
mod paths;
mod prune;
mod refuse;
mod source;
mod syntax;
mod tokens;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::files;
use crate::report::{self, say, wrong_call};
use crate::runner::Program;
use crate::workspace::{Problem, Workspace};
pub use compile::Compiler;

/// Many judges take no longer source.
const USUAL_LIMIT: usize = 64 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// The problems to bundle [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print the source of one problem, and nothing else
    #[arg(long)]
    stdout: bool,
    #[command(flatten)]
    compiler: Compiler,
}

pub struct Bundle {
    path: PathBuf,
    text: String,
    pub program: Program,
}

pub fn run(args: Args) -> Result<bool> {
    let workspace = Workspace::load()?;
    let problems = workspace.problems(&args.problems)?;
    if args.stdout && problems.len() != 1 {
        wrong_call!("--stdout prints one bundle, so name one problem");
    }
    args.compiler.version()?;
    let (workspace, compiler) = (&workspace, &args.compiler);
    let mut all_made = true;
    for batch in problems.chunks(std::thread::available_parallelism().map_or(1, usize::from)) {
        std::thread::scope(|scope| {
            let jobs: Vec<_> = batch
                .iter()
                .map(|&problem| scope.spawn(move || make(workspace, problem, compiler)))
                .collect();
            for job in jobs {
                match job.join().expect("bundling does not panic") {
                    Ok(bundle) if args.stdout => {
                        drop(std::io::stdout().write_all(bundle.text.as_bytes()))
                    }
                    Ok(bundle) => say!("{}  {}", report::path(&bundle.path), size(&bundle.text)),
                    Err(error) => {
                        report::error(&error);
                        all_made = false;
                    }
                }
            }
        });
    }
    Ok(all_made)
}

/// Writes and compiles a problem's bundle. A failure leaves the earlier bundle in place.
pub fn make(workspace: &Workspace, problem: Problem, compiler: &Compiler) -> Result<Bundle> {
    let attempt = || -> Result<Bundle> {
        let mut crates = crates::of(workspace, problem)?;
        let source = link::link(&mut crates)?;
        refuse::leftovers(&source, &crates)?;
        let text = compile::format(&source.text, workspace.root());
        let program = compiler.build(
            &text,
            &source,
            &workspace.output_dir("bundles/build")?,
            problem.name,
        )?;
        let path = workspace.output_dir("bundles")?.join(format!("{}.rs", problem.name));
        files::replace(&path, &text)?;
        Ok(Bundle { path, text, program })
    };
    let bundle = attempt().with_context(|| format!("cannot bundle {}", problem.name))?;
    if bundle.text.len() > USUAL_LIMIT {
        report::warn(format!(
            "{}'s bundle is {}, and many judges stop at 64 KiB",
            problem.name,
            size(&bundle.text)
        ));
    }
    Ok(bundle)
}

fn size(text: &str) -> String {
    format!("{:.1} KiB", text.len() as f64 / 1024.0)
}
