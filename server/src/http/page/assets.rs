//! The web client's files, embedded in the binary.
//!
//! Their path holds a hash of them all, so a browser keeps them for good and still never mixes
//! two versions.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::Write,
    sync::{LazyLock, OnceLock},
};

use axum::{
    extract::{Path, rejection::PathRejection},
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
};
use flate2::{Compression, write::GzEncoder};
use photofinish_protocol::RefusalCode;
use sha2::{Digest, Sha256};

use super::comments::without_comments;
use crate::http::Refused;

#[derive(rust_embed::Embed)]
#[folder = "../client-web"]
struct Embedded;

pub(super) static ASSETS: LazyLock<Assets> = LazyLock::new(Assets::embedded);

pub(super) struct Assets {
    pub version: String,
    files: BTreeMap<Cow<'static, str>, File>,
}

struct File {
    plain: Cow<'static, [u8]>,
    gzipped: OnceLock<Option<Vec<u8>>>,
}

impl Assets {
    fn embedded() -> Self {
        let file = |path: &str| {
            let mut plain = Embedded::get(path)?.data;
            if path.ends_with(".js") || path.ends_with(".css") {
                plain = without_comments(&String::from_utf8_lossy(&plain)).into_bytes().into();
            }
            Some(File { plain, gzipped: OnceLock::new() })
        };
        let files: BTreeMap<_, _> =
            Embedded::iter().filter_map(|path| file(&path).map(|file| (path, file))).collect();
        let mut hash = Sha256::new();
        for (path, file) in &files {
            hash.update(path.as_bytes());
            hash.update(Sha256::digest(&file.plain));
        }
        Self { version: hex::encode(&hash.finalize()[..6]), files }
    }

    pub fn text(&self, path: &str) -> Cow<'_, str> {
        self.files.get(path).map(|file| String::from_utf8_lossy(&file.plain)).unwrap_or_default()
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

impl File {
    /// `None` if it would be no smaller.
    fn gzipped(&self) -> Option<&[u8]> {
        let compress = || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
            encoder.write_all(&self.plain).ok()?;
            encoder.finish().ok().filter(|gzipped| gzipped.len() < self.plain.len())
        };
        self.gzipped.get_or_init(compress).as_deref()
    }
}

pub(super) async fn serve(
    wanted: Result<Path<(String, String)>, PathRejection>,
    request: HeaderMap,
) -> Result<Response, Refused> {
    let Path((version, path)) = wanted.map_err(|_| RefusalCode::NotFound)?;
    let file = ASSETS.files.get(path.as_str()).filter(|_| version == ASSETS.version);
    let (file, media_type) = file.zip(media_type(&path)).ok_or(RefusalCode::NotFound)?;
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok(match accepts_gzip(&request).then(|| file.gzipped()).flatten() {
        Some(gzipped) => (headers, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response(),
        None => (headers, file.plain.as_ref()).into_response(),
    })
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

fn accepts_gzip(request: &HeaderMap) -> bool {
    let offers = request.get(header::ACCEPT_ENCODING).and_then(|it| it.to_str().ok());
    offers.unwrap_or_default().split(',').any(|offer| {
        let mut parts = offer.split(';').map(str::trim);
        parts.next() == Some("gzip")
            && !parts.any(|part| part.strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0)))
    })
}
