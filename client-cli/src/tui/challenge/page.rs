//! A challenge's page: the time to beat, how the last try went, and the board.

use std::{cmp::Ordering, time::Instant};

use photofinish_protocol::{
    Name, ReplayId,
    challenge::{Challenge, ChallengeLine},
    limits::NAME_CLUSTERS,
};
use ratatui::{layout::Rect, style::Style};

use super::TryResult;
use crate::{
    client::Error,
    solo_variant::Variant,
    text::{Lang, display_name, texts},
    tui::{
        Canvas, Input, InputGuard,
        hint::Hint,
        layout::{first_shown, indent, take_last_rows, take_row, wrap},
        palette::{ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG, WARNING},
        text_field::TextField,
    },
};

texts! {
    challenge_heading(game) "PHOTOFINISH  ·  {game}, a challenge", "PHOTOFINISH  ·  {game}, un défi";
    time_to_match(name, races, time) "{name} found {races} suspects in {time}.", "{name} a trouvé {races} suspects en {time}.";
    same_clues() "You get the same faces and the same clues. The lower total time wins.",
        "Mêmes visages, mêmes indices : le plus petit temps total l’emporte.";
    you_beat(name) "★ You beat {name}! ★", "★ Vous battez {name} ! ★";
    you_trail(name) "{name} stays ahead.", "{name} reste devant.";
    dead_heat() "A dead heat!", "Égalité parfaite !";
    two_times(yours, theirs) "{yours} against {theirs}", "{yours} contre {theirs}";
    races_won(won, races) " · races won: {won}/{races}", " · courses gagnées : {won}/{races}";
    try_given_up() "You gave that try up.", "Vous avez abandonné cet essai.";

    board_title() "First tries", "Premiers essais";
    board_time() "time", "temps";
    board_won() "races won", "gagnées";
    board_wrong() "wrong", "erreurs";
    still_running() "playing", "en cours";
    gave_up() "gave up", "abandon";
    too_quick_key() "! quicker than a person sees", "! plus vif que l’œil humain";

    first_try_counts(name) "{name}, only your first try goes on the board.", "{name}, seul votre premier essai compte.";
    only_first_try() "Only your first try goes on the board.", "Seul votre premier essai compte.";
    try_is_unfinished() "Your first try is not finished.", "Votre premier essai n’est pas fini.";
    already_on_board() "You are on the board. Another try is only practice.",
        "Vous êtes au classement. Un autre essai sera un simple entraînement.";
    name_on_board() "That name is on the board. Under it, a try is only practice.",
        "Ce nom est déjà au classement. Sous ce nom, ce sera un simple entraînement.";
    board_is_full() "The board is full. A try is only practice.", "Le classement est plein. Ce sera un simple entraînement.";
    remove_line_question(name) "Take {name} off the board?", "Retirer {name} du classement ?";
    delete_challenge_question() "That is your own run. Delete the whole challenge?", "C’est votre propre partie. Supprimer tout le défi ?";
    yes_key() "y", "o";
    play_key() "play", "jouer";
    practise_again() "practise", "s’entraîner";
    name_key() "name", "nom";
}

#[derive(Debug)]
pub struct ChallengePage {
    challenge: Challenge,
    link: String,
    name: Option<Name>,
    step: Step,
    /// An index into the board's lines.
    cursor: usize,
    result: Option<TryResult>,
    error_text: Option<String>,
    shown_at: Instant,
}

#[derive(Debug)]
enum Step {
    Board,
    Naming(TextField),
    ConfirmingRemoval,
    Waiting,
}

#[derive(Debug, PartialEq)]
pub enum PageRequest {
    Play(Name),
    Replay(ReplayId),
    /// Remove the line of this number.
    Remove(u32),
    Quit,
}

impl ChallengePage {
    pub fn new(challenge: Challenge, link: String, name: Option<Name>, now: Instant) -> Self {
        let own = challenge.lines.iter().position(|line| line.yours);
        let name = own.map(|at| challenge.lines[at].name.clone()).or(name);
        let step = if name.is_some() { Step::Board } else { Step::Naming(TextField::default()) };
        let cursor = own.unwrap_or(0);
        Self { challenge, link, name, step, cursor, result: None, error_text: None, shown_at: now }
    }

    pub fn on_result(&mut self, result: TryResult) {
        self.result = Some(result);
    }

    /// Called when a request has been carried out, with the challenge as it then is.
    pub fn on_answer(&mut self, answer: Result<Challenge, Error>, lang: Lang, now: Instant) {
        (self.step, self.shown_at) = (Step::Board, now);
        let challenge = match answer {
            Ok(challenge) => challenge,
            Err(error) => return self.error_text = Some(lang.error(&error)),
        };
        let own = challenge.lines.iter().position(|line| line.yours);
        let last = challenge.lines.len().saturating_sub(1);
        self.cursor = own.filter(|_| self.own_line().is_none()).unwrap_or(self.cursor.min(last));
        self.challenge = challenge;
    }

