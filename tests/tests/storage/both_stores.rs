//! One suite, for SQLite and for PostgreSQL.

use futures_util::future::join_all;
use photofinish_protocol::{GameKind, ReplayId, RoomCode, Setup};
use photofinish_server::{
    limits::WRONG_GUESS_RATE,
    room::{OutcomeBatch, Record},
    store::{Created, Epoch, Ownership, Store},
};
use photofinish_tests::{TestPostgres, TestServer, model_store, settled, settled_in};
use serde_json::json;

use crate::{challenges::*, commands::*, history::*, mid_game, replay_path, retention::*};

macro_rules! suite {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $test() {
                super::$test(super::TestServer::start()).await;
            })*
        }

        /// They share one PostgreSQL, emptied between them, since it takes a while to set up.
        async fn run_on(postgres: Option<TestPostgres>) {
            let Some(postgres) = postgres else { return };
            $(
                println!("{}", stringify!($test));
                $test(TestServer::on_postgres(&postgres).await).await;
                postgres.sql("TRUNCATE photofinish.rooms, photofinish.games, photofinish.outcomes").await;
            )*
        }
    };
}

#[tokio::test]
async fn postgres() {
    run_on(TestPostgres::start().await).await;
}

#[tokio::test]
async fn postgres_behind_a_pooler_in_transaction_mode() {
    run_on(TestPostgres::behind_a_pooler().await).await;
}

suite! {
    a_code_names_one_room,
    what_was_shown_is_loaded_again,
    many_rooms_commit_at_once_and_a_commit_can_be_repeated,
    only_a_finished_game_is_a_replay_and_it_outlives_a_rematch,
    by_default_only_a_room_in_which_nobody_played_expires,
    the_flags_expire_what_was_played_but_never_a_room_in_use,
    a_full_store_gives_up_unplayed_rooms_then_solo_ones_and_a_familys_last,
    past_the_cap_solo_games_go_before_a_familys,
    past_the_cap_the_heaviest_address_loses_its_own_games_and_rooms_first,
    a_try_has_the_runs_suspects_clues_and_times_and_is_told_none_of_them_early,
    the_board_has_first_tries_only_and_gives_replays_only_to_those_who_have_played,
    the_maker_or_the_operator_removes_a_line_and_deleting_the_run_deletes_the_challenge,
    a_board_is_bounded_and_only_a_whole_solo_run_makes_one,
    the_history_lists_what_was_played_to_the_rooms_people_alone,
    forgetting_takes_a_name_out_of_every_game_whoever_asks,
    the_founder_deletes_the_room_with_all_that_it_holds,
    a_second_evening_at_a_new_address_finds_everything_as_it_was,
    status_shows_who_is_playing_and_what_is_stored,
    delete_room_asks_first_and_then_deletes_the_room_and_its_replays_at_once,
    a_host_link_works_once_even_in_a_locked_room,
    wrong_codes_asked_for_at_once_are_answered_up_to_the_limit_and_right_ones_always,
}

pub async fn claimed(store: &dyn Store, code: RoomCode) -> Epoch {
    match store.claim(code).await.unwrap() {
        Ownership::Mine(epoch) => epoch,
        other => panic!("{other:?}"),
    }
}

async fn a_code_names_one_room(server: TestServer) {
    let code = "KRTBM".parse().unwrap();
    let [first, second] =
        [GameKind::FaceUp, GameKind::DrShark].map(|kind| Record::new(Setup::new(kind)));
    assert!(server.store.load(code).await.unwrap().is_none());
    assert_eq!(server.store.create(code, first.clone(), None).await.unwrap(), Created::Yes);
    assert_eq!(server.store.create(code, second, None).await.unwrap(), Created::CodeTaken);
    assert_eq!(server.store.load(code).await.unwrap().unwrap().record, first);
}

