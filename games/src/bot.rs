//! A bot for any game. It sees only a player's view, and acts through a player's moves.

use photofinish_protocol::{BotLevel, GameView, Move, PlayerId, PrivateGameView, dr_shark::Hand};

use crate::{Chance, Moment, dr_shark, face_up};

/// The next move, and when it is due.
pub(crate) type Plan = Option<(Moment, Move)>;

/// All that a bot may know.
pub(crate) struct Sight<'a, View, Private> {
    pub me: PlayerId,
    pub level: BotLevel,
    pub view: &'a View,
    pub private: &'a Private,
    pub now: Moment,
}

#[derive(Debug)]
pub struct Bot {
    level: BotLevel,
    face_up: face_up::Mind,
    dr_shark: dr_shark::Mind,
    plan: Plan,
    hand: Option<Hand>,
}

impl Bot {
    pub fn new(level: BotLevel) -> Self {
        Self {
            level,
            face_up: Default::default(),
            dr_shark: Default::default(),
            plan: None,
            hand: None,
        }
    }

    /// Call it at each change of view.
    pub fn look(
        &mut self,
        me: PlayerId,
        views: (&GameView, &PrivateGameView),
        now: Moment,
        chance: &mut Chance,
    ) {
        let (level, plan) = (self.level, self.plan.take());
        self.plan = match views {
            (GameView::FaceUp(view), PrivateGameView::FaceUp(private)) => {
                self.face_up.replan(&Sight { me, level, view, private, now }, plan, chance)
            }
            (GameView::DrShark(view), PrivateGameView::DrShark(private)) => {
                self.dr_shark.replan(&Sight { me, level, view, private, now }, plan, chance)
            }
            _ => None,
        };
    }

    pub fn deadline(&self) -> Option<Moment> {
        self.plan.iter().map(|(at, _)| *at).chain(self.dr_shark.next_gesture()).min()
    }

    /// Call it at the deadline. There is no move if only the bot's hand has moved.
    pub fn act(&mut self, now: Moment) -> Option<Move> {
        self.hand = self.dr_shark.gesture(now);
        self.plan.take_if(|(at, _)| *at <= now).map(|(_, play)| play)
    }

    /// Where the last [`Self::act`] moved its hand, if it did.
    pub fn hand(&self) -> Option<Hand> {
        self.hand
    }
}
