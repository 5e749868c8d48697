//! Gathering the chunks of a job into regions.

use std::collections::HashMap;
use std::sync::mpsc;

use worldloom_model::{Chunk, ChunkArea, ChunkPos, RegionPos};
use worldloom_save::{EncodedChunk, SaveError};

use super::ExportError;
use super::plot::chunks_in;
use crate::{ChunkJob, WorldError};

/// Runs `part` of a job, and calls `write` with each region as soon as it has all its chunks, so that only one row of
/// a strip is ever in memory.
///
/// `encode` runs on the workers. It gives a chunk's bytes, or `None` for each chunk of a region that is not to be
/// written, and a note for `go_on`, which cancels by returning false.
pub(crate) fn write_regions<N: Send>(
    job: &ChunkJob,
    part: ChunkArea,
    encode: impl Fn(&Chunk) -> Result<(Option<EncodedChunk>, N), SaveError> + Sync,
    write: impl Fn(RegionPos, &[(ChunkPos, EncodedChunk)]) -> Result<(), SaveError> + Send,
    mut go_on: impl FnMut(ChunkPos, N) -> bool,
) -> Result<(), ExportError> {
    let mut open = HashMap::new();
    let write = move |(region, chunks): (RegionPos, Vec<_>)| write(region, &chunks);
    in_background(write, |hand_over| {
        job.run_part::<_, ExportError>(part, encode, |pos, encoded| {
            let (chunk, note) = encoded?;
            let mut is_writing = true;
            if let Some(chunk) = chunk {
                let region = pos.region();
                let (chunks, count) = open.entry(region).or_insert_with(|| (Vec::new(), chunks_in(job, region)));
                chunks.push((pos, chunk));
                if chunks.len() == *count {
                    is_writing = open.remove(&region).is_none_or(|(chunks, _)| hand_over((region, chunks)));
                }
            }
            // Handing over fails only after a write has failed, and that write's error is the one reported.
            if is_writing && go_on(pos, note) { Ok(()) } else { Err(WorldError::Cancelled.into()) }
        })
    })
}

/// Runs `make`, and `write` on each thing that it hands over. Handing over gives false once a write has failed.
fn in_background<T: Send>(
    write: impl Fn(T) -> Result<(), SaveError> + Send,
    make: impl FnOnce(&mut dyn FnMut(T) -> bool) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    // WebAssembly has no second thread.
    if cfg!(target_family = "wasm") {
        let mut failure = None;
        let made = make(&mut |whole| write(whole).map_err(|cause| failure = Some(cause)).is_ok());
        return failure.map_or(made, |cause| Err(cause.into()));
    }
    let (whole, to_write) = mpsc::sync_channel(0);
    std::thread::scope(|scope| {
        // Writing has a thread of its own: a worker that waited for the disk would leave its core idle.
        let writer_thread = scope.spawn(move || to_write.iter().try_for_each(write));
        let made = make(&mut move |it| whole.send(it).is_ok());
        writer_thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        made
    })
}
