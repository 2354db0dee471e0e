//! Who the results name as winners, in every game.

use photofinish::text::Lang;
use photofinish_protocol::{GameKind, Player, PlayerId, Score, Setup};

use crate::{
    fit::WIDEST,
    test_app::{BOB, ME, TestApp, name},
};

fn one_win(player: PlayerId) -> Score {
    Score { player, played: 1, wins: [(GameKind::FaceUp, 1)].into() }
}

#[test]
fn a_game_that_ends_with_no_score_has_no_winner() {
    for game in GameKind::ALL {
        let mut app = TestApp::lobby(&["Ana", "Bob"], Lang::En);
        app.view.room.setup = Setup::new(game);
        app.start();
        app.end_game();
        let shot = app.shot();
        shot.find("Nobody won.");
        assert!(!shot.text.contains('★'), "{}", shot.text);
    }
}

#[test]
fn a_win_by_a_stand_in_is_marked() {
    let mut app = TestApp::racing();
    app.play(BOB, app.claim_of(app.wanted()));
    app.view.room.stood_in = vec![BOB];
    app.end_game();
    for text in ["Bob (played by a bot) wins!", "Bob*", "Ana ", "* A bot played"] {
        app.shot().find(text);
    }
}

#[test]
fn the_stand_in_marks_fit_beside_the_longest_names() {
    for (game, players) in [(GameKind::FaceUp, 8), (GameKind::DrShark, 6)] {
        let names: Vec<_> = WIDEST[..players].iter().map(|cluster| cluster.repeat(20)).collect();
        let mut app = TestApp::lobby(&names, Lang::Fr);
        app.view.room.setup = Setup::new(game);
        app.start();
        let room = &mut app.view.room;
        room.stood_in = room.players.iter().map(|player| player.id).collect();
        (room.host, room.tally) = (Some(BOB), vec![one_win(ME)]);
        app.end_game();
        let shot = app.shot();
        shot.assert_nothing_cut();
        shot.find("Personne ne gagne.");
        assert!(names.iter().all(|name| shot.text.contains(&format!("{name}*"))), "{}", shot.text);
    }
}

#[test]
fn the_tally_names_those_who_have_left_while_there_is_room() {
    for (departed, tally) in [(1, "▲ Cy 1/1  ● Ana 1/1"), (30, "Wins: ● 1/1  ")] {
        let mut app = TestApp::racing();
        let room = &mut app.view.room;
        let gone = |id| Player { id: PlayerId(id), name: name("Cy"), ..room.players[1].clone() };
        room.departed = (10..10 + departed).map(gone).collect();
        room.tally = room.departed.iter().map(|it| it.id).chain([ME]).map(one_win).collect();
        app.end_game();
        app.shot().assert_nothing_cut();
        app.shot().find(tally);
    }
}
