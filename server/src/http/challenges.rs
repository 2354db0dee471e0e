//! `/api/challenges`: a solo run's link, its board, and a room for each try.
//!
//! These read the store and no room, so any node can answer.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use photofinish_games::face_up::Recording;
use photofinish_protocol::{
    JoinKey, Name, Refusal, RefusalCode, Setup,
    challenge::{
        Challenge, ChallengeId, ChallengeLine, ChallengeRoom, CreateChallenge, ReadChallenge,
        RemoveLine, Run, TryChallenge,
    },
    face_up::Settings,
};

use super::{
    App, ErrorResponse,
    api::{self, Body, Segment},
    client::Client,
    replays,
};
use crate::{
    limits::{CHALLENGE_LINES, FREE_REPLAY_OUTCOMES},
    room::{GameHeader, Record, SecretHash, random_replay_id, random_uuid},
    store::{Entry, NewEntry},
};

type Answer<T> = Result<(StatusCode, Json<T>), ErrorResponse>;

pub(super) async fn create(
    State(app): State<Arc<App>>,
    client: Client,
    body: Body,
) -> Answer<Challenge> {
    let CreateChallenge { replay, key, name } = api::read_body(&app, &client, body)?;
    let name = name.as_deref().map(Name::new).transpose().map_err(Refusal::from)?;
    let game = replays::find_game(&app, &client, replay).await?;
    let (_, run) = recording(&app, &client, &game).await?;
    let id = ChallengeId(random_uuid(&mut rand::rng()));
    let entry = NewEntry { challenge: id, game: replay, device: SecretHash::of_key(&key) };
    let created = app.store.challenges().create_challenge(entry, name, run);
    let id = created.await?.ok_or(RefusalCode::NoSuchChallenge)?;
    Ok((
        StatusCode::CREATED,
        Json(Board::find(&app, &client, id).await?.shown_to(&key, &app, &client)),
    ))
}

pub(super) async fn read(
    State(app): State<Arc<App>>,
    client: Client,
    id: Segment,
    body: Body,
) -> Answer<Challenge> {
    let ReadChallenge { key } = api::read_body(&app, &client, body)?;
    let board = Board::find(&app, &client, challenge_id(id)?).await?;
    Ok((StatusCode::OK, Json(board.shown_to(&key, &app, &client))))
}

/// It asks for no `--create-key`: the link is the invitation, and its room plays nothing else.
pub(super) async fn begin_try(
    State(app): State<Arc<App>>,
    client: Client,
    id: Segment,
    body: Body,
) -> Answer<ChallengeRoom> {
    let TryChallenge { key, name } = api::read_body(&app, &client, body)?;
    let name = Name::new(&name).map_err(Refusal::from)?;
    let board = Board::find(&app, &client, challenge_id(id)?).await?;
    if let Some(Entry { room: Some(code), game, .. }) = board.entry_of(&key)
        && let Some(record) = app.store.record(*code).await?
        && record.can_still_play(game)
    {
        app.limits.remember_code(client.address, *code);
        return Ok((StatusCode::CREATED, Json(ChallengeRoom { code: *code, counts: true })));
    }
    let game = random_replay_id(&mut rand::rng());
    let rival = (board.maker.clone(), recording(&app, &client, &board.game).await?.0);
    let record = Record::for_challenge(board.id, game, board.settings.clone(), rival);
    let code = api::new_room(&app, &client, record).await?;
    let is_new_name = !board.entries.iter().any(|entry| entry.has_name(&name));
    let entry = NewEntry { challenge: board.id, game, device: SecretHash::of_key(&key) };
    let counts = is_new_name && app.store.challenges().add_try(entry, code).await?;
    Ok((StatusCode::CREATED, Json(ChallengeRoom { code, counts })))
}

pub(super) async fn remove_line(
    State(app): State<Arc<App>>,
    client: Client,
    id: Segment,
    body: Body,
) -> Result<StatusCode, ErrorResponse> {
    let RemoveLine { key, line } = api::read_body(&app, &client, body)?;
    let board = Board::find(&app, &client, challenge_id(id)?).await?;
    if board.entry_of(&key).is_none_or(|entry| entry.number != 0) {
        return Err(RefusalCode::NotMaker.into());
    }
    app.store.challenges().remove_entry(board.id, line).await?;
    Ok(StatusCode::NO_CONTENT)
}

struct Board {
    id: ChallengeId,
    /// The run to beat.
    game: GameHeader,
    maker: Name,
    /// Those of a try.
    settings: Settings,
    entries: Vec<Entry>,
}

impl Board {
    async fn find(app: &App, client: &Client, id: ChallengeId) -> Result<Self, Refusal> {
        app.limits.costly_request(client.address)?;
        let entries = app.store.challenges().entries(id).await?;
        Self::of(id, entries).ok_or(RefusalCode::NoSuchChallenge.into())
    }

    fn of(id: ChallengeId, entries: Vec<Entry>) -> Option<Self> {
        let first = entries.first()?;
        let (game, maker) = (first.header.clone()?, first.name()?.clone());
        let Setup::FaceUp(played) = game.setup.clone() else { return None };
        let settings = Recording::settings_of_a_try(played);
        Some(Self { id, game, maker, settings, entries })
    }

    fn entry_of(&self, key: &JoinKey) -> Option<&Entry> {
        let device = SecretHash::of_key(key);
        self.entries.iter().find(|entry| entry.device == device)
    }

    fn shown_to(self, key: &JoinKey, app: &App, client: &Client) -> Challenge {
        let own = self.entry_of(key);
        let may_see_deal = own.and_then(|own| own.header.as_ref()).is_some_and(|it| it.finished);
        let line = |entry: &Entry| {
            let is_running = !entry.header.as_ref()?.finished;
            Some(ChallengeLine {
                number: entry.number,
                name: entry.name()?.clone(),
                yours: own.is_some_and(|own| own.number == entry.number),
                is_running,
                run: entry.run,
                replay: (may_see_deal && !is_running).then_some(entry.game),
            })
        };
        let mut lines: Vec<_> = self.entries.iter().filter_map(line).collect();
        lines.sort_by_key(|line| line.run.map_or(u64::MAX, |run| run.ms.into()));
        Challenge {
            id: self.id,
            link: client.link(app, format_args!("c/{}", self.id)),
            races: self.settings.lineup.races(),
            is_full: self.entries.len() >= CHALLENGE_LINES as usize,
            settings: self.settings,
            lines,
        }
    }
}

async fn recording(
    app: &App,
    client: &Client,
    game: &GameHeader,
) -> Result<(Recording, Run), Refusal> {
    let is_solo = matches!(&game.players[..], [player] if player.bot.is_none());
    if !is_solo || game.cut_short || !game.stood_in().is_empty() {
        return Err(RefusalCode::NotASoloRun.into());
    }
    let charge = app.limits.guess(client.address, None).await?;
    let outcomes = replays::read_outcomes(app, charge, game.id).await?;
    let recording = Recording::of(outcomes.iter().map(|timed| &timed.outcome));
    Ok(recording
        .filter(|_| outcomes.len() <= FREE_REPLAY_OUTCOMES)
        .ok_or(RefusalCode::NotASoloRun)?)
}

fn challenge_id(typed: Segment) -> Result<ChallengeId, RefusalCode> {
    typed.ok().and_then(|typed| typed.parse().ok()).ok_or(RefusalCode::NoSuchChallenge)
}
