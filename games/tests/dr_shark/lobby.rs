//! The box and the set-up.

use std::collections::BTreeSet;

use photofinish_games::Game;
use photofinish_protocol::{Forecast, GameKind, PlayerId, RefusalCode, Setup, dr_shark::*};
use serde_json::{Value, json};

use crate::harness::Harness;

fn teams() -> Settings {
    Settings { teams: true, ..Settings::default() }
}

fn forecast(settings: Settings, spies: u32) -> Forecast {
    let players: Vec<_> = (1..=spies).map(PlayerId).collect();
    Game::forecast(&Setup::DrShark(settings), &players).expect("Dr. Shark has a forecast")
}

fn changes(value: Value) -> photofinish_protocol::settings::Changes {
    serde_json::from_value(value).expect("an object")
}

#[test]
fn the_box_has_ten_proofs_cut_into_eight_shapes() {
    assert!(BOX.iter().map(|design| &design.proof).eq(&Proof::ALL));
    assert_eq!(Clue::all().count(), 30);
    assert_eq!(Clue::all().map(Clue::shape).collect::<BTreeSet<_>>().len(), 8);
    let watch = [Shape::FlatRound, Shape::RoundPointed, Shape::PointedFlat];
    assert_eq!(Proof::SatelliteWatch.design().shapes, watch);
}

#[test]
fn the_pool_holds_130_pieces_for_two_or_three_spies_and_165_for_more() {
    for (spies, clues, sharks) in [(2, 120, 10), (3, 120, 10), (4, 150, 15), (6, 150, 15)] {
        assert_eq!(Harness::new(spies).view().pool, Pool { clues, sharks });
    }
}

#[test]
fn rounds_dossiers_and_spaces_follow_the_number_of_spies() {
    let alone = Settings::default;
    for (spies, settings, expected) in [
        (2, alone(), (10, 2, 5)),
        (3, teams(), (10, 3, 5)),
        (4, alone(), (8, 4, 9)),
        (4, teams(), (6, 2, 9)),
        (5, teams(), (8, 5, 9)),
        (6, alone(), (6, 3, 9)),
    ] {
        let view = Harness::with(spies, settings).view();
        assert_eq!((view.rounds, view.dossiers.len(), view.spaces.len()), expected, "{spies}");
        assert!(!view.spaces.contains(&Space { sector: Sector::C, dark: true }));
    }
}

#[test]
fn it_takes_two_to_six_spies() {
    let check = |spies| Game::check(&Setup::new(GameKind::DrShark), spies).map_err(|it| it.code);
    assert_eq!(check(1), Err(RefusalCode::TooFewPlayers));
    assert_eq!((check(2), check(6)), (Ok(()), Ok(())));
    assert_eq!(check(7), Err(RefusalCode::TooManyPlayers));
}

#[test]
fn teams_alternate_around_the_table() {
    for (spies, sides) in [(4, 2), (6, 3)] {
        let order = Harness::with(spies, teams()).view().spies;
        let dossiers: Vec<_> = order.iter().map(|spy| spy.dossier.0).collect();
        assert_eq!(dossiers[..sides], dossiers[sides..]);
        assert_eq!(dossiers.iter().collect::<BTreeSet<_>>().len(), sides);
    }
}

#[test]
fn players_choose_their_teams_and_the_rest_fill_the_gaps() {
    for (choices, expected) in [
        (&[(1, 1), (4, 1)][..], [[1, 4], [2, 3]]),
        (&[(2, 3), (4, 3)], [[1, 3], [2, 4]]),
        (&[(1, 2), (2, 2), (3, 2)], [[3, 4], [1, 2]]),
        (&[(1, 1), (2, 2), (3, 3)], [[1, 3], [2, 4]]),
    ] {
        let mut settings = teams();
        for &(player, team) in choices {
            settings.seats.entry(PlayerId(player)).or_default().team = Some(team);
        }
        let expected = expected.map(|team| team.map(PlayerId));
        assert_eq!(forecast(settings.clone(), 4).teams, expected);
        let dossiers = Harness::with(4, settings).view().dossiers;
        for (mut dossier, team) in dossiers.into_iter().zip(expected) {
            dossier.spies.sort();
            assert_eq!(dossier.spies, team);
        }
    }
}

#[test]
fn the_first_spy_is_drawn_by_lot() {
    let first = |seed| Harness::deal(5, Settings::default(), seed).turn().spy;
    assert_eq!((0..60).map(first).collect::<BTreeSet<_>>().len(), 5);
}

#[test]
fn the_lobby_estimates_the_length_and_offers_a_short_game() {
    let Forecast { length, short, .. } = forecast(Settings::default(), 3);
    assert_eq!((length.rounds, length.minutes), (10, 15));
    assert_eq!(short.map(|short| (short.rounds, short.minutes)), Some((6, 9)));
    let together = forecast(Settings { pace: Pace::Together, ..Settings::default() }, 3);
    assert_eq!(together.short.map(|short| (short.rounds, short.minutes)), Some((5, 3)));
    assert_eq!(json!(together.minutes_by_pace), json!({"turns": 15, "together": 6}));
    assert_eq!(forecast(Settings { rounds: Some(4), ..Settings::default() }, 3).short, None);
}

#[test]
fn rounds_can_be_set_back_to_the_default() {
    let usual = Setup::new(GameKind::DrShark);
    let short = usual.with(&changes(json!({"rounds": 4}))).unwrap();
    assert_ne!(short, usual);
    assert_eq!(short.with(&changes(json!({"rounds": null}))).unwrap(), usual);
}

#[test]
fn only_the_host_eases_a_seat_and_null_takes_that_back() {
    let (usual, child) = (Setup::new(GameKind::DrShark), PlayerId(2));
    let (mut setup, eased) = (usual.clone(), changes(json!({"touch": "clear", "search_s": 60})));
    assert_eq!(setup.change_seat(child, &eased, false).unwrap_err().code, RefusalCode::NotHost);
    setup.change_seat(child, &eased, true).unwrap();

    let Setup::DrShark(settings) = setup.clone() else { panic!("another game") };
    let view = Harness::with(2, settings).view();
    let ease = |player| view.spy(player).map(|spy| (spy.touch, spy.search_s));
    assert_eq!(ease(child), Some((Touch::Clear, 60)));
    assert_eq!(ease(PlayerId(1)), Some((Touch::Blind, 30)));

    setup.change_seat(child, &changes(json!({"touch": null, "search_s": null})), true).unwrap();
    assert_eq!(setup, usual);
}
