//! A finished game as a view and its patches, so that a client replays it with no rule of its own.

use photofinish_games::{Game, Outcome};
use photofinish_protocol::{
    GameView, Phase, Player, RoomCode, RoomView, View,
    diff::Patch,
    http::{Replay, ReplayStep},
};
use serde_json::value::RawValue;

use crate::{room::GameHeader, store::TimedOutcome};

/// The body of `/api/replays/ID`.
pub(crate) type ReplayBody = Replay<View, Box<RawValue>, Outcome>;

/// `None` if the outcomes make no game.
pub(crate) fn build(header: GameHeader, mut outcomes: Vec<TimedOutcome>) -> Option<ReplayBody> {
    let timed = outcomes.iter().map(|timed| (timed.at, &timed.outcome));
    let (mut first, mut shown, mut steps) = (None, None, Vec::new());
    Game::replay(&header.setup, timed, |step| {
        let view = room_view(&header, step.view, step.is_over);
        if let Some(patch) = shown.as_ref().map(|shown| Patch::between(shown, &view))
            && !patch.is_empty()
        {
            steps.push(ReplayStep {
                at: step.at,
                opens: step.is_step_start,
                ops: patch.into_json(),
            });
        }
        first.get_or_insert_with(|| (step.at, view.clone()));
        shown = Some(view);
    })?;
    let (at, room) = first?;
    outcomes.retain(|timed| !timed.outcome.stays_secret());
    let GameHeader { id, setup, players, .. } = header;
    let view = View { room, me: None, members_only: None };
    Some(Replay { id, setup, players, at, view, steps, outcomes })
}

fn room_view(header: &GameHeader, game: GameView, finished: bool) -> RoomView {
    let dealt_in =
        header.players.iter().map(|it| Player { connected: game.includes(it.id), ..it.clone() });
    let (players, departed) = dealt_in.partition(|player| player.connected);
    RoomView {
        // A replay's link may be shared with people who must not find the room.
        code: RoomCode::NONE,
        phase: if finished { Phase::Finished } else { Phase::Playing },
        name: None,
        challenge: None,
        host: None,
        founder: None,
        people: Vec::new(),
        will_play: Vec::new(),
        tvs: Vec::new(),
        locked: false,
        players,
        departed,
        waiting: Vec::new(),
        watchers: 0,
        setup: header.setup.clone(),
        forecast: None,
        tally: Vec::new(),
        paused: None,
        hurry: None,
        game: Some(game),
        cut_short: finished && header.cut_short,
        stood_in: if finished { header.stood_in() } else { Vec::new() },
        replay: finished.then_some(header.id),
    }
}
