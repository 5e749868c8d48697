//! Veins of any block: the groups whose blocks touch at a face, an edge or a corner.
//!
//! A group that is too large or too long for a vein, as of stone or water, is listed once for each chunk.

use std::collections::{BTreeMap, HashMap, HashSet};

use worldloom_model::{Block, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, same_name};
use worldloom_world::World;

use super::blocks::scan;
use super::nearest::{KindSearch, SearchExtent, SearchTiling};
use super::variants::{Variant, VariantDef, VariantValues};
use super::{Place, block_tiling};

/// The size of a vein.
pub(super) const BLOCKS: VariantDef = VariantDef::new("blocks", VariantValues::UpTo(u32::MAX));

/// The most chunks that a vein spans along x and along z.
const WIDEST: u32 = 2;
/// A chunk with more of the block than this is taken as one mass, which joins no other.
const MOST_IN_CHUNK: usize = 2048;

/// The blocks that the game's own worlds have in one dimension alone, other than the overworld.
const FAR_BLOCKS: [(&str, Dimension); 12] = [
    ("ancient_debris", Dimension::Nether),
    ("nether_gold_ore", Dimension::Nether),
    ("nether_quartz_ore", Dimension::Nether),
    ("quartz_ore", Dimension::Nether),
    ("glowstone", Dimension::Nether),
    ("gilded_blackstone", Dimension::Nether),
    ("nether_wart", Dimension::Nether),
    ("shroomlight", Dimension::Nether),
    ("chorus_flower", Dimension::End),
    ("chorus_plant", Dimension::End),
    ("end_stone", Dimension::End),
    ("purpur_block", Dimension::End),
];

/// A block to seek.
#[derive(Clone)]
pub(super) struct Ore {
    pub(super) name: String,
    /// The numbered block, and whether its data must match too. `None` in a game of named states.
    numbered: Option<(Block, bool)>,
}

impl Ore {
    /// The block of this name in a world whose blocks we make.
    pub(super) fn named(world: &World, text: &str) -> Option<Self> {
        let is_number = text.trim().starts_with(|letter: char| letter.is_ascii_digit());
        let blocks = world.has_blocks().then(|| world.block_table()).filter(|_| !is_number)?;
        let block = blocks.find(text).ok().filter(|block| *block != Block::AIR)?;
        let def = blocks.get(block);
        let is_whole_kind = def.other_names.iter().copied().chain([&*def.name]).any(|name| same_name(name, text));
        let name =
            if is_whole_kind { def.name.to_string() } else { text.trim().to_lowercase().replace([' ', '-'], "_") };
        Some(Self { name, numbered: Some((block, !is_whole_kind)) })
    }

    /// The dimension in which to seek the block if none is named.
    pub(super) fn home(&self) -> Dimension {
        FAR_BLOCKS.iter().find(|(name, _)| *name == self.name).map_or(Dimension::Overworld, |(_, home)| *home)
    }

    /// Where a chunk has the block, from the bottom up.
    fn positions(&self, chunk: &Chunk) -> Vec<BlockPos> {
        let mut found = Vec::new();
        let Some((sought, with_data)) = self.numbered else { return found };
        for y in chunk.range().min_y..chunk.layers() {
            let is_sought = |block: &Block| if with_data { *block == sought } else { block.kind() == sought.kind() };
            let hits = (0..).zip(chunk.layer(y)).filter(|(_, block)| is_sought(block));
            found.extend(hits.map(|(at, _)| chunk.pos.block(at & 15, y, at >> 4)));
        }
        found
    }
}

/// What one chunk has of the block.
enum Deposit {
    Scattered(Vec<BlockPos>),
    Mass { middle: BlockPos, blocks: usize },
}

pub(super) struct OreSearch<'a> {
    pub(super) world: &'a World,
    pub(super) ore: Ore,
}

