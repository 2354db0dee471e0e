//! The two Node programs in `tests/peers`: the Colyseus server, and its players.

use std::{net::SocketAddr, process::Stdio};

use photofinish_tests::{
    in_time,
    load::{Tally, pinned},
};
use serde::de::DeserializeOwned;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines},
    process::{Child, ChildStdout, Command},
};

use crate::window::Load;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers");

pub fn server() -> Command {
    let mut command = pinned("node");
    command.current_dir(FOLDER).env("NODE_ENV", "production").arg("colyseus-server.js");
    command
}

/// They run on this process's core, and are killed when dropped.
pub struct Players {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Players {
    /// Returns once all are seated.
    pub async fn gather(server: SocketAddr, load: Load) -> Self {
        let mut command = Command::new("node");
        command.current_dir(FOLDER).arg("colyseus-players.js").arg(format!("ws://{server}"));
        command.args([load.rooms.to_string(), load.pace.as_millis().to_string()]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut child = command.spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut players = Self { child, answers };
        while players.answer::<u32>().await < load.rooms {}
        players
    }

    pub fn id(&self) -> u32 {
        self.child.id().unwrap()
    }

    /// What has happened since the last call.
    pub async fn take_tally(&mut self) -> Tally {
        self.ask("tally\n").await
    }

    /// Gives the number of wrong views.
    pub async fn stop(mut self) -> usize {
        let wrong_views = self.ask("stop\n").await;
        self.child.kill().await.unwrap();
        wrong_views
    }

    async fn ask<T: DeserializeOwned>(&mut self, line: &str) -> T {
        self.child.stdin.as_mut().unwrap().write_all(line.as_bytes()).await.unwrap();
        self.answer().await
    }

    async fn answer<T: DeserializeOwned>(&mut self) -> T {
        let line = in_time("Colyseus's players", self.answers.next_line()).await.unwrap();
        let line = line.expect("Colyseus's players have ended");
        serde_json::from_str(&line).unwrap_or_else(|error| panic!("{error}: {line}"))
    }
}
