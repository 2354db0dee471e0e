//! A real PostgreSQL, PgBouncer and nginx, each in a directory of its own on a free port.

use std::{
    net::{SocketAddr, TcpListener},
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::{Path, PathBuf},
    process::Stdio,
    sync::{
        LazyLock,
        atomic::{AtomicU16, Ordering},
    },
};

use tempfile::TempDir;
use tokio::{
    net::TcpStream,
    process::{Child, Command},
};

use crate::{ServerProcess, eventually, in_time, output_of, process::signal, program};

pub const PASSWORD: &str = "hush-hush";
/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

/// For a program that cannot be given port 0. The port is below those that the system hands out,
/// so no connection takes it meanwhile, and each process starts from a random one.
pub fn free_address() -> SocketAddr {
    static NEXT: LazyLock<AtomicU16> = LazyLock::new(|| rand::random_range(10_000..19_000).into());
    let next = || SocketAddr::from(([127, 0, 0, 1], NEXT.fetch_add(1, Ordering::Relaxed)));
    std::iter::repeat_with(next).take(1000).find(|it| TcpListener::bind(it).is_ok()).unwrap()
}

pub struct TestPostgres {
    pub address: SocketAddr,
    server: Option<Child>,
    /// If there is one, [`Self::url`] leads through it.
    pooler: Option<(SocketAddr, Child)>,
    programs: PathBuf,
    dir: TempDir,
}

impl TestPostgres {
    /// `None`, loudly, if PostgreSQL is not installed.
    pub async fn start() -> Option<Self> {
        Self::start_with(&[]).await
    }

    /// `files` go into its data directory, by name and content.
    pub async fn start_with(files: &[(&str, &str)]) -> Option<Self> {
        let programs = program("initdb", "postgresql")?.canonicalize().unwrap().parent()?.into();
        let dir = tempfile::tempdir().unwrap();
        let mut postgres =
            Self { address: free_address(), server: None, pooler: None, programs, dir };
        std::os::unix::fs::chown(postgres.dir.path(), postgres.user(), None).unwrap();
        postgres.write("password", PASSWORD);
        let mut initdb = postgres.command("initdb");
        initdb.args(["-D", "data", "-U", "games", "--pwfile=password", "--auth=scram-sha-256"]);
        let made = initdb.args(["--no-sync", "--no-locale", "-E", "UTF8"]).output().await.unwrap();
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        files.iter().for_each(|(name, content)| postgres.write(&format!("data/{name}"), content));
        postgres.resume().await;
        Some(postgres)
    }

    /// Behind PgBouncer in transaction mode, with so few sessions that every client shares them.
    pub async fn behind_a_pooler() -> Option<Self> {
        let (pgbouncer, mut postgres) = (program("pgbouncer", "pgbouncer")?, Self::start().await?);
        let address = free_address();
        let config = format!(
            "[databases]\npostgres = host=127.0.0.1 port={}\n\
             [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {}\nunix_socket_dir =\n\
             auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n\
             default_pool_size = 3\nserver_round_robin = 1\n\
             server_reset_query = DISCARD ALL\nserver_reset_query_always = 1\n",
            postgres.address.port(),
            address.port()
        );
        postgres.write("pooler.ini", &config);
        postgres.write("users", &format!("\"games\" \"{PASSWORD}\"\n"));
        let mut pooler = postgres.command(pgbouncer.to_str()?);
        let pooler = pooler.args(["-q", "pooler.ini"]).kill_on_drop(true).spawn().unwrap();
        eventually("PgBouncer", async || TcpStream::connect(address).await.is_ok()).await;
        postgres.pooler = Some((address, pooler));
        Some(postgres)
    }

    pub fn url(&self) -> String {
        let address = self.pooler.as_ref().map_or(self.address, |(address, _)| *address);
        format!("postgres://games:{PASSWORD}@{address}/postgres")
    }

    /// Of the process that starts all its others.
    pub fn id(&self) -> u32 {
        self.server.as_ref().and_then(Child::id).unwrap()
    }

