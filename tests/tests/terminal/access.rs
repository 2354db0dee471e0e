//! Locked rooms, watchers and host links, in a real terminal.

use photofinish_tests::{TestServer, output_of};
use serde_json::json;

use crate::tmux::Tmux;

#[tokio::test]
async fn a_watcher_returns_to_a_locked_room_until_the_host_sends_them_out() {
    let server = TestServer::start();
    let (Some(home), Some(elsewhere)) = (Tmux::at(&server), Tmux::at(&server)) else { return };
    let host = home.open("host", "PHOTOFINISH_NAME=Ana", &["create"]).await;
    let code = host.room_code().await;
    let watcher = home.open("watcher", "NO_COLOR=", &["watch", &code]).await;
    host.shows("·  1 watching").await;
    host.choose(&["Lock the room"]).await;
    watcher.shows("locked").await;
    watcher.quit().await;

    let newcomer = elsewhere.open("watch", "NO_COLOR=", &["watch", &code]).await;
    newcomer.fails_with("has locked the room").await;
    let newcomer = elsewhere.open("join", "PHOTOFINISH_NAME=Bob", &[&code, "--lang", "fr"]).await;
    newcomer.fails_with("Demandez-lui de l’ouvrir.").await;
    assert_eq!(elsewhere.file("seats").read_dir().unwrap().count(), 0);

    let back = home.open("back", "NO_COLOR=", &["watch", &code]).await;
    back.shows("You are watching.").await;
    host.shows("·  1 watching").await;
    host.choose(&["Send out the watchers", "yes"]).await;
    back.shows("The host removed you").await;
    home.open("again", "NO_COLOR=", &["watch", &code]).await.fails_with("has locked").await;
}

#[tokio::test]
async fn a_host_link_that_is_refused_is_reported_and_the_visit_goes_on() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let code = server.room("face_up", json!({})).await;
    let mut host = server.seat(&code, "Ana").await;
    let link = format!("{}/r/{code}#host={}", server.url(), "a".repeat(32));
    let bob = tmux.open("bob", "PHOTOFINISH_NAME=Bob", &[&link]).await;
    bob.shows("That host link was used already").await;
    host.until(|view| view["players"][1]["name"] == "Bob").await;

    host.send(json!({"type": "lock", "locked": true}));
    host.until(|view| view["locked"] == true).await;
    let cy = tmux.open("cy", "PHOTOFINISH_NAME=Cy", &[&link, "--lang", "fr"]).await;
    cy.fails_with("Demandez-en un autre. L’hôte a verrouillé").await;
}

#[tokio::test]
async fn a_host_link_opens_a_locked_room_even_after_the_name_is_asked_for_twice() {
    let server = TestServer::start();
    let Some(tmux) = Tmux::at(&server) else { return };
    let code = server.room("face_up", json!({})).await;
    let mut ana = server.seat(&code, "Ana").await;
    ana.send(json!({"type": "lock", "locked": true}));
    ana.until(|view| view["locked"] == true).await;
    let printed = output_of(&mut server.command(&["host-link", &code])).await;
    let (_, key) = printed.trim().split_once("#host=").unwrap();

    let link = format!("{}/r/{code}#host={key}", server.url());
    let operator = tmux.open("operator", "NO_COLOR=", &[&link]).await;
    operator.shows(&format!("/r/{code}#…")).await;
    operator.keys("Ana\r").await;
    operator.shows("has that name").await;
    operator.keys("Olga\r").await;
    operator.shows("Olga  you, host").await;
    operator.quit().await;
    assert!(!operator.tmux("capture-pane", &["-pJ"]).await.contains(key));
}
