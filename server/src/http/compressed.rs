//! An answer that is compressed once, and whose bytes all of its readers share.
//!
//! The router's compression layer would keep a compressor for each reader, however slow.

use std::io::{self, Read, Write};

use axum::{
    body::{Body, Bytes},
    http::{HeaderMap, HeaderValue, header},
    response::Response,
};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use futures_util::stream;

use super::forwarded::list;

/// The most that one reader holds of its own.
const CHUNK: u64 = 16 * 1024;

#[derive(Clone, Debug)]
pub(super) struct Compressed(Bytes);

impl Compressed {
    pub fn new(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Self> {
        let mut encoder = io::BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
        write(&mut encoder)?;
        Ok(Self(encoder.into_inner()?.finish()?.into_boxed_slice().into()))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `held` is dropped when the answer has been sent, or its reader has gone.
    pub fn respond(self, asked: &HeaderMap, held: impl Send + 'static) -> Response {
        let takes_gzip = list(asked, "accept-encoding").any(|item| {
            let (coding, weight) = item.split_once(";").unwrap_or((item, ""));
            coding.trim() == "gzip" && weight.trim().trim_end_matches(['0', '.']) != "q="
        });
        let (length, bytes) = (self.len(), io::Cursor::new(self.0));
        let mut reader: Box<dyn Read + Send> =
            if takes_gzip { Box::new(bytes) } else { Box::new(GzDecoder::new(bytes)) };
        let chunks = std::iter::from_fn(move || {
            let (_held, mut chunk) = (&held, Vec::new());
            let read = reader.by_ref().take(CHUNK).read_to_end(&mut chunk);
            read.map(|count| (count > 0).then_some(chunk)).transpose()
        });
        let mut response = Response::new(Body::from_stream(stream::iter(chunks)));
        let headers = response.headers_mut();
        headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
        if takes_gzip {
            headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            headers.insert(header::CONTENT_LENGTH, length.into());
        }
        response
    }
}
