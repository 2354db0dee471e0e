//! `/api/replays/ID`: builds each replay once, and bounds the memory that its readers hold.

use std::sync::Arc;

use axum::{
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use lru::LruCache;
use parking_lot::Mutex;
use photofinish_protocol::{Refusal, RefusalCode, ReplayId};
use sha2::{Digest, Sha256};

use super::{
    App, ErrorResponse, address_limits::Guess, api::Segment, client::Client,
    compressed::Compressed, error::damaged, forwarded::list,
};
use crate::{
    limits::{FREE_REPLAY_OUTCOMES, REPLAY_CACHE_BYTES, REPLAYS_CACHED},
    room::GameHeader,
    store::TimedOutcome,
};

pub(super) struct Replays {
    /// By their tags.
    built: Mutex<LruCache<String, Compressed>>,
    /// Held while one is built, so that replays never crowd out running games.
    building: Arc<tokio::sync::Mutex<()>>,
}

impl Replays {
    pub fn new() -> Self {
        Self { built: Mutex::new(LruCache::new(REPLAYS_CACHED)), building: Arc::default() }
    }

    fn get(&self, tag: &str) -> Option<Compressed> {
        self.built.lock().get(tag).cloned()
    }

    fn keep(&self, tag: String, replay: Compressed) {
        let mut built = self.built.lock();
        built.put(tag, replay);
        let mut bytes: usize = built.iter().map(|(_, replay)| replay.len()).sum();
        while bytes > REPLAY_CACHE_BYTES
            && let Some((_, oldest)) = built.pop_lru()
        {
            bytes -= oldest.len();
        }
    }
}

/// The header is read each time, so a replay never outlives its game or a name that was forgotten.
pub(super) async fn serve(
    State(app): State<Arc<App>>,
    client: Client,
    id: Segment,
    asked: HeaderMap,
) -> Result<Response, ErrorResponse> {
    let id = id.ok().and_then(|id| id.parse().ok()).ok_or(RefusalCode::NoSuchReplay)?;
    let game = find_game(&app, &client, id).await?;
    let tag = tag(&game);
    let headers = [
        (header::CONTENT_TYPE, "application/json".to_owned()),
        (header::CACHE_CONTROL, "private, no-cache".to_owned()),
        (header::ETAG, tag.clone()),
    ];
    if list(&asked, "if-none-match").any(|known| known == tag) {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    let replay = match app.replays.get(&tag) {
        Some(replay) => replay,
        None => build(&app, &client, game, tag).await?,
    };
    let permit = app.limits.reserve_download(client.address, replay.len())?;
    Ok((headers, replay.respond(&asked, permit)).into_response())
}

/// The only way from a request to a finished game, so that every guess at an id is counted.
pub(super) async fn find_game(
    app: &App,
    client: &Client,
    id: ReplayId,
) -> Result<GameHeader, Refusal> {
    app.limits.costly_request(client.address)?;
    let guess = app.limits.guess(client.address, None).await?;
    let found = app.store.finished_game(id).await.map_err(Refusal::from);
    guess.settle(found.and_then(|game| game.ok_or(RefusalCode::NoSuchReplay.into())))
}

/// A game's outcomes. A long game costs its reader as much as a wrong guess.
pub(super) async fn read_outcomes(
    app: &App,
    charge: Guess<'_>,
    game: ReplayId,
) -> Result<Vec<TimedOutcome>, Refusal> {
    let outcomes = app.store.outcomes(game).await;
    if outcomes.as_ref().map_or(0, Vec::len) <= FREE_REPLAY_OUTCOMES {
        charge.refund();
    }
    Ok(outcomes?)
}

async fn build(
    app: &Arc<App>,
    client: &Client,
    game: GameHeader,
    tag: String,
) -> Result<Compressed, Refusal> {
    // The charge is also this address's turn: it has one build waiting at most.
    let charge = app.limits.guess(client.address, None).await?;
    let turn = Arc::clone(&app.replays.building).lock_owned().await;
    if let Some(replay) = app.replays.get(&tag) {
        charge.refund();
        return Ok(replay);
    }
    let outcomes = read_outcomes(app, charge, game.id).await?;
    let app = Arc::clone(app);
    let building = tokio::task::spawn_blocking(move || {
        let (_turn, body) = (turn, crate::replay::build(game, outcomes)?);
        let replay = Compressed::new(|out| Ok(serde_json::to_writer(out, &body)?)).ok()?;
        app.replays.keep(tag, replay.clone());
        Some(replay)
    });
    building.await.ok().flatten().ok_or_else(|| damaged("a replay's outcomes make no game"))
}

fn tag(game: &GameHeader) -> String {
    let hash = Sha256::digest(format!("{} {}", env!("CARGO_PKG_VERSION"), serde_json::json!(game)));
    format!("W/\"{}\"", hex::encode(&hash[..16]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_replays_that_were_read_last_are_cached() {
        let (replays, small) = (Replays::new(), Compressed::new(|_| Ok(())).unwrap());
        for number in 0..REPLAYS_CACHED.get() * 2 {
            replays.keep(number.to_string(), small.clone());
            assert!(replays.get("0").is_some());
        }
        assert_eq!(replays.built.lock().len(), REPLAYS_CACHED.get());
        assert!(replays.get("1").is_none());
    }
}
