//! One slice of a search for seeds. The body has one clause to a line.
//!
//! The page asks for slice after slice, and so can spread a search over workers, pause it, and take it up after a reload.

use serde_json::{Value, json};
use worldloom_survey::find::{ClauseError, FindError, Finder, Seeds};

use crate::refusal::{Refusal, Result, for_page};
use crate::{Api, Request};

pub(super) const MOST_HITS: u64 = 500;
pub(super) const MOST_QUERY_BYTES: usize = 16 << 10;

/// Judges `count` seeds, from number `from` of `seeds` on, and stops early at `limit` hits.
pub(super) fn search(api: &Api, request: &Request, clauses: &str) -> Result<Value> {
    let limit = request.or("limit", MOST_HITS)?;
    if !(1..=MOST_HITS).contains(&limit) {
        let cause = format!("the page takes 1 to {MOST_HITS} hits\nhint: for more, copy the command and run it");
        return Err(Refusal::bad(cause));
    }
    let (from, count) = (request.or("from", 0_u64)?, request.or("count", u64::MAX)?);
    let (worlds, exact_only) = (api.worlds.builder(request)?, request.or("exact-only", false)?);
    let game = worlds.chosen_options().game;
    let key = json!([worlds.chosen_options(), request.text("files"), exact_only, clauses]).to_string();
    let run = || {
        let lines: Vec<_> = clauses.lines().collect();
        let finder = api.finders.get_or(key, || Finder::builder(worlds).exact_only(exact_only).build(&lines))?;
        let seeds = request.text("seeds").unwrap_or("0..").parse::<Seeds>()?.in_game(game)?;
        let mut hits = Vec::new();
        let slice = seeds.skip(from.into()).take(count.into());
        let slice_len = slice.len();
        let progress = finder.search(slice).limit(limit).cancel(request.cancel).run(|found, _| {
            for seed in found.iter().take_while(|_| !request.is_cancelled()) {
                hits.extend(finder.check(*seed)?);
            }
            Ok::<(), FindError>(())
        })?;
        let part = json!({ "from": from.to_string(), "count": slice_len.to_string(), "done": progress.done.to_string(), "hits": hits });
        Ok(json!({ "parts": [part], "total": seeds.len().to_string() }))
    };
    // A mistake in a clause is an ordinary answer, which the page shows beside the clause.
    match run() {
        Err(FindError::Clause(mistake)) => Ok(blame(&mistake)),
        outcome => Ok(outcome?),
    }
}

/// The error, with the words at fault counted as JavaScript counts them.
fn blame(ClauseError { index, text, span, message, hint, .. }: &ClauseError) -> Value {
    let units = |bytes: usize| text.get(..bytes).map_or(0, |before| before.encode_utf16().count());
    json!({
        "error": for_page(format!("{message}\nhint: {hint}")),
        "fault": { "clause": index, "start": units(span.start), "end": units(span.end) },
    })
}
