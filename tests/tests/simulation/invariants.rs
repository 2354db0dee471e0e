//! What must hold at every change, whatever has happened.

use std::collections::HashSet;

use photofinish_games::Game;
use photofinish_protocol::{
    GameView, PersonStatus, Phase, Player, PlayerId, RoomView, Setup,
    face_up::{FaceUpView, Placing, RaceId, Settings},
};
use photofinish_server::room::SocketId;
use photofinish_tests::{settled, view_after_restart};
use serde_json::json;

use crate::world::{World, code};

#[derive(Default)]
pub struct InvariantChecker {
    last: Option<RoomView>,
    races: HashSet<RaceId>,
}

impl InvariantChecker {
    /// After a crash, the next view need not follow from the last one.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// `thorough` adds the checks that cost a whole view each.
    pub fn check(&mut self, world: &World, changed: &[SocketId], thorough: bool) {
        let view = world.room().view_for(None).room;
        check_seats(&view);
        let continued = self.last.as_ref().filter(|last| last.phase == Phase::Playing);
        match (&view.game, continued.and_then(|last| last.game.as_ref())) {
            (Some(GameView::FaceUp(game)), last) => {
                let last = if let Some(GameView::FaceUp(last)) = last { Some(last) } else { None };
                let header = world.room().record().game.as_ref().unwrap();
                let Setup::FaceUp(settings) = &header.setup else { panic!("{header:?}") };
                let is_complete = game.races_done == settings.lineup.races();
                assert_eq!(view.phase == Phase::Finished, is_complete || view.cut_short);
                check_face_up(game, settings, view.phase, last, &mut self.races);
            }
            // `every_game` and a game's own tests check its rules.
            (Some(_), _) => {}
            (None, _) => assert_eq!(view.phase, Phase::Lobby),
        }
        if thorough || view.phase == Phase::Finished {
            for &socket in changed {
                assert_eq!(world.link(socket).view, json!(world.view(socket)), "a patched view");
            }
            let stored = view_after_restart(code(), world.saved.clone()).unwrap();
            assert_eq!(settled(&view), settled(&stored), "something shown was not stored");
            assert_eq!(view.tally, stored.tally, "a restart would change the tally");
            let mut running = lockouts(&view);
            running.retain(|&(_, until)| until > world.saved.clock_ms);
            assert_eq!(running, lockouts(&stored), "a restart would change a lockout");
        }
        self.last = Some(view);
    }

    /// A finished game's replay ends in the very view that its players have.
    pub fn check_replay(&self, world: &World) {
        let Some(header) = world.saved.record.game.as_ref().filter(|it| it.finished) else {
            return;
        };
        let outcomes = world.saved.outcomes.iter().map(|outcome| (0, outcome));
        let mut last = None;
        Game::replay(&header.setup, outcomes, |step| last = Some(step.view)).unwrap();
        let live = self.last.as_ref().filter(|live| live.replay.as_ref() == Some(&header.id));
        if let Some(live) = live {
            assert_eq!(last, live.game);
        }
    }
}

/// Who is locked out, and until when.
fn lockouts(view: &RoomView) -> Vec<(PlayerId, u64)> {
    let Some(GameView::FaceUp(game)) = &view.game else { return Vec::new() };
    game.detectives.iter().filter_map(|it| Some((it.player, it.locked_until?))).collect()
}

fn check_seats(view: &RoomView) {
    let players = &view.players;
    assert!(players.len() <= 8);
    for (at, one) in players.iter().enumerate() {
        let clash = |other: &Player| {
            other.id == one.id || other.mark == one.mark || other.name.reads_as(&one.name)
        };
        assert!(!players[..at].iter().any(clash), "{players:?}");
    }
    let person = |id| view.people.iter().find(|person| person.id == id);
    for player in players.iter().filter(|player| player.bot.is_none()) {
        assert_eq!(person(player.id).map(|it| &it.name), Some(&player.name));
    }
    assert!(view.will_play.iter().all(|&id| players.iter().any(|player| player.id == id)));
    assert!(view.tally.iter().all(|score| view.player(score.player).is_some()));
    assert!([view.host, view.founder].into_iter().flatten().all(|id| person(id).is_some()));
    if view.founder.and_then(person).is_some_and(|founder| founder.connected) {
        assert!(view.host.is_some());
    }
    // Whoever is here and wants to play has a seat, or is told what they wait for.
    for here in view.people.iter().filter(|it| it.connected && it.status == PersonStatus::In) {
        let waits = view.waiting.iter().any(|guest| guest.person == here.id);
        assert_ne!(waits, players.iter().any(|player| player.id == here.id), "{view:?}");
    }
}

fn check_face_up(
    game: &FaceUpView,
    settings: &Settings,
    phase: Phase,
    last: Option<&FaceUpView>,
    races: &mut HashSet<RaceId>,
) {
    let Settings { lineup, memory, .. } = *settings;
    let (mut unseen, size) = (lineup.faces(), game.suspects.len());
    assert_eq!(size, unseen.len());
    for card in &game.suspects {
        assert_eq!(card.face.is_none(), memory && card.holder.is_some() && phase == Phase::Playing);
        if let Some(face) = card.face {
            unseen.swap_remove(unseen.iter().position(|&it| it == face).expect("each face once"));
        }
    }
    let on_table = game.suspects.iter().filter(|card| card.holder.is_none()).count();
    let held: usize = game.detectives.iter().map(|it| usize::from(it.cards)).sum();
    assert_eq!(on_table + held, size);
    assert!(phase == Phase::Finished || game.winners.is_empty());
    let Some(last) = last else { return };
    if game.races_done != last.races_done {
        assert_eq!(game.races_done, last.races_done + 1);
        assert_eq!(game.race, None, "a verdict and a reveal came in one patch");
        let (race, verdict) = (last.race.as_ref().unwrap(), game.last.as_ref().unwrap());
        assert!(races.insert(race.id), "a race had two verdicts");
        let card = game.suspects[verdict.suspect.index()];
        assert_eq!(card.holder, Some(verdict.winner));
        assert!(card.face.map_or(unseen.contains(&race.clues), |face| face == race.clues));
        let quickest = verdict.finish.iter().find(|it| it.placing != Placing::Wrong).unwrap();
        let winner = verdict.finish.iter().find(|it| it.player == verdict.winner).unwrap();
        assert_eq!(quickest.reaction_ms, winner.reaction_ms);
    }
}
