//! Placed features: a feature, and the modifiers that turn a chunk's corner into the positions at which it is tried.

use std::sync::Arc;

use worldloom_gamedata::Json;
use worldloom_model::BlockPos;

use crate::blocks::BlockType::{BEDROCK, LAVA, WATER};
use crate::blocks::State;
use crate::chunk::HeightmapKind;
use crate::direction::{Direction, Step};
use crate::lexicon::{FAR, Fields, Lexicon, Result};
use crate::random::{Draws, FeatureRandom};
use crate::region::Region;
use crate::values::{Heights, Ints, Predicate, patchiness};

/// The farthest that a fixed position may lie from the world's middle.
pub(crate) const WORLD_BORDER: i32 = 30_000_000;

/// A feature with its configuration.
pub(crate) trait Feature: Send + Sync {
    /// Tries the feature at `origin`, and tells whether it placed anything.
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool;
}

/// A feature that has no configuration.
pub(crate) struct Plain(pub(crate) fn(&mut Region, &mut FeatureRandom, BlockPos) -> bool);

impl Feature for Plain {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        self.0(region, random, origin)
    }
}

/// A feature with the rules that say where it is tried. Cloning is cheap.
#[derive(Clone)]
pub struct PlacedFeature {
    pub(crate) feature: Arc<dyn Feature>,
    pub(crate) modifiers: Arc<[Modifier]>,
}

pub(crate) enum Modifier {
    Count(Ints),
    NoiseCount {
        ratio: i32,
        factor: f64,
        offset: f64,
    },
    NoiseThresholdCount {
        level: f64,
        below: i32,
        above: i32,
    },
    CountOnEveryLayer(Ints),
    Fixed(Vec<BlockPos>),
    /// Every block that a carver visited.
    CarvingMask,
    InSquare,
    Heightmap(HeightmapKind),
    HeightRange(Heights),
    Offset {
        level: Ints,
        upward: Ints,
    },
    Scan {
        direction: Direction,
        target: Predicate,
        allowed: Predicate,
        steps: i32,
    },
    /// Passes with this chance.
    Rarity(f32),
    Biome,
    Blocks(Predicate),
    WaterDepth(i32),
    NearSurface(HeightmapKind, [i32; 2]),
}

impl Modifier {
    pub(crate) fn read(json: &Json, lexicon: &Lexicon) -> Result<Self> {
        let heightmap = || json.get("heightmap")?.choice(&HeightmapKind::NAMED);
        Ok(match json.kind()? {
            "count" => Self::Count(Ints::field(json, "count", 0..=FAR)?),
            "noise_based_count" => Self::NoiseCount {
                ratio: json.whole("noise_to_count_ratio", -FAR..=FAR)?,
                factor: json.get("noise_factor")?.f64()?,
                offset: json.optional("noise_offset").map_or(Ok(0.0), |it| it.within(-100.0..=100.0))?,
            },
            "noise_threshold_count" => Self::NoiseThresholdCount {
                level: json.get("noise_level")?.f64()?,
                below: json.whole("below_noise", -FAR..=FAR)?,
                above: json.whole("above_noise", -FAR..=FAR)?,
            },
            "count_on_every_layer" => Self::CountOnEveryLayer(Ints::field(json, "count", 0..=256)?),
            "fixed_placement" => Self::Fixed(
                json.get("positions")?.list(|it| it.triple(WORLD_BORDER).map(|[x, y, z]| BlockPos::new(x, y, z)))?,
            ),
            // No carver has run in the step `liquid` since 1.18.
            "carving_mask" if json.get("step")?.choice(&[("air", false), ("liquid", true)])? => Self::Fixed(Vec::new()),
            "carving_mask" => Self::CarvingMask,
            "in_square" => Self::InSquare,
            "heightmap" => Self::Heightmap(heightmap()?),
            "height_range" => Self::HeightRange(Heights::read(&json.get("height")?, lexicon)?),
            "random_offset" => Self::Offset {
                level: Ints::field(json, "xz_spread", -16..=16)?,
                upward: Ints::field(json, "y_spread", -16..=16)?,
            },
            "environment_scan" => Self::Scan {
                direction: json
                    .get("direction_of_search")?
                    .choice(&[("up", Direction::Up), ("down", Direction::Down)])?,
                target: Predicate::field(json, "target_condition", lexicon)?,
                allowed: match json.optional("allowed_search_condition") {
                    Some(allowed) => Predicate::read(&allowed, lexicon)?,
                    None => Predicate::True,
                },
                steps: json.whole("max_steps", 1..=32)?,
            },
            "rarity_filter" => Self::Rarity(1.0 / json.whole("chance", 1..=i32::MAX)? as f32),
            "biome" => Self::Biome,
            "block_predicate_filter" => Self::Blocks(Predicate::field(json, "predicate", lexicon)?),
            "surface_water_depth_filter" => Self::WaterDepth(json.whole("max_water_depth", i32::MIN..=i32::MAX)?),
            "surface_relative_threshold_filter" => {
                let end = |name, default| json.whole_or(name, default, i32::MIN..=i32::MAX);
                Self::NearSurface(heightmap()?, [end("min_inclusive", i32::MIN)?, end("max_inclusive", i32::MAX)?])
            }
            _ => return Err(json.unknown("placement modifier")),
        })
    }
}

