//! Prometheus metrics.

use std::{error::Error, net::SocketAddr, time::Duration};

use axum::{Router, routing::get};
use metrics::{
    Gauge, Unit, counter, describe_counter, describe_gauge, describe_histogram, histogram,
};
use metrics_exporter_prometheus::PrometheusBuilder;
use photofinish_protocol::RefusalCode;

const BUCKETS: [f64; 12] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 1.0, 2.5, 10.0];
/// The exporter keeps every sample until it is asked to fold them into the buckets.
const FOLD_EVERY: Duration = Duration::from_secs(5);

/// Serves `/metrics` for as long as the runtime lives, and gives the address that it got.
pub(crate) fn serve(address: SocketAddr) -> Result<SocketAddr, Box<dyn Error>> {
    let (listener, address) = crate::listen::bind(address, "--metrics-listen")?;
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
pub(crate) struct GaugeGuard(Gauge);

impl GaugeGuard {
    pub fn new(name: &'static str) -> Self {
        let gauge = metrics::gauge!(name);
        gauge.increment(1);
        Self(gauge)
    }
}

impl Drop for GaugeGuard {
    fn drop(&mut self) {
        self.0.decrement(1);
    }
}

pub(crate) fn refused(code: RefusalCode) {
    counter!("photofinish_refusals_total", "code" => <&str>::from(code)).increment(1);
}

pub(crate) fn committed(took: Duration, verdict_waits: impl Iterator<Item = Duration>) {
    histogram!("photofinish_commit_seconds").record(took);
    verdict_waits.for_each(|wait| histogram!("photofinish_verdict_wait_seconds").record(wait));
}
