//! The routes under `/api`.

mod catalogue;
mod climate;
mod find;
mod markers;
mod save;
mod tables;
mod tiles;
mod world;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get, post};
use worldloom_world::WorldBuilder;

use self::tables::Tables;
use crate::params::Params;
use crate::refusal::Result;
use crate::work::{Limit, Work};
use crate::worlds::Worlds;

/// The state that all requests share.
pub(crate) struct App {
    worlds: Worlds,
    work: Work,
    tables: Tables,
    searches: Limit,
    saves: Limit,
    cache: Option<PathBuf>,
    flags: Vec<String>,
}

impl App {
    pub(crate) fn new(base: WorldBuilder, cache: Option<PathBuf>, flags: Vec<String>) -> io::Result<Self> {
        let (searches, saves) = (Limit::new(find::MOST_SEARCHES, "searches"), Limit::new(1, "downloads"));
        Ok(Self { worlds: Worlds::new(base), work: Work::new()?, tables: Tables::new(), searches, saves, cache, flags })
    }
}

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/catalogue", short(catalogue::catalogue))
        .route("/world", short(world::describe))
        .route("/biomes", short(tiles::biomes))
        .route("/terrain", short(tiles::terrain))
        .route("/relief", short(tiles::relief))
        .route("/ground", short(world::ground))
        .route("/thumbnail", short(tiles::thumbnail))
        .route("/markers", short(markers::list))
        .route("/nearest", short(markers::nearest))
        .route("/find", post(find::search).layer(DefaultBodyLimit::max(find::MOST_QUERY_BYTES)))
        .route("/save", post(save::download))
        .route("/save/advice", short(save::advice))
        .route("/climate/rules", short(climate::rules))
        .route("/climate/at", short(climate::at))
        .route("/climate/neighbours", get(tables::neighbours))
        .route("/climate/distances", get(tables::distances))
}

/// The route of a job that is soon done.
fn short<T: IntoResponse + Send + 'static>(job: fn(&App, &Params) -> Result<T>) -> MethodRouter<Arc<App>> {
    get(async move |State(app): State<Arc<App>>, params: Params| {
        let shared = Arc::clone(&app);
        app.work.short(move || job(&shared, &params)).await
    })
}