    pub fn on_input(&mut self, input: &Input, lang: Lang, now: Instant) -> Option<PageRequest> {
        match input {
            Input::Interrupt => return Some(PageRequest::Quit),
            Input::Redraw => return None,
            // It was meant for the screen before.
            Input::Enter if now < self.shown_at + InputGuard::READING_TIME => return None,
            _ => self.error_text = None,
        }
        let request = match (&mut self.step, input) {
            (Step::Naming(_), Input::Escape) if self.name.is_none() => Some(PageRequest::Quit),
            (Step::Naming(field), Input::Enter) => {
                let name = Name::new(field.text());
                self.name =
                    Some(name.map_err(|it| self.error_text = Some(lang.name_error(it))).ok()?);
                (self.step, self.shown_at) = (Step::Board, now);
                // A try that would not count is first said to be practice.
                self.name
                    .clone()
                    .filter(|_| self.why_practice(lang).is_none())
                    .map(PageRequest::Play)
            }
            (Step::Naming(field), _) if *input != Input::Escape => {
                field.on_input(input, NAME_CLUSTERS);
                None
            }
            (Step::Board, _) => self.on_board_key(&input.as_shortcut()),
            (step, _) => {
                let is_confirmed = matches!(step, Step::ConfirmingRemoval)
                    && matches!(input.as_shortcut(), Input::Char('y' | 'o'));
                self.step = Step::Board;
                self.chosen().filter(|_| is_confirmed).map(|line| PageRequest::Remove(line.number))
            }
        };
        request.inspect(|_| self.step = Step::Waiting)
    }

    fn on_board_key(&mut self, key: &Input) -> Option<PageRequest> {
        let last = self.challenge.lines.len().saturating_sub(1);
        match key {
            Input::Enter => return self.name.clone().map(PageRequest::Play),
            Input::Char('r') => return self.chosen()?.replay.map(PageRequest::Replay),
            Input::Char('q') | Input::Escape => return Some(PageRequest::Quit),
            Input::Up => self.cursor = self.cursor.saturating_sub(1),
            Input::Down => self.cursor = last.min(self.cursor + 1),
            Input::Char('n') if self.own_line().is_none() => {
                self.step = Step::Naming(TextField::default());
            }
            Input::Char('x') if self.is_maker() => self.step = Step::ConfirmingRemoval,
            _ => {}
        }
        None
    }

    fn chosen(&self) -> Option<&ChallengeLine> {
        self.challenge.lines.get(self.cursor)
    }

    fn own_line(&self) -> Option<&ChallengeLine> {
        self.challenge.lines.iter().find(|line| line.yours)
    }

    fn makers_line(&self) -> Option<&ChallengeLine> {
        self.challenge.lines.iter().find(|line| line.number == 0)
    }

    fn is_maker(&self) -> bool {
        self.makers_line().is_some_and(|line| line.yours)
    }

