//! A refusal as an HTTP answer.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use photofinish_protocol::{Refusal, RefusalCode};

use crate::store::StoreError;

#[derive(Debug)]
pub(super) struct ErrorResponse {
    pub status: StatusCode,
    pub refusal: Refusal,
}

impl From<Refusal> for ErrorResponse {
    fn from(refusal: Refusal) -> Self {
        use RefusalCode::*;
        let status = match refusal.code {
            NoSuchRoom | NoSuchReplay | NoSuchChallenge | NotFound => StatusCode::NOT_FOUND,
            BadOrigin | BadKey | BadToken | NotMaker => StatusCode::FORBIDDEN,
            RoomDamaged => StatusCode::GONE,
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Busy => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        Self { status, refusal }
    }
}

impl From<RefusalCode> for ErrorResponse {
    fn from(code: RefusalCode) -> Self {
        Refusal::from(code).into()
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Damaged(cause) => damaged(cause),
            // The store reports its own outage, once.
            StoreError::Unavailable(_) | StoreError::Lost(_) => RefusalCode::Busy.into(),
        }
    }
}

impl From<StoreError> for ErrorResponse {
    fn from(error: StoreError) -> Self {
        Refusal::from(error).into()
    }
}

impl IntoResponse for ErrorResponse {
    fn into_response(self) -> Response {
        crate::metrics::refused(self.refusal.code);
        (self.status, Json(self.refusal)).into_response()
    }
}

/// Not `room_damaged`: it may be a game's data, or that of a newer server.
pub(super) fn damaged(cause: impl std::fmt::Display) -> Refusal {
    tracing::error!("cannot read stored data: {cause}");
    RefusalCode::Busy.saying("The server cannot read what it stored. Tell whoever runs it.")
}

pub(super) async fn wrong_method() -> ErrorResponse {
    ErrorResponse { status: StatusCode::METHOD_NOT_ALLOWED, refusal: RefusalCode::NotFound.into() }
}
