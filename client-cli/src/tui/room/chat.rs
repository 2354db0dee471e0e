//! Chat and quick reactions. The chat never covers the board, and gets keys only while open.

use std::{
    cell::Cell,
    collections::VecDeque,
    time::{Duration, Instant},
};

use photofinish_protocol::{
    ChatLine, ChatText, Name, PlayerId, Reaction, RoomCommand, RoomView, limits::CHAT_CLUSTERS,
};
use ratatui::layout::Rect;

use crate::{
    text::{Lang, display_name, texts, texts_by},
    tui::{
        Canvas, Input,
        hint::Hint,
        layout::{indent, last_rows, take_last_rows, wrap},
        palette::{ACCENT, FAINT, PLAIN, mark},
        text_field::TextField,
    },
};

const ENTRIES_KEPT: usize = 60;
const SHOWN_FOR: Duration = Duration::from_secs(10);
/// For this long after a key, somebody with an empty draft may be about to write.
const WRITING_PAUSE: Duration = Duration::from_secs(3);
const OPEN_ROWS: usize = 8;
const CLOSED_ROWS: usize = 3;

texts! {
    chat_placeholder() "write, or", "écrivez, ou";
    chat_is_muted() "The chat is muted.", "La discussion est masquée.";
    unconfirmed(name) "(unconfirmed) {name}", "(non confirmé) {name}";
    send_key() "send", "envoi";
}

texts_by! {
    reaction(Reaction) {
        Reaction::Bravo => "👏 Bravo!", "👏 Bravo !";
        Reaction::Laugh => "😂 Ha ha!", "😂 Ha ha !";
        Reaction::Wow => "😮 Wow!", "😮 Waouh !";
        Reaction::Grr => "😠 Grr!", "😠 Grr !";
        Reaction::Oops => "🙈 Oops!", "🙈 Oups !";
        Reaction::Heart => "💜 Love it!", "💜 J’adore !";
    }
}

/// What somebody may send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChatRights {
    Nothing,
    Lines,
    LinesAndReactions,
}

#[derive(Debug, Default)]
pub struct Chat {
    pub is_muted: bool,
    /// Whether keys go to the draft.
    is_open: bool,
    entries: VecDeque<ChatEntry>,
    /// How many lines others have written since the chat was last open.
    unread: usize,
    draft: TextField,
    /// When the chat was opened or last got a key, unless that key sent a line.
    last_key: Option<Instant>,
    /// The last line sent, kept until the server echoes it in case it is refused.
    sent: Option<String>,
    /// The reaction that Enter sends if the draft is empty. At first there is none.
    reaction: Option<usize>,
    /// Rows scrolled back. `draw` clamps it, since only `draw` knows how the lines wrap.
    scroll: Cell<usize>,
}

#[derive(Debug)]
struct ChatEntry {
    /// `None` for a guest whom the host has not recognised, who gets nobody's mark.
    player: Option<PlayerId>,
    text: String,
    /// When the line arrived. `None` for lines from the history.
    at: Option<Instant>,
}

impl ChatEntry {
    fn line(line: &ChatLine, at: Option<Instant>, lang: Lang) -> Self {
        let name = display_name(&line.name);
        let name = if line.unconfirmed { lang.unconfirmed(name) } else { name };
        let player = (!line.unconfirmed).then_some(line.player);
        Self { player, text: format!("{name}: {}", line.text.as_str()), at }
    }

    fn is_recent(&self, now: Instant) -> bool {
        self.at.is_some_and(|at| now < at + SHOWN_FOR)
    }
}

impl Chat {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn open(&mut self, now: Instant) {
        (self.is_open, self.last_key, self.unread) = (true, Some(now), 0);
    }

    pub fn hint(&self, lang: Lang) -> Hint {
        let label = match self.unread {
            1.. if !self.is_muted => format!("{} ({})", lang.chat_key(), self.unread.min(99)),
            _ => lang.chat_key(),
        };
        Hint::key('/', label)
    }

    pub fn is_being_written(&self, now: Instant) -> bool {
        let is_recent = self.last_key.is_some_and(|at| now < at + WRITING_PAUSE);
        self.is_open && (is_recent || !self.draft.is_empty())
    }

    /// The draft is kept.
    pub fn close(&mut self) {
        (self.is_open, self.scroll, self.reaction) = (false, Cell::new(0), None);
    }

    pub fn set_history(&mut self, lines: &[ChatLine], lang: Lang) {
        self.entries = lines.iter().map(|line| ChatEntry::line(line, None, lang)).collect();
    }

    pub fn add_line(&mut self, line: &ChatLine, me: Option<PlayerId>, lang: Lang, now: Instant) {
        self.sent.take_if(|_| me == Some(line.player));
        self.unread += usize::from(!self.is_open && me != Some(line.player));
        self.add(ChatEntry::line(line, Some(now), lang));
    }

    pub fn add_reaction(
        &mut self,
        (player, name): (PlayerId, &Name),
        reaction: Reaction,
        lang: Lang,
        now: Instant,
    ) {
        let text = format!("{} {}", display_name(name), lang.reaction(reaction));
        self.add(ChatEntry { player: Some(player), text, at: Some(now) });
    }

