//! A server as its clients meet it, and one that runs inside the test.

use std::{net::SocketAddr, ops::Deref, path::Path, sync::Arc, time::Duration};

use clap::Parser;
use photofinish_server::{
    Config, Server,
    store::{Admin, Postgres, PostgresAdmin, Sqlite, SqliteAdmin, Store},
};
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use crate::{Client, DOMAIN, PATIENCE, ServerProcess, TestPostgres, Trust};

#[derive(Clone)]
pub struct Site {
    pub address: SocketAddr,
    http: reqwest::Client,
    /// `None` for plain HTTP.
    pub trust: Option<Trust>,
}

/// It trusts no root, follows no redirect, and reuses no connection.
pub(crate) fn http_client() -> reqwest::ClientBuilder {
    let _ = crate::tls::provider().install_default();
    let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).timeout(PATIENCE);
    http.redirect(reqwest::redirect::Policy::none()).pool_max_idle_per_host(0)
}

impl Site {
    pub fn at(address: SocketAddr) -> Self {
        Self { address, http: http_client().build().unwrap(), trust: None }
    }

    /// Under the name [`DOMAIN`].
    pub fn over_https(address: SocketAddr, trust: Trust) -> Self {
        let http = trust.http_client().resolve(DOMAIN, address).build().unwrap();
        Self { address, http, trust: Some(trust) }
    }

    pub fn url(&self) -> String {
        match self.trust {
            Some(_) => format!("https://{DOMAIN}:{}", self.address.port()),
            None => format!("http://{}", self.address),
        }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url()))
    }

    /// The status, and the body if it is JSON.
    pub async fn answer(request: RequestBuilder) -> (u16, Value) {
        let response = request.send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap_or_default())
    }

    pub async fn get(&self, path: &str) -> (u16, Value) {
        Self::answer(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> (u16, Value) {
        Self::answer(self.request(Method::POST, path).json(&body)).await
    }

    /// Creates a room, and gives its code.
    pub async fn room(&self, game: &str, settings: Value) -> String {
        let (status, body) =
            self.post("/api/rooms", json!({"game": game, "settings": settings})).await;
        assert_eq!(status, 201, "{body}");
        body["code"].as_str().unwrap().into()
    }

    /// A socket that has not joined yet.
    pub async fn connect(&self, code: &str) -> Client {
        Client::open(self.address, self.trust.as_ref(), code, Duration::ZERO).await.unwrap()
    }

    /// A socket that has been welcomed. `how` holds the `join`'s `name`, `token` or `watch`.
    pub async fn enter(&self, code: &str, how: Value) -> Client {
        let mut client = self.connect(code).await;
        client.join(how);
        client.expect("welcome").await;
        client
    }

    pub async fn seat(&self, code: &str, name: &str) -> Client {
        self.enter(code, json!({"name": name})).await
    }
}

/// The server's library on a free port, with a data directory of its own.
pub struct TestServer {
    pub server: Server,
    pub store: Arc<dyn Store>,
    site: Site,
    dir: TempDir,
    /// `None` on SQLite.
    database_url: Option<String>,
}

impl TestServer {
    pub fn start() -> Self {
        Self::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Self {
        Self::with_store(flags, |sqlite| sqlite)
    }

    /// `wrap` may put something between the server and its store.
    pub fn with_store<S: Store>(flags: &[&str], wrap: impl FnOnce(Sqlite) -> S) -> Self {
        let dir = tempfile::tempdir().unwrap();
        Self::on(flags, Arc::new(wrap(Sqlite::open(dir.path()).unwrap())), dir)
    }

    pub async fn on_postgres(postgres: &TestPostgres) -> Self {
        let store = Arc::new(Postgres::connect(&postgres.url()).await.unwrap());
        let server = Self::on(&[], store, tempfile::tempdir().unwrap());
        Self { database_url: Some(postgres.url()), ..server }
    }

    fn on(flags: &[&str], store: Arc<dyn Store>, dir: TempDir) -> Self {
        let config = Config::parse_from([&["server", "--listen", "127.0.0.1:0"], flags].concat());
        let server = Server::start(config, store.clone()).unwrap();
        Self { site: Site::at(server.address()), server, store, dir, database_url: None }
    }

    pub fn data_dir(&self) -> &Path {
        self.dir.path()
    }

    /// The real program, with one of the operator's commands, on this server's data.
    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = ServerProcess::command(self.data_dir());
        command
            .args(words)
            .envs(self.database_url.iter().map(|it| ("PHOTOFINISH_DATABASE_URL", it)));
        command
    }

    pub async fn admin(&self) -> Box<dyn Admin> {
        match &self.database_url {
            Some(url) => Box::new(PostgresAdmin::connect(url).await.unwrap()),
            None => Box::new(SqliteAdmin::open(self.data_dir()).unwrap()),
        }
    }

    /// Changes the database behind the server's back, in its own dialect.
    pub async fn execute(&self, on_sqlite: &str, on_postgres: &str) {
        let Some(url) = &self.database_url else {
            let db = rusqlite::Connection::open(self.data_dir().join("photofinish.db")).unwrap();
            return db.execute_batch(on_sqlite).unwrap();
        };
        let (client, connection) =
            tokio_postgres::connect(url, tokio_postgres::NoTls).await.unwrap();
        tokio::spawn(connection);
        client
            .batch_execute(&format!("SET search_path = photofinish; {on_postgres}"))
            .await
            .unwrap();
    }
}

impl Deref for TestServer {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}
