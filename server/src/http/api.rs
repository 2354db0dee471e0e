//! The routes that programs use.

use std::{error::Error, sync::Arc};

use axum::{
    Json,
    body::Bytes,
    extract::{
        Path, State,
        rejection::{BytesRejection, PathRejection},
    },
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
};
use photofinish_protocol::{
    Phase, Refusal, RefusalCode, RoomCode, Setup, Token,
    history::{HistoryPage, HistoryRequest},
    http::{CreateRoom, RoomInfo},
};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tower_http::timeout::TimeoutError;

use super::{
    App, ErrorResponse,
    client::Client,
    forwarded::{FORWARDED_FOR, last_address},
};
use crate::{
    cluster::Cluster,
    limits::MESSAGE_BYTES,
    live::{Location, RoomSummary},
    room::{Record, SecretHash, token_for},
    share::CheckAnswer,
    store::CreatorHash,
};

pub(super) type Body = Result<Bytes, BytesRejection>;
pub(super) type Segment = Result<Path<String>, PathRejection>;

pub(super) async fn health(State(app): State<Arc<App>>) -> Result<&'static str, ErrorResponse> {
    if app.store.is_healthy() && app.cluster.as_ref().is_none_or(Cluster::is_healthy) {
        Ok("ok\n")
    } else {
        Err(RefusalCode::Busy.saying("The server cannot store moves. See its log.").into())
    }
}

pub(super) async fn tunnel_check(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, ErrorResponse> {
    let server = app.share.as_ref().ok_or(RefusalCode::NotFound)?.server;
    let answer = CheckAnswer { server, visitor: last_address(&headers, FORWARDED_FOR) };
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(answer)))
}

pub(super) async fn create_room(
    State(app): State<Arc<App>>,
    client: Client,
    body: Body,
) -> Result<(StatusCode, Json<RoomInfo>), ErrorResponse> {
    let CreateRoom { game, settings, key } = read_body(&app, &client, body)?;
    check_key(&app, &client, key.as_deref()).await?;
    let setup = Setup::new(game).with(&settings.unwrap_or_default())?;
    let code = new_room(&app, &client, Record::new(setup)).await?;
    let link = client.link(&app, format_args!("r/{code}"));
    Ok((StatusCode::CREATED, Json(RoomInfo { code, game, phase: Phase::Lobby, link })))
}

pub(super) async fn new_room(
    app: &App,
    client: &Client,
    record: Record,
) -> Result<RoomCode, Refusal> {
    app.limits.new_room(client.address)?;
    let creator = app.limits.limited_address(client.address).map(|it| CreatorHash::of(it.0));
    let code = app.rooms.create(record, creator).await?;
    app.limits.remember_code(client.address, code);
    Ok(code)
}

/// The JSON of a `POST`, unless another site's page has sent it.
pub(super) fn read_body<T: DeserializeOwned>(
    app: &App,
    client: &Client,
    body: Body,
) -> Result<T, ErrorResponse> {
    client.check_origin(app)?;
    Ok(serde_json::from_slice(&body.map_err(unreadable_body)?).map_err(Refusal::bad_message)?)
}

fn unreadable_body(rejection: BytesRejection) -> ErrorResponse {
    let mut causes = std::iter::successors(rejection.source(), |&cause| cause.source());
    let (status, cause) = if causes.any(|cause| cause.is::<TimeoutError>()) {
        (StatusCode::REQUEST_TIMEOUT, "the body came too slowly".into())
    } else {
        (rejection.status(), format!("send a whole body of {MESSAGE_BYTES} bytes at most"))
    };
    ErrorResponse { status, refusal: Refusal::bad_message(cause) }
}

async fn check_key(app: &App, client: &Client, given: Option<&str>) -> Result<(), Refusal> {
    let Some(key) = &app.config.create_key else { return Ok(()) };
    let given = given.ok_or(RefusalCode::BadKey)?;
    let guess = app.limits.guess(client.address, None).await?;
    // The time that it takes to compare hashes says nothing of the key.
    if Sha256::digest(given.trim()) == Sha256::digest(key.reveal()) {
        guess.refund();
        return Ok(());
    }
    Err(RefusalCode::BadKey.saying("That is not this server's key. Check it."))
}

pub(super) async fn room(
    State(app): State<Arc<App>>,
    client: Client,
    code: Segment,
) -> Result<impl IntoResponse, ErrorResponse> {
    let code = room_code(code)?;
    let (_, RoomSummary { game, phase }) = find_room(&app, &client, code).await?;
    let info = RoomInfo { code, game, phase, link: client.link(&app, format_args!("r/{code}")) };
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(info)))
}

/// It reads the store and not the room, so any node can answer. A token is never in a URL.
pub(super) async fn history(
    State(app): State<Arc<App>>,
    client: Client,
    code: Segment,
    body: Body,
) -> Result<Json<HistoryPage>, ErrorResponse> {
    let HistoryRequest { token, key, before } = read_body(&app, &client, body)?;
    let code = room_code(code)?;
    let token = token.or(key.map(|key| token_for(code, &key)));
    app.limits.costly_request(client.address)?;
    let guess = app.limits.guess(client.address, None).await?;
    guess.settle(check_token(&app, code, token).await)?;
    Ok(Json(app.store.history(code, before.unwrap_or(i64::MAX)).await?))
}

async fn check_token(app: &App, code: RoomCode, token: Option<Token>) -> Result<(), Refusal> {
    let record = app.store.record(code).await?.ok_or(RefusalCode::NoSuchRoom)?;
    if token.is_some_and(|token| record.shows_history_to(&SecretHash::of_token(&token))) {
        return Ok(());
    }
    Err(RefusalCode::BadToken
        .saying("Only a room's people can read its history. Join the room first."))
}

pub(super) fn room_code(typed: Segment) -> Result<RoomCode, RefusalCode> {
    typed.ok().and_then(|typed| typed.parse().ok()).ok_or(RefusalCode::NoSuchRoom)
}

/// The only way from a request to a room, so that every guess at a code is counted.
pub(super) async fn find_room(
    app: &App,
    client: &Client,
    code: RoomCode,
) -> Result<(Location, RoomSummary), Refusal> {
    let guess = app.limits.guess(client.address, Some(code)).await?;
    // Finding a room loads it, and it then stays in memory for a while.
    if !guess.is_free()
        && let Err(refusal) = app.limits.costly_request(client.address)
    {
        guess.refund();
        return Err(refusal);
    }
    let found = guess.settle(app.rooms.find(code).await)?;
    app.limits.remember_code(client.address, code);
    Ok(found)
}

pub(super) async fn practice(
    State(app): State<Arc<App>>,
    client: Client,
) -> Result<impl IntoResponse, ErrorResponse> {
    app.limits.costly_request(client.address)?;
    let practice = photofinish_games::dr_shark::practice(&mut rand::make_rng());
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(practice)))
}
