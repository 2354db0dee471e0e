//! A volume that belongs to root, or to somebody else than the image expects.

use std::{
    fs,
    io::Write,
    os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink},
    path::{Path, PathBuf},
};

use photofinish_tests::{ServerProcess, binary, error_of, installed, output_of};
use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

const USUAL: u32 = 65532;

/// A copy of the server that any user can run, and an empty volume of root's.
struct Container {
    dir: TempDir,
    volume: PathBuf,
}

impl Container {
    /// `None` unless the tests run as root, which not every CI allows.
    async fn new() -> Option<Self> {
        let dir = tempfile::tempdir().unwrap();
        if owner(dir.path()) != (0, 0) {
            let _ = writeln!(std::io::stderr(), "!! SKIPPED a test that needs root");
            return None;
        }
        let volume = dir.path().join("data");
        fs::create_dir(&volume).unwrap();
        fs::set_permissions(dir.path(), PermissionsExt::from_mode(0o755)).unwrap();
        // A file that this process wrote could still be open in another test's child.
        let mut copy = Command::new("install");
        output_of(copy.arg(binary("photofinish-server")).arg(dir.path())).await;
        installed("setpriv", "util-linux").then_some(Self { dir, volume })
    }

    /// With the capabilities that `compose.yaml` leaves.
    fn server(&self) -> Command {
        self.server_with(&["--bounding-set=-all,+chown,+dac_override,+setgid,+setuid"])
    }

    fn server_with(&self, privileges: &[&str]) -> Command {
        let mut command = Command::new("setpriv");
        command.args(["--no-new-privs", "--inh-caps=-all"]).args(privileges);
        command.arg(self.dir.path().join("photofinish-server")).current_dir(self.dir.path());
        command.env("PHOTOFINISH_LISTEN", "127.0.0.1:0").env("PHOTOFINISH_DATA_DIR", &self.volume);
        command.env("PHOTOFINISH_DATA_OWNER", USUAL.to_string());
        command
    }

    fn owner(&self, name: &str) -> (u32, u32) {
        owner(&self.volume.join(name))
    }
}

fn owner(path: &Path) -> (u32, u32) {
    path.metadata().map(|it| (it.uid(), it.gid())).unwrap()
}

fn assert_runs_as(server: &ServerProcess, user: u32) {
    let status = fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    let field = |name| status.lines().find_map(|it| it.strip_prefix(name)).unwrap().trim();
    let ids = format!("{user}\t{user}\t{user}\t{user}");
    assert_eq!([field("Uid:"), field("Gid:"), field("Groups:")], [&ids, &ids, ""]);
    assert_eq!(field("CapPrm:"), "0000000000000000");
}

#[tokio::test]
async fn it_takes_roots_volume_with_the_games_in_it_and_no_other_file() {
    let Some(container) = Container::new().await else { return };
    let (volume, outside) = (&container.volume, container.dir.path().join("outside"));
    let server = ServerProcess::start(volume, &[]).await;
    let code = server.room("face_up", json!({"pause_ms": 0})).await;
    let mut ana = server.seat(&code, "Ana").await;
    ana.send(json!({"type": "start"}));
    ana.win_until(1).await;
    server.stop().await;
    for folder in ["lost+found", "certificates/authority"] {
        fs::create_dir_all(volume.join(folder)).unwrap();
    }
    fs::write(&outside, "").unwrap();
    symlink(&outside, volume.join("certificates/link")).unwrap();

    let server = ServerProcess::spawn(&mut container.server()).await;
    assert_runs_as(&server, USUAL);
    assert_eq!(server.enter(&code, ana.ticket()).await.view["game"]["races_done"], 1);
    output_of(container.server().arg("backup").arg(volume.join("copy.db"))).await;
    for name in [".", "photofinish.db", "certificates/authority", "copy.db"] {
        assert_eq!(container.owner(name), (USUAL, USUAL), "{name}");
    }
    assert_eq!([container.owner("lost+found"), owner(&outside)], [(0, 0); 2]);
    assert_eq!(server.stop().await.code(), Some(0));
}

#[tokio::test]
async fn an_empty_volume_is_taken_from_root_and_left_to_any_other_owner() {
    for (before, after) in [(0, USUAL), (1000, 1000)] {
        let Some(container) = Container::new().await else { return };
        chown(&container.volume, Some(before), Some(before)).unwrap();
        let server = ServerProcess::spawn(&mut container.server()).await;
        assert_runs_as(&server, after);
        assert_eq!([container.owner("."), container.owner("photofinish.db")], [(after, after); 2]);
    }
}

#[tokio::test]
async fn with_no_capability_it_does_not_stay_root_and_the_cure_that_it_names_works() {
    let Some(container) = Container::new().await else { return };
    chown(&container.volume, Some(USUAL), Some(USUAL)).unwrap();
    let error = error_of(&mut container.server_with(&["--bounding-set=-all"])).await;
    assert!(error.contains("--user 65532:65532"), "{error}");

    let as_user = ["--bounding-set=-all", "--reuid=65532", "--regid=65532", "--clear-groups"];
    assert_runs_as(&ServerProcess::spawn(&mut container.server_with(&as_user)).await, USUAL);
}

#[tokio::test]
async fn the_owner_is_the_number_of_an_ordinary_user() {
    let dir = tempfile::tempdir().unwrap();
    for typed in ["0", "ana", "4294967295"] {
        let error =
            error_of(ServerProcess::command(dir.path()).args(["--data-owner", typed])).await;
        assert!(error.contains("a user's number above 0"), "{error}");
    }
}
