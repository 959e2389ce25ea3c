mod local;

use gridkit::local::Problem;

fn main() -> std::process::ExitCode {
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    let (parse, solve) = (template_crate::parse, template_crate::solve);
    let problem = Problem::new(name, version, parse, solve).about(env!("CARGO_PKG_DESCRIPTION"));
    local::add_tools(problem).run()
}
