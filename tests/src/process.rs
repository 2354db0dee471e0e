//! The real programs, as child processes.

use std::{
    ops::Deref,
    path::{Path, PathBuf},
    process::{ExitStatus, Stdio},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, BufReader},
    process::{Child, Command},
    task::JoinHandle,
};
use walkdir::{DirEntry, WalkDir};

use crate::{PATIENCE, Site, in_time};

/// One of the workspace's programs, from the build that this test or benchmark belongs to.
pub fn binary(name: &str) -> PathBuf {
    let own = std::env::current_exe().unwrap();
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let found = own.ancestors().skip(1).take(2).map(|dir| dir.join(&file)).find(|it| it.exists());
    let found = found.unwrap_or_else(|| panic!("{name} is not built: run cargo build --workspace"));
    let built_at = found.metadata().unwrap().modified().unwrap();
    if let Some(source) =
        sources_of(name).find(|it| it.metadata().unwrap().modified().unwrap() > built_at)
    {
        panic!("{name} is older than {}: run cargo build --workspace", source.path().display());
    }
    found
}

/// A copy of the server whose page differs by one letter, and so has another version.
pub fn program_of_another_build(dir: &Path) -> PathBuf {
    const IN_THE_PAGE: &str = "Board games in which the quicker player wins.";
    let (original, copy) = (binary("photofinish-server"), dir.join("photofinish-server"));
    // Another process writes it. One that this process forked meanwhile would hold it open.
    let script = "import sys; old = sys.argv[3].encode(); \
        open(sys.argv[2], 'wb').write(open(sys.argv[1], 'rb').read().replace(old, old[:-1] + b'!'))";
    let mut python = std::process::Command::new("python3");
    python.args(["-c", script]).args([&original, &copy]).arg(IN_THE_PAGE);
    assert!(python.status().unwrap().success());
    std::fs::set_permissions(&copy, original.metadata().unwrap().permissions()).unwrap();
    copy
}

/// Cargo does not rebuild another package's program for a test, so it could be stale.
fn sources_of(program: &str) -> impl Iterator<Item = DirEntry> {
    let own: &[_] = match program {
        "photofinish-server" => &["server/src", "client-web"],
        "photofinish" => &["client-cli/src"],
        "floor-server" => &["tests/src/bin/floor-server.rs"],
        _ => &["server/src", "tests/src"],
    };
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folders = own.iter().chain(&["protocol/src", "games/src"]);
    let files = folders.flat_map(move |folder| WalkDir::new(workspace.join(folder))).flatten();
    files.filter(|file| {
        let extension = file.path().extension().and_then(|it| it.to_str());
        matches!(extension, Some("rs" | "sql" | "js" | "css" | "html"))
    })
}

pub(crate) fn signal(process: u32, name: &str) {
    let kill = format!("kill -{name} {process}");
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// The one line with which this command fails.
pub async fn error_of(command: &mut Command) -> String {
    let output = in_time("an exit", command.kill_on_drop(true).output()).await.unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && errors.lines().count() == 1, "{errors}");
    errors
}

/// What this command prints on its way to success.
pub async fn output_of(command: &mut Command) -> String {
    let output = in_time("an exit", command.kill_on_drop(true).output()).await.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// It is killed when dropped.
pub struct ServerProcess {
    child: Child,
    site: Site,
    log: Arc<Mutex<String>>,
    printed: Arc<Mutex<String>>,
}

impl ServerProcess {
    /// The server on a free port of the loopback interface.
    pub fn command(data_dir: &Path) -> Command {
        let mut command = Command::new(binary("photofinish-server"));
        command.env("PHOTOFINISH_LISTEN", "127.0.0.1:0").arg("--data-dir").arg(data_dir);
        command
    }

    pub async fn start(data_dir: &Path, flags: &[&str]) -> Self {
        Self::spawn(Self::command(data_dir).args(flags)).await
    }

    /// Returns once the server has printed its address.
    pub async fn spawn(command: &mut Command) -> Self {
        // The last line of the start says whether a create key is set.
        Self::spawn_until(command, "create key").await
    }

    /// Any server that prints its `http://` address, no later than the line with `last_words`.
    pub async fn spawn_until(command: &mut Command, last_words: &str) -> Self {
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let mut child = command.spawn().unwrap();
        let (log, logging) = collect(child.stderr.take().unwrap());
        let (printed, _) = collect(child.stdout.take().unwrap());
        let has_started = || printed.lock().contains(last_words);
        in_time("the server's address", async {
            while !has_started() {
                assert!(!logging.is_finished(), "the server did not start: {}", log.lock());
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        })
        .await;
        let banner = printed.lock().replace("localhost", "127.0.0.1");
        let address =
            banner.split("http://").nth(1).unwrap().split(['/', ' ', '\n']).next().unwrap();
        Self { child, site: Site::at(address.parse().unwrap()), log, printed }
    }

    /// What it has written to its standard output so far.
    pub fn printed(&self) -> String {
        self.printed.lock().clone()
    }

    /// Waits until it has printed so many public links, and gives the last of them.
    pub async fn link(&self, count: usize) -> String {
        let nth = || {
            let printed = self.printed();
            let mut links = printed.lines().filter_map(|it| it.split_once("to your friends: "));
            links.nth(count - 1).map(|(_, link)| link.to_owned())
        };
        self.until("a public link", || nth().is_some()).await;
        nth().unwrap()
    }

    pub async fn logs(&self, text: &str) {
        self.until(text, || self.log().contains(text)).await;
    }

    /// A failure shows the log.
    async fn until(&self, what: &str, holds: impl Fn() -> bool) {
        let give_up = Instant::now() + PATIENCE;
        while !holds() {
            assert!(Instant::now() < give_up, "gave up waiting for {what}:\n{}", self.log());
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id().unwrap()
    }

    /// What it has written to its standard error so far.
    pub fn log(&self) -> String {
        self.log.lock().clone()
    }

    /// By its name, like `CONT`.
    pub fn signal(&self, name: &str) {
        signal(self.id(), name);
    }

    /// With SIGSTOP. On a busy machine its threads run on for a moment, so this waits for them all.
    pub async fn freeze(&self) {
        self.signal("STOP");
        let is_stopped = |thread: std::fs::DirEntry| {
            let status = std::fs::read_to_string(thread.path().join("status"));
            status.is_ok_and(|status| status.contains("State:\tT"))
        };
        let threads = || std::fs::read_dir(format!("/proc/{}/task", self.id())).unwrap().flatten();
        crate::eventually("a frozen server", async || threads().all(is_stopped)).await;
    }

    /// With SIGKILL.
    pub async fn kill(mut self) {
        self.child.kill().await.unwrap();
    }

    /// With SIGTERM.
    pub async fn stop(mut self) -> ExitStatus {
        self.signal("TERM");
        in_time("the server to exit", self.child.wait()).await.unwrap()
    }
}

fn collect(pipe: impl AsyncRead + Unpin + Send + 'static) -> (Arc<Mutex<String>>, JoinHandle<()>) {
    let text = Arc::new(Mutex::new(String::new()));
    let (mut lines, kept) = (BufReader::new(pipe).lines(), Arc::clone(&text));
    let reading = tokio::spawn(async move {
        while let Ok(Some(line)) = lines.next_line().await {
            kept.lock().push_str(&format!("{line}\n"));
        }
    });
    (text, reading)
}

impl Deref for ServerProcess {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}
