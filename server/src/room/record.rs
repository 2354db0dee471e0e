//! What a room stores. These types are the stored format: `docs/storage.md` says how they may change.

use std::collections::BTreeMap;

use photofinish_protocol::{
    BotLevel, GameKind, GameView, Name, Phase, Player, PlayerId, Refusal, ReplayId, Setup, Token,
    settings::Changes,
};
use serde::{Deserialize, Serialize};

use super::seats::{Occupant, Seats, SecretHash};

/// All that is stored of a room, except its game's outcomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub(super) setup: Setup,
    /// The other games' settings, as they last stood.
    #[serde(rename = "shelved")]
    other_setups: Vec<Setup>,
    pub(super) seats: Seats,
    pub(super) locked: bool,
    /// The watchers and guests who were in the room when it was locked. They may come back.
    #[serde(default)]
    pub(super) admitted: Vec<SecretHash>,
    pub(super) host: Option<PlayerId>,
    /// The last host link that was opened. Only the newest link is valid, so one is enough.
    #[serde(default)]
    pub(super) used_host_link: Option<SecretHash>,
    pub(super) paused_by_host: bool,
    /// The game that is running, or has just finished.
    pub game: Option<GameHeader>,
}

/// All that is stored of a game, except its outcomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameHeader {
    pub id: ReplayId,
    pub setup: Setup,
    /// Everybody who began it.
    pub players: Vec<Player>,
    pub finished: bool,
    pub cut_short: bool,
    /// Whether it ended with a winner, and at least two people had played.
    #[serde(default)]
    pub won_together: bool,
    #[serde(default)]
    pub stand_ins: StandIns,
}

/// How much of a game the stand-ins played, measured in outcomes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StandIns {
    /// For each seat that had one.
    pub played: BTreeMap<PlayerId, u32>,
    /// The game's length when `played` was last brought up to date.
    pub counted_to: u32,
}

impl GameHeader {
    /// Once the game is finished: those for whom a stand-in played part of it.
    pub fn stood_in(&self) -> Vec<PlayerId> {
        self.stand_ins.played.keys().copied().filter(|_| self.finished).collect()
    }
}

