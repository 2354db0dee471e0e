//! Reads the command line and the variables, with their values as they were meant.

use std::{ffi::OsString, path::Path};

use clap::{
    Arg, ArgMatches, Command,
    builder::{BoolishValueParser, TypedValueParser},
    error::ErrorKind,
    parser::ValueSource,
};

use crate::{env_values, store};

/// Each variable is given to clap as its flag, because clap would take its value as it stands.
pub(super) fn parse(command: Command) -> Result<ArgMatches, clap::Error> {
    // A script that was saved on Windows leaves a carriage return on its last word.
    let without_return =
        |word: OsString| word.to_str().map_or(word.clone(), |it| it.trim_end_matches('\r').into());
    let mut words: Vec<_> = std::env::args_os().map(without_return).collect();
    for word in std::env::args_os().filter_map(|word| word.into_string().ok()) {
        let dir = word.strip_prefix("--data-dir=").unwrap_or(&word);
        if dir.ends_with('\r') && store::has_data(Path::new(dir)) {
            let message =
                format!("games are stored in {dir:?}. Rename that folder to {:?}", dir.trim_end());
            return Err(clap::Error::raw(ErrorKind::InvalidValue, message));
        }
    }
    let given = command.clone().ignore_errors(true).try_get_matches_from(&words)?;
    for flag in command.get_arguments() {
        let Some((name, long)) = flag.get_env().and_then(|it| it.to_str()).zip(flag.get_long())
        else {
            continue;
        };
        let is_given = given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
        let Some(raw) = env_values::raw(name).filter(|_| !is_given) else { continue };
        let refuse = |cause| {
            clap::Error::raw(ErrorKind::InvalidValue, format!("the variable {name} {cause}"))
        };
        let value = meaning(flag, &raw).map_err(refuse)?;
        let as_switch =
            || BoolishValueParser::new().parse_ref(&command, Some(flag), value.as_ref());
        let word = match flag.get_num_args() {
            _ if value.is_empty() => None,
            _ if !flag.get_action().takes_values() => as_switch()?.then(|| format!("--{long}")),
            // A flag whose value is optional is a switch too.
            Some(values)
                if values.min_values() == 0
                    && let Ok(is_on) = as_switch() =>
            {
                is_on.then(|| format!("--{long}"))
            }
            _ => Some(format!("--{long}={value}")),
        };
        // No command has a use for a switch, and one could be taken for the switch's value.
        let word = word.filter(|word| word.contains('=') || given.subcommand().is_none());
        words.splice(1..1, word.map(Into::into));
    }
    command.mut_args(|flag| flag.env(None)).try_get_matches_from(words)
}

fn meaning(flag: &Arg, raw: &str) -> Result<String, String> {
    let kind = flag.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str());
    let value =
        if kind == "COMMAND" { env_values::unquote(raw) } else { env_values::meaning(raw)? };
    match kind {
        "DIR" if value != raw && store::has_data(Path::new(raw)) => Err(format!(
            "is {raw:?}, and games are stored under that very name. Rename that folder to {value:?}"
        )),
        "DIR" | "FILE" if value.starts_with(['~', '$', '%']) && !Path::new(value).exists() => {
            Err(format!("is {value:?}, which no shell has expanded. Give the whole path"))
        }
        _ => Ok(value.into()),
    }
}
