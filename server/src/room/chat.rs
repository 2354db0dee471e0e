//! Chat and reactions. They are in no view, and are never stored.

use std::{
    collections::{HashMap, VecDeque},
    time::Instant,
};

use photofinish_protocol::{
    ChatLine, ChatText, PlayerId, Reaction, Refusal, RefusalCode, ServerMessage,
};

use super::{Frame, Room, encode};
use crate::limits::{CHAT_KEPT, CHAT_RATE, REACTION_RATE, Rate};

#[derive(Debug, Default)]
pub(super) struct Chat {
    /// Oldest first, for those who come in later.
    recent: VecDeque<ChatLine>,
    lines: Allowances,
    reactions: Allowances,
}

/// For each seat that has spent some, when its allowance is whole again. It is by seat and not by
/// socket, so that a reload does not renew it.
#[derive(Debug, Default)]
struct Allowances(HashMap<PlayerId, Instant>);

impl Allowances {
    fn spend(&mut self, player: PlayerId, rate: Rate, now: Instant) -> Result<(), Refusal> {
        self.0.retain(|_, whole_at| *whole_at > now);
        let whole_at = self.0.entry(player).or_insert(now);
        if *whole_at - now > rate.refill * (rate.burst - 1) {
            return Err(RefusalCode::RateLimited.saying("Not so fast. Send it again in a moment."));
        }
        *whole_at += rate.refill;
        Ok(())
    }
}

impl Chat {
    pub fn history(&self) -> Option<Frame> {
        let lines = Vec::from_iter(self.recent.iter().cloned());
        (!lines.is_empty()).then(|| Frame::message(&ServerMessage::ChatHistory { lines }))
    }

    /// What a removed player said is not shown to anybody new.
    pub fn erase(&mut self, player: PlayerId) {
        self.recent.retain(|line| line.player != player);
    }
}

impl Room {
    pub(super) fn say(&mut self, player: PlayerId, text: ChatText) -> Result<(), Refusal> {
        let name = self.record.seats.get(player).ok_or(RefusalCode::NotSeated)?.name.clone();
        self.chat.lines.spend(player, CHAT_RATE, self.now)?;
        let line = ChatLine { player, name, text };
        self.audience.tell_all(&Frame::message(&ServerMessage::Chat(line.clone())));
        if self.chat.recent.len() == CHAT_KEPT {
            self.chat.recent.pop_front();
        }
        self.chat.recent.push_back(line);
        Ok(())
    }

    pub(super) fn react(&mut self, player: PlayerId, reaction: Reaction) -> Result<(), Refusal> {
        self.chat.reactions.spend(player, REACTION_RATE, self.now)?;
        let message = ServerMessage::Reaction { player, reaction };
        self.audience.tell_all(&Frame::Droppable(encode(&message)));
        Ok(())
    }
}
