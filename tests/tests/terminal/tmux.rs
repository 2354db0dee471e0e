//! The program in a real terminal, played from what is on the screen.

use std::{fs, time::Instant};

use photofinish_tests::{PATIENCE, TestServer, binary};
use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

/// Runs the client, and notes how the terminal was before and after.
const WRAPPER: &str = r#"
stty -g > "$0.before"
sh -c 'echo $$ > "$0.pid"; exec "$@"' "$0" "$@"
status=$?
stty -g > "$0.after"
echo "exited with $status."
exec cat
"#;

/// A tmux server of its own, and a user's home.
struct Desk {
    home: TempDir,
    server: String,
}

struct Window<'a> {
    desk: &'a Desk,
    name: &'a str,
}

impl Desk {
    fn at(server: &TestServer) -> Option<Self> {
        if std::process::Command::new("tmux").arg("-V").output().is_err() {
            assert!(std::env::var_os("CI").is_none(), "install tmux");
            eprintln!("skipped: tmux is not installed");
            return None;
        }
        Some(Self { home: tempfile::tempdir().unwrap(), server: server.url() })
    }

    fn command(&self) -> std::process::Command {
        let mut tmux = std::process::Command::new("tmux");
        tmux.current_dir(&self.home).args(["-u", "-f", "/dev/null", "-S"]);
        tmux.arg(self.home.path().join("tmux")).env_clear();
        tmux.env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", self.home.path());
        tmux.env("LANG", "C.UTF-8").env("PHOTOFINISH_SERVER", &self.server);
        tmux
    }

    async fn tmux(&self, arguments: &[&str]) -> String {
        let output = Command::from(self.command()).args(arguments).output().await.unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    async fn open<'a>(&'a self, name: &'a str, variable: &str, arguments: &[&str]) -> Window<'a> {
        let program = binary("photofinish");
        let session = ["new-session", "-d", "-s", name, "-x", "80", "-y", "24"];
        let wrapper = ["env", variable, "sh", "-c", WRAPPER, name, program.to_str().unwrap()];
        self.tmux(&[&session[..], &wrapper, arguments].concat()).await;
        Window { desk: self, name }
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        let _ = self.command().arg("kill-server").output();
    }
}

impl Window<'_> {
    async fn tmux(&self, command: &str, arguments: &[&str]) -> String {
        self.desk.tmux(&[&[command, "-t", &format!("{}:", self.name)], arguments].concat()).await
    }

    async fn keys(&self, keys: &str) {
        self.tmux("send-keys", &["-l", keys]).await;
    }

    async fn until<T>(&self, read: impl Fn(&str) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let screen = self.tmux("capture-pane", &["-p"]).await;
            match read(&screen) {
                Some(found) => return found,
                None => assert!(Instant::now() < deadline, "gave up at\n{screen}"),
            }
            tokio::time::sleep(std::time::Duration::from_millis(5)).await;
        }
    }

    async fn shows(&self, text: &str) {
        self.until(|screen| screen.contains(text).then_some(())).await;
    }

    /// The column and the row of the face that matches this race's clues.
    async fn spot_suspect(&self, race: usize) -> (usize, usize) {
        self.until(|screen| {
            let padded = |line| format!("{line:80}").chars().collect();
            let lines: Vec<Vec<char>> = screen.lines().map(padded).collect();
            let portrait = |x: usize, y: usize| -> Option<Vec<_>> {
                (y..y + 3).map(|y| lines.get(y)?.get(x..x + 7)).collect()
            };
            let clues = portrait(51, 1).filter(|_| screen.contains(&format!(" {race}/34")))?;
            let mut places = (0..36).map(|index| (index % 6, index / 6));
            places.find(|(column, row)| portrait(column * 8, row * 4).as_ref() == Some(&clues))
        })
        .await
    }

    fn note(&self, kind: &str) -> String {
        fs::read_to_string(self.desk.home.path().join(format!("{}.{kind}", self.name))).unwrap()
    }

    async fn assert_restored(&self, status: u8) {
        self.shows(&format!("exited with {status}.")).await;
        assert_eq!(self.note("before"), self.note("after"));
        let modes = "#{alternate_on} #{mouse_any_flag} #{cursor_flag} #{wrap_flag}";
        assert_eq!(self.tmux("display-message", &["-p", modes]).await.trim(), "0 0 1 1");
    }
}

