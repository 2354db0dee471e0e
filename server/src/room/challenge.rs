//! A room in which one person plays against a challenge's recording.

use photofinish_games::{
    Game, Presence, Step,
    face_up::{FaceUp, Recording},
};
use photofinish_protocol::{
    Action, BotLevel, Name, PlayerId, Refusal, ReplayId, Setup, challenge::ChallengeId,
    face_up::Settings,
};
use serde::{Deserialize, Serialize};

use super::Record;

/// The only actions allowed in a challenge's room. Any other would change the game.
pub(super) const ACTIONS: [Action; 7] = [
    Action::Start,
    Action::Pause,
    Action::Resume,
    Action::End,
    Action::Lobby,
    Action::Forget,
    Action::DeleteRoom,
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ChallengeSetup {
    pub id: ChallengeId,
    /// The id of the room's first game, by which the challenge's board finds it.
    pub first_game: ReplayId,
    /// The member who repeats the recording.
    rival: PlayerId,
    recording: Recording,
}

impl Record {
    /// Deals the room's next game, which in a challenge repeats the recording.
    pub(super) fn deal(
        &self,
        players: &[(PlayerId, Presence)],
        step: &mut Step,
    ) -> Result<Game, Refusal> {
        let (Some(challenge), Setup::FaceUp(settings)) = (&self.challenge, &self.setup) else {
            return Game::start(&self.setup, players, step);
        };
        let ChallengeSetup { recording, rival, .. } = &**challenge;
        Ok(Game::FaceUp(FaceUp::start_against(recording, *rival, settings, players, step)))
    }

    pub fn for_challenge(
        id: ChallengeId,
        first_game: ReplayId,
        settings: Settings,
        (maker, recording): (Name, Recording),
    ) -> Self {
        let mut record = Self::new(Setup::FaceUp(settings));
        let rival = record.members.add(maker, Some(BotLevel::default()));
        record.challenge = Some(Box::new(ChallengeSetup { id, first_game, rival, recording }));
        record
    }

    /// Whether this game of a challenge is running here, or is the next to start.
    pub fn can_still_play(&self, game: &ReplayId) -> bool {
        self.next_game_id() == Some(game) || self.running_game().is_some_and(|it| it.id == *game)
    }

    /// The id reserved for a challenge's first game, until that game starts.
    pub(super) fn next_game_id(&self) -> Option<&ReplayId> {
        self.challenge.as_ref().filter(|_| self.games_started == 0).map(|it| &it.first_game)
    }
}
