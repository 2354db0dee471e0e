//! Which servers a create key is sent to.

use photofinish_tests::TestServer;
use serde_json::json;

use crate::{recording_proxy::RecordingProxy, tmux::Tmux};

const MINE: &str = "open-sesame";
const WITH_MINE: &str = "PHOTOFINISH_NAME=Ana PHOTOFINISH_CREATE_KEY=open-sesame";

/// A server, a proxy that records what is sent to it, and the proxy's URL.
async fn server(flags: &[&str]) -> (TestServer, RecordingProxy, String) {
    let server = TestServer::with_flags(flags);
    let proxy = RecordingProxy::start(server.address).await;
    let url = format!("http://{}", proxy.address);
    (server, proxy, url)
}

#[tokio::test]
async fn a_key_does_not_follow_a_friends_link_to_their_server() {
    for flags in [&[][..], &["--create-key", "theirs"]] {
        let (friends, proxy, url) = server(flags).await;
        let room = friends.post("/api/rooms", json!({"game": "face_up", "key": "theirs"})).await.1;
        let Some(tmux) = Tmux::at_address("") else { return };
        let link = format!("{url}/r/{}", room["code"].as_str().unwrap());
        tmux.open("watch", WITH_MINE, &["watch", &link]).await.shows("You are watching.").await;
        let solo = tmux.open("solo", WITH_MINE, &["solo"]).await;
        if flags.is_empty() {
            solo.shows("Race 1/34").await;
        } else {
            solo.fails_with("Yours was not given for that server").await;
            let french = tmux.open("fr", WITH_MINE, &["create", "--lang", "fr"]).await;
            french.fails_with("n’a pas été envoyée").await;
            // The form is filled in with that server, but the user has not named it.
            let asked = tmux.open("asked", WITH_MINE, &[]).await;
            asked.shows("Code or link").await;
            asked.keys("\r").await;
            asked.shows("needs a key to create a room. Yours").await;
        }
        let received = &proxy.plain().received;
        assert!(received.contains("POST") && !received.contains(MINE), "{received}");
    }
}

#[tokio::test]
async fn a_key_given_once_with_its_server_goes_there_again_and_to_no_other() {
    let (_mine, _, my_url) = server(&["--create-key", MINE]).await;
    let (_other, proxy, other_url) = server(&["--create-key", "another"]).await;
    let Some(tmux) = Tmux::at_address("") else { return };
    tmux.open("named", WITH_MINE, &["create", "--server", &my_url]).await.room_code().await;
    tmux.open("remembered", WITH_MINE, &["create"]).await.room_code().await;
    assert!(!tmux.remembered("create-keys").contains(MINE));

    let elsewhere = ["create", "--server", &other_url, "--create-key", "another"];
    let at_home = format!("{WITH_MINE} PHOTOFINISH_SERVER={my_url}");
    tmux.open("flags", &at_home, &elsewhere).await.room_code().await;
    tmux.open("last", WITH_MINE, &["create"]).await.fails_with("it was not sent").await;
    tmux.open("variables", &at_home, &elsewhere[..3]).await.fails_with("it was not sent").await;
    assert!(!proxy.plain().received.contains(MINE));
}

#[tokio::test]
async fn a_key_is_given_for_a_server_that_is_typed_on_the_first_screen() {
    let (_server, _, url) = server(&["--create-key", MINE]).await;
    let Some(tmux) = Tmux::at_address("") else { return };
    let window = tmux.open("ana", WITH_MINE, &[]).await;
    window.shows("Code or link").await;
    window.keys(&format!("\t{url}\r")).await;
    window.shows("you, host").await;
}

#[tokio::test]
async fn a_wrong_key_is_told_apart_from_a_missing_one() {
    let server = TestServer::with_flags(&["--create-key", MINE]);
    let Some(tmux) = Tmux::at(&server) else { return };
    for (lang, key, error) in [
        ("en", "", "This server needs a key"),
        ("en", "hunter2", "That is not the create key"),
        ("fr", "", "Ce serveur exige une clé"),
        ("fr", "hunter2", "n’est pas celle de"),
    ] {
        let (name, arguments) =
            (format!("{lang}{key}"), ["solo", "--lang", lang, "--create-key", key]);
        let printed = tmux.open(&name, "NO_COLOR=", &arguments).await.fails_with(error).await;
        assert!(!printed.contains("hunter2"), "{printed}");
    }
}
