//! Seeded garbling of good inputs, for the tests of the parsers that this crate has of its own.

use rand::prelude::*;

const ODD: &[&str] = &[
    "\"",
    "'",
    "\r",
    "\n",
    "\0",
    " ",
    ",",
    ":",
    "/",
    "?",
    "&",
    "=",
    "@",
    "%",
    "#",
    "[",
    "]",
    "-",
    ".",
    "\u{feff}",
    "\u{202e}",
    "é",
    "İ",
    "👨‍👩‍👧",
    "\x1b[0m",
    "99999999999999999999",
];

/// Some thousands of texts, each one of `good` with a few pieces added, dropped or repeated.
pub(crate) fn texts(good: &[&str]) -> impl Iterator<Item = String> {
    let mut rng = StdRng::seed_from_u64(1);
    good.iter().cycle().take(3000).map(move |text| {
        let mut pieces: Vec<String> = text.chars().map(String::from).collect();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..=pieces.len());
            let span = at..pieces.len().min(at + rng.random_range(0..8));
            match rng.random_range(0..4) {
                0 => drop(pieces.drain(span)),
                1 => pieces.insert(at, pieces[span].concat()),
                _ => pieces.insert(at, ODD[rng.random_range(..ODD.len())].into()),
            }
        }
        pieces.concat()
    })
}
