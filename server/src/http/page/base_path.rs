//! Tells the host when a proxy serves the page under a path that the server does not know of.
//!
//! The page's files are then asked for outside that path, and those requests never arrive. So a page
//! that has not loaded asks for its own address with `?not-loaded`, which does.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::header,
};
use url::Url;

use crate::{http::App, logging::warn_once};

pub(in crate::http) async fn advise_base_path(
    State(app): State<Arc<App>>,
    request: Request,
) -> Request {
    if request.uri().query() == Some("not-loaded")
        && let Some(page) = request.headers().get(header::REFERER)
        && let Ok(page) = Url::parse(page.to_str().unwrap_or_default())
        && base_of(page.path()) != app.config.base_path()
    {
        let base = base_of(page.path());
        warn_once!(
            "a page under {base:?} could not load its files. If a proxy serves this server \
             there, give that path as --base-path"
        );
    }
    request
}

fn base_of(page: &str) -> &str {
    let start =
        ["/r/", "/tv/", "/replay/", "/c/"].into_iter().filter_map(|route| page.rfind(route)).max();
    page[..start.unwrap_or(page.len())].trim_end_matches('/').trim_end_matches("/tv")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_base_of_any_page_leaves_out_its_code_or_its_id() {
        for page in ["", "/", "/tv", "/tv/KRTBM", "/r/KRTBM", "/replay/ab12", "/c/ab12"] {
            assert_eq!(super::base_of(&format!("/games{page}")), "/games");
        }
    }
}
