//! Handicaps that are set from what a game measured. `--nocapture` prints the shares.

use photofinish_games::GameRng;
use photofinish_protocol::{
    BotLevel::{self, Easy, Hard, Normal},
    PlayerId, Setup,
    face_up::{Lineup, SeatSettings, Settings},
};
use rand::SeedableRng;

use crate::bot_games::play;

const FOUR: [BotLevel; 4] = [Easy, Normal, Normal, Hard];
const EVENINGS: u64 = 100;

/// Plays these games in a row, evened out after each, on many evenings. Gives each player's
/// share of each game's races, in percent.
fn shares(settings: &Settings, games: &[&[BotLevel]]) -> Vec<Vec<f64>> {
    let mut shares: Vec<_> = games.iter().map(|levels| vec![0.0; levels.len()]).collect();
    for seed in 0..EVENINGS {
        let (mut rng, mut next) = (GameRng::seed_from_u64(seed), Setup::FaceUp(settings.clone()));
        for (levels, shares) in games.iter().zip(&mut shares) {
            let Setup::FaceUp(settings) = &next else { unreachable!() };
            let played = play(settings, levels, &mut rng);
            for (share, won) in shares.iter_mut().zip(played.races_won) {
                *share +=
                    100.0 * f64::from(won) / f64::from(played.view.races_total) / EVENINGS as f64;
            }
            played.game.even_out(&mut next, &[]);
        }
    }
    println!("{:?}: {shares:.1?}", settings.lineup);
    shares
}

#[test]
fn by_the_third_game_an_easy_bot_and_a_hard_one_each_win_15_to_35_percent() {
    for lineup in Lineup::ALL {
        let shares = shares(&Settings { lineup, ..Settings::default() }, &[&FOUR[..]; 5]);
        assert!(shares[0][0] < 2.0 && shares[0][3] > 70.0);
        assert!(shares[2..].iter().flatten().all(|share| (15.0..35.0).contains(share)));
    }
}

#[test]
fn somebody_who_gets_quicker_wins_more_at_once_and_still_does_when_it_is_evened_out_again() {
    let quicker = [Easy, Hard, Normal, Hard];
    let shares = shares(&Settings::default(), &[&FOUR, &FOUR, &FOUR, &quicker, &quicker, &quicker]);
    assert!(shares[3][1] > 2.0 * shares[2][1]);
    assert!(shares[5][1] > shares[5][2] + 2.0 && shares[5][1] < 35.0);
}

#[test]
fn equal_players_are_seldom_offered_it_and_unequal_ones_always() {
    let offers = |levels: &[BotLevel]| {
        let setup = Setup::FaceUp(Settings::default());
        let game =
            |seed| play(&Settings::default(), levels, &mut GameRng::seed_from_u64(seed)).game;
        (0..50).filter(|&seed| game(seed).is_lopsided(&setup)).count()
    };
    assert!(offers(&[Normal, Normal]) <= 5);
    assert_eq!(offers(&FOUR), 50);
}

#[test]
fn somebody_who_was_away_changes_nobodys_handicap_and_keeps_their_own() {
    let mut settings = Settings::default();
    let handicaps = [(1, 300), (2, 1500), (3, 1500)];
    settings
        .seats
        .extend(handicaps.map(|(id, handicap_ms)| (PlayerId(id), SeatSettings { handicap_ms })));
    let played = play(&settings, &[Easy, Hard, Hard], &mut GameRng::seed_from_u64(1));
    let mut next = Setup::FaceUp(settings);
    played.game.even_out(&mut next, &[PlayerId(1)]);
    let Setup::FaceUp(next) = next else { unreachable!() };
    assert_eq!(next.handicap_ms(PlayerId(1)), 300);
    assert!(
        [2, 3].iter().all(|&id| (1500..=1800).contains(&next.handicap_ms(PlayerId(id)))),
        "{next:?}"
    );
}
