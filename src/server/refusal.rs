//! A request's failure, as the client is told of it.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::{MoveError, TurnError};

#[derive(Debug)]
pub(super) struct Refusal(pub StatusCode, pub String);

impl Refusal {
    pub fn new(status: StatusCode, words: impl ToString) -> Self {
        Self(status, words.to_string())
    }

    /// The request makes sense, but not as things stand.
    pub fn conflict(words: impl ToString) -> Self {
        Self::new(StatusCode::CONFLICT, words)
    }

    /// The request will never be right.
    pub fn invalid(words: impl ToString) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, words)
    }

    pub fn unauthorized() -> Self {
        let words = "this needs the token of a seat in this room, as Authorization: Bearer TOKEN";
        Self::new(StatusCode::UNAUTHORIZED, words)
    }

    pub fn no_room() -> Self {
        Self::new(
            StatusCode::NOT_FOUND,
            "there is no such room; it may have been idle for too long",
        )
    }

    pub fn json(&self) -> String {
        serde_json::json!({ "error": self.1 }).to_string()
    }
}

impl From<TurnError> for Refusal {
    fn from(error: TurnError) -> Self {
        match error {
            TurnError::Refused(MoveError::GameOver | MoveError::OutOfTurn { .. }) => {
                Self::conflict(error)
            }
            TurnError::Refused(_) => Self::invalid(error),
            _ => Self::conflict(error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let advice = match self.0 {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS => Some([(header::RETRY_AFTER, "1")]),
            _ => None,
        };
        (advice, json(self.0, self.json())).into_response()
    }
}

pub(super) fn json(status: StatusCode, text: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], text).into_response()
}
