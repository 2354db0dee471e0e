//! How long rooms and games are kept, and which go first at a cap.

use std::{fmt, str::FromStr, time::Duration};

use crate::{
    limits::{
        OUTCOMES_PER_STORED_GAME, ROOMS_STORED, STORE_SHARES, UNPLAYED_ROOM_TIME,
        UNSEATED_ROOM_TIME,
    },
    room::Record,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    For(Duration),
    Forever,
}

#[derive(Clone, Copy, Debug)]
pub struct Retention {
    /// From a room's last use.
    pub rooms: Keep,
    /// From a game's end.
    pub games: Keep,
    /// Past this number of games, the excess is deleted. A long game counts as several.
    pub most_games: u32,
}

/// How much one sweep deleted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Swept {
    pub rooms: usize,
    pub games: usize,
}

/// The `played` column. A room keeps the highest value that it has had.
#[derive(Clone, Copy, Debug)]
pub(super) enum Played {
    Never = 0,
    SoloOrUnfinished = 1,
    Together = 2,
}

impl Played {
    pub fn of(record: &Record) -> Self {
        match &record.game {
            None => Self::Never,
            Some(game) if game.is_empty => Self::Never,
            Some(game) if game.was_won_together() => Self::Together,
            Some(_) => Self::SoloOrUnfinished,
        }
    }
}

/// The `weight` column: how many games one with this many outcomes counts as.
pub(super) fn weight(outcomes: u32) -> u32 {
    1 + outcomes / OUTCOMES_PER_STORED_GAME
}

pub(super) const EXCESS_GAMES: &str = include_str!("excess_games.sql");

/// Follows `ORDER BY`, in a query of rooms. First come those of the address that is furthest past
/// its share, then those in which least was played, then those that were used longest ago.
pub(super) fn least_missed_room() -> String {
    let share = ROOMS_STORED / STORE_SHARES;
    format!(
        "coalesce(maker = (SELECT maker FROM rooms WHERE maker IS NOT NULL GROUP BY maker
                           HAVING count(*) > {share} ORDER BY count(*) DESC LIMIT 1), false) DESC,
         played, used_at"
    )
}

impl Retention {
    /// The values for [`EXCESS_GAMES`]: the cap, and one address's share of it.
    pub(super) fn game_caps(self) -> [i64; 2] {
        [self.most_games, self.most_games / STORE_SHARES].map(i64::from)
    }

    /// The seconds without use after which a room expires: if nobody ever sat in it, if nobody ever
    /// played in it, and otherwise.
    pub(super) fn room_seconds(self) -> [i64; 3] {
        [Keep::For(UNSEATED_ROOM_TIME), Keep::For(UNPLAYED_ROOM_TIME), Keep::Forever]
            .map(|longest| longest.min(self.rooms).seconds())
    }
}

impl Keep {
    pub(super) fn seconds(self) -> i64 {
        match self {
            Self::For(time) => time.as_secs().try_into().unwrap_or(i64::MAX),
            Self::Forever => i64::MAX,
        }
    }
}

impl FromStr for Keep {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed = typed.trim().to_lowercase();
        if typed == "forever" {
            return Ok(Self::Forever);
        }
        // After hours, as in `1h30m`, an `m` can only be minutes.
        let units = typed.split(|c: char| !c.is_alphabetic()).filter(|unit| !unit.is_empty());
        if units.take_while(|unit| !unit.starts_with('h')).any(|unit| unit == "m") {
            return Err("`m` could be minutes or months. Write it like 6min or 6months");
        }
        let time = humantime::parse_duration(&typed).ok().filter(|time| time.as_secs() > 0);
        time.map(Self::For)
            .ok_or("give `forever`, or a time with its unit, like 12h, 7d or 6months")
    }
}

/// Follows "kept", as in "kept for 7 days".
impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::For(time) = self else { return f.write_str("forever") };
        // The lengths that humantime gives to a year and a month.
        let units = [
            (31_557_600, "year"),
            (2_630_016, "month"),
            (86_400, "day"),
            (3600, "hour"),
            (60, "minute"),
        ];
        let seconds = time.as_secs();
        let (length, unit) =
            units.into_iter().find(|(length, _)| seconds % length == 0).unwrap_or((1, "second"));
        write!(f, "for {}", crate::counted(seconds / length, unit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_said_back_in_words() {
        for (typed, said) in [
            ("forever", "forever"),
            (" Forever ", "forever"),
            ("7d", "for 7 days"),
            ("7 Days", "for 7 days"),
            ("6months", "for 6 months"),
            ("6min", "for 6 minutes"),
            ("1h30m", "for 90 minutes"),
            ("1y", "for 1 year"),
        ] {
            assert_eq!(typed.parse::<Keep>().unwrap().to_string(), said);
        }
    }

    #[test]
    fn an_m_that_could_be_minutes_or_months_is_refused() {
        for typed in ["6m", "6M", "6 m", "1y6m", "2m15d"] {
            assert!(typed.parse::<Keep>().unwrap_err().contains("minutes or months"), "{typed}");
        }
    }
}
