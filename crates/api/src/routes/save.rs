//! An area as a zipped save.

use std::fs::File;
use std::io::Seek;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use tokio::sync::oneshot;
use tokio_util::io::ReaderStream;
use worldloom_model::ChunkArea;
use worldloom_world::Export;

use super::App;
use crate::params::Params;
use crate::refusal::{Refusal, Result};

/// The most blocks on a side, which makes about 130 MB.
pub(super) const LONGEST_SIDE: u32 = 2048;

/// Which releases of the game open a download of this world.
pub(super) fn advice(app: &App, params: &Params) -> Result<Json<String>> {
    let world = app.worlds.chosen(params)?;
    Ok(Json(Export::new(&world, ChunkArea::default())?.opening_advice()))
}

pub(super) async fn download(State(app): State<Arc<App>>, params: Params) -> Result<impl IntoResponse> {
    let (area, slot) = (params.area(LONGEST_SIDE)?, app.saves.take()?);
    let (answer, awaited) = oneshot::channel();
    tokio::task::spawn_blocking(move || {
        let make = || -> Result<File> {
            let world = app.worlds.chosen(&params)?;
            let name = format!("{}_{}", world.options().game, world.options().seed);
            let export = Export::new(&world, area.chunks())?.name(&name);
            // A random ending keeps this download from being unzipped over an earlier one, which may have been played.
            let folder = format!("{name}_{}_{:06x}", world.dimension(), rand::random::<u32>() >> 8);
            let mut zip = tempfile::tempfile().map_err(Refusal::failed)?;
            let out = zip.try_clone().map_err(Refusal::failed)?;
            app.work.long(|| export.write_zip(out, &folder, |_| !answer.is_closed()))?;
            zip.rewind().map_err(Refusal::failed)?;
            Ok(zip)
        };
        let zip = make();
        drop(slot);
        answer.send(zip).ok();
    });
    let zip = tokio::fs::File::from_std(awaited.await.map_err(Refusal::failed)??);
    Ok(([(header::CONTENT_TYPE, "application/zip")], Body::from_stream(ReaderStream::with_capacity(zip, 1 << 18))))
}
