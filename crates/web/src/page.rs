//! The embedded files of the page.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

pub(crate) async fn file(uri: Uri) -> Response {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    match PAGE.get_file(name) {
        Some(file) => ([(header::CONTENT_TYPE, media_type)], file.contents()).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such page\nhint: start at /").into_response(),
    }
}
