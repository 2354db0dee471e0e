//! What the server prints for its host: where it is, what it stores, and the link to send.

use std::io::{self, IsTerminal, Write};

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};

use super::store_description;
use crate::{
    Addresses, Config, LinkState,
    limits::UNPLAYED_ROOM_TIME,
    platform::Platform,
    store::{Keep, Totals},
};

pub(super) fn print_start(config: &Config, addresses: Addresses, found: Totals) {
    print(&format!("{}\n{}", where_it_is(config, addresses), what_is_stored(config, found)));
}

pub(super) fn print_link(config: &Config, addresses: &Addresses, state: LinkState) {
    let Some(link) = &addresses.public else { return };
    let mut notes = Vec::from_iter(config.share.terms().map(String::from));
    if let Some(local) = addresses.local.as_ref().filter(|_| config.share.is_on()) {
        notes.push(format!("On this machine, play at {local}: your seat there outlives the link."));
    }
    if state == LinkState::Unconfirmed {
        notes.push("The link is unconfirmed: it cannot be reached from here yet.".into());
    }
    let notes: String = notes.iter().map(|note| format!("{note}\n")).collect();
    print(&format!("\n{notes}{}\nSend this link to your friends: {link}", qr_code(link)));
}

/// A closed standard output must not stop the server, as `println!` would.
fn print(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}

fn where_it_is(config: &Config, Addresses { public, local, lan, contained }: Addresses) -> String {
    let is_private = public.is_none() && Platform::detect().url.is_none();
    let row = |place| move |url| format!("  {url:<30}  {place}\n");
    if config.https.is_on() {
        let plain: String =
            local.or(lan.into_iter().next()).map(row("leads to HTTPS")).unwrap_or_default();
        return format!("Photofinish is starting HTTPS.\n\n{plain}");
    }
    let rows: String = (local.into_iter().map(row("on this machine")))
        .chain(lan.into_iter().map(row("on this network")))
        .chain(contained.into_iter().map(row("inside this container's network")))
        .chain(public.map(row("from anywhere")))
        .collect();
    let further = match config.share.is_on() {
        true => "\nA public link is being opened.\n",
        false if is_private => {
            "\nFor friends elsewhere, start it with --share, or --domain NAME.\n"
        }
        false => "",
    };
    format!(
        "Photofinish is ready. Open it in a browser, or give it to `photofinish`.\n\n{rows}{further}"
    )
}

/// What is stored, for how long, and who may add to it.
fn what_is_stored(config: &Config, found: Totals) -> String {
    let rooms = match config.keep_rooms {
        Keep::Forever => "forever".into(),
        time => format!("{time} after their last visit"),
    };
    let unplayed = config.keep_rooms.min(Keep::For(UNPLAYED_ROOM_TIME));
    let creators = match config.create_key {
        Some(_) => "A create key is set: only those who know it can make a room.",
        None => "No create key is set: anybody who reaches this server can make a room.",
    };
    format!(
        "Found {found} in {place}\n\
         Rooms are kept {rooms}, and finished games {games}.\n\
         A room in which nobody ever played is kept {unplayed} at most.\n\
         {creators}",
        place = store_description(config),
        games = config.keep_games,
    )
}

/// Drawn for light text on a dark ground. A terminal is told to use those colours.
fn qr_code(link: &str) -> String {
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else { return "".into() };
    let image = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let has_colours = io::stdout().is_terminal() && cfg!(unix);
    let (start, end) = if has_colours { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
    image.lines().map(|line| format!("\n  {start}{line}{end}")).collect::<String>() + "\n"
}
