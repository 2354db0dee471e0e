//! Face Up against the clock: a locked room of one, and the best times on this device.

use photofinish_protocol::{
    Action, Command, GameKind, GameView, Move, Phase, ReplayId, RoomCommand, Setup, View, face_up,
    settings::Changes,
};
use ratatui::layout::Rect;

use crate::{
    solo_variant::{SoloTimes, Variant},
    storage::SOLO_TIMES_KEPT,
    text::{Lang, texts},
    tui::{
        Canvas, Effect,
        layout::{take_row, take_rows, wrap},
        palette::{GOOD, PLAIN, STRONG},
    },
};

const PAUSE_MS: u32 = 600;

texts! {
    not_counted() "This run does not count.", "Cette partie ne compte pas.";
    solo_time(races, time) "{races} suspects in {time}", "{races} suspects en {time}";
    solo_details(wrong, best) "wrong calls: {wrong} · quickest: {best} ms", "erreurs : {wrong} · meilleure réaction : {best} ms";
    run_time(time) "Time {time}", "Temps {time}";
    time_to_beat(time) " · best {time}", " · record {time}";
    new_best() "A new personal best!", "Nouveau record personnel !";
    your_bests(times) "Your best times: {times}", "Vos meilleurs temps : {times}";
    your_bests_at(variant, times) "Your best {variant} times: {times}", "Vos meilleurs temps {variant} : {times}";
    challenge_friends() "Challenge your friends to the same clues, with this link:",
        "Défiez vos amis sur les mêmes indices, avec ce lien :";
    shown_as(name) "They will see you as “{name}”. Next time, give your name with --name.",
        "Ils vous verront comme « {name} ». La prochaine fois, nommez-vous avec --name.";
    beat_my_time(link) "Beat my time: {link}", "Battez mon temps : {link}";
    share_on_exit() "When you quit, your result stays in the terminal, ready to share.",
        "En quittant, votre résultat reste dans le terminal, prêt à partager.";
}

#[derive(Debug)]
pub struct Solo {
    bests: SoloTimes,
    /// The runs finished since the program started.
    runs: Vec<Run>,
    /// Set while a claim in the last race is unanswered, to `misses_in_last_race` when it was sent.
    last_claim: Option<u32>,
}

#[derive(Debug)]
struct Run {
    replay: ReplayId,
    /// The link of its challenge, once the server has made one.
    challenge: Option<String>,
    variant: Variant,
    races: u8,
    total_ms: u32,
    wrong_calls: u32,
    quickest_ms: u32,
    is_best: bool,
}

impl Run {
    /// `None` unless it was run to its end, alone, under the solo settings.
    fn of(view: &View) -> Option<Self> {
        let Some(GameView::FaceUp(game)) = &view.room.game else { return None };
        let ([detective], [standing]) = (&game.detectives[..], &game.results[..]) else {
            return None;
        };
        let variant = variant_of(view);
        let is_solo =
            Setup::new(Solo::GAME).with(&Solo::settings(variant)).ok()? == view.room.setup;
        (is_solo && game.races_done == game.races_total).then_some(Self {
            replay: view.room.replay?,
            challenge: None,
            variant,
            races: game.races_total,
            total_ms: detective.total_ms,
            wrong_calls: standing.wrong_calls,
            quickest_ms: standing.best_ms?,
            is_best: false,
        })
    }

    fn time(&self, lang: Lang) -> String {
        lang.solo_time(self.races, lang.in_seconds(self.total_ms))
    }
}

/// The number of the player's latest wrong call, or 0. `None` unless the last race is being run.
fn misses_in_last_race(view: &View) -> Option<u32> {
    let Some(GameView::FaceUp(game)) = &view.room.game else { return None };
    let is_last = view.room.phase == Phase::Playing && game.races_done + 1 == game.races_total;
    is_last.then_some(game.detectives.first()?.miss.map_or(0, |miss| miss.number))
}

fn variant_of(view: &View) -> Variant {
    if let Setup::FaceUp(settings) = &view.room.setup {
        Variant::of(settings)
    } else {
        Variant::default()
    }
}

impl Solo {
    pub const GAME: GameKind = GameKind::FaceUp;
    /// For somebody who has never given a name.
    pub const DEFAULT_NAME: &str = "Solo";

    pub fn new(bests: SoloTimes) -> Self {
        Self { bests, runs: Vec::new(), last_claim: None }
    }

    pub fn settings(variant: Variant) -> Changes {
        variant.changes().into_iter().chain([("pause_ms".into(), PAUSE_MS.into())]).collect()
    }

    pub(crate) fn is_just_begun(view: &View) -> bool {
        matches!(&view.room.game, Some(GameView::FaceUp(game)) if game.races_done == 0)
    }

    /// The run's time in milliseconds, if `view` shows a run that counts.
    pub fn time_of(view: &View) -> Option<(Variant, u32)> {
        Run::of(view).map(|run| (run.variant, run.total_ms))
    }

    /// Called with each command that is sent.
    pub(crate) fn on_command(&mut self, command: &Command, view: &View) {
        if matches!(command, Command::Play(Move::FaceUp(face_up::Move::Claim { .. }))) {
            self.last_claim = misses_in_last_race(view);
        }
    }

