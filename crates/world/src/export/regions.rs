//! Gathering the chunks of a job into regions.

use std::collections::{HashMap, VecDeque};
use std::thread::ScopedJoinHandle;

use worldloom_model::{Chunk, ChunkArea, ChunkPos, RegionPos};
use worldloom_save::{EncodedChunk, SaveError};

use super::ExportError;
use super::plot::chunks_in;
use crate::{ChunkJob, WorldError};

/// The most regions that wait for the disk. The three of a strip's row end together.
const MOST_WRITERS: usize = 6;

/// Runs `part` of a job, and calls `write` with each region as soon as it has all its chunks, so that only one row of
/// a strip is ever in memory.
///
/// `encode` runs on the workers. It gives a chunk's bytes, or `None` for each chunk of a region that is not to be
/// written, and a note for `go_on`, which cancels by returning false.
pub(crate) fn write_regions<N: Send>(
    job: &ChunkJob,
    part: ChunkArea,
    encode: impl Fn(&Chunk) -> Result<(Option<EncodedChunk>, N), SaveError> + Sync,
    write: impl Fn(RegionPos, &[(ChunkPos, EncodedChunk)]) -> Result<(), SaveError> + Sync,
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
    write: impl Fn(T) -> Result<(), SaveError> + Sync,
    make: impl FnOnce(&mut dyn FnMut(T) -> bool) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    let mut written = Ok(());
    // WebAssembly has no second thread.
    if cfg!(target_family = "wasm") {
        let made = make(&mut |whole| {
            written = write(whole);
            written.is_ok()
        });
        return written.map_err(ExportError::from).and(made);
    }
    let most_writers = if rayon::current_num_threads() == 1 { 1 } else { MOST_WRITERS };
    let join = |writer: ScopedJoinHandle<_>| writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    std::thread::scope(|scope| {
        // Writing has threads of its own: a worker that waited for the disk would leave its core idle.
        let (mut writers, write) = (VecDeque::new(), &write);
        let made = make(&mut |whole| {
            if writers.len() == most_writers {
                written = writers.pop_front().map_or(Ok(()), join);
            }
            writers.extend(written.is_ok().then(|| scope.spawn(move || write(whole))));
            written.is_ok()
        });
        writers.into_iter().map(join).fold(written, Result::and)?;
        made
    })
}
