//! `cargo xtask bundle`: writes each problem as one file that plain rustc accepts.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bundler::Edition;
pub use bundler::Form;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::report::{self, say, wrong_call};
use crate::workspace::{ProblemCrate, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problems to bundle [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print the source of one problem, and nothing else
    #[arg(long)]
    stdout: bool,
    /// Write a bundle that starts without a loader or libc, for x86-64 Linux
    #[arg(long)]
    freestanding: bool,
    /// Bundle the plain solution, src/plain.rs
    #[arg(long, conflicts_with = "freestanding")]
    plain: bool,
    #[command(flatten)]
    compiler: Compiler,
}

/// The judge's compiler, which a bundle is checked with.
#[derive(clap::Args, Default)]
pub struct Compiler {
    /// The compiler for bundles [default: rustc]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// The edition that the judge compiles bundles in [default: 2021]
    #[arg(long, value_name = "YEAR", value_parser = editions())]
    edition: Option<Edition>,
}

fn editions() -> impl TypedValueParser<Value = Edition> {
    let edition = |year: String| if year == "2021" { Edition::E2021 } else { Edition::E2024 };
    PossibleValuesParser::new(["2021", "2024"]).map(edition)
}

impl Compiler {
    /// What `rustc -vV` prints. It fails if `--rustc` names something else.
    pub fn version(&self) -> Result<String> {
        self.for_bundler().version()
    }

    fn for_bundler(&self) -> bundler::Compiler {
        let usual = bundler::Compiler::default();
        bundler::Compiler {
            rustc: self.rustc.clone().unwrap_or(usual.rustc),
            edition: self.edition.unwrap_or(usual.edition),
        }
    }
}

pub struct Bundle {
    pub path: PathBuf,
    text: String,
    pub executable: PathBuf,
    pub source_map: bundler::SourceMap,
}

pub fn run(args: Args) -> Result<bool> {
    let workspace = Workspace::load(&args.problems)?;
    let problems = workspace.problems(&args.problems)?;
    if args.stdout && problems.len() != 1 {
        wrong_call!("--stdout prints one bundle, so name one problem");
    }
    args.compiler.version()?;
    let form = match args {
        Args { freestanding: true, .. } => Form::Freestanding,
        Args { plain: true, .. } => Form::Plain,
        _ => Form::Portable,
    };
    let make = |problem| make(&workspace, problem, &args.compiler, form);
    let mut all_made = true;
    for batch in problems.chunks(std::thread::available_parallelism().map_or(1, usize::from)) {
        std::thread::scope(|scope| {
            let jobs: Vec<_> =
                batch.iter().map(|&problem| scope.spawn(move || make(problem))).collect();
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
///
/// If the problem or the platform can have no freestanding bundle, the error for that form
/// `is::<bundler::NotFreestanding>()`.
pub fn make(
    workspace: &Workspace,
    problem: ProblemCrate,
    compiler: &Compiler,
    form: Form,
) -> Result<Bundle> {
    let name = match form {
        Form::Portable => problem.name.to_string(),
        Form::Plain => format!("{}-plain", problem.name),
        Form::Freestanding => format!("{}-freestanding", problem.name),
    };
    let attempt = || -> Result<Bundle> {
        let manifest = problem.package.manifest_path.as_std_path();
        let program = bundler::Program { manifest, binary: &problem.binary.name };
        let executable = workspace
            .output_dir("bundles/build")?
            .join(name.clone() + std::env::consts::EXE_SUFFIX);
        let bundle = bundler::bundle(program, form, &compiler.for_bundler(), &executable)?;
        let path = workspace.output_dir("bundles")?.join(format!("{name}.rs"));
        judge::files::replace(&path, &bundle.text)?;
        for warning in bundle.warnings {
            report::warn(format!("{name}: {warning}"));
        }
        Ok(Bundle { path, text: bundle.text, executable, source_map: bundle.source_map })
    };
    let bundle = attempt().with_context(|| format!("cannot bundle {}", problem.name))?;
    if bundle.text.len() > bundler::SIZE_LIMIT {
        let size = size(&bundle.text);
        report::warn(format!("{name}'s bundle is {size}, and many judges stop at 64 KiB"));
    }
    Ok(bundle)
}

fn size(text: &str) -> String {
    format!("{:.1} KiB", text.len() as f64 / 1024.0)
}
