//! The load benchmark's crowd, small and untimed: its checks pass, and can fail.

#![cfg(target_os = "linux")]

use std::{path::Path, time::Duration};

use photofinish_games::face_up::RACES;
use photofinish_tests::{
    ServerProcess, eventually,
    load::{Crowd, Ending, stock},
};

const ROOMS: u32 = 5;

/// Plays whole games in each room, then kills the server.
async fn play_and_kill(dir: &Path) -> Ending {
    let server = ServerProcess::start(dir, &[]).await;
    let crowd = Crowd::gather(&server, ROOMS, Duration::from_millis(30), Duration::ZERO).await;
    let (mut races, mut answers) = (0, 0);
    eventually("two games a room", async || {
        let tally = crowd.take_tally();
        (races, answers) = (races + tally.races, answers + tally.latencies_ms.len() as u64);
        races > u64::from(ROOMS) * u64::from(RACES) * 2
    })
    .await;
    assert!((races * 4 - answers) <= u64::from(ROOMS) * 4, "{answers} answers to {races} claims");
    let ending = crowd.stop().await;
    server.kill().await;
    assert_eq!(ending.wrong_views, 0);
    ending
}

#[tokio::test]
async fn a_crowd_sees_the_right_views_and_finds_them_again_after_a_kill() {
    let dir = tempfile::tempdir().unwrap();
    stock(dir.path(), 20).await;
    let ending = play_and_kill(dir.path()).await;
    assert_eq!(ending.rooms_lost(&*ServerProcess::start(dir.path(), &[]).await).await, 0);
}

#[tokio::test]
async fn a_crowd_notices_rooms_that_come_back_changed() {
    let dir = tempfile::tempdir().unwrap();
    let ending = play_and_kill(dir.path()).await;
    let db = rusqlite::Connection::open(dir.path().join("photofinish.db")).unwrap();
    db.execute("UPDATE rooms SET record = replace(record, 'Ben', 'Bob')", []).unwrap();
    let lost = ending.rooms_lost(&*ServerProcess::start(dir.path(), &[]).await).await;
    assert_eq!(lost, ROOMS as usize);
}
