//! How quickly and how well bots play.

use photofinish_games::{Bot, GameTime, Rules};
use photofinish_protocol::{
    BotLevel, Command, GameView, Move, PrivateGameView,
    face_up::{Move::Claim, Pile, RaceId},
};

use crate::harness::{ANA, Harness};

#[test]
fn bots_react_by_their_level_sooner_to_a_repeat_and_now_and_then_miss_by_one_feature() {
    let mut harness = Harness::usual();
    harness.reveal();
    let private = PrivateGameView::FaceUp(harness.game.private_view(ANA));
    let (view, mut repeat) = (harness.view(), harness.view());
    let clues = view.race.clone().unwrap().clues;
    repeat.race.as_mut().unwrap().id = RaceId::Replayed(2);
    let views = [view.clone(), repeat].map(GameView::FaceUp);
    for (level, mean_s) in [(BotLevel::Easy, 4.0), (BotLevel::Normal, 2.2), (BotLevel::Hard, 1.2)] {
        let (mut total_s, mut misses) = ([0.0; 2], 0);
        for _ in 0..500 {
            let mut bot = Bot::new(level);
            for (shown, total_s) in views.iter().zip(&mut total_s) {
                bot.look(ANA, (shown, &private), GameTime::ZERO, &mut harness.rng);
                let at = bot.deadline().unwrap();
                *total_s += (at - GameTime::ZERO).as_secs_f64();
                let Some(Command::Play(Move::FaceUp(Claim { suspect, .. }))) = bot.act(at) else {
                    panic!("no claim")
                };
                let face = view.suspects[suspect.index()].face.unwrap();
                let differences = Pile::ALL.iter().filter(|&&it| face[it] != clues[it]).count();
                assert!(differences <= 1);
                misses += differences;
            }
        }
        assert!((total_s[0] / 500.0 / mean_s - 1.0).abs() < 0.05, "{level:?}: {total_s:?}");
        assert!(total_s[1] < 0.7 * total_s[0] && (10..150).contains(&misses), "{level:?}");
    }
}
