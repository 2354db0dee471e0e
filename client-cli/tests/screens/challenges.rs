//! A challenge's page: its board, the name, and what the maker can do.

use std::time::{Duration, Instant};

use photofinish::{
    client::Error,
    text::Lang,
    tui::{ChallengePage, DisplayOptions, Input, PageRequest, TryResult},
};
use photofinish_protocol::{
    RefusalCode, ReplayId,
    challenge::{Challenge, ChallengeLine, Run},
};

use crate::test_app::{Screenshot, name, screenshot};

struct Page {
    page: ChallengePage,
    lang: Lang,
    now: Instant,
}

fn line(number: u32, called: &str, ms: u32) -> ChallengeLine {
    let run = Some(Run { ms, races_won: 20, wrong_calls: 1, too_quick: false });
    ChallengeLine { number, name: name(called), yours: false, is_running: false, run, replay: None }
}

fn challenge(lines: Vec<ChallengeLine>) -> Challenge {
    let id = "ab".repeat(16).parse().expect("an id");
    Challenge { id, link: None, settings: Default::default(), races: 34, is_full: false, lines }
}

impl Page {
    fn open(challenge: Challenge, called: Option<&str>, lang: Lang) -> Self {
        let (now, link) = (Instant::now(), format!("https://games.example/c/{}", challenge.id));
        Self { page: ChallengePage::new(challenge, link, called.map(name), now), lang, now }
    }

    /// Types, a second later. `\r` is Enter.
    fn keys(&mut self, keys: &str) -> Option<PageRequest> {
        self.now += Duration::from_secs(1);
        let inputs =
            keys.chars().map(|key| if key == '\r' { Input::Enter } else { Input::Char(key) });
        inputs.fold(None, |_, input| self.press(input))
    }

    fn press(&mut self, input: Input) -> Option<PageRequest> {
        self.page.on_input(&input, self.lang, self.now)
    }

    #[track_caller]
    fn shot(&self) -> Screenshot {
        let display = DisplayOptions { lang: self.lang, colour: true };
        let shot = screenshot((80, 24), display, |canvas| self.page.draw(canvas));
        shot.assert_nothing_cut();
        shot
    }
}

#[test]
fn a_newcomer_types_a_name_and_is_told_first_if_the_try_would_not_count() {
    let mut page = Page::open(challenge(vec![line(0, "Léa", 52_300)]), None, Lang::En);
    page.shot().find("Léa found 34 suspects in 52.3");
    assert_eq!(page.keys(" \r"), None);
    page.shot().find("Type a name");
    assert_eq!(page.keys("léa\r\r"), None);
    page.shot().find("That name is on the board.");
    assert_eq!(page.keys("nqx\r"), Some(PageRequest::Play(name("qx"))));

    page.page.on_answer(Err(Error::Refused(RefusalCode::Busy.into())), Lang::En, page.now);
    page.shot().find("busy");
    assert_eq!(page.keys("xyr"), None, "only the maker removes, and the replay is withheld");
}

#[test]
fn after_a_try_the_two_times_lead_and_an_early_enter_starts_nothing() {
    let maker = line(0, "Léa", 52_300);
    let mut page = Page::open(challenge(vec![maker.clone()]), Some("Bob"), Lang::En);
    assert_eq!(page.keys("\r"), Some(PageRequest::Play(name("Bob"))));
    let replay = "11".repeat(16).parse::<ReplayId>().unwrap();
    let own = ChallengeLine { yours: true, replay: Some(replay), ..line(1, "Bob", 49_100) };
    page.page.on_result(TryResult::Finished { ms: 49_100, makers_ms: 52_300, races_won: Some(20) });
    page.page.on_answer(Ok(challenge(vec![own, maker])), Lang::En, page.now);
    assert_eq!(page.press(Input::Enter), None);
    for text in ["You beat Léa!", "49.1 s against 52.3 s", "20/34", "▸  1 Bob you", "only practice"]
    {
        page.shot().find(text);
    }
    assert_eq!(page.keys("r"), Some(PageRequest::Replay(replay)));
}

#[test]
fn the_maker_removes_a_line_only_after_saying_yes() {
    let lines = vec![line(7, "Rude", 900), ChallengeLine { yours: true, ..line(0, "Léa", 52_300) }];
    let mut page = Page::open(challenge(lines), None, Lang::En);
    page.keys("x");
    page.shot().find("Delete the whole challenge?");
    assert_eq!(page.keys("\r"), None);
    page.press(Input::Up);
    page.keys("x");
    page.shot().find("Take Rude off the board?");
    assert_eq!(page.keys("y"), Some(PageRequest::Remove(7)));
}

#[test]
fn a_full_board_of_the_widest_names_fits_and_scrolls_to_its_end() {
    for lang in Lang::ALL {
        let mut lines: Vec<_> = (0..100).map(|at| line(at, &"鮫".repeat(20), 1_234_500)).collect();
        lines[1].run.iter_mut().for_each(|run| run.too_quick = true);
        (lines[98].run, lines[98].is_running) = (None, true);
        lines[99] = ChallengeLine { run: None, ..line(99, "The last", 0) };
        let full = Challenge { is_full: true, ..challenge(lines) };
        let mut page = Page::open(full, Some("Bob"), lang);
        page.shot().find(if lang == Lang::En { "The board is full." } else { "est plein" });
        (0..120).for_each(|_| _ = page.press(Input::Down));
        page.shot().find("▸    The last");
    }
}
