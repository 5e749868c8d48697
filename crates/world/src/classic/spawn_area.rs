//! The spawn area: the land that the game generates first, in the game's own order.

use ahash::{AHashMap, AHashSet};
use worldloom_decorator::Feature;
use worldloom_levelsource::{History, Level};
use worldloom_model::{BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Stage};
use worldloom_noise::JavaRandom;

use super::generator::Generator;
use super::store::ChunkStore;

/// A simulation of the game making a new world: it loads chunks one by one, and populates each window once it is whole.
pub(crate) struct NewWorld<'a> {
    generator: &'a Generator,
    history: History,
    chunks: AHashMap<ChunkPos, Box<Chunk>>,
    /// The chunks that have been created ahead, and that the game has not loaded yet.
    ahead: AHashMap<ChunkPos, Box<Chunk>>,
}

impl<'a> NewWorld<'a> {
    pub(crate) fn new(generator: &'a Generator) -> Self {
        let history = History::new(generator.options.game, generator.isa);
        Self { generator, history, chunks: AHashMap::new(), ahead: AHashMap::new() }
    }

    /// Loads a chunk, unless it is loaded.
    pub(crate) fn load(&mut self, pos: ChunkPos) -> &Chunk {
        if !self.chunks.contains_key(&pos) {
            let made = self.ahead.remove(&pos);
            let create = || self.generator.create(ChunkArea::single(pos), Stage::Populated).next();
            let chunk = made.or_else(create).unwrap_or_else(|| Box::new(Chunk::new(pos)));
            self.history.load(&chunk, self.generator.has_sky().then_some(&self.generator.blocks));
            self.chunks.insert(pos, chunk);
            for window in [pos, pos.offset(-1, 0), pos.offset(0, -1), pos.offset(-1, -1)] {
                let is_there = |pos: &ChunkPos| self.chunks.contains_key(pos) || !self.generator.is_land(*pos);
                if self.chunks.get(&window).is_some_and(|first| !first.populated)
                    && Level::positions(window).iter().all(is_there)
                {
                    let generator = self.generator;
                    self.with_level(window, |level| generator.post_process(level));
                    self.load_reached();
                }
            }
        }
        &self.chunks[&pos]
    }

    /// Loads the chunks that the last window's light has reached. That window has already gone on with their RNG.
    fn load_reached(&mut self) {
        let left = *self.history.surface_random();
        for pos in self.history.take_reached() {
            self.load(pos);
        }
        *self.history.surface_random() = left;
    }

    fn with_level(&mut self, window: ChunkPos, work: impl FnOnce(&mut Level)) {
        let Self { generator, history, chunks, .. } = self;
        chunks.lend(window, |lent| generator.with_level(window, lent, |level| level.with_history(history, work)));
    }

    /// Places the bonus chest. The game uses an RNG that the seed does not fix; here the world seed seeds it.
    fn place_bonus_chest(&mut self, spawn: BlockPos, seed: i64) {
        let (chest, mut random) = (&self.generator.bonus_chest, JavaRandom::new(seed));
        self.with_level(spawn.offset(-8, 0, -8).chunk(), |level| {
            _ = (0..10).any(|_| {
                let mut stray = || random.next_int(6) - random.next_int(6);
                let near = spawn.offset(stray(), 0, stray());
                chest.place(level, &mut random, near)
            });
        });
    }
}

/// The chunks that the spawn area's windows have touched, as they left them.
pub(crate) struct SpawnArea {
    chunks: AHashMap<ChunkPos, Box<Chunk>>,
}

impl SpawnArea {
    /// Loads the chunks that the search for `spawn` has `visited`, and then those of `square`, x outer and z inner.
    pub(crate) fn fill(generator: &Generator, spawn: BlockPos, visited: &[ChunkPos], square: ChunkArea) -> Self {
        let options = &generator.options;
        let in_order =
            (square.x..square.end_x()).flat_map(|x| (square.z..square.end_z()).map(move |z| ChunkPos::new(x, z)));
        let mut game = NewWorld::new(generator);
        game.ahead = create_ahead(generator, square);
        if generator.dimension == Dimension::Nether {
            game.history.follow_glow(&generator.blocks, game.ahead.values().map(|chunk| &**chunk));
        }
        for pos in visited.iter().copied().chain(in_order) {
            game.load(pos);
        }
        if options.bonus_chest && generator.dimension == Dimension::Overworld {
            game.place_bonus_chest(spawn, options.seed);
        }
        let mut chunks = game.chunks;
        let touched: AHashSet<ChunkPos> =
            chunks.values().filter(|chunk| chunk.populated).flat_map(|chunk| Level::positions(chunk.pos)).collect();
        chunks.retain(|pos, _| touched.contains(pos));
        Self { chunks }
    }

    pub(crate) fn get(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.chunks.get(&pos).map(|chunk| &**chunk)
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = ChunkPos> {
        self.chunks.keys().copied()
    }
}

/// Creates the chunks of `area` on as many threads as the pool has.
fn create_ahead(generator: &Generator, area: ChunkArea) -> AHashMap<ChunkPos, Box<Chunk>> {
    // Use threads outside the pool: its workers may be waiting for this very job, and one that helped here could take
    // up a task that waits for it too.
    let threads = rayon::current_num_threads() as u32;
    let (columns, rows) = (threads.isqrt(), threads / threads.isqrt());
    let mut tiles = area.tiles(area.width.div_ceil(columns).max(4), area.depth.div_ceil(rows).max(4));
    let create = |tile| generator.create(tile, Stage::Populated).collect::<Vec<_>>();
    // WebAssembly comes this way, since it has no scope for threads.
    if threads == 1 {
        return tiles.flat_map(create).map(|chunk| (chunk.pos, chunk)).collect();
    }
    std::thread::scope(|scope| {
        let own = tiles.next();
        let others: Vec<_> = tiles.map(|tile| scope.spawn(move || create(tile))).collect();
        let joined =
            others.into_iter().flat_map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        own.into_iter().flat_map(create).chain(joined).map(|chunk| (chunk.pos, chunk)).collect()
    })
}
