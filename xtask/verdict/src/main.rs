//! `cargo xtask judge` as one file, which needs neither cargo nor the checkout.

mod built_in;
mod installed;

use std::process::ExitCode;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  verdict tomato mine.cpp                     a built-in problem: mold, tomato or lab3
  verdict 1888 mine.py --lang pypy            the same by its Baekjoon number
  verdict . Main.java                         a folder with 1.in and 1.out, or with correct.py
  verdict 2206 mine.cpp --problems CHECKOUT   a problem in a checkout of testcase.ac
  verdict tomato mine.cpp --debug --input -   a pasted input, and a crash names its line
  verdict my-solutions --problems CHECKOUT    each source, by the number in its path
  verdict . mine.py --against brute.py --generator gen.py
  verdict lab3 study-group --json             all sources in a folder, for a script

It exits with 0 if every solution is accepted, with 2 for a wrong call, and else with 1.
It is no sandbox: solutions, and a folder's programs, run with all your rights.
It keeps about 1 GiB in a folder `verdict`, inside your cache folder or inside VERDICT_CACHE.";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(mut_arg("freestanding", |argument| argument.hide(true)))]
struct Command {
    #[command(flatten)]
    args: verdict::Args,
}

fn main() -> ExitCode {
    built_in::run_if_asked().unwrap_or_else(|| {
        verdict::main(|| verdict::run(&Command::parse().args, || Ok(installed::Installed)))
    })
}
