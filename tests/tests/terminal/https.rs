//! No secret goes in the clear to a server that has HTTPS, nor to a host that it was not meant for.

use photofinish_tests::TestServer;
use serde_json::json;

use crate::{desk::Desk, front::Front};

const KEY: &str = "open-sesame";

async fn keyed_server() -> (TestServer, Front) {
    let server = TestServer::with_flags(&["--create-key", KEY]);
    let front = Front::start(server.address).await;
    (server, front)
}

fn trusting(front: &Front) -> String {
    format!("PHOTOFINISH_NAME=Ana SSL_CERT_FILE={}", front.certificate())
}

#[tokio::test]
async fn a_bad_certificate_stops_it_though_plain_http_would_answer() {
    let (_server, front) = keyed_server().await;
    let Some(desk) = Desk::at_address(front.address) else { return };
    for (lang, complaint) in [("en", "is not trusted"), ("fr", "n’est pas reconnu")] {
        let arguments = ["create", "--create-key", KEY, "--lang", lang];
        desk.open(lang, "PHOTOFINISH_NAME=Ana", &arguments).await.fails_with(complaint).await;
    }
    assert_eq!(front.plain().heard, "");
    assert!(!desk.file("server").exists());
}

#[tokio::test]
async fn a_server_once_reached_by_https_is_never_tried_without() {
    let (_server, front) = keyed_server().await;
    let Some(desk) = Desk::at_address(front.address) else { return };
    let host = desk.open("host", &trusting(&front), &["create", "--create-key", KEY]).await;
    let code = host.room_code().await;
    host.quit().await;

    let plain_link = format!("http://{}/r/{code}", front.address);
    let back = desk.open("back", &trusting(&front), &[&plain_link]).await;
    back.shows("Ana  you, host").await;
    back.quit().await;

    front.secure().is_closed = true;
    let attempts = [&["create", "--create-key", KEY][..], &[&plain_link], &["bot", &code]];
    for (name, arguments) in ["create", "join", "bot"].into_iter().zip(attempts) {
        let window = desk.open(name, &trusting(&front), arguments).await;
        window.fails_with("plain HTTP is not tried").await;
    }
    assert_eq!(front.plain().heard, "");

    std::fs::write(desk.file("https"), "").unwrap();
    desk.open("plain", "NO_COLOR=", &["watch", &code]).await.shows("You are watching.").await;
}

#[tokio::test]
async fn a_redirect_to_https_is_followed_with_the_key_and_the_seat_and_is_remembered() {
    let (server, secure) = keyed_server().await;
    let plain = Front::start(server.address).await;
    let Some(desk) = Desk::at_address(format!("http://{}", plain.address)) else { return };
    let before = desk.open("before", &trusting(&secure), &["create", "--create-key", KEY]).await;
    let code = before.room_code().await;
    before.quit().await;

    plain.plain().heard.clear();
    plain.plain().redirect = Some(format!("https://{}", secure.address));
    let after = desk.open("after", &trusting(&secure), &["create", "--create-key", KEY]).await;
    after.shows(&format!("https://{}/r/", secure.address)).await;
    let heard = std::mem::take(&mut plain.plain().heard);
    assert!(heard.starts_with("GET") && !heard.contains(KEY), "{heard}");

    desk.open("back", &trusting(&secure), &[&code]).await.shows("Ana  you, host").await;
    assert_eq!(plain.plain().heard, "");
}

#[tokio::test]
async fn a_redirect_from_https_to_plain_http_is_refused() {
    let (_server, front) = keyed_server().await;
    front.secure().redirect = Some(format!("http://{}", front.address));
    let Some(desk) = Desk::at_address(front.address) else { return };
    let window = desk.open("ana", &trusting(&front), &["create", "--create-key", KEY]).await;
    window.fails_with("redirects to plain HTTP").await;
    assert_eq!(front.plain().heard, "");
}

#[tokio::test]
async fn no_key_or_token_follows_a_redirect_to_another_host() {
    let (server, front) = keyed_server().await;
    let room = server.post("/api/rooms", json!({"game": "face_up", "key": KEY})).await.1;
    let code = room["code"].as_str().unwrap();
    let Some(desk) = Desk::at_address(format!("http://{}", front.address)) else { return };
    let before = desk.open("before", &trusting(&front), &[code]).await;
    before.shows("Ana  you, host").await;
    before.quit().await;

    front.plain().redirect = Some(format!("https://localhost:{}", front.address.port()));
    let create = desk.open("create", &trusting(&front), &["create", "--create-key", KEY]).await;
    create.fails_with("it was not sent").await;
    // With neither Ana's token nor her key, this is a newcomer who asks for her name.
    desk.open("join", &trusting(&front), &[code]).await.shows("Waiting for a seat: Ana").await;
    let heard = &front.secure().heard;
    assert!(heard.contains("POST") && !heard.contains(KEY), "{heard}");
}
