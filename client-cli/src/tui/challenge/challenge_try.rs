//! One try at a challenge, in a room where the maker's recorded run is the other player.

use photofinish_protocol::{Action, GameView, Phase, PlayerId, RoomCommand};

use crate::{
    client::Snapshot,
    text::{Lang, texts},
    tui::Effect,
};

texts! {
    try_counts() "This try goes on the board.", "Cet essai compte.";
    try_is_practice() "This try is only practice.", "Simple entraînement.";
}

#[derive(Debug)]
pub struct ChallengeTry {
    counts: bool,
    /// For each verdict that was seen, whether this player won it.
    verdicts: Vec<bool>,
    races_done: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TryResult {
    GivenUp,
    /// `races_won` is unknown if some verdicts were missed.
    Finished {
        ms: u32,
        makers_ms: u32,
        races_won: Option<u8>,
    },
}

impl ChallengeTry {
    pub fn new(counts: bool) -> Self {
        Self { counts, verdicts: Vec::new(), races_done: 0 }
    }

    pub(crate) fn on_view(&mut self, room: &Snapshot) -> Option<Effect> {
        if let Some(GameView::FaceUp(game)) = &room.view.room.game
            && std::mem::replace(&mut self.races_done, game.races_done) < game.races_done
        {
            self.verdicts
                .extend(game.last.as_ref().map(|it| Some(it.winner) == room.role.player()));
        }
        let is_due = room.view.room.phase == Phase::Lobby && room.view.can(Action::Start);
        is_due.then(|| Effect::Send(RoomCommand::Start { with: Vec::new() }.into()))
    }

    pub(crate) fn status(&self, lang: Lang) -> String {
        if self.counts { lang.try_counts() } else { lang.try_is_practice() }
    }

    /// `None` until the game is over.
    pub(crate) fn result(&self, room: &Snapshot) -> Option<TryResult> {
        let game = room.view.room.game.as_ref().filter(|_| room.view.room.phase == Phase::Finished);
        let Some(GameView::FaceUp(game)) = game else { return None };
        let time_of = |player: Option<PlayerId>| Some(game.detective(player?)?.total_ms);
        let times = time_of(room.role.player()).zip(time_of(game.recorded));
        let Some((ms, makers_ms)) = times.filter(|_| game.races_done == game.races_total) else {
            return Some(TryResult::GivenUp);
        };
        let won = self.verdicts.iter().filter(|&&is_won| is_won).count() as u8;
        let races_won = (self.verdicts.len() == usize::from(game.races_total)).then_some(won);
        Some(TryResult::Finished { ms, makers_ms, races_won })
    }
}
