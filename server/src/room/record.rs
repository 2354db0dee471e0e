//! What a room stores. It is the stored format: `docs/architecture.md` says how it may change.

use photofinish_games::Game;
use photofinish_protocol::{
    CallLink, GameKind, Name, Person, PersonStatus, Phase, Player, PlayerId, Refusal, ReplayId,
    RoomName, Setup, history::Feat, settings::Changes,
};
use serde::{Deserialize, Serialize};

use super::{
    GameHeader, SecretHash,
    challenge::ChallengeSetup,
    member::{Best, Member, MemberNumber, Tally},
    members::Members,
};
use crate::limits::ALLOWED_TVS;

/// All that is stored of a room, except its game's outcomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub(super) name: Option<RoomName>,
    pub(super) call: Option<CallLink>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) challenge: Option<Box<ChallengeSetup>>,
    pub(super) setup: Setup,
    /// The other games' settings, as they last stood.
    pub(super) other_setups: Vec<Setup>,
    pub(super) members: Members,
    pub(super) host: Option<PlayerId>,
    pub(super) founder: Option<PlayerId>,
    /// Whom the founder has handed over to on purpose.
    pub(super) chosen_host: Option<PlayerId>,
    /// The last host link that was opened. Only the newest link is valid, so one is enough.
    pub(super) used_host_link: Option<SecretHash>,
    pub(super) locked: bool,
    /// Those who were in the room when it was locked, and are not its people. They may come back.
    pub(super) admitted: Vec<SecretHash>,
    /// Oldest first.
    pub(super) allowed_tvs: Vec<SecretHash>,
    pub(super) games_started: u32,
    /// The newest game of the history.
    pub(super) last_replay: Option<ReplayId>,
    pub(super) paused_by_host: bool,
    /// The game that is running, or has just finished.
    pub game: Option<GameHeader>,
}

