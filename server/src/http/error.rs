//! A refusal as an HTTP answer.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use photofinish_protocol::{Refusal, RefusalCode};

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

impl IntoResponse for ErrorResponse {
    fn into_response(self) -> Response {
        crate::metrics::refused(self.refusal.code);
        (self.status, Json(self.refusal)).into_response()
    }
}

pub(super) async fn wrong_method() -> ErrorResponse {
    ErrorResponse { status: StatusCode::METHOD_NOT_ALLOWED, refusal: RefusalCode::NotFound.into() }
}
