//! The colour and height of one column of blocks seen from above, before shading.

use std::ops::Range;

use worldloom_model::{Biome, BiomeTable, Block, BlockKind, BlockPos, BlockTable, Chunk, Dimension, Material};

use worldloom_world::{Land, Top, World};

use crate::colour::{Rgb, VOID, mix, rgb, scaled};

const SHALLOWS: Rgb = rgb(0x4a9fd0);
const DEEP_WATER: Rgb = rgb(0x1b3f86);
const SWAMP_WATER: Rgb = rgb(0x3f6f68);
const MEADOW: Rgb = rgb(0x74a850);
const ICE: Rgb = rgb(0xc4dcf6);
const LAVA: Rgb = rgb(0xf4801c);
/// The colour of a Nether column that is solid from floor to roof.
const NETHER_WALL: Rgb = rgb(0x241012);
/// The colour of a fortress: paler than nether bricks, which would be lost against the walls.
const FORTRESS: Rgb = rgb(0x6c5878);
/// The colours of wool, by its data: white, orange, magenta and so on to black.
#[rustfmt::skip]
const DYES: [u32; 16] = [
    0xdddddd, 0xdb7d3e, 0xb350bc, 0x6b8ac9, 0xc2b42a, 0x41ae38, 0xd08499, 0x404040,
    0x9aa1a1, 0x2e6e89, 0x7e3db5, 0x2e388d, 0x4f321f, 0x35461b, 0x963430, 0x1a1616,
];
/// The colours of ores in a slice, by the ends of their names. Their usual colours would be lost in the stone.
#[rustfmt::skip]
const ORES: [(&str, u32); 10] = [
    ("coal_ore", 0x18181c), ("iron_ore", 0xe8b894), ("copper_ore", 0xe0703c), ("gold_ore", 0xffdc28),
    ("redstone_ore", 0xe81414), ("lapis_ore", 0x2448e0), ("diamond_ore", 0x48fff0), ("emerald_ore", 0x18e058),
    ("quartz_ore", 0xf4eee4), ("ancient_debris", 0xc848ff),
];
/// The depth of the water in a console world's outermost column, which goes on beyond the edge.
const OPEN_SEA_DEPTH: i32 = 9;
const SEA_LEVEL: i16 = 63;

/// One column, seen from above.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ColumnView {
    pub(crate) colour: Rgb,
    /// The y just above the block that catches the light. Shadows fall at this height.
    pub(crate) top: i16,
    /// The y just above the top block that is not liquid or ice. Slopes are taken from this height.
    pub(crate) ground: i16,
    /// How much of the shading shows, of 255: less under water, none on lava.
    pub(crate) relief: u8,
}

impl ColumnView {
    pub(crate) fn flat(colour: Rgb, height: i16) -> Self {
        Self { colour, top: height, ground: height, relief: 0 }
    }
}

/// Colours the columns of one world.
pub(crate) struct Palette<'a> {
    blocks: &'a BlockTable,
    biomes: &'a BiomeTable,
    dimension: Dimension,
    /// Whether the biome table has each biome's temperature and rainfall.
    knows_weather: bool,
    /// The height at which the blocks are cut, if they are.
    slice: Option<i32>,
}

impl<'a> Palette<'a> {
    pub(crate) fn of(world: &'a World) -> Self {
        let (blocks, biomes, knows_weather) = (world.block_table(), world.biome_table(), world.land().is_none());
        Self { blocks, biomes, dimension: world.dimension(), knows_weather, slice: None }
    }

    pub(crate) fn with_blocks(self, blocks: &'a BlockTable) -> Self {
        Self { blocks, ..self }
    }

    pub(crate) fn sliced(self, slice: Option<i32>) -> Self {
        Self { slice, ..self }
    }

    /// A column beyond the edge of a finite world.
    pub(crate) fn outside(&self) -> ColumnView {
        match self.dimension {
            Dimension::Overworld if self.slice.is_none() => {
                self.flooded(Block::DIRT, Biome::OCEAN, SEA_LEVEL.into(), OPEN_SEA_DEPTH)
            }
            _ => ColumnView::flat(VOID, 0),
        }
    }

    pub(crate) fn column(&self, chunk: &Chunk, x: i32, z: i32) -> ColumnView {
        self.column_as(chunk, x, z, |pos| chunk.state(pos))
    }

    /// A column of a chunk whose blocks `read` gives.
    #[inline]
    pub(crate) fn column_as(&self, chunk: &Chunk, x: i32, z: i32, read: impl Fn(BlockPos) -> Block) -> ColumnView {
        let (bottom, biome) = (chunk.range().min_y, chunk.biome(x, z));
        let block = |y| read(BlockPos::new(x, y, z));
        match self.slice {
            Some(y) => self.cut(bottom, y.min(chunk.range().end_y()), block, biome),
            None => self.stack(bottom..chunk.layers(), block, biome),
        }
    }

