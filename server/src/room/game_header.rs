//! All that is stored of a game, except its outcomes.

use std::collections::BTreeMap;

use photofinish_games::Game;
use photofinish_protocol::{
    BotLevel, Name, Player, PlayerId, ReplayId, Setup,
    challenge::Run,
    history::{PastGame, PastPlayer},
};
use serde::{Deserialize, Serialize};

use super::member::{Member, MemberNumber};

/// The fields with a default are missing from the games of storage schema 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameHeader {
    pub id: ReplayId,
    pub setup: Setup,
    /// Everybody who began it. While it runs, with their stand-ins.
    pub players: Vec<Player>,
    /// The owner of each seat whose id has changed hands by `give_seat`. Any other seat belongs to the
    /// member whose number its id has.
    #[serde(default)]
    pub(super) members: BTreeMap<PlayerId, MemberNumber>,
    /// Those who have left it for good.
    #[serde(default)]
    pub(super) withdrawn: Vec<PlayerId>,
    pub finished: bool,
    pub cut_short: bool,
    /// Once it is finished.
    #[serde(default)]
    pub scores: BTreeMap<PlayerId, u32>,
    #[serde(default)]
    pub winners: Vec<PlayerId>,
    /// It finished before anything had happened, and is kept only while its room shows it.
    #[serde(default)]
    pub is_empty: bool,
    /// How its person did, if it was a challenge and they played it to its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<Run>,
    #[serde(default)]
    stand_ins: StandIns,
}

/// How much of a game the stand-ins played, measured in outcomes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct StandIns {
    /// For each seat that had one.
    played: BTreeMap<PlayerId, u32>,
    /// The game's length when `played` was last brought up to date.
    counted_to: u32,
}

impl GameHeader {
    pub(super) fn new(id: ReplayId, setup: Setup, players: Vec<Player>) -> Self {
        Self {
            id,
            setup,
            players,
            members: BTreeMap::new(),
            withdrawn: Vec::new(),
            finished: false,
            cut_short: false,
            scores: BTreeMap::new(),
            winners: Vec::new(),
            is_empty: false,
            run: None,
            stand_ins: StandIns::default(),
        }
    }

    /// Those who are still in the game.
    pub(super) fn seated(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| !self.withdrawn.contains(&player.id))
    }

    pub(super) fn seats(&self, player: PlayerId) -> bool {
        self.seated().any(|seated| seated.id == player)
    }

    /// Once the game is finished: those for whom a stand-in played part of it.
    pub fn stood_in(&self) -> Vec<PlayerId> {
        self.stand_ins.played.keys().copied().filter(|_| self.finished).collect()
    }

    /// Whether it ended with a winner, and at least two people had played.
    pub fn was_won_together(&self) -> bool {
        !self.winners.is_empty() && self.players.iter().filter(|it| it.bot.is_none()).count() > 1
    }

    /// Whether it goes into this player's tally. It does not if it had no opponent or no winner,
    /// if it was cut short, or if a stand-in played half of it for them.
    pub(super) fn counts_for(&self, player: PlayerId) -> bool {
        let StandIns { played, counted_to } = &self.stand_ins;
        self.scores.contains_key(&player)
            && !(self.winners.is_empty() || self.players.len() == 1 || self.cut_short)
            && played.get(&player).is_none_or(|played| played * 2 < *counted_to)
    }

    /// Records this member as the owner of the seat that has their id.
    pub(super) fn seat(&mut self, member: &Member) {
        for player in self.players.iter_mut().filter(|player| player.id == member.id) {
            player.name = member.name.clone();
        }
        self.members.insert(member.id, member.number);
        self.members.retain(|seat, number| seat.0 != number.0);
    }

    /// `outcomes` is the game's length so far, here and below.
    pub(super) fn set_stand_in(&mut self, seat: PlayerId, level: Option<BotLevel>, outcomes: u32) {
        self.count_stand_ins(outcomes);
        self.players.iter_mut().filter(|it| it.id == seat).for_each(|it| it.stand_in = level);
    }

    pub(super) fn withdraw(&mut self, player: PlayerId, outcomes: u32) {
        self.set_stand_in(player, None, outcomes);
        self.withdrawn.push(player);
    }

    pub(super) fn finish(&mut self, game: &Game, outcomes: u32) {
        self.count_stand_ins(outcomes);
        self.players.iter_mut().for_each(|player| player.stand_in = None);
        self.scores = game.scores().into_iter().collect();
        self.winners = game.view().winners().to_vec();
        self.run = game.challenge_run();
        (self.finished, self.is_empty) = (true, self.scores.is_empty());
    }

    /// For a game whose earlier stand-ins are not known.
    pub(super) fn ignore_stand_ins_before(&mut self, outcomes: u32) {
        self.stand_ins.counted_to = outcomes;
    }

    /// Adds what the stand-ins have played since the last count. It must run before they change.
    fn count_stand_ins(&mut self, outcomes: u32) {
        let since = outcomes.saturating_sub(self.stand_ins.counted_to);
        self.stand_ins.counted_to += since;
        for player in self.players.iter().filter(|it| it.stand_in.is_some() && since > 0) {
            *self.stand_ins.played.entry(player.id).or_default() += since;
        }
    }

    /// Takes a member's name out. True if they had played in it.
    pub fn forget(&mut self, member: MemberNumber) -> bool {
        let number = |seat: PlayerId| self.members.get(&seat).map_or(seat.0, |number| number.0);
        let theirs = self.players.iter_mut().filter(|player| number(player.id) == member.0);
        theirs.map(|player| player.name = Name::forgotten()).count() > 0
    }

    /// The game as its room's history lists it.
    pub fn into_history(self, ended_at: i64) -> PastGame {
        let past = |Player { id, name, mark, bot, .. }| PastPlayer {
            name,
            mark,
            bot,
            score: self.scores.get(&id).copied(),
            won: self.winners.contains(&id),
            stood_in: self.stand_ins.played.contains_key(&id),
        };
        let mut players: Vec<_> = self.players.into_iter().map(past).collect();
        players.sort_by_key(|player| std::cmp::Reverse(player.score));
        let (game, cut_short) = (self.setup.kind(), self.cut_short);
        PastGame { replay: self.id, game, ended_at, cut_short, players }
    }
}