impl Record {
    pub fn new(setup: Setup) -> Self {
        Self {
            name: None,
            call: None,
            challenge: None,
            setup,
            other_setups: Vec::new(),
            members: Members::default(),
            host: None,
            founder: None,
            chosen_host: None,
            used_host_link: None,
            locked: false,
            admitted: Vec::new(),
            allowed_tvs: Vec::new(),
            games_started: 0,
            last_replay: None,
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

    pub fn running_game(&self) -> Option<&GameHeader> {
        self.game.as_ref().filter(|header| !header.finished)
    }

    pub(super) fn running_game_mut(&mut self) -> Option<&mut GameHeader> {
        self.game.as_mut().filter(|header| !header.finished)
    }

    pub fn people(&self, is_connected: impl Fn(PlayerId) -> bool) -> Vec<Person> {
        let person = |&Member { id, ref name, mark, status, .. }| Person {
            id,
            name: name.clone(),
            mark,
            status,
            connected: is_connected(id),
        };
        self.members.people().map(person).collect()
    }

    pub fn bots(&self) -> impl Iterator<Item = &Name> {
        self.members.iter().filter(|member| !member.is_person()).map(|bot| &bot.name)
    }

    pub fn host(&self) -> Option<PlayerId> {
        self.host
    }

    pub fn name(&self) -> Option<&RoomName> {
        self.name.as_ref()
    }

    pub fn is_locked(&self) -> bool {
        self.locked
    }

    pub fn is_paused_by_host(&self) -> bool {
        self.paused_by_host
    }

    /// Whether anybody has ever sat here.
    pub fn is_used(&self) -> bool {
        self.members.last_id > 0
    }

    /// Whether it holds anything that must not be shown to somebody who has guessed its code.
    pub(super) fn has_history(&self) -> bool {
        self.last_replay.is_some()
            || self.call.is_some()
            || self.members.in_tally().next().is_some()
    }

    /// Whether this person's presence opens a room that has a history. Somebody who has only looked
    /// in, perhaps by a guessed code, opens it neither for themselves nor for others.
    pub(super) fn is_regular(&self, player: PlayerId) -> bool {
        [self.founder, self.chosen_host].contains(&Some(player))
            || self.members.get(player).is_some_and(|member| member.has_played)
    }

    /// Whether this is the device of one of its people, or an allowed TV.
    pub fn shows_history_to(&self, device: &SecretHash) -> bool {
        self.members.with_device(device).is_some() || self.allowed_tvs.contains(device)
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

    pub(super) fn allow_tv(&mut self, tv: SecretHash, is_allowed: bool) {
        self.allowed_tvs.retain(|allowed| *allowed != tv);
        self.allowed_tvs.extend(is_allowed.then_some(tv));
        self.allowed_tvs.drain(..self.allowed_tvs.len().saturating_sub(ALLOWED_TVS));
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

    pub(super) fn set_status(&mut self, player: PlayerId, status: PersonStatus) {
        if let Some(member) = self.members.get_mut(player) {
            member.status = status;
        }
    }

    pub(super) fn clear_tally(&mut self) {
        self.members.list.iter_mut().for_each(|member| member.tally = Tally::default());
    }

    /// Gives a seat of the running game to another person. The game knows the seat by its id, so
    /// the newcomer takes that id, and whoever had it gets a new one, which is returned.
    pub(super) fn give_seat(&mut self, seat: PlayerId, to: PlayerId) -> PlayerId {
        let new_id = self.members.new_id();
        self.change_id(seat, Some(new_id));
        self.change_id(to, Some(seat));
        if let (Some(header), Some(member)) = (&mut self.game, self.members.get_mut(seat)) {
            member.has_played = true;
            header.seat(member);
        }
        new_id
    }

    /// Drops a member. Their name stays in the games that they played.
    pub(super) fn remove_member(&mut self, player: PlayerId) {
        self.members.list.retain(|member| member.id != player);
        self.change_id(player, None);
        // Nobody could unlock it any more.
        if self.members.iter().all(|member| member.devices.is_empty()) {
            self.unlock();
        }
    }

    /// The people who have this name.
    pub fn people_named(&self, name: &Name) -> Vec<PlayerId> {
        self.members.people().filter(|it| it.name.reads_as(name)).map(|it| it.id).collect()
    }

    pub fn forget_named(&mut self, name: &Name) -> Vec<MemberNumber> {
        self.people_named(name).into_iter().filter_map(|player| self.forget(player)).collect()
    }

    /// Drops a person, and takes their name out of the room's present game. The store does the
    /// same in its earlier games, by the number that this returns.
    pub(super) fn forget(&mut self, player: PlayerId) -> Option<MemberNumber> {
        let number = self.members.person(player)?.number;
        if let Some(header) = self.running_game_mut().filter(|header| header.seats(player)) {
            header.withdraw(player, 0);
        }
        self.game.iter_mut().for_each(|header| _ = header.forget(number));
        self.remove_member(player);
        Some(number)
    }

    fn change_id(&mut self, from: PlayerId, to: Option<PlayerId>) {
        if let (Some(member), Some(to)) = (self.members.get_mut(from), to) {
            member.id = to;
        }
        for setup in self.other_setups.iter_mut().chain([&mut self.setup]) {
            setup.move_seat(from, to);
        }
        for role in [&mut self.host, &mut self.founder, &mut self.chosen_host] {
            if *role == Some(from) {
                *role = to;
            }
        }
    }

    pub(super) fn start_game(&mut self, id: ReplayId, players: Vec<Player>) {
        let mut header = GameHeader::new(id, self.setup.clone(), players);
        for member in &mut self.members.list {
            if header.seats(member.id) {
                member.has_played = true;
                header.seat(member);
            }
            if member.status == PersonStatus::Expected {
                member.status = PersonStatus::In;
            }
        }
        self.games_started += 1;
        self.game = Some(header);
    }

    /// Adds the game to the tally, the records and the history. `outcomes` is its length.
    pub(super) fn finish_game(&mut self, game: &Game, outcomes: u32) {
        let Some(header) = &mut self.game else { return };
        header.finish(game, outcomes);
        for member in self.members.list.iter_mut().filter(|it| header.counts_for(it.id)) {
            member.tally.played += 1;
            if header.winners.contains(&member.id) {
                *member.tally.wins.entry(header.setup.kind()).or_default() += 1;
            }
        }
        self.paused_by_host = false;
        self.add_to_history(game);
    }

    /// Notes the finished game, and the bests of those who played all of it themselves.
    pub(super) fn add_to_history(&mut self, game: &Game) {
        let Some(header) = self.game.as_ref().filter(|header| !header.is_empty) else { return };
        self.last_replay = Some(header.id);
        let (feats, stood_in) = (game.feats(), header.stood_in());
        for feat in Feat::ALL {
            let record = self.members.best_at(feat).map(|(_, best)| best.value);
            for &(player, _, value) in feats.iter().filter(|(_, done, _)| *done == feat) {
                let is_beaten = |old: &u32| feat.rank(value) < feat.rank(*old);
                if let Some(member) = self.members.get_mut(player)
                    && member.is_person()
                    && !stood_in.contains(&player)
                    && member.bests.get(&feat).is_none_or(|own| is_beaten(&own.value))
                {
                    let (replay, beat) = (header.id, record.filter(is_beaten));
                    let best = Best { value, replay, game_number: self.games_started, beat };
                    member.bests.insert(feat, best);
                }
            }
        }
    }

    pub(super) fn clear_game(&mut self) {
        (self.game, self.paused_by_host) = (None, false);
    }
}
