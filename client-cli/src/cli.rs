//! Parses the command line and runs the command.

use std::{
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use clap::{
    ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand,
    builder::StringValueParser,
    error::{ContextKind, ContextValue, ErrorKind},
    parser::ValueSource,
};
use photofinish_protocol::{BotLevel, GameKind, Name};

use crate::{
    bot,
    client::{ChallengeLink, ReplayLink, RoomLink, ServerAddress},
    create_key::{CreateKey, LOCAL_SERVER},
    env_vars::{self, CleanVariable},
    exit_error::ExitError,
    printable::printable,
    redact::without_secrets,
    server_lookup::find_server,
    solo_variant::Variant,
    storage::Storage,
    text::{Lang, display_name},
    tui::{self, Intent, RoomRequest, game_info},
};

const SERVER_VARIABLE: &str = "PHOTOFINISH_SERVER";

/// Play Photofinish in a terminal. With no command, or a server's address, it asks for what it needs.
#[derive(Debug, Parser)]
#[command(name = "photofinish", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// host, host:port or a URL; a link names its own [default: the last one used, else
    /// localhost:8080]
    #[arg(long, global = true, env = SERVER_VARIABLE, value_name = "URL")]
    #[arg(hide_env_values = true, value_parser = CleanVariable(StringValueParser::new()))]
    server: Option<String>,
    /// What the others will call you [default: the last one used; for a bot, Bot]
    #[arg(long, global = true, env = "PHOTOFINISH_NAME")]
    #[arg(value_parser = CleanVariable(StringValueParser::new()))]
    name: Option<String>,
    /// en or fr [default: from the locale]
    #[arg(long, global = true, env = "PHOTOFINISH_LANG", value_parser = CleanVariable(parse_lang))]
    lang: Option<Lang>,
    /// For a server that asks for a key to create a room. Give it with --server the first time
    #[arg(long, global = true, env = "PHOTOFINISH_CREATE_KEY", value_name = "KEY")]
    #[arg(hide_env_values = true, value_parser = CleanVariable(StringValueParser::new()))]
    create_key: Option<String>,
    /// The server that `create_key` was given for.
    #[arg(skip)]
    server_of_key: Option<String>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Create a room and host it
    Create {
        #[arg(help = format!("{}; it can be changed in the lobby", game_names()))]
        #[arg(long, env = "PHOTOFINISH_GAME", default_value = "face-up")]
        #[arg(value_parser = CleanVariable(parse_game))]
        game: GameKind,
    },
    /// Take a seat in a room, return to yours, or take up a challenge
    Join {
        /// The room's five letters, its link, or a challenge's link [default: asks]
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
    Solo {
        /// 12 large suspects and 18 races
        #[arg(long)]
        junior: bool,
        /// A card that is won turns face down
        #[arg(long)]
        memory: bool,
    },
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
        #[arg(long, env = "PHOTOFINISH_LEVEL", default_value = "normal")]
        #[arg(value_parser = CleanVariable(parse_level))]
        level: BotLevel,
    },
}

impl Cli {
    /// Reads the program's arguments. A code or a link in place of a command means `join`, or
    /// `replay` if it is a replay's. A server's address there means `--server`.
    pub fn from_arguments() -> Self {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        let matches = Self::command().try_get_matches_from(&words).or_else(|error| {
            if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
                && let Some(implied) = implied_word(word)
                && let Some(at) = words.iter().rposition(|typed| typed == word.as_str())
            {
                words.insert(at, implied.into());
            }
            Self::command().try_get_matches_from(&words)
        });
        let cli = matches.and_then(|matches| Self::from_matches(&matches));
        cli.unwrap_or_else(|error| hide_secrets(error, &words).exit())
    }

