//! The sampled climate tables, which take seconds to measure. The page polls for them, and gets the progress so far.
//!
//! Polling holds none of the browser's six connections, and the work goes on while the user looks at another view.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Json;
use axum::extract::State;
use lru::LruCache;
use serde_json::{Value, json};
use worldloom_model::{Dimension, Game, WorldType};
use worldloom_survey::climate::{Explorer, Sampling};

use super::App;
use crate::params::Params;
use crate::refusal::Result;
use crate::work::Limit;

/// How many tables are cached. Each takes up to 3 MB.
const KEPT: NonZeroUsize = NonZeroUsize::new(8).unwrap();

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ClimateTable {
    Neighbours(Dimension),
    Distances,
}

type Key = (Game, WorldType, ClimateTable);

pub(super) struct Tables {
    /// The latest answer for each table: its progress, or the table itself.
    answers: Mutex<LruCache<Key, Result<Value>>>,
    running: Limit,
}

impl Tables {
    pub(super) fn new() -> Self {
        Self { answers: Mutex::new(LruCache::new(KEPT)), running: Limit::new(1, "tables") }
    }

    fn answers(&self) -> MutexGuard<'_, LruCache<Key, Result<Value>>> {
        self.answers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) async fn neighbours(State(app): State<Arc<App>>, params: Params) -> Result<Json<Value>> {
    answer(app, &params, ClimateTable::Neighbours(params.or("dimension", Dimension::Overworld)?))
}

pub(super) async fn distances(State(app): State<Arc<App>>, params: Params) -> Result<Json<Value>> {
    answer(app, &params, ClimateTable::Distances)
}

fn answer(app: Arc<App>, params: &Params, table: ClimateTable) -> Result<Json<Value>> {
    let options = app.worlds.options(params)?;
    let world_type = Some(options.world_type).filter(|it| *it == WorldType::LargeBiomes).unwrap_or_default();
    let key = (options.game, world_type, table);
    if let Some(answer) = app.tables.answers().get(&key) {
        return answer.clone().map(Json);
    }
    let explorer = Explorer::new(options.game)?.world_type(world_type).cache(app.cache.clone());
    // While another table is being measured, a later request starts this one.
    if let Ok(slot) = app.tables.running.take() {
        tokio::task::spawn_blocking(move || {
            let tell = |answer| drop(app.tables.answers().put(key, answer));
            let progress = |done, total: u64| tell(Ok(json!({ "progress": done as f64 / total.max(1) as f64 })));
            let measured = app.work.long(|| match table {
                ClimateTable::Neighbours(dimension) => {
                    explorer.neighbours(dimension, Sampling::neighbours(dimension), &progress).map(|it| json!(it))
                }
                ClimateTable::Distances => explorer.distances(Sampling::DISTANCES, &progress).map(|it| json!(it)),
            });
            tell(measured.map(|table| json!({ "table": table })).map_err(Into::into));
            drop(slot);
        });
    }
    Ok(Json(json!({ "progress": 0 })))
}
