//! Solo runs and their replays, in a real terminal.

use std::net::SocketAddr;

use photofinish_tests::{Lag, LagProxy, TestServer};
use tokio::{
    io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};

use crate::tmux::{Tmux, Window};

/// A proxy that rewrites the solo pause to a short one for the server, and back for the client, so
/// that a run does not wait twenty seconds.
pub async fn short_pause_proxy(upstream: SocketAddr) -> SocketAddr {
    const SOLO: &[u8] = br#""pause_ms":600"#;
    const SHORT: &[u8] = br#""pause_ms":100"#;
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            tokio::spawn(async move {
                let mut server = TcpStream::connect(upstream).await?;
                client.set_nodelay(true).and(server.set_nodelay(true))?;
                let ((from_client, to_client), (from_server, to_server)) =
                    (client.split(), server.split());
                let (up, down) = tokio::join!(
                    relay(from_client, to_server, SOLO, SHORT),
                    relay(from_server, to_client, SHORT, SOLO)
                );
                up.and(down)
            });
        }
    });
    address
}

/// Copies bytes, replacing `old` by `new`. Their lengths are equal, so frames stay valid.
async fn relay(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    old: &[u8],
    new: &[u8],
) -> io::Result<()> {
    let mut bytes = Vec::with_capacity(1 << 16);
    while from.read_buf(&mut bytes).await? > 0 {
        if let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
            bytes[at..at + old.len()].copy_from_slice(new);
        }
        to.write_all(&bytes).await?;
        bytes.clear();
    }
    to.shutdown().await
}

#[tokio::test]
async fn a_solo_run_leaves_its_result_to_share_and_shows_a_link_that_replays_it() {
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    let proxy = format!("http://{}", short_pause_proxy(server.address).await);
    let Some(tmux) = Tmux::at_address(proxy) else { return };
    let solo = tmux.open("solo", "PHOTOFINISH_NAME=", &["solo"]).await;
    for race in 1..=34 {
        solo.win_by_keys(race).await;
    }
    solo.shows("A new personal best!").await;
    let link = solo.replay_link().await;
    solo.keys("q").await;
    solo.assert_restored(0).await;
    solo.shows("Face Up solo · 34 suspects in").await;
    assert_eq!(tmux.remembered("solo").lines().count(), 1);

    let replay = tmux.open("replay", "NO_COLOR=", &[&link]).await;
    replay.shows("1/34").await;
    replay.tmux("send-keys", &["-N", "34", "Right"]).await;
    replay.shows("34/34  q quit").await;
    replay.shows("Photo finish").await;
    replay.tmux("send-keys", &["Right"]).await;
    replay.shows("Solo wins!").await;
    replay.keys("q").await;
    replay.assert_restored(0).await;

    let lost = tmux.open("lost", "NO_COLOR=", &["replay", &"0".repeat(32)]).await;
    lost.shows("photofinish: No finished game").await;
    lost.assert_restored(1).await;
}

/// A server behind a link that can be stalled.
async fn slow_link() -> Option<(TestServer, LagProxy, Tmux)> {
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    let link = LagProxy::start(short_pause_proxy(server.address).await, Lag::of_ms(60)).await;
    let tmux = Tmux::at_address(format!("http://{}", link.address))?;
    Some((server, link, tmux))
}

/// Wins all but the last race, and returns the keys that win that one.
async fn run_to_the_last_race(solo: &Window<'_>) -> String {
    for race in 1..34 {
        solo.win_by_keys(race).await;
    }
    solo.winning_keys(34).await
}

#[tokio::test]
async fn a_time_is_kept_by_somebody_who_quits_before_the_last_verdict() {
    let Some((_server, _link, tmux)) = slow_link().await else { return };
    let solo = tmux.open("solo", "NO_COLOR=", &["solo"]).await;
    solo.keys(&format!("{}q", run_to_the_last_race(&solo).await)).await;
    solo.assert_restored(0).await;
    solo.shows("Face Up solo · 34 suspects in").await;
    solo.shows("Beat my time: ").await;
    assert_eq!(tmux.remembered("solo").lines().count(), 1);
    assert_eq!(tmux.file("solo-seats").read_dir().unwrap().count(), 0);
    assert!(!tmux.file("seats").exists());
}

#[tokio::test]
async fn a_time_whose_verdict_the_network_held_up_is_fetched_by_the_next_run() {
    let Some((_server, link, tmux)) = slow_link().await else { return };
    let solo = tmux.open("solo", "NO_COLOR=", &["solo"]).await;
    let last_claim = run_to_the_last_race(&solo).await;
    link.stall();
    solo.keys(&format!("{last_claim}q")).await;
    solo.assert_restored(0).await;
    solo.shows("The server has not confirmed").await;
    assert!(!tmux.file("solo").exists());

    link.resume();
    tmux.open("next", "NO_COLOR=", &["solo"]).await.shows(" · best ").await;
    assert_eq!(tmux.remembered("solo").lines().count(), 1);
    assert_eq!(tmux.file("solo-seats").read_dir().unwrap().count(), 0);
}
