fn main() -> std::process::ExitCode {
    photofinish_server::cli::main()
}
