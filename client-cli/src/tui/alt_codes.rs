//! On Windows, a letter typed as Alt and a number arrives as a key's release, with no press.

use crossterm::event::{Event, KeyCode, KeyEventKind};

/// It counts keys and ignores their characters, since a key can go down as one and up as another,
/// like 2 and é on a French keyboard.
#[derive(Default)]
pub(super) struct AltCodes {
    keys_down: usize,
    /// A held key repeats its press, and is released once.
    last_pressed: Option<KeyCode>,
}

impl AltCodes {
    /// Turns an Alt code's release into a press, and leaves any other event as it is.
    pub fn as_press(&mut self, mut event: Event) -> Event {
        if event == Event::FocusLost {
            // The releases go to another window.
            *self = Self::default();
        }
        let Event::Key(key) = &mut event else { return event };
        if key.kind != KeyEventKind::Release {
            self.keys_down += usize::from(self.last_pressed.replace(key.code) != Some(key.code));
        } else if self.keys_down > 0 {
            *self = Self { keys_down: self.keys_down - 1, last_pressed: None };
        } else if key.code.as_char().is_some_and(is_accented_letter) {
            key.kind = KeyEventKind::Press;
        }
        event
    }
}

/// Not a dead key's accent, or a key that was down when the program started.
fn is_accented_letter(letter: char) -> bool {
    !letter.is_ascii() && (letter.is_lowercase() || letter.is_uppercase())
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};

    use super::*;
    use crate::tui::Input;

    /// In `keys`, `+a` is a press and `-a` is a release.
    fn typed(keys: &str) -> String {
        let mut codes = AltCodes::default();
        let inputs = keys.split(' ').filter_map(|key| {
            let (sign, letter) = key.split_at(1);
            let kind = if sign == "+" { KeyEventKind::Press } else { KeyEventKind::Release };
            let code = KeyCode::Char(letter.parse().unwrap());
            let event = Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind));
            Input::from_event(codes.as_press(event))
        });
        inputs.map(|input| if let Input::Char(it) = input { it } else { '?' }).collect()
    }

    #[test]
    fn an_alt_code_is_typed() {
        assert_eq!(typed("-É +v -v +e -e"), "Éve");
        assert_eq!(typed("+é -é -é -É"), "ééÉ");
        assert_eq!(typed("+a +a +a -a -é"), "aaaé");
        // A dead key made the first ê, and its key went up as e.
        assert_eq!(typed("+ê -e -ê"), "êê");
    }

    #[test]
    fn no_other_release_is() {
        for (keys, text) in
            [("+a +é -a -é", "aé"), ("+a +É -a -é", "aÉ"), ("+2 -é", "2"), ("-a -¨", "")]
        {
            assert_eq!(typed(keys), text, "{keys}");
        }
    }
}
