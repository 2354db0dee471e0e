//! Outlines and reliefs, and the bots that read them.

use std::collections::BTreeSet;

use photofinish_games::{
    Bot, GameRng, Rules,
    dr_shark::{DrShark, feel, practice, read_shape, read_texture},
};
use photofinish_protocol::{BotLevel, Command, GameView, Move, PrivateGameView, dr_shark::*};
use rand::SeedableRng;
use serde_json::json;

use crate::harness::Harness;

fn samples() -> impl Iterator<Item = (Words, Felt)> {
    let words = |&shape| Texture::ALL.iter().map(move |&texture| Words { shape, texture });
    let all = Shape::ALL.iter().flat_map(words).cycle().zip(0..2000);
    all.map(|(words, noise)| (words, feel(Handle(0), words, noise)))
}

#[test]
fn a_perfect_touch_reads_every_shape_and_texture_from_what_is_sent() {
    for (words, felt) in samples() {
        let sent: Felt = serde_json::from_value(json!(felt)).unwrap();
        assert_eq!(sent, felt);
        assert_eq!(Words { shape: read_shape(&sent), texture: read_texture(&sent) }, words);
    }
}

#[test]
fn no_two_pieces_lie_or_wear_alike() {
    let texts = |(_, felt): (_, Felt)| [String::from(felt.outline), String::from(felt.relief)];
    assert_eq!(samples().flat_map(texts).collect::<BTreeSet<_>>().len(), 4000);
    assert_eq!(samples().map(|(_, felt)| felt.tilt).collect::<BTreeSet<_>>().len(), 91);
}

#[test]
fn a_piece_fits_a_round_window_and_its_brightness_tells_nothing() {
    for (words, felt) in samples() {
        let radius = |[x, y]: [u8; 2]| (f32::from(x) - 127.5).hypot(f32::from(y) - 127.5);
        assert!(felt.outline.0.into_iter().all(|point| radius(point) < 127.5), "{words:?}");
        let sum: u32 = (0..1024).map(|at| u32::from(felt.relief.at(at % 32, at / 32))).sum();
        assert!((7.7..8.8).contains(&(f64::from(sum) / 1024.0)), "{words:?}");
    }
}

#[test]
fn a_practice_dive_has_every_shape_and_texture_with_its_true_words() {
    let pieces = practice(&mut GameRng::seed_from_u64(1)).pieces;
    for felt in &pieces {
        assert_eq!(
            felt.words,
            Some(Words { shape: read_shape(felt), texture: read_texture(felt) })
        );
    }
    assert_eq!(pieces.iter().map(read_shape).collect::<BTreeSet<_>>().len(), 8);
    assert_eq!(pieces.iter().map(read_texture).collect::<BTreeSet<_>>().len(), 5);
}

#[test]
fn bots_finish_games_with_legal_moves_and_show_their_hands() {
    for (spies, seed) in (2..=6).flat_map(|spies| (0..3).map(move |seed| (spies, seed))) {
        // With no limit on thinking, a bot that had no plan would leave no deadline at all.
        let settings = Settings { think_s: 0, search_s: [30, 1, 120][seed], ..Settings::default() };
        let mut harness = Harness::deal(spies, settings, seed as u64);
        let levels = [BotLevel::Easy, BotLevel::Normal, BotLevel::Hard].into_iter().cycle();
        let mut bots: Vec<_> = levels.take(spies as usize).map(Bot::new).collect();
        let mut gestures = 0;
        for _ in 0..20_000 {
            let Some(Turn { spy, .. }) = harness.view().turn else { break };
            let view = GameView::DrShark(harness.view());
            for (bot, &(id, _)) in bots.iter_mut().zip(&harness.players) {
                let private = PrivateGameView::DrShark(harness.game.private_view(id));
                bot.look(id, (&view, &private), harness.now, &mut harness.rng);
            }
            let bot = &mut bots[spy.0 as usize - 1];
            let due = bot.deadline().expect("the bot has a plan");
            harness.now = harness.game.deadline().map_or(due, |clap| clap.min(due));
            match bot.act(harness.now) {
                Some(Command::Play(Move::DrShark(play))) => harness.play(play),
                Some(Command::Gesture(_)) => gestures += 1,
                Some(other) => panic!("a bot sent {other:?}"),
                None => {}
            }
            harness.step(DrShark::tick);
        }
        assert!(harness.game.is_over() && gestures > 0, "{spies} spies, seed {seed}");
    }
}