    /// A server that stores its games here.
    pub async fn node(&self, flags: &[&str]) -> ServerProcess {
        let unused = self.dir.path().join("no-data-dir");
        ServerProcess::start(&unused, &[&["--database-url", &self.url()], flags].concat()).await
    }

    /// The rows of the answer, one to a line.
    pub async fn sql(&self, sql: &str) -> String {
        let output = self.command("psql").args([&self.url(), "-XAtc", sql]).output().await.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Runs a file of SQL, such as a dump.
    pub async fn load(&self, file: &Path) {
        let mut psql = self.command("psql");
        psql.args([&self.url(), "-Xq", "-v", "ON_ERROR_STOP=1"]);
        output_of(psql.stdin(std::fs::File::open(file).unwrap())).await;
    }

    /// With no checkpoint and no word to its clients, as in a crash.
    pub async fn crash(&mut self) {
        let mut server = self.server.take().unwrap();
        signal(server.id().unwrap(), "QUIT");
        in_time("PostgreSQL to stop", server.wait()).await.unwrap();
    }

    pub async fn resume(&mut self) {
        let port = self.address.port().to_string();
        let mut server = self.command("postgres");
        server.args(["-D", "data", "-h", "127.0.0.1", "-p", &port, "-k", ""]).stderr(Stdio::null());
        self.server = Some(server.spawn().unwrap());
        let mut ready = self.command("pg_isready");
        ready.args(["-q", "-h", "127.0.0.1", "-p", &port, "-U", "games"]);
        eventually("PostgreSQL", async || ready.status().await.unwrap().success()).await;
    }

    fn user(&self) -> Option<u32> {
        [0, NOBODY].contains(&self.dir.path().metadata().unwrap().uid()).then_some(NOBODY)
    }

    fn write(&self, name: &str, content: &str) {
        let path = self.dir.path().join(name);
        std::fs::write(&path, content).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        std::os::unix::fs::chown(path, self.user(), None).unwrap();
    }

    fn command(&self, name: &str) -> Command {
        let mut command = Command::new(self.programs.join(name));
        command.current_dir(&self.dir).env("HOME", self.dir.path());
        self.user().into_iter().for_each(|user| _ = command.uid(user).gid(user));
        command
    }
}

impl Drop for TestPostgres {
    fn drop(&mut self) {
        // SIGKILL would leave its shared memory behind.
        self.server.iter().filter_map(Child::id).for_each(|id| signal(id, "QUIT"));
    }
}

/// It is killed when dropped.
pub struct Nginx {
    pub address: SocketAddr,
    _server: Child,
    _dir: TempDir,
}

impl Nginx {
    /// `None`, loudly, if nginx is not installed.
    pub async fn in_front_of(upstream: SocketAddr) -> Option<Self> {
        Self::with_directives(upstream, "").await
    }

    pub async fn with_directives(upstream: SocketAddr, directives: &str) -> Option<Self> {
        let (address, dir) = (free_address(), tempfile::tempdir().unwrap());
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
        let temporary = temporary.map(|kind| format!("{kind}_temp_path {kind};")).concat();
        let config = format!(
            "daemon off; master_process off; pid pid; events {{ worker_connections 1000; }}
             http {{ access_log off; {temporary} server {{ listen {address}; location / {{
                 proxy_pass http://{upstream};
                 proxy_http_version 1.1;
                 proxy_set_header Upgrade $http_upgrade;
                 proxy_set_header Connection upgrade;
                 {directives}
             }} }} }}"
        );
        std::fs::write(dir.path().join("nginx.conf"), config).unwrap();
        let mut nginx = Command::new(program("nginx", "nginx")?);
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(dir.path());
        let server = nginx.kill_on_drop(true).spawn().unwrap();
        eventually("nginx", async || TcpStream::connect(address).await.is_ok()).await;
        Some(Self { address, _server: server, _dir: dir })
    }
}
