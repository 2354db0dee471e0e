//! The operator's way in: a link that makes whoever opens it the host, once.

use photofinish_protocol::{Close, JoinKey, Name, PlayerId, Refusal, RefusalCode, Token};

use super::{
    Room, SecretHash,
    seats::{Occupant, Seat},
};

impl Room {
    /// The newest link that the operator has made, as the store has it now.
    pub fn set_host_link(&mut self, link: Option<SecretHash>) {
        self.host_link = link;
    }

    /// The link to use up, if the `join` succeeds. `seat` is the one that the joiner has already.
    pub(super) fn check_host_key(
        &self,
        key: Option<&JoinKey>,
        seat: Option<PlayerId>,
    ) -> Result<Option<SecretHash>, RefusalCode> {
        let link = key.map(|key| SecretHash::of(key.as_str()));
        if link.is_none() || (link == self.host_link && link != self.record.used_host_link) {
            Ok(link)
        } else if seat.is_some() && seat == self.record.host {
            // The welcome was lost, and the client is trying again.
            Ok(None)
        } else {
            Err(RefusalCode::BadHostKey)
        }
    }

    /// A seat in spite of a lock or a running game: an absent namesake's, or else a new one.
    pub(super) fn seat_new_host(&mut self, name: Name, token: &Token) -> Result<PlayerId, Refusal> {
        let occupant = Occupant::bearing(token);
        if let Some(namesake) = self.record.seats.named(&name) {
            let player = self.is_absent(namesake).then_some(namesake.id);
            let seat = player.and_then(|player| self.edit().seats.get_mut(player));
            let seat = seat.ok_or(RefusalCode::NameTaken)?;
            seat.occupant = occupant;
            return Ok(seat.id);
        }
        if self.record.seats.is_full() {
            let bot = self.record.seats.iter().filter(|seat| seat.bot().is_some()).last();
            let advice = "The room is full. Type the name of an absent player, to take that seat.";
            let &Seat { id, .. } = bot.ok_or(RefusalCode::RoomFull.saying(advice))?;
            self.unseat(id, Close::Removed);
        }
        Ok(self.edit().seats.add(name, occupant))
    }
}
