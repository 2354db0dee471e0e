//! A challenge from its solo run to its board, in real terminals, with both variants on.

use std::{collections::HashMap, ops::RangeInclusive};

use photofinish_tests::TestServer;

use crate::{
    solo::short_pause_proxy,
    tmux::{Tmux, Window},
};

/// The keys that claim each face, which a player of `memory` must remember.
type Places = HashMap<Vec<String>, String>;

/// The large portrait whose top left is here.
fn portrait(screen: &str, x: usize, y: usize) -> Vec<String> {
    let cut = |line: &str| format!("{line:80}").chars().skip(x).take(11).collect();
    screen.lines().skip(y).take(5).map(cut).collect()
}

async fn learn_places(window: &Window<'_>) -> Places {
    let place = |screen: &str, (column, row): (u8, u8)| {
        let keys = format!("{}{}", char::from(b'a' + column), row + 1);
        (portrait(screen, 12 * usize::from(column), 7 * usize::from(row)), keys)
    };
    let cells = || (0..12).map(|at| (at % 4, at / 4));
    let read =
        |screen: &str| screen.contains("D3").then(|| cells().map(|at| place(screen, at)).collect());
    window.until(read).await
}

async fn win(window: &Window<'_>, places: &Places, races: RangeInclusive<u8>) {
    for race in races {
        let keys = |screen: &str| {
            places.get(&portrait(screen, 51, 1)).filter(|_| screen.contains(&format!(" {race}/18")))
        };
        window.keys(window.until(keys).await).await;
    }
}

#[tokio::test]
async fn a_friend_takes_up_a_solo_run_in_two_sittings_and_its_maker_removes_the_line() {
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    let proxy = format!("http://{}", short_pause_proxy(server.address).await);
    let (Some(leas), Some(bobs)) = (Tmux::at_address(&proxy), Tmux::at_address("")) else { return };
    let solo = leas.open("solo", "PHOTOFINISH_NAME=Léa", &["solo", "--junior", "--memory"]).await;
    let places = learn_places(&solo).await;
    win(&solo, &places, 1..=18).await;
    let is_link = |word: &&str| word.contains("/c/");
    let link = solo.until(|screen| screen.split_whitespace().find(is_link).map(String::from)).await;
    solo.quit().await;
    solo.shows("Face Up junior+memory solo · 18 suspects in").await;
    assert!(leas.file("solo-junior-memory").exists() && !leas.file("solo").exists());

    let bob = bobs.open("bob", "NO_COLOR=", &[&link]).await;
    bob.shows("Léa found 18 suspects in").await;
    bob.answer("Bob\r").await;
    assert_eq!(learn_places(&bob).await, places);
    bob.shows("This try goes on the board.").await;
    bob.shows("recording").await;
    win(&bob, &places, 1..=3).await;
    bob.shows(" 4/18").await;
    bob.quit().await;
    bob.shows("To finish your try").await;

    let bob = bobs.open("back", "NO_COLOR=", &[&link]).await;
    bob.shows("Your first try is not finished.").await;
    bob.answer("\r").await;
    win(&bob, &places, 4..=18).await;
    for text in [" against ", "First tries (2)", "Bob you", "Another try is only practice."] {
        bob.shows(text).await;
    }
    bob.keys("r").await;
    bob.shows("1/18  q quit").await;
    bob.keys("q").await;
    bob.shows("First tries (2)").await;
    bob.answer("\r").await;
    bob.shows("This try is only practice.").await;
    bob.keys("q3").await;
    bob.answer("\r").await;
    bob.shows("You gave that try up.").await;

    let lea = leas.open("lea", "NO_COLOR=", &["join", &link]).await;
    let is_first = lea.until(|screen| Some(screen.find("Léa you")? < screen.find(" Bob")?)).await;
    lea.tmux("send-keys", &[if is_first { "Down" } else { "Up" }]).await;
    lea.keys("xy").await;
    lea.shows("First tries (1)").await;
    lea.keys("xy").await;
    lea.shows("The challenge is deleted.").await;
    bobs.open("late", "NO_COLOR=", &[&link]).await.fails_with("No challenge has that link.").await;
}
