//! What counts as a win, and what the tally keeps.

use serde_json::json;

use crate::{
    steps::{S, lobby, racing},
    world::{MS, World},
};

#[test]
fn nobody_wins_a_game_in_which_nobody_scored() {
    for game in ["face_up", "dr_shark"] {
        let mut world = World::new(7, game, json!({}));
        let [ana, _] = ["Ana", "Ben"].map(|name| world.enter(json!({"name": name})));
        world.command(ana, json!({"type": "start"}));
        world.command(ana, json!({"type": "end"}));
        assert_eq!(world.link(ana).view["phase"], "finished");
        assert_eq!(world.game(ana)["winners"], json!([]), "{game}");
    }
}

#[test]
fn removing_the_only_opponent_is_no_win() {
    let (mut world, [ana, _]) = racing(["Ana", "Ben"]);
    world.command(ana, json!({"type": "remove", "player": "p2"}));
    world.win_until(ana, 34);
    assert_eq!(world.game(ana)["winners"], json!([]));
    assert_eq!(world.link(ana).view["tally"], json!([]));

    // A stand-in scores for Ben, who would otherwise win nothing for another reason.
    let mut world = World::new(7, "dr_shark", json!({"think_s": 1, "search_s": 30}));
    let [ana, ben] = ["Ana", "Ben"].map(|name| world.enter(json!({"name": name})));
    world.command(ana, json!({"type": "start"}));
    world.drop_link(ben, MS);
    world.run_for(S);
    world.command(ana, json!({"type": "stand_in", "player": "p2", "level": "hard"}));
    world.run_for(150 * S);
    let ben = world.come_back(ben);
    let dossiers = world.game(ben)["dossiers"].as_array().unwrap();
    assert!(dossiers.iter().any(|dossier| dossier["score"] != 0));
    world.command(ana, json!({"type": "leave"}));
    assert_eq!(world.link(ben).view["phase"], "finished");
    assert_eq!(world.game(ben)["winners"], json!([]));
}

#[test]
fn a_game_for_one_that_is_given_up_is_no_win() {
    let (mut world, [ana]) = racing(["Ana"]);
    world.win_until(ana, 3);
    world.command(ana, json!({"type": "end"}));
    assert_eq!(world.game(ana)["winners"], json!([]));
}

#[test]
fn a_stand_ins_win_is_marked_and_is_not_the_absent_persons() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    world.drop_link(ben, MS);
    world.run_for(S);
    world.command(ana, json!({"type": "stand_in", "player": "p2", "level": "hard"}));
    world.run_for(3600 * S);
    let view = &world.link(ana).view;
    assert_eq!((&view["game"]["winners"], &view["stood_in"]), (&json!(["p2"]), &json!(["p2"])));
    assert_eq!(view["tally"], json!([{"player": "p1", "played": 1, "wins": {}}]));
}

#[test]
fn somebody_who_was_away_for_a_few_races_keeps_their_win_with_a_mark() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    world.drop_link(ben, MS);
    world.run_for(S);
    world.command(ana, json!({"type": "stand_in", "player": "p2", "level": "hard"}));
    world.run_for(20 * S);
    let ben = world.come_back(ben);
    world.win_until(ben, 34);
    let view = &world.link(ana).view;
    assert_eq!(view["stood_in"], json!(["p2"]));
    assert_eq!(view["tally"][0], json!({"player": "p2", "played": 1, "wins": {"face_up": 1}}));
}

#[test]
fn a_winner_who_is_removed_stays_in_the_tally_and_takes_their_line_up_again() {
    let (mut world, [ana, ben]) = racing(["Ana", "Ben"]);
    world.win_until(ben, 34);
    let tally = world.link(ana).view["tally"].clone();
    world.command(ana, json!({"type": "remove", "player": "p2"}));
    assert_eq!(world.game(ana)["winners"], json!(["p2"]));
    world.command(ana, json!({"type": "lobby"}));
    world.crash(S);
    let ana = world.come_back(ana);
    let view = &world.link(ana).view;
    assert_eq!((&view["tally"], &view["departed"][0]["name"]), (&tally, &json!("Ben")));

    assert_eq!(world.refusal_of(json!({"token": world.link(ben).welcome["token"]})), "bad_token");
    let ben = world.knock("Ben", 1);
    world.recognise(ana, ben, true);
    let view = &world.link(ana).view;
    assert_eq!(view["tally"], tally);
    assert_eq!(view["departed"], json!([]));
}

#[test]
fn a_handicap_buys_no_free_guess() {
    let (mut world, [ana, ben]) = lobby(["Ana", "Ben"]);
    world.command(ana, json!({"type": "configure_seat", "settings": {"handicap_ms": 2000}}));
    world.command(ana, json!({"type": "start"}));
    world.run_for(4 * S);
    world.claim(ana, 1);
    world.run_for(100 * MS);
    world.claim(ben, 0);
    world.run_for(100 * MS);
    assert_eq!(world.game(ana)["last"]["winner"], "p2");
    assert_eq!(world.game(ana)["detectives"][0]["miss"]["number"], 1);
}

#[test]
fn with_no_pause_a_right_tap_just_after_the_winners_belongs_to_the_race_that_it_answered() {
    let mut world = World::new(7, "face_up", json!({"pause_ms": 0}));
    let [ana, ben] = ["Ana", "Ben"].map(|name| world.enter(json!({"name": name})));
    world.command(ana, json!({"type": "start"}));
    let mut late_taps = 0;
    for _ in 0..10 {
        world.run_for(S);
        world.claim(ana, 0);
        world.run_for(100 * MS);
        let game = world.game(ben).clone();
        if game["last"]["suspect"] != photofinish_tests::wanted(&game) {
            let (race, suspect) = (&game["race"]["id"], &game["last"]["suspect"]);
            world.command(ben, json!({"type": "claim", "race": race, "suspect": suspect}));
            world.run_for(100 * MS);
            late_taps += 1;
            assert_eq!(world.game(ben)["last"]["finish"][1]["placing"], "late");
            assert_eq!(world.game(ben)["detectives"][1]["miss"], json!(null));
        }
    }
    assert!(late_taps > 0);
    assert_eq!(world.link(ben).refusals, vec!["too_late"; late_taps]);
}
