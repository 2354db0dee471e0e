//! The latest things that happened, in words.

use photofinish_protocol::dr_shark::{
    Exchange, Haul, News, NotOffered, Proof, ServiceObstacle, Story,
};
use ratatui::layout::Rect;

use super::{
    DrawState,
    texts::{agent, letter},
};
use crate::{
    text::{Lang, texts},
    tui::{
        Canvas,
        layout::wrap,
        palette::{FAINT, PLAIN},
    },
};

texts! {
    searched(name, sector, points, ending) "{name} in {sector}: +{points}. {ending}",
        "{name} en {sector} : +{points}. {ending}";
    nothing_to_take(agent) "No {agent}: no opponent has a loose piece.",
        "Pas de {agent} : aucun indice à prendre.";
    too_few_to_give(agent) "No {agent}: that takes two loose pieces to give.",
        "Pas de {agent} : il faut deux indices à donner.";
    served(agent, proof, robbed, name) "{agent} takes a piece ({proof}) from {robbed} for {name}.",
        "{agent} prend un indice ({proof}) à {robbed} pour {name}.";
    swapped(agent, proof, other, name, given)
        "{agent} swaps: {name} gets a piece ({proof}), and {other} gets two ({given}).",
        "{agent} échange : un indice ({proof}) pour {name}, deux ({given}) pour {other}.";
    declined(name) "{name} hires nobody.", "{name} n’engage personne.";
    service_timed_out(name) "Time ran out: {name} gets no agent.", "Temps écoulé : pas d’agent pour {name}.";
    missed_turn(name) "{name} is away, and misses a turn.", "{name} n’est pas là, et perd son tour.";
    withdrew(name) "{name} is out of the game.", "{name} n’est plus dans la partie.";
    service_lost(name) "The agent of {name} has nobody left to take from.",
        "L’agent de {name} n’a plus personne à qui prendre.";
}

/// Draws the latest items that fit, oldest first.
pub fn draw(canvas: &mut Canvas, area: Rect, state: &DrawState) {
    let mut lines = Vec::new();
    for (age, news) in state.game.news.iter().rev().enumerate() {
        let text = wrap(&text_of(news, state, canvas.lang), area.width);
        if age > 0 && lines.len() + text.len() >= area.height.into() {
            break;
        }
        let style = if age == 0 { PLAIN } else { FAINT };
        lines.splice(..0, text.into_iter().map(|line| (line, style)));
    }
    for ((text, style), line) in lines.iter().zip(area.rows()) {
        canvas.put(line, text, *style);
    }
}

pub fn text_of(news: &News, state: &DrawState, lang: Lang) -> String {
    let name = state.name(news.spy);
    match &news.story {
        Story::Searched(haul) => search_text(haul, &name, lang),
        Story::Served(deal) => exchange_text(deal, &name, state, lang),
        Story::Declined { timed_out: false } => lang.declined(name),
        Story::Declined { timed_out: true } => lang.service_timed_out(name),
        Story::Unserved { not_offered } => name + &not_offered_text(not_offered, lang),
        Story::Missed => lang.missed_turn(name),
        Story::Withdrew { service_lost_by: None } => lang.withdrew(name),
        &Story::Withdrew { service_lost_by: Some(hirer) } => {
            format!("{} {}", lang.withdrew(name), lang.service_lost(state.name(hirer)))
        }
    }
}

fn search_text(haul: &Haul, name: &str, lang: Lang) -> String {
    let mut text = lang.searched(name, letter(haul.sector), haul.points, lang.ending(haul));
    text += &finished(&haul.proofs, lang);
    text + &not_offered_text(&haul.not_offered, lang)
}

fn not_offered_text(services: &[NotOffered], lang: Lang) -> String {
    let mut text = String::new();
    for not_offered in services {
        let agent = agent(not_offered.service);
        text += " · ";
        text += &match not_offered.why {
            ServiceObstacle::NothingToTake => lang.nothing_to_take(agent),
            ServiceObstacle::TooFewToGive => lang.too_few_to_give(agent),
        };
    }
    text
}

fn exchange_text(deal: &Exchange, name: &str, state: &DrawState, lang: Lang) -> String {
    let other = state.game.dossier(deal.from).and_then(|dossier| dossier.spies.first());
    let other = other.map_or_else(String::new, |&spy| state.name(spy));
    let (agent, took) = (agent(deal.service), lang.proof_name(deal.took.proof()));
    let gave: Vec<_> = deal.gave.iter().map(|clue| lang.proof_name(clue.proof())).collect();
    let text = match gave.is_empty() {
        true => lang.served(agent, took, &other, name),
        false => lang.swapped(agent, took, &other, name, gave.join(", ")),
    };
    let credit = |spy: &str, proofs: &[Proof]| match proofs {
        [] => String::new(),
        _ => format!(" · {spy}{}", finished(proofs, lang)),
    };
    text + &credit(name, &deal.proofs) + &credit(&other, &deal.their_proofs)
}

pub fn finished(proofs: &[Proof], lang: Lang) -> String {
    let mut names: Vec<_> =
        proofs.iter().map(|&it| format!(" ★\u{a0}{}", lang.proof_name(it))).collect();
    names.dedup();
    names.concat()
}