    pub(crate) fn awaits_time(&self) -> bool {
        self.last_claim.is_some()
    }

    /// Locks the room, starts the first run, and records each run that ends.
    pub(crate) fn on_view(&mut self, view: &View) -> Option<Effect> {
        self.last_claim.take_if(|&mut misses| misses_in_last_race(view) != Some(misses));
        if view.room.phase == Phase::Lobby && view.can(Action::Start) {
            let command = if view.room.locked {
                RoomCommand::Start { with: Vec::new() }
            } else {
                RoomCommand::Lock { locked: true }
            };
            return Some(Effect::Send(command.into()));
        }
        let run = Run::of(view).filter(|_| self.run(view).is_none())?;
        let (variant, total_ms) = (run.variant, run.total_ms);
        let bests = self.bests.entry(variant).or_default();
        let rank = bests.partition_point(|&ms| ms <= total_ms);
        bests.insert(rank, total_ms);
        bests.truncate(SOLO_TIMES_KEPT);
        self.runs.push(Run { is_best: rank == 0, ..run });
        Some(Effect::SaveSoloTime(variant, total_ms))
    }

    /// The replay of the latest run, unless it has its challenge.
    pub fn run_without_challenge(&self) -> Option<ReplayId> {
        self.runs.last().filter(|run| run.challenge.is_none()).map(|run| run.replay)
    }

    pub fn on_challenge(&mut self, replay: &ReplayId, link: String) {
        if let Some(run) = self.runs.iter_mut().find(|run| run.replay == *replay) {
            run.challenge = Some(link);
        }
    }

    fn bests(&self, variant: Variant) -> &[u32] {
        self.bests.get(&variant).map_or(&[], Vec::as_slice)
    }

    fn run(&self, view: &View) -> Option<&Run> {
        self.runs.last().filter(|run| Some(&run.replay) == view.room.replay.as_ref())
    }

    /// The sum of the reactions in the races that are done, and the time to beat.
    pub(crate) fn time_so_far(&self, view: &View, lang: Lang) -> Option<String> {
        let Some(GameView::FaceUp(game)) = &view.room.game else { return None };
        let best = self.bests(variant_of(view)).first();
        let best = best.map(|&ms| lang.time_to_beat(lang.in_seconds(ms)));
        let time = lang.run_time(lang.in_seconds(game.detectives.first()?.total_ms));
        Some(time + &best.unwrap_or_default())
    }

    pub(crate) fn draw_results(&self, canvas: &mut Canvas, mut page: Rect, view: &View) {
        let (lang, run) = (canvas.lang, self.run(view));
        let (headline, style) = match run {
            Some(run) => (format!("★ {} ★", run.time(lang)), GOOD),
            None => (lang.not_counted(), STRONG),
        };
        take_rows(&mut page, 3);
        canvas.put_centred(take_rows(&mut page, 2), &headline, style);
        let variant = run.map_or_else(|| variant_of(view), |run| run.variant);
        let bests: Vec<_> = self.bests(variant).iter().map(|&ms| lang.in_seconds(ms)).collect();
        let lines = [
            run.map(|run| lang.solo_details(run.wrong_calls, run.quickest_ms)),
            run.filter(|run| run.is_best).map(|_| lang.new_best()),
            (!bests.is_empty()).then(|| match variant.name(lang) {
                Some(name) => lang.your_bests_at(name, bests.join("  ")),
                None => lang.your_bests(bests.join("  ")),
            }),
            run.map(|_| lang.share_on_exit()),
        ];
        for line in lines.into_iter().flatten() {
            canvas.put_centred(take_rows(&mut page, 2), &line, PLAIN);
        }
        if let Some(link) = run.and_then(|run| run.challenge.as_ref()) {
            canvas.put_centred(take_row(&mut page), &lang.challenge_friends(), PLAIN);
            for line in wrap(link, page.width) {
                canvas.put_centred(take_row(&mut page), &line, STRONG);
            }
            if view.room.players.iter().any(|player| player.name.as_str() == Self::DEFAULT_NAME) {
                take_row(&mut page);
                canvas.put_centred(take_row(&mut page), &lang.shown_as(Self::DEFAULT_NAME), PLAIN);
            }
        }
    }

    /// The best run of the latest variant, as lines to share. The replay's link would give the
    /// challenge's deal away, so it is given only if there is no challenge.
    pub(crate) fn result_to_share(
        &self,
        link: impl Fn(&ReplayId) -> String,
        lang: Lang,
    ) -> Vec<String> {
        let latest = self.runs.last().map(|run| run.variant);
        let alike = self.runs.iter().filter(|run| Some(run.variant) == latest);
        let Some(run) = alike.min_by_key(|run| run.total_ms) else { return Vec::new() };
        vec![
            format!("Photofinish · {} solo · {}", run.variant.title(lang), run.time(lang)),
            lang.solo_details(run.wrong_calls, run.quickest_ms),
            run.challenge.as_ref().map_or_else(|| link(&run.replay), |it| lang.beat_my_time(it)),
        ]
    }
}
