//! What a carver does to one block.

use worldloom_model::{BiomeTable, Block, BlockKind, BlockPos, Chunk};

use super::CarverKind;
use crate::ground::HEIGHT;
use crate::settings::{Regrowth, TerrainRules};

/// In the overworld, what is cleared up to this height fills with lava.
const LAVA_LEVEL: i32 = 10;

/// The blocks that one carver clears, and what it leaves in their place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Digging {
    /// The height of the land. The top eight layers are never cleared.
    pub(super) height: i32,
    /// How far above the layer that it tests the carver clears.
    pub(super) lift: i32,
    pub(super) rock: Block,
    /// The still liquid that stops an ellipsoid. The flowing one has the even id before it.
    pub(super) liquid: Block,
    /// The block that fills the lowest layers.
    lava: Block,
    cuts_all_ground: bool,
    pub(super) props_sand: bool,
    regrowth: Regrowth,
}

impl Digging {
    pub(super) fn new(kind: CarverKind, rules: &TerrainRules) -> Self {
        let canyon = Self {
            height: rules.land_height,
            lift: rules.carver_lift,
            rock: Block::STONE,
            liquid: Block::WATER,
            lava: Block::FLOWING_LAVA,
            cuts_all_ground: false,
            props_sand: false,
            regrowth: rules.canyon_regrowth,
        };
        match kind {
            CarverKind::Canyon => canyon,
            CarverKind::Cave => Self {
                lava: rules.cave_lava,
                cuts_all_ground: rules.caves_cut_all_ground,
                props_sand: rules.caves_prop_sand,
                regrowth: rules.cave_regrowth,
                ..canyon
            },
            CarverKind::NetherCave => {
                Self { height: HEIGHT, rock: Block::NETHERRACK, liquid: Block::LAVA, lava: Block::AIR, ..canyon }
            }
        }
    }

    /// The block that takes the place of one that is cleared at height `y`.
    #[inline(always)]
    pub(super) fn fill(&self, y: i32) -> Block {
        if y <= LAVA_LEVEL { self.lava } else { Block::AIR }
    }

    /// Clears the block at `pos` if the carver can. `cut_grass` says whether this ellipsoid has met grass higher up in
    /// the column, and the result says so for the next block down.
    #[inline(never)]
    pub(super) fn dig(&self, chunk: &mut Chunk, pos: BlockPos, cut_grass: bool, biomes: &BiomeTable) -> bool {
        let kind = chunk.bytes().block(pos).kind();
        let cut_grass = cut_grass || kind == BlockKind::GRASS || self.cuts_all_ground && kind == BlockKind::MYCELIUM;
        if !self.clears(kind, chunk, pos) {
            return cut_grass;
        }
        let fill = self.fill(pos.y);
        chunk.bytes_mut().set(pos, fill);
        if fill != Block::AIR {
            return cut_grass;
        }
        if self.props_sand && chunk.bytes().block(pos.above()) == Block::SAND {
            let is_red = chunk.bytes().state(pos.above()) == Block::RED_SAND;
            chunk.bytes_mut().set(pos.above(), if is_red { Block::RED_SANDSTONE } else { Block::SANDSTONE });
        }
        if cut_grass && chunk.bytes().block(pos.below()) == Block::DIRT {
            let top = self.regrown(chunk, pos.below(), biomes);
            chunk.bytes_mut().set(pos.below(), top);
        }
        cut_grass
    }

    fn clears(&self, kind: BlockKind, chunk: &Chunk, pos: BlockPos) -> bool {
        match kind {
            BlockKind::DIRT | BlockKind::GRASS => true,
            _ if kind == self.rock.kind() => true,
            _ if !self.cuts_all_ground => false,
            BlockKind::HARDENED_CLAY
            | BlockKind::STAINED_CLAY
            | BlockKind::SANDSTONE
            | BlockKind::RED_SANDSTONE
            | BlockKind::MYCELIUM
            | BlockKind::SNOW_LAYER => true,
            BlockKind::SAND | BlockKind::GRAVEL => !chunk.bytes().block(pos.above()).is_water(),
            _ => false,
        }
    }

    /// The block that takes the place of the dirt at `pos`, which has been laid bare.
    fn regrown(&self, chunk: &Chunk, pos: BlockPos, biomes: &BiomeTable) -> Block {
        let biome = chunk.biome(pos.x, pos.z);
        // PARITY: a biome with patches keeps the top block of its last column in the chunk, and the carver takes that.
        let last = chunk.handover.last_tops.iter().find(|(noted, _)| *noted == biome);
        let top = last.map_or(biomes.get(biome).top, |(_, top)| *top);
        match self.regrowth {
            Regrowth::Whole => top,
            Regrowth::WithoutData => top.with_data(0),
            Regrowth::WithDataOfDirt => top.with_data(chunk.bytes().state(pos).data()),
        }
    }
}
