//! The command line: the solver, with the local tools.

fn main() -> std::process::ExitCode {
    lab3::local::problem().run()
}
