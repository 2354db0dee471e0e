//! Who plays with whom, on which spaces, and for how long.

use std::cmp::Reverse;

use photofinish_protocol::{
    Forecast, Length, PlayerId, Refusal, RefusalCode,
    dr_shark::{DossierId, Pace, Sector, Settings, Space, Spy},
};
use rand::prelude::*;
use strum::VariantNames;

use crate::GameRng;

const FEWEST: usize = 2;
pub(super) const MOST: usize = 6;
const TEAM: usize = 2;
/// For the estimate: a search often ends early, and choosing a space takes a while.
const SEARCH_USED: f64 = 0.7;
const BETWEEN_SEARCHES_S: f64 = 8.0;
/// When all dive together, somebody nearly always uses the whole time.
const BETWEEN_DIVES_S: f64 = 10.0;

pub(super) fn check(spies: usize) -> Result<(), Refusal> {
    if spies < FEWEST {
        let advice = format!("Dr. Shark needs {FEWEST} spies. Invite a friend, or add a bot.");
        Err(RefusalCode::TooFewPlayers.saying(advice))
    } else if spies > MOST {
        let advice = format!("Dr. Shark has room for {MOST} spies. Free {}.", seats(spies - MOST));
        Err(RefusalCode::TooManyPlayers.saying(advice))
    } else {
        Ok(())
    }
}

fn seats(count: usize) -> String {
    if count == 1 { "a seat".into() } else { format!("{count} seats") }
}

pub(super) fn forecast(settings: &Settings, players: &[PlayerId]) -> Forecast {
    let turn_s = |search_s: u32| f64::from(search_s) * SEARCH_USED + BETWEEN_SEARCHES_S;
    let own_s = |player| settings.seats.get(player).and_then(|seat| seat.search_s);
    let seated = players.iter().map(|player| own_s(player).unwrap_or(settings.search_s));
    let to_come = std::iter::repeat_n(settings.search_s, FEWEST.saturating_sub(players.len()));
    let searches_s: Vec<_> = seated.chain(to_come).collect();
    let minutes = |pace, rounds: u8| {
        let round_s: f64 = match pace {
            Pace::Turns => searches_s.iter().copied().map(turn_s).sum(),
            Pace::Together => {
                f64::from(effective_search_s(pace, searches_s.iter().copied().fold(0, u32::max)))
                    + BETWEEN_DIVES_S
            }
        };
        (round_s * f64::from(rounds) / 60.0).ceil() as u32
    };
    let length = |rounds| Length { rounds, minutes: minutes(settings.pace, rounds) };
    let rounds = rounds(settings, players.len());
    let paces = Pace::VARIANTS.iter().zip(Pace::ALL);
    Forecast {
        length: length(rounds),
        short: Some(short_rounds(settings.pace)).filter(|&short| short < rounds).map(length),
        minutes_by_pace: paces
            .map(|(name, pace)| (name.to_string(), minutes(pace, rounds)))
            .collect(),
        teams: teams(settings, players).unwrap_or_default(),
        obstacle: check(players.len()).err(),
    }
}

/// The fewest with which nearly every spy completes a proof.
fn short_rounds(pace: Pace) -> u8 {
    match pace {
        Pace::Turns => 6,
        Pace::Together => 5,
    }
}

fn in_teams(settings: &Settings, spies: usize) -> bool {
    spies == 6 || (spies == 4 && settings.teams)
}

pub(super) fn rounds(settings: &Settings, spies: usize) -> u8 {
    match (settings.rounds, spies) {
        (Some(chosen), _) => chosen as u8,
        _ if in_teams(settings, spies) => 6,
        (None, ..=3) => 10,
        (None, _) => 8,
    }
}

pub(super) fn spaces(spies: usize) -> Vec<Space> {
    let pair = |&sector| [false, true].map(|dark| Space { sector, dark });
    let used = |space: &Space| !space.dark || (spies > 3 && space.sector != Sector::C);
    Sector::ALL.iter().flat_map(pair).filter(used).collect()
}

/// The first two to sit down who name a team get it. Everybody else fills the gaps, in order.
fn teams(settings: &Settings, players: &[PlayerId]) -> Option<Vec<Vec<PlayerId>>> {
    if !in_teams(settings, players.len()) {
        return None;
    }
    let named = |team| {
        let wants =
            |player: &_| settings.seats.get(player).and_then(|seat| seat.team) == Some(team);
        players.iter().copied().filter(wants).take(TEAM).collect()
    };
    let mut teams: Vec<Vec<_>> = (1..=(MOST / TEAM) as u8).map(named).collect();
    if teams.len() * TEAM > players.len() {
        let smallest = (0..teams.len()).min_by_key(|&at| (teams[at].len(), Reverse(at)))?;
        teams.remove(smallest);
    }
    for player in players {
        if !teams.iter().any(|team| team.contains(player)) {
            teams.iter_mut().find(|team| team.len() < TEAM)?.push(*player);
        }
    }
    Some(teams)
}

/// The spies in turn order: teams alternate, and the first is drawn by lot.
pub(super) fn seat(settings: &Settings, players: &[PlayerId], rng: &mut GameRng) -> Vec<Spy> {
    let alone = || players.iter().map(|&player| vec![player]).collect();
    let sides = teams(settings, players).unwrap_or_else(alone);
    let mut spies = Vec::new();
    for rank in 0..TEAM {
        for (side, dossier) in sides.iter().zip(0..) {
            spies.extend(side.get(rank).map(|&player| spy(settings, player, DossierId(dossier))));
        }
    }
    let first = rng.random_range(0..spies.len());
    spies.rotate_left(first);
    spies
}

/// When all dive together a first shark is forgiven, so a shorter search brings as much, and those
/// who have finished wait less.
fn effective_search_s(pace: Pace, search_s: u32) -> u32 {
    match pace {
        Pace::Turns => search_s,
        Pace::Together => (search_s * 5).div_ceil(6),
    }
}

fn spy(settings: &Settings, player: PlayerId, dossier: DossierId) -> Spy {
    let own = settings.seats.get(&player).copied().unwrap_or_default();
    Spy {
        player,
        dossier,
        space: None,
        touch: own.touch.unwrap_or(settings.touch),
        search_s: effective_search_s(settings.pace, own.search_s.unwrap_or(settings.search_s)),
    }
}
