//! What the end-to-end tests and the benchmarks share: servers to play on, a client that speaks
//! literal JSON, and a proxy that makes a link slow or dead.

#![allow(clippy::unwrap_used, reason = "a test or a benchmark should stop at the first surprise")]

mod autopilot;
mod client;
mod frames;
mod held_pongs;
mod links;
pub mod load;
pub mod marks;
pub mod model_store;
mod pebble;
mod process;
mod proxy;
mod services;
mod settled;
mod site;
mod tls;

use std::{io::Write, path::PathBuf, time::Duration};

pub use client::{Client, Heard, wanted};
pub use links::{Lag, Radio, RealLink};
pub use pebble::Pebble;
pub use process::{ServerProcess, binary, error_of, output_of, program_of_another_build};
pub use proxy::LagProxy;
pub use services::{Nginx, PASSWORD, TestPostgres, free_address};
pub use settled::{settled, settled_game, settled_in, view_after_restart};
pub use site::{Site, TestServer};
pub use tls::{DOMAIN, TestRoot, Trust, served_certificate};

/// In a game of Face Up with the default settings.
pub const RACES: u8 = photofinish_protocol::face_up::Lineup::Full.races();

/// How long any one wait may last. It only ever turns a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Waits for `future`, and fails with `what` if it takes longer than [`PATIENCE`].
pub async fn in_time<T>(what: &str, future: impl Future<Output = T>) -> T {
    match tokio::time::timeout(PATIENCE, future).await {
        Ok(done) => done,
        Err(_) => panic!("gave up waiting for {what}"),
    }
}

/// Asks again and again until `holds`.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    in_time(what, async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    })
    .await;
}

/// Says that a test is skipped for lack of `need`. In CI it fails instead.
pub fn skip(need: &str) {
    assert!(std::env::var_os("CI").is_none(), "CI needs {need}");
    // Not `eprintln!`, which the test harness would swallow.
    let _ = writeln!(std::io::stderr(), "!! SKIPPED a test that needs {need}");
}

/// Whether `name` is installed. If it is not, CI fails, and elsewhere the skip is loud.
pub fn installed(name: &str, package: &str) -> bool {
    program(name, package).is_some()
}

/// Also looks where Debian keeps servers out of a user's `PATH`.
pub fn program(name: &str, package: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let postgres = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let dirs = std::env::split_paths(&path).chain(["/usr/sbin".into()]);
    let dirs = dirs.chain(postgres.map(|version| version.path().join("bin")));
    let found = dirs.map(|dir| dir.join(name)).find(|file| file.exists());
    if found.is_none() {
        skip(&format!("{name}: install {package}"));
    }
    found
}

/// The value that `share` of `values` do not exceed.
pub fn percentile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * share).ceil() as usize).saturating_sub(1)]
}
