//! The marks of fair races, on the virtual clock.

use std::time::Duration;

use clap::ValueEnum;
use photofinish_protocol::{GameView, Phase, face_up::Move};
use photofinish_tests::{
    Lag, RealLink,
    marks::{Duel, Finish, REAL_LINK_LEAD_MS, REAL_LINK_MARK, cases},
};
use serde_json::json;

use crate::world::{MS, World};

/// Enough that chance alone moves a share of wins by about one point.
const GAMES: u64 = 60;

fn play(duel: Duel, seed: u64, commit_time: Duration) -> Vec<Finish> {
    let mut world = World::new(seed, "face_up", duel.settings());
    world.commit_time = commit_time;
    let join = |name| json!({"name": name, "screen": duel.have_screens});
    let first = world.connect(duel.lags[0], duel.pong_delay, join("First"));
    world.run_for(1000 * MS);
    let second = world.connect(duel.lags[1], Duration::ZERO, join("Second"));
    world.run_for(1000 * MS);
    world.send(first, json!({"type": "start"}));
    let (mut finishes, mut planned) = (Vec::new(), None);
    while world.room().record().phase() != Phase::Finished {
        world.step(world.now + 60_000 * MS).unwrap();
        let Some(GameView::FaceUp(game)) = world.view(first).room.game else { continue };
        if let Some(race) = game.race.clone().filter(|race| planned.as_ref() != Some(&race.id)) {
            let suspect = game.find(race.clues).unwrap();
            let [one, other] = duel.reactions(&mut world.rng);
            for (socket, reaction) in [(first, one.max(duel.pong_delay)), (second, other)] {
                if duel.have_screens {
                    world.send_at(
                        world.link(socket).seen.0,
                        socket,
                        Move::Shown { race: race.id }.into(),
                    );
                }
                let claim = Move::Claim { race: race.id, suspect };
                world.send_at(world.link(socket).seen.0 + reaction, socket, claim.into());
            }
            planned = Some(race.id);
        }
        if let Some(last) = game.last.filter(|_| usize::from(game.races_done) > finishes.len()) {
            finishes.push(Finish {
                first_player_won: Some(last.winner) == world.link(first).player(),
                wait_ms: last.waited_ms.into(),
                commit_ms: (world.link(first).seen.1 - last.at) as f64,
            });
        }
    }
    finishes
}

#[test]
fn every_mark_is_met_with_a_slow_store() {
    for (duel, rows) in cases() {
        let races: Vec<_> = (0..GAMES).flat_map(|seed| play(duel, seed, 10 * MS)).collect();
        assert_eq!(races.len() as u64, GAMES * 34);
        for (row, mark) in rows {
            let figure = mark.measure(&races);
            assert!(mark.is_met_by(figure), "{row}: {mark}, but it is {figure}");
        }
    }
}

#[test]
fn no_verdict_waits_longer_than_the_cap_against_anybody() {
    let duels: Vec<_> = cases().into_iter().map(|(duel, _)| duel).collect();
    let hopeless = Duel { lags: [900, 10].map(Lag::of_ms), ..duels[0] };
    for duel in duels.into_iter().chain([hopeless, Duel { have_screens: true, ..hopeless }]) {
        let races = (0..GAMES / 2).flat_map(|seed| play(duel, seed, Duration::ZERO));
        let longest = races.map(|race| race.wait_ms).fold(0.0, f64::max);
        assert!(longest <= duel.cap_ms.unwrap().into(), "{longest} ms in {duel:?}");
    }
}

fn wins(duel: Duel) -> f64 {
    let races: Vec<_> = (0..GAMES / 6).flat_map(|seed| play(duel, seed, 10 * MS)).collect();
    REAL_LINK_MARK.measure(&races)
}

#[test]
fn a_hand_that_is_quicker_by_10_ms_wins_on_every_real_link_and_against_it() {
    for &link in RealLink::value_variants() {
        for is_on_it in [true, false] {
            let figure = wins(Duel::on(link, is_on_it, REAL_LINK_LEAD_MS / 2.0));
            assert!(REAL_LINK_MARK.is_met_by(figure), "{link:?}, on it: {is_on_it}: {figure}%");
        }
    }
}

/// The control: these links do defeat a client that only answers Pings.
#[test]
fn without_shown_and_waking_frames_the_link_decides() {
    for link in [RealLink::FourG, RealLink::AnsweringProxy, RealLink::SlowScreen] {
        let figure = wins(Duel { have_screens: false, ..Duel::on(link, true, REAL_LINK_LEAD_MS) });
        assert!(figure < 10.0, "{link:?}: {figure}%");
    }
}
