//! The manual agrees with the program.

#![allow(clippy::unwrap_used)]

use std::{collections::BTreeSet, fs, path::Path, process::Command, time::Duration};

use photofinish_protocol::limits::{CHAT_CLUSTERS, NAME_CLUSTERS, ROOM_NAME_CLUSTERS};
use photofinish_server::limits::*;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// The cells of the table under a heading, without its header.
fn table(page: &str, heading: &str) -> Vec<Vec<String>> {
    let page = read(page);
    let (_, section) = page.split_once(&format!("# {heading}\n")).unwrap();
    let rows = section.lines().skip_while(|line| !line.starts_with('|'));
    let rows = rows.take_while(|line| line.starts_with('|')).skip(2);
    rows.map(|row| row.split('|').skip(1).map(|cell| cell.trim().into()).collect()).collect()
}

/// The first word of each piece of code in the table's first column.
fn names(table: &[Vec<String>]) -> BTreeSet<&str> {
    let code = table.iter().flat_map(|row| row[0].split('`').skip(1).step_by(2));
    code.filter_map(|code| code.split(' ').next()).collect()
}

fn help() -> String {
    let mut program = Command::new(env!("CARGO_BIN_EXE_photofinish-server"));
    String::from_utf8(program.arg("--help").env_remove("PORT").output().unwrap().stdout).unwrap()
}

#[test]
fn the_manual_lists_exactly_the_flags_with_their_defaults() {
    let (help, table) = (help(), table("docs/hosting.md", "Flags"));
    let mut flags = BTreeSet::new();
    for entry in help.split("\n      --").skip(1) {
        let flag = format!("--{}", entry.split_whitespace().next().unwrap());
        // The data directory's default differs from system to system.
        let default = entry.lines().find_map(|line| line.trim().strip_prefix("[default: "));
        if let Some(default) = default.filter(|_| flag != "--data-dir") {
            let default = format!("`{}`", default.trim_end_matches(']'));
            let is_given = |row: &Vec<String>| row[0].contains(&flag) && row[1].contains(&default);
            assert!(table.iter().any(is_given), "no row gives {flag} its default, {default}");
        }
        flags.insert(flag);
    }
    assert_eq!(names(&table), flags.iter().map(String::as_str).collect());
}

#[test]
fn the_manual_lists_exactly_the_commands() {
    let help = help();
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let lines = lines.take_while(|line| !line.is_empty());
    let commands = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands = commands.filter(|&command| !command.is_empty() && command != "help");
    assert_eq!(names(&table("docs/hosting.md", "Commands")), commands.collect());
}

#[test]
fn the_manual_lists_exactly_the_metrics() {
    let source = read("server/src/metrics.rs");
    let metrics = source.split('"').filter(|text| text.starts_with("photofinish_"));
    assert_eq!(names(&table("docs/monitoring.md", "Metrics")), metrics.collect());
}

#[test]
fn the_manual_gives_the_real_limits() {
    let kib = |bytes: usize| format!("{} KiB", bytes >> 10);
    let time = |time: Duration| format!("{} s", time.as_secs_f32());
    let rate = |rate: Rate| format!("{}, then one per {}", rate.burst, time(rate.refill));
    let limits = [
        ("A message", kib(MESSAGE_BYTES)),
        ("Messages and Pings", rate(MESSAGE_RATE)),
        ("Time to join", time(JOIN_TIME)),
        ("Unread messages", format!("{OUTBOX}, or {}", kib(OUTBOX_BYTES))),
        ("Silence", format!("{}; {}", time(SILENCE_IN_GAME), time(SILENCE_BETWEEN_GAMES))),
        ("Connections", CONNECTIONS_PER_ADDRESS.to_string()),
        ("New rooms", rate(NEW_ROOM_RATE)),
        ("Wrong codes", rate(WRONG_GUESS_RATE)),
        ("Costly requests", rate(COSTLY_REQUEST_RATE)),
        ("Sockets in one room", ROOM_SOCKETS_PER_ADDRESS.to_string()),
        ("Seats", SEATS.to_string()),
        ("Watchers", WATCHERS.to_string()),
        ("People", PEOPLE.to_string()),
        ("Devices", format!("{DEVICES}; {ALLOWED_TVS}")),
        ("Characters", format!("{NAME_CLUSTERS}; {ROOM_NAME_CLUSTERS}; {CHAT_CLUSTERS}")),
        ("Chat", rate(CHAT_RATE)),
        ("Reactions", rate(REACTION_RATE)),
        ("Outcomes", OUTCOMES_PER_GAME.to_string()),
        ("Lines", CHALLENGE_LINES.to_string()),
        ("Connections", CONNECTIONS.to_string()),
        ("Rooms in memory", ROOMS_IN_MEMORY.to_string()),
        ("Rooms; games", format!("{ROOMS_STORED}; {GAMES_STORED}")),
    ];
    let table = table("docs/limits.md", "Limits");
    assert_eq!(table.len(), limits.len());
    for (row, (what, limit)) in table.iter().zip(limits) {
        let is_right = row[1].starts_with(what) && row[2].replace(",000", "000") == limit;
        assert!(is_right, "{row:?} should give {what}: {limit}");
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let anchor = |line: &str| {
        let title = line.strip_prefix('#')?.trim_start_matches(['#', ' ']).to_lowercase();
        Some(title.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', ""))
    };
    let files = ["", "docs"].map(|folder| fs::read_dir(Path::new(ROOT).join(folder)).unwrap());
    let files = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    for page in files.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = read(&page);
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || read(&target).lines().filter_map(anchor).any(|it| it == heading);
            let is_sound = target.exists() && (heading.is_empty() || has_heading());
            assert!(is_sound, "{} links to {link}", page.display());
        }
    }
}
