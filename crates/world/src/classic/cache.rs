//! The cache behind [`World::chunk`], which gives finished chunks one at a time.
//!
//! Each pass has exactly one window that holds a given chunk, and that window is made from its four chunks as the pass
//! before left them. Recent windows are cached, so a walk across the world generates nothing twice.

use std::hash::Hash;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lru::LruCache;
use worldloom_levelsource::Level;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, Stage};

use super::generator::{Generator, WindowChunks};
use super::spawn::Spawn;

/// The side, in chunks, of the squares in which terrain is generated.
const TILE: i32 = 4;

/// An LRU cache that makes each value only once while it is cached, however many threads ask for it.
struct Recent<K, V>(Mutex<LruCache<K, Arc<OnceLock<Arc<V>>>>>);

impl<K: Hash + Eq, V> Recent<K, V> {
    fn new(capacity: usize) -> Self {
        Self(Mutex::new(LruCache::new(NonZeroUsize::new(capacity).unwrap_or(NonZeroUsize::MIN))))
    }

    fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let cell = Arc::clone(self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(key, Arc::default));
        Arc::clone(cell.get_or_init(|| Arc::new(make())))
    }
}

pub(crate) struct ChunkCache {
    terrain: Recent<ChunkPos, Vec<Chunk>>,
    windows: Recent<(usize, ChunkPos), WindowChunks>,
    lit: Recent<ChunkPos, Chunk>,
}

impl ChunkCache {
    /// A cache that is large enough for a moving view of 21×21 chunks.
    pub(crate) fn new() -> Self {
        Self { terrain: Recent::new(24), windows: Recent::new(320), lit: Recent::new(512) }
    }

    pub(crate) fn lit(&self, start: &Spawn, generator: &Generator, pos: ChunkPos) -> Arc<Chunk> {
        self.lit.get(pos, || {
            let ring = ChunkArea::single(pos).grow(1);
            let mut around: Vec<_> =
                ring.positions().map(|pos| self.after(start, generator, generator.passes().len(), pos)).collect();
            around.iter_mut().flatten().for_each(|chunk| generator.finish(chunk));
            let light = generator.lighting.light_chunk(pos, |pos| around[ring.index(pos)?].as_deref());
            let mut chunk = *around.swap_remove(ring.len() / 2).expect("the caller checked that the chunk exists");
            chunk.light = Some(light);
            chunk
        })
    }

    /// A copy of the chunk at `pos` after the first `passes` passes.
    fn after(&self, start: &Spawn, generator: &Generator, passes: usize, pos: ChunkPos) -> Option<Box<Chunk>> {
        if generator.bounds().is_some_and(|bounds| !bounds.contains(pos)) {
            return None;
        }
        let Some(index) = passes.checked_sub(1) else {
            return Some(Box::new(self.before_passes(start, generator, pos)));
        };
        let pass = generator.passes()[index];
        let window = pass.window_of(pos);
        let chunks = self.windows.get((index, window), || {
            let mut chunks = Level::positions(window).map(|pos| self.after(start, generator, index, pos));
            generator.run_window(pass, window, &mut chunks);
            chunks
        });
        chunks.iter().flatten().find(|chunk| chunk.pos == pos).cloned()
    }

    fn before_passes(&self, start: &Spawn, generator: &Generator, pos: ChunkPos) -> Chunk {
        let spawned = start.area_in(ChunkArea::single(pos)).and_then(|spawn| spawn.get(pos));
        spawned.cloned().unwrap_or_else(|| {
            let corner = ChunkPos::new(pos.x & -TILE, pos.z & -TILE);
            let tile = ChunkArea::new(corner.x, corner.z, TILE as u32, TILE as u32);
            let chunks =
                self.terrain.get(corner, || generator.create(tile, Stage::Populated).map(|chunk| *chunk).collect());
            chunks[((pos.z - corner.z) * TILE + pos.x - corner.x) as usize].clone()
        })
    }
}
