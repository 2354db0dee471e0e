//! Dr. Shark's screens when everybody dives at once.

use std::collections::{BTreeMap, BTreeSet};

use photofinish::{client::Role, text::Lang, tui::Input};
use photofinish_games::Bot;
use photofinish_protocol::{
    dr_shark::{Move, *},
    *,
};
use serde_json::json;

use crate::{
    fit::WIDEST,
    test_app::{BOB, ME, TestApp, send},
};

const CLEO: PlayerId = PlayerId(2);

fn started(names: &[impl AsRef<str>], lang: Lang) -> TestApp {
    let settings = json!({"pace": "together", "touch": "clear", "rounds": 5});
    let mut app = TestApp::dr_shark_lobby(names, lang, settings);
    app.start();
    app
}

/// Ana, Bob and Cleo are in the water, in these sectors.
fn diving(sectors: [Sector; 3]) -> TestApp {
    let mut app = started(&["Ana", "Bob", "Cleo"], Lang::En);
    for (spy, sector) in [ME, BOB, CLEO].into_iter().zip(sectors) {
        app.play(spy, Move::Move { sector, dark: None });
    }
    app.wait(2000);
    app.wait(800);
    app
}

fn search_of(app: &TestApp, spy: PlayerId) -> Search {
    app.dr_shark().search_of(spy).expect("a search").clone()
}

/// Bots play every seat to the end. `look` is called after each change.
pub fn play_out(app: &mut TestApp, mut look: impl FnMut(&mut TestApp)) {
    let spies = app.dr_shark().spies.iter().map(|spy| (spy.player, Bot::new(BotLevel::Normal)));
    let mut bots: BTreeMap<_, _> = spies.collect();
    while app.view.room.phase == Phase::Playing {
        let game = app.game.as_ref().expect("a game");
        for (&spy, bot) in &mut bots {
            bot.look(spy, (&game.view(), &game.private_view(spy)), app.clock, &mut app.rng);
        }
        let deadlines = bots.values().filter_map(Bot::deadline).chain(game.deadline());
        let (next, before) = (deadlines.min().expect("a deadline"), app.dr_shark().clone());
        app.wait(next.as_ms().saturating_sub(app.clock.as_ms()) + 1);
        for (&spy, bot) in &mut bots {
            if bot.deadline().is_some_and(|at| at <= app.clock)
                && let Some(Command::Play(play)) = bot.act(app.clock)
            {
                app.play(spy, play);
            }
        }
        if *app.dr_shark() != before {
            look(app);
        }
    }
}

#[test]
fn every_phase_fits_80_by_24_for_spies_and_watchers() {
    let mut seen = BTreeSet::new();
    let texts = ["Les prises", "passe en tête", "Pardonné", "Plongée dans", "Still choosing"];
    for (spies, lang, role) in [
        (6, Lang::Fr, Role::Player(ME)),
        (5, Lang::En, Role::Watcher),
        (3, Lang::Fr, Role::Player(ME)),
    ] {
        let names: Vec<_> = WIDEST[..spies].iter().map(|cluster| cluster.repeat(20)).collect();
        let mut app = started(&names, lang);
        app.role = role;
        play_out(&mut app, |app| {
            let shot = app.shot();
            shot.assert_nothing_cut();
            seen.extend(texts.into_iter().filter(|text| shot.text.contains(text)));
        });
        app.wait(1000);
        app.shot().find(if lang == Lang::Fr { "Les prises" } else { "The hauls" });
        app.wait(3000);
        app.shot().find("┥");
    }
    assert_eq!(seen, texts.into());
}

#[test]
fn a_choice_is_shown_to_its_spy_and_whoever_loses_the_space_chooses_again() {
    for i_lose in [false, true] {
        let mut app = started(&["Ana", "Bob", "Cleo"], Lang::En);
        let priority = app.dr_shark().together.as_ref().expect("together").priority.clone();
        let rank = priority.iter().position(|&spy| spy == ME).expect("a rank");
        let rivals = if i_lose { &priority[..rank] } else { &priority[rank + 1..] };
        let Some(&rival) = rivals.first() else { continue };
        app.act(Input::Char('b'));
        app.shot().find("You chose B, in secret. Still choosing:");
        app.shot().find("✓B");
        app.screen.take_bell();
        for spy in [BOB, CLEO] {
            let sector = if spy == rival { Sector::B } else { Sector::E };
            app.play(spy, Move::Move { sector, dark: None });
        }
        app.shot().find(if i_lose { "B went to a spy with priority" } else { "B is yours" });
        assert_eq!(app.screen.take_bell(), i_lose);
        app.play(if i_lose { ME } else { rival }, Move::Move { sector: Sector::A, dark: None });
        app.shot().find("Dive in 2.0");
    }
}

