//! How games begin and end in a room, who stands in, and the evening's tally.

use photofinish_games::{Presence, Signal};
use photofinish_protocol::{BotLevel, Phase, Player, PlayerId, Refusal, ReplayId};
use rand::prelude::*;

use super::{Billing, Room, play::Play};

impl Room {
    pub(super) fn start(&mut self) -> Result<(), Refusal> {
        let id = uuid::Builder::from_random_bytes(self.chance.random()).into_uuid();
        let absent = |player| Player { connected: false, ..player };
        let billing = Billing {
            id: ReplayId(id.simple().to_string()),
            setup: self.record.setup.clone(),
            players: self.players().into_iter().map(absent).collect(),
            finished: false,
            cut_short: false,
        };
        let play = Play::start(&billing, &self.presences(), self.moment(), &mut self.chance)?;
        self.put_on(play);
        self.edit().game = Some(billing);
        Ok(())
    }

    pub(super) fn put_on(&mut self, mut play: Play) {
        self.record
            .seats
            .iter()
            .for_each(|seat| play.set_bot(seat.id, seat.bot().or(seat.stand_in)));
        self.play = Some(play);
    }

    pub(super) fn end(&mut self) {
        let now = self.moment();
        self.play.iter_mut().for_each(|play| play.end(now, &mut self.chance));
        self.edit().game.iter_mut().for_each(|billing| billing.cut_short = true);
    }

    /// Who plays a person's seat: a bot of this level, or themselves on their socket.
    pub(super) fn hand_controls(&mut self, player: PlayerId, stand_in: Option<BotLevel>) {
        if let Some(seat) = self.record.seats.get_mut(player).filter(|it| it.stand_in != stand_in) {
            seat.stand_in = stand_in;
            self.unsaved = true;
            self.play.iter_mut().for_each(|play| play.set_bot(player, stand_in));
        }
        let presence = if stand_in.is_some() { Presence::Local } else { Presence::Remote };
        self.signal(player, Signal::Presence(presence));
    }

    /// Once for each game. One that had no opponent, or was cut short, counts in no tally.
    pub(super) fn close_finished_game(&mut self) {
        let finished = self.phase() == Phase::Finished;
        let billing = self.record.game.as_mut().filter(|billing| finished && !billing.finished);
        let (Some(billing), Some(play)) = (billing, &self.play) else { return };
        billing.finished = true;
        let game = play.game().view();
        if billing.players.len() > 1 && !billing.cut_short {
            for seat in self.record.seats.iter_mut().filter(|seat| game.includes(seat.id)) {
                seat.played += 1;
                if game.winners().contains(&seat.id) {
                    *seat.wins.entry(billing.setup.kind()).or_default() += 1;
                }
            }
        }
        self.leave_play();
    }

    pub(super) fn clear_game(&mut self) {
        (self.play, self.record.game) = (None, None);
        self.leave_play();
    }

    /// Drops what lasts only while a game runs.
    fn leave_play(&mut self) {
        let record = self.edit();
        record.paused_by_host = false;
        record.seats.iter_mut().for_each(|seat| seat.stand_in = None);
    }

    pub(super) fn clear_tally(&mut self) {
        self.edit().seats.iter_mut().for_each(|seat| (seat.played, seat.wins) = Default::default());
    }
}
