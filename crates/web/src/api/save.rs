//! An area as a zipped save.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use tokio::sync::oneshot;
use tokio_util::io::ReaderStream;
use walkdir::WalkDir;
use worldloom_model::ChunkArea;
use worldloom_world::Export;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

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
            let folder = tempfile::tempdir().map_err(Refusal::failed)?;
            // A random ending keeps this download from being unzipped over an earlier one, which may have been played.
            let prefix = format!("{name}_{}_", world.dimension());
            let save = tempfile::Builder::new().prefix(&prefix).tempdir_in(&folder).map_err(Refusal::failed)?;
            app.work.long(|| export.write_with(save.path(), |_| !answer.is_closed()))?;
            zip_folder(folder.path()).map_err(Refusal::failed)
        };
        let zip = make();
        drop(slot);
        answer.send(zip).ok();
    });
    let zip = tokio::fs::File::from_std(awaited.await.map_err(Refusal::failed)??);
    Ok(([(header::CONTENT_TYPE, "application/zip")], Body::from_stream(ReaderStream::with_capacity(zip, 1 << 18))))
}

/// A nameless file that holds the folder's files. Chunks are deflated already, so they are only stored.
fn zip_folder(folder: &Path) -> io::Result<File> {
    let mut zip = ZipWriter::new(tempfile::tempfile()?);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).map_err(io::Error::other)?;
            zip.start_file_from_path(name, SimpleFileOptions::default())?;
            io::copy(&mut File::open(entry.path())?, &mut zip)?;
        }
    }
    let mut file = zip.finish()?;
    file.rewind()?;
    Ok(file)
}
