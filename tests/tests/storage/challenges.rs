//! Challenges. These tests are part of the suite for both stores.

use photofinish_protocol::ReplayId;
use photofinish_server::{
    limits::CHALLENGE_LINES,
    room::SecretHash,
    store::{Keep, NewEntry, Retention},
};
use photofinish_tests::{Client, Site, TestServer, error_of, output_of};
use serde_json::{Value, json};

use crate::{family_room, mid_game, replay_path};

const RACES: u64 = 18;

fn key(of: &str) -> String {
    format!("the lasting key of {of}")
}

struct Challenge<'a> {
    site: &'a Site,
    id: String,
    /// The maker's room, and their client.
    code: String,
    maker: Client,
}

impl<'a> Challenge<'a> {
    async fn made_by_ana(site: &'a Site) -> Self {
        let code = site.room("face_up", json!({"pause_ms": 0, "lineup": "junior"})).await;
        let mut maker = site.seat(&code, "Ana").await;
        maker.send(json!({"type": "start"}));
        maker.win_until(RACES).await;
        let create = json!({"replay": maker.view["replay"], "key": key("Ana")});
        let (status, made) = site.post("/api/challenges", create.clone()).await;
        assert_eq!(status, 201, "{made}");
        assert_eq!(site.post("/api/challenges", create).await.1, made);
        Self { site, id: made["id"].as_str().unwrap().into(), code, maker }
    }

    async fn post(&self, route: &str, device: &str, mut body: Value) -> (u16, Value) {
        body["key"] = json!(key(device));
        self.site.post(&format!("/api/challenges/{}{route}", self.id), body).await
    }

    async fn lines(&self, device: &str) -> Vec<Value> {
        self.post("", device, json!({})).await.1["lines"].as_array().unwrap().clone()
    }

    async fn names(&self) -> Vec<String> {
        let mut lines = self.lines("a stranger").await;
        lines.sort_by_key(|line| line["number"].as_u64());
        lines.iter().map(|line| line["name"].as_str().unwrap().into()).collect()
    }

    /// The client in its running game, and whether that counts.
    async fn begin(&self, name: &str, device: &str) -> (Client, bool) {
        let (_, room) = self.post("/tries", device, json!({"name": name})).await;
        let join = json!({"name": name, "key": key(device)});
        let mut client = self.site.enter(room["code"].as_str().unwrap(), join).await;
        if client.view["phase"] == "lobby" {
            client.send(json!({"type": "start"}));
        }
        client.until(|view| view["phase"] == "playing").await;
        (client, room["counts"] == true)
    }
}

async fn outcomes(site: &Site, client: &Client, kind: &str) -> Vec<Value> {
    let (_, replay) = site.get(&replay_path(client)).await;
    let outcomes =
        replay["outcomes"].as_array().unwrap().iter().map(|it| &it["outcome"]["face_up"]);
    outcomes.filter(|it| it["type"] == kind).cloned().collect()
}

pub async fn a_try_has_the_runs_suspects_clues_and_times_and_is_told_none_of_them_early(
    server: TestServer,
) {
    let challenge = Challenge::made_by_ana(&server).await;
    let (mut ben, counts) = challenge.begin("Ben", "Ben").await;
    assert!(
        counts && ben.view["challenge"] == challenge.id && ben.view["game"]["recorded"] == "p1"
    );
    for command in ["add_bot", "remove_watchers"] {
        assert_eq!(ben.refusal_of(json!({"type": command})).await, "not_now");
    }
    for newcomer in [json!({"watch": true}), json!({"name": "Eve", "wait": true})] {
        let mut other = server.connect(ben.view["code"].as_str().unwrap()).await;
        other.join(newcomer);
        assert_eq!(other.expect("refused").await["code"], "room_locked");
    }
    ben.win_until(RACES).await;

    let dealt = async |client| outcomes(&server, client, "dealt").await[0]["suspects"].clone();
    assert_eq!(dealt(&ben).await, dealt(&challenge.maker).await);
    assert!(outcomes(&server, &ben, "recorded").await.is_empty());
    assert_eq!(server.get(&replay_path(&ben)).await.1["view"]["game"]["recorded"], "p1");
    // A stall on a loaded machine interrupts a race, which is then run with other clues.
    let redrawn = outcomes(&server, &ben, "redrawn").await.len();
    let run = outcomes(&server, &challenge.maker, "verdict").await;
    let (mut totals, mut other_clues) = ([0; 2], 0);
    for (then, now) in run.iter().zip(outcomes(&server, &ben, "verdict").await) {
        let (then, now) = (&then["verdict"], &now["verdict"]);
        other_clues += usize::from(now["suspect"] != then["suspect"]);
        let [recorded, own] = ["p1", "p2"].map(|player| {
            let mut finish = now["finish"].as_array().unwrap().iter();
            finish.find(|it| it["player"] == player).unwrap()["reaction_ms"].as_u64().unwrap()
        });
        assert_eq!(recorded, then["finish"][0]["reaction_ms"]);
        assert!(if now["winner"] == "p1" { recorded <= own } else { own <= recorded });
        totals = [totals[0] + recorded, totals[1] + own];
    }
    assert!(other_clues <= redrawn);
    let mut lines = challenge.lines("Ben").await;
    assert!(lines[0]["run"]["ms"].as_u64() <= lines[1]["run"]["ms"].as_u64());
    lines.sort_by_key(|line| line["number"].as_u64());
    assert_eq!(json!([lines[0]["run"]["ms"], lines[1]["run"]["ms"]]), json!(totals));
    let is_quicker = ben.view["game"]["winners"].as_array().unwrap().contains(&ben.id());
    assert_eq!(is_quicker, totals[1] <= totals[0]);
}