impl PlacedFeature {
    /// Tries the feature from `origin`, whatever the biome, and tells whether it placed anything.
    pub fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        Walk { feature: &*self.feature, homes: None, origins: None, region, random }.follow(&self.modifiers, origin)
    }

    /// `homes` tells for each biome whether it lists this feature, unless all of the region's do. `origins` gains the
    /// position of each try that places anything.
    pub(crate) fn place_in(
        &self,
        homes: Option<&[bool]>,
        origins: Option<&mut Vec<BlockPos>>,
        region: &mut Region,
        random: &mut FeatureRandom,
        origin: BlockPos,
    ) {
        Walk { feature: &*self.feature, homes, origins, region, random }.follow(&self.modifiers, origin);
    }
}

/// One run of a placed feature. Each position goes through all later modifiers, and is built on, before the next is drawn.
struct Walk<'a, 'b> {
    feature: &'a dyn Feature,
    homes: Option<&'a [bool]>,
    origins: Option<&'a mut Vec<BlockPos>>,
    region: &'a mut Region<'b>,
    random: &'a mut FeatureRandom,
}

impl Walk<'_, '_> {
    fn follow(&mut self, mut modifiers: &[Modifier], mut pos: BlockPos) -> bool {
        while let [modifier, later @ ..] = modifiers {
            let region = &mut *self.region;
            let random = &mut *self.random;
            let passes = match modifier {
                Modifier::Count(count) => {
                    let count = count.draw(random);
                    return self.repeat(later, pos, count);
                }
                Modifier::NoiseCount { ratio, factor, offset } => {
                    let noise = patchiness(f64::from(pos.x) / factor, f64::from(pos.z) / factor);
                    return self.repeat(later, pos, ((noise + offset) * f64::from(*ratio)).ceil() as i32);
                }
                Modifier::NoiseThresholdCount { level, below, above } => {
                    let noise = patchiness(f64::from(pos.x) / 200.0, f64::from(pos.z) / 200.0);
                    return self.repeat(later, pos, if noise < *level { *below } else { *above });
                }
                Modifier::CountOnEveryLayer(count) => {
                    let floors = floors(region, random, pos, count);
                    return self.follow_each(later, floors);
                }
                Modifier::Fixed(all) => {
                    return self.follow_each(later, all.iter().copied().filter(|it| it.chunk() == pos.chunk()));
                }
                Modifier::CarvingMask => {
                    let carved = carved(region, pos);
                    return self.follow_each(later, carved);
                }
                Modifier::InSquare => {
                    pos = pos.offset(random.next_int(16), 0, random.next_int(16));
                    true
                }
                Modifier::Heightmap(kind) => {
                    pos.y = region.height(*kind, pos.x, pos.z);
                    pos.y > region.range().min_y
                }
                Modifier::HeightRange(heights) => {
                    pos.y = heights.draw(random);
                    true
                }
                Modifier::Offset { level, upward } => {
                    pos = pos.offset(level.draw(random), upward.draw(random), level.draw(random));
                    true
                }
                Modifier::Scan { direction, target, allowed, steps } => {
                    let found = scan(region, pos, *direction, [target, allowed], *steps);
                    pos = found.unwrap_or(pos);
                    found.is_some()
                }
                Modifier::Rarity(chance) => random.chance(*chance),
                Modifier::Biome => {
                    self.homes.is_none_or(|homes| homes.get(usize::from(region.biome(pos).0)) == Some(&true))
                }
                Modifier::Blocks(predicate) => predicate.test(region, pos),
                Modifier::WaterDepth(most) => {
                    let height = |kind| region.height(kind, pos.x, pos.z);
                    height(HeightmapKind::WorldSurface) - height(HeightmapKind::OceanFloor) <= *most
                }
                Modifier::NearSurface(kind, [least, most]) => {
                    (*least..=*most).contains(&(pos.y - region.height(*kind, pos.x, pos.z)))
                }
            };
            if !passes {
                return false;
            }
            modifiers = later;
        }
        let is_placed = self.region.reaches(pos) && self.feature.place(self.region, self.random, pos);
        if is_placed && let Some(origins) = &mut self.origins {
            origins.push(pos);
        }
        is_placed
    }

