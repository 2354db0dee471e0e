use std::{
    error::Error,
    io::{IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use clap::Parser;
use photofinish_server::{Addresses, Config, Server, store};
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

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
    /// Copy the stored games to a new file. The server may be running
    Backup { file: PathBuf },
}

fn main() -> ExitCode {
    let Cli { config, chore } = Cli::parse();
    let done = match chore {
        Some(Chore::Backup { file }) => store::backup(&config.data_dir, &file).map_err(Into::into),
        None => serve(config),
    };
    done.map_or_else(
        |error| {
            eprintln!("error: {error}.");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

#[tokio::main]
async fn serve(config: Config) -> Result<(), Box<dyn Error>> {
    tracing_subscriber::fmt()
        .with_env_filter(
            EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy(),
        )
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
        .with_target(false)
        .log_internal_errors(false)
        .init();
    photofinish_server::raise_descriptor_limit();
    let asked_to_stop = signals()?;
    let data_dir = config.data_dir.clone();
    let server = Server::start(config, Arc::new(store::Sqlite::open(&data_dir)?))?;
    let welcome =
        format!("{}\nGames are stored in {}", banner(server.addresses()), data_dir.display());
    let _ = writeln!(std::io::stdout(), "{welcome}");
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

#[cfg(unix)]
fn signals() -> std::io::Result<impl Future<Output = ()>> {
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
fn signals() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
