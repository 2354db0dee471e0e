//! Which modules a page needs. A browser finds them one level of imports at a time, each for a round
//! trip, unless it is told of them all at once.

use std::{collections::BTreeMap, sync::LazyLock};

use axum::http::HeaderMap;
use url::Url;

use super::assets::ASSETS;
use crate::http::forwarded::list;

/// The module that each address imports on top of `main.js`. A room's link needs none.
pub(super) const HOME: &str = "home.js";
pub(super) const TV: &str = "watch/tv.js";
pub(super) const REPLAY: &str = "watch/replay.js";
pub(super) const CHALLENGE: &str = "games/face-up/challenge/index.js";

/// What every page needs. The first asks about the room in the address, so it should arrive first.
static SHELL: LazyLock<Vec<&str>> =
    LazyLock::new(|| with_imports(&["net/linked-room.js", "main.js"], &[]));

static PAGES: LazyLock<BTreeMap<&str, Vec<&str>>> = LazyLock::new(|| {
    [HOME, TV, REPLAY, CHALLENGE].map(|page| (page, with_imports(&[page], &SHELL))).into()
});

/// What the page loads while a name is typed, by the module that it imports: the room, and each game.
pub(super) static AFTER_THE_JOIN_FORM: LazyLock<BTreeMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let is_game =
        |path: &str| matches!(path.split('/').collect::<Vec<_>>()[..], ["games", _, "index.js"]);
    let entries = ASSETS.paths().filter(|&path| path == "room/after-join.js" || is_game(path));
    entries.map(|entry| (entry, with_imports(&[entry], &SHELL))).collect()
});

/// All that a page needs before its first screen.
pub(super) fn modules(page: Option<&str>, asked: &HeaderMap) -> impl Iterator<Item = &'static str> {
    let own = page.and_then(|page| PAGES.get(page)).into_iter().flatten();
    SHELL.iter().copied().chain([texts(asked)]).chain(own.copied())
}

/// The page makes the same choice, unless the player has switched its language.
fn texts(asked: &HeaderMap) -> &'static str {
    let of_tag = |tag: &str| match tag.split(['-', ';']).next() {
        Some("fr") => Some("texts/fr.js"),
        Some("en") => Some("texts/en.js"),
        _ => None,
    };
    list(asked, "accept-language").find_map(of_tag).unwrap_or("texts/en.js")
}

/// The modules and all that they import, less those that are `known`.
fn with_imports(entries: &[&str], known: &[&str]) -> Vec<&'static str> {
    let mut found = Vec::new();
    let mut wanted: Vec<_> = entries.iter().rev().map(ToString::to_string).collect();
    while let Some(path) = wanted.pop() {
        if let Some(path) = ASSETS.paths().find(|&it| it == path)
            && !known.contains(&path)
            && !found.contains(&path)
        {
            found.push(path);
            wanted.extend(imports(path, &ASSETS.text(path)));
        }
    }
    found
}

/// A module's static imports, as the formatter writes them. Those of types end in no semicolon.
fn imports(module: &str, source: &str) -> Vec<String> {
    let module = Url::parse(&format!("page:/{module}")).expect("an asset's path fits in a URL");
    let imported = |line: &str| {
        let relative = line.strip_suffix("';")?.rsplit_once(" from '")?.1;
        Some(module.join(relative).ok()?.path().strip_prefix('/')?.into())
    };
    source.lines().filter_map(imported).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_static_imports_are_found() {
        let source = "import { a } from '../page/a.js';\nimport {\n  b,\n} from './b.js';\n\
            export { c } from './deep/c.js';\n/** @import { D } from './d.js' */\nawait import('./e.js');";
        assert_eq!(imports("room/x.js", source), ["page/a.js", "room/b.js", "room/deep/c.js"]);
    }
}