    /// A column that is cut at `y`. Where the cut meets air, the floor below shows, the darker the deeper it lies.
    fn cut(&self, bottom: i32, y: i32, block: impl Fn(i32) -> Block, biome: Biome) -> ColumnView {
        let Some(floor) = (bottom..=y).rfind(|&y| self.blocks.get(block(y)).material != Material::Air) else {
            return ColumnView::flat(VOID, 0);
        };
        let name = &self.blocks.get(block(floor)).name;
        let ore = ORES.iter().find(|(ore, _)| name.ends_with(ore)).map(|(_, colour)| rgb(*colour));
        let colour = match block(floor) {
            water if water.is_water() => mix(SHALLOWS, DEEP_WATER, 0.5),
            lava if lava.is_lava() => LAVA,
            other => ore.unwrap_or_else(|| self.colour(other, biome)),
        };
        let darkness = if floor == y { 0.0 } else { (0.5 + (y - floor) as f32 * 0.02).min(0.8) };
        ColumnView::flat(mix(colour, VOID, darkness), floor as i16 + 1)
    }

    /// A column of bare land, of which only the top is known.
    pub(crate) fn top(&self, land: &Land, top: Top, biome: Biome) -> ColumnView {
        let ground = i32::from(top.y);
        let surface = ground + i32::from(top.fluid_depth);
        let block = |y: i32| land.block(if y > ground { top.fluid } else { top.block });
        self.stack(ground..surface + 1, block, biome)
    }

    /// A column of the overworld as its estimated height and its biome suggest it. `sea` is the first y above the sea.
    pub(crate) fn likely_top(&self, ground: i32, sea: i32, biome: Biome) -> ColumnView {
        // A river is too narrow for the estimate to be sure of its bed.
        let ground = if matches!(biome, Biome::RIVER | Biome::FROZEN_RIVER) { ground.min(sea - 4) } else { ground };
        if ground + 1 < sea {
            return self.flooded(Block::GRAVEL, biome, sea, sea - ground - 1);
        }
        self.stack(ground..ground + 1, |_| usual_ground(biome), biome)
    }

    /// A column of the Nether that lacks its surface, whose floor takes the colour of its biome.
    pub(crate) fn bare_cavern(&self, ys: Range<i32>, block: impl Fn(i32) -> Block, biome: Biome) -> ColumnView {
        let view = self.stack(ys, block, biome);
        let is_floor = view.relief > 0 && biome != Biome::NETHER_WASTES;
        if is_floor {
            ColumnView { colour: mix(view.colour, self.biomes.get(biome).colour, 0.7), ..view }
        } else {
            view
        }
    }

    /// A column that has `block` at each of `ys`.
    #[inline]
    fn stack(&self, ys: Range<i32>, block: impl Fn(i32) -> Block, biome: Biome) -> ColumnView {
        let seen = |y: &i32| !matches!(self.blocks.get(block(*y)).material, Material::Air | Material::Undergrowth);
        let top = match self.dimension {
            Dimension::Nether => cavern_floor(ys.clone(), &block),
            _ => ys.clone().rfind(seen),
        };
        let Some(y) = top else {
            return if self.dimension == Dimension::Nether {
                ColumnView::flat(NETHER_WALL, 0)
            } else {
                ColumnView::flat(VOID, 0)
            };
        };
        let wet = |y: &i32| block(*y).is_liquid() || block(*y) == Block::ICE;
        let floor = (ys.start..=y).rfind(|y| !wet(y)).unwrap_or(ys.start - 1);
        let solid = |colour, y: i32| ColumnView { relief: 255, ..ColumnView::flat(colour, y as i16 + 1) };
        match block(y) {
            lava if lava.is_lava() => ColumnView {
                ground: (floor + 1) as i16,
                ..ColumnView::flat(mix(rgb(0xffb040), LAVA, (y - floor) as f32 / 5.0), y as i16 + 1)
            },
            Block::ICE => {
                let water = self.flooded(block(floor), biome, y + 1, y - floor);
                ColumnView { colour: mix(water.colour, ICE, 0.72), ..water }
            }
            water if water.is_water() => self.flooded(block(floor), biome, y + 1, y - floor),
            // Snow on a tree leaves some of it showing, so that a winter forest is not a white field.
            Block::SNOW_LAYER if block(y - 1).is_leaves() => {
                solid(mix(self.colour(block(y - 1), biome), self.colour(Block::SNOW_LAYER, biome), 0.5), y - 1)
            }
            Block::SNOW_LAYER => solid(self.colour(Block::SNOW_LAYER, biome), y - 1),
            small if !self.blocks.get(small).material.is_solid() => {
                solid(mix(self.colour(block(y - 1), biome), self.colour(small, biome), 0.65), y - 1)
            }
            other => solid(self.colour(other, biome), y),
        }
    }

