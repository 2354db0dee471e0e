//! Backups, restores, and files that were put back by hand.

use std::{fs, path::Path, process::Stdio};

use photofinish_tests::{ServerProcess, error_of, eventually, installed, output_of};
use tokio::process::Command;

use crate::{mid_game, program::contents};

fn command(dir: &Path, verb: &str, file: &Path) -> Command {
    let mut command = ServerProcess::command(dir);
    command.arg(verb).arg(file);
    command
}

fn names_in(dir: &Path) -> Vec<String> {
    let entries = fs::read_dir(dir).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[tokio::test]
async fn a_backup_made_while_a_game_runs_is_a_data_directorys_whole_file() {
    let (dir, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let server = ServerProcess::start(dir.path(), &[]).await;
    let (code, mut ana) = mid_game(&server, 5).await;
    let file = elsewhere.path().join("photofinish.db");
    assert!(error_of(&mut command(elsewhere.path(), "backup", &file)).await.contains("no data"));
    let mut backup = command(dir.path(), "backup", &file);
    let (said, ()) = tokio::join!(output_of(&mut backup), ana.win_until(30));
    let copied = format!("Copied 1 room and 0 finished games from {}", dir.path().display());
    assert!(said.starts_with(&copied), "{said}");
    assert!(error_of(&mut backup).await.contains("exists"));
    assert_eq!(names_in(elsewhere.path()), ["photofinish.db"]);

    let restored = ServerProcess::start(elsewhere.path(), &[]).await;
    let mut back = restored.enter(&code, ana.ticket()).await;
    assert!(back.view["game"]["races_done"].as_u64() >= Some(5));
    back.win_until(34).await;
}

#[tokio::test]
async fn a_backup_after_a_crash_has_the_last_move_and_writes_nothing_beside_the_data() {
    let [dir, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let server = ServerProcess::start(dir.path(), &[]).await;
    let (code, ana) = mid_game(&server, 5).await;
    server.kill().await;
    fs::remove_file(dir.path().join("photofinish.db-shm")).unwrap();
    let before = (names_in(dir.path()), contents(dir.path()));
    output_of(&mut command(dir.path(), "backup", &elsewhere.path().join("photofinish.db"))).await;
    assert!((names_in(dir.path()), contents(dir.path())) == before);
    let restored = ServerProcess::start(elsewhere.path(), &[]).await;
    assert_eq!(restored.enter(&code, ana.ticket()).await.view["game"]["races_done"], 5);
}

#[tokio::test]
async fn a_backup_that_is_interrupted_or_runs_out_of_space_leaves_no_file() {
    let [dir, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let file = elsewhere.path().join("games.db");
    // A pipe that nobody writes to holds the backup up in the middle of its copy.
    output_of(Command::new("mkfifo").arg(dir.path().join("photofinish.db"))).await;
    let mut backup = command(dir.path(), "backup", &file);
    let mut backup = backup.stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    eventually("the backup to begin", async || !names_in(elsewhere.path()).is_empty()).await;
    assert!(!file.exists());
    let interrupt = format!("kill -INT {}", backup.id().unwrap());
    output_of(Command::new("sh").args(["-c", &interrupt])).await;
    assert_eq!(backup.wait().await.unwrap().code(), Some(1));
    assert_eq!(names_in(elsewhere.path()), [""; 0]);

    if installed("prlimit", "util-linux") {
        let dir = tempfile::tempdir().unwrap();
        let _server = ServerProcess::start(dir.path(), &[]).await;
        let backup = command(dir.path(), "backup", &file);
        let mut limited = Command::new("prlimit");
        limited.arg("--fsize=9000").arg(backup.as_std().get_program());
        assert!(error_of(limited.args(backup.as_std().get_args())).await.contains("cannot write"));
        assert_eq!(names_in(elsewhere.path()), [""; 0]);
    }
}

#[tokio::test]
async fn a_file_and_a_log_that_do_not_belong_together_are_never_served() {
    let [dir, copies] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let live = dir.path().join("photofinish.db");
    let [backup, earlier_run, same_run, empty, own] =
        ["backup", "earlier run", "same run", "empty", "own"].map(|name| copies.path().join(name));
    let server = ServerProcess::start(dir.path(), &[]).await;
    mid_game(&server, 2).await;
    server.stop().await;
    fs::copy(&live, &earlier_run).unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    fs::copy(&live, &same_run).unwrap();
    // Play until a checkpoint has changed the file.
    for _ in 0..35 {
        if fs::read(&live).unwrap() == fs::read(&same_run).unwrap() {
            mid_game(&server, 34).await;
        }
    }
    let (code, ana) = mid_game(&server, 5).await;
    output_of(&mut command(dir.path(), "backup", &backup)).await;
    server.kill().await;
    fs::write(&empty, "").unwrap();
    fs::rename(&live, &own).unwrap();

    for copy in [None, Some(backup), Some(earlier_run), Some(same_run), Some(empty)] {
        copy.iter().for_each(|copy| _ = fs::copy(copy, &live).unwrap());
        let before = contents(dir.path());
        let refusal = error_of(&mut ServerProcess::command(dir.path())).await;
        assert!(refusal.contains("do not belong together"), "{copy:?}: {refusal}");
        assert!(contents(dir.path()) == before, "{copy:?}");
    }
    fs::copy(own, &live).unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    assert_eq!(server.enter(&code, ana.ticket()).await.view["game"]["races_done"], 5);
}

#[tokio::test]
async fn an_empty_file_does_not_start_an_empty_server() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("photofinish.db"), "").unwrap();
    let refusal = error_of(&mut ServerProcess::command(dir.path())).await;
    assert!(refusal.contains("it is empty") && refusal.contains("restore"), "{refusal}");
}

#[tokio::test]
async fn restore_checks_the_backup_first_and_sets_the_present_data_aside() {
    let [dir, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [backup, bad] = ["backup.db", "bad.db"].map(|name| elsewhere.path().join(name));
    let restore = |file: &Path| command(dir.path(), "restore", file);
    let server = ServerProcess::start(dir.path(), &[]).await;
    let (code, mut ana) = mid_game(&server, 5).await;
    output_of(&mut command(dir.path(), "backup", &backup)).await;
    ana.win_until(9).await;
    assert!(error_of(&mut restore(&backup)).await.contains("Stop it first"));
    server.kill().await;

    let (before, whole) =
        ((names_in(dir.path()), contents(dir.path())), fs::read(&backup).unwrap());
    assert!(error_of(&mut restore(&bad)).await.contains("Nothing was changed"));
    let mut scrambled = whole.clone();
    scrambled[8192..12288].fill(0xff);
    for bytes in [&[][..], &b"a shopping list, ".repeat(99), &whole[..whole.len() / 2], &scrambled]
    {
        fs::write(&bad, bytes).unwrap();
        assert!(error_of(&mut restore(&bad)).await.contains("Nothing was changed"));
        assert!((names_in(dir.path()), contents(dir.path())) == before);
    }

    let races_done = async || {
        let server = ServerProcess::start(dir.path(), &[]).await;
        let races = server.enter(&code, ana.ticket()).await.view["game"]["races_done"].clone();
        server.stop().await;
        races
    };
    let said = output_of(restore("-".as_ref()).stdin(fs::File::open(&backup).unwrap())).await;
    assert!(said.starts_with("Restored 1 room"), "{said}");
    assert_eq!(races_done().await, 5);
    let set_aside = said.trim().rsplit_once("is now in ").unwrap().1;
    output_of(&mut restore(&Path::new(set_aside).join("photofinish.db"))).await;
    assert_eq!(races_done().await, 9);
}
