//! Logs and metrics. Both are the whole process's, so only `main` turns them on.

use std::{io::IsTerminal, net::SocketAddr, time::Duration};

use axum::{Router, routing::get};
use metrics::{
    Gauge, Unit, counter, describe_counter, describe_gauge, describe_histogram, histogram,
};
use metrics_exporter_prometheus::PrometheusBuilder;
use photofinish_protocol::RefusalCode;
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

use crate::room::Commit;

const BUCKETS: [f64; 12] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 1.0, 2.5, 10.0];
/// The exporter keeps every sample until it is asked to fold them into the buckets.
const FOLD_EVERY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum LogFormat {
    Plain,
    Json,
}

pub fn start_logging(format: LogFormat) {
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
    let log = tracing_subscriber::fmt()
        .with_env_filter(filter.from_env_lossy())
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
        .with_target(false)
        .log_internal_errors(false);
    match format {
        LogFormat::Plain => log.init(),
        LogFormat::Json => log.json().flatten_event(true).with_span_list(false).init(),
    }
}

/// Serves `/metrics` for as long as the runtime lives, and gives the address that it got.
pub fn serve_metrics(address: SocketAddr) -> Result<SocketAddr, Box<dyn std::error::Error>> {
    let (listener, address) = crate::http::listen(address, "--metrics-listen")?;
    let metrics = PrometheusBuilder::new().set_buckets(&BUCKETS)?.install_recorder()?;
    describe();
    let folding = metrics.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(FOLD_EVERY).await;
            folding.run_upkeep();
        }
    });
    let routes = Router::new().route("/metrics", get(async move || metrics.render()));
    tokio::spawn(async move { axum::serve(listener, routes).await });
    Ok(address)
}

fn describe() {
    for (name, help) in [
        ("photofinish_rooms", "Rooms in this node's memory"),
        ("photofinish_sockets", "Sockets in this node's rooms"),
        ("photofinish_tunnels", "Sockets that this node carries to another"),
    ] {
        describe_gauge!(name, help);
        metrics::gauge!(name).set(0);
    }
    let wait = "From a race's first right claim to its verdict";
    describe_histogram!("photofinish_verdict_wait_seconds", Unit::Seconds, wait);
    describe_histogram!(
        "photofinish_commit_seconds",
        Unit::Seconds,
        "A room's wait for its commit"
    );
    describe_counter!("photofinish_refusals_total", "Refused commands and requests, by code");
}

/// Counts one in a gauge until it is dropped.
pub(crate) struct Headcount(Gauge);

impl Headcount {
    pub fn of(name: &'static str) -> Self {
        let gauge = metrics::gauge!(name);
        gauge.increment(1);
        Self(gauge)
    }
}

impl Drop for Headcount {
    fn drop(&mut self) {
        self.0.decrement(1);
    }
}

pub(crate) fn refused(code: RefusalCode) {
    if let serde_json::Value::String(code) = serde_json::json!(code) {
        counter!("photofinish_refusals_total", "code" => code).increment(1);
    }
}

pub(crate) fn committed(commit: &Commit, took: Duration) {
    histogram!("photofinish_commit_seconds").record(took);
    let outcomes = commit.chapter.iter().flat_map(|chapter| &chapter.outcomes);
    for wait in outcomes.filter_map(photofinish_games::Outcome::wait) {
        histogram!("photofinish_verdict_wait_seconds").record(wait);
    }
}
