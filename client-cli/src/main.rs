fn main() -> std::process::ExitCode {
    photofinish::cli::Cli::from_arguments().run()
}
