use std::{
    error::Error,
    io::{self, Read, Write},
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
    time::Duration,
};

use clap::{CommandFactory, FromArgMatches, Parser, error::ErrorKind};
use photofinish_server::{
    Addresses, Config, Server,
    store::{self, Postgres, Sqlite, Store},
    telemetry,
};
use tokio::runtime::{Builder, Runtime};

type Done = Result<(), Box<dyn Error>>;

/// Serves Face Up and Dr. Shark to browsers and terminals
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(flatten)]
    config: Config,
    #[command(subcommand)]
    chore: Option<Chore>,
}

#[derive(clap::Subcommand)]
enum Chore {
    /// Copy the games in --data-dir to a new file. The server may be running
    Backup { file: PathBuf },
    /// Copy the games in --data-dir into the database at --database-url
    CopyToPostgres,
    /// Exit 0 if the server at --listen can serve games
    Health,
}

fn main() -> ExitCode {
    let Cli { config, chore } = match parse() {
        Ok(cli) => cli,
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => {
            eprintln!("{}", in_one_line(&error));
            return ExitCode::from(2);
        }
    };
    let done = match chore {
        Some(Chore::Backup { .. }) if config.database_url.is_some() => {
            Err("these games are in PostgreSQL. Back them up with pg_dump".into())
        }
        Some(Chore::Backup { file }) => store::backup(&config.data_dir, &file).map_err(Into::into),
        Some(Chore::CopyToPostgres) => copy_to_postgres(config),
        Some(Chore::Health) => health(config.listen),
        None => runtime().map_err(Into::into).and_then(|runtime| runtime.block_on(serve(config))),
    };
    if let Err(error) = &done {
        eprintln!("error: {error}.");
    }
    if done.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A variable that is empty, as compose files leave them, counts as unset.
fn parse() -> Result<Cli, clap::Error> {
    let command = Cli::command().mut_args(|flag| {
        let is_empty = flag.get_env().and_then(std::env::var_os).is_some_and(|it| it.is_empty());
        if is_empty { flag.env(None) } else { flag }
    });
    Cli::from_arg_matches(&command.try_get_matches()?)
}

/// clap repeats what was typed, which may be half a key, or a URL with its password.
fn in_one_line(error: &clap::Error) -> String {
    if error.kind() == ErrorKind::InvalidSubcommand {
        return "error: one word is neither a flag, its value, nor a command. See --help.".into();
    }
    let text = error.to_string();
    let lines = text
        .lines()
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let words = lines.flat_map(str::split_whitespace);
    let words = words
        .map(|word| if word.contains('@') || word.contains("password=") { "'…'" } else { word });
    format!("{}. See --help.", Vec::from_iter(words).join(" ").replace(" tip:", ";"))
}

/// With one core there is no work to share out, and the simpler scheduler is cheaper.
fn runtime() -> io::Result<Runtime> {
    let has_one_core = std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1);
    if has_one_core { Builder::new_current_thread() } else { Builder::new_multi_thread() }
        .enable_all()
        .build()
}

async fn serve(config: Config) -> Done {
    telemetry::start_logging(config.log_format);
    photofinish_server::raise_descriptor_limit();
    let mut asked_to_stop = std::pin::pin!(signals()?);
    let (store, place): (Arc<dyn Store>, _) = match &config.database_url {
        Some(url) => tokio::select! {
            postgres = Postgres::connect(url.reveal()) => (Arc::new(postgres?), "PostgreSQL".into()),
            () = &mut asked_to_stop => return Ok(()),
        },
        None => (Arc::new(Sqlite::open(&config.data_dir)?), config.data_dir.display().to_string()),
    };
    let metrics = config.metrics_listen.map(telemetry::serve_metrics).transpose()?;
    let server = Server::start(config, store)?;
    let _ = writeln!(io::stdout(), "{}\nGames are stored in {place}", banner(server.addresses()));
    if let Some(address) = metrics {
        tracing::info!("metrics are at http://{address}/metrics");
    }
    asked_to_stop.await;
    server.stop().await;
    Ok(())
}

fn banner(Addresses { public, local, lan, contained }: Addresses) -> String {
    let lines = (local.into_iter().map(|url| ("on this machine", url)))
        .chain(lan.into_iter().map(|url| ("on this network", url)))
        .chain(contained.into_iter().map(|url| ("inside this container's network", url)))
        .chain(public.map(|url| ("from anywhere", url)));
    let lines: String = lines.map(|(from, url)| format!("  {url:<30}  {from}\n")).collect();
    format!(
        "Photofinish is ready. Open it in a browser, or give it to `photofinish --server`.\n\n{lines}"
    )
}

#[tokio::main]
async fn copy_to_postgres(config: Config) -> Done {
    let url = config.database_url.ok_or("say where to copy the games, with --database-url")?;
    let copied = store::copy_to_postgres(&config.data_dir, url.reveal()).await?;
    println!("Copied {} rooms and {} games.", copied.rooms, copied.games);
    if !copied.skipped.is_empty() {
        println!("Left out, since the database has their codes: {}.", copied.skipped.join(", "));
    }
    Ok(())
}

/// For an image that has no curl.
fn health(mut address: SocketAddr) -> Done {
    const PATIENCE: Duration = Duration::from_secs(3);
    if address.ip().is_unspecified() {
        let own =
            if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        address.set_ip(own);
    }
    let ask = || -> io::Result<[u8; 12]> {
        let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
        let mut status = [0; 12];
        stream.read_exact(&mut status).map(|()| status)
    };
    match ask() {
        Ok(status) if status.ends_with(b" 200") => Ok(()),
        Ok(_) => Err("the server cannot serve games. See its log".into()),
        Err(cause) => Err(format!("no answer from {address}: {cause}").into()),
    }
}

#[cfg(unix)]
fn signals() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // A handler turns a file-size limit from a fatal signal into a failed write. It outlives this.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let (mut term, mut int) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = term.recv() => {}
            _ = int.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn signals() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
