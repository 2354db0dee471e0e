//! Real terminals, in a tmux server of their own.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use photofinish::tui::InputGuard;
use photofinish_tests::{PATIENCE, TestServer, binary, skip};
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
pub struct Tmux {
    home: TempDir,
    server: String,
}

pub struct Window<'a> {
    tmux: &'a Tmux,
    name: &'a str,
}

impl Tmux {
    pub fn at(server: &TestServer) -> Option<Self> {
        Self::at_address(server.url())
    }

    pub fn at_address(server: impl ToString) -> Option<Self> {
        if std::process::Command::new("tmux").arg("-V").output().is_err() {
            skip("tmux: install tmux");
            return None;
        }
        Some(Self { home: tempfile::tempdir().unwrap(), server: server.to_string() })
    }

    /// The path of one of the client's stored files.
    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(".config/photofinish").join(name)
    }

    /// The user's home, which is also where the client is started.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn remembered(&self, file: &str) -> String {
        fs::read_to_string(self.file(file)).unwrap()
    }

    fn command(&self) -> std::process::Command {
        let mut tmux = std::process::Command::new("tmux");
        tmux.current_dir(&self.home).args(["-u", "-f", "/dev/null", "-S"]);
        tmux.arg(self.home.path().join("tmux")).env_clear();
        tmux.env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", self.home.path());
        tmux.env("LANG", "C.UTF-8").env("PHOTOFINISH_SERVER", &self.server);
        tmux
    }

    async fn run(&self, arguments: &[&str]) -> String {
        let output = Command::from(self.command()).args(arguments).output().await.unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// `variables` are `NAME=value`, a space apart.
    pub async fn open<'a>(
        &'a self,
        name: &'a str,
        variables: &str,
        arguments: &[&str],
    ) -> Window<'a> {
        let program = binary("photofinish");
        let session = ["new-session", "-d", "-s", name, "-x", "80", "-y", "24"];
        let wrapper = ["sh", "-c", WRAPPER, name, program.to_str().unwrap()];
        let variables: Vec<_> = variables.split(' ').collect();
        self.run(&[&session[..], &["env"], &variables, &wrapper, arguments].concat()).await;
        Window { tmux: self, name }
    }

    /// An interactive shell, which can stop and continue a job. `$P` names the client.
    pub async fn shell<'a>(&'a self, name: &'a str) -> Window<'a> {
        let program = format!("P={}", binary("photofinish").display());
        let session = ["new-session", "-d", "-s", name, "-x", "80", "-y", "24"];
        let shell = ["env", &program, "PS1=ready> ", "bash", "--norc", "-i"];
        self.run(&[&session[..], &shell].concat()).await;
        let window = Window { tmux: self, name };
        window.shows("ready>").await;
        window
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        let _ = self.command().arg("kill-server").output();
    }
}

impl Window<'_> {
    pub async fn tmux(&self, command: &str, arguments: &[&str]) -> String {
        self.tmux.run(&[&[command, "-t", &format!("{}:", self.name)], arguments].concat()).await
    }

    pub async fn keys(&self, keys: &str) {
        self.tmux("send-keys", &["-l", keys]).await;
    }

    /// Types after the time that the client allows for reading what has just appeared.
    pub async fn answer(&self, keys: &str) {
        tokio::time::sleep(InputGuard::READING_TIME).await;
        self.keys(keys).await;
    }

    pub async fn until<T>(&self, read: impl Fn(&str) -> Option<T>) -> T {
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

    pub async fn shows(&self, text: &str) {
        self.until(|screen| screen.contains(text).then_some(())).await;
    }

    /// Waits for it to exit with 1. Returns what it printed.
    pub async fn fails_with(&self, error: &str) -> String {
        self.assert_restored(1).await;
        let printed = self.tmux("capture-pane", &["-pJ"]).await;
        assert!(printed.contains(error), "{printed}");
        printed
    }

    pub async fn quit(&self) {
        self.keys("\x03").await;
        self.assert_restored(0).await;
    }

    /// Opens the room's menu, and clicks through it.
    pub async fn choose(&self, labels: &[&str]) {
        self.keys("m").await;
        for label in labels {
            let is_choice = |line: &str| line.contains('║') && line.contains(&format!("  {label}"));
            let row = self.until(|screen| screen.lines().position(is_choice)).await;
            self.answer(&format!("\x1b[<0;40;{}M", row + 1)).await;
        }
    }

    pub async fn room_code(&self) -> String {
        self.until(|screen| Some(screen.split_once("/r/")?.1.get(..5)?.to_string())).await
    }

    pub async fn replay_link(&self) -> String {
        let is_link = |word: &&str| word.contains("/replay/");
        self.until(|screen| screen.split_whitespace().find(is_link).map(String::from)).await
    }

    /// The column and the row of the face that matches this race's clues.
    pub async fn spot_suspect(&self, race: usize) -> (usize, usize) {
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

    pub async fn winning_keys(&self, race: usize) -> String {
        let (column, row) = self.spot_suspect(race).await;
        format!("{}{}", char::from(b'a' + column as u8), row + 1)
    }

    pub async fn win_by_keys(&self, race: usize) {
        self.keys(&self.winning_keys(race).await).await;
    }

    /// What [`WRAPPER`] wrote down: `before`, `after` or `pid`.
    pub fn wrapper_file(&self, kind: &str) -> String {
        fs::read_to_string(self.tmux.home.path().join(format!("{}.{kind}", self.name))).unwrap()
    }

    pub async fn assert_restored(&self, status: u8) {
        self.shows(&format!("exited with {status}.")).await;
        assert_eq!(self.wrapper_file("before"), self.wrapper_file("after"));
        let modes = "#{alternate_on} #{mouse_any_flag} #{cursor_flag} #{wrap_flag}";
        assert_eq!(self.tmux("display-message", &["-p", modes]).await.trim(), "0 0 1 1");
    }
}
