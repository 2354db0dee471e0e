//! The page between games, which holds the lobby or the results.

use photofinish_protocol::{Action, RoomView, Wait};
use ratatui::layout::Rect;

use super::{RoomScreen, notices, page::draw_banner, records, replay_link, roster, texts};
use crate::{
    client::{Role, Snapshot},
    text::{Lang, display_name, display_text},
    tui::{
        Canvas, game_info,
        game_screen::{GameScreen, RoomAreas},
        hint::Hint,
        layout::{indent, shortened, take_last_rows, width, wrap},
        palette::{ACCENT, GOOD, PLAIN, STRONG, WARNING, mark},
    },
};

/// The rows that the results of a game of eight cannot do without.
const RESULTS_ROWS: u16 = 12;
const NARROWEST_PAGE: u16 = 80;

impl RoomScreen {
    pub(super) fn draw_between_games(&self, canvas: &mut Canvas, room: &Snapshot) -> RoomAreas {
        let (lang, view, is_solo) = (self.lang, &room.view, self.is_solo());
        let heading = if is_solo {
            lang.solo_heading(game_info(view.room.setup.kind()).title)
        } else {
            heading(&view.room, lang)
        };
        let (mut page, keys) = canvas.page(&heading);
        let question = notices::open_question(room, lang);
        if let Some(question) = &question {
            draw_banner(canvas, &mut page, question, ACCENT);
        }
        let mut areas = RoomAreas { keys, notices: page, chat: page, board: page };
        if let Some(status) = own_status(room, lang).filter(|_| question.is_none()) {
            canvas.put(take_last_rows(&mut page, 1), &status, STRONG);
        }

        let in_lobby = self.game.is_none();
        let again = if is_solo { lang.solo_again() } else { lang.rematch() };
        let start = if in_lobby { lang.start() } else { again };
        let hints = [
            view.can(Action::Start).then(|| Hint::enter(lang, start)),
            (view.can(Action::Lobby) && !is_solo).then(|| Hint::key('l', lang.back_to_lobby())),
            (view.can(Action::AddBot) && in_lobby).then(|| Hint::key('b', lang.add_bot())),
            (in_lobby && game_info(view.room.setup.kind()).practice.is_some())
                .then(|| Hint::key('t', lang.practice_key())),
            ((in_lobby || is_solo) && !game_info(view.room.setup.kind()).variants.is_empty())
                .then(|| Hint::key('v', lang.variants_key())),
            (!is_solo).then(|| self.chat.hint(lang)),
            (!is_solo).then(|| Hint::key('m', lang.menu_key())),
            Some(Hint::key('?', lang.rules())),
            Some(Hint::key('q', lang.quit())),
        ];
        canvas.hints(keys, hints.into_iter().flatten());
        match &self.game {
            Some(game) => areas.notices = self.draw_results(canvas, page, &**game, room),
            None => self.lobby.draw(canvas, page, room, &self.link),
        }
        // With no buttons the mouse is not captured, so the link on the page can be selected.
        canvas.clear_buttons();
        areas
    }

    /// Returns the area that notices may cover, which leaves out the room's own lines.
    fn draw_results(
        &self,
        canvas: &mut Canvas,
        mut page: Rect,
        game: &dyn GameScreen,
        room: &Snapshot,
    ) -> Rect {
        let (lang, view) = (self.lang, &room.view.room);
        if let Some(replay) = &view.replay {
            let link = format!("{} {}", lang.replay_link(), replay_link(&self.link, replay));
            let rows = wrap(&link, page.width).len() as u16;
            canvas.paragraph(take_last_rows(&mut page, rows), &link, PLAIN);
        }
        if let Some(solo) = &self.solo {
            solo.draw_results(canvas, page, &room.view);
            return page;
        }
        let fallen = records::fallen(&room.view, page.width, lang);
        let own_rows =
            1 + fallen.len() as u16 + u16::from(view.cut_short) + u16::from(!view.tally.is_empty());
        let rows = page.height.saturating_sub(RESULTS_ROWS + own_rows).clamp(1, 2);
        for line in roster::others(view, false, page.width, rows.into(), lang).iter().rev() {
            canvas.put(take_last_rows(&mut page, 1), line, PLAIN);
        }
        roster::draw_next_game(canvas, take_last_rows(&mut page, 1), view);
        if !view.tally.is_empty() {
            draw_tally(canvas, take_last_rows(&mut page, 1), view);
        }
        for line in fallen.iter().rev() {
            canvas.put(take_last_rows(&mut page, 1), line, GOOD);
        }
        if view.cut_short {
            canvas.put(take_last_rows(&mut page, 1), &lang.cut_short(), WARNING);
        }
        game.draw_results(canvas, page, room);
        page
    }
}

fn heading(room: &RoomView, lang: Lang) -> String {
    let watchers =
        (room.watchers > 0).then(|| format!("  ·  {}", lang.watcher_count(room.watchers)));
    let (start, end) = (lang.heading(room.code), watchers.unwrap_or_default());
    let name = room.name.as_ref().map(|name| format!("  ·  {}", display_text(name.as_str())));
    let name =
        shortened(&name.unwrap_or_default(), NARROWEST_PAGE - 2 - width(&start) - width(&end));
    format!("{start}{name}{end}")
}

/// What this person is waiting for, unless it is for them to start.
fn own_status(room: &Snapshot, lang: Lang) -> Option<String> {
    let view = &room.view.room;
    match room.role {
        Role::Watcher if view.locked => Some(lang.you_watch()),
        Role::Watcher => Some(format!("{} {}", lang.you_watch(), lang.press_to_play())),
        _ if room.waits_for() == Some(Wait::Host) => None,
        _ if room.guest().is_some() => Some(lang.guest_waits()),
        _ if room.sits_out() => Some(format!("{} {}", lang.you_sit_out(), lang.press_to_play())),
        _ if room.is_host() => None,
        _ => Some(lang.host_starts(display_name(roster::name_of(view, view.host?)?))),
    }
}

/// Draws wins out of games played. If the names do not fit, only the seats' marks are shown.
fn draw_tally(canvas: &mut Canvas, line: Rect, room: &RoomView) {
    let mut line = canvas.put(line, &canvas.lang.tally(), STRONG);
    let scores =
        room.tally.iter().filter_map(|it| Some((room.player(it.player)?, texts::wins(it))));
    let named =
        scores.clone().map(|(player, score)| width(player.name.as_str()) + width(&score) + 5);
    let has_names = named.fold(0, u16::saturating_add) <= line.width;
    // Without names, leave out those who have left: their marks may be other players' by now.
    for (player, score) in scores.filter(|(it, _)| has_names || room.players.contains(it)) {
        line = canvas.put_mark(indent(line, 1 + u16::from(has_names)), mark(player));
        if has_names {
            line = indent(canvas.put(line, &display_name(&player.name), PLAIN), 1);
        }
        line = canvas.put(line, &score, STRONG);
    }
}
