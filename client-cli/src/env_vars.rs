//! Finds misspelt `PHOTOFINISH_` variables, which would otherwise be ignored in silence.

use clap::Command;

const PREFIX: &str = "PHOTOFINISH_";

/// The server's variables, without the prefix. Both programs may be run from one shell.
const SERVER_VARIABLES: [&str; 21] = [
    "ACME_CA",
    "ACME_DIRECTORY",
    "ADVERTISE",
    "BASE_PATH",
    "DATABASE_URL",
    "DATA_DIR",
    "DOMAIN",
    "HTTPS_LISTEN",
    "KEEP_GAMES",
    "KEEP_ROOMS",
    "LISTEN",
    "LOG_FORMAT",
    "METRICS_LISTEN",
    "OPEN",
    "PUBLIC_URL",
    "SHARE",
    "SHARE_COMMAND",
    "TLS_CERT",
    "TLS_KEY",
    "TRUSTED_PROXY",
    "UNLIMITED_FROM",
];

/// The sorted names of the variables that neither `command` nor the server reads.
pub fn unknown(command: &Command) -> Vec<String> {
    let commands = || command.get_subcommands().chain([command]);
    let is_own = |name: &str| {
        let mut flags = commands().flat_map(Command::get_arguments);
        flags.any(|flag| flag.get_env().is_some_and(|own| own == name))
    };
    let is_unknown = |name: &String| {
        name.strip_prefix(PREFIX)
            .is_some_and(|rest| !SERVER_VARIABLES.contains(&rest) && !is_own(name))
    };
    let names = std::env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned());
    let mut names: Vec<_> = names.filter(is_unknown).collect();
    names.sort();
    names
}