    fn from_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let cli = Self::from_arg_matches(matches)?;
        // `PHOTOFINISH_CREATE_KEY` belongs to `PHOTOFINISH_SERVER`, whatever `--server` says.
        let is_variable = matches.value_source("create_key") == Some(ValueSource::EnvVariable);
        let variable = std::env::var(SERVER_VARIABLE).map(|it| env_vars::cleaned(&it).into());
        let from_variable = non_empty(variable.ok()).filter(|_| is_variable);
        Ok(Self { server_of_key: from_variable.or_else(|| non_empty(cli.server.clone())), ..cli })
    }

    pub fn run(self) -> ExitCode {
        let lang = self.lang.unwrap_or_else(Lang::from_locale);
        let unknown = env_vars::unknown(&Self::command());
        let warning = (!unknown.is_empty()).then(|| lang.unknown_variables(unknown.join(", ")));
        warning.iter().for_each(|warning| print_error(warning));
        // The socket gets a worker thread, so that drawing on this thread cannot delay it.
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let outcome = runtime.map_err(ExitError::Io).and_then(|runtime| {
            let outcome = runtime.block_on(self.run_command(warning, lang));
            // Do not wait for a DNS lookup, which cannot be cancelled.
            runtime.shutdown_background();
            outcome
        });
        let message = match outcome {
            Ok(()) => return ExitCode::SUCCESS,
            Err(ExitError::Signal(signal)) => return ExitCode::from(128 + signal),
            Err(ExitError::NoTerminal) => lang.no_terminal(),
            Err(ExitError::Io(error)) => lang.terminal_failed(error),
            Err(ExitError::BadName(error)) => lang.name_error(error),
            Err(ExitError::Ended(end)) => lang.end(&end),
        };
        print_error(&message);
        ExitCode::FAILURE
    }

    /// `warning` is shown again in the full-screen interface, which hides what was printed.
    async fn run_command(self, warning: Option<String>, lang: Lang) -> Result<(), ExitError> {
        let storage = Storage::for_this_user();
        let name = non_empty(self.name).map(|name| Name::new(&name));
        let name = name.transpose().map_err(ExitError::BadName)?;
        let server = non_empty(self.server).or_else(|| storage.server());
        let server = server.unwrap_or_else(|| LOCAL_SERVER.into());
        let game = match self.command {
            Some(Command::Create { game }) => game,
            _ => GameKind::FaceUp,
        };
        let variant = match self.command {
            Some(Command::Solo { junior, memory }) => Variant { junior, memory },
            _ => Variant::default(),
        };
        // A code read aloud is often typed as two words.
        let (intent, room) = match self.command {
            None => (None, String::new()),
            Some(Command::Solo { .. }) => (Some(Intent::Solo), String::new()),
            Some(Command::Replay { replay }) => {
                return tui::replay(&replay, &server, &storage, lang).await;
            }
            Some(Command::Create { .. }) => (Some(Intent::Create), String::new()),
            Some(Command::Join { room }) => (Some(Intent::Join), room.join(" ")),
            Some(Command::Watch { room }) => (Some(Intent::Watch), room.join(" ")),
            Some(Command::Bot { room, level }) => {
                return run_bot(&server, &room.join(" "), name, level, &storage, lang).await;
            }
        };
        let create_key =
            non_empty(self.create_key).map(|key| CreateKey::new(key, self.server_of_key));
        let (server, room) = if ServerAddress::is_only_a_server(&room) {
            (room, String::new())
        } else {
            (server, room)
        };
        let request =
            RoomRequest { intent, game, settings: None, variant, server, room, name, create_key };
        let exit_lines = tui::run(request, warning, &storage, lang).await?;
        exit_lines.iter().for_each(|line| print_line(line));
        Ok(())
    }
}

/// Redacts the argument that a clap error quotes. An unexpected argument may be a key whose flag
/// was left out, or the rest of a key with a space in it.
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
        // clap's suggestions would quote the argument again.
        error.remove(ContextKind::Suggested);
        error.insert(kind, ContextValue::String(shown));
    }
    error
}

fn implied_word(word: &str) -> Option<&'static str> {
    if ServerAddress::is_only_a_server(word) {
        return Some("--server");
    }
    if ChallengeLink::find(word).is_some() {
        return Some("join");
    }
    // With a link that is cut short, `replay` says what is wrong.
    if word.parse::<ReplayLink>().is_ok() || word.contains("/replay/") {
        return Some("replay");
    }
    let RoomLink { code, server, .. } = word.parse().ok()?;
    // A word such as `crate` is a misspelt command.
    (server.is_some() || !code.has_vowel()).then_some("join")
}

async fn run_bot(
    server: &str,
    room: &str,
    name: Option<Name>,
    level: BotLevel,
    storage: &Storage,
    lang: Lang,
) -> Result<(), ExitError> {
    let RoomLink { code, server: linked, .. } = room.parse()?;
    let server = find_server(linked, server, storage).await?;
    let seated = bot::take_seat(&server, code, name).await?;
    print_line(&lang.bot_seated(display_name(&seated.name), code));
    let room = seated.play(level).await?;
    print_line(&lang.winners(&room.view.room));
    Ok(())
}

/// Unlike `println!`, this does not panic when standard output is closed.
fn print_line(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

fn print_error(line: &str) {
    let _ = writeln!(io::stderr(), "photofinish: {}", printable(line));
}

// A variable that is set but empty counts as unset.

fn non_empty(flag: Option<String>) -> Option<String> {
    flag.filter(|value| !value.is_empty())
}

fn parse_lang(typed: &str) -> Result<Lang, &'static str> {
    if typed.is_empty() { Ok(Lang::from_locale()) } else { typed.parse() }
}

fn parse_game(typed: &str) -> Result<GameKind, String> {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let is_meant = |&game: &_| game_info(game).names.iter().any(|it| letters(it) == letters(typed));
    let found = GameKind::ALL.into_iter().find(|game| typed.is_empty() || is_meant(game));
    found.ok_or_else(|| format!("choose {}", game_names()))
}

fn game_names() -> String {
    GameKind::ALL.map(|game| game_info(game).names[0]).join(" or ")
}

fn parse_level(typed: &str) -> Result<BotLevel, &'static str> {
    match &*typed.trim().to_lowercase() {
        "easy" => Ok(BotLevel::Easy),
        "normal" | "" => Ok(BotLevel::Normal),
        "hard" => Ok(BotLevel::Hard),
        _ => Err("choose easy, normal or hard"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_letters_are_a_room_only_if_they_have_no_vowel() {
        assert_eq!(["krtbm", "crate", "crypt"].map(implied_word), [Some("join"), None, None]);
    }
}
