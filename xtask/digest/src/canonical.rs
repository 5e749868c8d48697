//! Digests of chunks in a canonical form, which depends neither on how a chunk is stored nor on any `Debug` text.

use sha2::{Digest as _, Sha256};
use worldloom_model::{Biome, Block, BlockEntityKind, BlockPos, Chunk, Compound, Inventory, Stage, StoredLoot, Tag};

/// A digest of some bytes, as ten hexadecimal digits.
pub fn of_bytes(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..5].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// One aspect of a chunk.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// The biome of each column.
    Biomes,
    /// Each block with its data.
    Blocks,
    /// The heightmap.
    Heights,
    /// The sky light and the block light in each section that holds a block. A save has no light for the others.
    Light,
    /// The block entities, the entities and the scheduled ticks.
    Contents,
}

impl Part {
    /// The digest of this part of all the chunks, in order.
    pub fn of<'a>(self, chunks: impl IntoIterator<Item = &'a Chunk>) -> String {
        let mut out = Canonical::default();
        chunks.into_iter().for_each(|chunk| out.part(self, chunk));
        of_bytes(&out.0)
    }
}

/// The digest of all that the game fixes in a chunk at a stage, for comparing ours with a real one.
///
/// A running game turns flowing liquid into still liquid and back, so the two count as one.
pub fn of_stage(chunk: &Chunk, stage: Stage) -> String {
    let mut out = Canonical::default();
    out.blocks(chunk, |block| match block.with_data(0) {
        Block::FLOWING_WATER => Block::WATER.with_data(block.data()),
        Block::FLOWING_LAVA => Block::LAVA.with_data(block.data()),
        _ => block,
    });
    if stage >= Stage::Populated {
        out.block_entities(chunk);
    }
    if stage == Stage::Lit {
        out.part(Part::Heights, chunk);
        out.part(Part::Light, chunk);
    }
    of_bytes(&out.0)
}

#[derive(Default)]
struct Canonical(Vec<u8>);

impl Canonical {
    fn part(&mut self, part: Part, chunk: &Chunk) {
        let columns = (0..256).map(|column| (column & 15, column >> 4));
        match part {
            Part::Biomes => self.0.extend(Biome::as_bytes(&chunk.biomes)),
            Part::Blocks => self.blocks(chunk, |block| block),
            Part::Heights => columns.for_each(|(x, z)| self.number(chunk.height(x, z))),
            Part::Light => self.light(chunk),
            Part::Contents => {
                self.block_entities(chunk);
                self.entities(chunk);
                for tick in &chunk.ticks {
                    self.position(tick.pos);
                    self.number(tick.block.id());
                    self.number(tick.delay);
                }
            }
        }
    }

    fn blocks(&mut self, chunk: &Chunk, settled: impl Fn(Block) -> Block) {
        for y in chunk.range().min_y..chunk.layers() {
            let layer = chunk.layer(y).map(&settled);
            if layer != [Block::AIR; Chunk::LAYER] {
                self.number(y);
                self.0.extend(
                    layer.map(|block| (block.id() << 4 | u16::from(block.data())).to_le_bytes()).as_flattened(),
                );
            }
        }
    }

    fn light(&mut self, chunk: &Chunk) {
        for bottom in chunk.range().ys().step_by(16) {
            if (bottom..bottom + 16).any(|y| chunk.layer(y) != [Block::AIR; Chunk::LAYER]) {
                let cells = (0..4096).map(|at| BlockPos::new(at & 15, bottom + (at >> 8), at >> 4 & 15));
                self.0.extend(cells.filter_map(|pos| chunk.light_at(pos)).map(|[sky, block]| sky << 4 | block));
            }
        }
    }

    /// The game keeps block entities in a hash map, so they are sorted by position.
    fn block_entities(&mut self, chunk: &Chunk) {
        let mut sorted: Vec<_> = chunk.block_entities.iter().collect();
        sorted.sort_by_key(|entity| entity.pos);
        for entity in sorted {
            self.position(entity.pos);
            match &entity.kind {
                BlockEntityKind::Chest(items) | BlockEntityKind::Dispenser(items) => self.inventory(items),
                BlockEntityKind::UnopenedChest(loot) | BlockEntityKind::UnopenedDispenser(loot) => {
                    self.stored_loot(loot)
                }
                BlockEntityKind::Spawner(mob) => self.text(mob),
                BlockEntityKind::Other(tags) => self.compound(tags),
                other => panic!("{other:?} has no canonical form"),
            }
        }
    }

    fn entities(&mut self, chunk: &Chunk) {
        for entity in &chunk.entities {
            self.text(&entity.id);
            self.0.extend(entity.pos.map(f64::to_le_bytes).as_flattened());
            self.0.extend(entity.yaw.to_le_bytes());
            self.inventory(&entity.items);
            entity.loot.iter().for_each(|loot| self.stored_loot(loot));
            self.compound(&entity.tags);
        }
    }

    fn inventory(&mut self, items: &Inventory) {
        self.number(items.len() as i64);
        for (slot, stack) in items {
            self.0.extend([*slot, stack.count]);
            self.number(stack.item.0);
            self.number(stack.damage);
            self.0.extend(stack.enchantments.iter().flat_map(|enchantment| [enchantment.id, enchantment.level]));
            if stack.enchantments.is_empty() {
                self.0.extend([0, 0]);
            }
        }
    }

    fn stored_loot(&mut self, loot: &StoredLoot) {
        self.text(&loot.table);
        self.number(loot.seed);
    }

    fn compound(&mut self, tags: &Compound) {
        self.number(tags.len() as i64);
        for (name, tag) in tags {
            self.text(name);
            self.tag(tag);
        }
    }

    fn tag(&mut self, tag: &Tag) {
        match tag {
            Tag::Float(value) => self.0.extend(value.to_le_bytes()),
            Tag::Double(value) => self.0.extend(value.to_le_bytes()),
            Tag::String(text) => self.text(text),
            Tag::Compound(tags) => self.compound(tags),
            Tag::List(tags) => tags.iter().for_each(|tag| self.tag(tag)),
            Tag::ByteArray(bytes) => self.0.extend(bytes),
            Tag::IntArray(numbers) => numbers.iter().for_each(|number| self.number(*number)),
            Tag::LongArray(numbers) => numbers.iter().for_each(|number| self.number(*number)),
            integer => self.number(integer.as_integer().expect("every other tag is an integer")),
        }
    }

    fn position(&mut self, pos: BlockPos) {
        [pos.x, pos.y, pos.z].into_iter().for_each(|coordinate| self.number(coordinate));
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as i64);
        self.0.extend(text.bytes());
    }

    fn number(&mut self, number: impl Into<i64>) {
        self.0.extend(number.into().to_le_bytes());
    }
}
