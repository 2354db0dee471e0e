//! What "no game is ever lost" covers.

use photofinish_games::GameRng;
use photofinish_protocol::{GameView, Pause, Phase, RoomCode, RoomView, dr_shark::Diver};
use photofinish_server::room::{Room, SavedRoom};
use rand::SeedableRng;
use serde_json::{Value, json};

/// What a player is entitled to find again after a restart.
pub fn settled(view: &RoomView) -> Value {
    let people: Vec<_> = view.people.iter().map(|it| json!([it.id, it.name, it.status])).collect();
    // Between games, who has a seat depends on who is connected.
    let seated = view.players.iter().filter(|_| view.phase == Phase::Playing);
    let seats: Vec<_> = seated.map(|it| json!([it.id, it.name, it.bot, it.stand_in])).collect();
    let game = view.game.as_ref().map(settled_game);
    let room = json!([view.name, people, seats, view.founder, view.host, view.locked, view.setup]);
    let is_paused_by_host = view.paused == Some(Pause::Host);
    json!([room, view.phase, is_paused_by_host, view.cut_short, view.stood_in, view.replay, game])
}

/// The part of a game's view that a restart must not change.
pub fn settled_game(game: &GameView) -> Value {
    match game {
        GameView::FaceUp(it) => json!([it.suspects, it.races_done, it.last, it.results]),
        GameView::DrShark(it) => {
            let turn = it.turn.map(|turn| (turn.spy, turn.task));
            let search = it.search.as_ref().map(|search| (&search.kept, &search.sorted));
            let divers = it.together.iter().flat_map(|together| &together.divers);
            let kept = |it: &Diver| it.search.as_ref().map(|search| search.kept.clone());
            let divers: Vec<_> =
                divers.map(|it| (it.turn.map(|turn| turn.task), kept(it))).collect();
            json!([
                divers,
                it.spies,
                it.dossiers,
                it.pool,
                it.round,
                turn,
                search,
                it.news,
                it.winners
            ])
        }
    }
}

/// The view of the room that a restart would make of `saved`.
pub fn view_after_restart(code: RoomCode, saved: SavedRoom) -> Option<RoomView> {
    let room = Room::open(code, saved, GameRng::seed_from_u64(0), std::time::Instant::now())?;
    Some(room.view_for(None).room)
}

/// [`settled`], of that view.
pub fn settled_in(code: RoomCode, saved: SavedRoom) -> Option<Value> {
    view_after_restart(code, saved).map(|view| settled(&view))
}
