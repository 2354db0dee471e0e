use clap::Parser;

fn main() -> std::process::ExitCode {
    photofinish::cli::Cli::parse().run()
}
