//! How games begin and end in a room, who stands in, and the evening's tally.

use photofinish_games::{Presence, Signal};
use photofinish_protocol::{BotLevel, Phase, Player, PlayerId, Refusal, ReplayId};
use rand::prelude::*;

use super::{Billing, Room, play::Play, record::StandIns};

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
            won_together: false,
            stand_ins: StandIns::default(),
        };
        let play = Play::start(&billing, &self.presences(), self.moment(), &mut self.chance)?;
        self.put_on(play);
        self.edit().game = Some(billing);
        self.record.seats.iter_mut().for_each(|seat| seat.is_new = false);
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
        if self.record.seats.get(player).is_some_and(|seat| seat.stand_in != stand_in) {
            self.count_stand_ins();
            self.edit().seats.get_mut(player).into_iter().for_each(|it| it.stand_in = stand_in);
            self.play.iter_mut().for_each(|play| play.set_bot(player, stand_in));
        }
        let presence = if stand_in.is_some() { Presence::Local } else { Presence::Remote };
        self.signal(player, Signal::Presence(presence));
    }

    /// Adds what the stand-ins have played since the last count. Call it before they change, and
    /// store the record.
    pub(super) fn count_stand_ins(&mut self) {
        let running = self.record.game.as_mut().filter(|billing| !billing.finished);
        let (Some(Billing { stand_ins, .. }), Some(play)) = (running, &self.play) else { return };
        let since = play.length() - std::mem::replace(&mut stand_ins.counted_to, play.length());
        for seat in self.record.seats.iter().filter(|seat| seat.stand_in.is_some() && since > 0) {
            *stand_ins.played.entry(seat.id).or_default() += since;
        }
    }

    /// Once for each game. One that had no opponent or no winner, or was cut short, counts in no
    /// tally. Nor does it count for a seat of which a stand-in played half.
    pub(super) fn close_finished_game(&mut self) {
        let is_closed = self.record.game.as_ref().is_some_and(|billing| billing.finished);
        if self.phase() != Phase::Finished || is_closed {
            return;
        }
        self.count_stand_ins();
        let (Some(billing), Some(play)) = (&mut self.record.game, &self.play) else { return };
        let game = play.game().view();
        let was_won = !game.winners().is_empty();
        let people = billing.players.iter().filter(|player| player.bot.is_none()).count();
        (billing.finished, billing.won_together) = (true, was_won && people > 1);
        let counts = was_won && billing.players.len() > 1 && !billing.cut_short;
        for seat in self.record.seats.iter_mut().filter(|seat| counts && game.includes(seat.id)) {
            if billing.stand_ins.played.get(&seat.id).is_none_or(|&it| it * 2 < play.length()) {
                seat.tally.played += 1;
                if game.winners().contains(&seat.id) {
                    *seat.tally.wins.entry(billing.setup.kind()).or_default() += 1;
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
}