async fn what_was_shown_is_loaded_again(server: TestServer) {
    for game in ["face_up", "dr_shark"] {
        let code = server.room(game, json!({})).await;
        let odd = server.seat(&code, "'\"\\{}$1 😀").await;
        let mut ana = server.seat(&code, "Ana").await;
        odd.send(json!({"type": "start"}));
        odd.send(json!({"type": "pause"}));
        ana.until(|view| view["paused"] == "host").await;
        let code = code.parse().unwrap();
        let saved = server.store.load(code).await.unwrap().unwrap();
        assert_eq!(saved.clock_ms, ana.now_ms);
        assert_eq!(settled_in(code, saved), Some(settled(&ana.typed_view().room)));
    }
}

async fn many_rooms_commit_at_once_and_a_commit_can_be_repeated(server: TestServer) {
    let (played, _ana) = mid_game(&server, 20).await;
    let model = server.store.load(played.parse().unwrap()).await.unwrap().unwrap();
    let copy = async |letter: char| {
        let (store, code) = (&*server.store, format!("AAAA{letter}").parse().unwrap());
        let mut expected = model_store::new_room(Record::new(Setup::new(GameKind::FaceUp)));
        store.create(code, expected.record.clone(), None).await.unwrap();
        let (epoch, game) = (
            claimed(store, code).await,
            format!("{:032x}", u32::from(letter)).parse::<ReplayId>().unwrap(),
        );
        let mut record = model.record.clone();
        record.game.as_mut().unwrap().id = game;
        for (outcomes, first) in model.outcomes.chunks(3).zip((0..).step_by(3)) {
            let batch = OutcomeBatch { game, first, outcomes: outcomes.to_vec() };
            let record = (first % 2 == 0).then(|| record.clone());
            let commit = model_store::commit(code, first.into(), record, Some(batch));
            model_store::apply(&mut expected, &commit);
            for _ in 0..2 {
                store.commit(commit.clone(), epoch).await.unwrap();
            }
            let loaded = store.load(code).await.unwrap().unwrap();
            assert_eq!(format!("{loaded:?}"), format!("{expected:?}"));
        }
    };
    join_all(('A'..='Z').map(copy)).await;
}

async fn only_a_finished_game_is_a_replay_and_it_outlives_a_rematch(server: TestServer) {
    let (code, mut ana) = mid_game(&server, 33).await;
    let saved = server.store.load(code.parse().unwrap()).await.unwrap().unwrap();
    assert!(server.store.finished_game(saved.record.game.unwrap().id).await.unwrap().is_none());
    ana.win_until(34).await;
    let path = replay_path(&ana);
    let replay = server.get(&path).await;
    assert_eq!((replay.0, replay.1["outcomes"].as_array().unwrap().len()), (200, 36));
    ana.send(json!({"type": "start"}));
    ana.reveal().await;
    assert_eq!(server.get(&path).await, replay);
    assert_eq!(server.get("/api/replays/%00").await.0, 404);
}

async fn wrong_codes_asked_for_at_once_are_answered_up_to_the_limit_and_right_ones_always(
    server: TestServer,
) {
    let ask = async |paths: Vec<String>, status| {
        let answers = join_all(paths.iter().map(|path| server.get(path))).await;
        answers.iter().filter(|answer| answer.0 == status).count() as u64
    };
    let record = Record::new(Setup::new(GameKind::FaceUp));
    server.store.create("KRTBM".parse().unwrap(), record, None).await.unwrap();
    assert_eq!(ask(vec!["/api/rooms/KRTBM".into(); 100], 200).await, 100);

    let began = std::time::Instant::now();
    let replay = format!("/api/replays/{}", "ab".repeat(16));
    let routes = ["/api/rooms/AAAAA", "/ws/BBBBB", &replay].map(String::from);
    let answered = ask(routes.into_iter().cycle().take(400).collect(), 404).await;
    let (burst, refill) = (u64::from(WRONG_GUESS_RATE.burst), WRONG_GUESS_RATE.refill.as_secs());
    assert!((burst..=burst + began.elapsed().as_secs() / refill).contains(&answered), "{answered}");
}
