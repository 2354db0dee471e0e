//! The web client's files, embedded in the binary.
//!
//! Their path holds a hash of them all, so a browser keeps them for good and still never mixes
//! two versions.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    sync::{Arc, LazyLock, OnceLock},
};

use axum::{
    extract::{Path, State, rejection::PathRejection},
    http::{HeaderMap, header},
    response::IntoResponse,
};
use lru::LruCache;
use parking_lot::Mutex;
use photofinish_protocol::{Refusal, RefusalCode};
use sha2::{Digest, Sha256};

use crate::http::{App, ErrorResponse, client::Client, compressed::Compressed};

pub(super) static ASSETS: LazyLock<Arc<Assets>> = LazyLock::new(|| {
    Assets::new(photofinish_web::files().map(|(path, file)| (path.into(), file))).into()
});

/// Those of other nodes, during an upgrade, by version.
static OTHER_BUILDS: LazyLock<Mutex<LruCache<String, Arc<Assets>>>> =
    LazyLock::new(|| Mutex::new(LruCache::new(std::num::NonZeroUsize::MIN.saturating_add(4))));

pub(super) struct Assets {
    pub version: String,
    files: BTreeMap<String, File>,
}

struct File {
    content: Cow<'static, [u8]>,
    compressed: OnceLock<Option<Compressed>>,
}

impl Assets {
    fn new(files: impl Iterator<Item = (String, Cow<'static, [u8]>)>) -> Self {
        let file = |(path, content)| (path, File { content, compressed: OnceLock::new() });
        let files: BTreeMap<_, _> = files.map(file).collect();
        let mut hash = Sha256::new();
        for (path, file) in &files {
            hash.update(path.as_bytes());
            hash.update(Sha256::digest(&file.content));
        }
        Self { version: hex::encode(&hash.finalize()[..6]), files }
    }

    pub fn text(&self, path: &str) -> Cow<'_, str> {
        self.files.get(path).map(|file| String::from_utf8_lossy(&file.content)).unwrap_or_default()
    }

    fn compressed(&self, path: &str) -> Option<Compressed> {
        let File { content, compressed } = self.files.get(path)?;
        compressed.get_or_init(|| Compressed::new(|out| out.write_all(content)).ok()).clone()
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }
}

/// Lets the other nodes serve this build's files, since a balancer may send them any request.
pub(in crate::http) async fn share_assets(app: &App) {
    let files = ASSETS.files.iter().map(|(path, file)| (path.clone(), &*file.content)).collect();
    if let Some(builds) = app.store.page_versions()
        && let Err(error) = builds.add(&ASSETS.version, files).await
    {
        tracing::warn!("nodes of another version cannot serve this one's page: {error}");
    }
}

pub(super) async fn serve(
    State(app): State<Arc<App>>,
    client: Client,
    wanted: Result<Path<(String, String)>, PathRejection>,
    asked: HeaderMap,
) -> Result<impl IntoResponse, ErrorResponse> {
    let Path((version, path)) = wanted.map_err(|_| RefusalCode::NotFound)?;
    let build = if version == ASSETS.version {
        Arc::clone(&ASSETS)
    } else {
        other_build(&app, &client, version).await?
    };
    let (media_type, file) =
        media_type(&path).zip(build.compressed(&path)).ok_or(RefusalCode::NotFound)?;
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, "max-age=31536000, immutable"),
    ];
    Ok((headers, file.respond(&asked, ())))
}

async fn other_build(app: &App, client: &Client, version: String) -> Result<Arc<Assets>, Refusal> {
    let known = || OTHER_BUILDS.lock().get(&version).cloned();
    let builds = app
        .store
        .page_versions()
        .filter(|_| hex::decode(&version).is_ok())
        .ok_or(RefusalCode::NotFound)?;
    if let Some(build) = known() {
        return Ok(build);
    }
    app.limits.costly_request(client.address)?;
    // A page asks for many files at once, and the first of them fetches them all.
    static FETCHING: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
    let _turn = FETCHING.lock().await;
    if let Some(build) = known() {
        return Ok(build);
    }
    let files = builds.files(&version).await.map_err(|_| RefusalCode::Busy)?;
    let build = Arc::new(Assets::new(files.into_iter().map(|(path, file)| (path, file.into()))));
    if build.version != version {
        return Err(RefusalCode::NotFound.into());
    }
    OTHER_BUILDS.lock().put(version, Arc::clone(&build));
    Ok(build)
}

/// `None` for a template, which is served only once it is filled in.
fn media_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        // A browser reads every module as UTF-8.
        "js" => Some("text/javascript"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "png" => Some("image/png"),
        _ => None,
    }
}
