//! Plays Dr. Shark between bots on a virtual clock, and checks the game's balance.
//!
//! `cargo run -p photofinish-games --example balance [GAMES]` fails if a mark is missed.

mod paces;
mod play;

use std::{collections::BTreeMap, process::ExitCode};

use photofinish_protocol::{
    BotLevel::{self, Easy, Hard, Normal},
    dr_shark::{Ending, Haul, Sector, Settings},
};

use crate::play::{Played, play};

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Prints a row for each sector. Gives the best sector's points over the worst one's.
fn report_sectors(games: &[Played]) -> f64 {
    let mut sectors: BTreeMap<Sector, Vec<&Haul>> = BTreeMap::new();
    for haul in games.iter().flat_map(|game| &game.hauls) {
        sectors.entry(haul.sector).or_default().push(haul);
    }
    println!("| sector | searches | points | pieces | ended by a shark | by a mistake |");
    println!("| --- | --- | --- | --- | --- | --- |");
    let (mut least, mut most) = (f64::MAX, 0.0f64);
    for sector in Sector::ALL {
        let hauls = sectors.remove(&sector).unwrap_or_default();
        let points = mean(hauls.iter().map(|haul| haul.points.into()));
        let pieces = mean(hauls.iter().map(|haul| haul.kept.len() as f64));
        let [sharks, mistakes] = [Ending::Shark, Ending::Mistake]
            .map(|ending| 100.0 * mean(hauls.iter().map(|haul| (haul.ending == ending).into())));
        let count = hauls.len();
        println!(
            "| {sector:?} | {count} | {points:.1} | {pieces:.1} | {sharks:.0}% | {mistakes:.0}% |"
        );
        // A sector that nobody visits yields nothing.
        (least, most) = (least.min(points.max(0.0)), most.max(points));
    }
    most / least
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let count: u64 = std::env::args().nth(1).map_or(Ok(500), |games| games.parse())?;
    let series = |levels: &[BotLevel]| -> Result<Vec<_>, _> {
        (0..count).map(|seed| play(&Settings::default(), levels, false, seed)).collect()
    };
    let score = |games: &[Played]| mean(games.iter().flat_map(|g| &g.scores).map(|&s| s.into()));

    let tables = [series(&[Easy; 3])?, series(&[Normal; 3])?, series(&[Hard; 3])?];
    println!("Three normal bots, {count} games:\n");
    let spread = report_sectors(&tables[1]);
    println!("\n| three bots | score | minutes |\n| --- | --- | --- |");
    for (level, games) in [Easy, Normal, Hard].iter().zip(&tables) {
        let minutes = mean(games.iter().map(|game| game.minutes));
        println!("| {level:?} | {:.1} | {minutes:.1} |", score(games));
    }
    println!("\n| duel | the first wins outright |\n| --- | --- |");
    let mut wins = Vec::new();
    for duel in [[Hard, Easy], [Hard, Normal], [Normal, Easy]] {
        let share =
            mean(series(&duel)?.iter().map(|game| (game.scores[0] > game.scores[1]).into()));
        println!("| {:?} against {:?} | {:.0}% |", duel[0], duel[1], 100.0 * share);
        wins.push(share);
    }

    let mut marks = vec![
        (format!("no sector yields over twice another ({spread:.2} times)"), spread <= 2.0),
        ("normal bots score 30 to 55".into(), (30.0..=55.0).contains(&score(&tables[1]))),
        ("hard beats easy in 80% of duels".into(), wins[0] >= 0.8),
    ];
    marks.extend(paces::report(count)?);
    println!();
    for (mark, met) in &marks {
        println!("{}: {mark}", if *met { "met" } else { "MISSED" });
    }
    Ok(if marks.iter().all(|(_, met)| *met) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
