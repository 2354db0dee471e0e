//! Arbitrary commands and frames, in every phase.

use std::{collections::BTreeSet, time::Duration};

use photofinish_games::GameRng;
use photofinish_protocol::{Command, GameKind, Request, RoomCommand, schema};
use photofinish_tests::Lag;
use rand::prelude::*;
use serde_json::{Value, json};

use crate::{
    for_seeds,
    generators::{MessageGenerator, collect_words},
    random_play::RandomPlay,
    world::MS,
};

fn send_arbitrary_commands(mut play: RandomPlay, schema: &Value, met: &mut BTreeSet<String>) {
    let mut generator = MessageGenerator { schema, words: Vec::new(), rng: play.world.rng.fork() };
    let mut strangers = Vec::new();
    play.host_sends(&json!({"type": "start"}));
    for _ in 0..100 {
        let view = json!(play.world.room().view_for(None));
        let mut words =
            BTreeSet::from_iter(view["setup"]["settings"].as_object().unwrap().keys().cloned());
        collect_words(&view, &mut words);
        generator.words = words.into_iter().collect();
        for stage in
            [&view["phase"], &view["game"]["turn"]["task"], &view["game"]["search"]["sector"]]
        {
            met.extend(stage.as_str().map(String::from));
        }
        let sockets = [play.sockets(), strangers.clone()].concat();
        for _ in 0..8 {
            let mut command = generator.any("Command");
            let socket = *sockets.choose(&mut generator.rng).unwrap();
            let now = play.world.now;
            match Request::parse(&command.to_string()).command {
                // It would end the run.
                Ok(Command::Room(RoomCommand::DeleteRoom)) => {}
                // If these were as common as the rest, no game would get far.
                Ok(Command::Room(
                    RoomCommand::Leave
                    | RoomCommand::Remove { .. }
                    | RoomCommand::Forget { .. }
                    | RoomCommand::SitOut { .. }
                    | RoomCommand::Pause
                    | RoomCommand::End,
                )) if generator.rng.random_ratio(19, 20) => {}
                Ok(command) => play.world.send_at(now, socket, command),
                Err(_) if command["type"] == "join" && strangers.len() < 6 => {
                    for secret in ["key", "token", "host_key", "person_key"] {
                        command[secret] = Value::Null;
                    }
                    strangers.push(play.world.connect(Lag::of_ms(20), Duration::ZERO, command));
                }
                Err(_) => {}
            }
        }
        let span = generator.rng.random_range(0..6000) * MS;
        play.play_for(span);
        play.inject_fault();
        for socket in sockets {
            met.extend(play.world.link(socket).refusals.iter().cloned());
        }
    }
}

#[test]
fn arbitrary_commands_break_no_invariant_in_any_phase() {
    let (schema, mut met) = (schema(), BTreeSet::new());
    let ran_all = for_seeds(0..120, |seed| {
        let kind = GameKind::ALL[seed as usize % GameKind::ALL.len()];
        send_arbitrary_commands(RandomPlay::of(kind, seed, 0.1), &schema, &mut met);
    });
    let wanted = "lobby playing finished place move dive search service a b c d e \
                  not_host not_seated too_late not_your_turn illegal_move";
    let met_all = wanted.split(' ').all(|it| met.contains(it));
    assert!(met_all || !ran_all, "too little was tried: {met:?}");
}

#[test]
fn arbitrary_frames_are_read_or_refused_in_a_short_printable_sentence() {
    const SPLICES: [&str; 12] =
        ["", "\"", "{", "]", "-", "1e999", "null", "\\u001b[2J", "\\ud800", "é", "\0", "0.5"];
    let schema = schema();
    let words = vec!["pause_ms".into(), "\u{1b}[31m".repeat(200), "👨‍👩‍👧‍👦".into()];
    let mut generator = MessageGenerator { schema: &schema, words, rng: GameRng::seed_from_u64(1) };
    let mut read = 0;
    for _ in 0..10_000 {
        let mut text = generator.any("Command").to_string();
        for _ in 0..generator.rng.random_range(0..3) {
            let from = text.floor_char_boundary(generator.rng.random_range(0..=text.len()));
            let to = text.floor_char_boundary(from + generator.rng.random_range(0..4));
            text.replace_range(from..to, SPLICES.choose(&mut generator.rng).unwrap());
        }
        match Request::parse(&text).command {
            Ok(_) => read += 1,
            Err(refusal) => {
                let message = refusal.message;
                assert!(
                    message.chars().count() < 500 && !message.contains(char::is_control),
                    "{text}"
                );
            }
        }
    }
    assert!((1000..9000).contains(&read), "{read}");
}
