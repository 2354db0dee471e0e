//! Finds `PHOTOFINISH_` variables that the server does not read.

use super::Result;
use crate::env_values;

const PREFIX: &str = "PHOTOFINISH";
/// The terminal client reads these, and may share a shell with the server.
const OF_THE_TERMINAL: [&str; 5] = ["GAME", "LANG", "LEVEL", "NAME", "SERVER"];

/// Refuses a misspelling of one of `command`'s variables, since going on without a create key or a
/// database would do harm. Any other is only logged: Kubernetes sets some for each service.
pub(super) fn check(command: &clap::Command) -> Result {
    let known = command.get_arguments().filter_map(|flag| flag.get_env()?.to_str());
    let known: Vec<_> = known.collect();
    for name in std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        let name = env_values::clean_name(&name);
        let is_the_terminals = |rest| name == format!("{PREFIX}_{rest}");
        if known.contains(&name) || OF_THE_TERMINAL.into_iter().any(is_the_terminals) {
            continue;
        }
        let letters = |name: &str| name.to_uppercase().replace(['_', '-'], "");
        let is_alike = |it: &&&str| strsim::osa_distance(&letters(it), &letters(name)) <= 2;
        if let Some(meant) = known.iter().find(is_alike) {
            return Err(format!("{name:?} is not a setting. Write {meant}, or unset it").into());
        }
        if letters(name).starts_with(PREFIX) {
            tracing::warn!("{name:?} is not a setting, and is ignored. --help lists them");
        }
    }
    Ok(())
}
