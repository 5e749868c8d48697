//! Veins of any block: the groups whose blocks touch at a face, an edge or a corner.
//!
//! A group that is too large or too long for a vein, as of stone or water, is listed once for each chunk.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use worldloom_model::{Block, BlockKind, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Stage, same_name};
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
    matcher: Matcher,
}

#[derive(Clone)]
enum Matcher {
    /// Every block of this kind.
    Kind(BlockKind),
    /// A numbered block with its data.
    Exactly(Block),
    /// For each of the world's named states, whether it is sought.
    States(Arc<[bool]>),
}

/// The name of a state's block, without the game's own namespace.
fn block_name(state: &str) -> &str {
    let id = state.split('[').next().unwrap_or_default();
    id.strip_prefix("minecraft:").unwrap_or(id)
}

impl Ore {
    /// The names of the blocks that can be sought.
    pub(super) fn names(world: &World) -> Vec<String> {
        let mut names: Vec<_> = match world.state_table(Stage::Populated) {
            _ if !world.has_finished_chunks() => Vec::new(),
            Some(states) => states.names().iter().map(|state| block_name(state).to_owned()).collect(),
            None => world.block_table().iter().map(|(_, def)| def.name.to_string()).collect(),
        };
        names.dedup();
        names
    }

    /// The block of this name in a world whose blocks we make. An ore stands for its deepslate form too.
    pub(super) fn named(world: &World, text: &str) -> Option<Self> {
        let typed = block_name(&text.trim().to_lowercase()).replace([' ', '-'], "_");
        if !world.has_finished_chunks() || typed.starts_with(|letter: char| letter.is_ascii_digit()) || typed == "air" {
            return None;
        }
        if let Some(states) = world.state_table(Stage::Populated) {
            let deep = if typed.ends_with("_ore") { format!("deepslate_{typed}") } else { String::new() };
            let sought: Arc<[_]> =
                states.names().iter().map(|it| [&*typed, &*deep].contains(&block_name(it))).collect();
            return sought.contains(&true).then_some(Self { name: typed, matcher: Matcher::States(sought) });
        }
        let block = world.block_table().find(text).ok()?;
        let def = world.block_table().get(block);
        Some(match def.other_names.iter().copied().chain([&*def.name]).any(|name| same_name(name, text)) {
            true => Self { name: def.name.to_string(), matcher: Matcher::Kind(block.kind()) },
            false => Self { name: typed, matcher: Matcher::Exactly(block) },
        })
    }

    /// The dimension in which to seek the block if none is named.
    pub(super) fn home(&self) -> Dimension {
        FAR_BLOCKS.iter().find(|(name, _)| *name == self.name).map_or(Dimension::Overworld, |(_, home)| *home)
    }

    /// Where a chunk has the block, from the bottom up.
    fn positions(&self, chunk: &Chunk) -> Vec<BlockPos> {
        let mut found = Vec::new();
        for y in chunk.range().min_y..chunk.layers() {
            let hits = match (&self.matcher, chunk.states()) {
                (Matcher::States(sought), Some(states)) => states.layer(y).map(|state| sought[usize::from(state.0)]),
                (Matcher::States(_), None) => break,
                (Matcher::Kind(kind), _) => chunk.layer(y).map(|block| block.kind() == *kind),
                (Matcher::Exactly(sought), _) => chunk.layer(y).map(|block| block == *sought),
            };
            found.extend((0..).zip(hits).filter(|(_, hit)| *hit).map(|(at, _)| chunk.pos.block(at & 15, y, at >> 4)));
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
