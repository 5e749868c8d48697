//! Keeps other sites out. Any page that the user visits can send requests to 127.0.0.1.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) async fn only_own_page(request: Request, next: Next) -> Response {
    if !is_own(&request) {
        let cause = "this server answers only its own page\nhint: open the address that `worldloom serve` printed";
        return (StatusCode::FORBIDDEN, cause).into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        // Nothing is cached, since the next server on this port may have other mods.
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ]);
    response
}

fn is_own(request: &Request) -> bool {
    let value = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(host) = value("host") else { return false };
    // Any port will do, since a tunnel may have changed it.
    let is_local = |at: Authority| ["127.0.0.1", "localhost"].iter().any(|name| at.host().eq_ignore_ascii_case(name));
    // A foreign <img> sends no origin. A foreign link may open the page, but may start no work.
    let is_foreign = value("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    host.parse().is_ok_and(is_local)
        && value("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && !(is_foreign && request.uri().path() != "/")
}
