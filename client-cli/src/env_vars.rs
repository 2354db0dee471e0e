//! Reads `PHOTOFINISH_` variables as env files hold them, and finds misspelt ones, which would
//! otherwise be ignored in silence.

use std::ffi::OsStr;

use clap::{Arg, Command, builder::TypedValueParser, parser::ValueSource};

const PREFIX: &str = "PHOTOFINISH_";

/// The server's variables, without the prefix. Both programs may be run from one shell.
const SERVER_VARIABLES: [&str; 22] = [
    "ACME_CA",
    "ACME_DIRECTORY",
    "ADVERTISE",
    "BASE_PATH",
    "DATABASE_URL",
    "DATA_DIR",
    "DATA_OWNER",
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

/// Without the spaces, the carriage return and the one pair of quotes that an env file may leave.
pub fn cleaned(value: &str) -> &str {
    let value = value.trim();
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).map_or(value, str::trim)
}

/// Gives a variable's value to a flag's parser [`cleaned`]. An argument is given as it was typed.
#[derive(Clone)]
pub struct CleanVariable<P>(pub P);

impl<P: TypedValueParser> TypedValueParser for CleanVariable<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, flag, value)
    }

    fn parse_ref_(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
        source: ValueSource,
    ) -> Result<P::Value, clap::Error> {
        let text = value.to_str().filter(|_| source == ValueSource::EnvVariable);
        self.parse_ref(command, flag, text.map_or(value, |text| cleaned(text).as_ref()))
    }
}
