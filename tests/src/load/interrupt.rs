//! Ctrl-C, without leaving a server or its data behind.

use std::process::ExitCode;

use tokio::signal::unix::{SignalKind, signal};

/// On SIGINT or SIGTERM the benchmark is dropped, and with it whatever it had started.
pub async fn unless_interrupted(benchmark: impl Future<Output = ExitCode>) -> ExitCode {
    let [mut int, mut term] =
        [SignalKind::interrupt(), SignalKind::terminate()].map(|kind| signal(kind).unwrap());
    tokio::select! {
        biased;
        _ = int.recv() => ExitCode::from(130),
        _ = term.recv() => ExitCode::from(143),
        code = benchmark => code,
    }
}