impl Record {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            other_setups: Vec::new(),
            locked: false,
            seats: Seats::default(),
            admitted: Vec::new(),
            host: None,
            used_host_link: None,
            paused_by_host: false,
            game: None,
        }
    }

    /// The game that `start` would start.
    pub fn kind(&self) -> GameKind {
        self.setup.kind()
    }

    pub fn phase(&self) -> Phase {
        match &self.game {
            None => Phase::Lobby,
            Some(header) if header.finished => Phase::Finished,
            Some(_) => Phase::Playing,
        }
    }

    /// The seats, with those of `connected` marked so.
    pub fn players(&self, connected: &[PlayerId]) -> Vec<Player> {
        self.seats.iter().map(|seat| seat.player(connected.contains(&seat.id))).collect()
    }

    pub fn host(&self) -> Option<PlayerId> {
        self.host
    }

    pub fn is_locked(&self) -> bool {
        self.locked
    }

    pub fn is_paused_by_host(&self) -> bool {
        self.paused_by_host
    }

    /// Whether anybody has ever sat here.
    pub fn is_used(&self) -> bool {
        self.seats.is_used()
    }

    /// Whether the lock, if any, lets in a guest or a watcher with this token.
    pub(super) fn admits(&self, token: &Token) -> bool {
        !self.locked || self.admitted.contains(&SecretHash::of_token(token))
    }

    /// A second lock changes nothing, so those who are away just then stay admitted.
    pub(super) fn lock(&mut self, inside: impl Iterator<Item = SecretHash>) {
        if !self.locked {
            (self.locked, self.admitted) = (true, inside.collect());
        }
    }

    pub(super) fn unlock(&mut self) {
        (self.locked, self.admitted) = (false, Vec::new());
    }

    pub(super) fn configure(
        &mut self,
        game: Option<GameKind>,
        changes: &Changes,
    ) -> Result<(), Refusal> {
        let kind = game.unwrap_or(self.kind());
        let known = self.other_setups.iter().chain([&self.setup]).find(|it| it.kind() == kind);
        let setup = known.unwrap_or(&Setup::new(kind)).with(changes)?;
        self.other_setups.push(std::mem::replace(&mut self.setup, setup));
        self.other_setups.retain(|other| other.kind() != kind);
        Ok(())
    }

    /// The seat keeps its id, and so its cards.
    pub(super) fn replace_occupant(&mut self, player: PlayerId, name: Name, occupant: Occupant) {
        let running = self.game.iter_mut().filter(|header| !header.finished);
        for dealt_in in running.flat_map(|it| &mut it.players).filter(|it| it.id == player) {
            dealt_in.name = name.clone();
        }
        if let Some(seat) = self.seats.get_mut(player) {
            (seat.name, seat.occupant) = (name, occupant);
        }
    }

    /// `outcomes` is the game's length so far, here and below.
    pub(super) fn set_stand_in(
        &mut self,
        player: PlayerId,
        level: Option<BotLevel>,
        outcomes: u32,
    ) {
        self.count_stand_ins(outcomes);
        if let Some(seat) = self.seats.get_mut(player) {
            seat.stand_in = level;
        }
    }

    pub(super) fn remove_seat(&mut self, player: PlayerId, outcomes: u32) {
        self.count_stand_ins(outcomes);
        self.seats.remove(player);
        self.other_setups.iter_mut().chain([&mut self.setup]).for_each(|it| it.forget_seat(player));
        // With no person left, nobody could unlock the room.
        if self.seats.persons().next().is_none() {
            self.unlock();
        }
    }

    pub(super) fn start_game(&mut self, id: ReplayId) {
        self.game = Some(GameHeader {
            id,
            setup: self.setup.clone(),
            players: self.players(&[]),
            finished: false,
            cut_short: false,
            won_together: false,
            stand_ins: StandIns::default(),
        });
        self.seats.iter_mut().for_each(|seat| seat.is_new = false);
    }

    /// Adds the game to the tally, unless it had no opponent or no winner, or was cut short. It
    /// does not count for a seat of which a stand-in played half.
    pub(super) fn finish_game(&mut self, game: &GameView, outcomes: u32) {
        self.count_stand_ins(outcomes);
        let Some(header) = &mut self.game else { return };
        let was_won = !game.winners().is_empty();
        let people = header.players.iter().filter(|player| player.bot.is_none()).count();
        (header.finished, header.won_together) = (true, was_won && people > 1);
        let counts = was_won && header.players.len() > 1 && !header.cut_short;
        for seat in self.seats.iter_mut().filter(|seat| counts && game.includes(seat.id)) {
            if header.stand_ins.played.get(&seat.id).is_none_or(|&played| played * 2 < outcomes) {
                seat.tally.played += 1;
                if game.winners().contains(&seat.id) {
                    *seat.tally.wins.entry(header.setup.kind()).or_default() += 1;
                }
            }
        }
        self.clear_pause_and_stand_ins();
    }

    pub(super) fn clear_game(&mut self) {
        self.game = None;
        self.clear_pause_and_stand_ins();
    }

    fn clear_pause_and_stand_ins(&mut self) {
        self.paused_by_host = false;
        self.seats.iter_mut().for_each(|seat| seat.stand_in = None);
    }

    /// Adds what the stand-ins have played since the last count. It must run before they change.
    fn count_stand_ins(&mut self, outcomes: u32) {
        let Some(header) = self.game.as_mut().filter(|header| !header.finished) else { return };
        let since = outcomes.saturating_sub(header.stand_ins.counted_to);
        header.stand_ins.counted_to = outcomes;
        for seat in self.seats.iter().filter(|seat| seat.stand_in.is_some() && since > 0) {
            *header.stand_ins.played.entry(seat.id).or_default() += since;
        }
    }
}
