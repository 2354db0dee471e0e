//! Chat and reactions. They are in no view, and are never stored.

use std::{
    collections::{HashMap, VecDeque},
    time::Instant,
};

use photofinish_protocol::{
    ChatLine, ChatText, Name, PlayerId, Reaction, Refusal, RefusalCode, ServerMessage,
};

use super::member::Member;
use crate::limits::{CHAT_BYTES_KEPT, CHAT_KEPT, CHAT_RATE, REACTION_RATE, Rate};

#[derive(Debug, Default)]
pub(super) struct Chat {
    /// Oldest first, for those who come in later.
    recent: VecDeque<ChatLine>,
    lines: RateLimits,
    reactions: RateLimits,
}

/// For each person who has used some of its burst, when the burst is full again. It is by person and
/// not by socket, so that a reload does not refill it.
#[derive(Debug, Default)]
struct RateLimits(HashMap<PlayerId, Instant>);

impl RateLimits {
    fn spend(&mut self, player: PlayerId, rate: Rate, now: Instant) -> Result<(), Refusal> {
        self.0.retain(|_, full_at| *full_at > now);
        let refusal = || RefusalCode::RateLimited.saying("Not so fast. Send it again in a moment.");
        rate.spend(self.0.entry(player).or_insert(now), now).then_some(()).ok_or_else(refusal)
    }
}

impl Chat {
    /// Returns the message for everybody in the room.
    pub fn say(
        &mut self,
        by: &Member,
        unconfirmed: bool,
        text: ChatText,
        now: Instant,
    ) -> Result<ServerMessage, Refusal> {
        self.lines.spend(by.id, CHAT_RATE, now)?;
        let line = ChatLine { player: by.id, name: by.name.clone(), text, unconfirmed };
        self.recent.push_back(line.clone());
        let bytes = |line: &ChatLine| line.name.as_str().len() + line.text.as_str().len();
        while self.recent.len() > CHAT_KEPT
            || self.recent.iter().map(bytes).sum::<usize>() > CHAT_BYTES_KEPT
        {
            self.recent.pop_front();
        }
        Ok(ServerMessage::Chat(line))
    }

    pub fn react(
        &mut self,
        player: PlayerId,
        reaction: Reaction,
        now: Instant,
    ) -> Result<ServerMessage, Refusal> {
        self.reactions.spend(player, REACTION_RATE, now)?;
        Ok(ServerMessage::Reaction { player, reaction })
    }

    pub fn history(&self) -> Option<ServerMessage> {
        let lines = Vec::from_iter(self.recent.iter().cloned());
        (!lines.is_empty()).then_some(ServerMessage::ChatHistory { lines })
    }

    /// What a removed or forgotten person said is not shown to anybody new.
    pub fn erase(&mut self, name: &Name) {
        self.recent.retain(|line| line.name != *name);
    }
}
