//! Why a request has no answer.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

/// A status, and plain text for the user. The libraries' errors all blame the request, so `?` makes a 400.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    status: StatusCode,
    cause: String,
}

impl Refusal {
    pub(crate) fn bad(cause: impl Display) -> Self {
        Self { status: StatusCode::BAD_REQUEST, cause: cause.to_string() }
    }

    pub(crate) fn busy(cause: impl Display) -> Self {
        Self { status: StatusCode::TOO_MANY_REQUESTS, cause: cause.to_string() }
    }

    pub(crate) fn failed(cause: impl Display) -> Self {
        Self { status: StatusCode::INTERNAL_SERVER_ERROR, cause: cause.to_string() }
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::bad(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, self.cause).into_response()
    }
}
