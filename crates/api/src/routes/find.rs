//! A search for seeds. The body has one clause to a line, and the answer streams as one JSON object to a line.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;
use worldloom_survey::find::{ClauseError, FindError, Finder, Seeds};

use super::App;
use crate::params::Params;
use crate::refusal::{Refusal, Result};

pub(super) const MOST_HITS: u64 = 500;
pub(super) const MOST_SEARCHES: usize = 2;
pub(super) const MOST_QUERY_BYTES: usize = 16 << 10;

/// Stops a search when its answer is dropped, as it is when the browser hangs up.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub(super) async fn search(State(app): State<Arc<App>>, params: Params, clauses: String) -> Result<impl IntoResponse> {
    let limit = params.or("limit", MOST_HITS)?;
    if !(1..=MOST_HITS).contains(&limit) {
        let cause = format!("the page takes 1 to {MOST_HITS} hits\nhint: for more, copy the command and run it");
        return Err(Refusal::bad(cause));
    }
    let finder = Finder::builder(app.worlds.builder(app.worlds.options(&params)?));
    let finder = finder.exact_only(params.or("exact-only", false)?);
    let (slot, stop) = (app.searches.take()?, Arc::new(AtomicBool::new(false)));
    let ((sender, news), stopper) = (mpsc::channel(16), StopOnDrop(Arc::clone(&stop)));

    tokio::task::spawn_blocking(move || {
        let tell = |line: Value| drop(sender.blocking_send(line));
        let run = || {
            let finder = finder.build(&clauses.lines().collect::<Vec<_>>())?;
            let seeds = params.text("seeds").map_or_else(|| Ok(Seeds::random(rand::random())), str::parse)?;
            finder.search(seeds).limit(limit).cancel(&stop).run(|seeds, progress| {
                for seed in seeds.iter().take_while(|_| !stop.load(Ordering::Relaxed)) {
                    tell(json!({ "hit": finder.check(*seed)? }));
                }
                tell(
                    json!({ "progress": { "done": progress.done, "total": progress.total, "rate": progress.rate() } }),
                );
                Ok(())
            })
        };
        // A mistake in a clause is an ordinary answer, which the page shows beside the clause.
        match run() {
            Ok(_) => {}
            Err(FindError::Clause(mistake)) => tell(blame(&mistake)),
            Err(error) => tell(json!({ "error": error.to_string() })),
        }
        drop(slot);
    });
    let lines = ReceiverStream::new(news).map(move |line| {
        let _lives_with_the_stream = &stopper;
        Ok::<_, Infallible>(format!("{line}\n"))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)))
}

/// The error, with the words at fault counted as JavaScript counts them.
fn blame(ClauseError { index, text, span, message, hint, .. }: &ClauseError) -> Value {
    let units = |bytes: usize| text.get(..bytes).map_or(0, |before| before.encode_utf16().count());
    json!({
        "error": format!("{message}\nhint: {hint}"),
        "fault": { "clause": index, "start": units(span.start), "end": units(span.end) },
    })
}
