//! The log.

use std::io::IsTerminal;

use tracing_subscriber::EnvFilter;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum LogFormat {
    Plain,
    Json,
}

/// For the whole process.
pub(crate) fn start(format: LogFormat) {
    // A word that is no level is taken for a module's name. After `info`, that silences nothing.
    let filter = format!("info,{}", crate::env_values::get("RUST_LOG").unwrap_or_default());
    let log = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::new(filter))
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
        .with_target(false)
        .log_internal_errors(false);
    match format {
        LogFormat::Plain => log.init(),
        LogFormat::Json => log.json().flatten_event(true).with_span_list(false).init(),
    }
}

/// For advice to the host about something that would otherwise be logged at every request.
macro_rules! warn_once {
    ($($message:tt)*) => {{
        static SAID: std::sync::Once = std::sync::Once::new();
        SAID.call_once(|| tracing::warn!($($message)*));
    }};
}

pub(crate) use warn_once;
