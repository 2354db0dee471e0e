//! `--domain`, against a real authority.

use std::{net::SocketAddr, os::unix::fs::MetadataExt, path::Path};

use photofinish_tests::{
    DOMAIN, Pebble, ServerProcess, Site, TestRoot, error_of, eventually, free_address,
    served_certificate,
};
use serde_json::json;

use crate::running_game;

const DAY: u32 = 86_400;
/// Renewed after 16 s.
const SHORT_LIFE: u32 = 24;

async fn start(pebble: &Pebble, https: SocketAddr, dir: &Path) -> ServerProcess {
    let mut command = ServerProcess::command(dir);
    command.env("PHOTOFINISH_DOMAIN", format!("https://{DOMAIN}/"));
    ServerProcess::spawn(command.arg(format!("--https-listen={https}")).args(pebble.flags())).await
}

#[tokio::test]
async fn a_certificate_is_issued_kept_private_and_reused_with_the_authority_gone() {
    let Some(mut pebble) = Pebble::start(DAY, true).await else { return };
    let dir = tempfile::tempdir().unwrap();
    let server = start(&pebble, pebble.https, dir.path()).await;
    let site = Site::over_https(pebble.https, pebble.trust().await);
    assert_eq!(server.link(1).await, site.url());
    assert!(server.printed().contains('▄'), "no QR code");
    let (_, room) = site.post("/api/rooms", json!({"game": "face_up"})).await;
    assert_eq!(room["link"], format!("{}/r/{}", site.url(), room["code"].as_str().unwrap()));

    let stored = walkdir::WalkDir::new(dir.path().join("certificates")).into_iter().flatten();
    let modes = Vec::from_iter(stored.map(|file| file.metadata().unwrap().mode() & 0o777));
    assert_eq!(modes, [0o700, 0o700, 0o600, 0o600]);

    let issued = served_certificate(pebble.https).await.unwrap();
    assert!(server.stop().await.success());
    pebble.stop().await;
    let server = start(&pebble, pebble.https, dir.path()).await;
    server.link(1).await;
    assert_eq!(served_certificate(pebble.https).await.unwrap(), issued);
    running_game(&site).await;
    assert!(!server.log().contains("asking"), "{}", server.log());
}

#[tokio::test]
async fn a_renewal_waits_out_the_authoritys_outage_and_drops_no_socket() {
    let Some(mut pebble) = Pebble::start(SHORT_LIFE, true).await else { return };
    let dir = tempfile::tempdir().unwrap();
    let server = start(&pebble, pebble.https, dir.path()).await;
    server.link(1).await;
    let mut player = running_game(&Site::over_https(pebble.https, pebble.trust().await)).await;
    pebble.stop().await;
    let old = served_certificate(pebble.https).await.unwrap();

    server.logs("the authority cannot be reached").await;
    assert_eq!(served_certificate(pebble.https).await.unwrap(), old);
    pebble.resume().await;
    eventually("a renewal", async || served_certificate(pebble.https).await.unwrap() != old).await;
    player.win_until(3).await;
    running_game(&Site::over_https(pebble.https, pebble.trust().await)).await;
}

#[tokio::test]
async fn a_closed_port_and_a_name_that_points_elsewhere_are_named_as_causes() {
    let Some(pebble) = Pebble::start(DAY, true).await else { return };
    let [first, second, other] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let https = free_address();
    let server = start(&pebble, https, first.path()).await;
    server.logs(&format!("port 443 is not forwarded to {}", https.port())).await;
    server.logs("The next try is in 2m").await;
    assert!(!server.printed().contains("your friends"));
    assert_eq!(server.get("/healthz").await.0, 200);

    let _other = crate::own_files::start(&TestRoot::default(), pebble.https, other.path()).await;
    start(&pebble, free_address(), second.path()).await.logs("The name points elsewhere").await;
}

#[tokio::test]
async fn a_name_with_no_address_is_named_as_the_cause() {
    let Some(pebble) = Pebble::start(DAY, false).await else { return };
    let dir = tempfile::tempdir().unwrap();
    start(&pebble, pebble.https, dir.path()).await.logs("A or AAAA record").await;
}

#[tokio::test]
async fn several_nodes_leave_the_certificate_to_the_balancer() {
    let dir = tempfile::tempdir().unwrap();
    let mut command = ServerProcess::command(dir.path());
    command.args(["--domain", DOMAIN, "--acme-directory", "https://127.0.0.1:1/dir"]);
    let error = error_of(command.args(["--database-url", "postgres://127.0.0.1:1/games"])).await;
    assert!(error.contains("balancer"), "{error}");
}