    /// `None` if the next try counts.
    fn why_practice(&self, lang: Lang) -> Option<String> {
        let is_namesake =
            |line: &ChallengeLine| self.name.as_ref().is_some_and(|it| it.reads_as(&line.name));
        match self.own_line() {
            Some(line) => (!line.is_running).then(|| lang.already_on_board()),
            None if self.challenge.is_full => Some(lang.board_is_full()),
            None => self.challenge.lines.iter().any(is_namesake).then(|| lang.name_on_board()),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let lang = canvas.lang;
        let title = Variant::of(&self.challenge.settings).title(lang);
        let (mut page, keys) = canvas.page(&lang.challenge_heading(title));
        take_row(&mut page);
        for (text, style) in self.headlines(lang) {
            for line in wrap(&text, page.width) {
                canvas.put_centred(take_row(&mut page), &line, style);
            }
        }
        take_row(&mut page);
        let link_rows = wrap(&self.link, page.width).len() as u16;
        canvas.paragraph(take_last_rows(&mut page, link_rows), &self.link, FAINT);
        self.draw_status(canvas, take_last_rows(&mut page, 3));
        take_last_rows(&mut page, 1);
        self.draw_board(canvas, page);
        canvas.hints(keys, self.hints(lang).into_iter().flatten());
        // With no buttons the mouse is not captured, so the link can be selected.
        canvas.clear_buttons();
    }

    fn headlines(&self, lang: Lang) -> Vec<(String, Style)> {
        let Some(maker) = self.makers_line() else { return Vec::new() };
        let (name, races) = (display_name(&maker.name), self.challenge.races);
        let time = lang.in_seconds(maker.run.as_ref().map_or(0, |run| run.ms));
        let to_beat = (lang.time_to_match(&name, races, time), STRONG);
        match self.result {
            None => vec![to_beat, (lang.same_clues(), PLAIN)],
            Some(TryResult::GivenUp) => vec![to_beat, (lang.try_given_up(), PLAIN)],
            Some(TryResult::Finished { ms, makers_ms, races_won }) => {
                let verdict = match ms.cmp(&makers_ms) {
                    Ordering::Less => (lang.you_beat(name), GOOD),
                    Ordering::Equal => (lang.dead_heat(), STRONG),
                    Ordering::Greater => (lang.you_trail(name), STRONG),
                };
                let times = lang.two_times(lang.in_seconds(ms), lang.in_seconds(makers_ms));
                let won = races_won.map(|won| lang.races_won(won, races));
                vec![verdict, (times + &won.unwrap_or_default(), PLAIN)]
            }
        }
    }

    fn draw_board(&self, canvas: &mut Canvas, mut area: Rect) {
        let (lang, lines) = (canvas.lang, &self.challenge.lines);
        let cells = |[time, won, wrong]: [String; 3]| format!("{time:>11}{won:>11}{wrong:>9}");
        let headings = cells([lang.board_time(), lang.board_won(), lang.board_wrong()]);
        let heading = canvas.put_right(take_row(&mut area), &headings, FAINT);
        let heading =
            canvas.put(heading, &format!("{} ({})", lang.board_title(), lines.len()), STRONG);
        if lines.iter().any(|line| line.run.as_ref().is_some_and(|run| run.too_quick)) {
            canvas.put(indent(heading, 1), &lang.too_quick_key(), FAINT);
        }
        let first = first_shown(self.cursor, lines.len(), area.height.into());
        for ((index, line), row) in lines.iter().enumerate().skip(first).zip(area.rows()) {
            let style = if line.yours { GOOD } else { PLAIN };
            let (rank, figures) = match &line.run {
                Some(run) => {
                    let time = format!(
                        "{}{}",
                        if run.too_quick { "! " } else { "" },
                        lang.in_seconds(run.ms)
                    );
                    // The maker ran against nobody.
                    let won =
                        if line.number == 0 { "–".into() } else { run.races_won.to_string() };
                    ((index + 1).to_string(), [time, won, run.wrong_calls.to_string()])
                }
                None => {
                    let state = if line.is_running { lang.still_running() } else { lang.gave_up() };
                    (String::new(), [state, String::new(), String::new()])
                }
            };
            let row = canvas.put_right(row, &cells(figures), style);
            let row = canvas.put(row, if index == self.cursor { "▸" } else { " " }, ACCENT);
            let row = canvas.put(row, &format!("{rank:>3} {}", display_name(&line.name)), style);
            canvas.put_tags(indent(row, 1), line.yours.then(|| (lang.you(), FAINT)));
        }
    }

    fn draw_status(&self, canvas: &mut Canvas, mut area: Rect) {
        let lang = canvas.lang;
        if let Step::Naming(field) = &self.step {
            let line = canvas.put(take_row(&mut area), &format!("{} > ", lang.your_name()), ACCENT);
            canvas.cursor = Some(field.draw(canvas, line, field.text(), PLAIN).as_position());
        }
        let (text, style) = match (&self.error_text, &self.step, self.chosen()) {
            (Some(error_text), ..) => (error_text.clone(), BAD),
            (_, Step::Naming(_), _) => (lang.only_first_try(), PLAIN),
            (_, Step::Waiting, _) => (lang.connecting(), STRONG),
            (_, Step::ConfirmingRemoval, Some(line)) => match line.number {
                0 => (lang.delete_challenge_question(), BAD),
                _ => (lang.remove_line_question(display_name(&line.name)), BAD),
            },
            _ if let Some(why) = self.why_practice(lang) => (why, WARNING),
            _ if self.own_line().is_some() => (lang.try_is_unfinished(), STRONG),
            _ => (
                lang.first_try_counts(self.name.as_ref().map(display_name).unwrap_or_default()),
                STRONG,
            ),
        };
        canvas.paragraph(area, &text, style);
    }

    fn hints(&self, lang: Lang) -> Vec<Option<Hint>> {
        match self.step {
            Step::Waiting => Vec::new(),
            Step::Naming(_) => {
                let escape = if self.name.is_some() { lang.cancel_key() } else { lang.quit() };
                vec![Some(Hint::enter(lang, lang.play_key())), Some(Hint::escape(lang, escape))]
            }
            Step::ConfirmingRemoval => {
                vec![
                    Some(Hint::several(&lang.yes_key(), lang.yes())),
                    Some(Hint::escape(lang, lang.no())),
                ]
            }
            Step::Board => {
                let is_practice = self.why_practice(lang).is_some();
                let has_replay = self.chosen().is_some_and(|line| line.replay.is_some());
                vec![
                    Some(Hint::enter(
                        lang,
                        if is_practice { lang.practise_again() } else { lang.play_key() },
                    )),
                    self.own_line().is_none().then(|| Hint::key('n', lang.name_key())),
                    (self.challenge.lines.len() > 1).then(|| Hint::several("↑↓", lang.move_keys())),
                    has_replay.then(|| Hint::key('r', lang.watch_replay())),
                    self.is_maker().then(|| Hint::key('x', lang.remove())),
                    Some(Hint::key('q', lang.quit())),
                ]
            }
        }
    }
}
