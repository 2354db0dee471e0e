//! A server behind a proxy that asks for a password.

use photofinish_tests::TestServer;
use serde_json::json;

use crate::{recording_proxy::RecordingProxy, tmux::Tmux};

const LOGIN: &str = "Aladdin:open%20sesame";
const HEADER: &str = "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==";

#[tokio::test]
async fn a_password_in_a_link_or_a_variable_gets_in_and_is_neither_shown_nor_stored() {
    let server = TestServer::start();
    let code = server.room("face_up", json!({})).await;
    let proxy = RecordingProxy::start(server.address).await;
    proxy.secure().authorization = Some(HEADER.into());
    let Some(tmux) = Tmux::at_address(format!("https://{}", proxy.address)) else { return };
    let trusting = format!("SSL_CERT_FILE={}", proxy.certificate());
    let link = |login: &str| format!("https://{login}{}/r/{code}", proxy.address);

    let without = tmux.open("without", &trusting, &[&link("")]).await;
    without.fails_with(&format!("--server: https://USER:PASSWORD@{}/", proxy.address)).await;
    let wrong = tmux.open("wrong", &trusting, &[&link("Aladdin:sesame@")]).await;
    assert!(!wrong.fails_with("refused that user and password").await.contains("sesame"));

    // The name is asked for after the room is found, so the password is needed twice.
    let ana = tmux.open("ana", &trusting, &[&link(&format!("{LOGIN}@"))]).await;
    ana.shows("https://…@").await;
    ana.keys("Ana\r").await;
    ana.shows(&format!("Invite friends: {}", link(""))).await;
    ana.choose(&["Move to another", "yes"]).await;
    ana.shows(&format!("{}#me=", link(""))).await;
    ana.quit().await;
    ana.shows("Your seat is kept").await;
    assert!(!ana.tmux("capture-pane", &["-pJ"]).await.contains("sesame"));
    let seat = tmux.file("seats").read_dir().unwrap().map(|file| file.unwrap().path());
    for file in seat.chain(["server", "https"].map(|name| tmux.file(name))) {
        assert!(!std::fs::read_to_string(file).unwrap().contains("Aladdin"));
    }

    let variables =
        format!("{trusting} PHOTOFINISH_SERVER=\"https://{LOGIN}@{}\"\r", proxy.address);
    tmux.open("back", &variables, &[&link("")]).await.shows("Ana  you, host").await;
}

#[tokio::test]
async fn a_password_goes_to_no_other_origin_by_a_link_or_a_redirect() {
    let server = TestServer::start();
    let code = server.room("face_up", json!({})).await;
    let (own, other) =
        (RecordingProxy::start(server.address).await, RecordingProxy::start(server.address).await);
    let Some(tmux) = Tmux::at_address(format!("http://{LOGIN}@{}", own.address)) else { return };
    let trusting = format!("SSL_CERT_FILE={}", other.certificate());
    let link = format!("http://{}/r/{code}", other.address);
    tmux.open("link", &trusting, &["watch", &link]).await.shows("You are watching.").await;
    own.plain().redirect = Some(format!("https://{}", other.address));
    tmux.open(
        "redirect",
        &trusting,
        &["watch", &code, "--server", &format!("http://{LOGIN}@{}", own.address)],
    )
    .await
    .shows("You are watching.")
    .await;
    assert!(own.plain().received.contains(HEADER));
    assert!(!other.plain().received.contains(HEADER) && !other.secure().received.contains(HEADER));
}
