//! The command line.

use std::{
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use clap::{
    ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand,
    error::{ContextKind, ContextValue, ErrorKind},
    parser::ValueSource,
};
use photofinish_protocol::{BotLevel, GameKind, Name};

use crate::{
    bot,
    client::{Invitation, ReplayLink},
    create_key::{CreateKey, LOCAL_SERVER},
    failure::Failure,
    lookup,
    memory::Memory,
    redact::without_secrets,
    text::{Lang, isolated, printable},
    tui::{self, Errand, Purpose, game_info},
    variables,
};

const SERVER_VARIABLE: &str = "PHOTOFINISH_SERVER";

/// Play Photofinish in a terminal. With no command, it asks for what it needs.
#[derive(Debug, Parser)]
#[command(name = "photofinish", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// host, host:port or a URL; a link names its own [default: the last one used, else
    /// localhost:8080]
    #[arg(long, global = true, env = SERVER_VARIABLE, value_name = "URL")]
    #[arg(hide_env_values = true)]
    server: Option<String>,
    /// What the others will call you [default: the last one used; for a bot, Bot]
    #[arg(long, global = true, env = "PHOTOFINISH_NAME")]
    name: Option<String>,
    /// en or fr [default: from the locale]
    #[arg(long, global = true, env = "PHOTOFINISH_LANG", value_parser = lang)]
    lang: Option<Lang>,
    /// For a server that asks for a key to create a room. Give it with --server the first time
    #[arg(long, global = true, env = "PHOTOFINISH_CREATE_KEY", value_name = "KEY")]
    #[arg(hide_env_values = true)]
    create_key: Option<String>,
    /// The server that was named with `create_key`.
    #[arg(skip)]
    server_of_key: Option<String>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Create a room and host it
    Create {
        #[arg(help = format!("{}; it can be changed in the lobby", game_names()))]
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
        let matches = Self::command().try_get_matches_from(&words).or_else(|error| {
            if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
                && let Some(command) = implied_by(word)
                && let Some(at) = words.iter().rposition(|typed| typed == word.as_str())
            {
                words.insert(at, command.into());
            }
            Self::command().try_get_matches_from(&words)
        });
        let cli = matches.and_then(|matches| Self::of_matches(&matches));
        cli.unwrap_or_else(|error| hide_secrets(error, &words).exit())
    }

    fn of_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let cli = Self::from_arg_matches(matches)?;
        // A key in the environment is for the server in the environment, whatever `--server` says.
        let is_variable = matches.value_source("create_key") == Some(ValueSource::EnvVariable);
        let beside_it = given(std::env::var(SERVER_VARIABLE).ok()).filter(|_| is_variable);
        Ok(Self { server_of_key: beside_it.or_else(|| given(cli.server.clone())), ..cli })
    }

    pub fn run(self) -> ExitCode {
        let lang = self.lang.unwrap_or_else(Lang::of_locale);
        let unknown = variables::unknown(&Self::command());
        let warning = (!unknown.is_empty()).then(|| lang.unknown_variables(unknown.join(", ")));
        warning.iter().for_each(|warning| complain(warning));
        // Drawing blocks this thread alone; the socket runs on the runtime's own.
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let outcome = runtime.map_err(Failure::Io).and_then(|runtime| {
            let outcome = runtime.block_on(self.obey(warning, lang));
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
        complain(&complaint);
        ExitCode::FAILURE
    }

    /// A screen repeats `warning`, since it covers what was printed.
    async fn obey(self, warning: Option<String>, lang: Lang) -> Result<(), Failure> {
        let memory = Memory::of_this_user();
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
            Some(Command::Replay { replay }) => {
                return tui::replay(&replay, &server, &memory, lang).await;
            }
            Some(Command::Create { .. }) => (Some(Purpose::Create), String::new()),
            Some(Command::Join { room }) => (Some(Purpose::Join), room.join(" ")),
            Some(Command::Watch { room }) => (Some(Purpose::Watch), room.join(" ")),
            Some(Command::Bot { room, level }) => {
                return run_bot(&server, &room.join(" "), name, level, &memory, lang).await;
            }
        };
        let create_key = given(self.create_key).map(|key| CreateKey::new(key, self.server_of_key));
        let errand = Errand { purpose, game, server, room, name, create_key };
        let farewell = match is_solo {
            true => tui::solo(errand, &memory, lang).await?,
            false => tui::run(errand, warning, &memory, lang).await?,
        };
        farewell.iter().for_each(|line| say(line));
        Ok(())
    }
}

/// clap quotes the words that it rejects. One that belongs nowhere may be a key whose flag was
/// left out, or the rest of a key with a space in it.
fn hide_secrets(mut error: clap::Error, words: &[OsString]) -> clap::Error {
    let has_key = words.iter().any(|word| word.to_string_lossy().starts_with("--create-key"));
    let is_misspelt = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand]
        .iter()
        .any(|&kind| error.get(kind).is_some());
    let (kind, is_stray) = match error.kind() {
        ErrorKind::UnknownArgument => (ContextKind::InvalidArg, true),
        ErrorKind::InvalidSubcommand => (ContextKind::InvalidSubcommand, has_key),
        _ => (ContextKind::InvalidValue, false),
    };
    let Some(ContextValue::String(word)) = error.get(kind) else { return error };
    let is_flag = word.starts_with('-') && !has_key;
    let shown =
        if is_stray && !is_flag && !is_misspelt { "…".into() } else { without_secrets(word) };
    if shown != *word {
        // Its tips quote the word again.
        error.remove(ContextKind::Suggested);
        error.insert(kind, ContextValue::String(shown));
    }
    error
}

fn implied_by(word: &str) -> Option<&'static str> {
    if word.parse::<ReplayLink>().is_ok() {
        return Some("replay");
    }
    let Invitation { code, server, .. } = word.parse().ok()?;
    // No code has a vowel, so `crate` is a misspelt command.
    (server.is_some() || !code.to_string().contains(['A', 'E', 'I', 'O', 'U'])).then_some("join")
}

async fn run_bot(
    server: &str,
    room: &str,
    name: Option<Name>,
    level: BotLevel,
    memory: &Memory,
    lang: Lang,
) -> Result<(), Failure> {
    let Invitation { code, server: linked, .. } = room.parse()?;
    let server = lookup::server(linked, server, memory).await?;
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

fn complain(line: &str) {
    let _ = writeln!(io::stderr(), "photofinish: {}", printable(line));
}

// A variable that is set but empty counts as unset.

fn given(flag: Option<String>) -> Option<String> {
    flag.filter(|value| !value.is_empty())
}

fn lang(typed: &str) -> Result<Lang, &'static str> {
    if typed.is_empty() { Ok(Lang::of_locale()) } else { typed.parse() }
}

fn game(typed: &str) -> Result<GameKind, String> {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let is_meant = |&game: &_| game_info(game).names.iter().any(|it| letters(it) == letters(typed));
    let found = GameKind::ALL.into_iter().find(|game| typed.is_empty() || is_meant(game));
    found.ok_or_else(|| format!("choose {}", game_names()))
}

fn game_names() -> String {
    GameKind::ALL.map(|game| game_info(game).names[0]).join(" or ")
}

fn level(typed: &str) -> Result<BotLevel, &'static str> {
    match &*typed.trim().to_lowercase() {
        "easy" => Ok(BotLevel::Easy),
        "normal" | "" => Ok(BotLevel::Normal),
        "hard" => Ok(BotLevel::Hard),
        _ => Err("choose easy, normal or hard"),
    }
}
