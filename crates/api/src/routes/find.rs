//! One slice of a search for seeds. The body has one clause to a line.
//!
//! The page asks for slice after slice, and so can spread a search over workers, pause it, and take it up after a reload.

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;
use serde_json::{Value, json};
use worldloom_survey::find::{ClauseError, FindError, Finder, Seeds};

use crate::refusal::{Refusal, Result, for_page};
use crate::{Api, Request};

pub(super) const MOST_HITS: usize = 500;
pub(super) const MOST_QUERY_BYTES: usize = 16 << 10;
/// A slice ends after this long, and says how far it came.
const SLICE_TIME: Duration = Duration::from_millis(400);

/// Judges `count` seeds from place `from` on, in one part for each thread. A part gives at most `limit` hits.
///
/// The seeds are those of `seeds`, or random ones that `key` fixes, or with `any` those that find hits soonest. Places
/// and counts are sent as text, since they outgrow JavaScript's numbers.
pub(super) fn search(api: &Api, request: &Request, clauses: &str) -> Result<Value> {
    let limit = request.or("limit", MOST_HITS)?;
    if !(1..=MOST_HITS).contains(&limit) {
        let cause = format!("the page takes 1 to {MOST_HITS} hits\nhint: for more, copy the command and run it");
        return Err(Refusal::bad(cause));
    }
    let finder = match finder(api, request, clauses)? {
        // A mistake in a clause is an ordinary answer, which the page shows beside the clause.
        Err(FindError::Clause(mistake)) => return Ok(blame(&mistake)),
        finder => finder?,
    };
    let seeds = match request.text("seeds") {
        _ if request.or("any", false)? => finder.any_order(),
        Some(range) => range.parse()?,
        None => Seeds::random(request.or("key", 0)?),
    };
    let seeds = seeds.in_game(api.worlds.builder(request)?.chosen_options().game)?;
    let from = request.or("from", 0)?.min(seeds.len());
    let count = request.or("count", u128::MAX)?.min(seeds.len() - from);
    let share = count.div_ceil(rayon::current_num_threads() as u128);
    let part = |number: usize| {
        let skipped = (number as u128 * share).min(count);
        let own = seeds.skip(from + skipped).take(share.min(count - skipped));
        let sifted = finder.sift(&own, SLICE_TIME)?;
        let wanted = sifted.hits.iter().take(limit).take_while(|_| !request.is_cancelled());
        let hits =
            wanted.filter_map(|seed| finder.check(*seed).transpose()).collect::<std::result::Result<Vec<_>, _>>()?;
        let [from, count, done] = [from + skipped, own.len(), sifted.done].map(|place| place.to_string());
        Ok(json!({ "from": from, "count": count, "done": done, "hits": hits }))
    };
    let parts = (0..rayon::current_num_threads()).into_par_iter().map(part).collect::<Result<Vec<_>>>()?;
    Ok(json!({ "parts": parts, "total": seeds.len().to_string() }))
}

/// How long a hit should take on all the threads here, going by a sample.
pub(super) fn outlook(api: &Api, request: &Request, clauses: &str) -> Result<Value> {
    let (plan, any_order) = (finder(api, request, clauses)??.explain()?, request.or("any", false)?);
    let wait = plan.next_hit_in_any_order.filter(|_| any_order).unwrap_or(plan.next_hit);
    Ok(json!({
        "seconds": wait.seconds / rayon::current_num_threads() as f64,
        "isLowerBound": wait.is_lower_bound,
        "anyOrderHelps": plan.any_order_helps(),
    }))
}

/// The request's finder, or the fault of its clauses.
fn finder(api: &Api, request: &Request, clauses: &str) -> Result<std::result::Result<Arc<Finder>, FindError>> {
    let (worlds, exact_only) = (api.worlds.builder(request)?, request.or("exact-only", false)?);
    let key = json!([worlds.chosen_options(), request.text("files"), exact_only, clauses]).to_string();
    let lines: Vec<_> = clauses.lines().collect();
    Ok(api.finders.get_or(key, || Finder::builder(worlds).exact_only(exact_only).build(&lines)))
}

/// The error, with the words at fault counted as JavaScript counts them.
fn blame(ClauseError { index, text, span, message, hint, .. }: &ClauseError) -> Value {
    let units = |bytes: usize| text.get(..bytes).map_or(0, |before| before.encode_utf16().count());
    json!({
        "error": for_page(format!("{message}\nhint: {hint}")),
        "fault": { "clause": index, "start": units(span.start), "end": units(span.end) },
    })
}
