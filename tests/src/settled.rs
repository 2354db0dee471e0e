//! What "no game is ever lost" covers.

use photofinish_games::Chance;
use photofinish_protocol::{GameView, RoomCode, RoomView};
use photofinish_server::room::{Room, Saved};
use rand::SeedableRng;
use serde_json::{Value, json};

/// What a player is entitled to find again after a restart.
pub fn settled(view: &RoomView) -> Value {
    let seats: Vec<_> = view.players.iter().map(|it| json!([it.id, it.name, it.bot])).collect();
    let game = view.game.as_ref().map(|game| match game {
        GameView::FaceUp(it) => json!([it.suspects, it.races_done, it.last, it.results]),
        GameView::DrShark(it) => {
            let turn = it.turn.map(|turn| (turn.spy, turn.task));
            let search = it.search.as_ref().map(|search| (&search.kept, &search.sorted));
            json!([it.spies, it.dossiers, it.pool, it.round, turn, search, it.news, it.winners])
        }
    });
    json!([seats, view.departed, view.host, view.setup, view.phase, view.replay, game])
}

/// The same, of the room that a restart would make of `saved`.
pub fn settled_in(code: RoomCode, saved: Saved) -> Option<Value> {
    let room = Room::open(code, saved, Chance::seed_from_u64(0), std::time::Instant::now())?;
    Some(settled(&room.view_for(None).room))
}
