//! The junior line-up, and playing from memory.

use std::collections::HashSet;

use photofinish_games::{GameRng, Rules};
use photofinish_protocol::{
    BotLevel, RefusalCode,
    face_up::{Lineup, Move, Settings, Suspect},
    history::Feat,
};
use rand::SeedableRng;

use crate::{
    bot_games::play,
    harness::{ANA, BEN, Harness, ms},
};

#[test]
fn junior_has_12_suspects_and_18_races_and_sets_no_record_for_speed() {
    let mut harness = Harness::new(1, Settings { lineup: Lineup::Junior, ..Settings::default() });
    let faces: HashSet<_> = harness.view().suspects.iter().flat_map(|card| card.face).collect();
    assert_eq!(faces.len(), 12);
    assert!(faces.iter().all(|face| face.top < 2 && face.middle < 2 && face.bottom < 3));
    harness.reveal();
    let (race, suspect) = (harness.view().race.unwrap().id, Suspect::at(12).unwrap());
    assert_eq!(harness.play(ANA, Move::Claim { race, suspect }), Err(RefusalCode::BadMessage));
    harness.claim(ANA, true).unwrap();
    harness.wait(ms(100));
    for _ in 1..18 {
        assert!(faces.contains(&harness.race(BEN)));
    }
    assert!(harness.game.is_over() && harness.view().races_total == 18);
    assert!(harness.game.feats().iter().all(|&(_, feat, _)| feat != Feat::QuickestReaction));
}

#[test]
fn with_memory_a_card_has_no_face_from_its_verdict_until_it_is_back_on_the_table() {
    let mut harness =
        Harness::new(1, Settings { memory: true, forfeit: true, ..Settings::default() });
    let dealt = harness.view().suspects;
    harness.race(ANA);
    let won = harness.view().last.unwrap().suspect.index();
    let shown = serde_json::json!(harness.view());
    assert_eq!(shown["suspects"][won], serde_json::json!({"holder": "p1"}));
    harness.reveal();
    let race = harness.view().race.unwrap();
    let wrong = dealt.iter().position(|card| card.face != Some(race.clues)).and_then(Suspect::at);
    harness.play(ANA, Move::Claim { race: race.id, suspect: wrong.unwrap() }).unwrap();
    harness.wait(ms(200));
    assert_eq!(harness.view().suspects, dealt);
}

#[test]
fn a_bots_memory_fails_more_the_easier_it_is_and_the_last_view_shows_every_face() {
    let wrong_calls = |memory, level| -> u32 {
        let settings = Settings { memory, ..Settings::default() };
        let game = |seed| play(&settings, &[level], &mut GameRng::seed_from_u64(seed)).view;
        let games: Vec<_> = (0..20).map(game).collect();
        assert!(games.iter().flat_map(|view| &view.suspects).all(|card| card.face.is_some()));
        games.iter().map(|view| view.results[0].wrong_calls).sum()
    };
    let [easy, hard] = [BotLevel::Easy, BotLevel::Hard].map(|level| wrong_calls(true, level));
    assert!(easy > 2 * hard && hard > 2 * wrong_calls(false, BotLevel::Hard), "{easy}, {hard}");
}
