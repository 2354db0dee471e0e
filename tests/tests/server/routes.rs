//! HTTP: rooms, replays, errors, origins and links.

use photofinish_tests::{Site, TestServer};
use reqwest::Method;
use serde_json::json;

use crate::handshake;

#[tokio::test]
async fn a_room_is_created_and_found_however_its_code_is_typed() {
    let server = TestServer::start();
    assert_eq!(server.get("/healthz").await.0, 200);
    let (status, created) = server.post("/api/rooms", json!({"game": "dr_shark"})).await;
    let code = created["code"].as_str().unwrap();
    let info = json!({"code": code, "game": "dr_shark", "phase": "lobby"});
    assert_eq!((status, &created), (201, &info));
    let (head, tail) = code.split_at(3);
    for typed in [code.to_lowercase(), format!("%20{head}%20{tail}%20"), format!("{head}-{tail}")] {
        assert_eq!(server.get(&format!("/api/rooms/{typed}")).await, (200, info.clone()));
        assert_eq!(server.enter(&typed, json!({"watch": true})).await.view["code"], code);
    }
}

#[tokio::test]
async fn every_error_is_json_with_a_code_and_advice() {
    let server = TestServer::start();
    let code = server.room("face_up", json!({})).await;
    let post = |body: String| server.request(Method::POST, "/api/rooms").body(body);
    let get = |path: &str| server.request(Method::GET, path);
    for (request, status, code) in [
        (get("/api/rooms/AAAAA"), 404, "no_such_room"),
        (get("/api/rooms/%ff"), 404, "no_such_room"),
        (get("/ws/AAAAA"), 404, "no_such_room"),
        (get(&format!("/ws/{code}")), 400, "bad_message"),
        (get("/api/replays/1234"), 404, "no_such_replay"),
        (get("/api/nothing"), 404, "not_found"),
        (server.request(Method::DELETE, "/api/rooms"), 405, "not_found"),
        (post("{".into()), 400, "bad_message"),
        (post(r#"{"game":"chess"}"#.into()), 400, "bad_message"),
        (post(" ".repeat(20_000)), 413, "bad_message"),
    ] {
        let (answered, body) = Site::answer(request).await;
        assert_eq!((answered, &body["code"]), (status, &json!(code)), "{body}");
        assert!(body["message"].as_str().unwrap().ends_with('.'));
    }
    assert_eq!(handshake(&server, "/ws/AAAAA", &[]).await, 404);
}

#[tokio::test]
async fn a_bad_setting_is_named_with_what_is_allowed() {
    let server = TestServer::start();
    for (settings, advice) in [
        (json!({"pause_ms": 10_001}), "`pause_ms` must be a whole number from 0 to 10000"),
        (
            json!({"forfit": true}),
            "no setting `forfit`; this game has lineup, memory, keep_even, pause_ms",
        ),
    ] {
        let (status, body) =
            server.post("/api/rooms", json!({"game": "face_up", "settings": settings})).await;
        assert_eq!(status, 400);
        assert!(body["message"].as_str().unwrap().contains(advice), "{body}");
    }
}

#[tokio::test]
async fn a_page_on_another_site_can_neither_open_a_socket_nor_create_a_room() {
    let server = TestServer::with_flags(&["--public-url", "https://games.example"]);
    let path = format!("/ws/{}", server.room("face_up", json!({})).await);
    for (origin, status) in [
        (server.url().as_str(), 101),
        ("https://games.example", 101),
        ("http://games.example", 403),
        ("https://games.example.evil.example", 403),
        ("http://127.0.0.1:1", 403),
        ("null", 403),
    ] {
        assert_eq!(handshake(&server, &path, &[("origin", origin)]).await, status, "{origin}");
    }
    let create =
        server.request(Method::POST, "/api/rooms").header("origin", "https://evil.example");
    assert_eq!(
        Site::answer(create.json(&json!({"game": "face_up"}))).await.1["code"],
        "bad_origin"
    );
}

#[tokio::test]
async fn a_forwarded_host_counts_only_from_a_trusted_proxy() {
    let headers = [("origin", "https://games.example"), ("x-forwarded-host", "games.example:443")];
    for (proxy, status) in [("127.0.0.1", 101), ("10.0.0.0/8", 403)] {
        let server = TestServer::with_flags(&["--trusted-proxy", proxy]);
        let path = format!("/ws/{}", server.room("face_up", json!({})).await);
        assert_eq!(handshake(&server, &path, &headers).await, status);
    }
}

#[tokio::test]
async fn under_a_base_path_routes_and_links_are_right() {
    for flags in [
        &["--base-path", "/games", "--public-url", "https://games.example"][..],
        &["--public-url", "https://games.example/games/"],
    ] {
        let server = TestServer::with_flags(flags);
        let (status, room) = server.post("/games/api/rooms", json!({"game": "face_up"})).await;
        let code = room["code"].as_str().unwrap();
        assert_eq!(status, 201);
        assert_eq!(room["link"], format!("https://games.example/games/r/{code}"));
        assert_eq!(handshake(&server, &format!("/games/ws/{code}"), &[]).await, 101);
        for path in ["/games", "/games/", &format!("/games/r/{code}"), "/games/healthz", "/healthz"]
        {
            assert_eq!(server.get(path).await.0, 200, "{path}");
        }
    }
}

#[tokio::test]
async fn a_create_key_guards_creation_alone() {
    let server = TestServer::with_flags(&["--create-key", "sésame"]);
    let create = |key| server.post("/api/rooms", json!({"game": "face_up", "key": key}));
    for key in [json!(null), json!(""), json!("sesame")] {
        let (status, body) = create(key).await;
        assert_eq!((status, &body["code"]), (403, &json!("bad_key")));
    }
    let (status, room) = create(json!(" sésame ")).await;
    assert_eq!(status, 201);
    server.seat(room["code"].as_str().unwrap(), "Ana").await;
}

#[tokio::test]
async fn a_browser_at_an_unknown_address_gets_the_home_page() {
    let server = TestServer::start();
    let request = server.request(Method::GET, "/nothing").header("accept", "text/html,*/*");
    let answer = request.send().await.unwrap();
    assert_eq!(answer.status(), 404);
    assert!(answer.text().await.unwrap().contains(">Photofinish</title>"));
}

#[tokio::test]
async fn a_replay_is_compressed_for_a_client_that_accepts_it() {
    let server = TestServer::start();
    let (_, [mut ana]) = crate::lobby(&server, ["Ana"]).await;
    ana.send(json!({"type": "start"}));
    ana.win_until(34).await;
    let path = format!("/api/replays/{}", ana.view["replay"].as_str().unwrap());
    let fetch = async |accepted| {
        let request = server.request(Method::GET, &path).header("accept-encoding", accepted);
        let response = request.send().await.unwrap();
        assert_eq!(response.headers()["x-content-type-options"], "nosniff");
        (response.headers().get("content-encoding").cloned(), response.bytes().await.unwrap().len())
    };
    let (plain, gzipped) = (fetch("identity").await, fetch("gzip").await);
    assert_eq!((plain.0, gzipped.0.unwrap()), (None, "gzip".parse().unwrap()));
    assert!(gzipped.1 * 4 < plain.1, "{} of {}", gzipped.1, plain.1);
}

#[tokio::test]
async fn a_code_typed_after_the_address_leads_to_its_room() {
    let server = TestServer::with_flags(&["--base-path", "/games"]);
    for typed in ["/KRTBM", "/games/krtbm/", "/games/R/KRTBM"] {
        let answer = server.request(Method::GET, typed).send().await.unwrap();
        assert_eq!(answer.headers()["location"], "/games/r/KRTBM", "{typed}");
    }
    assert_eq!(server.get("/admin").await.0, 404);
}

#[tokio::test]
async fn a_replay_can_be_cached_until_a_name_in_it_is_forgotten() {
    let server = TestServer::start();
    let (_, [mut ana, _ben]) = crate::lobby(&server, ["Ana", "Ben"]).await;
    ana.send(json!({"type": "start"}));
    ana.win_until(34).await;
    let path = format!("/api/replays/{}", ana.view["replay"].as_str().unwrap());
    let tag = server.request(Method::GET, &path).send().await.unwrap().headers()["etag"].clone();
    let again = || Site::answer(server.request(Method::GET, &path).header("if-none-match", &tag));
    assert_eq!(again().await.0, 304);
    ana.send(json!({"type": "forget"}));
    ana.closed().await;
    assert_eq!(again().await.1["players"][0]["name"], "?");
}
