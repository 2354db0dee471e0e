//! The command line.

use std::{
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use clap::{
    Parser, Subcommand,
    error::{ContextKind, ContextValue},
};
use photofinish_protocol::{BotLevel, GameKind, Name};

use crate::{
    bot,
    client::{Invitation, ReplayLink, Server},
    failure::Failure,
    memory::Memory,
    text::{Lang, isolated, printable},
    tui::{self, Errand, Purpose},
};

const LOCAL_SERVER: &str = "http://localhost:8080";

/// Play Photofinish in a terminal. With no command, it asks for what it needs.
#[derive(Debug, Parser)]
#[command(name = "photofinish", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// host, host:port or a URL; a link names its own [default: the last one used, else
    /// localhost:8080]
    #[arg(long, global = true, env = "PHOTOFINISH_SERVER", value_name = "URL")]
    server: Option<String>,
    /// What the others will call you [default: the last one used; for a bot, Bot]
    #[arg(long, global = true, env = "PHOTOFINISH_NAME")]
    name: Option<String>,
    /// en or fr [default: from the locale]
    #[arg(long, global = true, env = "PHOTOFINISH_LANG", value_parser = lang)]
    lang: Option<Lang>,
    /// For a server that asks for a key to create a room
    #[arg(long, global = true, env = "PHOTOFINISH_CREATE_KEY", value_name = "KEY")]
    #[arg(hide_env_values = true)]
    create_key: Option<String>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Create a room and host it
    Create {
        /// face-up or dr-shark; it can be changed in the lobby
        #[arg(long, env = "PHOTOFINISH_GAME", default_value = "face-up", value_parser = game)]
        game: GameKind,
    },
    /// Take a seat in a room, or return to yours
    Join {
        /// The room's five letters, or its link [default: asks]
        #[arg(value_name = "CODE-OR-LINK")]
        room: Vec<String>,
    },
    /// Watch a room
    Watch {
        /// The room's five letters, or its link [default: asks]
        #[arg(value_name = "CODE-OR-LINK")]
        room: Vec<String>,
    },
    /// Play Face Up alone, against the clock
    Solo,
    /// Play a finished game back
    Replay {
        /// The link under the game's results, or the id at its end
        #[arg(value_name = "LINK-OR-ID")]
        replay: String,
    },
    /// Take a new seat, play one game unattended, and exit
    Bot {
        /// The room's five letters, or its link
        #[arg(value_name = "CODE-OR-LINK", required = true)]
        room: Vec<String>,
        /// easy, normal or hard
        #[arg(long, env = "PHOTOFINISH_LEVEL", default_value = "normal", value_parser = level)]
        level: BotLevel,
    },
}

impl Cli {
    /// Reads the program's arguments. A code or a link in place of a command means `join`, or
    /// `replay` if it is a replay's.
    pub fn of_arguments() -> Self {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        Self::try_parse_from(&words).unwrap_or_else(|error| {
            if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
                && let Some(command) = implied_by(word)
                && let Some(at) = words.iter().rposition(|typed| typed == word.as_str())
            {
                words.insert(at, command.into());
            }
            Self::parse_from(words)
        })
    }

    pub fn run(self) -> ExitCode {
        let lang = self.lang.unwrap_or_else(Lang::of_locale);
        // Drawing blocks this thread alone; the socket runs on the runtime's own.
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let outcome = runtime.map_err(Failure::Io).and_then(|runtime| {
            let outcome = runtime.block_on(self.obey(lang));
            // A name lookup cannot be cancelled, and is not worth waiting for.
            runtime.shutdown_background();
            outcome
        });
        let complaint = match outcome {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Failure::Stopped(signal)) => return ExitCode::from(128 + signal),
            Err(Failure::NoTerminal) => lang.no_terminal(),
            Err(Failure::Io(error)) => lang.terminal_failed(error),
            Err(Failure::BadName(error)) => lang.name_error(error),
            Err(Failure::Ended(end)) => lang.end(&end),
        };
        let _ = writeln!(io::stderr(), "photofinish: {}", printable(&complaint));
        ExitCode::FAILURE
    }

    async fn obey(self, lang: Lang) -> Result<(), Failure> {
        let memory = Memory::of_this_user();
        let given = |flag: Option<String>| flag.filter(|value| !value.is_empty());
        let name = given(self.name).map(|name| Name::new(&name));
        let name = name.transpose().map_err(Failure::BadName)?;
        let server = given(self.server).or_else(|| memory.server());
        let server = server.unwrap_or_else(|| LOCAL_SERVER.into());
        let game = match self.command {
            Some(Command::Create { game }) => game,
            _ => GameKind::FaceUp,
        };
        let is_solo = matches!(self.command, Some(Command::Solo));
        // A code read aloud is often typed as two words.
        let (purpose, room) = match self.command {
            None | Some(Command::Solo) => (None, String::new()),
            Some(Command::Replay { replay }) => return tui::replay(&replay, &server, lang).await,
            Some(Command::Create { .. }) => (Some(Purpose::Create), String::new()),
            Some(Command::Join { room }) => (Some(Purpose::Join), room.join(" ")),
            Some(Command::Watch { room }) => (Some(Purpose::Watch), room.join(" ")),
            Some(Command::Bot { room, level }) => {
                return run_bot(&server, &room.join(" "), name, level, lang).await;
            }
        };
        let errand =
            Errand { purpose, game, server, room, name, create_key: given(self.create_key) };
        let farewell = match is_solo {
            true => tui::solo(errand, &memory, lang).await?,
            false => tui::run(errand, &memory, lang).await?,
        };
        farewell.iter().for_each(|line| say(line));
        Ok(())
    }
}

fn implied_by(word: &str) -> Option<&'static str> {
    if word.parse::<ReplayLink>().is_ok() {
        return Some("replay");
    }
    let Invitation { code, server } = word.parse().ok()?;
    // No code has a vowel, so `crate` is a misspelt command.
    (server.is_some() || !code.to_string().contains(['A', 'E', 'I', 'O', 'U'])).then_some("join")
}

async fn run_bot(
    server: &str,
    room: &str,
    name: Option<Name>,
    level: BotLevel,
    lang: Lang,
) -> Result<(), Failure> {
    let Invitation { code, server: linked } = room.parse()?;
    let server = Server::find_linked(linked, server).await?;
    let seated = bot::sit(&server, code, name).await?;
    say(&lang.bot_seated(isolated(&seated.name), code));
    let room = seated.play(level).await?;
    say(&lang.winners(&room.view.room));
    Ok(())
}

/// Unlike `println!`, carries on when nobody reads.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

// A variable that is set but empty counts as unset, here as for the flags that take any text.

fn lang(typed: &str) -> Result<Lang, &'static str> {
    if typed.is_empty() { Ok(Lang::of_locale()) } else { typed.parse() }
}

fn game(typed: &str) -> Result<GameKind, &'static str> {
    match &*typed.to_lowercase().replace(|c: char| !c.is_alphabetic(), "") {
        _ if typed.is_empty() => Ok(GameKind::FaceUp),
        "faceup" => Ok(GameKind::FaceUp),
        "drshark" | "shark" => Ok(GameKind::DrShark),
        _ => Err("choose face-up or dr-shark"),
    }
}

fn level(typed: &str) -> Result<BotLevel, &'static str> {
    match &*typed.trim().to_lowercase() {
        "easy" => Ok(BotLevel::Easy),
        "normal" | "" => Ok(BotLevel::Normal),
        "hard" => Ok(BotLevel::Hard),
        _ => Err("choose easy, normal or hard"),
    }
}
