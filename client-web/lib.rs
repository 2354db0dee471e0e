//! The browser client's files, as they are. It has no build step.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "."]
#[include = "*.{css,html,js,png,svg,webmanifest}"]
struct Files;

/// Each file's path and content.
pub fn files() -> impl Iterator<Item = (Cow<'static, str>, Cow<'static, [u8]>)> {
    Files::iter().filter_map(|path| Files::get(&path).map(|file| (path, file.data)))
}