#[test]
fn a_piece_is_seen_to_go_and_a_crossed_pick_costs_nothing() {
    let (mut app, before) = (0..50)
        .find_map(|delay| {
            let mut app = started(&["Ana", "Bob"], Lang::En);
            (0..delay).for_each(|_| app.start());
            app.play(ME, Move::Move { sector: Sector::E, dark: None });
            app.play(BOB, Move::Move { sector: Sector::D, dark: None });
            app.wait(2000);
            let first = search_of(&app, ME).heap[0].handle;
            let pick = app.on_input(Input::Enter);
            app.play(BOB, Move::Grab { size: 20 });
            search_of(&app, ME).gone.contains(&first).then_some((app, pick))
        })
        .expect("a handful with the heap's first piece");
    app.shot().find("Taken by another diver!");
    assert_eq!(app.on_input(Input::Enter), None, "that key was meant for the piece that went");
    app.apply(before);
    app.shot().find("Another diver was quicker.");
    app.wait(500);
    let piece = search_of(&app, ME).heap[0].handle;
    assert_eq!(app.on_input(Input::Enter), Some(send(Move::Pick { piece })));
}

#[test]
fn a_first_slip_is_forgiven_and_after_a_second_the_spy_watches_a_diver_of_their_choice() {
    let mut app = diving([Sector::C, Sector::A, Sector::E]);
    let pull_unlike_the_first = |app: &mut TestApp| {
        let first = search_of(app, ME).kept.first().map(|piece| piece.texture());
        let words = app.mine().reach.iter().flatten().flat_map(|felt| felt.words);
        let pad = words.zip('1'..).find(|(it, _)| Some(it.texture) != first).expect("a pad").1;
        app.act(Input::Char(pad));
        app.act(Input::Enter);
    };
    while search_of(&app, ME).forgiven.is_none() {
        app.wait(800);
        pull_unlike_the_first(&mut app);
    }
    app.shot().find("Forgiven: it costs 2 s");
    app.shot().find("The next shark or mistake ends your search.");
    while app.dr_shark().turn_of(ME).is_some() {
        app.wait(2000);
        pull_unlike_the_first(&mut app);
    }
    let text = app.shot().text;
    assert!(text.contains("Not the same texture!") || text.contains("SHARK!"), "{text}");
    app.wait(1500);
    for (name, sector) in [("Cleo", 'E'), ("Bob", 'A')] {
        let shot = app.shot();
        let line = (19..22).find(|&y| shot.text.lines().nth(y).expect("a line").contains(name));
        app.keys(&(line.expect("a line of the strip") - 18).to_string());
        app.shot().find(&format!("{name} searches sector {sector}."));
    }
}

#[test]
fn the_hauls_say_why_the_lead_changed_and_leave_the_next_choice_free() {
    let mut app = diving([Sector::A, Sector::E, Sector::C]);
    let piece = search_of(&app, BOB).heap.iter().find(|it| !it.piece.is_shark()).copied();
    app.play(BOB, Move::Pick { piece: piece.expect("a clue").handle });
    app.play(CLEO, Move::Surface);
    app.wait(25_000);
    app.shot().find("CLAP!");
    assert_eq!(app.keys("edcb"), [], "the keys that rub also name sectors");
    app.wait(700);
    let shot = app.shot();
    shot.find("Bob takes the lead: +1, against +0");
    let bobs = shot.text.lines().find(|line| line.contains("▲ Bob")).expect("a line");
    assert!(bobs.contains(" E ") && bobs.ends_with("+1   1"), "{bobs}");
    app.act(Input::Click(shot.find("A handful")));
    assert_eq!(app.mine().chosen, Some(Sector::D));
    app.shot().find("The hauls");
}

#[test]
fn the_lobby_gives_the_length_at_each_pace() {
    for (lang, together) in [(Lang::En, "together"), (Lang::Fr, "ensemble")] {
        let mut app = TestApp::dr_shark_lobby(&["A", "B", "C", "D", "E", "F"], lang, json!({}));
        let minutes = app.view.room.forecast.clone().expect("a forecast").minutes_by_pace;
        app.on_input(Input::Down);
        let shot = app.shot();
        shot.assert_nothing_cut();
        shot.find(&format!("{together} {} min · ", minutes["together"]));
        let settings = json!({"pace": "together"}).as_object().cloned();
        let configure = RoomCommand::Configure { game: None, settings };
        assert_eq!(app.on_input(Input::Right), Some(send(configure)));
        app.keys("?");
        (0..2).for_each(|_| _ = app.on_input(Input::Enter));
        app.shot().assert_nothing_cut();
        app.shot().find("▲!");
    }
}

#[test]
fn diving_together_is_proposed_only_when_the_game_is_first_chosen() {
    let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
    let choose = |game, settings| Some(send(RoomCommand::Configure { game: Some(game), settings }));
    let together = json!({"pace": "together"}).as_object().cloned();
    assert_eq!(app.on_input(Input::Right), choose(GameKind::DrShark, together));
    assert_eq!(app.on_input(Input::Right), choose(GameKind::FaceUp, None));
    assert_eq!(app.on_input(Input::Right), choose(GameKind::DrShark, None));
}

#[test]
fn the_scoop_starts_larger_and_its_risk_is_that_of_a_second_shark() {
    let mut app = diving([Sector::D, Sector::A, Sector::B]);
    let shot = app.shot();
    shot.assert_nothing_cut();
    shot.find("The first shark is forgiven.");
    assert_eq!(shot.text.matches("[?]").count(), 14);
    app.keys("1");
    app.shot().find("Risk of losing a colour: 0%");
}
