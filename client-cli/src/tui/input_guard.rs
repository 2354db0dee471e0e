//! Keeps a key or a click that was meant for one screen from acting on the next.
//!
//! Every input of a room passes here. Three kinds are dropped: the second half of a double press,
//! a press on a screen that has just changed by itself, and a command that is already on its way.

use std::time::{Duration, Instant};

use photofinish_protocol::{
    Command,
    RoomCommand::{Configure, ConfigureSeat, End, Lobby, Pause, Resume, Start},
};

use super::{DrawnFrame, Effect, Input, RoomScreen, room::Scene};
use crate::client::Event;

/// Repeats this close together come from a key that is held down.
const HELD_KEY_GAP: Duration = Duration::from_millis(120);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub struct InputGuard {
    scene: Option<Scene>,
    /// When the scene last changed without this player's doing.
    changed_at: Option<Instant>,
    /// The last input, if it acted.
    last: Option<LastInput>,
    unanswered: Option<(Command, Instant)>,
    /// True if the next frame shows the answer to this player's command.
    is_answered: bool,
}

#[derive(Debug)]
struct LastInput {
    input: Input,
    /// True if it was made outside a race or a text field. Its repeat is then dropped even in a
    /// race, where a menu may have covered a card.
    was_guarded: bool,
    /// When it was pressed, or else when its answer changed the scene.
    acted_at: Instant,
    repeated_at: Instant,
}

impl InputGuard {
    /// Nobody has read a new screen and answered it in less than this.
    pub const READING_TIME: Duration = Duration::from_millis(350);

    /// Called with each frame that is drawn.
    pub fn on_frame(&mut self, room: &RoomScreen, now: Instant) {
        let is_answered = std::mem::take(&mut self.is_answered);
        if self.note_scene(room, now) {
            self.changed_at = (!is_answered).then_some(now);
            self.last.iter_mut().filter(|_| is_answered).for_each(|last| last.acted_at = now);
        }
    }

    pub fn on_event(&mut self, event: &Event) {
        if matches!(event, Event::Welcome { .. } | Event::Changed(_) | Event::Refused(_)) {
            self.is_answered |= self.unanswered.take().is_some();
        }
    }

    /// Gives `input` to the room, unless it is a stray one. `drawn` is the frame that it answers.
    pub fn on_input(
        &mut self,
        room: &mut RoomScreen,
        input: Input,
        drawn: &DrawnFrame,
        now: Instant,
    ) -> Option<Effect> {
        let meant = drawn.resolve(input.clone());
        if matches!(meant, Input::Hover(_) | Input::Pointer(_) | Input::Redraw) {
            return room.on_input(&meant, now);
        }
        let is_press = matches!(input, Input::Enter | Input::Char(' ') | Input::Click(_));
        let is_early = is_press && self.changed_at.is_some_and(|at| now < at + Self::READING_TIME);
        let is_guarded = !room.wants_every_input();
        if self.is_repeat(&input, is_guarded, now) || (is_guarded && is_early) {
            return None;
        }
        let effect = room.on_input(&meant, now);
        let has_changed = self.note_scene(room, now);
        self.changed_at.take_if(|_| has_changed);
        let is_step = matches!(input, Input::Left | Input::Right | Input::Escape)
            || matches!(
                effect,
                Some(
                    Effect::Send(Command::Room(Configure { .. } | ConfigureSeat { .. }))
                        | Effect::FetchHistory { before: Some(_) }
                )
            );
        let has_acted = !matches!(effect, None | Some(Effect::Send(Command::Gesture(_))));
        self.last = (!is_step && (is_press || has_changed || has_acted)).then_some(LastInput {
            input,
            was_guarded: is_guarded,
            acted_at: now,
            repeated_at: now,
        });
        effect.filter(|effect| !(self.awaits_answer(effect, now) && is_guarded))
    }

    /// Returns true if the scene is a new one.
    fn note_scene(&mut self, room: &RoomScreen, now: Instant) -> bool {
        let scene = room.scene(now);
        self.scene.replace(scene.clone()) != Some(scene)
    }

    fn is_repeat(&mut self, input: &Input, is_guarded: bool, now: Instant) -> bool {
        let last = self.last.as_mut().filter(|last| last.input == *input);
        let Some(last) = last.filter(|last| is_guarded || last.was_guarded) else { return false };
        let previous = std::mem::replace(&mut last.repeated_at, now);
        now < last.acted_at + Self::READING_TIME || now < previous + HELD_KEY_GAP
    }

    /// True if the same command still awaits its answer. If not, records this one as sent.
    fn awaits_answer(&mut self, effect: &Effect, now: Instant) -> bool {
        let Effect::Send(
            command @ (Command::Room(Start { .. } | Lobby | Pause | Resume | End)
            | Command::Play(_)),
        ) = effect
        else {
            return false;
        };
        let is_same =
            |(sent, at): &(Command, Instant)| sent == command && now < *at + ANSWER_TIMEOUT;
        if self.unanswered.as_ref().is_some_and(is_same) {
            return true;
        }
        self.unanswered = Some((command.clone(), now));
        false
    }
}
