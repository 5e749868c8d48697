//! Looking into the saves that commands write, and playing in them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use worldloom_model::{Block, BlockPos, Chunk, ChunkPos, Compound, Dimension, Tag};
use worldloom_save::{ChunkEncoder, Format, Region, Save, StoredChunk};

use crate::support::Sandbox;

pub(crate) type Chunks = BTreeMap<ChunkPos, Chunk>;

impl Sandbox {
    pub(crate) fn chunks(&self, save: &str) -> Chunks {
        Save::open(self.path(save)).unwrap().chunks(Dimension::Overworld).unwrap()
    }

    /// Each overworld chunk as its region holds it.
    pub(crate) fn stored(&self, save: &str) -> BTreeMap<ChunkPos, StoredChunk> {
        let save = Save::open(self.path(save)).unwrap();
        let regions = save.regions(Dimension::Overworld).unwrap().into_iter();
        let chunks = |region: Region| -> Vec<_> {
            region.positions().map(|pos| (pos, region.stored(pos).unwrap().unwrap())).collect()
        };
        regions.flat_map(|pos| chunks(save.region(Dimension::Overworld, pos).unwrap())).collect()
    }

    /// Every file under a folder, by its path from there.
    pub(crate) fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        fn walk(folder: &Path) -> Vec<PathBuf> {
            let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
            entries.flat_map(|path| if path.is_dir() { walk(&path) } else { vec![path] }).collect()
        }
        let top = self.path(folder);
        walk(&top).iter().map(|path| (path.strip_prefix(&top).unwrap().into(), fs::read(path).unwrap())).collect()
    }

    pub(crate) fn copy(&self, from: &str, to: &str) {
        self.files(from).iter().for_each(|(path, bytes)| self.write(&format!("{to}/{}", path.display()), bytes));
    }

    /// Makes a save look like one that the game wrote.
    pub(crate) fn forget_recipe(&self, save: &str) {
        fs::remove_file(self.path(save).join("worldloom.json")).unwrap();
    }

    /// Replaces an overworld chunk.
    pub(crate) fn put(&self, save: &str, pos: ChunkPos, chunk: &StoredChunk) {
        let opened = Save::open(self.path(save)).unwrap();
        let mut region = opened.region(Dimension::Overworld, pos.region()).unwrap();
        region.insert(pos, chunk).unwrap();
        fs::write(region.path(), region.as_bytes()).unwrap();
    }

    /// Changes the tags of a chunk's `Level`.
    pub(crate) fn retag(&self, save: &str, pos: ChunkPos, tags: Compound) {
        let mut root = self.stored(save)[&pos].tags().unwrap();
        let Some(Tag::Compound(level)) = root.get_mut("Level") else { panic!("no Level") };
        level.extend(tags);
        self.put(save, pos, &StoredChunk::from_tags(&root));
    }

    /// Places blocks in an Anvil save, as a player would.
    pub(crate) fn build(&self, save: &str, blocks: &[(BlockPos, Block)]) {
        let (mut chunks, game) = (self.chunks(save), Save::open(self.path(save)).unwrap().level().options.game);
        blocks.iter().for_each(|(pos, block)| chunks.get_mut(&pos.chunk()).unwrap().set_block(*pos, *block));
        chunks.retain(|chunk, _| blocks.iter().any(|(pos, _)| pos.chunk() == *chunk));
        let encoder = ChunkEncoder::new(game, Format::Anvil, Dimension::Overworld);
        chunks.values().for_each(|chunk| self.put(save, chunk.pos, &encoder.encode(chunk)));
    }
}

/// Every position of a chunk up to y 127.
pub(crate) fn blocks_of(chunk: ChunkPos) -> impl Iterator<Item = BlockPos> {
    (0..128 * 256).map(move |index| chunk.block(index & 15, index >> 8, index >> 4 & 15))
}

/// Asserts that `chunks` has each of `expected`, with the same blocks, flags, heights, chests and mobs.
#[track_caller]
pub(crate) fn assert_same_land(chunks: &Chunks, expected: &Chunks) {
    for (pos, expected) in expected {
        let chunk = chunks.get(pos).unwrap_or_else(|| panic!("chunk {pos} is missing"));
        assert_eq!(blocks_of(*pos).find(|pos| chunk.state(*pos) != expected.state(*pos)), None);
        assert!(chunk.populated == expected.populated && chunk.heights == expected.heights, "chunk {pos}");
        assert_eq!((&chunk.block_entities, &chunk.entities), (&expected.block_entities, &expected.entities));
    }
}
