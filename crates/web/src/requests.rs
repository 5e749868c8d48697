//! From HTTP to the page's request handlers, and back.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use worldloom_api::{Answer, Api, Effort, Refusal, Request};

use crate::tables::{Table, Tables};
use crate::work::{Limit, Work};

const MOST_SEARCHES: usize = 2;

/// The state that all requests share.
pub(crate) struct App {
    pub(crate) api: Api,
    pub(crate) work: Work,
    pub(crate) tables: Tables,
    searches: Limit,
    downloads: Limit,
}

impl App {
    pub(crate) fn new(api: Api) -> io::Result<Self> {
        let (searches, downloads) = (Limit::new(MOST_SEARCHES, "searches"), Limit::new(1, "downloads"));
        Ok(Self { api, work: Work::new()?, tables: Tables::new(), searches, downloads })
    }
}

/// Cancels a job when the request's future is dropped, as it is when the browser hangs up.
#[derive(Default)]
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub(crate) async fn answer(State(app): State<Arc<App>>, uri: Uri, body: Body) -> Response {
    let address = format!("{}?{}", uri.path().trim_start_matches("/api/"), uri.query().unwrap_or_default());
    let outcome = match Request::new(&address).effort() {
        Effort::Table => match Tables::poll(app, address) {
            Table::Measuring(share) => return (StatusCode::ACCEPTED, share.to_string()).into_response(),
            Table::Done(outcome) => outcome,
        },
        _ => run(app, address, body).await,
    };
    match outcome {
        Ok(json @ Answer::Json(_)) => ([(header::CONTENT_TYPE, "application/json")], json.into_bytes()).into_response(),
        Ok(Answer::Bytes(bytes)) => bytes.into_response(),
        Err(Refusal { status, cause }) => {
            (StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_REQUEST), cause).into_response()
        }
    }
}

async fn run(app: Arc<App>, address: String, body: Body) -> Result<Answer, Refusal> {
    let request = Request::new(&address);
    let (effort, limit) = (request.effort(), request.body_limit());
    let body = to_bytes(body, limit).await.map_err(|_| Refusal::too_large(limit))?;
    let permit = match effort {
        Effort::Search => app.searches.take()?,
        Effort::Download => app.downloads.take()?,
        _ => app.work.turn().await?,
    };
    let guard = CancelOnDrop::default();
    let cancel = Arc::clone(&guard.0);
    // Run outside the pool: a worker that waits inside a world's lazy part could steal a job that waits for it.
    let job = tokio::task::spawn_blocking(move || {
        let (mut request, _held_until_done) = (request, permit);
        (request.body, request.salt, request.cancel) = (body.into(), rand::random(), &cancel);
        let answer = || app.api.answer(request);
        match effort {
            Effort::Search => app.work.searches.install(answer),
            Effort::Download => app.work.long.install(answer),
            _ => answer(),
        }
    });
    job.await.map_err(|cause| Refusal::new(500, cause))?
}
