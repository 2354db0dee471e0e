//! A finished game as a view and its patches, so that a client replays it with no rule of its own.

use photofinish_games::Game;
use photofinish_protocol::{
    GameView, Phase, Player, RoomCode, RoomView, View,
    diff::Patch,
    http::{Replay, ReplayStep},
};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::{
    room::Billing,
    store::{Finished, TimedOutcome},
};

/// The body of `/api/replays/ID`.
#[derive(Serialize)]
pub(crate) struct Told {
    #[serde(flatten)]
    replay: Replay<View, Box<RawValue>>,
    outcomes: Vec<TimedOutcome>,
}

/// `None` if the outcomes make no game.
pub(crate) fn tell(Finished { billing, outcomes }: Finished) -> Option<Told> {
    let timed = outcomes.iter().map(|timed| (timed.at, &timed.outcome));
    let (mut first, mut shown, mut steps) = (None, None, Vec::new());
    Game::replay(&billing.setup, timed, |step| {
        let view = room_view(&billing, step.view, step.is_over);
        if let Some(patch) = shown.as_ref().map(|shown| Patch::between(shown, &view))
            && !patch.is_empty()
        {
            steps.push(ReplayStep { at: step.at, opens: step.opens, ops: patch.into_json() });
        }
        first.get_or_insert_with(|| (step.at, view.clone()));
        shown = Some(view);
    })?;
    let (at, room) = first?;
    let Billing { id, setup, players, .. } = billing;
    let replay = Replay { id, setup, players, at, view: View { room, me: None }, steps };
    Some(Told { replay, outcomes })
}

fn room_view(billing: &Billing, game: GameView, finished: bool) -> RoomView {
    let dealt_in =
        billing.players.iter().map(|it| Player { connected: game.includes(it.id), ..it.clone() });
    let (players, departed) = dealt_in.partition(|player| player.connected);
    RoomView {
        // A replay's link may be shared with people who must not find the room.
        code: RoomCode::NONE,
        phase: if finished { Phase::Finished } else { Phase::Playing },
        host: None,
        locked: false,
        players,
        departed,
        waiting: Vec::new(),
        watchers: 0,
        setup: billing.setup.clone(),
        forecast: None,
        tally: Vec::new(),
        paused: None,
        game: Some(game),
        cut_short: finished && billing.cut_short,
        stood_in: if finished { billing.stood_in() } else { Vec::new() },
        replay: finished.then(|| billing.id.clone()),
    }
}