    fn flooded(&self, floor: Block, biome: Biome, top: i32, depth: i32) -> ColumnView {
        let deep = depth as f32 / (depth as f32 + 9.0);
        let water = mix(SHALLOWS, DEEP_WATER, deep * 1.35);
        let water =
            if matches!(biome, Biome::SWAMP | Biome::SWAMP_HILLS) { mix(water, SWAMP_WATER, 0.6) } else { water };
        let colour = mix(water, self.colour(floor, biome), 0.6 / (1.0 + (depth * depth) as f32 * 0.7));
        ColumnView { colour, top: top as i16, ground: (top - depth) as i16, relief: 48 }
    }

    fn colour(&self, block: Block, biome: Biome) -> Rgb {
        let dye = rgb(DYES[usize::from(block.data())]);
        match (block.kind(), block.data() & 3) {
            (BlockKind::WOOL | BlockKind::CARPET, _) => dye,
            (BlockKind::STAINED_CLAY, _) if block.data() > 0 => {
                mix(self.blocks.get(Block::HARDENED_CLAY).colour, dye, 0.5)
            }
            (BlockKind::GRASS, _) => self.grass(biome),
            (BlockKind::SAND, 1) => rgb(0xb8632a),
            (BlockKind::DIRT, 2) => rgb(0x5c4220),
            (BlockKind::STONE, 1 | 2) if block.data() < 3 => rgb(0x9a6c58),
            (BlockKind::STONE, _) if matches!(block.data(), 3 | 4) => rgb(0xb4b4b6),
            (BlockKind::LEAVES2, 0) => scaled(self.grass(biome), [0.7, 0.78, 0.5]),
            (BlockKind::LEAVES2, _) => scaled(self.grass(biome), [0.44, 0.62, 0.4]),
            (BlockKind::LEAVES, 1) => rgb(0x2f5a3c),
            (BlockKind::LEAVES, 2) => rgb(0x6c9440),
            (BlockKind::LEAVES, _) => scaled(self.grass(biome), [0.58, 0.76, 0.54]),
            (BlockKind::NETHERRACK, _) => rgb(0x93403a),
            (kind, _) if is_fortress(kind) => FORTRESS,
            _ => self.blocks.get(block).colour,
        }
    }

    /// A biome's grass colour: straw where it is hot and dry, vivid where it is hot and wet, bluish where it is cold.
    fn grass(&self, biome: Biome) -> Rgb {
        let climate = self.biomes.get(biome);
        if matches!(biome, Biome::SWAMP | Biome::SWAMP_HILLS | Biome::MANGROVE_SWAMP) {
            return rgb(0x667a44);
        }
        if !self.knows_weather {
            // The map colours of rivers and seas are those of their water, which would stain their banks.
            let [red, green, blue] = climate.colour;
            return if blue > red.max(green) { MEADOW } else { mix(MEADOW, climate.colour, 0.4) };
        }
        let warm = mix(rgb(0xa8ac58), rgb(0x58a838), climate.downfall);
        mix(rgb(0x7aa27c), warm, climate.temperature * 1.2)
    }
}

/// The commonest top block of a biome's dry land, from 1.18.
fn usual_ground(biome: Biome) -> Block {
    match biome {
        Biome::DESERT | Biome::BEACH | Biome::SNOWY_BEACH => Block::SAND,
        Biome::BADLANDS | Biome::ERODED_BADLANDS => Block::RED_SAND,
        Biome::WOODED_BADLANDS => Block::HARDENED_CLAY,
        Biome::STONY_SHORE | Biome::STONY_PEAKS => Block::STONE,
        Biome::WINDSWEPT_GRAVELLY_HILLS => Block::GRAVEL,
        Biome::GROVE | Biome::SNOWY_SLOPES | Biome::JAGGED_PEAKS | Biome::FROZEN_PEAKS | Biome::ICE_SPIKES => {
            Block::SNOW_BLOCK
        }
        Biome::MUSHROOM_FIELDS => Block::MYCELIUM,
        _ => Block::GRASS,
    }
}

fn is_fortress(kind: BlockKind) -> bool {
    matches!(kind, BlockKind::NETHER_BRICKS | BlockKind::NETHER_BRICK_FENCE | BlockKind::NETHER_BRICK_STAIRS)
}

/// The y of the floor to draw in the Nether: the top of a fortress, or else the block under the tallest run of air.
fn cavern_floor(ys: Range<i32>, block: impl Fn(i32) -> Block) -> Option<i32> {
    let (mut best, mut tallest, mut air) = (None, 0, 0);
    for y in ys.clone().rev() {
        match block(y) {
            Block::AIR => air += 1,
            brick if is_fortress(brick.kind()) => return Some(y),
            _ => {
                // The sky above a roof is no cavern.
                if air > tallest && y + air + 1 < ys.end {
                    (best, tallest) = (Some(y), air);
                }
                air = 0;
            }
        }
    }
    best
}
