//! What a browser gets.

use std::sync::Arc;

use axum::{Router, routing::get};

use super::App;

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new().route("/", get(home)).route("/r/{code}", get(home))
}

pub(super) async fn home() -> &'static str {
    "This is a Photofinish server. To play, run `photofinish` in a terminal and give it this address.\n"
}
