//! Plays Dr. Shark between bots on a virtual clock, and checks the game's balance.
//!
//! `cargo run -p photofinish-games --example balance [GAMES]` fails if a mark is missed.

use std::{collections::BTreeMap, process::ExitCode};

use photofinish_games::{Bot, Game, GameRng, GameTime, Presence, Step};
use photofinish_protocol::{
    BotLevel::{self, Easy, Hard, Normal},
    Command, GameKind, GameView, Move, PlayerId, Refusal, Setup,
    dr_shark::{Ending, Haul, Sector, Story},
};
use rand::SeedableRng;

#[derive(Default)]
struct Played {
    /// By seat.
    scores: Vec<u32>,
    hauls: Vec<Haul>,
    minutes: f64,
}

fn play(levels: &[BotLevel], seed: u64) -> Result<Played, Refusal> {
    let (rng, outcomes) = (&mut GameRng::seed_from_u64(seed), &mut Vec::new());
    let step = &mut Step { now: GameTime::ZERO, rng, outcomes };
    let mut bots: Vec<_> = (1..).map(PlayerId).zip(levels.iter().copied().map(Bot::new)).collect();
    let seats: Vec<_> = bots.iter().map(|&(id, _)| (id, Presence::Local)).collect();
    let mut game = Game::start(&Setup::new(GameKind::DrShark), &seats, step)?;
    let (mut played, mut heard) = (Played::default(), 0);
    loop {
        let view = game.view();
        let GameView::DrShark(shark) = &view else { unreachable!("Dr. Shark was started") };
        for news in shark.news.iter().filter(|news| news.number > heard) {
            if let Story::Searched(haul) = &news.story {
                played.hauls.push(haul.clone());
            }
        }
        heard = shark.news.last().map_or(0, |news| news.number);
        let Some(due) = game.deadline() else {
            let scores = shark.dossiers.iter().map(|dossier| dossier.score).collect();
            return Ok(Played { scores, minutes: step.now.as_ms() as f64 / 60_000.0, ..played });
        };
        for (id, bot) in &mut bots {
            bot.look(*id, (&view, &game.private_view(*id)), step.now, step.rng);
        }
        match bots.iter_mut().find_map(|(id, bot)| Some((*id, next_move(bot, due)?))) {
            Some((id, (at, play))) => {
                step.now = at;
                game.play(id, play, step)?;
            }
            None => {
                step.now = due;
                game.tick(step);
            }
        }
    }
}

fn next_move(bot: &mut Bot, by: GameTime) -> Option<(GameTime, Move)> {
    loop {
        let at = bot.deadline().filter(|&at| at <= by)?;
        if let Some(Command::Play(play)) = bot.act(at) {
            return Some((at, play));
        }
    }
}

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
        (0..count).map(|seed| play(levels, seed)).collect()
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

    let marks = [
        (format!("no sector yields over twice another ({spread:.2} times)"), spread <= 2.0),
        ("normal bots score 30 to 55".into(), (30.0..=55.0).contains(&score(&tables[1]))),
        ("hard beats easy in 80% of duels".into(), wins[0] >= 0.8),
    ];
    println!();
    for (mark, met) in &marks {
        println!("{}: {mark}", if *met { "met" } else { "MISSED" });
    }
    Ok(if marks.iter().all(|(_, met)| *met) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
