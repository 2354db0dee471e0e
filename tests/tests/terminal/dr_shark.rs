//! A game of Dr. Shark in a real terminal, through all five sectors.

use photofinish_tests::{Client, TestServer};
use serde_json::{Value, json};

use crate::tmux::{Tmux, Window};

/// Where Ana's pawn stands in each round, from its placing on.
const ROUTE: [&str; 6] = ["e", "a", "b", "c", "d", "e"];
const PILES: [&str; 5] = ["false_documents", "plans", "disguises", "gadgets", "weapons"];

/// Ben avoids Ana's route, and ends each search at once.
fn play_bens_turn(ben: &mut Client, round: usize) {
    let is_on_route = |sector: &Value| ROUTE[round..].iter().take(2).any(|it| sector == it);
    let spaces = ben.view["me"]["game"]["spaces"].as_array().unwrap();
    let sector = spaces.iter().map(|it| it["sector"].clone()).find(|it| !is_on_route(it)).unwrap();
    ben.send(json!({"type": "move", "sector": sector}));
    if round > 0 {
        ben.send(json!({"type": "dive"}));
        ben.send(json!({"type": "surface"}));
    }
}

/// Waits until `holds`, and returns true, or until a shark ends the search.
async fn search_continues(ben: &mut Client, holds: impl Fn(&Value) -> bool) -> bool {
    ben.until(|view| view["game"]["search"].is_null() || holds(&view["game"]["search"])).await;
    ben.view["game"]["search"].is_object()
}

async fn search(ana: &Window<'_>, ben: &mut Client, sector: &str) {
    ana.shows("Ready?").await;
    ana.answer("\r").await;
    ben.until(|view| view["game"]["search"]["sector"] == sector).await;
    match sector {
        "d" => {
            ana.shows("How big a handful?").await;
            ana.answer("1\r").await;
            ana.shows("Put each piece on its pile.").await;
            search_continues(ben, |search| search["handful"][0].is_object()).await;
            let category = &ben.view["game"]["search"]["handful"][0]["piece"]["category"];
            ana.keys(&(1 + PILES.iter().position(|it| category == it).unwrap()).to_string()).await;
            if search_continues(ben, |search| search["sorted"][0].is_number()).await {
                ana.shows("Keep one piece of each colour.").await;
                ana.answer("\r").await;
            }
        }
        "e" => {
            ana.shows("Take one piece").await;
            let heap = ben.view["game"]["search"]["heap"].as_array().unwrap();
            let slot = heap.iter().position(|it| it["piece"]["clue"].is_object()).unwrap();
            ana.answer(&format!("\x1b[<0;{};{}M", slot % 3 * 13 + 3, slot / 3 * 2 + 4)).await;
            ana.shows("A fine search!").await;
        }
        _ => {
            ana.shows("Rub with the mouse").await;
            // The second pad as AZERTY types it, then the mouse with no button down.
            ana.keys("é\x1b[<35;21;13M").await;
            assert_eq!(ben.expect("hand").await["slot"], 1);
            ana.shows("▀▀").await;
            ana.answer("\r").await;
            if search_continues(ben, |search| search["kept"][0].is_object()).await {
                ana.shows("Kept 1").await;
                ana.keys("U").await;
            } else {
                ana.shows("SHARK!").await;
            }
        }
    }
}

#[tokio::test]
async fn a_terminal_searches_all_five_sectors_and_leaves_by_helicopter() {
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    let Some(tmux) = Tmux::at(&server) else { return };
    let ana = tmux.open("ana", "PHOTOFINISH_NAME=Ana", &["create", "--game", "dr-shark"]).await;
    let code = ana.room_code().await;
    let mut ben = server.seat(&code, "Ben").await;
    ana.shows("10 rounds").await;
    ana.keys("c").await;
    ana.until(|screen| (!screen.contains("10 rounds")).then_some(())).await;
    ana.tmux("send-keys", &["Up", "Up", "Left"]).await;
    ana.shows("5 rounds").await;
    ana.answer("\r").await;

    let mut turn = Value::Null;
    loop {
        let turn_of = |view: &Value| {
            json!([
                view["game"]["round"],
                view["game"]["turn"]["spy"],
                view["game"]["turn"]["task"]
            ])
        };
        let is_new = |view: &Value| {
            let tasks = ["place", "move", "service"].map(Value::from);
            turn_of(view) != turn && tasks.contains(&view["game"]["turn"]["task"])
        };
        ben.until(|view| view["phase"] == "finished" || is_new(view)).await;
        turn = turn_of(&ben.view);
        let round = turn[0].as_u64().unwrap() as usize;
        match turn[2].as_str() {
            None => break,
            Some(_) if turn[1] == ben.id() => play_bens_turn(&mut ben, round),
            Some("service") => unreachable!("Ben has nothing to take"),
            Some(_) => {
                ana.shows(if round == 0 { "place your pawn" } else { "which sector" }).await;
                // Keys are ignored for a moment after a search, so this one is repeated.
                photofinish_tests::eventually("the pawn to move", async || {
                    ana.keys(&ROUTE[round].to_uppercase()).await;
                    let screen = ana.tmux("capture-pane", &["-p"]).await;
                    !screen.contains(if round == 0 { "place your pawn" } else { "which sector" })
                })
                .await;
                if round > 0 {
                    search(&ana, &mut ben, ROUTE[round]).await;
                }
            }
        }
    }
    ana.shows("Ana wins!").await;
    ana.shows("┥●").await;
    assert_eq!(ana.tmux("display-message", &["-p", "#{window_bell_flag}"]).await.trim(), "1");

    let replay = tmux.open("replay", "NO_COLOR=1", &["replay", &ana.replay_link().await]).await;
    replay.shows("1/10").await;
    replay.tmux("send-keys", &["-N", "11", "Right"]).await;
    replay.shows("Dr. Shark, replayed").await;
    let scores = |screen: &str| Some(screen.lines().skip(2).take(11).collect::<String>());
    assert_eq!(replay.until(scores).await, ana.until(scores).await);
    ana.keys("\x03").await;
    ana.assert_restored(0).await;
}
