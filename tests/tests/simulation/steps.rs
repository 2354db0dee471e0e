//! The steps that scenarios are written in, and the rooms that they start from.

use std::time::Duration;

use photofinish_server::room::SocketId;
use photofinish_tests::{Lag, wanted};
use serde_json::{Value, json};

use crate::world::{MS, World};

pub const S: Duration = Duration::from_secs(1);

impl World {
    pub fn enter(&mut self, how: Value) -> SocketId {
        let socket = self.connect(Lag::default(), Duration::ZERO, how);
        self.run_for(MS);
        socket
    }

    pub fn come_back(&mut self, earlier: SocketId) -> SocketId {
        self.enter(json!({"token": self.link(earlier).welcome["token"]}))
    }

    /// The code with which this `join` is refused.
    pub fn refusal_of(&mut self, how: Value) -> String {
        let socket = self.enter(how);
        self.link(socket).refusals.concat()
    }

    /// Sends a command, and lets it take effect.
    pub fn command(&mut self, socket: SocketId, command: Value) {
        self.send(socket, command);
        self.run_for(MS);
    }

    /// This player wins every race of Face Up until so many have been judged.
    pub fn win_until(&mut self, socket: SocketId, races: u64) {
        for _ in self.game(socket)["races_done"].as_u64().unwrap()..races {
            self.run_for(5 * S);
            self.claim(socket, 0);
        }
        self.run_for(S);
        assert_eq!(self.game(socket)["races_done"], races);
    }

    pub fn game(&self, socket: SocketId) -> &Value {
        &self.link(socket).view["game"]
    }

    /// Claims the wanted suspect, or with `off_by` above 0, a wrong one.
    pub fn claim(&mut self, socket: SocketId, off_by: usize) {
        let game = self.game(socket);
        let suspect = (wanted(game) + off_by) % 36;
        self.send(socket, json!({"type": "claim", "race": game["race"]["id"], "suspect": suspect}));
        self.run_for(MS);
    }
}

pub fn lobby<const N: usize>(names: [&str; N]) -> (World, [SocketId; N]) {
    let mut world = World::new(7, "face_up", json!({"lockout_ms": 10_000}));
    let sockets = names.map(|name| world.enter(json!({"name": name})));
    (world, sockets)
}

pub fn racing<const N: usize>(names: [&str; N]) -> (World, [SocketId; N]) {
    let (mut world, sockets) = lobby(names);
    world.send(sockets[0], json!({"type": "start"}));
    world.run_for(4 * S);
    (world, sockets)
}

/// The diver, some 10 s into a search of 30, and the other spy.
pub fn searching() -> (World, [SocketId; 2]) {
    let mut world = World::new(7, "dr_shark", json!({"think_s": 1}));
    let mut spies = ["Ana", "Ben"].map(|name| world.enter(json!({"name": name})));
    world.send(spies[0], json!({"type": "start"}));
    world.run_for(14_500 * MS);
    spies.sort_by_key(|&spy| world.game(spy)["turn"]["spy"] != world.link(spy).welcome["you"]);
    assert_eq!(world.game(spies[0])["turn"]["task"], "search");
    (world, spies)
}