    fn repeat(&mut self, modifiers: &[Modifier], pos: BlockPos, count: i32) -> bool {
        self.follow_each(modifiers, (0..count).map(|_| pos))
    }

    fn follow_each(&mut self, modifiers: &[Modifier], positions: impl IntoIterator<Item = BlockPos>) -> bool {
        positions.into_iter().fold(false, |placed, pos| self.follow(modifiers, pos) | placed)
    }
}

fn scan(
    region: &Region,
    mut pos: BlockPos,
    direction: Direction,
    [target, allowed]: [&Predicate; 2],
    steps: i32,
) -> Option<BlockPos> {
    if !allowed.test(region, pos) {
        return None;
    }
    for _ in 0..steps {
        if target.test(region, pos) {
            return Some(pos);
        }
        pos = pos.step(direction);
        if !region.range().contains(pos.y) {
            return None;
        }
        if !allowed.test(region, pos) {
            break;
        }
    }
    target.test(region, pos).then_some(pos)
}

/// Positions on the highest floor of random columns, then on the second highest, and so on until none has another.
fn floors(region: &Region, random: &mut FeatureRandom, corner: BlockPos, count: &Ints) -> Vec<BlockPos> {
    let mut floors = Vec::new();
    for layer in 0.. {
        let found_before = floors.len();
        let mut tries = 0;
        // PARITY: the count is drawn anew before each try.
        while tries < count.draw(random) {
            let column = corner.offset(random.next_int(16), 0, random.next_int(16));
            floors.extend(nth_floor(region, column, layer));
            tries += 1;
        }
        if floors.len() == found_before {
            break;
        }
    }
    floors
}

fn nth_floor(region: &Region, column: BlockPos, mut layer: usize) -> Option<BlockPos> {
    let chunk = region.chunk(column)?;
    let is_open = |state: State| state.is_air() || matches!(state.block(), WATER | LAVA);
    let top = chunk.height(HeightmapKind::MotionBlocking, column.x, column.z);
    let mut is_open_above = is_open(chunk.get(column.with_y(top)));
    for y in (region.range().min_y..top).rev() {
        let state = chunk.get(column.with_y(y));
        if is_open_above && !is_open(state) && !state.is(BEDROCK) {
            if layer == 0 {
                return Some(column.with_y(y + 1));
            }
            layer -= 1;
        }
        is_open_above = is_open(state);
    }
    None
}

fn carved(region: &Region, pos: BlockPos) -> Vec<BlockPos> {
    let Some(chunk) = region.chunk(pos) else { return Vec::new() };
    let visited =
        (0..chunk.carving_mask.len() * 64).filter(|index| chunk.carving_mask[index / 64] >> (index % 64) & 1 != 0);
    let block = |index: i32| chunk.pos().block(index & 15, (index >> 8) + chunk.range().min_y, index >> 4 & 15);
    visited.map(|index| block(index as i32)).collect()
}
