//! What only a game in which all dive at once shows: the secret choices, the hauls and the lead.

use std::{cmp::Reverse, time::Instant};

use photofinish_protocol::{
    PlayerId,
    dr_shark::{Diver, DrSharkView, Haul, SpyHaul, Task, Together},
};
use ratatui::layout::Rect;

use super::{DrawState, haul, news, pieces, private, texts::letter};
use crate::{
    text::{Lang, texts},
    tui::{
        Canvas,
        layout::{indent, shortened, take_row, take_rows, wrap},
        palette::{ACCENT, FAINT, GOOD, PLAIN, STRONG},
    },
};

texts! {
    choose_in_secret() "Everybody chooses, in secret: which sector will you search?",
        "Chacun choisit en secret : quel secteur fouiller ?";
    lost_space(sector) "Sector {sector} went to a spy with priority. Choose another.",
        "Le secteur {sector} revient à un espion prioritaire. Choisissez-en un autre.";
    you_chose(sector) "You chose {sector}, in secret.", "Vous avez choisi {sector}, en secret.";
    you_have(sector) "Sector {sector} is yours.", "Le secteur {sector} est à vous.";
    still_choosing(marks) "Still choosing: {marks}", "Choisissent encore : {marks}";
    you_dive_in(sector, title, seconds) "Sector {sector}: {title}. Dive in {seconds}…",
        "Secteur {sector} : {title}. Plongée dans {seconds}…";
    all_dive_in(seconds) "Everybody dives in {seconds}…", "Tout le monde plonge dans {seconds}…";
    last_chance() "Forgiven once. The next shark or mistake ends your search.",
        "Pardonné une fois. Au prochain requin ou à la prochaine erreur, c’est fini.";
    costs_time() "Forgiven: it costs 2 s", "Pardonné : cela coûte 2 s";
    piece_went() "↑ Taken by another diver!", "↑ Pris par un autre plongeur !";
    pull_crossed() "Another diver was quicker. It costs you nothing.",
        "Un autre a été plus rapide. Cela ne vous coûte rien.";
    watch_key() "watch a diver", "suivre un plongeur";
    the_hauls() "The hauls", "Les prises";
    priority() "Priority", "Priorité";
    priority_rule() "If a sector is full, the lowest score gets in first, and the other chooses again.",
        "Si un secteur est plein, le plus petit score passe d’abord, et l’autre choisit à nouveau.";
    takes_lead(name, gain, other, other_gain) "{name} takes the lead: {gain}, against {other_gain} for {other}.",
        "{name} passe en tête : {gain}, contre {other_gain} pour {other}.";
    lead_shared() "The lead is now shared.", "Égalité en tête.";
}

/// How things stood during the latest dive.
#[derive(Debug)]
pub struct LastDive {
    /// Each dossier's score before this dive.
    scores: Vec<u32>,
    last_news: u32,
    /// When the game was seen to be over.
    pub game_over_at: Option<Instant>,
}

pub fn follow_dive(dive: &mut Option<LastDive>, game: &DrSharkView, is_over: bool, now: Instant) {
    if is_diving(game) {
        let scores = game.dossiers.iter().map(|dossier| dossier.score).collect();
        let last_news = game.news.last().map_or(0, |news| news.number);
        *dive = Some(LastDive { scores, last_news, game_over_at: None });
    } else if let Some(dive) = dive.as_mut().filter(|_| is_over) {
        dive.game_over_at.get_or_insert(now);
    }
}

pub fn divers(game: &DrSharkView) -> impl Iterator<Item = &Diver> {
    game.together.iter().flat_map(|together| &together.divers)
}

pub fn is_diving(game: &DrSharkView) -> bool {
    divers(game).any(|diver| diver.search.is_some())
}

/// What a search that has ended brought up. It has no points until it is filed.
pub fn haul_of(game: &DrSharkView, spy: PlayerId) -> Option<Haul> {
    let diver = divers(game).find(|diver| diver.spy == spy)?;
    let Some((search, surfaced)) = diver.search.as_ref().zip(diver.surfaced.as_ref()) else {
        return Some(game.together.as_ref()?.hauls.iter().find(|it| it.spy == spy)?.haul.clone());
    };
    Some(Haul {
        sector: search.sector,
        ending: surfaced.ending,
        kept: search.kept.clone(),
        returned: surfaced.returned.clone(),
        proofs: Vec::new(),
        points: 0,
        lost: search.lost.clone(),
        not_offered: Vec::new(),
    })
}

