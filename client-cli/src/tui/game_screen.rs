//! What each game gives the terminal client: a [`GameInfo`], and a screen behind [`GameScreen`].

use std::{fmt::Debug, time::Instant};

use photofinish_protocol::{
    Command, Gesture, Player, PlayerId, Refusal, RoomView, Setup, Wait, settings::Changes,
};
use ratatui::layout::Rect;
use serde_json::Value;

use super::{Canvas, Input};
use crate::{
    client::{Role, Snapshot},
    text::{Lang, texts},
};

texts! {
    you() "you", "vous";
    away() "away", "absent";
    bot_stands_in() "bot plays", "robot joue";
    you_watch() "You are watching.", "Vous regardez.";
    in_next_game() "You play in the next game.", "Vous jouerez la prochaine.";
    awaiting_seat() "Waiting for a seat.", "Vous attendez une place.";
    awaiting_host() "Waiting for the host.", "Vous attendez l’hôte.";
    you_sit_out() "You sit out.", "Vous passez.";
}

impl Lang {
    pub(crate) fn absence(self, player: &Player) -> Option<String> {
        player.stand_in.map(|_| self.bot_stands_in()).or((!player.connected).then(|| self.away()))
    }

    /// What to tell somebody who is not in the running game.
    pub(crate) fn why_not_playing(self, room: &Snapshot) -> String {
        match (room.role, room.waits_for()) {
            (Role::Watcher, _) => self.you_watch(),
            (_, Some(Wait::Host)) => self.awaiting_host(),
            (_, Some(Wait::FreeSeat)) | (Role::Guest(_), None) => self.awaiting_seat(),
            _ if room.sits_out() => self.you_sit_out(),
            _ => self.in_next_game(),
        }
    }
}

/// What the lobby and the command line know of a game.
pub struct GameInfo {
    pub title: &'static str,
    /// What `--game` accepts. The help shows the first.
    pub names: &'static [&'static str],
    /// The game in one line.
    pub summary: fn(Lang) -> String,
    /// The rules under these settings, in pages of paragraphs.
    pub rules: fn(&Setup, Lang) -> Vec<Vec<String>>,
    /// The label and the explanation of the setting of this name.
    pub setting_text: fn(&str, Lang) -> Option<[&'static str; 2]>,
    /// A setting's value in words, unless it is a plain number, duration or flag.
    pub value_text: fn(&str, &Value, Lang) -> Option<String>,
    /// Whether a seat's setting of this name may take this value, with these players.
    pub suits_room: fn(&str, &Value, &RoomView) -> bool,
    /// A warning about the chosen settings, given whether the terminal has colour.
    pub warning: fn(&Snapshot, bool, Lang) -> Option<String>,
    /// The choices, by setting, that this client gives a room when it first chooses the game.
    pub proposed: &'static [(&'static str, &'static str)],
    pub variants: &'static [VariantInfo],
    pub practice: Option<PracticeInfo>,
}

/// Something to do alone, in the lobby or during a long wait.
#[derive(Clone, Copy)]
pub struct PracticeInfo {
    pub title: fn(Lang) -> String,
    pub new_screen: fn() -> Box<dyn PracticeScreen>,
}

/// A setting that is on or off, and is chosen by a picture instead of in the lobby's list.
pub struct VariantInfo {
    pub setting: &'static str,
    /// False if it means nothing to somebody who plays alone.
    pub suits_one: bool,
    /// Draws the picture, in at most 23 columns and 5 rows.
    pub draw: fn(&mut Canvas, Rect),
}

impl GameInfo {
    pub fn proposal(&self) -> Option<Changes> {
        let changes = self.proposed.iter().map(|&(name, choice)| (name.into(), choice.into()));
        (!self.proposed.is_empty()).then(|| changes.collect())
    }
}

/// The screen of a game that is running, or that has just finished.
pub trait GameScreen: Debug {
    /// Called at each change of view. Returns true if this player's turn has just begun.
    fn on_view(&mut self, room: &Snapshot, now: Instant) -> bool;

    /// The room takes its own keys first, unless [`Self::blocks_shortcuts`]: see `room/keys.rs`.
    fn on_input(&mut self, input: &Input, room: &Snapshot, now: Instant) -> Option<Command>;

    /// Returns the notice to show, or `None` if the screen already shows what happened.
    fn on_refusal(&mut self, refusal: &Refusal, lang: Lang) -> Option<String>;

    /// True while the board is drawn rather than the results, which may be just past the end.
    fn is_in_play(&self, room: &Snapshot, now: Instant) -> bool;

    fn draw_play(&self, canvas: &mut Canvas, room: &Snapshot, now: Instant) -> Option<RoomAreas>;

    fn draw_results(&self, canvas: &mut Canvas, area: Rect, room: &Snapshot);

    /// Changes whenever the same key or click would come to do something else.
    fn stage(&self, _now: Instant) -> u32 {
        0
    }

    /// True while quick and repeated inputs are all meant, as in a race.
    fn wants_every_input(&self, room: &Snapshot) -> bool;

    /// What to ask before `command` is sent, if it throws something away.
    fn question(&self, _command: &Command, _room: &Snapshot, _lang: Lang) -> Option<String> {
        None
    }

    /// A notice about a change that the game's own screen does not show.
    fn notice(&self, _old: &Snapshot, _new: &Snapshot, _lang: Lang) -> Option<String> {
        None
    }

    /// Called after each frame has been flushed. Returns what to tell the server about it.
    fn take_shown(&mut self, _room: &Snapshot) -> Option<Command> {
        None
    }

    fn on_gesture(&mut self, _player: PlayerId, _gesture: Gesture, _now: Instant) {}

    /// True while the game uses so many letter keys that a slip must not open a dialog.
    fn blocks_shortcuts(&self, _room: &Snapshot, _now: Instant) -> bool {
        false
    }

    /// True while this player has a long wait, which practice can fill.
    fn is_waiting_for_turn(&self, _room: &Snapshot) -> bool {
        false
    }

    /// True while something moves, and needs more frames than a timer does.
    fn is_animating(&self, _now: Instant) -> bool {
        false
    }
}

/// An exercise that the lobby opens, and that needs no server.
pub trait PracticeScreen: Debug {
    fn on_input(&mut self, input: &Input, now: Instant);
    fn is_animating(&self, now: Instant) -> bool;
    fn draw(&self, canvas: &mut Canvas, now: Instant) -> RoomAreas;
}

/// The areas that a game's screen lets the room draw in.
pub struct RoomAreas {
    /// One line, for the room's key hints.
    pub keys: Rect,
    /// For notices and new lines of chat. It is filled from the bottom.
    pub notices: Rect,
    /// For the chat while it is open.
    pub chat: Rect,
    /// For the box that says that the game is paused.
    pub board: Rect,
}
