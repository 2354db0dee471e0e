//! No secret goes in the clear to a server that has HTTPS, nor to a host that it was not meant for.

use photofinish_tests::TestServer;
use serde_json::json;

use crate::{recording_proxy::RecordingProxy, tmux::Tmux};

const KEY: &str = "open-sesame";

async fn keyed_server() -> (TestServer, RecordingProxy) {
    let server = TestServer::with_flags(&["--create-key", KEY]);
    let proxy = RecordingProxy::start(server.address).await;
    (server, proxy)
}

fn trusting(proxy: &RecordingProxy) -> String {
    format!("PHOTOFINISH_NAME=Ana SSL_CERT_FILE={}", proxy.certificate())
}

#[tokio::test]
async fn a_bad_certificate_stops_it_though_plain_http_would_answer() {
    let (_server, proxy) = keyed_server().await;
    let Some(tmux) = Tmux::at_address(proxy.address) else { return };
    for (lang, error) in [("en", "is not trusted"), ("fr", "n’est pas reconnu")] {
        let arguments = ["create", "--create-key", KEY, "--lang", lang];
        tmux.open(lang, "PHOTOFINISH_NAME=Ana", &arguments).await.fails_with(error).await;
    }
    assert_eq!(proxy.plain().received, "");
    assert!(!tmux.file("server").exists());
}

#[tokio::test]
async fn a_server_once_reached_by_https_is_never_tried_without() {
    let (_server, proxy) = keyed_server().await;
    let Some(tmux) = Tmux::at_address(proxy.address) else { return };
    let host = tmux.open("host", &trusting(&proxy), &["create", "--create-key", KEY]).await;
    let code = host.room_code().await;
    host.quit().await;

    let plain_link = format!("http://{}/r/{code}", proxy.address);
    let back = tmux.open("back", &trusting(&proxy), &[&plain_link]).await;
    back.shows("Ana  you, host").await;
    back.quit().await;

    proxy.secure().is_closed = true;
    let attempts = [&["create", "--create-key", KEY][..], &[&plain_link], &["bot", &code]];
    for (name, arguments) in ["create", "join", "bot"].into_iter().zip(attempts) {
        let window = tmux.open(name, &trusting(&proxy), arguments).await;
        window.fails_with("plain HTTP is not tried").await;
    }
    assert_eq!(proxy.plain().received, "");

    std::fs::write(tmux.file("https"), "").unwrap();
    tmux.open("plain", "NO_COLOR=", &["watch", &code]).await.shows("You are watching.").await;
}

#[tokio::test]
async fn a_redirect_to_https_is_followed_with_the_key_and_the_seat_and_is_remembered() {
    let (server, secure) = keyed_server().await;
    let plain = RecordingProxy::start(server.address).await;
    let Some(tmux) = Tmux::at_address(format!("http://{}", plain.address)) else { return };
    let before = tmux.open("before", &trusting(&secure), &["create", "--create-key", KEY]).await;
    let code = before.room_code().await;
    before.quit().await;

    plain.plain().received.clear();
    plain.plain().redirect = Some(format!("https://{}", secure.address));
    let after = tmux.open("after", &trusting(&secure), &["create", "--create-key", KEY]).await;
    after.shows(&format!("https://{}/r/", secure.address)).await;
    let received = std::mem::take(&mut plain.plain().received);
    assert!(received.starts_with("GET") && !received.contains(KEY), "{received}");

    tmux.open("back", &trusting(&secure), &[&code]).await.shows("Ana  you, host").await;
    assert_eq!(plain.plain().received, "");
}

#[tokio::test]
async fn a_redirect_from_https_to_plain_http_is_refused() {
    let (_server, proxy) = keyed_server().await;
    proxy.secure().redirect = Some(format!("http://{}", proxy.address));
    let Some(tmux) = Tmux::at_address(proxy.address) else { return };
    let window = tmux.open("ana", &trusting(&proxy), &["create", "--create-key", KEY]).await;
    window.fails_with("redirects to plain HTTP").await;
    assert_eq!(proxy.plain().received, "");
}

#[tokio::test]
async fn no_key_or_token_follows_a_redirect_to_another_host() {
    let (server, proxy) = keyed_server().await;
    let room = server.post("/api/rooms", json!({"game": "face_up", "key": KEY})).await.1;
    let code = room["code"].as_str().unwrap();
    let Some(tmux) = Tmux::at_address(format!("http://{}", proxy.address)) else { return };
    let before = tmux.open("before", &trusting(&proxy), &[code]).await;
    before.shows("Ana  you, host").await;
    before.quit().await;

    proxy.plain().redirect = Some(format!("https://localhost:{}", proxy.address.port()));
    let create = tmux.open("create", &trusting(&proxy), &["create", "--create-key", KEY]).await;
    create.fails_with("it was not sent").await;
    // With neither Ana's token nor her key, this is a newcomer who asks for her name.
    tmux.open("join", &trusting(&proxy), &[code]).await.shows("Waiting for the host: Ana").await;
    let received = &proxy.secure().received;
    assert!(received.contains("POST") && !received.contains(KEY), "{received}");
}
