//! An area as a zipped save.

use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
use worldloom_model::ChunkArea;
use worldloom_save::Format;
use worldloom_world::{Export, World};

use crate::refusal::Result;
use crate::{Api, Request};

/// The most blocks on a side, which makes about 130 MB.
pub(super) const LONGEST_SIDE: u32 = 2048;

/// Which releases of the game open a download of this world, and whether it can be had as Anvil instead.
pub(super) fn advice(api: &Api, request: &Request) -> Result<Value> {
    let world = api.worlds.chosen(request)?;
    let advice = export(&world, ChunkArea::default(), request)?.opening_advice();
    Ok(json!({ "advice": advice, "isOldFormat": Format::of(world.options().game) == Format::McRegion }))
}

pub(super) fn download(api: &Api, request: &Request) -> Result<Vec<u8>> {
    let (area, world) = (request.area(LONGEST_SIDE)?, api.worlds.chosen(request)?);
    let name = format!("{}_{}", world.options().game, world.options().seed);
    let export = export(&world, area.chunks(), request)?.name(&name);
    // A random ending keeps this download from being unzipped over an earlier one, which may have been played.
    let folder = format!("{name}_{}_{:06x}", world.dimension(), request.salt & 0xff_ffff);
    let (zip, total) = (SharedBuffer::default(), export.chunk_count());
    export.write_zip(zip.clone(), &folder, |done| {
        (request.progress)(done as f64 / total as f64);
        !request.is_cancelled()
    })?;
    Ok(std::mem::take(zip.lock().get_mut()))
}

fn export<'a>(world: &'a World, area: ChunkArea, request: &Request) -> Result<Export<'a>> {
    let export = Export::new(world, area)?;
    Ok(if request.or("anvil", false)? { export.format(Format::Anvil) } else { export })
}

/// A file in memory that outlives the writer that it is given to.
#[derive(Clone, Debug, Default)]
struct SharedBuffer(Arc<Mutex<Cursor<Vec<u8>>>>);

impl SharedBuffer {
    fn lock(&self) -> MutexGuard<'_, Cursor<Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for SharedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for SharedBuffer {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.lock().seek(to)
    }
}
