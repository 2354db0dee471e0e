fn main() -> std::process::ExitCode {
    photofinish::cli::Cli::of_arguments().run()
}