    fn add(&mut self, entry: ChatEntry) {
        self.entries.drain(..self.entries.len().saturating_sub(ENTRIES_KEPT - 1));
        self.entries.push_back(entry);
    }

    /// Puts a line that did not get through back in the draft.
    pub fn restore_draft(&mut self) {
        if let Some(sent) = self.sent.take().filter(|_| self.draft.is_empty()) {
            self.draft = TextField::new(sent);
        }
    }

    pub fn has_recent_entry(&self, now: Instant) -> bool {
        !self.is_muted && self.entries.back().is_some_and(|entry| entry.is_recent(now))
    }

    /// Handles an input while the chat is open. Somebody who may not write can still scroll.
    pub fn on_input(
        &mut self,
        input: &Input,
        rights: ChatRights,
        now: Instant,
    ) -> Option<RoomCommand> {
        self.last_key = (*input != Input::Enter).then_some(now);
        let count = Reaction::ALL.len();
        match input {
            Input::Escape => self.close(),
            Input::Up => self.scroll.update(|rows| rows + 1),
            Input::Down => self.scroll.update(|rows| rows.saturating_sub(1)),
            _ if rights == ChatRights::Nothing => {}
            Input::Left | Input::Right if rights == ChatRights::Lines && self.draft.is_empty() => {}
            Input::Right if self.draft.is_empty() => {
                self.reaction = Some(self.reaction.map_or(0, |at| (at + 1) % count))
            }
            Input::Left if self.draft.is_empty() => {
                self.reaction = Some((self.reaction.unwrap_or(0) + count - 1) % count)
            }
            Input::Enter if self.draft.is_empty() => {
                return Some(RoomCommand::React { reaction: Reaction::ALL[self.reaction.take()?] });
            }
            Input::Enter => {
                let text = ChatText::try_from(self.draft.text().to_string()).ok()?;
                (self.sent, self.scroll, self.reaction) =
                    (Some(self.draft.take()), Cell::new(0), None);
                return Some(RoomCommand::Chat { text });
            }
            _ => self.draft.on_input(input, CHAT_CLUSTERS),
        }
        None
    }

    /// Fills `area` from the bottom. While open, it also replaces the room's hints in `keys`.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        keys: Rect,
        room: &RoomView,
        rights: ChatRights,
        now: Instant,
    ) {
        let (lang, may_speak) = (canvas.lang, rights != ChatRights::Nothing);
        let shown =
            self.entries.iter().filter(|it| !self.is_muted && (self.is_open || it.is_recent(now)));
        let mut rows = Vec::new();
        for entry in shown {
            let mut lines = wrap(&entry.text, area.width - 3);
            if !self.is_open && lines.len() > CLOSED_ROWS {
                lines.truncate(CLOSED_ROWS);
                lines[CLOSED_ROWS - 1].push('…');
            }
            let marks = [entry.player.and_then(|id| room.player(id)).map(mark)]
                .into_iter()
                .chain(std::iter::repeat(None));
            rows.extend(marks.zip(lines));
        }
        let if_open =
            (rows.len() + usize::from(may_speak) + usize::from(self.is_muted)).min(OPEN_ROWS);
        let height = if self.is_open { if_open } else { rows.len().min(CLOSED_ROWS) };
        let mut area = last_rows(area, height as u16);
        canvas.erase(area);
        if self.is_open {
            canvas.mark_clicks_while_typing();
            canvas.erase(keys);
            // This button blocks clicks on the room's hints underneath.
            canvas.button(keys, Input::Redraw);
            let send = may_speak.then(|| Hint::enter(lang, lang.send_key()));
            canvas.hints(keys, send.into_iter().chain([Hint::escape(lang, lang.close())]));
            if may_speak {
                self.draw_draft(canvas, take_last_rows(&mut area, 1), rights);
            }
            if self.is_muted {
                canvas.put(take_last_rows(&mut area, 1), &lang.chat_is_muted(), FAINT);
            }
        }
        let scroll = self.scroll.get().min(rows.len().saturating_sub(area.height.into()));
        self.scroll.set(scroll);
        for ((mark, text), line) in rows.iter().rev().skip(scroll).zip(area.rows().rev()) {
            let (mark, colour) = mark.unwrap_or(("│", FAINT));
            canvas.put(line, mark, colour);
            canvas.put(indent(line, 2), text, PLAIN.italic());
        }
    }

    fn draw_draft(&self, canvas: &mut Canvas, line: Rect, rights: ChatRights) {
        let lang = canvas.lang;
        let line = canvas.put(line, "> ", ACCENT);
        let rest = self.draft.draw(canvas, line, self.draft.text(), PLAIN);
        canvas.cursor = Some(rest.as_position());
        if self.draft.is_empty() && rights == ChatRights::LinesAndReactions {
            let rest = indent(canvas.put(rest, &lang.chat_placeholder(), FAINT), 1);
            let chosen = self.reaction.map(|at| lang.reaction(Reaction::ALL[at]));
            let reaction = chosen.as_deref().unwrap_or("👏 😂 😮");
            canvas.put(rest, &format!("← {reaction} →"), ACCENT);
        }
    }
}
