//! One game in a room, with the server's bots that play it.

use photofinish_games::{Bot, Chance, Game, Moment, Outcome, Presence, Signal, Step};
use photofinish_protocol::{BotLevel, Move, PlayerId, Refusal, ReplayId, dr_shark::Hand};

use super::{Billing, Chapter};

#[derive(Debug)]
pub(super) struct Play {
    id: ReplayId,
    game: Game,
    bots: Vec<(PlayerId, Bot)>,
    /// How many outcomes have gone to the store.
    committed: u32,
    outcomes: Vec<Outcome>,
}

impl Play {
    pub fn start(
        billing: &Billing,
        players: &[(PlayerId, Presence)],
        now: Moment,
        chance: &mut Chance,
    ) -> Result<Self, Refusal> {
        let mut outcomes = Vec::new();
        let step = &mut Step { now, chance, outcomes: &mut outcomes };
        let game = Game::start(&billing.setup, players, step)?;
        Ok(Self { id: billing.id.clone(), game, bots: Vec::new(), committed: 0, outcomes })
    }

    pub fn resume(
        billing: &Billing,
        stored: &[Outcome],
        players: &[(PlayerId, Presence)],
        now: Moment,
        chance: &mut Chance,
    ) -> Option<Self> {
        let mut outcomes = Vec::new();
        let step = &mut Step { now, chance, outcomes: &mut outcomes };
        let game = Game::resume(&billing.setup, stored, players, step)?;
        let committed = stored.len().try_into().ok()?;
        Some(Self { id: billing.id.clone(), game, bots: Vec::new(), committed, outcomes })
    }

    /// Gives a seat to a bot of this level, or takes it back.
    pub fn set_bot(&mut self, player: PlayerId, level: Option<BotLevel>) {
        self.bots.retain(|(bot, _)| *bot != player);
        self.bots.extend(level.map(|level| (player, Bot::new(level))));
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// In outcomes.
    pub fn length(&self) -> u32 {
        self.committed + self.outcomes.len() as u32
    }

    pub fn play(
        &mut self,
        player: PlayerId,
        play: Move,
        now: Moment,
        chance: &mut Chance,
    ) -> Result<(), Refusal> {
        self.game.play(player, play, &mut Step { now, chance, outcomes: &mut self.outcomes })
    }

    pub fn signal(&mut self, player: PlayerId, signal: Signal, now: Moment, chance: &mut Chance) {
        self.game.signal(player, signal, &mut Step { now, chance, outcomes: &mut self.outcomes });
    }

    pub fn interrupt(&mut self, now: Moment, chance: &mut Chance) {
        self.game.interrupt(&mut Step { now, chance, outcomes: &mut self.outcomes });
    }

    pub fn end(&mut self, now: Moment, chance: &mut Chance) {
        self.game.end(&mut Step { now, chance, outcomes: &mut self.outcomes });
    }

    pub fn deadline(&self) -> Option<Moment> {
        let bots = self.bots.iter().filter_map(|(_, bot)| bot.deadline());
        bots.chain(self.game.deadline()).min().filter(|_| !self.game.is_over())
    }

    /// Does the one thing that has been due for longest. A bot's move wins a tie, as a socket's does.
    /// Says where a bot's hand went, if that was the thing.
    pub fn tick(&mut self, now: Moment, chance: &mut Chance) -> Option<(PlayerId, Hand)> {
        let due = self.deadline().filter(|&due| due <= now)?;
        match self.bots.iter_mut().find(|(_, bot)| bot.deadline() == Some(due)) {
            Some(&mut (player, ref mut bot)) => {
                let Some(play) = bot.act(now) else { return Some((player, bot.hand()?)) };
                // A bot learns from the next view, and has no use for a refusal.
                let _ = self.play(player, play, now, chance);
            }
            None => self.game.tick(&mut Step { now, chance, outcomes: &mut self.outcomes }),
        }
        None
    }

    /// Bots see a change when people do.
    pub fn shown(&mut self, now: Moment, chance: &mut Chance) {
        self.game.shown(now);
        if !self.bots.is_empty() {
            let view = self.game.view();
            for (player, bot) in &mut self.bots {
                bot.look(*player, (&view, &self.game.private_view(*player)), now, chance);
            }
        }
    }

    pub fn take_chapter(&mut self) -> Option<Chapter> {
        let first = self.committed;
        self.committed = self.length();
        let outcomes = std::mem::take(&mut self.outcomes);
        (!outcomes.is_empty()).then(|| Chapter { game: self.id.clone(), first, outcomes })
    }
}
