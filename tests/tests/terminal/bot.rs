//! `photofinish bot`, over plain sockets and over TLS.

use std::process::Stdio;

use photofinish_tests::{Client, TestServer, binary, in_time};
use serde_json::json;
use tempfile::TempDir;
use tokio::process::{Child, Command};

use crate::recording_proxy::RecordingProxy;

pub fn bot(home: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(binary("photofinish"));
    command.args(["bot", "--level", "hard", "--lang", "en"]).args(arguments);
    command.env_remove("PHOTOFINISH_NAME").env_remove("SSL_CERT_DIR");
    command.env("XDG_CONFIG_HOME", home.path()).env("APPDATA", home.path());
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    command
}

/// The exit code, and all that it printed.
pub async fn exit_of(bot: Child) -> (Option<i32>, String) {
    let output = in_time("the bot to exit", bot.wait_with_output()).await.unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

async fn quick_room(server: &TestServer) -> (String, Client) {
    let code = server.room("face_up", json!({"pause_ms": 0, "lockout_ms": 0})).await;
    let host = server.seat(&code, "Ana").await;
    (code, host)
}

/// The host leaves the first race to the bots, and wins the rest.
async fn play_against(bots: Vec<Child>, host: &mut Client) {
    host.until(|view| view["players"][bots.len()].is_object()).await;
    host.send(json!({"type": "start"}));
    host.until(|view| view["phase"] == "playing").await;
    host.races_done(1).await;
    assert_ne!(host.view["game"]["last"]["winner"], host.id());
    host.win_until(34).await;
    for bot in bots {
        let (code, printed) = exit_of(bot).await;
        assert!(code == Some(0) && printed.contains("Ana wins!"), "{code:?} {printed}");
    }
}

#[tokio::test]
async fn bots_take_new_seats_play_one_game_and_exit_0() {
    let home = tempfile::tempdir().unwrap();
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    let (code, mut host) = quick_room(&server).await;
    // The bots must wait for a new game, and not exit because this one is finished.
    host.send(json!({"type": "start"}));
    host.win_until(34).await;

    let by_code =
        bot(&home, &[&code.to_lowercase(), "--server", &server.address.to_string()]).spawn();
    let by_link = bot(&home, &[&format!("{}/r/{code}", server.url())]).spawn();
    play_against(vec![by_code.unwrap(), by_link.unwrap()], &mut host).await;
    assert_eq!(host.view["players"][2]["name"], "Bot 2");
}

#[tokio::test]
async fn a_wrong_code_a_wrong_path_and_a_taken_name_each_say_so() {
    let home = tempfile::tempdir().unwrap();
    let server = TestServer::start();
    let ((code, _host), url) = (quick_room(&server).await, server.url());
    for (arguments, advice) in [
        (&["AAAAA", "--server", &url][..], "There is no room AAAAA"),
        (&[&code, "--server", &format!("{url}/elsewhere")], "does not answer as Photofinish"),
        (&[&code, "--server", &url, "--name", "ana"], "has that name"),
    ] {
        let (code, printed) = exit_of(bot(&home, arguments).spawn().unwrap()).await;
        assert_eq!((code, printed.lines().count()), (Some(1), 1), "{printed}");
        assert!(printed.contains(advice), "{printed}");
    }
}

#[tokio::test]
async fn a_game_is_played_over_wss_once_the_certificate_is_trusted() {
    let home = tempfile::tempdir().unwrap();
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    let (code, mut host) = quick_room(&server).await;
    let proxy = RecordingProxy::start(server.address).await;
    let address = proxy.address;

    let (status, printed) =
        exit_of(bot(&home, &[&format!("{address}/r/{code}")]).spawn().unwrap()).await;
    assert!(status == Some(1) && printed.contains("is not trusted"), "{printed}");

    let mut trusting = bot(&home, &[&code, "--server", &format!("wss://{address}")]);
    let trusting = trusting.env("SSL_CERT_FILE", proxy.certificate()).spawn().unwrap();
    play_against(vec![trusting], &mut host).await;
}