/// The block nearest to the mean of all, so that digging there strikes the vein.
fn middle(blocks: &[BlockPos]) -> BlockPos {
    let axes = |pos: &BlockPos| [pos.x, pos.y, pos.z].map(i64::from);
    let sums =
        blocks.iter().map(axes).fold([0; 3], |sums: [i64; 3], pos| std::array::from_fn(|axis| sums[axis] + pos[axis]));
    let offset =
        |pos: &BlockPos| (0..3).map(|axis| (axes(pos)[axis] * blocks.len() as i64 - sums[axis]).pow(2)).sum::<i64>();
    *blocks.iter().min_by_key(|pos| (offset(pos), pos.y, pos.z, pos.x)).expect("a group has blocks")
}

/// Takes the group that holds `first` out of `left`.
fn take_group(left: &mut HashSet<BlockPos>, first: BlockPos) -> Vec<BlockPos> {
    let mut group = Vec::from_iter(left.take(&first));
    let mut next = 0;
    while let Some(&pos) = group.get(next) {
        let around = (0..27).map(|near| pos.offset(near % 3 - 1, near / 3 % 3 - 1, near / 9 - 1));
        group.extend(around.filter(|near| left.remove(near)));
        next += 1;
    }
    group
}

impl OreSearch<'_> {
    fn place(&self, middle: BlockPos, blocks: usize) -> Place {
        let variants = BTreeMap::from([(BLOCKS.name, Variant::Number(blocks as u32))]);
        Place { variants, ..Place::at(&self.ore.name, middle) }
    }

    fn places(&self, group: Vec<BlockPos>) -> Vec<Place> {
        let hull = group.iter().map(|pos| ChunkArea::single(pos.chunk())).reduce(ChunkArea::hull).unwrap_or_default();
        if hull.width.max(hull.depth) <= WIDEST {
            return Vec::from_iter((!group.is_empty()).then(|| self.place(middle(&group), group.len())));
        }
        let mut parts: HashMap<ChunkPos, HashSet<BlockPos>> = HashMap::new();
        group.iter().for_each(|pos| _ = parts.entry(pos.chunk()).or_default().insert(*pos));
        let pieces = group.iter().map(|pos| take_group(parts.entry(pos.chunk()).or_default(), *pos));
        pieces.filter(|piece| !piece.is_empty()).map(|piece| self.place(middle(&piece), piece.len())).collect()
    }
}

impl KindSearch for OreSearch<'_> {
    fn name(&self) -> String {
        self.ore.name.clone()
    }

    fn cover(&self) -> SearchTiling {
        let tiling = block_tiling(self.world);
        SearchTiling { tile: tiling.tile / 2, extent: SearchExtent::Within(tiling.reach() / 2), ..tiling }
    }

    fn find(&self, tile: ChunkArea, _: ChunkArea) -> Vec<Place> {
        let deposit = |chunk: &Chunk| match self.ore.positions(chunk) {
            many if many.len() > MOST_IN_CHUNK => Deposit::Mass { middle: middle(&many), blocks: many.len() },
            few => Deposit::Scattered(few),
        };
        // With this margin a vein that reaches into the tile is seen whole, and a longer group is seen to be longer.
        let around = tile.grow(WIDEST).intersection(self.world.border().chunks());
        let (mut places, mut blocks) = (Vec::new(), Vec::new());
        for deposit in scan(self.world, around, |chunk| vec![deposit(chunk)]) {
            match deposit {
                Deposit::Scattered(few) => blocks.extend(few),
                Deposit::Mass { middle, blocks } => places.push(self.place(middle, blocks)),
            }
        }
        let mut left: HashSet<_> = blocks.iter().copied().collect();
        for &first in blocks.iter().filter(|pos| tile.contains(pos.chunk())) {
            places.extend(self.places(take_group(&mut left, first)));
        }
        places.retain(|place| tile.contains(place.chunk));
        places.sort_by_key(|place| (place.y, place.z, place.x));
        places
    }
}
