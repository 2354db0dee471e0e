//! Compares the two paces, and the lengths of a short game, with normal bots at a person's pace.

use photofinish_protocol::{
    BotLevel::Normal,
    Refusal,
    dr_shark::{Pace, Settings},
};

use crate::{
    mean,
    play::{Played, play},
    report_sectors,
};

/// Gives the marks, and whether each is met.
pub fn report(count: u64) -> Result<Vec<(String, bool)>, Refusal> {
    let series = |pace, spies, rounds| -> Result<Vec<Played>, _> {
        let settings = Settings { pace, rounds, ..Settings::default() };
        (0..count).map(|seed| play(&settings, &vec![Normal; spies], true, seed)).collect()
    };
    let minutes = |games: &[Played]| mean(games.iter().map(|game| game.minutes));
    let busy = |games: &[Played]| 100.0 * mean(games.iter().map(|game| game.busy));
    println!("\n| spies | minutes in turns | together | something to do, in turns | together |");
    println!("| --- | --- | --- | --- | --- |");
    let mut five = None;
    for spies in 2..=6 {
        let [turns, together] =
            [series(Pace::Turns, spies, None)?, series(Pace::Together, spies, None)?];
        let (slow, quick, idle, active) =
            (minutes(&turns), minutes(&together), busy(&turns), busy(&together));
        println!("| {spies} | {slow:.1} | {quick:.1} | {idle:.0}% | {active:.0}% |");
        five = five.or((spies == 5).then_some((slow, together)));
    }
    let (in_turns, five) = five.unwrap_or_default();
    println!("\nFive spies together:\n");
    let spread = report_sectors(&five);
    let by_seat = (0..5).map(|seat| mean(five.iter().map(|game| game.scores[seat].into())));
    let gap = by_seat.clone().fold(f64::MIN, f64::max) - by_seat.fold(f64::MAX, f64::min);

    println!("\n| rounds, with three spies | no proof, in turns | together |\n| --- | --- | --- |");
    for rounds in 4..=6 {
        let without = |pace| {
            let games = series(pace, 3, Some(rounds))?;
            Ok::<_, Refusal>(
                100.0 * mean(games.iter().map(|game| game.without_a_proof as f64 / 3.0)),
            )
        };
        println!("| {rounds} | {:.0}% | {:.0}% |", without(Pace::Turns)?, without(Pace::Together)?);
    }
    let (length, active) = (minutes(&five), busy(&five));
    Ok(vec![
        (format!("five spies together take 7 minutes at most ({length:.1})"), length <= 7.0),
        (
            format!("and 0.35 of the time in turns ({:.2})", length / in_turns),
            length / in_turns <= 0.35,
        ),
        (format!("a spy has something to do for 70% of it ({active:.0}%)"), active >= 70.0),
        (
            format!("together, no sector yields over twice another ({spread:.2} times)"),
            spread <= 2.0,
        ),
        (format!("no seat is worth more than 3 points ({gap:.1})"), gap <= 3.0),
    ])
}
