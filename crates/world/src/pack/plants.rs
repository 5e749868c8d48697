//! A pack's `[[plant]]` section.

use std::ops::RangeInclusive;
use std::sync::Arc;

use worldloom_decorator::features::{
    CactusFeature, FlowerFeature, Habitat, MelonFeature, PumpkinFeature, ReedsFeature, TallGrassFeature,
    TallPlantFeature, VinesFeature,
};
use worldloom_decorator::{Feature, Limits, Spot};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos, Dimension, same_name};
use worldloom_noise::JavaRandom;

use super::loader::{Loader, nothing, rock};
use super::placing::{self, Addition, footing, open_ground};
use super::value::{Result, Table, Value};

const LARGEST_PATCH: u32 = 128;
const TALLEST: i32 = 16;

/// The game's plants, by the block that each places.
pub(super) const STOCK: [(&str, Block); 27] = [
    ("dandelion", Block::DANDELION),
    ("rose", Block::ROSE),
    ("tall_grass", TallGrassFeature::GRASS.0.block),
    ("fern", TallGrassFeature::FERN.0.block),
    ("dead_bush", Block::DEAD_BUSH),
    ("lily_pad", Block::LILY_PAD),
    ("brown_mushroom", Block::BROWN_MUSHROOM),
    ("red_mushroom", Block::RED_MUSHROOM),
    ("reeds", Block::REEDS),
    ("pumpkin", Block::PUMPKIN),
    ("cactus", Block::CACTUS),
    ("vine", Block::VINE),
    ("blue_orchid", Block::ROSE.with_data(1)),
    ("allium", Block::ROSE.with_data(2)),
    ("azure_bluet", Block::ROSE.with_data(3)),
    ("red_tulip", Block::ROSE.with_data(4)),
    ("orange_tulip", Block::ROSE.with_data(5)),
    ("white_tulip", Block::ROSE.with_data(6)),
    ("pink_tulip", Block::ROSE.with_data(7)),
    ("oxeye_daisy", Block::ROSE.with_data(8)),
    ("sunflower", TallPlantFeature::SUNFLOWER.0.block),
    ("lilac", TallPlantFeature::LILAC.0.block),
    ("double_grass", TallPlantFeature::GRASS.0.block),
    ("large_fern", TallPlantFeature::FERN.0.block),
    ("rose_bush", TallPlantFeature::ROSE_BUSH.0.block),
    ("peony", TallPlantFeature::PEONY.0.block),
    ("melon", Block::MELON),
];
/// How many of [`STOCK`] came before Java 1.7.
const EARLY: usize = 12;

/// The way in which one of the game's patches is placed.
#[derive(Clone, Copy, Debug)]
enum PatchForm {
    Scattered,
    Sinking,
    Tall,
}

/// One of the game's simple plant patches. It remembers its original plant, so packs can still name it after a change.
#[derive(Clone, Copy, Debug)]
pub(super) struct StockPatch {
    pub(super) stands_for: Block,
    pub(super) patch: FlowerFeature,
    form: PatchForm,
}

impl StockPatch {
    pub(super) fn of(feature: &dyn Feature) -> Option<Self> {
        let new = |patch: FlowerFeature, form| Self { stands_for: patch.block, patch, form };
        let scattered = || feature.downcast_ref().map(|patch| new(*patch, PatchForm::Scattered));
        let sinking = || feature.downcast_ref().map(|TallGrassFeature(patch)| new(*patch, PatchForm::Sinking));
        let tall = || feature.downcast_ref().map(|TallPlantFeature(patch)| new(*patch, PatchForm::Tall));
        feature.downcast_ref().copied().or_else(scattered).or_else(sinking).or_else(tall)
    }
}

impl Feature for StockPatch {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        match self.form {
            PatchForm::Sinking => TallGrassFeature(self.patch).place(level, random, pos),
            PatchForm::Scattered => self.patch.place(level, random, pos),
            PatchForm::Tall => TallPlantFeature(self.patch).place(level, random, pos),
        }
    }
}

/// The plant of a feature that has placement rules of its own, so that a pack can only remove it.
fn special(feature: &dyn Feature) -> Option<Block> {
    let kinds = [
        (feature.downcast_ref::<ReedsFeature>().is_some(), Block::REEDS),
        (feature.downcast_ref::<PumpkinFeature>().is_some(), Block::PUMPKIN),
        (feature.downcast_ref::<CactusFeature>().is_some(), Block::CACTUS),
        (feature.downcast_ref::<VinesFeature>().is_some(), Block::VINE),
        (feature.downcast_ref::<MelonFeature>().is_some(), Block::MELON),
    ];
    kinds.into_iter().find_map(|(is, block)| is.then_some(block))
}

/// A patch that follows the ground.
#[derive(Clone, Debug)]
struct AddedPatch {
    block: Block,
    /// The blocks that the plant grows on; if empty, wherever the game lets it grow.
    on: Vec<Block>,
    medium: Block,
    size: u32,
    height: RangeInclusive<i32>,
}

