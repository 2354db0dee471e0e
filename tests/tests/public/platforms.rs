//! What hosting platforms and proxies need, and `--open`.

use photofinish_tests::{
    ServerProcess, TestServer, error_of, eventually, free_address, in_time, output_of,
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{guess, stand_in, use_up_guesses};

#[tokio::test]
async fn the_port_variable_counts_unless_listen_is_given() {
    let (dir, address) = (tempfile::tempdir().unwrap(), free_address());
    let with_port = |port: &str| {
        let mut command = ServerProcess::command(dir.path());
        command.env("PHOTOFINISH_LISTEN", "").env("PORT", port);
        command
    };
    let port = address.port().to_string();
    let server = ServerProcess::spawn(&mut with_port(&port)).await;
    assert_eq!(server.address, address);
    output_of(with_port(&port).arg("health")).await;
    server.stop().await;

    let server = ServerProcess::spawn(with_port(&port).args(["--listen", "127.0.0.1:0"])).await;
    assert_ne!(server.address, address);
    assert!(error_of(&mut with_port("http")).await.contains("PORT"));
}

#[tokio::test]
async fn on_fly_the_link_is_printed_and_visitors_are_told_apart() {
    let dir = tempfile::tempdir().unwrap();
    let mut command = ServerProcess::command(dir.path());
    let server = ServerProcess::spawn(command.env("FLY_APP_NAME", "games")).await;
    assert_eq!(server.link(1).await, "https://games.fly.dev");
    let from = |visitor| [("fly-client-ip", visitor), ("x-forwarded-for", "203.0.113.80")];
    use_up_guesses(&server, &from("203.0.113.1")).await;
    assert_eq!(guess(&server, &from("203.0.113.2")).await, 404);
}

#[tokio::test]
async fn elsewhere_no_header_is_believed_and_the_log_names_the_flag() {
    let dir = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(dir.path(), &[]).await;
    let from = |visitor| [("fly-client-ip", visitor), ("x-forwarded-for", visitor)];
    use_up_guesses(&server, &from("203.0.113.1")).await;
    assert_eq!(guess(&server, &from("203.0.113.2")).await, 429);
    server.logs("--trusted-proxy").await;
}

#[tokio::test]
async fn a_connection_may_idle_for_two_minutes_and_its_last_answer_says_that_it_closes() {
    let server = TestServer::start();
    let mut connection = TcpStream::connect(server.address).await.unwrap();
    let mut ask = async || {
        connection.write_all(b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n").await.unwrap();
        let mut answer = [0; 1024];
        let length = in_time("an answer", connection.read(&mut answer)).await.unwrap();
        String::from_utf8_lossy(&answer[..length]).into_owned()
    };
    assert!(!ask().await.contains("connection: close"));
    tokio::time::pause();
    tokio::time::sleep(std::time::Duration::from_secs(125)).await;
    tokio::time::resume();
    let last = ask().await;
    assert!(last.starts_with("HTTP/1.1 200") && last.contains("connection: close"), "{last}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn open_shows_the_hosts_page_on_this_machine() {
    let dir = tempfile::tempdir().unwrap();
    let path = stand_in(dir.path(), "xdg-open", r#"printf %s "$1" > opened"#);
    let mut command = ServerProcess::command(dir.path());
    command.env("PATH", path).args(["--open", "--public-url", "https://games.test"]);
    let server = ServerProcess::spawn(&mut command).await;
    let opened = || std::fs::read_to_string(dir.path().join("opened")).unwrap_or_default();
    eventually("a browser", async || opened() == server.url()).await;
}