/// `None` where the prompt is the same as in turns.
pub fn prompt(state: &DrawState, lang: Lang) -> Option<String> {
    let (game, turn) = (state.game, state.turn.filter(|_| state.game.together.is_some())?);
    if let Some(search) = state.search {
        let Some(until) = search.covered_until else {
            return search.forgiven.and(state.mine).map(|_| lang.last_chance());
        };
        let (sector, left) = (search.sector, state.room.clock.until(until, state.now));
        return state.room.view.room.paused.is_none().then(|| match state.mine {
            Some(_) => {
                lang.you_dive_in(letter(sector), lang.sector_title(sector), lang.seconds(left))
            }
            None => lang.all_dive_in(lang.seconds(left)),
        });
    }
    if state.mine.is_some() {
        let lost = divers(game).find(|diver| diver.spy == turn.spy)?.lost;
        return (turn.task == Task::Move).then(|| {
            lost.map_or_else(|| lang.choose_in_secret(), |sector| lang.lost_space(letter(sector)))
        });
    }
    let chosen = private(state.room).and_then(|mine| mine.chosen);
    let space = state.room.role.player().and_then(|me| game.spy(me)?.space);
    let own = match (chosen, space) {
        (Some(sector), _) => Some(lang.you_chose(letter(sector))),
        (None, Some(space)) if turn.task == Task::Move => Some(lang.you_have(letter(space.sector))),
        _ => None,
    };
    let choosing = divers(game).filter_map(|diver| diver.turn).filter(|it| it.task == Task::Move);
    let marks: Vec<_> = choosing.map(|turn| state.mark(turn.spy).0).collect();
    let others = match marks.is_empty() {
        true => lang.is_hiring(state.name(turn.spy)),
        false => lang.still_choosing(marks.join(" ")),
    };
    Some(own.into_iter().chain([others]).collect::<Vec<_>>().join(" "))
}

/// Every haul, the best first.
pub fn draw_hauls(canvas: &mut Canvas, mut area: Rect, hauls: &[SpyHaul], state: &DrawState) {
    let lang = canvas.lang;
    canvas.banner(take_row(&mut area), &lang.the_hauls(), ACCENT.reversed());
    let mut hauls: Vec<_> = hauls.iter().collect();
    hauls.sort_by_key(|it| Reverse(it.haul.points));
    let rows = (area.height / hauls.len().max(1) as u16).min(4);
    for SpyHaul { spy, haul } in hauls {
        let mut card = take_rows(&mut area, rows);
        let line = canvas.put_right(take_row(&mut card), &format!("+{}", haul.points), GOOD);
        let line = canvas.put_mark(line, state.mark(*spy));
        canvas.put(line, &state.name(*spy), STRONG);
        let line = indent(take_row(&mut card), 2);
        let line = canvas.put(line, &format!("{} ", letter(haul.sector)), ACCENT);
        if haul.kept.is_empty() {
            canvas.put(line, &lang.empty_handed(), FAINT);
        }
        pieces::put_chips(canvas, line, &haul.kept);
        let (text, style) = match haul.proofs.is_empty() {
            true => (lang.ending(haul), haul::style_of(haul)),
            false => (news::finished(&haul.proofs, lang), GOOD),
        };
        let line = indent(take_row(&mut card), 2);
        canvas.put(line, &shortened(text.replace('\u{a0}', " ").trim(), line.width), style);
    }
}

/// Between dives: the priority, the change of lead, the Services and the proofs, as far as they fit.
pub fn draw_summary(canvas: &mut Canvas, mut area: Rect, together: &Together, state: &DrawState) {
    let lang = canvas.lang;
    if together.divers.iter().any(|it| it.turn.is_some_and(|turn| turn.task == Task::Move)) {
        let mut line = indent(canvas.put(take_row(&mut area), &lang.priority(), FAINT), 1);
        for &spy in &together.priority {
            line = canvas.put_mark(line, state.mark(spy));
        }
    }
    let dive = state.screen.last_dive.as_ref();
    let lead = dive.and_then(|dive| change_of_lead(&dive.scores, state, lang));
    let recent = state.game.news.iter().rev();
    let recent = recent.filter(|news| dive.is_none_or(|dive| news.number > dive.last_news));
    let proofs = together.hauls.iter().filter(|it| !it.haul.proofs.is_empty());
    let proofs = proofs.map(|it| state.name(it.spy) + &news::finished(&it.haul.proofs, lang));
    let texts = (lead.into_iter().map(|text| (text, ACCENT)))
        .chain(recent.map(|news| (news::text_of(news, state, lang), PLAIN)))
        .chain(proofs.map(|text| (text, GOOD)))
        .chain(together.hauls.is_empty().then(|| (lang.priority_rule(), FAINT)));
    for (text, style) in texts {
        if wrap(&text, area.width).len() <= area.height.into() {
            area = canvas.paragraph(area, &text, style);
        }
    }
}

fn change_of_lead(before: &[u32], state: &DrawState, lang: Lang) -> Option<String> {
    let game = state.game;
    let first_spy = |at: usize| game.dossiers[at].spies.iter().find(|&&spy| game.includes(spy));
    let in_game: Vec<_> =
        (0..before.len().min(game.dossiers.len())).filter(|&at| first_spy(at).is_some()).collect();
    let leaders = |score: &dyn Fn(usize) -> u32| -> Vec<usize> {
        let best = in_game.iter().map(|&at| score(at)).max();
        in_game.iter().copied().filter(|&at| Some(score(at)) == best).collect()
    };
    let (old, new) = (leaders(&|at| before[at]), leaders(&|at| game.dossiers[at].score));
    let [leader] = new[..] else { return (old.len() == 1).then(|| lang.lead_shared()) };
    let passed = old.into_iter().filter(|&at| at != leader);
    let passed = passed.max_by_key(|&at| game.dossiers[at].score)?;
    let gain =
        |at: usize| format!("{:+}", i64::from(game.dossiers[at].score) - i64::from(before[at]));
    let name = |at| first_spy(at).map(|&spy| state.name(spy));
    Some(lang.takes_lead(name(leader)?, gain(leader), name(passed)?, gain(passed)))
}
