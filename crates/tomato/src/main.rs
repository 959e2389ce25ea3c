//! The command line: the solver, with the local tools.

fn main() -> std::process::ExitCode {
    tomato::local::problem().run()
}