pub async fn the_board_has_first_tries_only_and_gives_replays_only_to_those_who_have_played(
    server: TestServer,
) {
    let challenge = Challenge::made_by_ana(&server).await;
    let (mut ben, _) = challenge.begin("Ben", "Ben").await;
    ben.win_until(3).await;
    for device in ["Ben", "a stranger"] {
        let page = challenge.post("", device, json!({})).await.1.to_string();
        for secret in [challenge.maker.view["replay"].as_str().unwrap(), &challenge.code, "suspect"]
        {
            assert!(!page.contains(secret), "{page}");
        }
    }
    let (mut back, counts) = challenge.begin("Ben", "Ben").await;
    assert!(counts && back.view["game"]["races_done"] == 3);
    back.win_until(RACES).await;
    let first = challenge.lines("Ben").await;
    assert!(first.iter().all(|line| line["replay"].is_string() && line["run"].is_object()));

    back.send(json!({"type": "start"}));
    back.until(|view| view["phase"] == "playing").await;
    back.win_until(RACES).await;
    for (name, device) in [("Benny", "Ben"), ("ben", "Ben's laptop"), ("Ana", "Ana")] {
        let (mut again, counts) = challenge.begin(name, device).await;
        again.win_until(RACES).await;
        assert!(!counts);
    }
    assert_eq!(challenge.lines("Ben").await, first);

    let (mut cleo, _) = challenge.begin("Cleo", "Cleo").await;
    cleo.win_until(1).await;
    cleo.send(json!({"type": "end"}));
    cleo.until(|view| view["phase"] == "finished").await;
    assert!(!challenge.begin("Cleo", "Cleo").await.1);
    let last = challenge.lines("a stranger").await.pop().unwrap();
    let given_up = json!({"number": 2, "name": "Cleo", "yours": false, "is_running": false, "run": null, "replay": null});
    assert_eq!(last, given_up);
}

pub async fn the_maker_or_the_operator_removes_a_line_and_deleting_the_run_deletes_the_challenge(
    server: TestServer,
) {
    let mut challenge = Challenge::made_by_ana(&server).await;
    for name in ["Ben", "Cléo Marie", "Dan"] {
        challenge.begin(name, name).await;
    }
    assert_eq!(challenge.post("/remove", "Dan", json!({"line": 1})).await.0, 403);
    assert_eq!(challenge.post("/remove", "Ana", json!({"line": 1})).await.0, 204);
    let link = format!("https://games.example.org/c/{}", challenge.id);
    assert!(error_of(&mut server.command(&["remove-line", &link, "Eve"])).await.contains("Dan"));
    output_of(&mut server.command(&["remove-line", &link, "cléo", "marie"])).await;
    assert_eq!(challenge.names().await, ["Ana", "Dan"]);

    for (device, name) in [("Ana", json!("Anaïs")), ("Ana", json!(null)), ("Dan", json!("Oaf"))] {
        let rename =
            json!({"replay": challenge.maker.view["replay"], "key": key(device), "name": name});
        assert_eq!(server.post("/api/challenges", rename).await.0, 201);
        assert_eq!(challenge.names().await, ["Anaïs", "Dan"]);
    }

    let withdrawn = Challenge::made_by_ana(&server).await;
    assert_eq!(withdrawn.post("/remove", "Ana", json!({"line": 0})).await.0, 204);
    challenge.maker.send(json!({"type": "delete_room"}));
    challenge.maker.closed().await;
    for gone in [&withdrawn, &challenge] {
        assert_eq!(gone.post("", "Ana", json!({})).await.1["code"], "no_such_challenge");
    }
}

pub async fn a_board_is_bounded_and_only_a_whole_solo_run_makes_one(server: TestServer) {
    let challenge = Challenge::made_by_ana(&server).await;
    let (id, code) = (challenge.id.parse().unwrap(), challenge.code.parse().unwrap());
    for n in 2..CHALLENGE_LINES {
        let (game, device) =
            (format!("{n:032x}").parse::<ReplayId>().unwrap(), SecretHash(n.to_string()));
        let entry = NewEntry { challenge: id, game, device };
        assert!(server.store.challenges().add_try(entry, code).await.unwrap());
    }
    assert!(challenge.begin("Ben", "Ben").await.1 && !challenge.begin("Cleo", "Cleo").await.1);
    let keep_all = Retention { rooms: Keep::Forever, games: Keep::Forever, most_games: 1000 };
    server.store.upkeep().sweep(keep_all).await.unwrap();
    assert_eq!(challenge.post("", "Ana", json!({})).await.1["is_full"], true);
    let long_ago = "UPDATE challenge_games SET added_at = 0";
    server.execute(long_ago, &long_ago.replace("UPDATE ", "UPDATE photofinish.")).await;
    server.store.upkeep().sweep(keep_all).await.unwrap();
    assert_eq!(
        server.store.challenges().entries(id).await.unwrap().len(),
        2,
        "the rest never began"
    );

    let ((_, together, _), (_, mut ended)) =
        (family_room(&server).await, mid_game(&server, 2).await);
    ended.send(json!({"type": "end"}));
    ended.until(|view| view["phase"] == "finished").await;
    for game in [together, ended] {
        let create = json!({"replay": game.view["replay"], "key": key("Ana")});
        assert_eq!(server.post("/api/challenges", create).await.1["code"], "not_a_solo_run");
    }
}
