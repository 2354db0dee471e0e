//! The web client's files, embedded in the binary.
//!
//! Their path holds a hash of them all, so a browser keeps them for good and still never mixes
//! two versions.

use std::{borrow::Cow, collections::BTreeMap, sync::LazyLock};

use axum::{
    extract::{Path, rejection::PathRejection},
    http::header,
    response::IntoResponse,
};
use photofinish_protocol::RefusalCode;
use sha2::{Digest, Sha256};

use crate::http::ErrorResponse;

pub(super) static ASSETS: LazyLock<Assets> = LazyLock::new(Assets::embedded);

pub(super) struct Assets {
    pub version: String,
    files: BTreeMap<Cow<'static, str>, Cow<'static, [u8]>>,
}

impl Assets {
    fn embedded() -> Self {
        let files: BTreeMap<_, _> = photofinish_web::files().collect();
        let mut hash = Sha256::new();
        for (path, file) in &files {
            hash.update(path.as_bytes());
            hash.update(Sha256::digest(file));
        }
        Self { version: hex::encode(&hash.finalize()[..6]), files }
    }

    pub fn text(&self, path: &str) -> Cow<'_, str> {
        self.files.get(path).map(|file| String::from_utf8_lossy(file)).unwrap_or_default()
    }

    /// The files of one type that every visit to a room needs: all but a game's, a language's, and those
    /// of the home page, the big screen and the replays.
    pub fn shell(&self, suffix: &str) -> impl Iterator<Item = &str> {
        let is_optional = |path: &str| {
            path.starts_with("texts/")
                || path.starts_with("watch/")
                || path == "home.js"
                || path.strip_prefix("games/").is_some_and(|rest| rest.contains('/'))
        };
        let paths = self.files.keys().map(AsRef::as_ref);
        paths.filter(move |path: &&str| path.ends_with(suffix) && !is_optional(path))
    }
}

pub(super) async fn serve(
    wanted: Result<Path<(String, String)>, PathRejection>,
) -> Result<impl IntoResponse, ErrorResponse> {
    let Path((version, path)) = wanted.map_err(|_| RefusalCode::NotFound)?;
    let file = ASSETS.files.get(path.as_str()).filter(|_| version == ASSETS.version);
    let (file, media_type) = file.zip(media_type(&path)).ok_or(RefusalCode::NotFound)?;
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
    ];
    Ok((headers, file.as_ref()))
}

/// `None` for a template, which is served only once it is filled in.
fn media_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "js" => Some("text/javascript; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "png" => Some("image/png"),
        _ => None,
    }
}
