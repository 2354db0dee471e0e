//! The command line: serving, and the operator's commands.

mod arguments;
mod banner;
mod challenges;
mod data;
#[cfg(target_os = "linux")]
mod data_owner;
mod health;
mod rooms;
mod serve;
mod signals;
mod status;
mod variables;

use std::{error::Error, io, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, error::ErrorKind, parser::ValueSource};
use photofinish_protocol::{RoomCode, challenge::ChallengeId};
use tokio::runtime::{Builder, Runtime};

use crate::{
    Config, env_values, listen, logging,
    store::{Admin, PostgresAdmin, SqliteAdmin},
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Serves Face Up and Dr. Shark to browsers and terminals
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(flatten)]
    config: Config,
    /// Started as root, become the owner of --data-dir. If that is root, give it to this user first
    #[cfg(target_os = "linux")]
    #[arg(long, env = "PHOTOFINISH_DATA_OWNER", value_name = "UID", global = true)]
    #[arg(value_parser = data_owner::parse, help_heading = None)]
    data_owner: Option<u32>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show the rooms in use, whether a game is running, and what is stored
    Status {
        /// List every stored room
        #[arg(long)]
        all: bool,
    },
    /// Print a link that works once, and makes whoever opens it the room's host and founder
    HostLink { code: RoomCode },
    /// Delete a room, its games and its replays
    DeleteRoom {
        code: RoomCode,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Forget one person of a room, and take their name out of its history and replays
    Forget {
        code: RoomCode,
        #[arg(required = true)]
        name: Vec<String>,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Take a name off a challenge's board. Its maker's name deletes the challenge
    RemoveLine {
        /// The challenge's link
        link: ChallengeId,
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Copy the games in --data-dir to a new file. The server may be running
    Backup { file: PathBuf },
    /// Check a backup, set the data in --data-dir aside, and put the backup in its place
    Restore {
        /// The backup, or - to read it from the standard input
        file: PathBuf,
    },
    /// Copy the games in --data-dir into the database at --database-url
    CopyToPostgres,
    /// Exit 0 if the server at --listen can serve games
    Health,
}

pub fn main() -> ExitCode {
    let cli = match parse() {
        Ok(cli) => cli,
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => {
            eprintln!("{}", in_one_line(&error));
            return ExitCode::from(2);
        }
    };
    let done = runtime().map_err(Into::into).and_then(|runtime| {
        let done = runtime.block_on(run(cli));
        if done.is_err() {
            // An interrupted backup's thread is still copying.
            runtime.shutdown_background();
        }
        done
    });
    if let Err(error) = &done {
        eprintln!("error: {error}.");
    }
    if done.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

async fn run(cli: Cli) -> Result {
    let Cli { config, command, .. } = cli;
    logging::start(config.log_format);
    if !matches!(command, Some(Command::Health)) {
        #[cfg(target_os = "linux")]
        if let Some(user) = cli.data_owner {
            data_owner::switch_to(&config.data_dir, user)?;
        }
        variables::check(&Cli::command())?;
    }
    match command {
        None => serve::run(config).await,
        Some(Command::Status { all }) => status::print(&config, all).await,
        Some(Command::HostLink { code }) => rooms::host_link(&config, code).await,
        Some(Command::DeleteRoom { code, yes }) => rooms::delete(&config, code, yes).await,
        Some(Command::Forget { code, name, yes }) => {
            rooms::forget(&config, code, &name.join(" "), yes).await
        }
        Some(Command::RemoveLine { link, name }) => {
            challenges::remove_line(&config, link, &name.join(" ")).await
        }
        Some(Command::Backup { file }) if file.as_os_str() == "-" => {
            Err("a backup is written to a file, not to the standard output. Give its name".into())
        }
        Some(Command::Backup { file }) => data::backup(&config, &file).await,
        Some(Command::Restore { file }) => data::restore(&config, &file),
        Some(Command::CopyToPostgres) => data::copy_to_postgres(&config).await,
        Some(Command::Health) => health::check(config.listen),
    }
}

async fn open_admin(config: &Config) -> Result<Box<dyn Admin>> {
    Ok(match &config.database_url {
        Some(url) => Box::new(PostgresAdmin::connect(url.reveal()).await?),
        None => Box::new(SqliteAdmin::open(&config.data_dir)?),
    })
}

/// Follows "in". It never gives the database's URL, which may hold a password.
fn store_description(config: &Config) -> String {
    match config.database_url {
        Some(_) => "PostgreSQL".into(),
        None => config.data_dir.display().to_string(),
    }
}

fn parse() -> std::result::Result<Cli, clap::Error> {
    let matches = arguments::parse(Cli::command())?;
    let mut cli = Cli::from_arg_matches(&matches)?;
    // Hosting platforms give the port in this variable.
    if let Some(port) = env_values::get("PORT")
        && matches.value_source("listen") == Some(ValueSource::DefaultValue)
    {
        let message = format!("the variable PORT is {port:?}, which is not a port's number");
        let invalid = |_| clap::Error::raw(ErrorKind::InvalidValue, message);
        cli.config.listen = listen::parse_for_both_families(&port).map_err(invalid)?;
    }
    Ok(cli)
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
