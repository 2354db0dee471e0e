//! `--tls-cert`, and what holds for any HTTPS.

use std::{
    net::{Ipv6Addr, SocketAddr},
    path::Path,
};

use photofinish_tests::{
    DOMAIN, ServerProcess, Site, TestRoot, error_of, eventually, free_address, in_time,
    served_certificate,
};
use reqwest::{Method, Version};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    process::Command,
};

use crate::{running_game, use_up_guesses};

fn command(https: SocketAddr, dir: &Path) -> Command {
    let mut command = ServerProcess::command(dir);
    command.current_dir(dir).args(["--tls-cert", "cert.pem", "--tls-key", "key.pem"]);
    command.arg(format!("--https-listen={https}"));
    command
}

pub async fn start(root: &TestRoot, https: SocketAddr, dir: &Path) -> (ServerProcess, Site) {
    root.issue(DOMAIN, dir);
    (ServerProcess::spawn(&mut command(https, dir)).await, Site::over_https(https, root.trust()))
}

#[tokio::test]
async fn pages_come_over_http_2_and_plain_http_leads_to_them() {
    let dir = tempfile::tempdir().unwrap();
    let (server, site) = start(&TestRoot::default(), free_address(), dir.path()).await;
    assert_eq!(server.link(1).await, site.url());
    let page = site.request(Method::GET, "/r/KRTBM").send().await.unwrap();
    assert_eq!((page.version(), page.status().as_u16()), (Version::HTTP_2, 200));
    for (origin, status) in [(site.url().as_str(), 201), ("https://other.test", 403)] {
        let request = site.request(Method::POST, "/api/rooms").header("origin", origin);
        assert_eq!(Site::answer(request.json(&json!({"game": "face_up"}))).await.0, status);
    }

    let plain = server.request(Method::GET, "/r/KRTBM?lang=fr").header("host", "other.test");
    let plain = plain.send().await.unwrap();
    assert_eq!(plain.headers()["location"], format!("{}/r/KRTBM?lang=fr", site.url()));
    assert_eq!(server.get("/healthz").await.0, 200);
}

#[tokio::test]
async fn a_port_alone_is_served_on_ipv4_and_ipv6() {
    let (dir, ipv4) = (tempfile::tempdir().unwrap(), free_address());
    let everywhere = (Ipv6Addr::UNSPECIFIED, ipv4.port()).into();
    let _server = start(&TestRoot::default(), everywhere, dir.path()).await;
    assert!(served_certificate(ipv4).await.is_some());
    let has_ipv6 = std::net::TcpListener::bind("[::1]:0").is_ok();
    let over_ipv6 = served_certificate((Ipv6Addr::LOCALHOST, ipv4.port()).into()).await;
    assert_eq!(over_ipv6.is_some(), has_ipv6);
}

#[tokio::test]
async fn renewed_files_are_picked_up_and_broken_ones_are_not() {
    let (dir, root) = (tempfile::tempdir().unwrap(), TestRoot::default());
    let (server, site) = start(&root, free_address(), dir.path()).await;
    let (mut player, old) = (running_game(&site).await, served_certificate(site.address).await);
    std::fs::write(dir.path().join("key.pem"), "").unwrap();
    server.logs("The earlier certificate is still served").await;
    assert_eq!(served_certificate(site.address).await, old);

    root.issue(DOMAIN, dir.path());
    eventually("the new one", async || served_certificate(site.address).await != old).await;
    player.win_until(3).await;
    running_game(&site).await;
}

#[tokio::test]
async fn a_wrong_file_is_named_at_the_start() {
    let (dir, root) = (tempfile::tempdir().unwrap(), TestRoot::default());
    let error =
        async || error_of(command(free_address(), dir.path()).env("RUST_LOG", "warn")).await;
    assert!(error().await.contains("--tls-cert \"cert.pem\""));
    let [_, key] = root.issue(DOMAIN, dir.path());
    let earlier_key = std::fs::read(&key).unwrap();
    root.issue("*.games.test", dir.path());
    assert!(error().await.contains("--domain"));
    std::fs::write(key, earlier_key).unwrap();
    assert!(error().await.contains("not that of the first certificate"));
}

#[tokio::test]
async fn limits_hold_and_a_handshake_that_never_ends_is_hung_up_on() {
    let (dir, root) = (tempfile::tempdir().unwrap(), TestRoot::default());
    let (_server, site) = start(&root, free_address(), dir.path()).await;
    let mut half_a_hello = TcpStream::connect(site.address).await.unwrap();
    half_a_hello.write_all(&[0x16, 3, 1, 2, 0, 1]).await.unwrap();
    let mut no_request = root.trust().connect(site.address).await.unwrap();
    let mut no_join = site.connect(&site.room("face_up", json!({})).await).await;
    use_up_guesses(&site, &[]).await;

    assert_eq!(in_time("a close", half_a_hello.read(&mut [0])).await.unwrap_or(0), 0);
    assert_eq!(in_time("a close", no_request.read(&mut [0])).await.unwrap_or(0), 0);
    assert_eq!(no_join.closed().await, Some(1008));
}