impl AddedPatch {
    fn takes_root(&self, level: &Level, foot: BlockPos) -> bool {
        let ground = foot.below();
        let suits = match self.block.kind() {
            _ if !self.on.is_empty() => self.on.iter().any(|block| Habitat::On(*block).suits(level, foot)),
            BlockKind::CACTUS => level.kind(ground) == BlockKind::SAND,
            BlockKind::REEDS => matches!(level.kind(ground), BlockKind::GRASS | BlockKind::DIRT | BlockKind::SAND),
            _ => FlowerFeature::new(self.block).habitat.suits(level, foot),
        };
        // Anywhere else, the game would break a cactus or sugar cane at the next block update.
        suits
            && match self.block.kind() {
                BlockKind::CACTUS => !foot.sides().iter().any(|side| level.material(*side).is_solid()),
                BlockKind::REEDS => ground.sides().iter().any(|side| level.block(*side).is_water()),
                _ => true,
            }
    }

    fn is_free(&self, level: &Level, pos: BlockPos) -> bool {
        level.kind(pos) == self.medium.kind() || self.medium == Block::AIR && level.kind(pos) == BlockKind::SNOW_LAYER
    }
}

impl Feature for AddedPatch {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        self.place_within(level, random, pos, &Limits::default())
    }

    fn place_within(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos, limits: &Limits) -> bool {
        /// How far above or below its middle a patch follows the ground.
        const STEP: i32 = 3;
        let Some(middle) = footing(level, pos, limits.y.start, self.medium) else { return false };
        let mut placed = false;
        for _ in 0..self.size {
            let [x, z] = [(); 2].map(|()| random.next_int(8) - random.next_int(8));
            let height = self.height.start() + random.next_int(self.height.end() - self.height.start() + 1);
            let foot = footing(level, middle.offset(x, STEP, z), middle.y - STEP, self.medium);
            let Some(foot) = foot.filter(|foot| limits.allow(level, *foot) && self.takes_root(level, *foot)) else {
                continue;
            };
            if let Some(upper) = FlowerFeature::upper_half(level, self.block) {
                if self.is_free(level, foot) && self.is_free(level, foot.above()) {
                    level.set_block(foot, self.block);
                    level.set_block(foot.above(), upper);
                    placed = true;
                }
                continue;
            }
            for pos in (0..height).map(|y| foot.offset(0, y, 0)) {
                if !self.is_free(level, pos) {
                    break;
                }
                level.set_block(pos, self.block);
                placed = true;
            }
        }
        placed
    }
}

impl Addition for AddedPatch {
    const SECTION: &'static str = "plant";
    const REQUIRED_KEY: &'static str = "block";

    fn plain(dimension: Dimension) -> (Self, Spot) {
        let on = if dimension == Dimension::Overworld { Vec::new() } else { vec![rock(dimension)] };
        (Self { block: Block::AIR, on, medium: Block::AIR, size: 16, height: 1..=1 }, open_ground(dimension))
    }

    fn edit(&mut self, loader: &Loader, row: Table) -> Result<()> {
        row.update("block", &mut self.block, |block| loader.block(block))?;
        row.update("replace", &mut self.medium, |block| loader.block(block))?;
        row.update("on", &mut self.on, |list| list.some(|block| loader.block(block)))?;
        row.update("size", &mut self.size, |size| size.whole(1..=LARGEST_PATCH))?;
        row.update("height", &mut self.height, |height| height.range(1..=TALLEST))
    }

    fn stream(&self) -> String {
        format!("{}:{}", self.block.id(), self.block.data())
    }
}

pub(super) fn apply<'a>(loader: &mut Loader<'a, '_>, row: Value<'a>) -> Result<()> {
    let row = row.table(&placing::keys(&["block", "size", "height", "on", "replace"]))?;
    let typed = row.read("name", Value::text)?;
    let is_early = !loader.has_later_flora() && loader.means_addition::<AddedPatch>(row);
    let known = if is_early { &STOCK[..EARLY] } else { &STOCK };
    let Some((name, plant)) = known.iter().find(|(name, _)| typed.is_some_and(|typed| same_name(name, typed))) else {
        return loader.add::<AddedPatch>(row, &known.iter().map(|(name, _)| *name).collect::<Vec<_>>());
    };
    let why = "cannot be set for this one of the game's plants\n\
               hint: count them in [[decoration]], or add more under another name";
    row.forbid(&["tries", "y", "around", "spread", "height", "replace"], why)?;
    if matches!(*plant, Block::REEDS | Block::PUMPKIN | Block::CACTUS | Block::VINE | Block::MELON) {
        row.forbid(&["block", "size", "on"], why)?;
    }

    let (scope, removes) = (loader.scope(row, Dimension::Overworld)?, row.removes()?);
    let block = row.read("block", |block| loader.block(block))?;
    let habitat = row.read("on", |block| loader.block(block))?.map(Habitat::On);
    let size = row.read("size", |size| size.whole(1..=LARGEST_PATCH))?;
    let found = loader.swap_features(&scope, &mut |feature| {
        if special(&**feature) == Some(*plant) {
            return Some(if removes { nothing() } else { Arc::clone(feature) });
        }
        let mut new = StockPatch::of(&**feature).filter(|patch| patch.stands_for == *plant)?;
        let old = new.patch;
        (new.patch.block, new.patch.tries) = (block.unwrap_or(old.block), size.unwrap_or(old.tries));
        new.patch.habitat = habitat.unwrap_or(old.habitat);
        Some(if removes { nothing() } else { Arc::new(new) })
    });
    if !found {
        loader.lacks(row.0, &format!("{name} there"));
    }
    loader.ledger.set_all(&format!("plant {name}"), &scope, row, &[]);
    Ok(())
}
