//! What players and watchers see of Face Up.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Face, Lineup, Pile, RaceId, Suspect};
use crate::{
    PlayerId,
    diff::{Diff, Patch, diff_fields, diff_whole},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FaceUpView {
    /// All 36, or the junior 12, row by row. A card keeps its place for the whole game.
    pub suspects: Vec<Card>,
    pub detectives: Vec<Detective>,
    /// In a challenge: the detective who is a recording of an earlier run.
    pub recorded: Option<PlayerId>,
    /// Null between races.
    pub race: Option<Race>,
    pub races_done: u8,
    pub races_total: u8,
    /// When a countdown ends, on the game clock. The end of an ordinary pause is secret.
    pub countdown_until: Option<u64>,
    /// Between races, when the last winner chooses the next clue.
    pub pick: Option<Pick>,
    pub last: Option<Verdict>,
    /// Empty until the game is finished, and after it if nobody won.
    pub winners: Vec<PlayerId>,
    /// Empty until the game is finished; then the best comes first.
    pub results: Vec<Standing>,
}

impl FaceUpView {
    pub fn lineup(&self) -> Lineup {
        Lineup::of_size(self.suspects.len())
    }

    /// The one suspect that has this face, unless it lies face down.
    pub fn find(&self, face: Face) -> Option<Suspect> {
        self.suspects.iter().position(|card| card.face == Some(face)).and_then(Suspect::at)
    }

    pub fn detective(&self, player: PlayerId) -> Option<&Detective> {
        self.detectives.iter().find(|detective| detective.player == player)
    }

    pub fn includes(&self, player: PlayerId) -> bool {
        self.detective(player).is_some()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FaceUpPrivateView {
    /// The piles that this player may name in `pick_pile` now.
    pub pick_from: Vec<Pile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Card {
    /// Left out while the card lies face down, in a game of `memory`.
    #[serde(flatten)]
    pub face: Option<Face>,
    pub holder: Option<PlayerId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Detective {
    pub player: PlayerId,
    pub cards: u8,
    pub handicap_ms: u32,
    /// Their reactions in the races that they won, added up without handicap: a solo game's time.
    /// In a challenge every race counts.
    pub total_ms: u32,
    /// Until when claims are refused, on the game clock. A patch sets it back to null.
    pub locked_until: Option<u64>,
    /// Their latest wrong call in the open race, or in the race just judged.
    pub miss: Option<Miss>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Miss {
    /// How many wrong calls the player has made in this game, this one included.
    pub number: u32,
    pub suspect: Suspect,
    /// The card that it sent back to the table.
    pub forfeited: Option<Suspect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Race {
    pub id: RaceId,
    pub clues: Face,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pick {
    pub player: PlayerId,
    /// Null until they choose. If they never do, the server draws it, unseen.
    pub pile: Option<Pile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Verdict {
    pub winner: PlayerId,
    pub suspect: Suspect,
    pub call: Call,
    /// Who lost the card to a steal.
    pub from: Option<PlayerId>,
    /// The photo finish: each player's last claim, quickest first.
    pub finish: Vec<Finisher>,
    /// When it was decided, on the game clock.
    pub at: u64,
    /// How long after the first right claim arrived.
    pub waited_ms: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finisher {
    pub player: PlayerId,
    pub placing: Placing,
    /// From the reveal to the claim, less the credit, plus the handicap.
    pub reaction_ms: u32,
    /// The lag that was taken off.
    pub credit_ms: u32,
    pub handicap_ms: u32,
    /// The claim came before any echo, or from a socket that opened during the race.
    pub uncredited: bool,
    /// Their lag was more than the room's cap, so not all of it was taken off.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub capped: bool,
    /// The credit is far above their usual one in this game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unusual: bool,
    /// Under 150 ms: quicker than a person sees.
    pub too_quick: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Placing {
    Won,
    /// The right suspect, more slowly.
    Beaten,
    /// The right suspect, within a second after the verdict.
    Late,
    Wrong,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Standing {
    pub player: PlayerId,
    pub cards: u8,
    pub steals: u8,
    pub defences: u8,
    pub wrong_calls: u32,
    /// Over the player's right claims, won or not, without handicap. Null if they made none.
    pub best_ms: Option<u32>,
    pub median_ms: Option<u32>,
    /// The median to show beside other players'. `median_ms` flatters somebody who was timed only
    /// in the easy races. Here each has as many reactions as the player with the most, and those
    /// that are missing count as the slowest. Null if half or more are missing.
    pub comparable_median_ms: Option<u32>,
}

diff_fields! { FaceUpView {
    suspects, detectives, recorded, race, races_done, races_total, countdown_until, pick, last, winners,
    results
} }
diff_fields!(Detective { player, cards, handicap_ms, total_ms, locked_until, miss });
diff_whole!(FaceUpPrivateView, Miss, Race, Pick, Verdict, Standing);

impl Diff for Card {
    fn diff(&self, new: &Self, patch: &mut Patch) {
        if self.face == new.face {
            patch.field("holder", &self.holder, &new.holder);
        } else {
            patch.replace(new);
        }
    }
}