#[tokio::test]
async fn two_terminals_of_one_user_play_a_whole_game_by_keys_and_by_mouse() {
    let server = TestServer::with_flags(&["--unlimited-from", "127.0.0.0/8"]);
    let Some(desk) = Desk::at(&server) else { return };
    let ana = desk.open("ana", "NO_COLOR=", &[]).await;
    ana.shows("Your name").await;
    ana.keys("Ana\r\r").await;
    let code = ana.until(|screen| Some(screen.split_once("/r/")?.1.get(..5)?.to_string())).await;
    let zoe =
        desk.open("zoe", "NO_COLOR=1", &["join", &code, "--name", "Zoé", "--lang", "fr"]).await;
    zoe.shows("Ana va lancer la partie.").await;

    ana.tmux("send-keys", &["Down"]).await;
    for pause in ["1.5", "1.0", "0.5", "0.0"] {
        ana.tmux("send-keys", &["Left"]).await;
        ana.shows(&format!("← {pause}")).await;
    }
    ana.keys("\r").await;
    for race in 1..=34 {
        if race <= 3 {
            let (column, row) = zoe.spot_suspect(race).await;
            // A press with no release.
            zoe.keys(&format!("\x1b[<0;{};{}M", column * 8 + 4, row * 4 + 2)).await;
        } else {
            let (column, row) = ana.spot_suspect(race).await;
            ana.keys(&format!("{}{}", char::from(b'a' + column as u8), row + 1)).await;
        }
    }
    let is_coloured = |screen: String| screen.contains("[38;5;") || screen.contains("[36m");
    assert!(is_coloured(ana.tmux("capture-pane", &["-pe"]).await));
    assert!(!is_coloured(zoe.tmux("capture-pane", &["-pe"]).await));
    ana.shows("Ana wins!").await;
    zoe.shows("Ana gagne !").await;

    zoe.keys("qé").await;
    zoe.shows("Vous avez quitté le salon.").await;
    zoe.assert_restored(0).await;
    ana.keys("q\r").await;
    ana.shows("Your seat is kept.").await;
    ana.assert_restored(0).await;
}

#[tokio::test]
async fn s3_any_signal_restores_the_terminal_and_the_next_run_is_back_in_its_seat() {
    let server = TestServer::start();
    let Some(desk) = Desk::at(&server) else { return };
    let code = server.room("face_up", json!({"pause_ms": 0})).await;
    let mut host = server.seat(&code, "Ana").await;
    let first = desk.open("first", "PHOTOFINISH_NAME=Bob", &[&code]).await;
    first.shows("Waiting for Ana").await;
    host.send(json!({"type": "start"}));
    first.shows("Find this suspect!").await;
    first.keys("\x03").await;
    first.assert_restored(0).await;

    for (signal, status) in [("HUP", 129), ("INT", 130), ("TERM", 143)] {
        let window = desk.open(signal, "PHOTOFINISH_NAME=", &["join", &code]).await;
        window.shows("Bob you").await;
        let kill = format!("kill -{signal} {}", window.note("pid"));
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
        window.assert_restored(status).await;
    }
    host.until(|view| view["players"][1]["connected"] == false).await;
}

#[tokio::test]
async fn t3_an_emoji_that_the_terminal_draws_narrow_leaves_nothing_stale_beside_it() {
    let server = TestServer::start();
    let Some(desk) = Desk::at(&server) else { return };
    let window = desk.open("hearts", "PHOTOFINISH_NAME=Zzzzzz", &[]).await;
    window.shows("Zzzzzz").await;
    window.tmux("send-keys", &["Up"]).await;
    // Pasted, so that one frame replaces the whole name.
    window.keys("\x1b[200~❤️❤️❤️!\x1b[201~").await;
    let name = window.until(|screen| Some(screen.lines().find(|it| it.contains('!'))?.to_string()));
    let name = name.await;
    assert!(!name.contains('z'), "{name}");
}

#[tokio::test]
async fn a_wrong_code_is_one_line_and_a_closed_window_ends_the_program() {
    let server = TestServer::start();
    let Some(desk) = Desk::at(&server) else { return };
    let lost = desk.open("lost", "PHOTOFINISH_NAME=Bob", &["join", "AAAAA"]).await;
    lost.shows("photofinish: There is no room AAAAA").await;
    lost.assert_restored(1).await;

    let code = server.room("face_up", json!({})).await;
    let mut host = server.seat(&code, "Ana").await;
    let closed = desk.open("closed", "PHOTOFINISH_NAME=ana", &["join", &code]).await;
    closed.shows("has that name").await;
    closed.keys("Bob\r").await;
    host.until(|view| view["players"][1]["connected"] == true).await;
    closed.tmux("kill-session", &[]).await;
    host.until(|view| view["players"][1]["connected"] == false).await;
}
