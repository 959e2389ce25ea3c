mod local;

fn main() -> std::process::ExitCode {
    local::problem().run()
}
